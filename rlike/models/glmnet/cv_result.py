"""A cross-validated path: the error curve, the two chosen lambdas, and the full fit."""

from functools import cached_property
from typing import TYPE_CHECKING, Any

import numpy as np
import pandas as pd

from rlike.errors import RlikeError
from rlike.language.arguments import argument_hints, choose, r_function
from rlike.language.calls import Call
from rlike.models.glmnet.layout import choice_lines
from rlike.models.glmnet.measures import title_of
from rlike.models.glmnet.result import NEWX_HINTS, Glmnet
from rlike.printing.numbers import SUMMARY_DIGITS
from rlike.values.atomic import Atomic, labels
from rlike.values.results import Result
from rlike.values.wrapping import make_matrix, make_number, make_vector, wrap_copy

if TYPE_CHECKING:
    from rlike.models.glmnet.cv_solver import Curve


class CvGlmnet(Result):
    """What `cv_glmnet` returns."""

    r_class = ("cv.glmnet",)

    def __init__(
        self,
        full: Glmnet,
        curve: "Curve",
        measure: str,
        call: Call,
        fold_of: np.ndarray,
        row_names: pd.Index | None,
    ) -> None:
        self.glmnet_fit, self.call, self._measure = full, call, measure
        self._links, self._fold_of, self._row_names = curve.links, fold_of, row_names
        # R drops the lambdas at which the error could not be measured.
        self._steps = (~np.isnan(curve.standard_errors)).nonzero()[0]
        if not len(self._steps):
            raise RlikeError("the error could not be measured in any fold")
        self._lambdas = full.path.lambdas[self._steps]
        self._means, self._errors = curve.means[self._steps], curve.standard_errors[self._steps]
        losses = -self._means if measure == "auc" else self._means
        best = int(losses.argmin())
        self._chosen = [best, int((losses <= losses[best] + self._errors[best]).argmax())]
        self.lambda_min, self.lambda_1se = self._lambdas[self._chosen].tolist()

    def names(self) -> list[str]:
        names = ["lambda", "cvm", "cvsd", "cvup", "cvlo", "nzero", "call", "name", "glmnet.fit"]
        kept = [] if self._links is None else ["fit.preval", "foldid"]
        return [*names, *kept, "lambda.min", "lambda.1se", "index"]

    @cached_property
    def lambda_(self) -> Any:
        return make_vector(self._lambdas)

    @cached_property
    def cvm(self) -> Any:
        return make_vector(self._means)

    @cached_property
    def cvsd(self) -> Any:
        return make_vector(self._errors)

    @cached_property
    def cvup(self) -> Any:
        return make_vector(self._means + self._errors)

    @cached_property
    def cvlo(self) -> Any:
        return make_vector(self._means - self._errors)

    @cached_property
    def _nonzero(self) -> np.ndarray:
        """For a multinomial fit, the median over the classes, rounded up."""
        counts = np.sort(np.count_nonzero(self.glmnet_fit.path.slopes[self._steps], axis=2))
        classes = counts.shape[1]
        return (counts[:, (classes - 1) // 2] + counts[:, classes // 2] + 1) // 2

    @cached_property
    def nzero(self) -> Any:
        return make_vector(self._nonzero, [f"s{step}" for step in self._steps])

    @property
    def _title(self) -> str:
        return title_of(self._measure, self.glmnet_fit.settings.family)

    @cached_property
    def name(self) -> Any:
        return make_vector([self._title], [self._measure])

    @cached_property
    def index(self) -> Any:
        return make_matrix(np.array(self._chosen)[:, None] + 1, ["min", "1se"], ["Lambda"])

    @cached_property
    def fit_preval(self) -> Any:
        if self._links is None:
            return None
        points = self.glmnet_fit.points()
        rows, classes, steps = self._row_names, labels(points.classes), labels(points.names)
        if points.family == "multinomial":
            return wrap_copy(Atomic(self._links, "double", (rows, classes, steps)))
        return wrap_copy(Atomic(self._links[:, 0], "double", (rows, steps)))

    @cached_property
    def foldid(self) -> Any:
        return None if self._links is None else make_vector(self._fold_of + 1)

    def printed(self, digits: int | None = None) -> list[str]:
        positions = np.arange(1, len(self._steps) + 1)
        table = np.array([self._lambdas, positions, self._means, self._errors, self._nonzero]).T
        digits = SUMMARY_DIGITS if digits is None else digits
        return choice_lines(self.call, self._title, table[self._chosen], digits)

    @r_function
    @argument_hints(**NEWX_HINTS)
    def coef(self, s: Any = "lambda.1se", **options: Any) -> Any:
        """The full fit's coefficients at `s`: "lambda.1se", "lambda.min" or numbers."""
        return self.glmnet_fit.coef(self._named(s)[1] if isinstance(s, str) else s, **options)

    @r_function
    @argument_hints(**NEWX_HINTS)
    def predict(self, newx: Any = None, s: Any = "lambda.1se", **options: Any) -> Any:
        """The full fit's predictions at `s`. The `options` are those of its own `predict`."""
        if isinstance(s, str):
            name, penalty = self._named(s)
            s = make_number(penalty, name)
        return self.glmnet_fit.predict(newx, s, **options)

    def _named(self, s: str) -> tuple[str, float]:
        name = choose(s.replace("_", "."), ("lambda.1se", "lambda.min"), "s")
        return name, self.lambda_min if name == "lambda.min" else self.lambda_1se

    @r_function
    def plot(self, sign_lambda: float = 1, **options: Any) -> None:
        """Draws the error and its bars against log lambda, times `sign_lambda`."""
        from rlike.models.glmnet.plot import plot_curve

        curve = (self._lambdas, self._means, self._errors, self._nonzero)
        plot_curve(*curve, self._chosen, self._title, sign_lambda, options)
