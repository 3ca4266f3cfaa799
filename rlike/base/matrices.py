"""Making matrices and arrays, and turning them about."""

import math
from typing import Any

import numpy as np

from rlike.base.conversion import matrix_of
from rlike.base.generics import r_generic
from rlike.base.inputs import cells_of, frame_of, shaped, texts_of
from rlike.base.naming import with_dimnames
from rlike.errors import RlikeError
from rlike.language.arguments import r_function
from rlike.numerics.limits import check_cells
from rlike.values.arithmetic import transpose
from rlike.values.assignment import replaced
from rlike.values.atomic import Atomic, label_texts, labels
from rlike.values.checks import numeric_vector, one_flag, one_integer
from rlike.values.coercion import to_text
from rlike.values.reading import read
from rlike.values.scalars import NA
from rlike.values.subscripts import drop_dimensions
from rlike.values.wrapping import wrap, wrap_copy


def _filling(data: Any) -> Atomic:
    given = cells_of(data, "data").bare().but(scalar=False)
    return Atomic(to_text(given), "character") if given.kind == "factor" else given


def _filled(given: Atomic, shape: tuple[int, ...], order: Any = "F") -> Atomic:
    size = math.prod(shape)
    check_cells(size, "the matrix")
    if not len(given):
        given = given.take(np.array([-1]))
    if size % len(given) or size < len(given) != 1:
        extents = " x ".join(map(str, shape))
        raise RlikeError(f"data length [{len(given)}] does not fill a size of {extents} evenly")
    return given.but(values=np.tile(given.values, size // len(given)).reshape(shape, order=order))


@r_function
def matrix(
    data: Any = NA,
    nrow: int | None = None,
    ncol: int | None = None,
    byrow: bool = False,
    dimnames: Any = None,
) -> Any:
    """R's `matrix`: the values of `data` laid out down the columns.

    Args:
        data: The values, repeated if they fill the matrix a whole number of times.
        nrow: How many rows; by default as many as the values need.
        ncol: How many columns; by default 1, or as many as `nrow` leaves.
        byrow: Whether to fill across the rows instead.
        dimnames: A list of the row names and the column names; either may be None.

    >>> matrix(seq(1, 4), 2, byrow=True)
         [,1] [,2]
    [1,]    1    2
    [2,]    3    4
    """
    given = _filling(data)
    width = None if ncol is None else one_integer(ncol, "ncol", 0)
    height = -(-len(given) // (width or 1)) if nrow is None else one_integer(nrow, "nrow", 0)
    if width is None:
        width = 1 if nrow is None else -(-len(given) // (height or 1))
    made = _filled(given, (height, width), "C" if one_flag(byrow, "byrow") else "F")
    return wrap(made if dimnames is None else with_dimnames(made, dimnames))


@r_function
def array(data: Any = NA, dim: Any = None, dimnames: Any = None) -> Any:
    """R's `array`: `data` laid out in the extents `dim`, named by the list `dimnames`.

    >>> dim(array(0, c(2, 3, 4)))
    [1] 2 3 4
    """
    given = _filling(data)
    made = _filled(given, (len(given),) if dim is None else _extents(dim, "dim"))
    return wrap(with_dimnames(made, dimnames))


def _extents(value: Any, what: str) -> tuple[int, ...]:
    extents = tuple(one_integer(size, what, 0) for size in numeric_vector(value, what).tolist())
    if not 0 < len(extents) <= 32:
        raise RlikeError(f"'{what}' must give from 1 to 32 extents")
    return extents


@r_function
def set_dim(x: Any, value: Any) -> Any:
    """R's `dim(x) <- value`: the values of `x` in other extents, or as a vector for None.

    >>> set_dim(seq(1, 2), c(1, 2))
         [,1] [,2]
    [1,]    1    2
    """
    given = _filling(x)
    shape = (len(given),) if value is None else _extents(value, "value")
    if math.prod(shape) != len(given):
        raise RlikeError(
            f"dims [product {math.prod(shape)}] do not match the length of object [{len(given)}]"
        )
    return wrap(_filled(given, shape))


@r_generic
def t(x: Any) -> Any:
    """R's `t`: the matrix or frame `x` with rows and columns exchanged. A vector gives one row.

    >>> t(c(a=1, b=2))
         a b
    [1,] 1 2
    """
    given = matrix_of(x)
    if given.values.ndim > 2:
        raise RlikeError("argument is not a matrix: use aperm() for more dimensions")
    if frame_of(x) is None and (vector := read(x)).table and vector.values.ndim == 1:
        given = given.but(table=True, titles=vector.titles and (*vector.titles, ""))
    return wrap_copy(transpose(given))


@r_function
def aperm(a: Any, perm: Any = None) -> Any:
    """R's `aperm`: the array `a` with its dimensions in the order `perm`; by default reversed.

    >>> dim(aperm(array(0, c(2, 3, 4))))
    [1] 4 3 2
    """
    given = shaped(cells_of(a, "a"))
    count = given.values.ndim
    axes = list(range(count))[::-1] if perm is None else margin_axes(given, perm, "perm")
    if len(axes) != count:
        raise RlikeError(f"'perm' must list each of the {count} dimensions once")
    return wrap_copy(along_axes(given, given.values.transpose(axes), axes))


def margin_axes(array: Atomic, margin: Any, what: str) -> list[int]:
    """Dimensions given by number or by title, counted from 0."""
    given, count = cells_of(margin, what), array.values.ndim
    if given.kind == "character":
        titles = list(array.titles or ())
        axes = [titles.index(title) if title in titles else -1 for title in texts_of(given)]
    else:
        axes = [int(number) - 1 for number in numeric_vector(margin, what)]
    if not axes or len(set(axes)) < len(axes) or not all(0 <= axis < count for axis in axes):
        raise RlikeError(f"'{what}' must pick among the {count} dimensions, by number or title")
    return axes


def along_axes(array: Atomic, values: np.ndarray, axes: list[int]) -> Atomic:
    """`values` under the names that `array` has along `axes`."""
    return array.but(
        values=values,
        names=tuple(array.names_of(axis) for axis in axes),
        titles=array.titles and tuple(array.titles[axis] for axis in axes),
        rows=array.rows if axes[0] == 0 else None,
        attributes=None,
    )


def lettered(array: Atomic) -> Atomic:
    """With the names A to Z, A1 and so on along each dimension that has none."""
    names = [array.names_of(axis) for axis in range(array.values.ndim)]
    for axis, size in enumerate(array.values.shape):
        if names[axis] is None:
            names[axis] = labels(
                chr(ord("A") + at % 26) + str(at // 26 or "") for at in range(size)
            )
    return array.but(names=tuple(names))


@r_function
def diag(
    x: Any = None, nrow: int | None = None, ncol: int | None = None, names: bool = True
) -> Any:
    """R's `diag`: the diagonal of a matrix, or a matrix with a given diagonal.

    Args:
        x: A matrix; the values for the diagonal; or, alone, the size of an identity matrix.
        nrow: How many rows the new matrix has.
        ncol: How many columns; by default `nrow`.
        names: Whether a diagonal keeps the names that its matrix's rows and columns share.

    >>> diag(2)
         [,1] [,2]
    [1,]    1    0
    [2,]    0    1
    """
    given, named = shaped(cells_of(1 if x is None else x)), one_flag(names, "names")
    if given.values.ndim == 2:
        if nrow is not None or ncol is not None:
            raise RlikeError("'nrow' or 'ncol' cannot be specified when 'x' is a matrix")
        return wrap(_diagonal(given if named else given.but(names=())))
    if given.values.ndim > 2 or not given.is_numeric:
        raise RlikeError("'x' must be a matrix, or the numbers for a diagonal")
    if nrow is None and len(given) == 1:
        given, nrow = Atomic(np.ones(1), "double"), one_integer(given, "x", 0)
    height = len(given) if nrow is None else one_integer(nrow, "nrow", 0)
    width = height if ncol is None else one_integer(ncol, "ncol", 0)
    check_cells(height * width, "the matrix")
    if len(given) not in (1, min(height, width)):
        raise RlikeError(f"'x' has {len(given)} values for a diagonal of {min(height, width)}")
    values = np.zeros((height, width), given.values.dtype)
    np.fill_diagonal(values, given.values)
    return wrap(Atomic(values, given.kind))


def _diagonal(square: Atomic) -> Atomic:
    values = square.values.diagonal().copy()
    rows, columns = (None if n is None else n[: len(values)] for n in square.names or (None, None))
    alike = rows is not None and columns is not None and label_texts(rows) == label_texts(columns)
    return Atomic(values, square.kind, (rows,) if alike else ())


@r_function
def set_diag(x: Any, value: Any) -> Any:
    """R's `diag(x) <- value`: a copy of the matrix `x` with another diagonal.

    >>> set_diag(matrix(1, 2, 2), 0)
         [,1] [,2]
    [1,]    0    1
    [2,]    1    0
    """
    return wrap(replaced(shaped(cells_of(x)), (np.eye(*_shape(x), dtype=bool),), value))


def _shape(x: Any) -> tuple[int, int]:
    shape = shaped(cells_of(x)).values.shape
    if len(shape) != 2:
        raise RlikeError("a matrix-like object is required as argument 'x'")
    return shape[0], shape[1]


@r_function
def upper_tri(x: Any, diag: bool = False) -> Any:
    """R's `upper.tri`: a mask of the cells of `x` above the diagonal, or on it with `diag`.

    >>> ix(matrix(seq(1, 9), 3))[upper_tri(diag(3))]
    [1] 4 7 8
    """
    return wrap(Atomic(~np.tri(*_shape(x), -one_flag(diag, "diag"), bool), "logical"))


@r_function
def lower_tri(x: Any, diag: bool = False) -> Any:
    """R's `lower.tri`: a mask of the cells of `x` below the diagonal, or on it with `diag`.

    >>> ix(matrix(seq(1, 9), 3))[lower_tri(diag(3))]
    [1] 2 3 6
    """
    return wrap(Atomic(np.tri(*_shape(x), one_flag(diag, "diag") - 1, bool), "logical"))


@r_function
def row(x: Any) -> Any:
    """R's `row`: the row number of each cell of the matrix `x`.

    >>> as_vector(row(diag(2)))
    [1] 1 2 1 2
    """
    return wrap(Atomic(np.indices(_shape(x))[0] + 1, "integer"))


@r_function
def col(x: Any) -> Any:
    """R's `col`: the column number of each cell of the matrix `x`.

    >>> as_vector(col(diag(2)))
    [1] 1 1 2 2
    """
    return wrap(Atomic(np.indices(_shape(x))[1] + 1, "integer"))


@r_function
def drop(x: Any) -> Any:
    """R's `drop`: `x` without its dimensions of extent one.

    >>> drop(cbind(c(a=1, b=2)))
    a b
    1 2
    """
    given = shaped(cells_of(x))
    return wrap_copy(drop_dimensions(given) if given.values.ndim > 1 else given)
