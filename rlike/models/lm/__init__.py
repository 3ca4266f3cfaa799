"""Linear models, and what generalised linear models share with them."""

from rlike.models.lm.criteria import AIC, BIC, extractAIC
from rlike.models.lm.diagnostics import (
    confint_default, cooks_distance, covratio, dfbeta, dfbetas, dffits, hatvalues, influence,
    rstandard, rstudent,
)  # fmt: skip
from rlike.models.lm.fit import lm
from rlike.models.lm.inflation import vif

__all__ = [
    "AIC", "BIC", "confint_default", "cooks_distance", "covratio", "dfbeta", "dfbetas", "dffits",
    "extractAIC", "hatvalues", "influence", "lm", "rstandard", "rstudent", "vif",
]  # fmt: skip
