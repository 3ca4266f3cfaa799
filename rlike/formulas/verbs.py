"""The helpers that read R code or a formula against a frame's columns."""

import inspect
from typing import Any

import numpy as np
import pandas as pd

from rlike.base.framing import Columns as NamedColumns
from rlike.base.framing import as_data_frame, block_of
from rlike.base.groups import aggregated, columns_and_keys
from rlike.base.inputs import callable_of, frame_of, items_of, named_arguments, parts_of, shaped
from rlike.base.reductions import total_kind
from rlike.base.tables import cell_numbers, counted, crossed_table
from rlike.errors import RlikeError, did_you_mean
from rlike.formulas.algebra import sides
from rlike.formulas.evaluator import Fitting
from rlike.formulas.frame import ModelFrame, build_frame
from rlike.formulas.lookup import Columns, Outside
from rlike.formulas.rewriting import Formula, as_formula
from rlike.language.arguments import r_function
from rlike.language.calls import capture_call
from rlike.language.deparser import backticked, deparse
from rlike.language.parser import parse_expression
from rlike.language.spelling import python_spelling
from rlike.language.syntax import variable_names
from rlike.values.atomic import Atomic, label_texts
from rlike.values.checks import numeric, one_flag
from rlike.values.coercion import to_double, to_factor, to_text
from rlike.values.frames import is_frame, read_frame
from rlike.values.indexing import ix
from rlike.values.reading import read
from rlike.values.scalars import Integer
from rlike.values.subscripts import EVERYTHING
from rlike.values.wrapping import wrap, wrap_copy


def _evaluated(code: Any, data: Any) -> Any:
    """R code in a string, or a function whose parameters name columns; else the value itself."""
    if isinstance(code, str):
        value = Fitting(Columns(data), Outside({})).value(parse_expression(code))
        return wrap_copy(value) if isinstance(value, Atomic) else value
    if not callable(code):
        return code
    known = {python_spelling(name): value for name, value in parts_of(data) or ()}
    wanted = [p.name for p in inspect.signature(code).parameters.values() if p.default is p.empty]
    for name in wanted:
        if name not in known:
            raise RlikeError(f"object '{name}' not found in 'data'.{did_you_mean(name, known)}")
    return code(**{name: known[name] for name in wanted})


@r_function
def with_(data: Any, expr: Any) -> Any:
    """R's `with`: `expr` computed from the columns of the frame or list `data`.

    `expr` is R code in a string, as in a formula, or a function whose parameters name columns.

    >>> with_(data("cars"), "mean(dist)")
    42.98
    >>> with_(data("cars"), lambda speed, dist: max_(dist - speed))
    96.0
    """
    is_list = frame_of(data) is not None or items_of(data) is not None
    if not is_list or not (isinstance(expr, str) or callable(expr)):
        raise RlikeError("with_() needs a frame or list, then R code in a string or a function")
    return _evaluated(expr, data)


@r_function
def transform(_data: Any, *values: Any, **named: Any) -> pd.DataFrame:
    """R's `transform`: a copy of the frame `_data` with columns added or replaced.

    Each keyword or key of a dict names a column, and gives its values, None to drop it, or code as
    in `with_`. All code sees the columns as they were.

    >>> show(head(transform(data("cars"), ratio="dist / speed"), 1))
      speed dist ratio
    1     4    2   0.5
    """
    frame = read_frame(_data).copy() if is_frame(_data) else as_data_frame(_data)
    for name, value in [(n, _evaluated(v, frame)) for n, v in named_arguments(values, named)]:
        if not name:
            raise RlikeError("transform() needs a name for each new column")
        name = next((n for n in label_texts(frame.columns) if python_spelling(n) == name), name)
        if value is None:
            frame = frame.drop(columns=name, errors="ignore")
        else:
            ix(frame)[:, name] = value
    return frame


@r_function
def subset(x: Any, subset: Any = None, select: Any = None, drop: bool = False) -> Any:
    """R's `subset`: the values or rows of `x` where a condition holds; NA counts as false.

    Args:
        x: A vector, matrix or frame.
        subset: A mask, or code as in `with_`.
        select: The columns: names, positions, or R code such as "-id" or "mpg:hp".
        drop: Whether a single column comes as a vector.

    >>> show(subset(data("cars"), "dist > 100", select="speed"))
       speed
    49    24
    """
    frame = frame_of(x)
    rows: Any = EVERYTHING
    if subset is not None:
        mask = read(_evaluated(subset, frame), "subset")
        if mask.kind != "logical":
            raise RlikeError("'subset' must be logical: for positions, use ix()")
        rows = mask.bare().values == 1
    if frame is None and (given := shaped(read(x))).values.ndim == 1:
        if select is not None:
            raise RlikeError("'select' picks columns, but 'x' is a vector")
        return ix(x)[rows]
    headings = given.names_of(1) if frame is None else frame.columns
    names = [] if headings is None else label_texts(headings)
    if isinstance(select, str) and select not in names:
        select = _evaluated(select, {name: Integer(at) for at, name in enumerate(names, start=1)})
    return ix(x, one_flag(drop, "drop"))[rows, EVERYTHING if select is None else select]


