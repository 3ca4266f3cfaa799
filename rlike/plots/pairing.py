"""R's `xy.coords`: the many ways to give the x and y of some points."""

from collections.abc import Mapping
from typing import Any, NamedTuple

import numpy as np

from rlike.errors import RlikeError
from rlike.formulas.frame import build_frame
from rlike.formulas.rewriting import Formula
from rlike.values.atomic import Atomic, label_texts
from rlike.values.coercion import to_factor
from rlike.values.frames import frame_columns, is_frame, read_frame
from rlike.values.reading import read
from rlike.values.results import Result


class Pair(NamedTuple):
    x: Atomic
    y: Atomic
    xlab: str
    ylab: str


def is_plot_formula(value: Any) -> bool:
    return isinstance(value, Formula) or (isinstance(value, str) and "~" in value)


def is_list(value: Any) -> bool:
    return isinstance(value, Mapping | Result) and not hasattr(type(value), "as_atomic")


def placed(values: Atomic) -> Atomic:
    """Text is plotted as the factor that R would have made of it."""
    return to_factor(values) if values.kind == "character" else values


def read_pair(x: Any, y: Any = None, x_code: str = "x", y_code: str = "y") -> Pair:
    """From two vectors, one vector, two columns, or a list with `x` and `y`."""
    if y is not None:
        pair = Pair(_vector(x, "x"), _vector(y, "y"), x_code, y_code)
    elif is_list(x):
        names = x.names() if isinstance(x, Result) else x
        if "x" not in names or "y" not in names:
            kind = x.r_class[0] if isinstance(x, Result) else "list"
            raise RlikeError(f"'x' is a {kind}, but does not have components 'x' and 'y'")
        pair = Pair(_vector(x["x"], "x"), _vector(x["y"], "y"), f"{x_code}$x", f"{x_code}$y")
    else:
        columns = named_columns(x, x_code)
        if len(columns) == 1:
            values = columns[0][1]
            return Pair(Atomic(np.arange(1.0, len(values) + 1), "double"), values, "Index", x_code)
        if not columns:
            raise RlikeError("'x' has no columns to plot")
        (xlab, first), (ylab, second) = columns[:2]
        pair = Pair(first, second, xlab, ylab)
    if len(pair.x) != len(pair.y):
        raise RlikeError(f"'x' and 'y' lengths differ: {len(pair.x)} and {len(pair.y)}")
    return pair


def named_columns(value: Any, code: str = "x") -> list[tuple[str, Atomic]]:
    """The columns of a frame or matrix; a vector is one column."""
    if is_frame(value):
        return frame_columns(read_frame(value, "x"))
    matrix = read(value, "x").as_matrix()
    if matrix.values.ndim != 2:
        raise RlikeError("'x' must be a vector, matrix or data frame, not an array")
    names, count = matrix.names_of(1), matrix.values.shape[1]
    texts = [f"{code}[,{at + 1}]" for at in range(count)] if names is None else label_texts(names)
    return [(text, matrix.take(np.array([at]), 1).bare()) for at, text in enumerate(texts)]


def formula_columns(
    formula: Any, data: Any, options: dict[str, Any], marks_rows: bool = True
) -> tuple[list[tuple[str, Atomic]], bool]:
    """A formula's variables, and whether the first is a response.

    It takes `data` and `subset` out of `options`, and subsets per-row marks such as `col`.
    """
    data, subset = options.pop("data", data), options.pop("subset", None)
    frame = build_frame(formula, data, subset=subset, na_action="na.pass", drop_levels=False)
    for name in ("col", "bg", "pch", "cex", "labels") if subset is not None and marks_rows else ():
        mark = read(options.get(name), name).bare()
        if len(mark) == len(frame.rows.all_names):
            options[name] = mark.take(frame.rows.positions)
    response = [(frame.response_name, frame.response)] if frame.terms.has_response else []
    return response + frame.predictors, bool(response)


def formula_pairs(formula: Any, data: Any, options: dict[str, Any]) -> list[Pair]:
    """The response against each predictor in turn."""
    columns, has_response = formula_columns(formula, data, options)
    if not has_response:
        raise RlikeError('the formula needs a response on its left, as in "y ~ x"')
    return pairs_of(columns)


def pairs_of(columns: list[tuple[str, Atomic]]) -> list[Pair]:
    (ylab, y), *predictors = columns
    pairs = [read_pair(x, y, xlab, ylab) for xlab, x in predictors]
    return pairs or [read_pair(y, None, ylab)]


def _vector(value: Any, what: str) -> Atomic:
    if is_frame(value) and len(columns := named_columns(value)) == 1:
        return columns[0][1]
    return read(value, what).bare()
