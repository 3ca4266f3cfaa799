"""xgb_DMatrix: predictors with their labels and weights."""

from dataclasses import replace
from functools import cached_property
from typing import Any

import numpy as np

from rlike.errors import RlikeError, listing
from rlike.formulas.predictors import PredictorCoding, Predictors, plain_predictors
from rlike.language.arguments import choose, r_function
from rlike.models.xgboost.library import library
from rlike.values.atomic import Atomic, labels
from rlike.values.checks import check_finite, numeric_vector, one_integer
from rlike.values.frames import make_frame
from rlike.values.reading import read
from rlike.values.results import Result
from rlike.values.wrapping import make_vector

_FIELDS = ("base_margin", "label", "weight")


class DMatrix(Result):
    """It keeps its own copy of the data, so it pickles, and builds the library's on first use."""

    r_class = ("xgb.DMatrix",)

    def __init__(self, predictors: Predictors, fields: dict[str, np.ndarray]) -> None:
        check_finite(predictors.values.T, predictors.coding.names, allow_missing=True)
        self.predictors, self.fields = predictors, fields
        self.shape = predictors.values.shape[::-1]

    @cached_property
    def native(self) -> Any:
        # Names stay on this side: the library refuses some, such as those with brackets.
        types = ["c" if column.levels else "q" for column in self.predictors.coding.columns]
        options = {"feature_types": types, "enable_categorical": True} if "c" in types else {}
        with library() as xgb:
            return xgb.DMatrix(self.predictors.values.T, **self.fields, **options)

    def as_atomic(self) -> Atomic:
        """The predictors as a matrix, for `dim`, `nrow` and `colnames`."""
        coding = self.predictors.coding
        names = (None, labels(coding.names) if coding.is_named else None)
        return Atomic(self.predictors.values.T, "double", names)

    def __getstate__(self) -> dict[str, Any]:
        return {name: value for name, value in vars(self).items() if name != "native"}

    def of_rows(self, rows: np.ndarray) -> "DMatrix":
        predictors = replace(self.predictors, values=self.predictors.values[:, rows])
        return DMatrix(predictors, {name: each[rows] for name, each in self.fields.items()})

    def conformed(self, coding: PredictorCoding, what: str) -> "DMatrix":
        """With a fit's columns and levels: by name, where both sides have names."""
        own, values = self.predictors.coding, self.predictors.values
        if not (own.is_named and coding.is_named):
            if (count := len(own.columns)) != len(coding.columns):
                raise RlikeError(
                    f"'{what}' has {count} columns, but the fit has {len(coding.columns)}"
                )
            return self
        if [(c.name, c.levels) for c in own.columns] == [
            (c.name, c.levels) for c in coding.columns
        ]:
            return self
        frame = make_frame(
            (column.name, _factor(row, column.levels) if column.levels else row)
            for column, row in zip(own.columns, values)
        )
        return DMatrix(coding.new(frame, what), self.fields)

    def printed(self, digits: int | None = None) -> list[str]:
        rows, columns = self.shape
        named = "yes" if self.predictors.coding.is_named else "no"
        fields = listing(self.fields) or "NA"
        return [f"xgb.DMatrix  dim: {rows} x {columns}  info: {fields}  colnames: {named}"]


def _factor(codes: np.ndarray, levels: tuple[str, ...]) -> Atomic:
    return Atomic(np.nan_to_num(codes, nan=-1).astype(np.intp), "factor", (), levels)


def checked_matrix(value: Any, what: str) -> DMatrix:
    if not isinstance(value, DMatrix):
        raise RlikeError(f"'{what}' must be xgb.DMatrix: make one with xgb_DMatrix(x, label=y)")
    if "label" not in value.fields:
        raise RlikeError(f"'{what}' has no label: give xgb_DMatrix one")
    return value


@r_function
def xgb_DMatrix(
    data: Any,
    label: Any = None,
    weight: Any = None,
    base_margin: Any = None,
    missing: Any = np.nan,
    *,
    nthread: int | None = None,
) -> DMatrix:
    """R's `xgb.DMatrix`: the data that `xgb_train` and `xgb_cv` take.

    Args:
        data: A numeric matrix, or a frame, whose factors are split by level.
        label: The response as numbers; classes count from 0.
        weight: Case weights.
        base_margin: Each row's starting prediction, on the link scale.
        missing: A number that stands for a missing value, besides NA.
        nthread: It changes no result; training has a parameter of this name.

    >>> mtcars = data("mtcars")
    >>> xgb_DMatrix(mtcars[["wt", "hp"]], label=mtcars.mpg)
    xgb.DMatrix  dim: 32 x 2  info: label  colnames: yes
    """
    predictors = plain_predictors(data, "data")
    if nthread is not None:
        one_integer(nthread, "nthread")
    if not read(missing, "missing").missing().all():
        predictors.values[predictors.values == numeric_vector(missing, "missing", 1)] = np.nan
    fields = {
        name: numeric_vector(value, name, predictors.row_count)
        for name, value in zip(_FIELDS, (base_margin, label, weight))
        if value is not None
    }
    return DMatrix(predictors, fields)


@r_function
def getinfo(object: Any, name: str) -> Any:
    """R's `getinfo`: one field of the `xgb_DMatrix` `object`.

    `name` is "label", "weight" or "base_margin".

    >>> getinfo(xgb_DMatrix(matrix(c(1, 2)), label=c(0, 1)), "label")
    [1] 0 1
    """
    if not isinstance(object, DMatrix):
        raise RlikeError(f"'object' must be an xgb_DMatrix, not a {type(object).__name__}")
    values = object.fields.get(choose(name, _FIELDS, "name"))
    return None if values is None else make_vector(values.astype(np.float32))
