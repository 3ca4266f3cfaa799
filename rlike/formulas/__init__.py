"""Formulas: terms, then the model frame, then the design matrix, and the same for new data."""

from rlike.formulas.coding import (
    contr_SAS, contr_helmert, contr_poly, contr_sum, contr_treatment, contrasts, set_contrasts,
)  # fmt: skip
from rlike.formulas.fits import model_frame, model_matrix, update
from rlike.formulas.polynomials import poly
from rlike.formulas.rewriting import all_vars, as_formula, formula, reformulate, terms
from rlike.formulas.spelling import deparse
from rlike.formulas.splines import bs, ns
from rlike.formulas.verbs import aggregate, subset, transform, with_, xtabs

__all__ = [
    "aggregate", "all_vars", "as_formula", "bs", "contr_SAS", "contr_helmert", "contr_poly",
    "contr_sum", "contr_treatment", "contrasts", "deparse", "formula", "model_frame",
    "model_matrix", "ns", "poly", "reformulate", "set_contrasts", "subset", "terms", "transform",
    "update", "with_", "xtabs",
]  # fmt: skip
