"""gbm() and gbm_fit(): check the arguments, cross-validate, and boost."""

import math
from typing import Any, NamedTuple

import numpy as np

from rlike.errors import RlikeError, warn
from rlike.formulas.fits import CODE_ARGUMENTS, Recipe
from rlike.formulas.frame import build_frame
from rlike.formulas.predictors import Predictors, frame_predictors, plain_predictors
from rlike.language.arguments import argument_hints, r_function
from rlike.language.calls import capture_call
from rlike.models.gbm import records
from rlike.models.gbm.folds import Validation, cross_validate, draw_folds
from rlike.models.gbm.layout import trace_lines
from rlike.models.gbm.records import Data, Settings
from rlike.models.gbm.response import check_predictors, chosen_loss, coded_response, directions_of
from rlike.models.gbm.result import Gbm, GbmFormula, Options, Problem
from rlike.models.gbm.solver import Booster, run
from rlike.numerics import stream
from rlike.numerics.sums import r_sum
from rlike.values.atomic import Atomic
from rlike.values.checks import numeric_vector, one_flag, one_integer, one_number
from rlike.values.frames import is_frame
from rlike.values.reading import read


class _Response(NamedTuple):
    values: Atomic
    name: str
    weights: np.ndarray | None
    offset: np.ndarray | None


@r_function
@argument_hints(subset="Pass the rows themselves, as in data=ix(d)[train, :].")
def gbm(
    formula: Any,
    distribution: Any = None,
    data: Any = None,
    weights: Any = None,
    var_monotone: Any = None,
    n_trees: int = 100,
    interaction_depth: int = 1,
    n_minobsinnode: int = 10,
    shrinkage: float = 0.1,
    bag_fraction: float = 0.5,
    train_fraction: float = 1.0,
    cv_folds: int = 0,
    keep_data: bool = True,
    verbose: bool = False,
    class_stratify_cv: bool | None = None,
    n_cores: int | None = None,
) -> GbmFormula:
    """R's `gbm::gbm`: gradient boosted trees, the same as R's after the same `set_seed`.

    Args:
        formula: The response and the predictors, which may have missing values.
        distribution: "gaussian", "bernoulli", "poisson", "adaboost" or "multinomial". If it is
            left out, it is guessed from the response.
        data: The frame that holds the variables.
        weights: Case weights, as values or as R code.
        var_monotone: For each predictor, 1 or -1 if the fit must rise or fall in it, or else 0.
        n_trees: How many trees to add.
        interaction_depth: The splits in each tree.
        n_minobsinnode: The fewest rows on each side of a split.
        shrinkage: The learning rate.
        bag_fraction: The share of the training rows drawn for each tree.
        train_fraction: This share of the rows, from the top, trains; the rest give `valid_error`.
        cv_folds: Above 1, the folds that give `cv_error`.
        keep_data: Whether `predict` can do without `newdata`.
        verbose: Whether to print the errors by iteration.
        class_stratify_cv: Whether each fold has its share of each class; by default, only for
            multinomial.
        n_cores: As in R, 1 prints each fold's number and starts the final fit from the last
            fold's random stream. It does not set the number of threads.

    >>> set_seed(1)
    >>> fit = gbm("eruptions ~ waiting", "gaussian", data("faithful"), n_trees=50)
    >>> predict(fit, data_frame(waiting=c(50, 80)), n_trees=50)
    [1] 2.007735 4.307439
    """
    call = capture_call(CODE_ARGUMENTS)
    arguments = {name: value for name, value in locals().items() if name in call.arguments}
    if is_frame(distribution):
        raise RlikeError("gbm's second argument is 'distribution': name the frame, as in data=d")
    frame = build_frame(formula, data, weights=weights, na_action="na.pass")
    for label, term in zip(frame.terms.labels, frame.terms.members):
        if len(term) > 1:
            raise RlikeError(f"gbm finds interactions itself: drop '{label}' from the formula")
    options = _options(n_trees, interaction_depth, n_minobsinnode, shrinkage, bag_fraction)
    response = _Response(frame.response, frame.response_name, frame.weights, frame.offset)
    problem = _problem(frame_predictors(frame), response, distribution, var_monotone)
    share = one_number(train_fraction, "train_fraction", 0, 1)
    settings = _settings(problem, options, math.floor(share * frame.row_count))
    fold_count = one_integer(cv_folds, "cv_folds", 0, settings.train_count)
    validation = None
    if fold_count > 1:
        in_turn = n_cores is not None and one_integer(n_cores, "n_cores", 1) == 1
        by_class = _stratifies(class_stratify_cv, problem.loss)
        validation = _validated(problem, options, settings, fold_count, by_class, in_turn)
    booster = _boosted(problem, options, settings, verbose)
    fit = GbmFormula(problem, options, booster, one_flag(keep_data, "keep_data"), validation)
    fit.train_fraction, fit.cv_folds = share, float(fold_count)
    del arguments["formula"]
    fit.call, fit.blueprint, fit.recipe = call, frame.blueprint, Recipe.of(gbm, **arguments)
    return fit


