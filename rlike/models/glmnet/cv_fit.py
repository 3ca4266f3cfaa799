"""`cv_glmnet`: R's signature, its seeded folds and its warnings."""

import inspect
from dataclasses import replace
from typing import Any

import numpy as np

from rlike.errors import RlikeError, warn
from rlike.language.arguments import Formals, choose, r_function
from rlike.language.calls import Call, capture_call
from rlike.models.glmnet.cv_result import CvGlmnet
from rlike.models.glmnet.fit import glmnet
from rlike.models.glmnet.inputs import check_class_sizes, read_problem, read_weights
from rlike.models.glmnet.measures import read_measure
from rlike.models.glmnet.result import Glmnet, warn_if_cut_short
from rlike.numerics.limits import check_cells
from rlike.numerics.sampling import draw_without_replacement
from rlike.values.checks import numeric_vector, one_flag, one_integer

_GLMNET = Formals(inspect.unwrap(glmnet), {})
_DEFAULTS = {name: each.default for name, each in inspect.signature(glmnet).parameters.items()}
_FEWEST_FOLDS = 3


@r_function
def cv_glmnet(
    x: Any,
    y: Any,
    weights: Any = None,
    offset: Any = None,
    lambda_: Any = None,
    type_measure: str = "default",
    nfolds: int = 10,
    foldid: Any = None,
    alignment: str = "lambda",
    grouped: bool = True,
    keep: bool = False,
    parallel: bool = False,
    gamma: Any = None,
    relax: bool = False,
    **options: Any,
) -> CvGlmnet:
    """R's `cv.glmnet`: chooses the penalty of a `glmnet` by cross-validation.

    Args:
        x, y, weights, offset, lambda_: As for `glmnet`.
        type_measure: "mse", "mae" or "deviance"; for classes also "class", and for two, "auc".
        nfolds: How many folds to draw from R's random stream.
        foldid: Each row's fold, from 1. Then nothing is drawn.
        alignment: "lambda" reads each fold at the full fit's lambdas, "fraction" at its steps.
        grouped: Whether the standard error is taken over folds, or over rows.
        keep: Whether to keep `fit_preval`, the held-out linear predictors, and `foldid`.
        parallel: Changes nothing: large problems always share their folds among the cores.
        gamma: As in R, it has no effect without `relax`, which is not implemented.
        options: The other arguments of `glmnet`, such as `alpha` and `family`.

    >>> mtcars = data("mtcars")
    >>> set_seed(1)
    >>> show(cv_glmnet(mtcars[["wt", "hp", "qsec"]], mtcars.mpg, nlambda=5).lambda_1se)
    [1] 0.5146981
    """
    call, by_position = capture_call(()), _aligns_by_position(alignment, lambda_ is not None)
    shared = {"weights": weights, "offset": offset, "lambda_": lambda_, "relax": relax}
    given = _GLMNET.match((x, y), options | shared)[0]
    sample, settings, labels = read_problem(_DEFAULTS | given)
    if settings.lambdas is not None and len(settings.lambdas) < 2:
        raise RlikeError("Need more than one value of lambda for cv.glmnet")
    one_flag(parallel, "parallel")
    measure, height = read_measure(type_measure, settings.family), len(sample.x)
    grouped, keep = one_flag(grouped, "grouped"), one_flag(keep, "keep")
    fold_of = _drawn_folds(nfolds, height) if foldid is None else _given_folds(foldid, height)
    folds = np.split(fold_of.argsort(kind="stable"), np.bincount(fold_of).cumsum()[:-1])
    if labels.class_codes is not None and labels.classes is not None:
        for rows in folds:
            check_class_sizes(np.delete(labels.class_codes, rows), labels.classes)
    measure, grouped = _for_fold_size(height / len(folds), measure, grouped)
    cells = settings.lambda_count * sample.y.shape[1] * (height + len(folds) * min(sample.x.shape))
    check_cells(cells, "the folds' paths", "Ask for fewer folds or lambdas.")

    from rlike.models.glmnet.cv_solver import Plan, cross_validate

    plan = Plan(folds, measure, grouped, by_position, keep, read_weights(weights, height))
    paths, curve = cross_validate(sample, settings, plan)
    for path in paths:
        warn_if_cut_short(path, settings)
    if any(np.isinf(path.lambdas[0]) for path in paths):
        raise RlikeError(
            "in some fold not even the first lambda was fitted: raise 'maxit' or 'pmax'"
        )
    full = Glmnet(paths[0], sample, settings, labels, _glmnet_call(call, options))
    return CvGlmnet(full, curve, measure, call, fold_of, labels.rows)


def _aligns_by_position(alignment: str, has_lambdas: bool) -> bool:
    by_position = choose(alignment, ("lambda", "fraction"), "alignment") == "fraction"
    if by_position and has_lambdas:
        warn(
            "fraction of path alignment not available if lambda given as argument; "
            "switched to alignment=`lambda`"
        )
    return by_position and not has_lambdas


def _drawn_folds(nfolds: Any, height: int) -> np.ndarray:
    count = one_integer(nfolds, "nfolds")
    _check_fold_count(min(count, height))
    return draw_without_replacement(height, height) % count


def _given_folds(foldid: Any, height: int) -> np.ndarray:
    numbers, fold_of = np.unique(numeric_vector(foldid, "foldid", height), return_inverse=True)
    if (numbers != np.arange(1, len(numbers) + 1)).any():
        raise RlikeError("'foldid' must number the folds 1, 2, 3 and so on, with none left out")
    _check_fold_count(len(numbers))
    return fold_of


def _check_fold_count(count: int) -> None:
    if count < _FEWEST_FOLDS:
        raise RlikeError("nfolds must be bigger than 3; nfolds=10 recommended")


def _for_fold_size(rows: float, measure: str, grouped: bool) -> tuple[str, bool]:
    """The measure and grouping that R falls back on when folds are small."""
    if measure == "auc" and rows < 10:
        warn(
            "Too few (< 10) observations per fold for type.measure='auc' in cv.lognet; changed to "
            "type.measure='deviance'. Alternatively, use smaller value for nfolds"
        )
        measure = "deviance"
    if grouped and rows < 3:
        warn("Option grouped=FALSE enforced in cv.glmnet, since < 3 observations per fold")
        grouped = False
    return measure, grouped


def _glmnet_call(call: Call, options: dict[str, Any]) -> Call:
    passed = {k: code for k, code in call.arguments.items() if k in options or k in _DEFAULTS}
    return replace(call, function="glmnet", arguments=passed)
