"""Compiled steps that all k-means algorithms share, and those of Lloyd and MacQueen.

`x` holds a point in each row. `centres` holds a centre in each column, padded with infinite ones.
The last bit of a distance can decide a cluster, so every sum runs in R's order.
"""

import numpy as np

from rlike.models.kmeans.lanes import least_of, measure_all
from rlike.numerics.compiled import kernel


@kernel
def assign(x: np.ndarray, centres: np.ndarray, homes: np.ndarray) -> bool:
    """Gives each point its nearest centre, and says whether any changed."""
    squares, changed = np.empty(centres.shape[1]), False
    for row in range(len(x)):
        measure_all(x, row, centres, squares)
        nearest = least_of(squares, -1)
        changed |= nearest != homes[row]
        homes[row] = nearest
    return changed


@kernel
def find_nearest(x: np.ndarray, centres: np.ndarray, nearest: np.ndarray) -> None:
    squares = np.empty(centres.shape[1])
    for row in range(len(x)):
        measure_all(x, row, centres, squares)
        best = least_of(squares, -1)
        nearest[row] = best + 1 if squares[np.uint64(best)] < np.inf else 0


@kernel
def average(x: np.ndarray, homes: np.ndarray, centres: np.ndarray, sizes: np.ndarray) -> None:
    """Sets the sizes and the centres from the clusters' points."""
    sums = np.empty((len(sizes), x.shape[1]))
    sums.fill(0.0)
    sizes.fill(0)
    for row in range(len(x)):
        home = homes[row]
        sizes[home] += 1
        for column in range(x.shape[1]):
            sums[home, column] += x[row, column]
    for centre in range(len(sizes)):
        for column in range(x.shape[1]):
            centres[column, centre] = sums[centre, column] / sizes[centre]


@kernel
def add_squares(
    x: np.ndarray, homes: np.ndarray, centres: np.ndarray, by_column: bool, sums: np.ndarray
) -> None:
    """Adds up the squares within each cluster, going down the columns or along the rows."""
    rows, columns = x.shape
    for outer in range(columns if by_column else rows):
        for inner in range(rows if by_column else columns):
            row = np.uint64(inner if by_column else outer)
            column = np.uint64(outer if by_column else inner)
            gap = x[row, column] - centres[column, homes[row]]
            sums[homes[row]] += gap * gap


@kernel
def macqueen_pass(x: np.ndarray, homes: np.ndarray, centres: np.ndarray, sizes: np.ndarray) -> bool:
    """Moves each point to its nearest centre, and both centres with it. Says if any moved."""
    squares, changed = np.empty(centres.shape[1]), False
    for row in range(len(x)):
        measure_all(x, row, centres, squares)
        old, new = np.int64(homes[row]), least_of(squares, -1)
        if new != old:
            changed, homes[row] = True, new
            sizes[old] -= 1
            sizes[new] += 1
            for column in range(x.shape[1]):
                centres[column, old] += (centres[column, old] - x[row, column]) / sizes[old]
                centres[column, new] += (x[row, column] - centres[column, new]) / sizes[new]
    return changed
