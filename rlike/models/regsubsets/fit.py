"""`regsubsets`: R's signature, its checks, and the limit on exhaustive search."""

from dataclasses import replace
from typing import Any

import numpy as np

from rlike.errors import RlikeError, warn
from rlike.formulas.rewriting import is_formula
from rlike.language.arguments import choose, r_function
from rlike.language.calls import capture_call
from rlike.models.regsubsets.design import from_formula, from_matrix
from rlike.models.regsubsets.result import Regsubsets
from rlike.models.regsubsets.solver import Request, Subset, select
from rlike.numerics.least_squares import joint_triangle, solution_of
from rlike.numerics.threads import one_blas_thread
from rlike.values.atomic import labels
from rlike.values.checks import one_flag, one_integer, one_number
from rlike.values.subscripts import locate

_METHODS = ("exhaustive", "backward", "forward", "seqrep")
_BIG_COLUMNS, _BIG_NBEST = 50, 40
_MOST_NBEST = 10_000
MOST_COLUMNS = {1: 1000, 2: 1000, 3: 300, 4: 150, 5: 100, 6: 80, 7: 70, 8: 65}
"""By the size of the largest subset, the limit on the columns of an exhaustive search."""
MOST_COLUMNS_AT_ANY_SIZE = 50


@r_function
def regsubsets(
    x: Any,
    y: Any = None,
    weights: Any = None,
    nbest: int = 1,
    nvmax: int | None = 8,
    force_in: Any = None,
    force_out: Any = None,
    intercept: bool = True,
    method: str = "exhaustive",
    really_big: bool = False,
    nested: bool | None = None,
    *,
    data: Any = None,
    subset: Any = None,
    na_action: Any = "na.omit",
) -> Regsubsets:
    """R's `regsubsets` from leaps: the columns that fit best, for each size of model.

    Args:
        x: A formula, or a numeric matrix.
        y: The response of a matrix. After a formula, this place holds `data`.
        weights: One for each row.
        nbest: How many subsets of each size to keep.
        nvmax: The largest size; None means all the columns.
        force_in, force_out: Columns, by number or name, that every model has or lacks.
        intercept: Whether every model has one.
        method: "exhaustive", "forward" or "backward".
        really_big: Must be True for an exhaustive search of 50 columns or more, as in R. It
            also lets a search run on where it would give up after a minute or so.
        nested: False lets a stepwise search also report the first few columns, if they fit better.
        data, subset, na_action: As for `lm`.

    >>> coef(regsubsets("mpg ~ .", data=data("mtcars")), 3)
    (Intercept)          wt        qsec          am
       9.617781   -3.916504    1.225886    2.935837
    """
    call = None
    if is_formula(x):
        if y is not None and data is not None:
            raise RlikeError("a formula names its own response: give no 'y'")
        written = capture_call(("x", "subset", "weights"), as_written=True)
        call = replace(written, function="regsubsets.formula")
        sample = from_formula(x, y if data is None else data, weights, subset, na_action)
    elif data is not None or subset is not None:
        raise RlikeError("'data' and 'subset' go with a formula, but 'x' is none")
    else:
        sample = from_matrix(x, y, weights)
    design, columns, response, case_weights = sample
    width, per_size = len(design.names), one_integer(nbest, "nbest", 1, _MOST_NBEST)
    request = Request(
        method=choose(method, _METHODS, "method"),
        per_size=per_size,
        largest=width if nvmax is None else int(min(one_number(nvmax, "nvmax", 1), width)),
        forced_in=_marked(force_in, design.names, "force_in"),
        forced_out=_marked(force_out, design.names, "force_out"),
        intercept=one_flag(intercept, "intercept"),
        really_big=one_flag(really_big, "really_big"),
    )
    _check_request(request)
    joint = _triangle(columns, response, case_weights, request)
    independent = solution_of(joint).kept
    request = _within_rank(request, independent)
    on_path = per_size == 1 and (nested is None or one_flag(nested, "nested"))
    subsets = select(joint, request, independent, on_path)
    if request.method != "exhaustive" and not on_path:
        path = select(joint, replace(request, per_size=1), independent, True)
        _warn_of_better_initial_models(subsets, path, request.intercept)
    return Regsubsets(design, request, joint, len(columns), subsets, call)


def _marked(chosen: Any, names: list[str], what: str) -> np.ndarray:
    marks = np.zeros(len(names), bool)
    if chosen is not None:
        try:
            positions = locate(chosen, len(names), labels(names), "columns")
        except RlikeError as error:
            raise RlikeError(f"'{what}' must pick columns of the design: {error}") from None
        if (positions < 0).any():
            raise RlikeError(f"'{what}' has missing values")
        marks[positions] = True
    return marks


def _check_request(request: Request) -> None:
    if request.method == "seqrep":
        raise RlikeError('method="seqrep" is not implemented: use "exhaustive" or "forward"')
    if np.count_nonzero(request.forced_in & request.forced_out):
        raise RlikeError("Can't force the same variable in and out")
    if request.largest_free < 1:
        raise RlikeError("'force_in', 'force_out' and 'nvmax' leave no column to choose")
    if request.method != "exhaustive":
        return
    advice = "Lower 'nvmax', or give method=\"forward\""
    most = MOST_COLUMNS.get(request.largest_free, MOST_COLUMNS_AT_ANY_SIZE)
    if request.free > most:
        raise RlikeError(
            f"the limit of an exhaustive search up to size {request.largest_free} is {most} "
            f"columns, but there are {request.free}. {advice}"
        )
    if not request.really_big and (request.free >= _BIG_COLUMNS or request.per_size > _BIG_NBEST):
        raise RlikeError(f"Exhaustive search will be S L O W, must specify really.big=T. {advice}")


@one_blas_thread
def _triangle(
    x: np.ndarray, y: np.ndarray, weights: np.ndarray | None, request: Request
) -> np.ndarray:
    """Of the intercept and the columns in `request.order`, with the response beside them."""
    design = np.empty((len(x), x.shape[1] + request.intercept), order="F")
    design[:, 0] = 1
    reordered = request.free < x.shape[1]
    design[:, request.intercept :] = x[:, request.order] if reordered else x
    joint = joint_triangle(design, y, None if weights is None else np.sqrt(weights))
    if not np.abs(joint).max() < 1e150:
        raise RlikeError("the data are too large to square: rescale them")
    return joint


def _within_rank(request: Request, independent: np.ndarray) -> Request:
    """Warns of dependent columns as R does, and asks for no model beyond the rank."""
    if not (lost := len(request.forced_in) + request.intercept - len(independent)):
        return request
    if (independent < request.forced).sum() < request.forced:
        raise RlikeError("Linear dependency in force.in variable(s)")
    warn(f"{lost}  linear dependencies found")
    rank = int((independent < request.forced + request.free).sum())
    if rank == request.forced:
        raise RlikeError("no column is left to choose: all are constant or dependent")
    if request.largest > rank - request.intercept and independent[-1] == len(independent) - 1:
        warn(f"nvmax reduced to  {rank - request.intercept}")
    return replace(request, largest=min(request.largest, rank - request.intercept))


def _warn_of_better_initial_models(
    found: list[Subset], path: list[Subset], intercept: bool
) -> None:
    best = {len(subset.columns): subset.columns for subset in reversed(found)}
    sizes = [str(len(columns) - intercept) for _, columns in path if columns != best[len(columns)]]
    if sizes:
        warn(f"model with initial ({','.join(sizes)}) variables was better, and is reported")
