"""What trees take in place of a design matrix: one row of numbers for each predictor."""

from collections.abc import Sequence
from typing import Any, NamedTuple

import numpy as np
import pandas as pd

from rlike.errors import RlikeError, listing
from rlike.formulas.evaluator import check_known_levels
from rlike.formulas.frame import Blueprint, ModelFrame
from rlike.formulas.rows import Rows
from rlike.loading import record
from rlike.numerics.limits import check_cells
from rlike.values.atomic import Atomic, Kind, label_texts
from rlike.values.checks import (
    check_no_stray_text,
    matching_matrix,
    numeric,
    numeric_matrix,
    positions_by_name,
)
from rlike.values.coercion import drop_unused_levels, recode, to_factor
from rlike.values.frames import column_at, frame_columns, is_frame, read_frame
from rlike.values.reading import read
from rlike.values.wrapping import automatic_rows


class Predictor(NamedTuple):
    name: str
    kind: Kind
    """As the user gave it. Text has levels, as a factor has."""
    levels: tuple[str, ...] = ()
    ordered: bool = False


@record
class PredictorCoding:
    """What a fit keeps to code new data as its own were. It holds no rows."""

    columns: tuple[Predictor, ...]
    blueprint: Blueprint | None = None
    """None for a fit to a plain `x`."""
    is_named: bool = True
    """False for a matrix without column names, whose predictors are called 1, 2, ..."""

    @property
    def names(self) -> list[str]:
        return [column.name for column in self.columns]

    def level_counts(self, ordered_too: bool = False) -> np.ndarray:
        """0 for a predictor that is split as a number, as an ordered factor is by default."""
        counts = [len(c.levels) if ordered_too or not c.ordered else 0 for c in self.columns]
        return np.array(counts, np.int64)

    def new(self, newdata: Any, what: str = "newdata", lenient: bool = False) -> "Predictors":
        """Every row of `newdata`. If `lenient`, a level that the fit never saw is missing."""
        if self.blueprint is not None:
            if not is_frame(newdata) and isinstance(newdata, pd.DataFrame | np.ndarray):
                newdata = _named_columns(newdata, self, what)
            return self.of_frame(self.blueprint.new_frame(newdata, lenient=lenient))
        if not is_frame(newdata) or not self.is_named:
            if factors := [column.name for column in self.columns if column.levels]:
                raise RlikeError(f"'{what}' must be a data frame, to hold {listing(factors)}")
            names = self.names if self.is_named else None
            matrix = matching_matrix(newdata, names, len(self.columns), what)
            return Predictors(_transposed(matrix.values), self, _rows_of(matrix))
        frame = read_frame(newdata, what)
        places = positions_by_name(label_texts(frame.columns), self.names, what).tolist()
        columns = [
            _conformed(column_at(frame, at, column.name), column, lenient)
            for at, column in zip(places, self.columns)
        ]
        return Predictors(_stacked(columns, len(frame)), self, Rows(frame.index))

    def of_frame(self, frame: ModelFrame) -> "Predictors":
        """The predictors of a frame that the blueprint has made."""
        columns = [values for _, values in _frame_predictors(frame)]
        return Predictors(_stacked(columns, frame.row_count), self, frame.rows)


@record
class Predictors:
    values: np.ndarray
    """A private float64 array, predictors by rows, in C order. Levels count from 0; NA is NaN."""
    coding: PredictorCoding
    rows: Rows

    @property
    def row_count(self) -> int:
        return self.values.shape[1]


def frame_predictors(frame: ModelFrame) -> Predictors:
    """The variables of the terms, in term order. A matrix is spread over its columns."""
    found = _frame_predictors(frame)
    if not found:
        raise RlikeError('the formula needs a predictor on its right, as in "y ~ x"')
    coding = PredictorCoding(tuple(column for column, _ in found), frame.blueprint)
    return Predictors(_stacked([each for _, each in found], frame.row_count), coding, frame.rows)


