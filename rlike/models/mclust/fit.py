"""`Mclust` and `mclustBIC`."""

from dataclasses import replace
from typing import Any

import numpy as np

from rlike.base.inputs import texts_of
from rlike.errors import RlikeError, listing
from rlike.language.arguments import r_function
from rlike.language.calls import Call, capture_call
from rlike.models.mclust.criteria import BicTable
from rlike.models.mclust.models import DIAGONAL, MULTIVARIATE, UNIVARIATE
from rlike.models.mclust.result import MclustFit
from rlike.models.mclust.solver import refreshed, search_models
from rlike.numerics.limits import check_cells
from rlike.numerics.sampling import draw_without_replacement
from rlike.values.checks import NumericMatrix, numeric_matrix, numeric_vector, one_flag

_MOST_STARTING_ROWS = 2000
_LARGEST_VALUE = 1e60


@r_function
def Mclust(
    data: Any, G: Any = None, modelNames: Any = None, *, x: Any = None, verbose: bool = False
) -> MclustFit | None:
    """mclust's `Mclust`: the Gaussian mixture with the best BIC. None if every fit fails.

    Args:
        data: A numeric matrix, frame or vector.
        G: The numbers of components to try; by default 1 to 9.
        modelNames: The covariance models to try, from "EII" to "VVV", or "E" and "V" for one
            variable; by default all.
        x: The result of `mclustBIC` on the same data, whose fits are then used again.
        verbose: Accepted as in R, where it only draws a progress bar.

    >>> fit = Mclust(data("faithful"), G=2)
    >>> fit.modelName, fit.G
    ('VVE', 2)
    """
    call = capture_call(())
    one_flag(verbose, "verbose")
    matrix = _checked_data(data)
    table = _table(matrix, G, modelNames, x)
    if not (ranking := table.ranking()):
        return None
    best = ranking[0][1]
    z = best.mixture.memberships(matrix.values)
    mixture = refreshed(best, matrix.values, z, always=table.subset is not None)
    return MclustFit(call, matrix, _variable_names(matrix, call), table, best, mixture, z)


@r_function
def mclustBIC(
    data: Any, G: Any = None, modelNames: Any = None, *, x: Any = None, verbose: bool = False
) -> BicTable:
    """mclust's `mclustBIC`: the BIC of each model and number of components; NA where a fit fails.

    `data`, `G`, `modelNames`, `x` and `verbose` are as in `Mclust`.

    >>> ix(mclustBIC(data("faithful"), G=2, modelNames=c("EII", "VVV")))[1, :]
          EII       VVV
    -3452.998 -2322.192
    """
    one_flag(verbose, "verbose")
    return _table(_checked_data(data), G, modelNames, x)


def _checked_data(data: Any) -> NumericMatrix:
    matrix = numeric_matrix(data, "data")
    values = np.array(matrix.values, order="F")
    lowest, highest = values.min(axis=0), values.max(axis=0)
    if (lowest == highest).any():
        names = matrix.column_names or [f"column {at + 1}" for at in range(len(lowest))]
        constant = listing(name for name, low, high in zip(names, lowest, highest) if low == high)
        raise RlikeError(f"a mixture cannot be fitted to a constant column: drop {constant}")
    if max(highest.max(), -lowest.min()) > _LARGEST_VALUE:
        raise RlikeError("the values in 'data' are too large to compute with: rescale them")
    return replace(matrix, values=values)


def _variable_names(matrix: NumericMatrix, call: Call) -> list[str]:
    """Columns without names are called after the user's code."""
    code, width = call.arguments["data"], matrix.values.shape[1]
    return matrix.column_names or [code + str(at + 1) * (width > 1) for at in range(width)]


def _table(matrix: NumericMatrix, counts: Any, names: Any, earlier: Any) -> BicTable:
    x = matrix.values
    rows, width = x.shape
    if earlier is not None:
        if not isinstance(earlier, BicTable) or not np.array_equal(earlier.x, x):
            raise RlikeError("'x' must be the result of mclustBIC() on the same data")
        counts = earlier.counts if counts is None else counts
        names = earlier.model_names if names is None else names
    counts, names = _component_counts(counts, rows), _model_names(names, rows, width)
    check_cells(counts[-1] * rows, "the memberships")
    check_cells(sum(counts) * len(names) * width * width, "the covariance matrices")
    if earlier is None:
        is_large = rows > _MOST_STARTING_ROWS
        subset = draw_without_replacement(rows, _MOST_STARTING_ROWS) if is_large else None
    elif {*counts} <= {*earlier.counts} and {*names} <= {*earlier.model_names}:
        return replace(earlier, counts=counts, model_names=names)
    else:
        subset = earlier.subset
    return BicTable(counts, names, search_models(x, names, counts, subset), x, subset)


def _component_counts(given: Any, rows: int) -> list[int]:
    wanted = np.arange(1, 10) if given is None else np.unique(np.trunc(numeric_vector(given, "G")))
    if not len(wanted) or not 1 <= wanted[0] <= rows:
        raise RlikeError(f"'G' must hold numbers of components, from 1 to the {rows} rows")
    return wanted[wanted <= rows].astype(int).tolist()


def _model_names(given: Any, rows: int, width: int) -> list[str]:
    if given is None:
        return list(UNIVARIATE if width == 1 else MULTIVARIATE if rows > width else DIAGONAL)
    allowed = UNIVARIATE if width == 1 else MULTIVARIATE
    names = list(dict.fromkeys(texts_of(given, "modelNames")))
    if not names or any(name not in allowed for name in names):
        raise RlikeError(
            f"'modelNames' for {'one variable' if width == 1 else 'several variables'} "
            f"must be among {listing(allowed, 14)}, not {listing(names) or 'empty'}"
        )
    return names