@r_function
def gbm_fit(
    x: Any,
    y: Any,
    offset: Any = None,
    *,
    distribution: Any = "bernoulli",
    w: Any = None,
    var_monotone: Any = None,
    n_trees: int = 100,
    interaction_depth: int = 1,
    n_minobsinnode: int = 10,
    shrinkage: float = 0.001,
    bag_fraction: float = 0.5,
    nTrain: int | None = None,
    keep_data: bool = True,
    verbose: bool = True,
    response_name: str = "y",
) -> Gbm:
    """R's `gbm::gbm.fit`: `gbm` for a frame or matrix `x` and a response `y`.

    `offset` is added to the link, `w` holds case weights, and the first `nTrain` rows train. The
    other arguments are those of `gbm`; as in R, `shrinkage` and `verbose` have other defaults.

    `response_name` is the name that the fit keeps for `y`.

    >>> faithful = data("faithful")
    >>> gbm_fit(faithful[["waiting"]], faithful.eruptions, distribution="gaussian", verbose=False)
    A gradient boosted model with gaussian loss function.
    100 iterations were performed.
    There were 1 predictors of which 1 had non-zero influence.
    """
    predictors, values = plain_predictors(x), read(y, "y")
    count = predictors.row_count
    if len(values) != count:
        raise RlikeError(f"'x' has {count} rows, but 'y' has length {len(values)}")
    weights = None if w is None else numeric_vector(w, "w", count)
    if weights is not None and ((weights < 0).any() or not weights.any()):
        raise RlikeError("negative weights not allowed in 'w', and some must be positive")
    offset = None if offset is None else numeric_vector(offset, "offset", count)
    options = _options(n_trees, interaction_depth, n_minobsinnode, shrinkage, bag_fraction)
    response = _Response(values, str(response_name), weights, offset)
    problem = _problem(predictors, response, distribution, var_monotone)
    train_count = count if nTrain is None else one_integer(nTrain, "nTrain", 1, count)
    booster = _boosted(problem, options, _settings(problem, options, train_count), verbose)
    return Gbm(problem, options, booster, one_flag(keep_data, "keep_data"))


def _options(n_trees: Any, depth: Any, least: Any, shrinkage: Any, bag_fraction: Any) -> Options:
    return Options(
        one_integer(n_trees, "n_trees", 1),
        one_integer(depth, "interaction_depth", 1, records.MAX_DEPTH),
        one_integer(least, "n_minobsinnode", 0),
        one_number(shrinkage, "shrinkage", 0, 1e6),
        one_number(bag_fraction, "bag_fraction", 0, 1),
    )


def _problem(
    predictors: Predictors, response: _Response, distribution: Any, var_monotone: Any
) -> Problem:
    loss, count = chosen_loss(distribution, response.values), predictors.row_count
    y, classes = coded_response(response.values, response.name, loss)
    check_predictors(predictors)
    weights = np.ones(count) if response.weights is None else response.weights
    if response.weights is not None:
        weights = weights * count / r_sum(weights)
    offset = (
        np.zeros(count) if response.offset is None else numeric_vector(response.offset, "offset")
    )
    directions = directions_of(var_monotone, predictors)
    data = Data(predictors.values, predictors.coding.level_counts(), directions, y, offset, weights)
    return Problem(data, predictors.coding, loss, response.name, classes)


def _settings(problem: Problem, options: Options, train_count: int) -> Settings:
    bagged = train_count * options.bag_fraction
    if bagged <= 2 * options.least + 1:
        raise RlikeError(
            "The data set is too small or the subsampling rate is too large: "
            "`nTrain * bag.fraction <= 2 * n.minobsinnode + 1`. "
            f"With {train_count} training rows, lower n_minobsinnode or raise bag_fraction"
        )
    depth, least, shrinkage = options.depth, options.least, options.shrinkage
    return Settings(problem.loss, depth, least, shrinkage, train_count, math.floor(bagged))


def _stratifies(asked: Any, loss: int) -> bool:
    if asked is None:
        return loss == records.MULTINOMIAL
    if loss in (records.BERNOULLI, records.MULTINOMIAL):
        return one_flag(asked, "class_stratify_cv")
    warn(
        "You can only use class.stratify.cv when distribution is bernoulli or multinomial. Ignored."
    )
    return False


def _validated(
    problem: Problem, options: Options, whole: Settings, count: int, by_class: bool, in_turn: bool
) -> Validation:
    folds = draw_folds(problem.data, whole, count, by_class)
    sizes = np.bincount(folds).tolist()
    settings = [_settings(problem, options, len(folds) - size) for size in sizes]
    if in_turn:
        print("\n".join(f"CV: {fold + 1} " for fold in range(count)))
    validation = cross_validate(problem.data, folds, settings, options.iterations)
    if in_turn:
        stream.set_state(validation.last_state)
    return validation


def _boosted(problem: Problem, options: Options, settings: Settings, verbose: Any) -> Booster:
    verbose = one_flag(verbose, "verbose")
    with stream.borrowed_state() as state:
        booster = Booster(problem.data, settings, options.iterations, state)
        run([booster], "gbm")
    if verbose:
        print("\n".join(trace_lines(booster.curves(), options.shrinkage)))
    return booster
