"""The table of BIC values, and its summary."""

from dataclasses import dataclass
from typing import Any

import numpy as np

from rlike.language.arguments import r_function
from rlike.models.mclust.solver import Solution
from rlike.values.atomic import Atomic, label_texts, labels
from rlike.values.classed import ClassedNumbers
from rlike.values.display import printed
from rlike.values.wrapping import make_matrix, wrap

_TOP = 3


@dataclass(repr=False, eq=False)
class BicTable(ClassedNumbers):
    """A matrix with a row for each number of components and a column for each model."""

    r_class = ("mclustBIC",)

    counts: list[int]
    model_names: list[str]
    solutions: dict[tuple[int, str], Solution | None]
    x: np.ndarray
    subset: np.ndarray | None

    def as_atomic(self) -> Atomic:
        rows = [[self.solutions[count, name] for name in self.model_names] for count in self.counts]
        values = np.array([[each.bic if each else np.nan for each in row] for row in rows])
        return Atomic(
            values, "double", (labels(label_texts(self.counts)), labels(self.model_names))
        )

    def ranking(self) -> list[tuple[str, Solution]]:
        """The fits that succeeded, best first, under labels such as `EEE,3`. Ties go by label."""
        fits = [
            (f"{name},{count}", solution)
            for count in self.counts
            for name in self.model_names
            if (solution := self.solutions[count, name])
        ]
        return sorted(fits, key=lambda fit: (-fit[1].bic, fit[0]))

    @r_function
    def summary(self) -> "BestBic":
        best = self.ranking()[:_TOP]
        return BestBic([label for label, _ in best], np.array([fit.bic for _, fit in best]))

    @r_function
    def plot(self, **options: Any) -> None:
        """Each model's BIC against the number of components."""
        from rlike.models.mclust.plot import draw_bic

        draw_bic(self, options)

    def printed(self, digits: int | None = None) -> list[str]:
        return [
            "Bayesian Information Criterion (BIC):",
            *printed(wrap(self.as_atomic()), digits),
            "",
            f"Top {_TOP} models based on the BIC criterion:",
            *printed(wrap(self.summary().as_atomic()), digits),
        ]


@dataclass(repr=False, eq=False)
class BestBic(ClassedNumbers):
    """A named vector of the best BIC values."""

    r_class = ("summary.mclustBIC",)

    fits: list[str]
    values: np.ndarray

    def as_atomic(self) -> Atomic:
        return Atomic(self.values, "double", (labels(self.fits),))

    def printed(self, digits: int | None = None) -> list[str]:
        table = make_matrix(
            [self.values, self.values - self.values[:1]], ["BIC", "BIC diff"], self.fits
        )
        return ["Best BIC values:", *printed(table, digits)]
