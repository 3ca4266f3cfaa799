"""R's `dist` and `dissimilarity`: vectors of numbers that print as a triangle."""

from dataclasses import dataclass, replace
from functools import cached_property
from typing import Any, Self

import numpy as np
import pandas as pd

from rlike.base.generics import summary
from rlike.errors import RlikeError
from rlike.language.arguments import r_function
from rlike.models.distances.layout import metric_lines, triangle_lines
from rlike.models.distances.solver import to_square
from rlike.values.atomic import Atomic, label_texts, labels
from rlike.values.classed import ClassedNumbers
from rlike.values.display import printed
from rlike.values.results import Result
from rlike.values.scalars import Integer
from rlike.values.wrapping import REWRAP, make_vector, wrap


@dataclass(repr=False, eq=False)
class Dist(ClassedNumbers):
    """As in R, arithmetic and functions such as `sqrt` give distances again."""

    r_class = ("dist",)

    packed: np.ndarray
    Size: int
    row_names: pd.Index | None = None
    method: str | None = None
    Diag: bool = False
    Upper: bool = False

    @cached_property
    def Labels(self) -> Any:
        return None if self.row_names is None else make_vector(label_texts(self.row_names))

    def as_atomic(self) -> Atomic:
        known = {"Size": Integer(self.Size), "Labels": self.Labels, "Diag": self.Diag}
        known |= {"Upper": self.Upper, "method": self.method, REWRAP: self._holding}
        attributes = {name: value for name, value in known.items() if value is not None}
        return Atomic(self.packed, "double", attributes=attributes)

    def _holding(self, atomic: Atomic) -> Self | None:
        if atomic.kind != "double" or atomic.values.shape != self.packed.shape:
            return None
        return replace(self, packed=np.require(atomic.values, float, ["C", "W"]))

    def shown_names(self) -> list[str]:
        return label_texts(range(1, self.Size + 1) if self.row_names is None else self.row_names)

    @r_function
    def as_matrix(self) -> Any:
        names = labels(self.shown_names())
        return wrap(Atomic(to_square(self.packed, self.Size), "double", (names, names)))

    @r_function
    def summary(self, **options: Any) -> Any:
        return summary(self.packed, **options)

    def printed(
        self, digits: int | None = None, diag: bool | None = None, upper: bool | None = None
    ) -> list[str]:
        if not len(self.packed):
            return [f"{self.r_class[0]}(0)"]
        diag, upper = self.Diag if diag is None else diag, self.Upper if upper is None else upper
        return triangle_lines(self.packed, self.shown_names(), digits, diag, upper)


@dataclass(repr=False, eq=False)
class Dissimilarity(Dist):
    """What `daisy` returns. `types` has a letter for each column of mixed data."""

    r_class = ("dissimilarity", "dist")  # type: ignore[assignment]

    Metric: str = "euclidean"
    types: tuple[str, ...] = ()

    @r_function
    def summary(self, digits: int = 5) -> "DissimilaritySummary":  # type: ignore[override]
        quartiles = summary(self.packed, digits=digits)
        return DissimilaritySummary(quartiles, len(self.packed), self.Size, self.Metric, self.types)

    def printed(
        self, digits: int | None = None, diag: bool | None = None, upper: bool | None = None
    ) -> list[str]:
        triangle = super().printed(digits, diag, upper)
        return [
            "Dissimilarities :",
            *triangle,
            "",
            *metric_lines(self.Metric, self.types, self.Size),
        ]


@dataclass(repr=False, eq=False)
class DissimilaritySummary(Result):
    r_class = ("summary.dissimilarity",)
    component_names = ("summ", "n", "Size", "Metric")

    summ: Any
    n: int
    Size: int
    Metric: str
    types: tuple[str, ...]

    def printed(self, digits: int | None = None) -> list[str]:
        return [
            f"{self.n} dissimilarities, summarized :",
            *printed(self.summ, digits),
            *metric_lines(self.Metric, self.types, self.Size),
        ]


def checked_dist(value: Any, what: str) -> Dist:
    if not isinstance(value, Dist):
        raise RlikeError(
            f"'{what}' must be distances: write dist(x) for data, "
            "or as_dist(m) for a square matrix of distances"
        )
    return value


def check_complete(distances: Dist, what: str) -> None:
    """Refuses NA and Inf, naming the first pair of rows at fault."""
    faulty = ~np.isfinite(distances.packed)
    if faulty.any():
        at, names = int(faulty.argmax()), distances.shown_names()
        ends = np.cumsum(np.arange(distances.Size - 1, 0, -1))
        row = int(np.searchsorted(ends, at, side="right"))
        raise RlikeError(
            f"NA/NaN/Inf in '{what}', first between rows {names[row]} and "
            f"{names[at - ends[row]]}: drop or fill in rows with too many missing values"
        )
