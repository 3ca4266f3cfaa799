"""Counting: `table`, and the margins and proportions of tables."""

import math
from typing import Any

import numpy as np

from rlike.base.factors import with_levels
from rlike.base.inputs import (
    callable_of,
    frame_of,
    items_of,
    labelled_arguments,
    numbers_of,
    shaped,
    texts_of,
    written_names,
)
from rlike.base.margins import apply, over_margin, slices_of, sweep
from rlike.base.matrices import along_axes, lettered, margin_axes
from rlike.base.reductions import sum_, total_kind
from rlike.errors import RlikeError
from rlike.language.arguments import choose, r_function
from rlike.language.calls import capture_call
from rlike.numerics.limits import check_cells
from rlike.numerics.sums import r_sum
from rlike.printing.files import say
from rlike.values.arithmetic import operate
from rlike.values.atomic import Atomic, labels
from rlike.values.checks import numeric_vector, one_integer
from rlike.values.frames import frame_columns
from rlike.values.reading import read, read_factor
from rlike.values.wrapping import wrap, wrap_copy


def cell_numbers(factors: list[Atomic]) -> np.ndarray:
    """Each row's cell in the crossing of `factors`, down the columns from 0; -1 if one is NA."""
    if len({len(factor) for factor in factors}) != 1:
        sizes = " and ".join(str(len(factor)) for factor in factors)
        raise RlikeError(f"all arguments must have the same length, not {sizes}")
    check_cells(math.prod(len(factor.levels) for factor in factors), "the table")
    cells, stride = factors[0].values, len(factors[0].levels)
    for factor in factors[1:]:
        cells = cells + stride * factor.values
        stride *= len(factor.levels)
    for factor in factors if len(factors) > 1 else ():
        if factor.values.min(initial=0) < 0:
            cells[factor.values < 0] = -1
    return cells


def crossed_table(values: Atomic, factors: list[Atomic], titles: Any) -> Atomic:
    """One value for each cell, under the levels of `factors`."""
    cells = values.values.reshape([len(factor.levels) for factor in factors], order="F")
    names = tuple(labels(factor.levels) for factor in factors)
    return Atomic(cells, values.kind, names, titles=tuple(titles), table=True)


def counted(factors: list[Atomic], titles: Any) -> Atomic:
    size, cells = math.prod(len(factor.levels) for factor in factors), cell_numbers(factors)
    counts = np.bincount(cells if cells.min(initial=0) == 0 else cells[cells >= 0], minlength=size)
    return crossed_table(Atomic(counts, "integer"), factors, titles)


@r_function
def table(
    *values: Any,
    exclude: Any = (),
    useNA: str | None = None,
    dnn: Any = (),
    deparse_level: int = 1,
    **named: Any,
) -> Any:
    """R's `table`: how often each value, or each combination of values, occurs.

    Args:
        values: Vectors of one length, or one frame or list. Keywords, the keys of a dict and bare
            variables title their dimensions.
        exclude: Values to leave out. Unless NA is among them, missing values are then counted.
        useNA: Whether missing values get a count: "no", "ifany" or "always".
        dnn: Titles for the dimensions; None for no titles.
        deparse_level: 0 for no titles from variables, or 2 for titles from any code.

    >>> table(g=c("a", "b", "a"))
    g
    a b
    2 1
    """
    pairs = _classifiers(values, named, one_integer(deparse_level, "deparse_level", 0, 2))
    is_default = isinstance(dnn, tuple) and not dnn
    titles = [name for name, _ in pairs] if is_default else texts_of(dnn, "dnn")
    if dnn is not None and len(titles) != len(pairs):
        raise RlikeError(f"'dnn' has {len(titles)} titles for {len(pairs)} dimensions")
    excluded = None if isinstance(exclude, tuple) and not exclude else set(texts_of(exclude))
    default = "no" if excluded is None or None in excluded else "ifany"
    missing = choose(default if useNA is None else useNA, ("no", "ifany", "always"), "useNA")
    factors = [_categories(value, name or "x", excluded, missing) for name, value in pairs]
    counts = counted(factors, titles)
    return wrap(counts.but(titles=None) if dnn is None else counts)


def _classifiers(values: tuple[Any, ...], named: dict[str, Any], level: int) -> list[Any]:
    if len(values) == 1 and not named:
        if (frame := frame_of(values[0])) is not None and frame.shape[1]:
            return frame_columns(frame)
        if items := items_of(values[0]):
            if any(name for name, _ in items):
                return items
            (stem,) = written_names(values, level)
            return [(f"{stem}.{at}", value) for at, (_, value) in enumerate(items, start=1)]
    if not (pairs := labelled_arguments(values, named, level)):
        raise RlikeError("nothing to tabulate")
    return pairs


