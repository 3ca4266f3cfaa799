"""Estimates of prediction error, by number of components: what `MSEP`, `RMSEP` and `R2` return."""

from collections.abc import Sequence
from typing import Any, NamedTuple

import numpy as np

from rlike.language.arguments import r_function
from rlike.models.pls.layout import estimate_lines
from rlike.printing.numbers import SUMMARY_DIGITS
from rlike.printing.undefined import marked_undefined
from rlike.values.atomic import Atomic, labels
from rlike.values.results import Result
from rlike.values.wrapping import make_vector, wrap_copy


class Errors(NamedTuple):
    """Mean squares on one set of rows."""

    of_models: np.ndarray
    """By response and number of components, from none."""
    about_mean: np.ndarray

    def measured(self, type: str) -> np.ndarray:
        with np.errstate(all="ignore"):
            if type == "R2":
                return marked_undefined(
                    1 - self.of_models / self.about_mean[:, None], self.of_models
                )
            return np.sqrt(self.of_models) if type == "RMSEP" else self.of_models


def model_names(counts: Sequence[int]) -> list[str]:
    return [f"{count} comps" if count else "(Intercept)" for count in counts]


class MvrVal(Result):
    r_class = ("mvrVal",)
    component_names = ("val", "type", "comps", "cumulative")
    cumulative = True

    def __init__(
        self, errors: dict[str, Errors], type: str, responses: list[str], counts: list[int]
    ) -> None:
        self.type, self._responses, self._counts = type, responses, counts
        self._estimates = list(errors)
        self._values = np.array([each.measured(type)[:, counts] for each in errors.values()])

    @property
    def val(self) -> Any:
        names = tuple(map(labels, (self._estimates, self._responses, model_names(self._counts))))
        titles = ("estimate", "response", "model")
        return wrap_copy(Atomic(self._values, "double", names, titles=titles))

    @property
    def comps(self) -> Any:
        return make_vector(np.array(self._counts, float))

    def printed(self, digits: int | None = None) -> list[str]:
        names = (self._estimates, self._responses, model_names(self._counts))
        return estimate_lines(self._values, *names, SUMMARY_DIGITS if digits is None else digits)

    @r_function
    def plot(self, legendpos: str | None = None, **options: Any) -> None:
        """Draws each estimate against the number of components; `legendpos` places a key."""
        from rlike.models.pls.plot import plot_estimates

        names = (self._estimates, self._responses, self._counts)
        plot_estimates(self._values, *names, self.type, legendpos, options)
