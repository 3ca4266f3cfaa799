"""The predictors and responses of a component regression, under the names that pls gives them."""

from typing import Any

import numpy as np

from rlike.errors import RlikeError
from rlike.formulas.design import Coding
from rlike.formulas.frame import ModelFrame
from rlike.formulas.rows import Rows
from rlike.values.atomic import label_texts
from rlike.values.checks import check_finite, matching_matrix, numeric
from rlike.values.containers import Matrix


class Design:
    def __init__(self, frame: ModelFrame, coding: Coding) -> None:
        self.blueprint, self.rows, self.coding = frame.blueprint, frame.rows, coding
        self._first = int(frame.terms.has_intercept)
        self.variables = coding.column_names[self._first :]
        if not self.variables:
            raise RlikeError("the formula has no predictors")
        if frame.offset is not None:
            raise RlikeError("pcr() and plsr() take no offset")
        only = frame.variables[frame.terms.used[0]]
        if len(frame.terms.labels) == len(frame.terms.used) == 1 and only.values.ndim == 2:
            # A lone matrix lends its own column names, unless they only count, as poly's do.
            own = [] if (names := only.names_of(1)) is None else label_texts(names)
            self.variables = self.variables if all(map(str.isdigit, own)) else own
        response = numeric(frame.response, frame.response_name)
        if response.values.ndim == 1:
            self.responses = [frame.response_name]
        elif (names := response.names_of(1)) is not None:
            self.responses = label_texts(names)
        else:
            self.responses = [f"Y{at + 1}" for at in range(response.values.shape[1])]

    def joint(self, frame: ModelFrame, allow_missing: bool = False) -> np.ndarray:
        """The predictors, with the responses beside them."""
        joint = np.empty((frame.row_count, len(self.variables) + len(self.responses)), order="F")
        joint[:, : len(self.variables)] = self._predictors(frame)
        joint[:, len(self.variables) :] = frame.response.values.reshape(frame.row_count, -1)
        check_finite(joint, self.variables + self.responses, allow_missing)
        return joint

    def _predictors(self, frame: ModelFrame) -> np.ndarray:
        return self.coding.matrix(frame)[:, self._first :]

    def new_predictors(self, newdata: Any) -> tuple[np.ndarray, Rows | None]:
        """From a frame of the variables, or a matrix of the columns; whose rows may be unnamed."""
        if isinstance(newdata, Matrix | np.ndarray):
            term = self.blueprint.terms.labels[0]
            counted = [f"{term}{at + 1}" for at in range(len(self.variables))]
            names = None if self.variables == counted else self.variables
            new = matching_matrix(newdata, names, len(self.variables), "newdata")
            return new.values, None if new.row_names is None else Rows(new.row_names)
        frame = self.blueprint.new_frame(newdata)
        return self._predictors(frame), frame.rows
