"""The candidate columns and the response, from a formula or from a matrix."""

import string
from typing import Any

import numpy as np
import pandas as pd

from rlike.errors import RlikeError
from rlike.formulas.design import Coding, coding_of
from rlike.formulas.frame import Blueprint, build_frame
from rlike.loading import record
from rlike.values.checks import (
    check_finite,
    matching_matrix,
    numeric,
    numeric_matrix,
    numeric_vector,
)


@record
class Design:
    """What a fit keeps to prepare new rows. A fit to a matrix has no blueprint."""

    names: list[str]
    has_own_names: bool = True
    blueprint: Blueprint | None = None
    coding: Coding | None = None

    def new_rows(self, newdata: Any) -> tuple[np.ndarray, pd.Index | None]:
        """The candidate columns, and the rows' names."""
        if self.blueprint is None or self.coding is None:
            wanted = self.names if self.has_own_names else None
            new = matching_matrix(newdata, wanted, len(self.names), "newdata")
            return new.values, new.row_names
        frame = self.blueprint.new_frame(newdata)
        return self.coding.matrix(frame)[:, 1:], frame.rows.names


Sample = tuple[Design, np.ndarray, np.ndarray, np.ndarray | None]
"""A design with its x, y and weights."""


def from_formula(formula: Any, data: Any, weights: Any, subset: Any, na_action: Any) -> Sample:
    frame = build_frame(
        formula, data, subset=subset, weights=weights, na_action=na_action, drop_levels=False
    )
    if not frame.terms.has_intercept:
        raise RlikeError("keep the intercept in the formula, and give intercept=False instead")
    if frame.offset is not None:
        raise RlikeError("regsubsets() takes no offset")
    coding = coding_of(frame)
    x, names = coding.matrix(frame)[:, 1:], coding.column_names[1:]
    if not names:
        raise RlikeError("the formula has no predictors to choose from")
    check_finite(x, names)
    name = frame.response_name
    y = _one_response(numeric(frame.response, name).values, name, len(x))
    return Design(names, True, frame.blueprint, coding), x, y, frame.weights


def from_matrix(x: Any, y: Any, weights: Any) -> Sample:
    matrix = numeric_matrix(x, "x")
    height, width = matrix.values.shape
    if y is None:
        raise RlikeError("'y' is missing: give a formula and data=, or a matrix and a response")
    case_weights = None if weights is None else numeric_vector(weights, "weights", height)
    if case_weights is not None and (case_weights.min() < 0 or not case_weights.any()):
        raise RlikeError("'weights' must not be negative, and some must be positive")
    letters = list(string.ascii_lowercase[:width])
    unnamed = letters if len(letters) == width else [str(at + 1) for at in range(width)]
    design = Design(matrix.column_names or unnamed, matrix.column_names is not None)
    return (
        design,
        matrix.values,
        _one_response(numeric_matrix(y, "y").values, "y", height),
        case_weights,
    )


def _one_response(response: np.ndarray, name: str, height: int) -> np.ndarray:
    if response.ndim > 1 and response.shape[1] > 1:
        raise RlikeError(f"'{name}' has several columns, but regsubsets() takes one response")
    return numeric_vector(response, name, height)
