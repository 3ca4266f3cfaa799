"""Calling a function on each value, component or column: `sapply` and its family."""

import itertools
from typing import Any

import numpy as np
import pandas as pd

from rlike.base.group_statistics import is_usual, statistic_of_groups
from rlike.base.inputs import Items, callable_of, elements_of, flat, items_of, parts_of, shaped
from rlike.base.simplifying import (
    NO_MATRIX_OF_LISTS,
    flattened,
    joined_at_once,
    stacked,
    vectors_of,
)
from rlike.errors import RlikeError
from rlike.language.arguments import choose, r_function
from rlike.language.spelling import python_spelling
from rlike.numerics.limits import check_cells
from rlike.values.atomic import Atomic, labels
from rlike.values.checks import one_flag, one_integer
from rlike.values.coercion import convert
from rlike.values.containers import Array
from rlike.values.indexing import ix
from rlike.values.reading import read
from rlike.values.results import RList
from rlike.values.wrapping import wrap

_MANY = 100


def _inputs(x: Any, use_names: Any) -> Items:
    """The elements. Text without names serves as its own names."""
    items = elements_of(x)
    if not one_flag(use_names, "USE_NAMES"):
        return [("", value) for _, value in items]
    if not any(name for name, _ in items) and parts_of(x) is None and read(x).kind == "character":
        return [(str(value), value) for _, value in items]
    return items


def simplified(results: Items, simplify: Any = True) -> Any:
    """Single values as a vector, vectors of one length as columns, and anything else as a list."""
    as_array = isinstance(simplify, str) and choose(simplify, ("array",), "simplify")
    values = [value for _, value in results]
    if not (as_array or one_flag(simplify, "simplify")):
        return RList(results)
    if (block := stacked(values)) is None:
        return _joined_lists(results)
    if len(block) == 1:
        return wrap(flattened(results) or block)
    names = _names(results)
    first = shaped(read(values[0]))
    if (
        as_array
        and first.values.ndim > 1
        and all(np.shape(v) == np.shape(values[0]) for v in values)
    ):
        cells = block.values.reshape(*first.values.shape, -1, order="F")
        axes = tuple(first.names_of(axis) for axis in range(first.values.ndim))
        return wrap(block.but(values=cells, names=(*axes, names)))
    return wrap(block.but(names=(block.names_of(), names)))


def _joined_lists(results: Items) -> RList:
    """Lists of one length are simplified too: of one component to a list, of more to a matrix."""
    lists = [parts_of(value) or [] for _, value in results]
    if not all(lists) or len(set(map(len, lists))) != 1:
        return RList(results)
    if len(lists[0]) > 1:
        raise RlikeError(
            f"{NO_MATRIX_OF_LISTS}: have the function return c(...), or use lapply() to keep a list"
        )
    return RList(
        (".".join(filter(None, (outer, inner))), value)
        for (outer, _), [(inner, value)] in zip(results, lists)
    )


@r_function
def lapply(X: Any, FUN: Any, *args: Any, **options: Any) -> RList:
    """R's `lapply`: a list of `FUN` of each element of `X`. `FUN` also gets `args` and `options`.

    >>> lapply(data("cars"), max_).dist
    120.0
    """
    function = callable_of(FUN)
    return RList([(name, function(value, *args, **options)) for name, value in elements_of(X)])


@r_function
def sapply(
    X: Any, FUN: Any, *args: Any, simplify: Any = True, USE_NAMES: bool = True, **options: Any
) -> Any:
    """R's `sapply`: `FUN` of each element of `X`, as a vector or matrix where the results allow.

    Args:
        X: A vector, list or frame.
        FUN: The function. It also gets `args` and `options`.
        simplify: False keeps the list; "array" stacks matrices in a further dimension.
        USE_NAMES: Whether text without names gives its values as the names.

    >>> sapply(data("cars"), mean)
    speed  dist
    15.40 42.98
    """
    function = callable_of(FUN)
    items = _inputs(X, True) if one_flag(USE_NAMES, "USE_NAMES") else elements_of(X)
    if simplify is True and (found := _statistic_of_each(function, items, args, options)):
        return wrap(found)
    return simplified([(name, function(x, *args, **options)) for name, x in items], simplify)


def _statistic_of_each(
    function: Any, items: Items, args: tuple[Any, ...], options: dict[str, Any]
) -> Atomic | None:
    """One of the usual statistics of many vectors, such as `split` gives; otherwise None."""
    if len(items) < _MANY or type(items[0][1]) is not Array or not is_usual(function):
        return None
    if (joined := joined_at_once([vector for _, vector in items])) is None:
        return None
    sizes = np.array([len(vector) for _, vector in items])
    block = statistic_of_groups(function, joined, sizes, args, options)
    return block and block.but(values=block.values[0], names=(_names(items),))


def _names(items: Items) -> pd.Index | None:
    names = [name for name, _ in items]
    return labels(names) if any(names) else None


