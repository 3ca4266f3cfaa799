"""Missing values: finding them, and the actions that models take on them."""

from typing import Any

import numpy as np
import pandas as pd

from rlike.errors import RlikeError
from rlike.language.arguments import r_function
from rlike.printing.undefined import is_undefined
from rlike.values.atomic import Atomic, label_texts
from rlike.values.coercion import to_double
from rlike.values.frames import bind_frame_columns, is_frame, read_frame
from rlike.values.indexing import ix
from rlike.values.reading import read, read_array
from rlike.values.shortcuts import column_array
from rlike.values.wrapping import wrap


def _gaps(array: Any, name: str) -> Atomic:
    """pandas knows the gaps in its own text, which spares reading it."""
    is_text = isinstance(array.dtype, pd.StringDtype)
    return Atomic(array.isna() if is_text else read_array(array, name).missing(), "logical")


def _missing_cells(x: Any) -> Atomic:
    if is_frame(x):
        names = enumerate(label_texts((frame := read_frame(x)).columns))
        return bind_frame_columns(frame, [_gaps(column_array(frame, at), n) for at, n in names])
    atomic = read(x)
    return atomic.holding(atomic.missing(), "logical").but(attributes=None, table=False)


@r_function
def is_na(x: Any) -> Any:
    """R's `is.na`: which values of the vector, matrix or frame `x` are missing.

    >>> is_na(c(1, NA))
    [1] FALSE  TRUE
    """
    return wrap(_missing_cells(x))


@r_function
def is_nan(x: Any) -> Any:
    """R's `is.nan`: which values of `x` are undefined, as `0 / 0` is. NumPy's `nan` is an NA.

    >>> is_nan(c(0, 1, NA) / 0)
    [1]  TRUE FALSE FALSE
    """
    atomic = read(x)
    found = (
        is_undefined(atomic.values)
        if atomic.kind == "double"
        else np.zeros_like(atomic.values, bool)
    )
    return wrap(atomic.holding(found, "logical").but(attributes=None, table=False))


@r_function
def anyNA(x: Any) -> bool:
    """R's `anyNA`: whether the vector, matrix or frame `x` has a missing value.

    >>> anyNA(data("airquality"))
    True
    """
    return bool(_missing_cells(x).values.any())


def _tested(test: np.ufunc, x: Any) -> Any:
    given = read(x)
    found = (
        np.zeros(given.values.shape, bool) if given.kind == "character" else test(to_double(given))
    )
    return wrap(given.holding(found, "logical").but(attributes=None, table=False))


@r_function
def is_finite(x: Any) -> Any:
    """R's `is.finite`: which values of `x` are numbers, neither missing nor infinite.

    >>> is_finite(c(1, NA, Inf))
    [1]  TRUE FALSE FALSE
    """
    return _tested(np.isfinite, x)


@r_function
def is_infinite(x: Any) -> Any:
    """R's `is.infinite`: which values of `x` are Inf or -Inf.

    >>> is_infinite(c(1, NA, Inf))
    [1] FALSE FALSE  TRUE
    """
    return _tested(np.isinf, x)


@r_function
def complete_cases(*values: Any) -> Any:
    """R's `complete.cases`: which rows have no missing value in any of `values`.

    >>> complete_cases(data_frame(a=c(1, NA), b=c(3, 4)))
    [1]  TRUE FALSE
    """
    masks = [_missing_cells(value).values for value in values]
    gaps: list[Any] = [mask.any(axis=tuple(range(1, mask.ndim))) for mask in masks]
    if len({len(each) for each in gaps}) != 1:
        raise RlikeError("not all arguments have the same length")
    return wrap(Atomic(~np.any(gaps, axis=0), "logical"))


@r_function
def na_omit(object: Any) -> Any:
    """R's `na.omit`: the complete rows of `object`. As `na_action`, it drops the others.

    >>> na_omit(data("airquality")).shape
    (111, 6)
    """
    return _complete_rows(object, "omit")


def _complete_rows(x: Any, action: str) -> Any:
    complete = np.asarray(complete_cases(x))
    if is_frame(x):
        return ix(x, drop=False)[complete, :]
    given, dropped = read(x), np.flatnonzero(~complete)
    kept = given.take(np.flatnonzero(complete))
    if len(dropped):
        names = () if (own := given.names_of()) is None else (own.take(dropped),)
        record = Atomic(dropped + 1, "integer", names, attributes={"class": action})
        kept.attributes = {"na.action": wrap(record)}
    return wrap(kept)


@r_function
def na_exclude(object: Any) -> Any:
    """R's `na.exclude`: `na_omit` of `object`. As `na_action`, per-row results get NA back.

    >>> len(fitted(lm("Ozone ~ Wind", data("airquality"), na_action=na_exclude)))
    153
    """
    return _complete_rows(object, "exclude")


@r_function
def na_fail(object: Any) -> Any:
    """R's `na.fail`: `object` if it is complete, and otherwise an error.

    >>> na_fail(c(1, 2))
    [1] 1 2
    """
    if not np.all(complete_cases(object)):
        raise RlikeError("missing values in object")
    return object


@r_function
def na_pass(object: Any) -> Any:
    """R's `na.pass`: `object` as it is. As `na_action`, it keeps incomplete rows.

    >>> na_pass(c(1, NA))
    [1]  1 NA
    """
    return object