def _categories(value: Any, name: str, excluded: set[Any] | None, missing: str) -> Atomic:
    whole = read_factor(value, name)
    if excluded is None:  # By default NaN goes where NA does, unless it is a factor's level.
        drops_nan = missing == "no" and "NaN" in whole.levels and read(value).kind != "factor"
        excluded = {"NaN"} if drops_nan else set()
    kept: Any = tuple(level for level in whole.levels if level not in excluded)
    factor = whole if kept == whole.levels else with_levels(whole, kept)
    if missing == "no" or (missing == "ifany" and not whole.missing().any()):
        return factor
    codes = np.where(whole.missing(), len(kept), factor.values)
    return factor.but(values=codes, levels=(*kept, None))


def _margin_sums(array: Atomic, axes: list[int]) -> Atomic:
    sums = r_sum(slices_of(array, axes))
    margin = over_margin(array, Atomic(sums, total_kind(array.kind, sums)), axes)
    return margin.but(table=array.table, titles=along_axes(array, sums, axes).titles)


@r_function
def margin_table(x: Any, margin: Any = None) -> Any:
    """R's `margin.table` and `marginSums`: the totals of the table `x` along `margin`.

    >>> margin_table(table(a=c(1, 1, 2), b=c(1, 2, 2)), 1)
    a
    1 2
    2 1
    """
    array = shaped(numbers_of(x))
    return (
        sum_(x)
        if margin is None
        else wrap(_margin_sums(array, margin_axes(array, margin, "margin")))
    )


@r_function
def prop_table(x: Any, margin: Any = None) -> Any:
    """R's `prop.table` and `proportions`: `x` as shares of its total.

    With `margin`, they are shares of each row (1) or column (2).

    >>> prop_table(table(g=c("a", "b", "b", "b")))
    g
       a    b
    0.25 0.75
    """
    if margin is not None:
        return sweep(x, margin, margin_table(x, margin), "/")
    return wrap(operate("/", numbers_of(x), read(sum_(x))))


marginSums = margin_table
proportions = prop_table


@r_function
def addmargins(A: Any, margin: Any = None, FUN: Any = None) -> Any:
    """R's `addmargins`: the table `A` with a total at the end of each dimension in `margin`.

    `FUN` gives something other than the total; a dict of functions gives several, under its keys.

    >>> addmargins(table(g=c("a", "b", "b")))
    g
      a   b Sum
      1   2   3
    """
    array = shaped(numbers_of(A, "A"))
    if array.values.ndim == 1 and not array.table:
        raise RlikeError("'A' must be an array or table")
    axes = range(array.values.ndim) if margin is None else margin_axes(array, margin, "margin")
    if FUN is None:
        functions = [("Sum", sum_)]
    else:
        functions = items_of(FUN) or [(capture_call(()).arguments["FUN"], FUN)]
    if FUN is not None and len(axes) > 1:
        print("Margins computed over dimensions\nin the following order:")
        for place, axis in enumerate(axes, start=1):
            say(f"{place}: {array.titles[axis] if array.titles else ''}")
    for axis in axes:
        array = _with_margin(array, axis, functions)
    return wrap(array)


def _with_margin(array: Atomic, axis: int, functions: list[tuple[str, Any]]) -> Atomic:
    count, size = array.values.ndim, array.values.shape[axis]
    others = [at + 1 for at in range(count) if at != axis]
    blocks = [array.values]
    for _, function in functions:
        found = read(
            apply(array, others, function) if others else callable_of(function)(wrap(array))
        )
        if found.values.size * size != array.values.size or not found.is_numeric:
            raise RlikeError("'FUN' must give one number for each row or column")
        blocks.append(np.expand_dims(found.values, axis) if others else found.values)
    names = [array.names_of(at) for at in range(count)]
    own = [""] * size if (given := names[axis]) is None else given.tolist()
    names[axis] = labels([*own, *(name for name, _ in functions)])
    values = np.concatenate(blocks, axis, dtype=float)
    return array.but(values=values, kind="double", names=tuple(names), rows=None, attributes=None)


@r_function
def as_table(x: Any) -> Any:
    """R's `as.table`: the matrix or vector `x` as a table, lettered where it has no names.

    >>> as_table(diag(2))
      A B
    A 1 0
    B 0 1
    """
    return wrap_copy(lettered(shaped(read(x))).but(table=True, scalar=False, rows=None))


@r_function
def tabulate(bin: Any, nbins: int | None = None) -> Any:
    """R's `tabulate`: how often each of 1 to `nbins` occurs in `bin`, whole numbers or a factor.

    >>> tabulate(c(1, 3, 3))
    [1] 1 0 2
    """
    given = read(bin, "bin").bare()
    given = given.but(values=given.values[~given.missing()])
    numbers = given.values + 1 if given.kind == "factor" else np.trunc(numeric_vector(given, "bin"))
    count = one_integer(numbers.max(initial=1) if nbins is None else nbins, "nbins", 0)
    check_cells(count, "the table")
    inside = numbers[(numbers >= 1) & (numbers <= count)].astype(np.intp)
    return wrap(Atomic(np.bincount(inside - 1, minlength=count), "integer"))
