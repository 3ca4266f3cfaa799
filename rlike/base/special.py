"""Counting arrangements, and the gamma function behind it."""

import itertools
import math
from typing import Any

import numpy as np

from rlike.base.elementwise import each_value
from rlike.base.inputs import callable_of, flat
from rlike.base.mapping import simplified
from rlike.errors import RlikeError
from rlike.language.arguments import r_function
from rlike.numerics.limits import check_cells
from rlike.values.arithmetic import align
from rlike.values.atomic import Atomic
from rlike.values.checks import numeric, one_flag, one_integer
from rlike.values.coercion import to_text
from rlike.values.reading import read
from rlike.values.wrapping import wrap


def _gamma(values: np.ndarray) -> np.ndarray:
    from scipy import special

    return np.where((values <= 0) & (values == np.floor(values)), np.nan, special.gamma(values))


@r_function
def gamma(x: Any) -> Any:
    """R's `gamma`: the gamma function of `x`.

    >>> gamma(c(0.5, 5))
    [1]  1.772454 24.000000
    """
    return each_value(_gamma, x)


@r_function
def lgamma(x: Any) -> Any:
    """R's `lgamma`: the logarithm of the size of the gamma function of `x`.

    >>> lgamma(c(1, 200))
    [1]   0.0000 857.9337
    """
    from scipy import special

    return each_value(special.gammaln, x)


@r_function
def factorial(x: Any) -> Any:
    """R's `factorial`: in how many orders `x` things can stand.

    >>> factorial(c(0, 5))
    [1]   1 120
    """
    return each_value(lambda values: _gamma(values + 1), x)


@r_function
def choose(n: Any, k: Any) -> Any:
    """R's `choose`: in how many ways `k` things can be picked from `n`, which may be any number.

    >>> choose(5, seq(0, 5))
    [1]  1  5 10 10  5  1
    """
    from scipy import special

    (top, bottom), model = align([numeric(n, "n"), numeric(k, "k")])
    top, bottom = top.astype(float), np.rint(bottom.astype(float))
    with np.errstate(all="ignore"):
        reflected = (-1) ** bottom * special.binom(bottom - top - 1, bottom)
        values = np.where(top < 0, reflected, special.binom(top, bottom))
    values = np.where(bottom < 0, 0, np.where(top == np.rint(top), np.rint(values), values))
    return wrap(model.holding(values + 0.0, "double"))  # no sign on a zero


@r_function
def combn(x: Any, m: int, FUN: Any = None, simplify: bool = True, **options: Any) -> Any:
    """R's `combn`: every choice of `m` of the values `x`, or of 1 to `x`, as columns.

    `FUN`, with `options`, is applied to each choice. Without `simplify` the result is a list.

    >>> combn(3, 2)
         [,1] [,2] [,3]
    [1,]    1    1    2
    [2,]    2    3    3
    """
    pool, size = flat(read(x)), one_integer(m, "m", 1)
    if len(pool) == 1 and pool.is_numeric:
        check_cells(count := one_integer(pool, "x", 1), "the choices")
        pool = Atomic(np.arange(1, count + 1), "integer", positions=True)
    if size > len(pool):
        raise RlikeError(f"n < m: {size} cannot be chosen from {len(pool)}")
    check_cells(size * choose(len(pool), size), "the choices")
    choices = itertools.combinations(range(len(pool)), size)
    places: np.ndarray = np.fromiter(choices, np.dtype((np.intp, size)), math.comb(len(pool), size))
    if FUN is None and one_flag(simplify, "simplify"):
        cells = Atomic(to_text(pool), "character") if pool.kind == "factor" else pool
        return wrap(Atomic(cells.values[places.T], cells.kind, positions=pool.positions))
    parts = [wrap(pool.take(each)) for each in places]
    results = parts if FUN is None else [callable_of(FUN)(part, **options) for part in parts]
    return simplified([("", result) for result in results], simplify)
