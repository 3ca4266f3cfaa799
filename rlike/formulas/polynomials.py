"""`poly`: orthogonal and raw polynomials."""

import itertools
import math
import operator
from typing import Any

import numpy as np

from rlike.errors import RlikeError
from rlike.language.arguments import r_function
from rlike.numerics.bases import orthogonal_polynomials
from rlike.numerics.limits import check_cells
from rlike.numerics.sums import r_mean, r_sum
from rlike.values.atomic import Atomic, labels
from rlike.values.checks import numeric, numeric_vector, one_flag, one_integer
from rlike.values.coercion import to_double
from rlike.values.results import RList, list_items
from rlike.values.wrapping import make_vector, wrap

_HIGHEST_DEGREE = 100


@r_function
def poly(
    x: Any, *more: Any, degree: int = 1, coefs: Any = None, raw: bool = False, simple: bool = False
) -> Any:
    """R's `poly`: polynomials of `x`, from the first degree up.

    Args:
        x: The numbers, or a matrix of several variables.
        more: The degree, or further variables.
        degree: The highest degree.
        coefs: The recurrence of an earlier result, to apply to new numbers.
        raw: True for plain powers instead of orthogonal polynomials.
        simple: True leaves out the attributes.

    >>> poly(c(1, 2, 3), 2, raw=True, simple=True)
         1 2
    [1,] 1 1
    [2,] 2 4
    [3,] 3 9
    """
    given = [numeric(each) for each in (x, *more)]
    if any(each.values.ndim > 2 for each in given):
        raise RlikeError("poly() takes vectors or a matrix, not an array")
    # With one row of new data, the recurrences tell a second variable from a degree.
    if len(more) == 1 and given[1].values.size == 1 and not isinstance(coefs, list):
        degree = given.pop().values.item()
    degree = one_integer(degree, "degree", 1, _HIGHEST_DEGREE)
    columns = [column for each in given for column in to_double(each.as_matrix()).T]
    if len({len(column) for column in columns}) != 1:
        raise RlikeError("the arguments of poly() must have the same length")
    check_cells(max(len(columns[0]), 1e4) * float(degree + 1) ** min(len(columns), 99), "poly()")
    known = coefs if isinstance(coefs, list) else [coefs] * len(columns)
    is_raw = one_flag(raw, "raw")
    bases, recurrences = zip(*(_basis(c, degree, is_raw, each) for c, each in zip(columns, known)))
    values = bases[0][1:]
    powers: list[tuple[int, ...]] = [(power,) for power in range(1, degree + 1)]
    if len(bases) > 1:
        backwards = itertools.product(range(degree + 1), repeat=len(bases))
        powers = [each[::-1] for each in backwards if 0 < sum(each) <= degree]
        values = np.array([math.prod(map(operator.getitem, bases, each)) for each in powers])
    names = labels([".".join(map(str, each)) for each in powers])
    matrix = Atomic(values.T, "double", (None, names), rows=given[0].rows)
    if not one_flag(simple, "simple"):
        attributes: dict[str, Any] = {"degree": make_vector(list(map(sum, powers)))}
        if not is_raw and len(bases) == 1:
            attributes = {"coefs": recurrences[0]} | attributes
        elif not is_raw:
            attributes["coefs"] = list(recurrences)
        matrix.attributes = attributes | {"class": ["poly", "matrix"]}
    return wrap(matrix)


def _basis(x: np.ndarray, degree: int, raw: bool, coefs: Any) -> tuple[np.ndarray, Any]:
    """The polynomials from degree 0, one to a row, and the recurrence that gives them."""
    if raw:
        return np.array([x**power for power in range(degree + 1)]), None
    monic, alpha, norms = _learnt(x, degree) if coefs is None else _replayed(x, degree, coefs)
    monic[0] = 1
    monic[1:] /= np.sqrt(norms[2 : degree + 2, None])
    return monic, RList([("alpha", make_vector(alpha)), ("norm2", make_vector(norms))])


def _learnt(x: np.ndarray, degree: int) -> tuple[np.ndarray, np.ndarray, np.ndarray]:
    if np.count_nonzero(np.isfinite(x)) < len(x):
        raise RlikeError("missing values are not allowed in 'poly': use na_omit() on the data")
    if len(set(x[: 4 * degree].tolist())) <= degree and len(np.unique(x)) <= degree:
        raise RlikeError("'degree' must be less than number of unique points")
    centred = x - (centre := r_mean(x))
    monic, rank = orthogonal_polynomials(centred, degree)
    squares = np.square(monic)
    norms = squares.sum(axis=1)
    if not 0 < norms.min() <= norms.max() < np.inf:
        raise RlikeError("the powers of 'x' are beyond double precision: rescale it")
    if rank < degree:
        raise RlikeError(
            f"'degree' must be less than number of unique points, and rounding leaves only {rank} "
            "powers of 'x' distinct: lower it"
        )
    alpha = r_sum(centred * squares[:-1], 1) / norms[:-1] + centre
    return monic, alpha, np.concatenate([[1.0], norms])


def _replayed(x: np.ndarray, degree: int, coefs: Any) -> tuple[np.ndarray, np.ndarray, np.ndarray]:
    parts = dict(list_items(coefs) or ())
    alpha, norms = (numeric_vector(parts.get(name), f"coefs${name}") for name in ("alpha", "norm2"))
    if len(alpha) < degree or len(norms) < degree + 2:
        raise RlikeError(f"'coefs' must be the attribute of a poly() of degree {degree} or more")
    monic = np.ones((degree + 1, len(x)))
    monic[1:] = x - alpha[:degree, None]
    for power in range(2, degree + 1):
        ratio = norms[power] / norms[power - 1]
        monic[power] = monic[power] * monic[power - 1] - ratio * monic[power - 2]
    return monic, alpha, norms
