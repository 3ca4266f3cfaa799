"""The partitions from which EM starts. It stops early, so they show in the printed digits."""

from collections.abc import Sequence

import numpy as np

from rlike.base.averages import quantiles
from rlike.models.distances.solver import euclidean
from rlike.models.hclust.solver import Linkage, cut_into, grow_tree
from rlike.numerics.sums import r_column_means, r_sum


def starting_groups(x: np.ndarray, counts: Sequence[int]) -> dict[int, np.ndarray]:
    """For each number of components above one, each row's group from 0."""
    counts = [count for count in counts if 1 < count <= len(x)]
    if not counts:
        return {}
    if x.shape[1] == 1:
        distinct = len(np.unique(x))
        return {count: _by_quantiles(x[:, 0], count) for count in counts if count <= distinct}
    pairs = _merges(_transformed(x))
    return {count: cut_into(pairs, count) for count in counts}


def _transformed(x: np.ndarray) -> np.ndarray:
    """The scaled SVD of Scrucca and Raftery (2015): halfway from standardized to sphered."""
    centred = x - r_column_means(x)
    spreads = np.sqrt(r_sum(centred * centred) / (len(x) - 1))
    scaled = centred / np.where(spreads > 0, spreads, 1)
    _, lengths, axes = np.linalg.svd(scaled, full_matrices=False)
    return scaled @ axes.T * (1 / np.sqrt(np.where(lengths > 0, lengths, 1)))


def _merges(x: np.ndarray) -> np.ndarray:
    """With no more rows than columns, the model is spherical, and that is Ward's method."""
    rows, width = x.shape
    if rows <= width and (tree := grow_tree(euclidean(x), np.ones(rows), Linkage.WARD_D2)):
        return tree.pairs
    from rlike.models.mclust.merging import Slots, Space, merge_greedily

    ridge = max(float(x.var(axis=0).mean()), np.finfo(float).eps)
    slots = Slots(
        sizes=np.ones(rows),
        means=np.array(x, order="C"),
        factor_rows=np.zeros((rows, width)),
        traces=np.zeros(rows),
        scores=np.full(rows, np.log(ridge)),
        first_rows=np.arange(rows),
    )
    pairs = np.empty((rows - 1, 2), np.int64)
    scatter, union, lower = np.zeros((3, width, width))
    space = Space(scatter, np.empty(width), union, lower)
    merge_greedily(slots, space, ridge, np.zeros((rows, rows)), pairs)
    return pairs


def _by_quantiles(x: np.ndarray, count: int) -> np.ndarray:
    """Groups between evenly spaced quantiles, taken ever closer until enough of them differ."""
    ranked, steps = np.sort(x), count
    while len(cuts := np.unique(quantiles(ranked, np.linspace(0, 1, steps + 1)))) <= count:
        steps += 1
    narrowest = np.argsort(np.diff(cuts), kind="stable")[: len(cuts) - count - 1]
    return np.searchsorted(np.delete(cuts, narrowest)[1:-1], x, side="right")
