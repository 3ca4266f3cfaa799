"""Totals and extremes of all the values given, and their running forms."""

from collections.abc import Callable
from typing import Any

import numpy as np

from rlike.base.inputs import cells_of, flat, frame_of, numbers_of, scalar, shaped
from rlike.base.ordering import sort_key
from rlike.errors import RlikeError, warn
from rlike.language.arguments import r_function
from rlike.numerics.sums import EXTENDED, r_sum, rounded
from rlike.printing.undefined import is_undefined, marked_undefined
from rlike.values.arithmetic import operate
from rlike.values.atomic import Atomic, Kind
from rlike.values.checks import one_flag, one_integer
from rlike.values.coercion import concatenate
from rlike.values.frames import frame_columns, make_frame
from rlike.values.reading import read
from rlike.values.scalars import NA, Integer, NaN, missing_like
from rlike.values.wrapping import wrap

_WHOLE = ("logical", "integer")


def present(vector: Atomic, na_rm: Any) -> Atomic:
    """The bare values, without the missing ones if `na_rm` says so."""
    vector = vector.bare()
    if one_flag(na_rm, "na_rm") and np.count_nonzero(absent := vector.missing()):
        kept = vector.values[~absent]
        is_whole = vector.kind in _WHOLE
        return vector.but(values=kept.astype(np.int64) if is_whole else kept, scalar=False)
    return vector


def missing_result(values: np.ndarray) -> Any:
    """NA if one of the numbers is NA, and otherwise NaN."""
    return NaN if is_undefined(values[np.isnan(values)]).all() else NA


def _pooled(values: tuple[Any, ...], reader: Callable[[Any], Atomic], na_rm: Any) -> Atomic:
    if len(values) == 1:
        return present(reader(values[0]), na_rm)
    return present(concatenate([reader(value).bare() for value in values]), na_rm)


def total_kind(kind: Kind, totals: Any) -> Kind:
    """Sums of whole numbers stay integers for as long as R's integers hold them."""
    is_whole = kind in _WHOLE and not np.count_nonzero(abs(totals) >= 2**31)
    return "integer" if is_whole else "double"


@r_function
def sum_(*values: Any, na_rm: bool = False) -> Any:
    """R's `sum` of all the numbers in `values`; `na_rm` passes over missing ones.

    >>> sum_(c(1.5, NA, 2), na_rm=True)
    3.5
    """
    parts = [present(numbers_of(value), na_rm) for value in values]
    totals = [r_sum(part.values) for part in parts]
    total = float(totals[0] if len(totals) == 1 else r_sum(np.array(totals)))
    if total != total:
        gaps = np.concatenate([part.values[part.missing()] for part in parts])
        return missing_like(gaps[0]) if len(gaps) else NaN
    is_whole = all(part.kind in _WHOLE for part in parts)
    return scalar(total, total_kind("integer" if is_whole else "double", total))


@r_function
def prod(*values: Any, na_rm: bool = False) -> Any:
    """R's `prod`: the product of all the numbers in `values`; `na_rm` passes over missing ones.

    >>> prod(seq(1, 5))
    120.0
    """
    numbers = _pooled(values, numbers_of, na_rm).values
    with np.errstate(all="ignore"):
        product = float(rounded(numbers.prod(dtype=EXTENDED)))
    return NaN if product != product and not np.isnan(numbers).any() else scalar(product)


def _extreme(name: str, pool: Atomic) -> Any:
    """The "min" or "max", as the user's value."""
    if pool.kind == "factor" and not pool.ordered:
        raise RlikeError(f"'{name}' not meaningful for factors")
    if not pool.values.size:
        if not pool.is_numeric:
            raise RlikeError(f"'{name}' of no text at all has no value")
        sign = "" if name == "min" else "-"
        warn(f"no non-missing arguments to {name}; returning {sign}Inf")
        return float(sign + "inf")
    key = pool.values if pool.is_numeric else sort_key(pool)
    at = key.argmin() if name == "min" else key.argmax()
    if pool.kind not in ("double", *_WHOLE):
        return wrap(pool.but(values=pool.values[[at]], scalar=True))
    if (found := key.item(at)) != found:
        return missing_result(key)
    return found if pool.kind == "double" else Integer(found)


@r_function
def min_(*values: Any, na_rm: bool = False) -> Any:
    """R's `min`: the least of all in `values`; `na_rm` passes over missing ones.

    >>> min_(c(4.5, 2.5), 3)
    2.5
    """
    return _extreme("min", _pooled(values, cells_of, na_rm))


