"""Contrasts: how a factor's levels become columns."""

from functools import cache
from typing import Any, NamedTuple

import numpy as np

from rlike.errors import RlikeError
from rlike.language.arguments import choose, r_function
from rlike.numerics.bases import orthogonal_polynomials
from rlike.numerics.limits import check_cells
from rlike.numerics.sums import r_mean, r_sum
from rlike.values.atomic import Atomic, label_texts, labels
from rlike.values.checks import check_finite, numeric, numeric_vector, one_flag, one_integer
from rlike.values.coercion import to_double, to_factor, to_text
from rlike.values.reading import read
from rlike.values.wrapping import wrap, wrap_copy

_MOST_POLYNOMIAL_LEVELS = 95


class Contrast(NamedTuple):
    matrix: np.ndarray | None
    """A row for each level. None for treatment coding, which needs no matrix."""
    suffixes: list[str]
    """What follows the variable's name in each column's."""
    shown: Any
    """How R's `contrasts` attribute describes it: a function's name, or a matrix."""


def _level_names(n: Any) -> list[str]:
    given = read(n, "n")
    if given.values.size == 1 and given.is_numeric:
        count = one_integer(n, "n", 0)
        check_cells(float(count) ** 2, "the contrast matrix")
        names = [str(at + 1) for at in range(count)]
    else:
        names = to_text(given).ravel().tolist()
    if len(names) < 2:
        raise RlikeError("contrasts are not defined for fewer than 2 levels")
    return names


@r_function
def contr_treatment(n: Any, base: int = 1, contrasts: bool = True) -> Any:
    """R's `contr.treatment` for `n` levels, or these levels: each against the level `base`.

    `contrasts=False` keeps a column for every level.

    >>> contr_treatment(3, base=2)
      1 3
    1 1 0
    2 0 0
    3 0 1
    """
    names = labels(_level_names(n))
    kept = np.arange(len(names))
    if one_flag(contrasts, "contrasts"):
        kept = np.delete(kept, one_integer(base, "base", 1, len(names)) - 1)
    return wrap(Atomic(np.eye(len(names)), "double", (names, names)).take(kept, 1))


@r_function
def contr_SAS(n: Any) -> Any:
    """R's `contr.SAS` for `n` levels, or these levels: each against the last.

    >>> contr_SAS(2)
      1
    1 1
    2 0
    """
    return contr_treatment(n, len(_level_names(n)))


@r_function
def contr_sum(n: Any) -> Any:
    """R's `contr.sum` for `n` levels, or these levels: effects that add up to zero.

    >>> contr_sum(2)
      [,1]
    1    1
    2   -1
    """
    names = _level_names(n)
    matrix = np.eye(len(names), len(names) - 1)
    matrix[-1] = -1
    return wrap(Atomic(matrix, "double", (labels(names), None)))


@r_function
def contr_helmert(n: Any) -> Any:
    """R's `contr.helmert` for `n` levels, or these levels: each against those before it.

    >>> contr_helmert(2)
      [,1]
    1   -1
    2    1
    """
    names = _level_names(n)
    matrix = np.diag(np.arange(len(names))) - np.tri(len(names), k=-1).T
    return wrap(Atomic(matrix[:, 1:], "double", (labels(names), None)))


@r_function
def contr_poly(n: Any, scores: Any = None) -> Any:
    """R's `contr.poly` for `n` levels, or these levels: orthogonal trends over their `scores`.

    >>> contr_poly(2)
                 .L
    [1,] -0.7071068
    [2,]  0.7071068
    """
    names = _level_names(n)
    if len(names) > _MOST_POLYNOMIAL_LEVELS:
        raise RlikeError(f"orthogonal polynomials are not accurate enough for {len(names)} levels")
    points = np.arange(1.0, len(names) + 1) if scores is None else numeric_vector(scores, "scores")
    if not len(names) == len(points) == len(set(points.tolist())):
        raise RlikeError(f"'scores' must be {len(names)} different numbers")
    suffixes = [".L", ".Q", ".C", *(f"^{power}" for power in range(4, len(names)))]
    trends = orthogonal_polynomials(points - r_mean(points), len(names) - 1)[0][1:].T
    matrix = trends / np.sqrt(r_sum(trends * trends))
    if not np.isfinite(matrix).all():
        raise RlikeError("the powers of 'scores' are beyond double precision: rescale them")
    return wrap(Atomic(matrix, "double", (None, labels(suffixes[: len(names) - 1]))))


