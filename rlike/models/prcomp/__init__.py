"""Principal components."""

from rlike.models.prcomp.fit import prcomp
from rlike.models.prcomp.plot import biplot, screeplot

__all__ = ["biplot", "prcomp", "screeplot"]
