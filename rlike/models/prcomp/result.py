"""The result of `prcomp`, and its summary."""

from dataclasses import dataclass, fields, replace
from functools import cached_property
from typing import Any

import numpy as np
import pandas as pd

from rlike.errors import RlikeError
from rlike.formulas.design import Coding
from rlike.formulas.frame import Blueprint, ModelFrame
from rlike.formulas.rows import Rows
from rlike.language.arguments import r_function
from rlike.language.calls import Call
from rlike.loading import record
from rlike.models.prcomp.solver import Standard, project
from rlike.numerics.threads import one_blas_thread
from rlike.printing.numbers import SUMMARY_DIGITS
from rlike.printing.rounding import round_numbers
from rlike.printing.undefined import marked_undefined
from rlike.values.atomic import Atomic, labels
from rlike.values.checks import matching_matrix, numeric
from rlike.values.display import printed
from rlike.values.frames import has_row_names, is_frame, read_frame
from rlike.values.layout import printed_matrix
from rlike.values.results import Result
from rlike.values.wrapping import make_matrix, make_vector, wrap

_IMPORTANCE_ROWS = ["Standard deviation", "Proportion of Variance", "Cumulative Proportion"]


@record
class FormulaSource:
    """What a fit by formula keeps, to label its scores and to compute its columns on new data."""

    call: Call
    blueprint: Blueprint
    coding: Coding
    rows: Rows

    def matrix(self, frame: ModelFrame) -> np.ndarray:
        return self.coding.matrix(frame)[:, int(frame.terms.has_intercept) :]


