"""Splitting by the levels of factors, and a function of each group."""

import itertools
import math
from typing import Any

import numpy as np

from rlike.base.averages import mean
from rlike.base.factors import crossing, with_levels
from rlike.base.framing import Columns, as_data_frame, block_of
from rlike.base.grouping import Groups, coded_groups, observed_groups
from rlike.base.inputs import Items, callable_of, flat, frame_of, items_of, numbers_of, parts_of
from rlike.base.reductions import total_kind
from rlike.base.shapes import NROW
from rlike.base.simplifying import NO_MATRIX_OF_LISTS, joined_at_once, stacked
from rlike.base.tables import cell_numbers, crossed_table
from rlike.errors import RlikeError
from rlike.language.arguments import r_function
from rlike.language.calls import capture_call
from rlike.numerics.orders import ordering
from rlike.values.assignment import replaced
from rlike.values.atomic import Atomic, MatrixColumn, label_texts, labels, take_labels
from rlike.values.checks import one_flag
from rlike.values.coercion import concatenate, drop_unused_levels, to_double, to_factor
from rlike.values.display import printed
from rlike.values.frames import make_frame
from rlike.values.reading import read
from rlike.values.results import RList
from rlike.values.scalars import NA
from rlike.values.shortcuts import rows_under
from rlike.values.wrapping import wrap

_RULE = "-" * 60


def _keys(grouping: Any, count: int, what: str) -> Columns:
    """The grouping vectors, from one vector or a list of them."""
    keys = [(name, read(key, what).bare()) for name, key in parts_of(grouping) or [("", grouping)]]
    for _, key in keys:
        if len(key) != count:
            raise RlikeError(
                f"arguments must have same length: '{what}' has {len(key)}, not {count}"
            )
    return keys


@r_function
def split(x: Any, f: Any, drop: bool = False, *, sep: str = ".") -> RList:
    """R's `split`: a list with the values or rows of `x` for each level of `f`.

    `f` may be a list of factors, whose levels are joined by `sep`. `drop` leaves out empty groups.

    >>> split(c(1, 2, 3), c("a", "b", "a")).a
    [1] 1 3
    """
    frame, items = frame_of(x), items_of(x)
    whole: Any = frame if frame is not None else items if items is not None else flat(read(x))
    factor = crossing([key for _, key in _keys(f, len(whole), "f")], drop, sep)
    groups = coded_groups(factor.values, len(factor.levels))
    if isinstance(whole, Atomic):
        return RList(zip(factor.levels, groups.pieces(whole)))

    def part(span: slice) -> Any:
        rows = groups.rows[span]
        if frame is None:
            return RList(whole[at] for at in rows)
        return rows_under(frame, rows, take_labels(frame.index, rows))

    return RList(zip(factor.levels, map(part, groups.spans())))


@r_function
def tapply(
    X: Any,
    INDEX: Any,
    FUN: Any,
    *args: Any,
    default: Any = NA,
    simplify: bool = True,
    **options: Any,
) -> Any:
    """R's `tapply`: a function of the values in each group.

    Args:
        X: The values.
        INDEX: A factor, or a list of them for one dimension each.
        FUN: The function. It also gets `args` and `options`.
        default: What an empty group gets.
        simplify: Whether single values become a vector or matrix. Other results come as a list.

    >>> tapply(c(1, 2, 4), c("a", "b", "a"), mean)
      a   b
    2.5 2.0
    """
    vector, function = flat(read(X, "X")), callable_of(FUN)
    keys = _keys(INDEX, len(vector), "INDEX")
    factors = [to_factor(key) for _, key in keys]
    rows, sizes = coded_groups(cell_numbers(factors), math.prod(len(f.levels) for f in factors))
    groups, filled = Groups(rows, sizes[sizes > 0]), sizes > 0
    simplify = one_flag(simplify, "simplify")
    block = groups.at_once(function, vector, args, options) if simplify else None
    if block is None:
        results = [function(piece, *args, **options) for piece in groups.pieces(vector)]
        if not simplify or (block := stacked(results)) is None or len(block) > 1:
            return _listed(results, filled, factors)
    pool = block.bare() if filled.all() else concatenate([block.bare(), read(default, "default")])
    cells = pool.take(np.where(filled, filled.cumsum() - 1, len(pool) - 1))
    titles = tuple(name for name, _ in keys)
    crossed = crossed_table(cells, factors, titles)
    return wrap(crossed.but(table=False, titles=titles if any(titles) else None))


def _listed(results: list[Any], filled: np.ndarray, factors: list[Atomic]) -> RList:
    if len(factors) > 1:
        raise RlikeError(f"{NO_MATRIX_OF_LISTS}: have FUN give one value, or use aggregate()")
    found = iter(results)
    return RList(zip(factors[0].levels, [next(found) if has_rows else None for has_rows in filled]))


class GroupResults(RList):
    """What `by` gives: a list that prints each group's result under the group's levels."""

    r_class = ("by",)

    def __init__(self, items: Items, headings: list[list[str]]) -> None:
        super().__init__(items)
        object.__setattr__(self, "_headings", headings)

    def printed(self, digits: int | None = None) -> list[str]:
        lines = []
        for heading, (_, result) in zip(self._headings, self.components()):
            lines += [_RULE, *heading, *printed(result, digits)]
        return lines[1:]


