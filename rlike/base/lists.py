"""Lists: making them, taking them apart, and passing them as arguments."""

from typing import Any

import numpy as np
import pandas as pd

from rlike.base.binding import cbind, rbind
from rlike.base.conversion import as_character
from rlike.base.framing import data_frame
from rlike.base.inputs import callable_of, elements_of, named_arguments, parts_of
from rlike.base.shapes import length
from rlike.base.simplifying import flattened
from rlike.base.vectors import c
from rlike.language.arguments import r_function
from rlike.language.spelling import python_spelling
from rlike.values.atomic import Atomic, labels
from rlike.values.checks import one_flag
from rlike.values.results import RList
from rlike.values.wrapping import wrap


def list_(*values: Any, **named: Any) -> RList:
    """R's `list`, for where a dict or a Python list will not do: only some `values` have names.

    >>> list_(1.5, b="x")
    [[1]]
    [1] 1.5
    <BLANKLINE>
    $b
    [1] "x"
    <BLANKLINE>
    """
    return RList(named_arguments(values, named))


@r_function
def as_list(x: Any) -> RList:
    """R's `as.list`: the values, components or columns of `x` as a list.

    >>> as_list(c(a=1.5)).a
    1.5
    """
    return RList(elements_of(x))


@r_function
def each_of(x: Any) -> list[Any]:
    """What R's `for` goes through in `x`. It has no R counterpart among functions.

    It differs from `as_list` in that a factor gives its labels as text.

    >>> each_of(factor(c("b", "a")))
    ['b', 'a']
    """
    if isinstance(getattr(x, "dtype", None), pd.CategoricalDtype):
        x = as_character(x)
    return [value for _, value in elements_of(x)]


@r_function
def unlist(x: Any, *, use_names: bool = True) -> Any:
    """R's `unlist`: all the values in the list or frame `x` as one vector, named if `use_names`.

    >>> unlist(dict(a=1, b=c(2, 3)))
     a b1 b2
     1  2  3
    """
    if (parts := parts_of(x)) is None:
        return x
    named = one_flag(use_names, "use_names")
    joined = flattened(parts if named else [("", value) for _, value in parts])
    return None if joined is None else wrap(joined if named else joined.but(names=()))


@r_function
def lengths(x: Any) -> Any:
    """R's `lengths`: the length of each component of `x`.

    >>> lengths(dict(a=1, b=c(2, 3)))
    a b
    1 2
    """
    parts = elements_of(x)
    names = (labels(name for name, _ in parts),) if any(name for name, _ in parts) else ()
    return wrap(Atomic(np.array([length(value) for _, value in parts], np.int64), "integer", names))


@r_function
def do_call(what: Any, args: Any) -> Any:
    """R's `do.call`: calls the function `what` with the components of the list `args`.

    >>> do_call(rbind, dict(a=c(1, 2), b=c(3, 4)))
      [,1] [,2]
    a    1    2
    b    3    4
    """
    function, parts = callable_of(what, "what"), elements_of(args)
    if function in (c, cbind, rbind, data_frame, list_):
        # Their names are labels, so they keep their place and their spelling.
        return function(*({name: value} if name else value for name, value in parts))
    named = {python_spelling(name): value for name, value in parts if name}
    return function(*(value for name, value in parts if not name), **named)
