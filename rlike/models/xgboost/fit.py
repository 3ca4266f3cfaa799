"""xgb_train(), and the short form xgboost()."""

from dataclasses import replace
from typing import Any

import numpy as np

from rlike.errors import RlikeError
from rlike.language.arguments import r_function
from rlike.language.calls import capture_call
from rlike.models.xgboost.library import read_parameters
from rlike.models.xgboost.matrix import DMatrix, checked_matrix, xgb_DMatrix
from rlike.models.xgboost.result import XgbBooster, Xgboost
from rlike.models.xgboost.rounds import Run, Watch, boost
from rlike.numerics.sampling import draw_with_replacement, draw_without_replacement
from rlike.values.checks import numeric_vector, one_flag, one_integer
from rlike.values.coercion import to_double, to_factor
from rlike.values.reading import read
from rlike.values.results import list_items

_LARGEST_SEED = 2**31 - 1
_CALL_ORDER = (
    *("x", "y", "objective", "nrounds", "max_depth", "learning_rate", "min_child_weight"),
    *("min_split_loss", "reg_lambda", "weights", "verbosity", "monitor_training", "eval_set"),
    *("early_stopping_rounds", "print_every_n", "eval_metric", "nthreads", "seed", "reg_alpha"),
    *("booster", "subsample", "colsample_bytree"),
)


@r_function
def xgb_train(
    params: Any = None,
    data: Any = None,
    nrounds: int | None = None,
    evals: Any = None,
    *,
    verbose: int = 1,
    print_every_n: int = 1,
    early_stopping_rounds: int | None = None,
    maximize: bool | None = None,
    xgb_model: Any = None,
    watchlist: Any = None,
    **more: Any,
) -> XgbBooster:
    """R's `xgb.train`: boosted trees from the XGBoost library. It needs `rlike[xgboost]`.

    Args:
        params: A dict of XGBoost's parameters. Without a `seed`, one is drawn from R's stream.
        data: An `xgb_DMatrix` with a label.
        nrounds: How many rounds to boost.
        evals: A dict of further `xgb_DMatrix` to score after each round; once `watchlist`.
        verbose, print_every_n: Whether to print those scores, and how often.
        early_stopping_rounds: Stop once the last score has not improved for so many rounds.
        maximize: Whether a higher score is better; by default, as suits the metric.
        xgb_model: A fit to carry on from.
        more: Further parameters, as if they were in `params`.

    >>> mtcars = data("mtcars")
    >>> train = xgb_DMatrix(mtcars[["wt", "hp"]], label=mtcars.mpg)
    >>> fit = xgb_train(dict(max_depth=2), train, 2, evals=dict(train=train))
    [1] train-rmse:4.658809
    [2] train-rmse:3.734438
    """
    call, train = capture_call((), passed_on=("watchlist",)), checked_matrix(data, "data")
    parameters = read_parameters(params, more)
    if xgb_model is not None and not isinstance(xgb_model, XgbBooster):
        raise RlikeError("'xgb_model' must be a fit from xgb_train() or xgboost()")
    train = train if xgb_model is None else train.conformed(xgb_model.coding, "data")
    coding = train.predictors.coding
    watched = _named_sets(watchlist if evals is None else evals, train)
    watch = Watch.of(verbose, print_every_n, early_stopping_rounds, maximize)
    if "seed" not in parameters:
        parameters["seed"] = int(draw_with_replacement(_LARGEST_SEED, 1)[0]) + 1
    earlier = xgb_model and xgb_model.booster
    (booster,), history = boost(parameters, [Run(train, watched)], nrounds, watch, earlier)
    return XgbBooster(call, booster, coding, history)


def _named_sets(evals: Any, train: DMatrix) -> dict[str, DMatrix]:
    items = [] if evals is None else list_items(evals)
    if items is None or not all(name for name, _ in items):
        raise RlikeError("each element of 'evals' must have a name, as in dict(test=dtest)")
    coding = train.predictors.coding
    return {name: checked_matrix(data, name).conformed(coding, name) for name, data in items}