def _responses(frame: ModelFrame) -> NamedColumns:
    if frame.response.values.ndim == 1:
        return [(frame.response_name, frame.response)]
    return [(n or f"V{at}", v) for at, (n, v) in enumerate(block_of(frame.response).columns, 1)]


def _groupings(frame: ModelFrame) -> NamedColumns:
    """The predictors, with text still text."""
    return [
        (name, Atomic(to_text(value), "character") if at in frame.texts else value.bare())
        for at, (name, value) in zip(frame.terms.used, frame.predictors)
    ]


@r_function
def aggregate(
    x: Any,
    by: Any = None,
    FUN: Any = None,
    *args: Any,
    data: Any = None,
    subset: Any = None,
    na_action: Any = "na.omit",
    **options: Any,
) -> pd.DataFrame:
    """R's `aggregate`: a frame with a row for each group, and a function of each column in it.

    Args:
        x: A formula such as "y ~ g", "cbind(a, b) ~ g" or ". ~ g"; or a vector, matrix or frame.
        by: After a formula, the data. Otherwise a list of grouping vectors, or a formula.
        FUN: The function. It also gets `args` and `options`.
        data: The frame that a formula reads.
        subset: The rows that a formula uses.
        na_action: What a formula does with incomplete rows.

    >>> show(aggregate("len ~ supp", data("ToothGrowth"), mean))
      supp      len
    1   OJ 20.66333
    2   VC 16.96333
    """
    if FUN is None and callable(by):
        by, FUN = None, by
    function = callable_of(FUN)
    if isinstance(by, str | Formula):
        x, by = by, x
    if not isinstance(x, str | Formula):
        return aggregated(*columns_and_keys(x, by), function, args, options)
    data = by if data is None else data
    frame = build_frame(
        _spelled_out(as_formula(x), data),
        data,
        subset=subset,
        na_action=na_action,
        drop_levels=False,
    )
    if keys := _groupings(frame):
        return aggregated(_responses(frame), keys, function, args, options)
    one_group = [("", Atomic(np.zeros(frame.row_count), "double"))]
    return aggregated(_responses(frame), one_group, function, args, options).iloc[:, 1:]


def _spelled_out(formula: Formula, data: Any) -> Formula:
    """A dot on the left stands for every column that the right does not name."""
    left, right = sides(formula.node)
    if left is None or deparse(left) != ".":
        return formula
    others = [backticked(n) for n in Columns(data).names if n not in variable_names(right)]
    return Formula(f"cbind({', '.join(others)}) ~ {deparse(right)}", formula.local_values)


@r_function
def xtabs(
    formula: Any = "~ .", data: Any = None, subset: Any = None, *, drop_unused_levels: bool = False
) -> Any:
    """R's `xtabs`: a table over the variables on the right of `formula`, read from `data`.

    It counts the rows in `subset`, or adds up the left side. `drop_unused_levels` leaves out levels
    that do not occur.

    >>> xtabs("breaks ~ wool", data("warpbreaks"))
    wool
      A   B
    838 682
    """
    dropped = one_flag(drop_unused_levels, "drop_unused_levels")
    frame = build_frame(formula, data, subset=subset, drop_levels=dropped)
    titles = [name for name, _ in frame.predictors]
    if not titles or any(value.values.ndim > 1 for value in frame.variables.values()):
        raise RlikeError("xtabs() needs vectors on both sides, and at least one on the right")
    factors = [to_factor(value.bare()) for _, value in frame.predictors]
    table = counted(factors, titles)
    if frame.terms.has_response:
        amounts = numeric(frame.response, frame.response_name)
        totals = np.bincount(cell_numbers(factors), to_double(amounts), table.values.size)
        table = crossed_table(Atomic(totals, total_kind(amounts.kind, totals)), factors, titles)
    return wrap(table.but(attributes={".class": ("xtabs", "table"), ".call": capture_call()}))
