"""`poly`: orthogonal and raw polynomials."""

import itertools
import math
from typing import Any

import numpy as np

from rlike.errors import RlikeError
from rlike.language.arguments import r_function
from rlike.numerics.limits import check_cells
from rlike.values.atomic import Atomic, labels
from rlike.values.checks import numeric, one_flag, one_integer
from rlike.values.coercion import to_double
from rlike.values.results import RList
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
    bases = [_basis(column, degree, is_raw, each) for column, each in zip(columns, known)]
    backwards = itertools.product(range(degree + 1), repeat=len(columns))
    powers = [each[::-1] for each in backwards if 0 < sum(each) <= degree]
    products = [math.prod(basis[k] for (basis, _), k in zip(bases, each)) for each in powers]
    names = labels(".".join(map(str, each)) for each in powers)
    attributes: dict[str, Any] = {"degree": make_vector([sum(each) for each in powers])}
    if not is_raw and len(bases) == 1:
        attributes = {"coefs": bases[0][1]} | attributes
    elif not is_raw:
        attributes["coefs"] = [recurrence for _, recurrence in bases]
    attributes["class"] = ["poly", "matrix"]
    matrix = Atomic(np.array(products).T, "double", (None, names), rows=given[0].rows)
    return wrap(matrix if one_flag(simple, "simple") else matrix.but(attributes=attributes))


def _basis(x: np.ndarray, degree: int, raw: bool, coefs: Any) -> tuple[list[Any], Any]:
    """The polynomials from degree 0, and the recurrence that gives them."""
    if raw:
        with np.errstate(over="ignore"):
            return [x**power for power in range(degree + 1)], None
    from formulaic.transforms import poly as orthogonal

    state: dict[str, Any] = {}
    if coefs is not None:
        state = {"alpha": dict(enumerate(coefs["alpha"]))}
        state["norms2"] = dict(enumerate(list(coefs["norm2"])[1:]))
    elif not np.isfinite(x).all():
        raise RlikeError("missing values are not allowed in 'poly': use na_omit() on the data")
    elif len(np.unique(x[:1000])) <= degree and len(np.unique(x)) <= degree:
        raise RlikeError("'degree' must be less than number of unique points")
    with np.errstate(all="ignore"):
        basis = np.asarray(orthogonal(x, degree, _state=state))
    alpha, norms = ([part[k] for k in sorted(part)] for part in (state["alpha"], state["norms2"]))
    recurrence = RList({"alpha": make_vector(alpha), "norm2": make_vector([1.0, *norms])})
    return [1.0, *basis.T], recurrence
