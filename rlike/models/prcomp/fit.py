"""`prcomp`."""

import math
from collections.abc import Callable
from typing import Any

import numpy as np

from rlike.errors import RlikeError, listing
from rlike.formulas.design import coding_of
from rlike.formulas.frame import build_frame
from rlike.formulas.rewriting import is_formula
from rlike.language.arguments import r_function
from rlike.language.calls import Call, capture_call
from rlike.models.distances.fit import rows_to_compare
from rlike.models.prcomp import solver
from rlike.models.prcomp.result import FormulaSource, Prcomp
from rlike.models.prcomp.solver import Standard
from rlike.numerics.threads import one_blas_thread
from rlike.values.checks import (
    NumericMatrix,
    check_finite,
    matching_matrix,
    numeric,
    one_flag,
    one_integer,
    one_number,
)


@r_function
def prcomp(
    x: Any = None,
    retx: Any = None,
    center: Any = True,
    scale_: Any = False,
    tol: float | None = None,
    rank_: int | None = None,
    *,
    formula: Any = None,
    data: Any = None,
    subset: Any = None,
    na_action: Any = None,
) -> Prcomp:
    """R's `prcomp`: the principal components of the columns of `x`, with R's signs.

    Args:
        x: A numeric matrix or frame; or a formula without a response, such as `"~ a + log(b)"`,
            in which case the second argument is `data`.
        retx: False leaves out the scores, `x`.
        center: True for the column means, False for none, or one number for each column.
        scale_: True for unit variances, False, or one divisor for each column.
        tol: Leaves out components whose standard deviation is at most `tol` times the first's.
        rank_: The most components to keep.
        formula: The formula, by name.
        data: The frame of the formula's variables.
        subset: The rows to use with a formula.
        na_action: What a formula does with incomplete rows; by default they are dropped.

    >>> prcomp(data("USArrests"), scale_=True).sdev
    [1] 1.5748783 0.9948694 0.5971291 0.4164494
    """
    source = None
    if formula is not None or is_formula(x):
        call = capture_call(("x", "formula"))
        if formula is None:
            formula, x, call = x, None, _renamed(call, "x", "formula")
        if data is None and x is not None:
            data, call = x, _renamed(call, "x", "data")
        elif data is None and not isinstance(retx, bool | None):
            data, retx, call = retx, None, _renamed(call, "retx", "data")
        matrix, source = _from_formula(formula, data, subset, na_action, call)
    elif x is None:
        raise RlikeError('argument "x" is missing, with no default')
    elif not (data is None and subset is None and na_action is None):
        raise RlikeError("'data', 'subset' and 'na_action' need a formula, such as \"~ .\"")
    else:
        matrix = rows_to_compare(x)
    wants_scores = retx is None or one_flag(retx, "retx")
    with one_blas_thread:
        standard = _standard(matrix, center, scale_)
        deviations, axes = solver.principal_axes(matrix.values, standard)
        axes = axes[:, : _kept_count(deviations, tol, rank_)]
        scores = solver.project(matrix.values, standard, axes) if wants_scores else None
    labelling = matrix.column_names, matrix.row_names, matrix.rows
    return Prcomp(deviations, axes, *standard, scores, *labelling, source)


def _renamed(call: Call, old: str, new: str) -> Call:
    codes = {new if name == old else name: code for name, code in call.arguments.items()}
    first = {
        name: codes[name] for name in ("formula", "data", "subset", "na_action") if name in codes
    }
    return Call(call.function, first | codes)


def _from_formula(
    formula: Any, data: Any, subset: Any, na_action: Any, call: Call
) -> tuple[NumericMatrix, FormulaSource]:
    frame = build_frame(
        formula, data, subset=subset, na_action="na.omit" if na_action is None else na_action
    )
    if frame.terms.has_response:
        raise RlikeError('response not allowed in formula: write it as "~ a + b"')
    if others := [name for name, each in frame.predictors if each.kind in ("factor", "logical")]:
        raise RlikeError(
            f"PCA applies only to numerical variables, which excludes {listing(others)}"
        )
    source = FormulaSource(call, frame.blueprint, coding_of(frame), frame.rows)
    names = source.coding.column_names[frame.terms.has_intercept :]
    if not names:
        raise RlikeError("the formula has no variables")
    values = source.matrix(frame)
    check_finite(values, names)
    return NumericMatrix(values, names, None, None), source


def _standard(matrix: NumericMatrix, center: Any, scale: Any) -> Standard:
    x = matrix.values
    shift = _per_column(center, "center", matrix, lambda: solver.column_means(x))
    centring = Standard(shift)
    divisor = _per_column(scale, "scale_", matrix, lambda: solver.root_mean_squares(x, centring))
    if divisor is not None and 0 in (divisors := divisor.tolist()):
        names = matrix.column_names or range(1, len(divisor) + 1)
        constant = listing(name for name, each in zip(names, divisors) if each == 0)
        raise RlikeError(f"cannot rescale a constant/zero column to unit variance: {constant}")
    if divisor is not None and not all(map(math.isfinite, divisors)):
        raise RlikeError(solver.TOO_LARGE)
    return Standard(shift, divisor)


def _per_column(
    given: Any, what: str, matrix: NumericMatrix, default: Callable[[], np.ndarray]
) -> np.ndarray | None:
    if isinstance(given, bool | np.bool_):
        return default() if given else None
    width = matrix.values.shape[1]
    if numeric(given, what).values.size != width:
        raise RlikeError(f"length of '{what}' must equal the number of columns of 'x'")
    return matching_matrix(given, matrix.column_names, width, what, False).values[0].copy()


def _kept_count(deviations: np.ndarray, tol: Any, rank: Any) -> int:
    count = len(deviations) if rank is None else one_integer(rank, "rank_", 1)
    if tol is not None:
        count = min(count, int((deviations > deviations[0] * one_number(tol, "tol", 0)).sum()))
    if not count:
        raise RlikeError("'tol' leaves no component: it must be under 1, and the data must vary")
    return count
