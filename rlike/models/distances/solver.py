"""Distances between the rows of a bare matrix, as a packed triangle in R's order."""

from collections.abc import Sequence
from enum import IntEnum

import numpy as np

from rlike.numerics.limits import check_cells
from rlike.numerics.threads import map_in_threads, map_row_blocks

_TERMS_FOR_A_THREAD = 2_000_000
_COST_OF_A_POWER = 40


class Rule(IntEnum):
    """What one column adds for a pair of rows."""

    SQUARE = 0
    ABSOLUTE = 1
    LARGEST = 2
    POWER = 3
    MISMATCH = 4
    RELATIVE = 5
    """The difference over the sum of the sizes. Two zeros do not count, so on a column of 0 and 1
    this is the asymmetric binary rule."""


class Total(IntEnum):
    """How a pair's sum allows for the columns that it could not use."""

    AS_IT_IS = 0
    MEAN = 1
    OVER_SHARE = 2
    TIMES_RATIO = 3
    """`OVER_SHARE` but for rounding: `dist` divides where `daisy` multiplies."""


def new_triangle(size: int) -> np.ndarray:
    pairs = size * (size - 1) // 2
    advice = "Take a sample of the rows, or use kmeans, which needs no distance matrix."
    check_cells(pairs, f"the distances between {size:,} rows", advice)
    return np.empty(pairs)


def pairwise(
    x: np.ndarray,
    rules: Rule | Sequence[Rule],
    total: Total,
    power: float = 1.0,
    weights: np.ndarray | None = None,
) -> np.ndarray:
    """Each pair's terms summed over the columns that both rows have, to the root of `power`."""
    size, width = x.shape
    packed = new_triangle(size)
    from rlike.models.distances.kernels import fill_distances

    columns = np.array(x.T, float, order="C")
    settings = (
        np.full(width, rules, np.int64),
        np.ones(width) if weights is None else weights,
        np.isnan(columns).any(axis=1),
        int(total),
        float(power),
    )
    cost = _COST_OF_A_POWER if rules is Rule.POWER else 1
    step = max(1, _TERMS_FOR_A_THREAD // (size * width * cost))
    map_in_threads(
        lambda row: fill_distances(columns, *settings, row, min(row + step, size), packed),
        range(0, size, step),
    )
    return packed


def euclidean(x: np.ndarray) -> np.ndarray:
    return pairwise(x, Rule.SQUARE, Total.OVER_SHARE, 2)


def binary(x: np.ndarray) -> np.ndarray:
    """Among the columns where either row is not zero, the share where only one is."""
    traits = np.abs(np.sign(x))
    packed = pairwise(traits, Rule.RELATIVE, Total.MEAN)
    if (undefined := np.isnan(packed)).any():
        # Rows without any trait are alike, provided that they share a column.
        packed[undefined] = pairwise(traits, Rule.LARGEST, Total.AS_IT_IS)[undefined]
    return packed


def quadratic_forms(x: np.ndarray, centre: np.ndarray, precision: np.ndarray) -> np.ndarray:
    """Each row's squared Mahalanobis distance."""

    def of_block(rows: slice) -> np.ndarray:
        deviations = x[rows] - centre
        return np.einsum("ij,ij->i", deviations @ precision, deviations)

    with np.errstate(all="ignore"):
        return np.concatenate(map_row_blocks(of_block, x))


def to_square(packed: np.ndarray, size: int) -> np.ndarray:
    check_cells(size * size, f"the full matrix of distances between {size:,} rows")
    from rlike.models.distances.kernels import unpack

    square = np.zeros((size, size))
    unpack(packed, square)
    return square


def lower_triangle(square: np.ndarray) -> np.ndarray:
    return square.T[~np.tri(len(square), dtype=bool)]


def silhouette_widths(packed: np.ndarray, groups: np.ndarray) -> tuple[np.ndarray, np.ndarray]:
    """Each row's nearest other group, and its width. Every group from 0 up has members."""
    from rlike.models.distances.kernels import add_by_group

    sizes, rows = np.bincount(groups), np.arange(len(groups))
    check_cells(len(sizes) * len(groups), "the mean distances from each row to each cluster")
    sums = np.zeros((len(sizes), len(groups)))
    add_by_group(packed, groups, sums)
    with np.errstate(all="ignore"):
        within = sums[groups, rows] / (sizes[groups] - 1)
        means = sums / sizes[:, None]
        means[groups, rows] = np.inf
        neighbours = means.argmin(axis=0)
        between = means[neighbours, rows]
        widths = (between - within) / np.maximum(within, between)
    return neighbours, np.where((sizes[groups] == 1) | (between == within), 0.0, widths)