@r_function
def by(data: Any, INDICES: Any, FUN: Any, *args: Any, **options: Any) -> GroupResults:
    """R's `by`: `FUN` of the rows of `data` in each group of `INDICES`, a factor or list of them.

    `FUN` also gets `args` and `options`.

    >>> g = c("a", "a")
    >>> by(c(1, 2), g, mean)
    g: a
    [1] 1.5
    """
    function, keys = callable_of(FUN), _keys(INDICES, NROW(data), "INDICES")
    titles = [name for name, _ in keys]
    if parts_of(INDICES) is None:
        titles = [capture_call(()).arguments["INDICES"]]
    crossed = itertools.product(*(to_factor(key).levels for _, key in reversed(keys)))
    headings = [[f"{t}: {level}" for t, level in zip(titles, cell[::-1])] for cell in crossed]
    groups = split(as_data_frame(data) if np.ndim(data) == 2 else data, INDICES).components()
    results = [(n, function(part, *args, **options) if len(part) else None) for n, part in groups]
    return GroupResults(results, headings)


def aggregated(
    columns: Columns, keys: Columns, function: Any, args: tuple[Any, ...], options: dict[str, Any]
) -> Any:
    """A frame with the keys of each group, then `function` of each column in that group."""
    groups = observed_groups([_with_na_for_nan(key) for _, key in keys])
    if not len(groups.rows):
        raise RlikeError("no rows to aggregate")
    firsts = groups.rows[groups.sizes.cumsum() - groups.sizes]
    made = [(name or f"Group.{at}", key.take(firsts)) for at, (name, key) in enumerate(keys, 1)]
    for name, column in columns:
        block = groups.at_once(function, column.bare(), args, options) or stacked(
            [function(piece, *args, **options) for piece in groups.pieces(column.bare())]
        )
        if block is None:
            raise RlikeError(f"FUN must give the same number of values for each group of '{name}'")
        parts = label_texts(range(1, len(block) + 1) if (own := block.names_of()) is None else own)
        headings = [name] if len(block) == 1 else [MatrixColumn.of(name, part) for part in parts]
        made += [(n, Atomic(values, block.kind)) for n, values in zip(headings, block.values)]
    return make_frame(made)


def _with_na_for_nan(key: Atomic) -> Atomic:
    """`aggregate` alone makes no group of NaN."""
    if key.kind != "double" or not np.count_nonzero(gaps := key.missing()):
        return key
    return key.but(values=np.where(gaps, np.nan, key.values))


def columns_and_keys(x: Any, grouping: Any) -> tuple[Columns, Columns]:
    """What `aggregate` works on, where it has no formula."""
    if parts_of(grouping) is None:
        raise RlikeError("'by' must be a list: write by=[g], or by=dict(name=g)")
    columns = block_of(x).columns
    unnamed = ["x"] if np.ndim(x) == 1 else [f"V{at + 1}" for at in range(len(columns))]
    columns = [(name or other, column) for (name, column), other in zip(columns, unnamed)]
    return columns, _keys(grouping, len(columns[0][1]) if columns else 0, "by")


@r_function
def ave(x: Any, *groups: Any, FUN: Any = mean) -> Any:
    """R's `ave`: each value of `x` replaced by `FUN` of the values that share its `groups`.

    >>> ave(c(1, 2, 4), c("a", "b", "a"))
    [1] 2.5 2.0 2.5
    """
    vector, function = flat(read(x)), callable_of(FUN)
    keys = [
        key
        for group in groups or [np.zeros(len(vector))]
        for _, key in _keys(group, len(vector), "...")
    ]
    found = observed_groups(keys)
    if (block := found.at_once(function, vector, (), {})) is not None:
        values = Atomic(block.values[0].repeat(found.sizes), block.kind)
    else:
        parts = [_for_each_member(function(piece), len(piece)) for piece in found.pieces(vector)]
        values = joined_at_once(parts) or concatenate([read(part).bare() for part in parts])
    return wrap(replaced(vector, (found.rows + 1,), values))


def _for_each_member(result: Any, size: int) -> Any:
    given = read(result, "the result of FUN").bare()
    if len(given) not in (1, size):
        raise RlikeError(f"FUN gave {len(given)} values for a group of {size}")
    return result if len(given) == size else wrap(given.take(np.zeros(size, np.intp)))


@r_function
def rowsum(x: Any, group: Any) -> Any:
    """R's `rowsum`: the totals of the columns of `x` for each level of `group`.

    >>> rowsum(c(1, 2, 4), c("a", "b", "a"))
      [,1]
    a    5
    b    2
    """
    matrix = numbers_of(x).as_matrix()
    factor = drop_unused_levels(to_factor(_keys(group, len(matrix), "group")[0][1]))
    if matrix.values.ndim > 2:
        raise RlikeError("'x' must be a vector, matrix or frame")
    if factor.missing().any():
        raise RlikeError("missing values for 'group'")
    totals = np.zeros((len(factor.levels), matrix.values.shape[1]))
    for at, column in enumerate(to_double(matrix).T):
        totals[:, at] = np.bincount(factor.values, column)
    result = matrix.holding(totals, total_kind(matrix.kind, totals)).but(
        rows=None, attributes=None, table=False, titles=None
    )
    result.names = (labels(factor.levels), matrix.names_of(1))
    return (
        wrap(result) if frame_of(x) is None else make_frame(block_of(result).columns, factor.levels)
    )


@r_function
def reorder(
    x: Any, X: Any, FUN: Any = mean, *args: Any, decreasing: bool = False, **options: Any
) -> Any:
    """R's `reorder`: the factor `x` with its levels sorted by `FUN` of `X` in each.

    `FUN` also gets `args` and `options`; `decreasing` puts the largest first.

    >>> levels(reorder(c("a", "b"), c(9, 1)))
    [1] "b" "a"
    """
    factor = to_factor(read(x))
    scores = tapply(X, factor, FUN, *args, **options)
    key = to_double(numbers_of(scores, "the result of FUN"))
    order = ordering([-key if one_flag(decreasing, "decreasing") else key])
    sorted_levels = with_levels(factor, tuple(factor.levels[at] for at in order))
    return wrap(sorted_levels.but(attributes={"scores": scores}))
