"""`show`: R's `print` for any value."""

import inspect
from collections.abc import Iterator, Mapping
from typing import Any

import numpy as np
import pandas as pd

from rlike.errors import RlikeError, did_you_mean
from rlike.language.arguments import r_function
from rlike.language.calls import Call
from rlike.printing.files import say
from rlike.printing.layout import levels_line
from rlike.printing.text import escape_all
from rlike.values.atomic import Atomic
from rlike.values.checks import one_flag, one_integer
from rlike.values.containers import Matrix
from rlike.values.frames import is_frame, read_frame
from rlike.values.layout import USUAL_STYLE, Style, frame_lines, value_lines
from rlike.values.reading import read
from rlike.values.results import Result, list_items, list_lines
from rlike.values.sparse import sparse_lines

_VECTORS = (Atomic, np.ndarray, pd.Series, Matrix, float)
_FLAGS = (bool, bool | None)


@r_function
def show(x: Any, digits: int | None = None, **options: Any) -> None:
    """R's `print`: prints any value as R does.

    Args:
        x: A fit, vector, matrix, table, frame, list or plain Python value.
        digits: Significant digits; by default R's own for that kind of value.
        options: R's other arguments: the flags `quote`, `right` and `row_names`, the text
            `na_print`, and `max`, from 1. A fit takes its own, such as `signif_stars`.

    >>> show(c(1 / 3, 250), digits=3)
    [1]   0.333 250.000
    """
    if callable(x) and inspect.isroutine(x):
        raise RlikeError("R prints a function as its R code, and this one has none")
    digits = None if digits is None else one_integer(digits, "digits", 0, 22)
    say("\n".join(printed(x, digits, **options)))


def printed(value: Any, digits: int | None = None, **options: Any) -> list[str]:
    if isinstance(value, Result) and type(value).printed is not Result.printed:
        options = options and _method_options(value.printed, options)
        return value.printed(**options) if digits is None else value.printed(digits, **options)
    if isinstance(value, _VECTORS):
        return atomic_lines(read(value), _style(digits, options))
    if value is None:
        return ["NULL"]
    style = _style(digits, options)
    if (items := list_items(value)) is not None:
        return list_lines(items, digits, **options)
    if is_frame(value):
        return frame_lines(read_frame(value), style)
    if callable(value) or isinstance(value, Call):
        return repr(value).splitlines()
    return atomic_lines(read(value), style)


def _style(digits: int | None, options: dict[str, Any]) -> Style:
    if not options:
        return USUAL_STYLE if digits is None else Style(digits)
    _check_options(options, Style._fields)
    given = {name: option for name, option in options.items() if option is not None}
    for name in given.keys() & {"quote", "right", "row_names"}:
        given[name] = one_flag(given[name], name)
    if "max" in given:
        given["max"] = one_integer(given["max"], "max", 1)
    if not isinstance(given.get("na_print", ""), str):
        raise RlikeError("'na_print' must be one string")
    return Style(digits, **given)


def _method_options(method: Any, options: dict[str, Any]) -> dict[str, Any]:
    """The options for a fit's own way of printing, checked against its signature."""
    code, types = inspect.unwrap(method).__code__, inspect.get_annotations(method)
    _check_options(options, code.co_varnames[1 : code.co_argcount + code.co_kwonlyargcount])
    return {
        name: one_flag(option, name) if option is not None and types.get(name) in _FLAGS else option
        for name, option in options.items()
    }


def _check_options(options: dict[str, Any], known: tuple[str, ...]) -> None:
    for name in options:
        if name not in known:
            raise RlikeError(f"show() has no argument '{name}' here.{did_you_mean(name, known)}")


def atomic_lines(atomic: Atomic, style: Style) -> list[str]:
    if atomic.attributes and (printer := atomic.attributes.get(".printer")):
        return printer(atomic, style.digits)
    atomic = atomic.in_r_shape()
    if atomic.table and not atomic.values.size:
        return [f"< table of extent {' x '.join(map(str, atomic.values.shape))} >"]
    if atomic.sparse and atomic.values.ndim == 2 and atomic.is_numeric:
        return sparse_lines(atomic, style.digits)
    lines = value_lines(atomic, style)
    if atomic.attributes:
        lines += _attribute_lines(atomic.attributes, style.digits)
    if atomic.kind == "factor":
        lines.append(levels_line(escape_all(list(atomic.levels)), atomic.ordered))
    return lines


def _attribute_lines(attributes: Mapping[str, Any], digits: int | None) -> Iterator[str]:
    for name, value in attributes.items():
        if not name.startswith("."):
            tag, items = f'attr(,"{name}")', list_items(value)
            yield tag
            yield from list_lines(items, digits, tag) if items else printed(value, digits)