def plain_predictors(x: Any, what: str = "x", drop_levels: bool = False) -> Predictors:
    """A frame's or a matrix's columns. Missing values stay, for the model to take or refuse."""
    if not is_frame(x):
        matrix = numeric_matrix(x, what, allow_missing=True)
        names = matrix.column_names or label_texts(range(1, matrix.values.shape[1] + 1))
        plain = tuple(Predictor(name, "double") for name in names)
        coding = PredictorCoding(plain, None, matrix.column_names is not None)
        return Predictors(_transposed(matrix.values), coding, _rows_of(matrix))
    frame = read_frame(x, what)
    if 0 in frame.shape:
        raise RlikeError(
            f"'{what}' must have rows and columns, not {len(frame)} x {frame.shape[1]}"
        )
    if frame.columns.has_duplicates:
        repeated = frame.columns[frame.columns.duplicated()][0]
        raise RlikeError(f"'{what}' has several columns named '{repeated}': rename them")
    described, columns = [], []
    for name, given in frame_columns(frame):
        check_no_stray_text(given, name)
        column = given if given.is_numeric else to_factor(given)
        columns.append(drop_unused_levels(column) if drop_levels and column.levels else column)
        described.append(Predictor(name, given.kind, columns[-1].levels, column.ordered))
    values = _stacked(columns, len(frame))
    return Predictors(values, PredictorCoding(tuple(described)), Rows(frame.index))


def _frame_predictors(frame: ModelFrame) -> list[tuple[Predictor, Atomic]]:
    terms, found = frame.terms, []
    for at in dict.fromkeys(at for term in terms.members for at in term):
        name, variable = terms.variables[at].name, frame.variables[at]
        if variable.values.ndim == 1:
            kind = "character" if at in frame.texts else variable.kind
            found.append((Predictor(name, kind, variable.levels, variable.ordered), variable))
            continue
        own = variable.names_of(1)
        parts = label_texts(range(1, variable.values.shape[1] + 1) if own is None else own)
        for part, values in zip(parts, variable.values.T):
            found.append((Predictor(f"{name}.{part}", "double"), Atomic(values, variable.kind)))
    return found


def _stacked(columns: Sequence[Atomic], row_count: int) -> np.ndarray:
    check_cells(len(columns) * row_count, "the predictors")
    values = np.empty((len(columns), row_count))
    for row, column in zip(values, columns):
        row[:] = column.values
        if column.kind == "factor":
            row[column.values < 0] = np.nan
    return values


def _transposed(matrix: np.ndarray) -> np.ndarray:
    return np.array(matrix.T, float, order="C")


def _rows_of(matrix: Any) -> Rows:
    if matrix.row_names is not None:
        return Rows(matrix.row_names)
    return Rows(automatic_rows(len(matrix.values)), matrix.rows)


def _named_columns(newdata: Any, coding: PredictorCoding, what: str) -> pd.DataFrame:
    """A matrix given to a formula's fit, as the frame that R's `as.data.frame` makes of it."""
    matrix = read(newdata, what)
    if matrix.values.ndim != 2 or matrix.names_of(1) is None:
        raise RlikeError(f"'{what}' must be a data frame with the columns {listing(coding.names)}")
    return pd.DataFrame(matrix.values, newdata.index, newdata.columns)


def _conformed(given: Atomic, column: Predictor, lenient: bool) -> Atomic:
    if given.missing().all():
        return Atomic(np.full(len(given), np.nan), "double")
    if not column.levels:
        return numeric(given, column.name)
    if given.is_numeric:
        raise RlikeError(
            f"variable '{column.name}' was fitted with type \"factor\" "
            'but type "numeric" was supplied'
        )
    given = to_factor(given)
    if not lenient:
        check_known_levels(given, column.levels, column.name)
    return Atomic(recode(given.values, given.levels, column.levels), "factor")
