"""`kmeans`."""

from collections.abc import Iterator
from itertools import islice
from typing import Any

import numpy as np

from rlike.errors import RlikeError, warn
from rlike.language.arguments import choose, r_function
from rlike.models.distances.fit import rows_to_compare
from rlike.models.kmeans.partitions import Fault, Partition, distinct_rows
from rlike.models.kmeans.result import Kmeans
from rlike.numerics.extremes import extremes
from rlike.numerics.sampling import draw_without_replacement
from rlike.numerics.threads import map_in_threads
from rlike.values.checks import NumericMatrix, matching_matrix, one_integer
from rlike.values.frames import is_frame
from rlike.values.reading import read
from rlike.values.scalars import Integer

_ALGORITHMS = ("Hartigan-Wong", "Lloyd", "Forgy", "MacQueen")
_EMPTY = "empty cluster: try a better set of initial centers"
_CELLS_FOR_THREADS = 20_000
_STARTS_AT_ONCE = 32
_LARGEST_VALUE = 1e140


@r_function
def kmeans(
    x: Any, centers: Any, iter_max: int = 10, nstart: int = 1, algorithm: str = "Hartigan-Wong"
) -> Kmeans:
    """R's `kmeans`: splits the rows of `x` into clusters with a small sum of squares.

    Args:
        x: A numeric matrix, frame or vector.
        centers: The number of clusters, whose starts are rows drawn at random; or a matrix with a
            starting centre in each row.
        iter_max: The most iterations for one start.
        nstart: How many random starts to try. The best is kept.
        algorithm: "Hartigan-Wong", "Lloyd" (also called "Forgy") or "MacQueen".

    >>> set_seed(1)
    >>> kmeans(ix(data("iris"))[:, 1:4], 3).size
    [1] 62 38 50
    """
    name = choose(algorithm, _ALGORITHMS, "algorithm")
    most_iterations = one_integer(iter_max, "iter_max", 1)
    start_count = one_integer(nstart, "nstart", 1, 1e9)
    matrix = rows_to_compare(x)
    points = np.array(matrix.values, order="C")
    if max(map(abs, extremes(points))) > _LARGEST_VALUE:
        raise RlikeError("the values in 'x' are too large to square: rescale the data")
    if is_frame(centers) or read(centers, "centers").values.size != 1:
        given = _given_start(centers, matrix)
        clusters, starts = len(given), iter([given])
    else:
        clusters = one_integer(centers, "centers", 1)
        starts = _drawn_starts(points, clusters, start_count)
    # As in R, one cluster needs no transfers, and is left to the simplest algorithm.
    name = "MacQueen" if clusters == 1 else name
    if name == "Hartigan-Wong" and clusters == len(points):
        raise RlikeError(
            "number of cluster centres must lie between 1 and nrow(x): "
            f"'centers' must be under {len(points)}"
        )
    best = _best_partition(points, starts, name, most_iterations)
    reports_fault = name == "Hartigan-Wong" or best.fault != Fault.NONE
    data = NumericMatrix(points, matrix.column_names, matrix.row_names, matrix.rows)
    return Kmeans(best, data, Integer(best.fault) if reports_fault else None)


def _given_start(centers: Any, data: NumericMatrix) -> np.ndarray:
    start = rows_to_compare(centers, "centers")
    count, width = start.values.shape
    if width != data.values.shape[1]:
        raise RlikeError("must have same number of columns in 'x' and 'centers'")
    if count > len(data.values):
        raise RlikeError("more cluster centers than data points")
    if len(distinct_rows(start.values)) < count:
        raise RlikeError("initial centers are not distinct")
    if start.column_names and set(start.column_names) == set(data.column_names or ()):
        return matching_matrix(centers, data.column_names, width, "centers").values
    return start.values


def _drawn_starts(points: np.ndarray, clusters: int, count: int) -> Iterator[np.ndarray]:
    """R draws a single start from all rows, and turns to the distinct ones only on a repeat."""
    if count == 1 and clusters <= len(points):
        start = points[draw_without_replacement(len(points), clusters)]
        if len(set(map(tuple, start.tolist()))) == clusters:
            yield start
            return
    distinct = distinct_rows(points)
    if len(distinct) < clusters:
        raise RlikeError(
            f"more cluster centers than distinct data points. 'centers' is {clusters}, "
            f"but 'x' has {len(distinct)} distinct rows"
        )
    for _ in range(count):
        yield points.take(distinct[draw_without_replacement(len(distinct), clusters)], axis=0)


def _best_partition(
    points: np.ndarray, starts: Iterator[np.ndarray], algorithm: str, most_iterations: int
) -> Partition:
    """The first start with the least total. Starts run in batches, to bound the memory."""
    from rlike.models.kmeans.solver import hartigan_wong, lloyd, macqueen

    solve = {"Hartigan-Wong": hartigan_wong, "MacQueen": macqueen}.get(algorithm, lloyd)
    spread: Any = map_in_threads if points.size >= _CELLS_FOR_THREADS else map

    def solve_from(start: np.ndarray) -> Partition:
        return solve(points, start, most_iterations)

    def partitions() -> Iterator[Partition]:
        while batch := list(islice(starts, _STARTS_AT_ONCE)):
            for each in spread(solve_from, batch):
                _report_faults(each, most_iterations)
                yield each

    return min(partitions(), key=lambda each: each.total_within)


def _report_faults(partition: Partition, most_iterations: int) -> None:
    if partition.fault == Fault.EMPTY_CLUSTER:
        raise RlikeError(_EMPTY)
    if partition.fault == Fault.QUICK_STAGE_GAVE_UP:
        warn(f"Quick-TRANSfer stage steps exceeded maximum (= {50 * len(partition.homes)})")
    is_empty = 0 in partition.sizes.tolist()
    if is_empty:
        warn(_EMPTY)
    if partition.fault == Fault.NOT_CONVERGED:
        warn(f"did not converge in {most_iterations} iteration{'s' * (most_iterations > 1)}")
    if is_empty:  # R says it twice
        warn(_EMPTY)