_BY_NAME: dict[str, Any] = {
    function.__name__.replace("_", "."): function
    for function in (contr_treatment, contr_SAS, contr_sum, contr_helmert, contr_poly)
}


def contrast_of(factor: Atomic, wanted: Any, what: str, complete: bool = False) -> Contrast:
    """The coding that is `wanted`, or that the factor carries, or else R's default.

    `complete` adds orthogonal columns to a matrix that has too few.
    """
    levels = list(factor.levels)
    if len(levels) < 2:
        raise RlikeError(
            "contrasts can be applied only to factors with 2 or more levels, but in the rows used "
            f"'{what}' has {f'only the level {levels[0]}' if levels else 'no level'}"
        )
    if wanted is None:
        default = "contr.poly" if factor.ordered else "contr.treatment"
        wanted = (factor.attributes or {}).get("contrasts", default)
    name = choose(wanted.replace("_", "."), _BY_NAME, "contrasts") if type(wanted) is str else None
    if name == "contr.treatment":
        return Contrast(None, levels[1:], name)
    if name == "contr.poly":
        return _trends(len(levels))
    if name or callable(wanted):
        wanted = _BY_NAME[name](levels) if name else wanted(len(levels))
    given = numeric(wanted, "contrasts").as_matrix()
    if given.values.ndim > 2:
        raise RlikeError(f"the contrasts of '{what}' must be a matrix, not an array")
    matrix, names = to_double(given)[:, : len(levels) - 1].copy(), given.names_of(1)
    if len(matrix) != len(levels):
        raise RlikeError(f"wrong number of contrast matrix rows: '{what}' has {len(levels)} levels")
    check_finite(matrix, "contrasts")
    if complete and matrix.shape[1] < len(levels) - 1:
        basis = np.linalg.qr(np.c_[np.ones(len(levels)), matrix], "complete")[0]
        matrix = np.c_[matrix, basis[:, matrix.shape[1] + 1 :]]
    count = matrix.shape[1]
    suffixes = [*label_texts(range(1, count + 1) if names is None else names), *[""] * count][
        :count
    ]
    header = None if names is None else labels(suffixes)
    shown = name or Atomic(matrix, "double", (labels(levels), header))
    return Contrast(matrix, suffixes, shown)


@cache
def _trends(count: int) -> Contrast:
    """They take longer to work out than a small model takes to fit."""
    trends = contr_poly(count)
    return Contrast(trends.to_numpy(), label_texts(trends.columns), "contr.poly")


def as_coded_factor(x: Atomic) -> Atomic:
    """A logical counts as a factor that always has both levels."""
    if x.kind != "logical":
        return to_factor(x)
    codes = np.where(x.missing(), -1, x.values).astype(np.intp)
    return Atomic(codes, "factor", levels=("FALSE", "TRUE"))


def _factor_argument(x: Any) -> Atomic:
    given = read(x)
    if given.kind not in ("factor", "logical"):
        raise RlikeError("contrasts apply only to factors")
    return as_coded_factor(given)


@r_function
def contrasts(x: Any) -> Any:
    """R's `contrasts`: the coding that a fit gives the factor `x`.

    >>> contrasts(factor(c("No", "Yes")))
        Yes
    No    0
    Yes   1
    """
    factor = _factor_argument(x)
    shown = contrast_of(factor, None, "x").shown
    return _BY_NAME[shown](list(factor.levels)) if isinstance(shown, str) else wrap_copy(shown)


@r_function
def set_contrasts(x: Any, value: Any) -> Any:
    """R's `contrasts(x) <- value`: the factor `x`, carrying a matrix, function or its name.

    >>> contrasts(set_contrasts(factor(c("a", "b")), contr_sum))
      [,1]
    a    1
    b   -1
    """
    factor = _factor_argument(x).but(attributes=None)
    if value is not None:
        factor.attributes = {"contrasts": contrast_of(factor, value, "x", complete=True).shown}
    return wrap_copy(factor)
