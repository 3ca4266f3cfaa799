"""The result of `hclust`."""

from dataclasses import dataclass, replace
from functools import cached_property
from typing import Any, NoReturn

import numpy as np
import pandas as pd

from rlike.base.inputs import texts_of
from rlike.errors import RlikeError
from rlike.language.arguments import r_function
from rlike.language.calls import Call
from rlike.models.hclust.solver import Tree
from rlike.values.atomic import label_texts
from rlike.values.checks import numeric_vector, one_number
from rlike.values.results import Result
from rlike.values.wrapping import make_matrix, make_vector


@dataclass(repr=False, eq=False)
class Hclust(Result):
    r_class = ("hclust",)
    component_names = ("merge", "height", "order", "labels", "method", "call", "dist.method")

    tree: Tree
    row_names: pd.Index | None
    method: str
    call: Call
    dist_method: str | None

    @cached_property
    def merge(self) -> Any:
        return make_matrix(self.tree.merge)

    @property
    def height(self) -> Any:
        """As in R, new heights or labels can be assigned, and cuts and plots then use them."""
        return make_vector(self.tree.heights)

    @height.setter
    def height(self, value: Any) -> None:
        heights = numeric_vector(value, "height", len(self.tree.heights))
        self.tree = replace(self.tree, heights=heights)

    @cached_property
    def order(self) -> Any:
        return make_vector(self.tree.order + 1, positions=True)

    @property
    def labels(self) -> Any:
        return None if self.row_names is None else make_vector(label_texts(self.row_names))

    @labels.setter
    def labels(self, value: Any) -> None:
        names = None if value is None else pd.Index(texts_of(value, "labels"), dtype=object)
        if names is not None and len(names) != len(self.tree.order):
            raise RlikeError(f"'labels' must have {len(self.tree.order)} values, not {len(names)}")
        self.row_names = names

    def group_counts(self, k: Any, h: Any) -> np.ndarray:
        """The numbers of groups that `k`, or else the heights `h`, ask for."""
        size, heights = len(self.tree.order), self.tree.heights
        if k is None and h is None:
            raise RlikeError("either 'k' or 'h' must be specified")
        if k is None:
            if (heights[1:] < heights[:-1]).any():
                raise RlikeError(
                    "the 'height' component of 'tree' is not sorted (increasingly): cut it by 'k'"
                )
            counts = size - np.searchsorted(heights, numeric_vector(h, "h"), side="right")
        else:
            counts = np.trunc(numeric_vector(k, "k"))
        if not len(counts) or counts.min() < 1 or counts.max() > size:
            raise RlikeError(f"elements of 'k' must be between 1 and {size}")
        return counts.astype(np.int64)

    @r_function
    def predict(self, *args: Any, **options: Any) -> NoReturn:
        raise RlikeError(
            "predict() has no meaning for an hclust, which knows only the distances between its "
            "own rows: cutree() gives their clusters, and a kmeans or Mclust fit can place new rows"
        )

    @r_function
    def plot(self, labels: Any = None, hang: float = 0.1, **options: Any) -> None:
        """The dendrogram. `labels` name the rows, or are False for none.

        Leaves hang below their merge by the share `hang` of the heights, or if negative, to 0.
        """
        from rlike.models.hclust.plot import draw_dendrogram

        draw_dendrogram(self, labels, one_number(hang, "hang", -1e6, 1e6), options)

    def printed(self, digits: int | None = None) -> list[str]:
        distance = [f"Distance         : {self.dist_method}"] if self.dist_method else []
        return [
            "",
            "Call:",
            *self.call.lines(),
            "",
            f"Cluster method   : {self.method}",
            *distance,
            f"Number of objects: {len(self.tree.order)}",
            "",
        ]


def checked_tree(value: Any, what: str) -> Hclust:
    if not isinstance(value, Hclust):
        raise RlikeError(f"'{what}' must be a result of hclust(), not a {type(value).__name__}")
    return value
