"""The usual statistics for many groups at once, with the bits that a call for each would give."""

from collections.abc import Callable, Iterator
from typing import Any

import numpy as np

from rlike.base.averages import mean, median, sd
from rlike.base.correlation import var
from rlike.base.reductions import max_, min_, sum_, total_kind
from rlike.base.searching import which_max, which_min
from rlike.base.shapes import length
from rlike.numerics.sums import r_mean, r_sum, r_variance
from rlike.printing.undefined import is_undefined, marked_undefined
from rlike.values.atomic import Atomic, Kind


def _medians(columns: np.ndarray) -> np.ndarray:
    ranked, half = np.sort(columns, axis=0), len(columns) // 2
    return ranked[half] if len(columns) % 2 else r_mean(ranked[half - 1 : half + 1].astype(float))


_OF_COLUMNS: dict[Any, Callable[[np.ndarray], Any]] = {
    sum_: r_sum,
    mean: r_mean,
    var: r_variance,
    sd: lambda columns: np.sqrt(r_variance(columns)),
    median: _medians,
    min_: lambda columns: columns.min(axis=0),
    max_: lambda columns: columns.max(axis=0),
    which_min: lambda columns: columns.argmin(axis=0) + 1,
    which_max: lambda columns: columns.argmax(axis=0) + 1,
}
_POSITIONS = (which_min, which_max)


def is_usual(function: Any) -> bool:
    return any(function is known for known in (length, *_OF_COLUMNS))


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
    values, gaps = groups.values, np.zeros(len(sizes), np.intp)
    if values.dtype == float and (absent := np.isnan(values)).any():
        gaps = np.add.reduceat(absent.ravel("F"), sizes.cumsum() - sizes, dtype=np.intp)
        if function in _POSITIONS or ((gaps == sizes) if drops else is_undefined(values)).any():
            return None
        values = values.T[~absent.T] if drops else np.where(absent, 0, values)
    if groups.kind != "double":
        values = values.astype(np.int64, copy=False)
    sizes, results = sizes - gaps * drops, np.empty(len(sizes))
    for places, columns in _by_size(values, sizes):
        results[places] = _OF_COLUMNS[function](columns)
    results = marked_undefined(results)
    if function in (var, sd):
        results[sizes < 2] = np.nan
    if not drops:
        results[gaps > 0] = np.nan
    kind = _kind(function, groups.kind, results, sizes)
    return Atomic(results[None], kind, positions=function in _POSITIONS)


def _by_size(values: np.ndarray, sizes: np.ndarray) -> Iterator[tuple[Any, np.ndarray]]:
    """Which groups have each size, and those groups as columns."""
    if values.ndim == 2:
        yield slice(None), values
        return
    starts = sizes.cumsum() - sizes
    for size in set(sizes.tolist()):
        places = (sizes == size).nonzero()[0]
        yield places, values[starts[places, None] + np.arange(size)].T


def _kind(function: Any, given: Kind, results: np.ndarray, sizes: np.ndarray) -> Kind:
    if function in _POSITIONS:
        return "integer"
    halves = function is median and not (sizes % 2 + np.isnan(results)).all()
    return "double" if halves or function in (mean, var, sd) else total_kind(given, results)
