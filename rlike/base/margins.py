"""Working along the rows or columns of a matrix, or any margin of an array."""

import math
from typing import Any

import numpy as np
import pandas as pd

from rlike.base.conversion import matrix_of
from rlike.base.group_statistics import statistic_of_groups
from rlike.base.grouping import holds_no_marks
from rlike.base.inputs import callable_of, cells_of, frame_of, numbers_of, shaped
from rlike.base.matrices import along_axes, margin_axes
from rlike.base.simplifying import NO_MATRIX_OF_LISTS, stacked
from rlike.errors import RlikeError
from rlike.language.arguments import r_function
from rlike.numerics.limits import check_cells
from rlike.numerics.sums import extended_sum, r_sum, rounded
from rlike.printing.undefined import marked_undefined
from rlike.values.arithmetic import ARITHMETIC, COMPARISONS, operate
from rlike.values.atomic import Atomic, Kind, label_texts
from rlike.values.checks import one_flag, one_integer
from rlike.values.containers import Array
from rlike.values.frames import make_frame
from rlike.values.reading import read
from rlike.values.results import RList
from rlike.values.wrapping import wrap


def slices_of(array: Atomic, axes: list[int]) -> np.ndarray:
    """A matrix with one column for each cell of the margin `axes`, the first changing fastest."""
    others = [axis for axis in range(array.values.ndim) if axis not in axes]
    sizes = [math.prod(array.values.shape[axis] for axis in part) for part in (others, axes)]
    return array.values.transpose(others + axes).reshape(sizes, order="F")


def over_margin(array: Atomic, results: Atomic, axes: list[int]) -> Atomic:
    """One result for each slice, in the shape and under the names of the margin."""
    values = results.values.reshape([array.values.shape[axis] for axis in axes], order="F")
    margin = along_axes(array, values, axes).but(kind=results.kind, table=False, positions=False)
    return margin if len(axes) > 1 else margin.but(titles=None)


def column_totals(columns: np.ndarray, na_rm: bool, average: bool) -> np.ndarray:
    counts: Any = len(columns)
    if na_rm and (absent := np.isnan(columns)).any():
        columns, counts = np.where(absent, 0, columns), counts - absent.sum(axis=0)
    with np.errstate(all="ignore"):
        totals = rounded(extended_sum(columns) / counts) if average else r_sum(columns)
    if np.count_nonzero(np.isnan(totals)):
        return np.where(np.isnan(columns).any(axis=0), totals, marked_undefined(totals))
    return totals


def _totals(x: Any, na_rm: Any, dims: Any, rows: bool, average: bool) -> Any:
    array = shaped(numbers_of(x))
    if (count := array.values.ndim) < 2:
        raise RlikeError("'x' must be an array of at least two dimensions")
    split = one_integer(dims, "dims", 1, count - 1)
    axes = list(range(split) if rows else range(split, count))
    values = column_totals(slices_of(array, axes), one_flag(na_rm, "na_rm"), average)
    return wrap(over_margin(array, Atomic(values, "double"), axes))


@r_function
def colSums(x: Any, na_rm: bool = False, dims: int = 1) -> Any:
    """R's `colSums` of `x`, over its first `dims` dimensions; `na_rm` passes over missing values.

    >>> colSums(matrix(seq(1, 6), 2))
    [1]  3  7 11
    """
    return _totals(x, na_rm, dims, rows=False, average=False)


@r_function
def colMeans(x: Any, na_rm: bool = False, dims: int = 1) -> Any:
    """R's `colMeans` of `x`, over its first `dims` dimensions; `na_rm` passes over missing values.

    >>> colMeans(data("cars"))
    speed  dist
    15.40 42.98
    """
    return _totals(x, na_rm, dims, rows=False, average=True)


@r_function
def rowSums(x: Any, na_rm: bool = False, dims: int = 1) -> Any:
    """R's `rowSums` of `x`, keeping its first `dims` dimensions; `na_rm` skips missing values.

    >>> rowSums(matrix(seq(1, 6), 2))
    [1]  9 12
    """
    return _totals(x, na_rm, dims, rows=True, average=False)


@r_function
def rowMeans(x: Any, na_rm: bool = False, dims: int = 1) -> Any:
    """R's `rowMeans` of `x`, keeping its first `dims` dimensions; `na_rm` skips missing values.

    >>> rowMeans(matrix(seq(1, 6), 2))
    [1] 3 4
    """
    return _totals(x, na_rm, dims, rows=True, average=True)


@r_function
def apply(X: Any, MARGIN: Any, FUN: Any, *args: Any, simplify: bool = True, **options: Any) -> Any:
    """R's `apply`: a function of each row or column.

    Args:
        X: A matrix, table or array; a frame is first made a matrix.
        MARGIN: 1 for rows, 2 for columns, or several dimensions, by number or title.
        FUN: The function. It also gets `args` and `options`.
        simplify: Whether results of one length become a vector, or the columns of a matrix.

    >>> apply(data("cars"), 2, range_)
         speed dist
    [1,]     4    2
    [2,]    25  120
    """
    array = shaped(read(X, "X")) if frame_of(X) is None else matrix_of(X)
    if array.values.ndim == 1 and not array.table:
        raise RlikeError("dim(X) must have a positive length: for a vector, use sapply()")
    axes, simplify = margin_axes(array, MARGIN, "MARGIN"), one_flag(simplify, "simplify")
    function, columns = callable_of(FUN), slices_of(array, axes)
    slices, sizes = Atomic(columns, array.kind), np.full(columns.shape[1], len(columns))
    if simplify and (block := statistic_of_groups(function, slices, sizes, args, options)):
        return wrap(over_margin(array, block, axes).but(positions=block.positions))
    results = [function(part, *args, **options) for part in _parts(array, columns, axes)]
    return _gathered(array, axes, results, simplify)


