"""Generalised linear models."""

from rlike.models.glm.families import (
    Gamma, binomial, family, gaussian, inverse_gaussian, poisson, quasi, quasibinomial,
    quasipoisson,
)  # fmt: skip
from rlike.models.glm.fit import glm, glm_control

__all__ = [
    "Gamma", "binomial", "family", "gaussian", "glm", "glm_control", "inverse_gaussian", "poisson",
    "quasi", "quasibinomial", "quasipoisson",
]  # fmt: skip
