"""The labelled parts of a component regression: scores, loadings and the like."""

from collections.abc import Sequence
from functools import cached_property
from typing import Any

import numpy as np

from rlike.formulas.fits import FormulaFit, Recipe
from rlike.formulas.rows import Rows
from rlike.language.arguments import r_function
from rlike.language.calls import Call
from rlike.models.pls import layout
from rlike.models.pls.design import Design
from rlike.models.pls.estimates import model_names
from rlike.models.pls.solver import (
    Components,
    Method,
    Reduced,
    predictions,
    principal_components,
    regress,
)
from rlike.models.pls.validation import Validation
from rlike.numerics.singular import thin_svd
from rlike.values.atomic import SHEET, Atomic, labels
from rlike.values.wrapping import make_vector, wrap_copy


class MvrParts(FormulaFit):
    """What a fit holds, under R's names. `Mvr` adds the methods."""

    r_class = ("mvr",)

    def __init__(
        self,
        design: Design,
        joint: np.ndarray,
        whole: Reduced,
        method: Method,
        validated: Validation | None,
        call: Call,
        recipe: Recipe,
    ) -> None:
        self._design, self._whole, self._method, self._validated = design, whole, method, validated
        self._x, self._y = joint[:, : whole.width], joint[:, whole.width :]
        self._scales, self._origin = method.scales(whole)[0], method.origins(whole)[0]
        self._components, (self._intercepts,), (self._slopes,) = regress(whole, method)
        self.call, self.blueprint, self.recipe = call, design.blueprint, recipe
        self.ncomp = method.count
        self.method, self.center = method.name, method.centre

    def names(self) -> list[str]:
        partial = ["loading.weights", "Yscores"] * (self.method != "svdpc")
        names = ["coefficients", "scores", "loadings", *partial, "Yloadings", "projection"]
        names += ["Xmeans", "Ymeans", "fitted.values", "residuals", "Xvar", "Xtotvar", "ncomp"]
        names += ["method", "center", *["scale"] * (self._method.scale is not False)]
        return [*names, *["validation"] * (self._validated is not None), "call"]

    @cached_property
    def _signed(self) -> Components:
        """The signs of principal components are R's only when taken from the rows themselves."""
        if self.method != "svdpc":
            return self._components
        y = self._y - self._origin[self._whole.width :]
        x = self._scaled(self._x)
        svd = [part[None] for part in thin_svd(x)]
        return principal_components(x[None], y[None], self.ncomp, svd)

    def _scaled(self, x: np.ndarray) -> np.ndarray:
        return (x - self._origin[: self._whole.width]) / self._scales

    @cached_property
    def _all(self) -> list[int]:
        return list(range(1, self.ncomp + 1))

    def _array(
        self, values: np.ndarray, rows: Rows | Sequence[str] | None, sheets: list[str]
    ) -> Any:
        """An array by row, response and model. With one of each, it behaves as a vector."""
        responses = self._design.responses
        if values.shape[1:] == (1, 1):
            atomic = Atomic(values[:, 0, 0], "double", (None,), column=responses[0])
            atomic.attributes = {SHEET: sheets[0]}
        else:
            atomic = Atomic(values, "double", (None, labels(responses), labels(sheets)))
        return under_rows(atomic, rows)

    def _by_component(
        self, values: np.ndarray, rows: Rows | Sequence[str] | None, counts: list[int], **marks: Any
    ) -> Any:
        names = (None, labels(component_labels(counts)))
        return under_rows(Atomic(values, "double", names, attributes=marks or None), rows)

    def _loadings(self, values: np.ndarray, rows: list[str]) -> Any:
        marks = {".class": ("loadings",), ".printer": layout.loading_lines}
        return self._by_component(values[0].T, rows, self._all, **marks)

    @cached_property
    def loadings(self) -> Any:
        return self._loadings(self._signed.loadings, self._design.variables)

    @cached_property
    def loading_weights(self) -> Any:
        return self._loadings(self._signed.weights, self._design.variables)

    @cached_property
    def Yloadings(self) -> Any:
        return self._loadings(self._signed.y_loadings, self._design.responses)

    @cached_property
    def projection(self) -> Any:
        return self._by_component(self._signed.projection[0].T, self._design.variables, self._all)

    @cached_property
    def _scores(self) -> np.ndarray:
        return self._scaled(self._x) @ self._signed.projection[0].T

    def scores_with(self, **attributes: Any) -> Any:
        marks = {"class": "scores"} | attributes
        return self._by_component(self._scores, self._design.rows, self._all, **marks)

    @cached_property
    def scores(self) -> Any:
        return self.scores_with()

    @cached_property
    def Yscores(self) -> Any:
        """The responses along each component's loadings, less what earlier scores explain."""
        y_loadings, squares = self._signed.y_loadings[0], self._signed.score_squares[0]
        with np.errstate(all="ignore"):
            raw = (self._y - self._origin[self._whole.width :]) @ y_loadings.T
            raw /= (y_loadings**2).sum(axis=1)
            values = raw - self._scores @ np.triu(self._scores.T @ raw / squares[:, None], 1)
        return self._by_component(values, self._design.rows, self._all, **{"class": "scores"})

    @cached_property
    def residuals(self) -> Any:
        errors = self._y[:, :, None] - predictions(self._x, self._intercepts, self._slopes)
        return self._array(errors, self._design.rows, model_names(self._all))

    @cached_property
    def Xmeans(self) -> Any:
        names = self._design.variables if self.method == "svdpc" and self.center else None
        return make_vector(self._origin[: self._whole.width] / self._scales, names)

    @cached_property
    def Ymeans(self) -> Any:
        names = self._design.responses if self.method == "svdpc" and self.center else None
        return make_vector(self._origin[self._whole.width :], names)

    @cached_property
    def _x_variances(self) -> np.ndarray:
        return (self._components.loadings[0] ** 2).sum(axis=1) * self._components.score_squares[0]

    @cached_property
    def Xvar(self) -> Any:
        return make_vector(self._x_variances, component_labels(self._all))

    @cached_property
    def Xtotvar(self) -> float:
        return float((self._whole.stand_ins(self.center, self._scales[None])[0] ** 2).sum())

    @property
    def _x_percents(self) -> np.ndarray:
        return 100 * self._x_variances / (self.Xtotvar or np.nan)

    @r_function
    def explvar(self) -> Any:
        return make_vector(self._x_percents, component_labels(self._all))

    @cached_property
    def scale(self) -> Any:
        names = self._design.variables if self._method.scale is True else None
        return None if self._method.scale is False else make_vector(self._scales, names)


def component_labels(counts: Sequence[int]) -> list[str]:
    return [f"Comp {count}" for count in counts]


def under_rows(atomic: Atomic, rows: Rows | Sequence[str] | None) -> Any:
    if isinstance(rows, Rows):
        return wrap_copy(rows.label(atomic))
    return wrap_copy(atomic.but(names=(None if rows is None else labels(rows), *atomic.names[1:])))