def _parts(array: Atomic, columns: np.ndarray, axes: list[int]) -> list[Any]:
    others = [axis for axis in range(array.values.ndim) if axis not in axes]
    shape = [array.values.shape[axis] for axis in others] or [1]
    model = Atomic(columns, array.kind, tuple(map(array.names_of, others)), scalar=not others)
    if len(others) == 1 and model.names_of() is None and holds_no_marks(model):
        return [each.view(Array) for each in columns.T.copy()]
    if array.titles and len(others) > 1:
        model.titles = tuple(array.titles[axis] for axis in others)
    return [wrap(model.but(values=each.reshape(shape, order="F"))) for each in columns.T.copy()]


def _gathered(array: Atomic, axes: list[int], results: list[Any], simplify: bool) -> Any:
    block = stacked(results) if simplify else None
    if block is None:
        if len(axes) > 1:
            raise RlikeError(f"{NO_MATRIX_OF_LISTS}: have FUN give as many values each time")
        names = array.names_of(axes[0])
        return RList(zip([""] * len(results) if names is None else label_texts(names), results))
    if len(block) == 1:
        return wrap(over_margin(array, block, axes).but(positions=block.positions))
    shape = [len(block), *(array.values.shape[axis] for axis in axes)]
    margin = along_axes(array, block.values, axes)
    names = _shared_names(block.names_of(0), results)
    values = block.values.reshape(shape, order="F")
    titles = margin.titles and (_title_of_results(array, axes, names), *margin.titles)
    return wrap(block.but(values=values, names=(names, *margin.names), titles=titles))


def _shared_names(first: pd.Index | None, results: list[Any]) -> pd.Index | None:
    return (
        first if first is None or all(first.equals(read(x).names_of()) for x in results) else None
    )


def _title_of_results(array: Atomic, axes: list[int], names: pd.Index | None) -> str:
    """That of the one dimension worked along, if the results have as many names as it has."""
    others = [axis for axis in range(array.values.ndim) if axis not in axes]
    if len(others) != 1 or not array.titles:
        return ""
    counts = {0 if each is None else len(each) for each in (names, array.names_of(others[0]))}
    return array.titles[others[0]] if len(counts) == 1 else ""


def _binary(function: Any, args: tuple[Any, ...], options: dict[str, Any]) -> Any:
    """A function of two `Atomic`s, from the user's function or an operator's symbol."""
    if isinstance(function, str) and function in (*ARITHMETIC, *COMPARISONS, "&", "|"):
        return lambda left, right: operate(function, left, right)
    given = callable_of(function)
    return lambda left, right: read(given(wrap(left), wrap(right), *args, **options), "FUN(...)")


@r_function
def sweep(x: Any, MARGIN: Any, STATS: Any, FUN: Any = "-", *args: Any, **options: Any) -> Any:
    """R's `sweep`: takes one value out of each row or column.

    Args:
        x: A matrix, array or frame of numbers.
        MARGIN: 1 for a value for each row, 2 for each column, or several dimensions.
        STATS: The values.
        FUN: An operator such as "/", or a function, which also gets `args` and `options`.

    >>> sweep(matrix(seq(1, 4), 2), 2, c(1, 3))
         [,1] [,2]
    [1,]    0    0
    [2,]    1    1
    """
    array, stats = shaped(numbers_of(x)), read(STATS, "STATS").bare()
    axes, shape = margin_axes(array, MARGIN, "MARGIN"), array.values.shape
    extents = [shape[axis] for axis in axes]
    if len(stats) not in (1, math.prod(extents)):
        raise RlikeError(f"STATS has {len(stats)} values, but MARGIN needs {math.prod(extents)}")
    block = np.resize(stats.values, math.prod(extents)).reshape(extents, order="F")
    block = block.reshape(extents + [1] * (len(shape) - len(axes)))
    spread = np.broadcast_to(np.moveaxis(block, range(len(axes)), axes), shape)
    result = _binary(FUN, args, options)(array, Atomic(spread, stats.kind, levels=stats.levels))
    if (frame := frame_of(x)) is None:
        return wrap(result)
    columns = (Atomic(each, result.kind) for each in result.values.T)
    return make_frame(zip(label_texts(frame.columns), columns), frame.index)


@r_function
def outer(X: Any, Y: Any, FUN: Any = "*", *args: Any, **options: Any) -> Any:
    """R's `outer`: `FUN` of every value of `X` with every value of `Y`.

    `FUN` is an operator such as "+", or a function of two whole vectors, `args` and `options`.

    >>> outer(c(1, 2), c(1, 10))
         [,1] [,2]
    [1,]    1   10
    [2,]    2   20
    """
    sides = [shaped(cells_of(X, "X")), shaped(cells_of(Y, "Y"))]
    first, second = (side.bare().but(scalar=False) for side in sides)
    check_cells(len(first) * len(second), "the result of outer()")
    result = _binary(FUN, args, options)(
        first.but(values=np.tile(first.values, len(second))),
        second.but(values=second.values.repeat(len(first))),
    )
    if result.values.size != len(first) * len(second):
        raise RlikeError("FUN must give one value for each pair: it gets two whole vectors")
    values = result.values.reshape(sides[0].values.shape + sides[1].values.shape, order="F")
    names = tuple(side.names_of(axis) for side in sides for axis in range(side.values.ndim))
    titles = tuple(title for side in sides for title in side.titles or [""] * side.values.ndim)
    kind: Kind = "double" if isinstance(FUN, str) and FUN == "*" else result.kind
    titled = any(side.titles for side in sides)
    return wrap(Atomic(values, kind, names, result.levels, titles=titles if titled else None))