@r_function
def xgboost(
    x: Any = None,
    y: Any = None,
    objective: str | None = None,
    nrounds: int = 100,
    *,
    weights: Any = None,
    verbosity: int | None = None,
    monitor_training: bool | None = None,
    eval_set: Any = None,
    early_stopping_rounds: int | None = None,
    print_every_n: int = 1,
    nthreads: int | None = None,
    **more: Any,
) -> Xgboost:
    """R's `xgboost`: boosted trees straight from a matrix or frame. It needs `rlike[xgboost]`.

    Args:
        x, y: The predictors and the response; a factor or logical `y` is classified. The older
            `data=` and `label=` serve too, and `x` may be an `xgb_DMatrix` with its label.
        objective: XGBoost's loss; by default the usual one for `y`.
        nrounds: How many rounds to boost.
        weights: Case weights.
        verbosity: Above 0, scores are printed, at every `print_every_n` rounds; once `verbose`.
        monitor_training: Whether the training rows are scored; by default, if scores are printed.
        eval_set: Rows to hold out and score: their positions, or the share of them to draw.
        early_stopping_rounds: Stop once the last score has not improved for so many rounds.
        nthreads: How many threads to use.
        more: XGBoost's parameters, such as `max_depth` and `eta`, or a dict of them as `params`.

    >>> iris = data("iris")
    >>> fit = xgboost(iris[["Petal.Width"]], iris.Species, nrounds=3)
    >>> predict(fit, data_frame(Petal_Width=c(0.2, 2)), type="class")
    [1] setosa    virginica
    Levels: setosa versicolor virginica
    """
    call = capture_call(())
    ordered = {name: call.arguments[name] for name in _CALL_ORDER if name in call.arguments}
    x, y = _either(x, more, "data"), _either(y, more, "label")
    verbosity, params = _either(verbosity, more, "verbose"), more.pop("params", None)
    data, classes = _labelled(x, y, _either(weights, more, "weight"))
    parameters = read_parameters(params, more | {"objective": objective, "nthreads": nthreads})
    _choose_objective(parameters, classes)
    verbose = eval_set is not None if verbosity is None else one_integer(verbosity, "verbosity") > 0
    watch = Watch.of(verbose, print_every_n, early_stopping_rounds)
    train, watched = (data, {}) if eval_set is None else _held_out(data, eval_set)
    monitors = verbose or bool(watch.patience and not watched)
    if monitors if monitor_training is None else one_flag(monitor_training, "monitor_training"):
        watched = {"train": train} | watched
    (booster,), history = boost(parameters, [Run(train, watched)], nrounds, watch)
    call = replace(call, arguments=ordered | call.arguments)
    fit = Xgboost(call, booster, data.predictors.coding, history)
    fit.objective, fit.classes = parameters["objective"], classes
    return fit


def _either(value: Any, more: dict[str, Any], older_name: str) -> Any:
    if value is not None and older_name in more:
        raise RlikeError(f"'{older_name}' is an older name for an argument that is also given")
    return more.pop(older_name, value)


def _labelled(x: Any, y: Any, weights: Any) -> tuple[DMatrix, tuple[str, ...]]:
    """The data, and the names of the classes if the response has some."""
    if isinstance(x, DMatrix) and y is None and weights is None:
        return checked_matrix(x, "x"), ()
    if x is None or y is None or isinstance(x, DMatrix):
        raise RlikeError("give 'x' and 'y', or else one xgb_DMatrix that holds its own label")
    response = read(y, "y")
    if response.kind in ("integer", "double"):
        return xgb_DMatrix(x, response, weights), ()
    classes = to_factor(response)
    if len(classes.levels) < 2:
        raise RlikeError("'y' has less than 2 levels")
    return xgb_DMatrix(x, to_double(classes) - 1, weights), classes.levels


def _choose_objective(parameters: dict[str, Any], classes: tuple[str, ...]) -> None:
    usual = ("reg:squarederror", "", "binary:logistic", "multi:softprob")[min(len(classes), 3)]
    objective = parameters.setdefault("objective", usual)
    if classes and (
        objective.partition(":")[0] != usual.partition(":")[0] or "softmax" in objective
    ):
        raise RlikeError(f"the objective for {len(classes)} classes is {usual}, not {objective}")
    if len(classes) > 2:
        parameters["num_class"] = len(classes)


def _held_out(data: DMatrix, eval_set: Any) -> tuple[DMatrix, dict[str, DMatrix]]:
    given, count = numeric_vector(eval_set, "eval_set"), data.shape[0]
    if len(given) == 1 and 0 < given[0] < 1:
        held, train = np.split(draw_without_replacement(count, count), [round(count * given[0])])
    else:
        held = np.array([one_integer(at, "eval_set", 1, count) - 1 for at in given.tolist()], int)
        train = np.delete(np.arange(count), held)
    if not len(train) or not len(held):
        raise RlikeError("'eval_set' must leave some rows to train on, and hold some out")
    return data.of_rows(train), {"eval": data.of_rows(held)}
