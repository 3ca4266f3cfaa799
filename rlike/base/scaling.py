"""`scale`: centring and scaling columns."""

from typing import Any

import numpy as np

from rlike.base.inputs import numbers_of
from rlike.base.margins import column_totals
from rlike.errors import RlikeError
from rlike.language.arguments import r_function
from rlike.printing.undefined import marked_undefined
from rlike.values.atomic import Atomic, label_texts
from rlike.values.checks import numeric, positions_by_name
from rlike.values.coercion import to_double
from rlike.values.wrapping import make_vector, wrap


@r_function
def scale(x: Any, center: Any = True, scale: Any = True) -> Any:
    """R's `scale`: centres and scales each column, and keeps both in printed attributes.

    Args:
        x: A numeric vector, matrix or frame.
        center: True for the column means, False for none, or one number for each column.
        scale: True for the root mean squares after centring, False, or one number a column.

    >>> ix(scale(c(2, 4, 9)))[:, 1]
    [1] -0.8320503 -0.2773501  1.1094004
    """
    given = numbers_of(x)
    matrix = given.as_matrix()
    values, attributes = np.array(to_double(matrix), order="F"), {}
    present = (~np.isnan(values)).sum(axis=0)
    with np.errstate(all="ignore"):
        if center is not False:
            means = column_totals(values, True, average=True) if center is True else center
            attributes["scaled:center"] = shift = _per_column(means, matrix, "center")
            values -= np.asarray(shift)
        if scale is not False:
            squares = column_totals(values * values, True, average=False)
            spreads = np.sqrt(squares / np.maximum(1, present - 1))
            divisor = _per_column(spreads if scale is True else scale, matrix, "scale")
            attributes["scaled:scale"] = divisor
            values /= np.asarray(divisor)
            if not np.all(np.asarray(divisor)):
                values = marked_undefined(values, to_double(matrix))
    if given.values.ndim == 1:
        column = given.holding(values[:, 0], "double")
        return wrap(column.but(column=given.column or "", scalar=False, attributes=attributes))
    return wrap(matrix.holding(values, "double").but(attributes=attributes))


def _per_column(value: Any, matrix: Atomic, what: str) -> Any:
    """One number for each column, matched by name where both sides have the same names."""
    given, columns = numeric(value, what), matrix.names_of(1)
    if given.values.size != matrix.values.shape[1]:
        raise RlikeError(f"length of '{what}' must equal the number of columns of 'x'")
    numbers, names = to_double(given).ravel(), given.names_of()
    if names is not None and columns is not None and names.is_unique:
        own, wanted = label_texts(names), label_texts(columns)
        if sorted(own) == sorted(wanted):
            numbers, names = numbers[positions_by_name(own, wanted, what)], columns
    return make_vector(numbers, columns if type(value) is np.ndarray else names)