@r_function
def max_(*values: Any, na_rm: bool = False) -> Any:
    """R's `max`: the greatest of all in `values`; `na_rm` passes over missing ones.

    >>> max_(c(4.5, 2.5), 3)
    4.5
    """
    return _extreme("max", _pooled(values, cells_of, na_rm))


@r_function
def range_(*values: Any, na_rm: bool = False, finite: bool = False) -> Any:
    """R's `range`: the least and greatest in `values`.

    `na_rm` passes over missing values, and `finite` over infinite ones too.

    >>> range_(c(4.5, NA, 1), na_rm=True)
    [1] 1.0 4.5
    """
    pool = _pooled(values, cells_of, na_rm)
    if one_flag(finite, "finite"):
        pool = pool.take(np.flatnonzero(np.isfinite(sort_key(pool))))
    ends = concatenate([read(_extreme(name, pool)) for name in ("min", "max")])
    keeps_type = pool.kind == "double" or not ends.missing().any()  # A lone NA has none.
    return wrap(ends if keeps_type else pool.take(np.array([-1, -1])))


def _settled(values: tuple[Any, ...], na_rm: Any, by: bool) -> Any:
    pool = _pooled(values, numbers_of, na_rm)
    if pool.values.dtype == bool:
        return bool(pool.values.any() if by else pool.values.all())
    absent = pool.missing()
    if ((pool.values != 0) & ~absent).any() if by else (pool.values == 0).any():
        return by
    return NA if absent.any() else not by


@r_function
def any_(*values: Any, na_rm: bool = False) -> Any:
    """R's `any`: whether something in `values` is true; NA if only a missing value could be.

    `na_rm` leaves the missing values out.

    >>> any_(c(False, NA), na_rm=True)
    False
    """
    return _settled(values, na_rm, by=True)


@r_function
def all_(*values: Any, na_rm: bool = False) -> Any:
    """R's `all`: whether everything in `values` is true; NA if that hangs on a missing value.

    `na_rm` leaves the missing values out.

    >>> all_(c(True, NA), na_rm=True)
    True
    """
    return _settled(values, na_rm, by=False)


def _running(step: np.ufunc, x: Any) -> Any:
    if (frame := frame_of(x)) is not None:
        return make_frame([(n, _running(step, v)) for n, v in frame_columns(frame)], frame.index)
    vector = flat(numbers_of(x))
    with np.errstate(all="ignore"):
        is_exact = step in (np.minimum, np.maximum) or (step is np.add and vector.kind != "double")
        values = step.accumulate(vector.values, dtype=float if is_exact else EXTENDED)
        values = values.astype(float, copy=False)
    if len(values) and np.isnan(values[-1]):
        values = marked_undefined(values, np.maximum.accumulate(vector.values))
    kind = "double" if step is np.multiply else total_kind(vector.kind, values)
    return wrap(Atomic(values, kind, vector.names, rows=vector.rows))


@r_function
def cumsum(x: Any) -> Any:
    """R's `cumsum`: the running totals of `x`.

    >>> cumsum(c(1, 2, 3))
    [1] 1 3 6
    """
    return _running(np.add, x)


@r_function
def cumprod(x: Any) -> Any:
    """R's `cumprod`: the running products of `x`.

    >>> cumprod(c(1, 2, 3))
    [1] 1 2 6
    """
    return _running(np.multiply, x)


@r_function
def cummax(x: Any) -> Any:
    """R's `cummax`: the greatest value of `x` so far.

    >>> cummax(c(1, 3, 2))
    [1] 1 3 3
    """
    return _running(np.maximum, x)


@r_function
def cummin(x: Any) -> Any:
    """R's `cummin`: the least value of `x` so far.

    >>> cummin(c(2, 3, 1))
    [1] 2 2 1
    """
    return _running(np.minimum, x)


@r_function
def diff(x: Any, lag: int = 1, differences: int = 1) -> Any:
    """R's `diff`: each value or row of `x` less the one `lag` before, taken `differences` times.

    >>> diff(c(1, 4, 9))
    [1] 3 5
    """
    given = shaped(numbers_of(x)).but(rows=None)
    lag, times = one_integer(lag, "lag", 1), one_integer(differences, "differences", 1)
    if lag * times >= len(given):
        return wrap(given.bare().take(np.empty(0, np.intp)))
    for _ in range(times):
        earlier = np.arange(len(given) - lag)
        given = operate("-", given.take(earlier + lag), given.take(earlier))
    return wrap(given)