@dataclass(repr=False, eq=False)
class Prcomp(Result):
    r_class = ("prcomp",)

    deviations: np.ndarray
    axes: np.ndarray
    shift: np.ndarray | None
    divisor: np.ndarray | None
    scores: np.ndarray | None
    column_names: list[str] | None
    row_names: pd.Index | None
    row_index: pd.Index | None
    source: FormulaSource | None

    def names(self) -> list[str]:
        names = ["sdev", "rotation", "center", "scale"] + ["x"] * (self.scores is not None)
        if self.source is not None:
            names += ["call"] + ["na.action"] * (self.source.rows.complete is not None)
        return names

    @cached_property
    def axis_names(self) -> pd.Index:
        return labels(self._axis_texts())

    def _axis_texts(self) -> list[str]:
        return [f"PC{at + 1}" for at in range(self.axes.shape[1])]

    @cached_property
    def sdev(self) -> Any:
        return make_vector(self.deviations)

    @cached_property
    def rotation(self) -> Any:
        return make_matrix(self.axes, self.column_names, self.axis_names)

    @cached_property
    def center(self) -> Any:
        return self.shift is not None and make_vector(self.shift, self.column_names)

    @cached_property
    def scale(self) -> Any:
        return self.divisor is not None and make_vector(self.divisor, self.column_names)

    @cached_property
    def x(self) -> Any:
        if self.scores is None:
            return None
        if self.source is not None:
            return self.source.rows.matrix(self.scores, self.axis_names)
        return self._labelled(self.scores, self.row_names, self.row_index)

    @property
    def call(self) -> Call | None:
        return None if self.source is None else self.source.call

    @property
    def na_action(self) -> Any:
        return None if self.source is None else self.source.rows.omitted()

    @r_function
    def set_element(self, name: Any, value: Any) -> "Prcomp":
        """A copy with other loadings or scores, as when a lab turns their signs."""
        field = {"rotation": "axes", "x": "scores"}.get(name) if isinstance(name, str) else None
        if field is None or getattr(self, field) is None:
            raise RlikeError("of a prcomp, only 'rotation' and 'x' can be changed")
        if field == "axes":
            return replace(self, axes=self._replacing(self.axes, value, name))
        scores = self._replacing(self.x, value, name)
        if self.source is not None and len(scores) > len(self.source.rows.positions):
            scores = scores[self.source.rows.complete]  # `x` was padded by na_exclude
        return replace(self, axes=self._current_axes(), scores=scores)

    @staticmethod
    def _replacing(old: Any, value: Any, name: str) -> np.ndarray:
        values = numeric(value, name).as_matrix().values.astype(float)
        if values.shape != old.shape:
            raise RlikeError(f"the new '{name}' must have the dimensions of the old")
        return values

    def _current_axes(self) -> np.ndarray:
        """Users turn the signs of `rotation`, as they do in R."""
        if "rotation" not in vars(self):
            return self.axes
        return self._replacing(self.axes, self.rotation, "rotation")

    def _labelled(self, scores: np.ndarray, names: pd.Index | None, rows: pd.Index | None) -> Any:
        return wrap(Atomic(scores, "double", (names, self.axis_names), rows=rows))

    @r_function
    def coef(self) -> Any:
        """The loadings."""
        return self.rotation

    @r_function
    def predict(self, newdata: Any = None) -> Any:
        """The scores of the rows of `newdata`, or of the fit's own."""
        if newdata is None:
            if self.scores is None:
                raise RlikeError("no scores are available: refit with 'retx=TRUE'")
            return self.x
        if self.source is not None and is_frame(newdata):
            frame = read_frame(newdata, "newdata")
            values = self.source.matrix(self.source.blueprint.new_frame(frame))
            names, rows = frame.index if has_row_names(frame) else None, frame.index
        else:
            matrix = matching_matrix(newdata, self.column_names, len(self.axes), "newdata")
            values, names, rows = matrix.values, matrix.row_names, matrix.rows
        with one_blas_thread:
            scores = project(values, Standard(self.shift, self.divisor), self._current_axes())
        return self._labelled(scores, names, rows)

    @r_function
    def summary(self) -> "PrcompSummary":
        summary = PrcompSummary(*(getattr(self, field.name) for field in fields(self)))
        summary.axes = self._current_axes()
        return summary

    @r_function
    def plot(self, *args: Any, **options: Any) -> None:
        """The `screeplot`."""
        from rlike.models.prcomp.plot import screeplot

        screeplot(self, *args, **options)

    def printed(self, digits: int | None = None, print_x: bool = False) -> list[str]:
        if "rotation" in vars(self):  # users turn its signs, as they do in R
            rotation = printed(self.rotation, digits)
        else:
            rotation = printed_matrix(self.axes, self.column_names, self._axis_texts(), digits)
        lines = [
            f"Standard deviations (1, .., p={len(self.deviations)}):",
            *printed(self.deviations, digits),
            "",
            "Rotation (n x k) = ({} x {}):".format(*self.axes.shape),
            *rotation,
        ]
        if print_x and self.scores is not None:
            lines += ["", "Rotated variables:", *printed(self.x, digits)]
        return lines


class PrcompSummary(Prcomp):
    r_class = ("summary.prcomp",)

    def names(self) -> list[str]:
        return [*super().names(), "importance"]

    @cached_property
    def importance(self) -> Any:
        return make_matrix(self._importance(), _IMPORTANCE_ROWS, self.axis_names)

    @np.errstate(all="ignore")
    def _importance(self) -> np.ndarray:
        variances = self.deviations * self.deviations
        shares = marked_undefined(variances / variances.sum())
        rounded = (round_numbers(each.tolist(), 5) for each in (shares, shares.cumsum()))
        return np.array([self.deviations, *rounded])[:, : self.axes.shape[1]]

    def printed(self, digits: int | None = None) -> list[str]:  # type: ignore[override]
        kept, total = self.axes.shape[1], len(self.deviations)
        which = f"first k={kept} (out of {total}) " if kept < total else ""
        table = printed_matrix(
            self._importance(), _IMPORTANCE_ROWS, self._axis_texts(), digits or SUMMARY_DIGITS
        )
        return [f"Importance of {which}components:", *table]
