"""A fitted XGBoost model: what it prints, and its predictions."""

import json
from functools import cached_property
from typing import Any, ClassVar

import numpy as np

from rlike.errors import RlikeError
from rlike.formulas.predictors import PredictorCoding
from rlike.language.arguments import argument_hints, choose, r_function
from rlike.language.calls import Call
from rlike.models.xgboost.layout import log_lines
from rlike.models.xgboost.library import library
from rlike.models.xgboost.matrix import DMatrix
from rlike.models.xgboost.rounds import History
from rlike.values.checks import numeric_vector, one_flag, one_integer
from rlike.values.frames import has_row_names, is_frame, read_frame
from rlike.values.reading import read
from rlike.values.results import Result
from rlike.values.wrapping import make_factor, make_matrix, make_vector


class XgbBooster(Result):
    """What `xgb_train` returns. `booster` is the xgboost package's own object."""

    r_class: ClassVar[tuple[str, ...]] = ("xgb.Booster",)
    attribute_names = ("call", "evaluation_log", "early_stop")
    """R keeps these as attributes, so `attr` and `attributes` find them too."""
    component_names = (
        "call",
        "niter",
        "nfeatures",
        "evaluation_log",
        "early_stop",
        "best_iteration",
    )

    def __init__(self, call: Call, booster: Any, coding: PredictorCoding, history: History) -> None:
        self.call, self.booster, self.coding, self.history = call, booster, coding, history
        self.niter, self.nfeatures = booster.num_boosted_rounds(), len(coding.columns)
        self.best_iteration = None if history.best is None else history.first + history.best

    @cached_property
    def is_linear(self) -> bool:
        config = json.loads(self.booster.save_config())
        return config["learner"]["gradient_booster"]["name"] == "gblinear"

    @property
    def evaluation_log(self) -> Any:
        return self.history.log(with_spread=False)

    @property
    def early_stop(self) -> Any:
        return self.history.early_stop()

    def printed(self, digits: int | None = None) -> list[str]:
        first, *rest = self.call.lines(respells=False)
        lines = ["##### xgb.Booster", "call:", f"  {first}", *rest]
        lines += [f"# of features: {self.nfeatures} ", f"# of rounds:  {self.niter} "]
        stops = self.best_iteration is not None
        lines += ["xgb.attributes:", "   best_iteration, best_score "] * stops
        if self.history.names:
            lines += [
                "callbacks:",
                f"   {'early_stop, ' * stops}evaluation_log ",
                "evaluation_log:",
            ]
            lines += log_lines(self.history.columns(with_spread=False), "<num>", ends=2)
        return lines

    @r_function
    @argument_hints(reshape="Several classes always give a matrix.")
    def predict(
        self,
        newdata: Any,
        *,
        outputmargin: bool = False,
        predleaf: bool = False,
        predcontrib: bool = False,
        iterationrange: Any = None,
    ) -> Any:
        """Predictions for a matrix, frame or `xgb_DMatrix`, up to the best round if there is one.

        It can give the link (`outputmargin`), each tree's leaf (`predleaf`) or each predictor's
        share (`predcontrib`). `iterationrange` is the first and the last round, or "all".
        """
        options = {
            "output_margin": one_flag(outputmargin, "outputmargin"),
            "pred_leaf": one_flag(predleaf, "predleaf"),
            "pred_contribs": one_flag(predcontrib, "predcontrib"),
        }
        values = self.raw_predictions(newdata, iterationrange, **options)
        if values.ndim > 2:
            raise RlikeError("'predcontrib' and 'predleaf' are for a model with one output")
        is_named = predcontrib and self.coding.is_named
        return by_row(values, newdata, [*self.coding.names, "(Intercept)"] if is_named else None)

    def raw_predictions(self, newdata: Any, rounds: Any, **options: bool) -> np.ndarray:
        if isinstance(newdata, DMatrix):
            data = newdata.conformed(self.coding, "newdata")
        else:
            data = DMatrix(self.coding.new(newdata), {})
        span, wants_more = (
            self._span(rounds),
            options.get("pred_leaf") or options.get("pred_contribs"),
        )
        with library():
            if isinstance(newdata, DMatrix) or wants_more or self.is_linear:
                return self.booster.predict(data.native, iteration_range=span, **options).astype(
                    float
                )
            # Plain predictions need no matrix of the library's, which takes as long to build.
            kind = "margin" if options["output_margin"] else "value"
            rows = data.predictors.values.T.astype(np.float32, order="C")
            values = self.booster.inplace_predict(rows, iteration_range=span, predict_type=kind)
            return values.astype(float)

    def _span(self, rounds: Any) -> tuple[int, int]:
        if rounds is None or (isinstance(rounds, str) and rounds == "all"):
            return 0, (rounds is None and self.best_iteration) or 0
        first, last = numeric_vector(rounds, "iterationrange", 2).tolist()
        start = one_integer(first, "iterationrange", 1, self.niter)
        return start - 1, one_integer(last, "iterationrange", start, self.niter)


def by_row(values: np.ndarray, newdata: Any, column_names: Any = None) -> Any:
    """Under the row names of a matrix or frame; an `xgb_DMatrix` has none."""
    names = index = None
    if is_frame(newdata):
        frame = read_frame(newdata)
        names, index = frame.index if has_row_names(frame) else None, frame.index
    elif not isinstance(newdata, DMatrix) and (matrix := read(newdata)).values.ndim == 2:
        names, index = matrix.names_of(), matrix.rows
    if values.ndim == 1:
        return make_vector(values, names, rows=index)
    return make_matrix(values, names, column_names, rows=index)


class Xgboost(XgbBooster):
    """What `xgboost` returns. It knows the response's classes."""

    r_class = ("xgboost", "xgb.Booster")
    objective: str
    classes: tuple[str, ...]

    def printed(self, digits: int | None = None) -> list[str]:
        first, *rest = self.call.lines(respells=False)
        lines = [
            "XGBoost model object",
            "Call:",
            f"  {first}",
            *rest,
            f"Objective: {self.objective}",
        ]
        lines += [f"Number of iterations: {self.niter}", f"Number of features: {self.nfeatures}"]
        shown = self.classes if len(self.classes) <= 5 else (*self.classes[:5], "...")
        return lines + [f"Classes: {', '.join(shown)}"] * bool(shown)

    @r_function
    @argument_hints(reshape="Several classes always give a matrix.")
    def predict(  # type: ignore[override]
        self, newdata: Any, type: str = "response", *, iteration_range: Any = None
    ) -> Any:
        """`type` is "response", "raw" for the link, "class", "leaf" or "contrib"."""
        kind = choose(type, ("response", "raw", "class", "leaf", "contrib"), "type")
        if kind in ("leaf", "contrib"):
            flags = {"predleaf": kind == "leaf", "predcontrib": kind == "contrib"}
            return super().predict(newdata, iterationrange=iteration_range, **flags)
        values = self.raw_predictions(newdata, iteration_range, output_margin=kind == "raw")
        if kind != "class":
            return by_row(values, newdata, self.classes or None)
        if not self.classes:
            raise RlikeError('type="class" needs a model whose response was a factor or logical')
        return make_factor(
            values.argmax(axis=1) if values.ndim > 1 else values >= 0.5, self.classes
        )
