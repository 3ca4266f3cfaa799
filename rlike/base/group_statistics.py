"""The usual statistics for many groups at once, with the bits that a call for each would give."""

from collections.abc import Callable
from functools import partial
from typing import Any

import numpy as np

from rlike.base.averages import mean, median, sd
from rlike.base.correlation import var
from rlike.base.reductions import max_, min_, sum_, total_kind
from rlike.base.searching import which_max, which_min
from rlike.base.shapes import length
from rlike.numerics.sums import r_mean, run_means, run_sums, run_variances
from rlike.printing.undefined import is_undefined, marked_undefined
from rlike.values.atomic import Atomic, Kind

OfRuns = Callable[[np.ndarray, np.ndarray], np.ndarray]
"""From values, and the sizes of the runs that they lie in, to a result for each run."""
_BLOCK = 2**15


def _medians(columns: np.ndarray) -> np.ndarray:
    ranked, half = np.sort(columns, axis=0), len(columns) // 2
    return ranked[half] if len(columns) % 2 else r_mean(ranked[half - 1 : half + 1].astype(float))


def _size_by_size(
    of_columns: Callable[[np.ndarray], Any], values: np.ndarray, sizes: np.ndarray
) -> np.ndarray:
    """The runs of each size become the columns of a matrix."""
    starts, results = sizes.cumsum() - sizes, np.empty(len(sizes))
    for size in set(sizes.tolist()):
        places = (sizes == size).nonzero()[0]
        is_all = len(places) == len(sizes)
        rows = (
            values.reshape(-1, size) if is_all else values[starts[places, None] + np.arange(size)]
        )
        results[places] = of_columns(rows.T)
    return results


def _extremes(choice: np.ufunc, values: np.ndarray, sizes: np.ndarray) -> np.ndarray:
    return choice.reduceat(values, sizes.cumsum() - sizes).astype(float)


_OF_RUNS: dict[Any, OfRuns] = {
    sum_: run_sums,
    mean: run_means,
    var: run_variances,
    sd: lambda values, sizes: np.sqrt(run_variances(values, sizes)),
    min_: partial(_extremes, np.minimum),
    max_: partial(_extremes, np.maximum),
    median: partial(_size_by_size, _medians),
    which_min: partial(_size_by_size, lambda columns: columns.argmin(axis=0) + 1),
    which_max: partial(_size_by_size, lambda columns: columns.argmax(axis=0) + 1),
}
_POSITIONS = (which_min, which_max)


def is_usual(function: Any) -> bool:
    return any(function is known for known in (length, *_OF_RUNS))


def statistic_of_groups(
    function: Any, groups: Atomic, sizes: np.ndarray, args: tuple[Any, ...], options: dict[str, Any]
) -> Atomic | None:
    """`function` of each group, as the one row of a matrix; None if it takes a call for each.

    The groups lie end to end in a vector, or are the columns of a matrix.
    """
    if args or not is_usual(function) or not sizes.size or not sizes.all():
        return None
    if function is length:
        return None if options else Atomic(sizes[None].copy(), "integer")
    drops = options.get("na_rm") is True and len(options) == 1 and function not in _POSITIONS
    if options and not drops:
        return None
    if groups.kind not in ("double", "integer", "double" if function is median else "logical"):
        return None
    values, gaps = groups.values.ravel("F"), np.zeros(len(sizes), np.intp)
    if values.dtype == float and (absent := np.isnan(values)).any():
        gaps = np.add.reduceat(absent, sizes.cumsum() - sizes, dtype=np.intp)
        if function in _POSITIONS or ((gaps == sizes) if drops else is_undefined(values)).any():
            return None
        values = values[~absent] if drops else np.where(absent, 0, values)
    if groups.kind != "double":
        values = values.astype(np.int64, copy=False)
    sizes = sizes - gaps * drops
    results = marked_undefined(_in_blocks(_OF_RUNS[function], values, sizes))
    if function in (var, sd):
        results[sizes < 2] = np.nan
    if not drops:
        results[gaps > 0] = np.nan
    kind = _kind(function, groups.kind, results, sizes)
    return Atomic(results[None], kind, positions=function in _POSITIONS)


def _in_blocks(of_runs: OfRuns, values: np.ndarray, sizes: np.ndarray) -> np.ndarray:
    """A few runs at a time, so that what is made along the way stays in the cache."""
    if len(values) <= _BLOCK:
        return of_runs(values, sizes)
    starts = sizes.cumsum() - sizes
    cuts = np.flatnonzero(np.diff(starts // _BLOCK)) + 1
    return np.concatenate(list(map(of_runs, np.split(values, starts[cuts]), np.split(sizes, cuts))))


def _kind(function: Any, given: Kind, results: np.ndarray, sizes: np.ndarray) -> Kind:
    if function in _POSITIONS:
        return "integer"
    halves = function is median and not (sizes % 2 + np.isnan(results)).all()
    return "double" if halves or function in (mean, var, sd) else total_kind(given, results)
