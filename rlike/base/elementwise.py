"""Mathematical functions that go value by value and keep names and shapes."""

from collections.abc import Callable
from typing import Any

import numpy as np

from rlike.errors import RlikeError, warn
from rlike.language.arguments import r_function
from rlike.printing.rounding import round_array, signif_array, zap_decimals
from rlike.printing.undefined import marked_undefined
from rlike.values.arithmetic import align
from rlike.values.atomic import Atomic
from rlike.values.checks import numeric, numeric_vector, one_integer, one_number
from rlike.values.coercion import to_double
from rlike.values.frames import frame_columns, is_frame, make_frame, read_frame
from rlike.values.wrapping import wrap


def each_value(function: Callable[[np.ndarray], np.ndarray], x: Any, what: str = "x") -> Any:
    """`function` on the numbers of a vector, matrix or frame, under the same labels."""
    if is_frame(x):
        frame = read_frame(x)
        columns = [(name, each_value(function, each, name)) for name, each in frame_columns(frame)]
        return make_frame(columns, frame.index)
    atomic = numeric(x, what)
    given = to_double(atomic)
    with np.errstate(all="ignore"):
        values = function(given)
    if np.count_nonzero(absent := np.isnan(values)):
        if (absent & ~np.isnan(given)).any():
            warn("NaNs produced")
        values = np.where(np.isnan(given), given, marked_undefined(values, given))
    return wrap(atomic.holding(values, "double"))


@r_function
def log(x: Any, base: float | None = None) -> Any:
    """R's `log` of `x`: natural, or to the given `base`.

    >>> log(c(1, 8), base=2)
    [1] 0 3
    """
    if base is None:
        return each_value(np.log, x)
    radix = one_number(base, "base", 0)
    exact = {2.0: np.log2, 10.0: np.log10}.get(radix)
    return each_value(exact or (lambda values: np.log(values) / np.log(radix)), x)


@r_function
def round_(x: Any, digits: Any = 0) -> Any:
    """R's `round`: `x` to `digits` decimals, with ties going to the even digit.

    >>> round_(c(0.5, 1.5, 2.567), 0)
    [1] 0 2 3
    """
    return _by_digits(round_array, x, digits)


def _by_digits(rounding: Callable[[np.ndarray, int], np.ndarray], x: Any, digits: Any) -> Any:
    """`digits` is one count, or one for each value."""
    counts = np.maximum(-400, np.minimum(numeric_vector(digits, "digits"), 400)).astype(int)
    if not len(counts):
        raise RlikeError("'digits' needs at least one number")

    def rounded(values: np.ndarray) -> np.ndarray:
        if len(counts) == 1:
            return rounding(values, int(counts[0]))
        if len(counts) > values.size:
            raise RlikeError(f"'digits' has {len(counts)} counts for {values.size} values")
        (_, each), _ = align([Atomic(values, "double"), Atomic(counts, "integer")])
        distinct = np.unique(counts).tolist()
        return np.select([each == n for n in distinct], [rounding(values, n) for n in distinct])

    return each_value(rounded, x)


@r_function
def signif(x: Any, digits: Any = 6) -> Any:
    """R's `signif`: `x` to `digits` significant digits.

    >>> signif(c(1234, 5678), 2)
    [1] 1200 5700
    """
    return _by_digits(signif_array, x, digits)


@r_function
def zapsmall(x: Any, digits: int = 7) -> Any:
    """R's `zapsmall`: `x` rounded so that its largest value keeps `digits` digits.

    >>> zapsmall(c(1, 1e-20))
    [1] 1 0
    """
    count = one_integer(digits, "digits")

    def zapped(values: np.ndarray) -> np.ndarray:
        largest = np.fmax.reduce(np.abs(values), None, initial=0)
        return round_array(values, zap_decimals(largest, count))

    return each_value(zapped, x)


@r_function
def sqrt(x: Any) -> Any:
    """R's `sqrt`: the square roots of `x`.

    >>> sqrt(c(4, 9))
    [1] 2 3
    """
    return each_value(np.sqrt, x)


@r_function
def exp(x: Any) -> Any:
    """R's `exp`: e to the power of `x`.

    >>> exp(c(0, 1))
    [1] 1.000000 2.718282
    """
    return each_value(np.exp, x)