@r_function
def vapply(
    X: Any, FUN: Any, FUN_VALUE: Any, *args: Any, USE_NAMES: bool = True, **options: Any
) -> Any:
    """R's `vapply`: `sapply`, where each result must have the length and type of `FUN_VALUE`.

    >>> vapply(seq(1, 3), lambda k: k / 2, numeric(1))
    [1] 0.5 1.0 1.5
    """
    function, items = callable_of(FUN), _inputs(X, USE_NAMES)
    model = flat(read(FUN_VALUE, "FUN_VALUE"))
    if model.kind == "factor":
        raise RlikeError("'FUN_VALUE' must hold numbers, logicals or text")
    results = [function(value, *args, **options) for _, value in items]
    names = _names(items)
    size, joined = model.values.size, joined_at_once(results) if model.kind == "double" else None
    if joined and joined.kind == "double" and all(np.size(each) == size for each in results):
        values = joined.values.reshape(size, len(results), order="F")
    else:
        values = (
            np.array([_like(model, each).values for each in results]).reshape(len(items), size).T
        )
    if len(values) == 1:
        return wrap(Atomic(values[0], model.kind, (names,)))
    firsts = [_like(model, result) for result in results[:1]]
    named = [each.names_of() for each in (model, *firsts) if each.names_of() is not None]
    return wrap(Atomic(values, model.kind, (named[0] if named and USE_NAMES else None, names)))


def _like(model: Atomic, result: Any) -> Atomic:
    vectors = vectors_of([result])
    if vectors is None or (given := vectors[0]).values.size != model.values.size:
        raise RlikeError(f"values must be length {model.values.size}, but a result of FUN is not")
    given = given if given.values.ndim == 1 else given.bare()
    if given.kind == model.kind:
        return given
    is_whole = given.is_numeric and not (np.nan_to_num(given.values) % 1).any()
    if not (
        (model.kind == "double" and given.is_numeric) or (model.kind == "integer" and is_whole)
    ):
        raise RlikeError(f"values must be type '{model.kind}', but a result is '{given.kind}'")
    return convert(given, model.kind)


@r_function
def mapply(
    FUN: Any,
    *values: Any,
    MoreArgs: Any = None,
    SIMPLIFY: Any = True,
    USE_NAMES: bool = True,
    **named: Any,
) -> Any:
    """R's `mapply`: `FUN` of the first elements of all `values`, then of the second, and so on.

    Keywords are passed on by name, and the dict `MoreArgs` goes whole to every call. `SIMPLIFY` and
    `USE_NAMES` are as in `sapply`.

    >>> mapply(lambda a, b: a * b, c(1, 2), c(10, 20))
    [1] 10 40
    """
    function, given = callable_of(FUN), [*values, *named.values()]
    columns = [_inputs(each, at == 0 and USE_NAMES) for at, each in enumerate(given)]
    sizes = {len(column) for column in columns}
    if len(sizes - {1}) > 1:
        raise RlikeError(f"lengths differ: {sorted(sizes)}, and only length 1 recycles")
    more = {python_spelling(name): value for name, value in elements_of(MoreArgs)}
    if not (count := max(sizes - {1} or sizes, default=0)):
        return simplified([], SIMPLIFY)

    def with_keywords(*arguments: Any) -> Any:
        keywords = dict(zip(named, arguments[len(values) :]))
        return function(*arguments[: len(values)], **keywords, **more)

    steps = ([value for _, value in column] * (count // len(column)) for column in columns)
    results = map(with_keywords if named or more else function, *steps)
    names = [name for name, _ in columns[0]] if len(columns[0]) == count else [""] * count
    return simplified(list(zip(names, results)), SIMPLIFY)


@r_function
def Map(f: Any, *values: Any, **named: Any) -> RList:
    """R's `Map`: `mapply` of the function `f` over `values`, kept as a list.

    >>> unlist(Map(lambda a, b: a + b, c(1, 2), c(10, 20)))
    [1] 11 22
    """
    return mapply(f, *values, SIMPLIFY=False, **named)


@r_function
def Reduce(f: Any, x: Any, init: Any = None, *, accumulate: bool = False) -> Any:
    """R's `Reduce`: folds the elements of `x` with `f`, from `init` if given.

    `accumulate` keeps every step.

    >>> Reduce(lambda a, b: a + b, c(1, 2, 3), accumulate=True)
    [1] 1 3 6
    """
    values = [value for _, value in elements_of(x)]
    steps = list(itertools.accumulate(values, callable_of(f, "f"), initial=init))
    if not one_flag(accumulate, "accumulate"):
        return steps[-1] if steps else None
    vectors = vectors_of(steps)
    return simplified([("", step) for step in steps], bool(vectors and vectors[0].values.size == 1))


@r_function
def Filter(f: Any, x: Any) -> Any:
    """R's `Filter`: the values, components or columns of `x` for which `f` is true.

    >>> names(Filter(is_factor, data("iris")))
    [1] "Species"
    """
    test = callable_of(f, "f")
    answers = [test(value) for _, value in elements_of(x)]
    truths = [a if type(a) is bool else read(a).values.tolist() == [1] for a in answers]
    items = items_of(x)
    return ix(x if items is None else RList(items))[np.array(truths, bool)]


@r_function
def replicate(n: int, expr: Any, simplify: Any = "array") -> Any:
    """R's `replicate`: the results of `n` calls of `expr`, a function without arguments.

    `simplify` is as in `sapply`.

    >>> set_seed(1)
    >>> replicate(3, lambda: mean(rnorm(10)))
    [1]  0.1322028  0.2488450 -0.1336732
    """
    if not callable(expr):
        raise RlikeError("'expr' has been computed only once: write replicate(n, lambda: ...)")
    check_cells(count := one_integer(n, "n", 0), "the result of replicate()")
    return simplified([("", expr()) for _ in range(count)], simplify)
