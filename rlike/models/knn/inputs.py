"""The training rows and the queries, as checked matrices in row order."""

from typing import Any

import numpy as np

from rlike.errors import RlikeError
from rlike.values.checks import check_squarable, numeric_matrix, positions_by_name
from rlike.values.frames import is_frame
from rlike.values.reading import read


def training_rows(train: Any) -> tuple[np.ndarray, list[str] | None]:
    """The values and the names of their columns."""
    matrix = numeric_matrix(train, "train", scans=False)
    return _complete(matrix.values, matrix.column_names, "train"), matrix.column_names


def query_rows(test: Any, names: list[str] | None, width: int) -> np.ndarray:
    """A vector is one row, or for one variable many. Columns go by name if any name is shared."""
    if not is_frame(test):
        test = read(test, "test")
        if test.values.ndim == 1 and width > 1:
            test = test.but(values=test.values[None], names=(None, test.names_of()), rows=None)
    matrix = numeric_matrix(test, "test", scans=False)
    values, own = matrix.values, matrix.column_names
    if values.shape[1] != width:
        raise RlikeError(
            f"dims of 'test' and 'train' differ: they have {values.shape[1]} and {width} columns"
        )
    if names and own and own != names and (set(names) & set(own)) - {""}:
        values, own = values[:, positions_by_name(own, names, "test")], names
    return _complete(values, own, "test")


def _complete(values: np.ndarray, names: list[str] | None, what: str) -> np.ndarray:
    try:
        check_squarable(values, names or what)
    except RlikeError as error:
        if np.isnan(values).any():
            raise RlikeError(f"no missing values are allowed in '{what}': {error}") from None
        raise
    return values if values.flags.carray else np.array(values, order="C")