@r_function
def expm1(x: Any) -> Any:
    """R's `expm1`: the exponential less 1, exact near 0, of `x`.

    >>> expm1(c(0, 1))
    [1] 0.000000 1.718282
    """
    return each_value(np.expm1, x)


@r_function
def log2(x: Any) -> Any:
    """R's `log2`: the binary logarithms of `x`.

    >>> log2(c(1, 8))
    [1] 0 3
    """
    return each_value(np.log2, x)


@r_function
def log10(x: Any) -> Any:
    """R's `log10`: the common logarithms of `x`.

    >>> log10(c(1, 100))
    [1] 0 2
    """
    return each_value(np.log10, x)


@r_function
def log1p(x: Any) -> Any:
    """R's `log1p`: the logarithm of 1 plus each value of `x`.

    >>> log1p(c(0, 1))
    [1] 0.0000000 0.6931472
    """
    return each_value(np.log1p, x)


@r_function
def sin(x: Any) -> Any:
    """R's `sin`: the sines of `x`.

    >>> sin(c(0, pi / 2))
    [1] 0 1
    """
    return each_value(np.sin, x)


@r_function
def cos(x: Any) -> Any:
    """R's `cos`: the cosines of `x`.

    >>> cos(c(0, pi))
    [1] 1 -1
    """
    return each_value(np.cos, x)


@r_function
def tan(x: Any) -> Any:
    """R's `tan`: the tangents of `x`.

    >>> tan(c(0, pi / 4))
    [1] 0 1
    """
    return each_value(np.tan, x)


@r_function
def asin(x: Any) -> Any:
    """R's `asin`: the arcsines of `x`.

    >>> asin(c(0, 1))
    [1] 0.000000 1.570796
    """
    return each_value(np.arcsin, x)


@r_function
def acos(x: Any) -> Any:
    """R's `acos`: the arccosines of `x`.

    >>> acos(c(0, 1))
    [1] 1.570796 0.000000
    """
    return each_value(np.arccos, x)


@r_function
def atan(x: Any) -> Any:
    """R's `atan`: the arctangents of `x`.

    >>> atan(c(0, 1))
    [1] 0.0000000 0.7853982
    """
    return each_value(np.arctan, x)


@r_function
def atan2(y: Any, x: Any) -> Any:
    """R's `atan2`: the angle of the point at `x` and `y`.

    >>> atan2(c(0, 1), -1)
    [1] 3.141593 2.356194
    """
    (rise, run), model = align([numeric(y, "y"), numeric(x)])
    return wrap(model.holding(np.arctan2(rise, run, dtype=float), "double"))


@r_function
def sinh(x: Any) -> Any:
    """R's `sinh`: the hyperbolic sines of `x`.

    >>> sinh(c(0, 1))
    [1] 0.000000 1.175201
    """
    return each_value(np.sinh, x)


@r_function
def cosh(x: Any) -> Any:
    """R's `cosh`: the hyperbolic cosines of `x`.

    >>> cosh(c(0, 1))
    [1] 1.000000 1.543081
    """
    return each_value(np.cosh, x)


@r_function
def tanh(x: Any) -> Any:
    """R's `tanh`: the hyperbolic tangents of `x`.

    >>> tanh(c(0, 1))
    [1] 0.0000000 0.7615942
    """
    return each_value(np.tanh, x)


@r_function
def sign(x: Any) -> Any:
    """R's `sign`: the signs of `x`.

    >>> sign(c(-2, 0, 3))
    [1] -1 0 1
    """
    return each_value(np.sign, x)


@r_function
def floor(x: Any) -> Any:
    """R's `floor`: the whole numbers at or below the values of `x`.

    >>> floor(c(-1.5, 1.5))
    [1] -2 1
    """
    return each_value(np.floor, x)


@r_function
def ceiling(x: Any) -> Any:
    """R's `ceiling`: the whole numbers at or above the values of `x`.

    >>> ceiling(c(-1.5, 1.5))
    [1] -1 2
    """
    return each_value(np.ceil, x)


@r_function
def trunc(x: Any) -> Any:
    """R's `trunc`: the whole parts of `x`.

    >>> trunc(c(-1.5, 1.5))
    [1] -1 1
    """
    return each_value(np.trunc, x)
