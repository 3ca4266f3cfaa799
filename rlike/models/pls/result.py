"""The methods of a component regression: print, summary, coef, predict and error estimates."""

from functools import cached_property
from typing import Any

import numpy as np

from rlike.errors import RlikeError
from rlike.language.arguments import choose, r_function
from rlike.models.pls import layout
from rlike.models.pls.estimates import Errors, MvrVal, model_names
from rlike.models.pls.parts import MvrParts, component_labels, under_rows
from rlike.models.pls.solver import predictions
from rlike.printing.numbers import SUMMARY_DIGITS
from rlike.values.atomic import Atomic, labels
from rlike.values.checks import numeric_vector, one_flag, one_integer
from rlike.values.reading import read
from rlike.values.results import Result, RList
from rlike.values.wrapping import make_matrix, make_vector

_ESTIMATES = ("train", "CV", "adjCV", "test")


class Mvr(MvrParts):
    """What `pcr` and `plsr` return."""

    @cached_property
    def coefficients(self) -> Any:
        return self.coef(self._all)

    @cached_property
    def fitted_values(self) -> Any:
        return self.predict()

    @cached_property
    def validation(self) -> RList | None:
        if (validated := self._validated) is None:
            return None
        responses, models = self._design.responses, model_names(self._all)
        rows = [make_vector(each + 1, positions=True) for each in validated.segments.rows]
        return RList({
            "method": "CV",
            "pred": self._array(validated.held_out, self._design.rows, models),
            "PRESS0": make_vector(self._errors("CV").of_models[:, 0] * len(self._y), responses),
            "PRESS": make_matrix(validated.press, responses, models),
            "adj": make_matrix(validated.adjustment, responses, models),
            "segments": RList((f"V{at + 1}", each) for at, each in enumerate(rows)),
            "ncomp": self.ncomp,
        })  # fmt: skip

    def printed(self, digits: int | None = None) -> list[str]:
        segments = None if self._validated is None else self._validated.segments
        return layout.fit_lines(self.method, segments, self.call)

    @r_function
    def summary(self, what: str = "all", digits: int = SUMMARY_DIGITS) -> "MvrSummary":
        """The validation errors and the variance explained: "all", "validation" or "training"."""
        what = choose(what, ("all", "validation", "training"), "what")
        return MvrSummary(self, what, one_integer(digits, "digits", 1, 22))

    def summary_lines(self, what: str, digits: int) -> list[str]:
        responses, (height, width) = self._design.responses, self._x.shape
        lines = layout.overview_lines(height, width, len(responses), self.method, self.ncomp)
        if self._validated is not None and what != "training":
            lines += ["", "VALIDATION: RMSEP", layout.segments_line(self._validated.segments)]
            lines += [*self.estimates("RMSEP").printed(digits), ""]
        if what != "validation":
            y_percents = 100 * self._errors("train").measured("R2")[:, 1:]
            table = np.vstack([self._x_percents.cumsum(), y_percents])
            lines.append("TRAINING: % variance explained")
            lines += layout.table_lines(table, ["X", *responses], model_names(self._all), digits)
        note = self._design.rows.deleted_note
        return lines + [f"({note})"] * bool(note)

    def _counts(self, value: Any, what: str) -> list[int]:
        counts = self._all if value is None else list(map(int, numeric_vector(value, what)))
        if not counts or min(counts) < 1 or max(counts) > self.ncomp:
            raise RlikeError(f"'{what}' must lie between 1 and the fit's {self.ncomp} components")
        return counts

    def _coefficients(self, counts: list[int], cumulative: bool) -> tuple[np.ndarray, np.ndarray]:
        at = np.array(counts) - 1
        if cumulative:
            return self._intercepts[at], self._slopes[at]
        slopes, width = np.diff(self._slopes, axis=0, prepend=0)[at], self._whole.width
        return self._origin[width:] - self._origin[:width] @ slopes, slopes

    @r_function
    def coef(self, ncomp: Any = None, comps: Any = None, intercept: bool = False) -> Any:
        """The coefficients of the scaled columns under `ncomp` components, or of `comps` alone."""
        cumulative, rows = comps is None, self._design.variables
        asked = (
            (self.ncomp if ncomp is None else ncomp, "ncomp") if cumulative else (comps, "comps")
        )
        counts = self._counts(*asked)
        intercepts, slopes = self._coefficients(counts, cumulative)
        values = slopes * self._scales[:, None]
        if one_flag(intercept, "intercept") and cumulative:
            values, rows = np.concatenate([intercepts[:, None], values], 1), ["(Intercept)", *rows]
        sheets = model_names(counts) if cumulative else component_labels(counts)
        return self._array(values.transpose(1, 2, 0), rows, sheets)

    @r_function
    def predict(
        self, newdata: Any = None, ncomp: Any = None, comps: Any = None, type: str = "response"
    ) -> Any:
        """Predictions under each number in `ncomp`, or from `comps` together; or their "scores"."""
        x, rows = (
            (self._x, self._design.rows)
            if newdata is None
            else self._design.new_predictors(newdata)
        )
        counts = self._counts(*((ncomp, "ncomp") if comps is None else (comps, "comps")))
        if choose(type, ("response", "scores"), "type") == "scores":
            values = self._scaled(x) @ self._signed.projection[0, np.array(counts) - 1].T
            if newdata is None and len(counts) == 1:
                return self._design.rows.vector(values[:, 0])
            if len(counts) == 1:
                return under_rows(Atomic(values[:, 0], "double", column=""), rows)
            return self._by_component(values, rows, counts)
        intercepts, slopes = self._coefficients(counts, comps is None)
        if comps is None:
            return self._array(predictions(x, intercepts, slopes), rows, model_names(counts))
        width = self._whole.width
        values = (x - self._origin[:width]) @ slopes.sum(axis=0) + self._origin[width:]
        if values.shape[1] == 1:
            return under_rows(
                Atomic(values[:, 0], "double", column=self._design.responses[0]), rows
            )
        return under_rows(Atomic(values, "double", (None, labels(self._design.responses))), rows)

    @r_function
    def R2(
        self,
        estimate: Any = None,
        newdata: Any = None,
        ncomp: Any = None,
        *,
        intercept: bool = True,
    ) -> MvrVal:
        """One less `MSEP`, whose arguments it takes, over the variance. It has no "adjCV"."""
        return self.estimates("R2", estimate, newdata, ncomp, intercept)

    def estimates(
        self,
        type: str,
        estimate: Any = None,
        newdata: Any = None,
        ncomp: Any = None,
        intercept: bool = True,
    ) -> MvrVal:
        """`type` is "MSEP", "RMSEP" or "R2"; the other arguments are those of `MSEP`."""
        known = [name for name in _ESTIMATES if (name, type) != ("adjCV", "R2")]
        possible = ["train"] + [name for name in known if "CV" in name and self._validated]
        possible += ["test"] * (newdata is not None)
        if estimate is None:
            wanted = ["test"] if newdata is not None else possible[1:] or possible
        else:
            asked = read(estimate, "estimate").values.ravel().tolist()
            wanted = [choose(name, ("all", *known), "estimate") for name in asked]
            wanted = possible if "all" in wanted or not wanted else wanted
        errors = {name: self._errors(name, newdata) for name in wanted}
        counts = [0] * one_flag(intercept, "intercept") + self._counts(ncomp, "ncomp")
        return MvrVal(errors, type, self._design.responses, counts)

    def _errors(self, estimate: str, newdata: Any = None) -> Errors:
        if estimate == "test":
            return self._test_errors(newdata)
        height, variances = len(self._y), self._y.var(axis=0)
        training = self._whole.squared_errors(self._intercepts, self._slopes).T / height
        if estimate == "train":
            return Errors(np.column_stack([variances, training]), variances)
        if self._validated is None:
            raise RlikeError("`object' has no `validation' component: refit with validation=\"CV\"")
        errors = self._validated.press / height
        if estimate == "adjCV":
            errors = errors + training - self._validated.adjustment
        # Whatever the segments, R validates the mean alone by leaving one row out.
        return Errors(
            np.column_stack([variances * (height / (height - 1)) ** 2, errors]), variances
        )

    def _test_errors(self, newdata: Any) -> Errors:
        if newdata is None:
            raise RlikeError("the \"test\" estimate needs 'newdata'")
        frame, width = self._design.blueprint.new_frame(newdata, True), self._whole.width
        joint = self._design.joint(frame, allow_missing=True)
        x, y = np.hsplit(joint[~np.isnan(joint).any(axis=1)], [width])
        if not len(y):
            raise RlikeError("'newdata' has no complete row")
        fitted = predictions(x, self._intercepts, self._slopes)
        errors = np.dstack([y - self._origin[width:], y[:, :, None] - fitted])
        return Errors((errors**2).mean(axis=0), y.var(axis=0))

    @r_function
    def plot(self, plottype: str = "prediction", **options: Any) -> None:
        """Draws the "prediction" against the measured values, or the "validation" curve."""
        from rlike.models.pls.extractors import validationplot
        from rlike.models.pls.plot import plot_predictions

        if choose(plottype, ("prediction", "validation"), "plottype") == "validation":
            validationplot(self, **options)
            return
        count = self._counts(options.pop("ncomp", self.ncomp), "ncomp")[-1]
        if self._validated is None:
            fitted, source = predictions(self._x, self._intercepts, self._slopes), "train"
        else:
            fitted, source = self._validated.held_out, "validation"
        titles = [f"{name}, {count} comps, {source}" for name in self._design.responses]
        plot_predictions(self._y, fitted[:, :, count - 1], titles, options)


class MvrSummary(Result):
    r_class = ("summary.mvr",)

    def __init__(self, fit: Mvr, what: str, digits: int) -> None:
        self._fit, self._what, self._digits = fit, what, digits

    def printed(self, digits: int | None = None) -> list[str]:
        return self._fit.summary_lines(self._what, self._digits if digits is None else digits)
