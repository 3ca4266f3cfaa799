"""Principal components regression and partial least squares."""

from rlike.models.pls.extractors import MSEP, RMSEP, explvar, loadings, scores, validationplot
from rlike.models.pls.fit import pcr, plsr

__all__ = [
    "MSEP", "RMSEP", "explvar", "loadings", "pcr", "plsr", "scores", "validationplot",
]  # fmt: skip
