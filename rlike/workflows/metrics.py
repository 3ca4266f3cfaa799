"""Single figures of merit from caret and MLmetrics, each in its own package's argument order."""

from typing import Any

import numpy as np

from rlike.base.generics import r_generic
from rlike.base.ordering import ranks
from rlike.errors import RlikeError, listing, warn
from rlike.language.arguments import choose, r_function
from rlike.values.atomic import Atomic
from rlike.values.checks import numeric, one_flag
from rlike.values.coercion import to_factor
from rlike.values.frames import is_frame, read_matrix
from rlike.values.reading import read
from rlike.values.wrapping import make_vector
from rlike.workflows.agreement import Agreement, check_paired
from rlike.workflows.confusion import positive_level

_LEAST_CHANCE = 1e-15


def _vector(value: Any, what: str) -> Atomic:
    if value is None:
        raise RlikeError(f'argument "{what}" is missing, with no default')
    vector = read_matrix(value, what) if is_frame(value) else read(value, what)
    if vector.values.size != len(vector):
        raise RlikeError(f"'{what}' has several columns: pick one")
    return vector.bare()


def _numbers(pred: Any, obs: Any, na_rm: bool = False) -> tuple[np.ndarray, np.ndarray]:
    predicted, truth = numeric(_vector(pred, "pred"), "pred"), numeric(_vector(obs, "obs"), "obs")
    if len(predicted) == 1:  # a constant baseline, such as the training mean
        predicted = predicted.take(np.zeros(len(truth), np.intp))
    check_paired(predicted, truth)
    kept = ~(predicted.missing() | truth.missing()) if one_flag(na_rm, "na_rm") else slice(None)
    return predicted.values[kept].astype(float, copy=False), truth.values[kept].astype(
        float, copy=False
    )


@np.errstate(all="ignore")
def _mean_error(predicted: np.ndarray, truth: np.ndarray, size: np.ufunc) -> float:
    return float(size(predicted - truth).sum() / np.float64(len(truth)))


@np.errstate(all="ignore")
def _squared_correlation(predicted: np.ndarray, truth: np.ndarray) -> float:
    if len(truth) < 2 or not np.ptp(predicted) or not np.ptp(truth):
        return np.nan
    first, second = predicted - predicted.mean(), truth - truth.mean()
    return float((first @ second) ** 2 / (first @ first) / (second @ second))


def _either(caret: Any, mlmetrics: Any) -> Any:
    if caret is not None and mlmetrics is not None:
        raise RlikeError("give pred and obs, or y_pred and y_true, but not both")
    return mlmetrics if caret is None else caret


@r_function
def RMSE(
    pred: Any = None,
    obs: Any = None,
    na_rm: bool = False,
    *,
    y_pred: Any = None,
    y_true: Any = None,
) -> float:
    """caret's and MLmetrics' `RMSE`: the root mean squared error of `pred` against `obs`.

    `na_rm` drops incomplete pairs. `y_pred` and `y_true` are MLmetrics' names for the two.

    >>> RMSE(c(1, 2), c(3, 4))
    2.0
    """
    return (
        _mean_error(*_numbers(_either(pred, y_pred), _either(obs, y_true), na_rm), np.square) ** 0.5
    )


@r_function
def MAE(
    pred: Any = None,
    obs: Any = None,
    na_rm: bool = False,
    *,
    y_pred: Any = None,
    y_true: Any = None,
) -> float:
    """caret's and MLmetrics' `MAE`: the mean absolute error, with the arguments of `RMSE`.

    >>> MAE(c(1, 2), c(2, 4))
    1.5
    """
    return _mean_error(*_numbers(_either(pred, y_pred), _either(obs, y_true), na_rm), np.abs)


@r_function
def MSE(y_pred: Any, y_true: Any) -> float:
    """MLmetrics' `MSE`: the mean squared error of `y_pred` against `y_true`.

    >>> MSE(c(1, 2), c(2, 4))
    2.5
    """
    return _mean_error(*_numbers(y_pred, y_true), np.square)


@r_generic
def R2(pred: Any, obs: Any, formula: str = "corr", na_rm: bool = False) -> float:
    """caret's `R2`: the squared correlation of `pred` and `obs`.

    With `formula="traditional"` it is one minus the ratio of the sums of squares. `na_rm` drops
    incomplete pairs. Given a `pcr` or `plsr` fit, it is the `R2` of pls, and works as `MSEP` does.

    >>> show(R2(c(1, 2, 3), c(1, 3, 4)))
    [1] 0.9642857
    """
    predicted, truth = _numbers(pred, obs, na_rm)
    with np.errstate(all="ignore"):
        if choose(formula, ("corr", "traditional"), "formula") == "traditional":
            spread = _mean_error(truth.sum() / np.float64(len(truth)), truth, np.square)
            return float(1 - np.divide(_mean_error(predicted, truth, np.square), spread))
        if len(truth) > 1 and not (np.ptp(predicted) and np.ptp(truth)):
            warn("the standard deviation is zero")
    return _squared_correlation(predicted, truth)


@r_function
def postResample(pred: Any, obs: Any) -> Any:
    """caret's `postResample`: RMSE, R-squared and MAE, or for a factor `obs`, accuracy and kappa.

    Pairs whose `pred` is missing are left out.

    >>> postResample(c(1, 2, 3), c(1, 3, 4))
         RMSE  Rsquared       MAE
    0.8164966 0.9642857 0.6666667
    """
    if not _vector(obs, "obs").is_numeric:
        agreement = _agreement(pred, obs)
        return make_vector([agreement.accuracy, agreement.kappa], ["Accuracy", "Kappa"])
    predicted, truth = _numbers(pred, obs)
    predicted, truth = predicted[~np.isnan(predicted)], truth[~np.isnan(predicted)]
    figures = {
        "RMSE": _mean_error(predicted, truth, np.square) ** 0.5,
        "Rsquared": _squared_correlation(*_numbers(pred, obs, na_rm=True)),
        "MAE": _mean_error(predicted, truth, np.abs),
    }
    return make_vector(list(figures.values()), figures)


def _agreement(y_pred: Any, y_true: Any) -> Agreement:
    sides = [_vector(y_pred, "y_pred"), _vector(y_true, "y_true")]
    if all(side.is_numeric for side in sides):  # so that TRUE meets 1
        is_logical = all(side.kind == "logical" for side in sides)
        sides = (
            sides
            if is_logical
            else [side.holding(side.values.astype(float), "double") for side in sides]
        )
    predicted, truth = map(to_factor, sides)
    if (
        not set(predicted.levels) & set(truth.levels)
        and max(len(predicted.levels), len(truth.levels)) > 1
    ):
        raise RlikeError(
            f"the predicted classes ({listing(predicted.levels, 4)}) and the true ones "
            f"({listing(truth.levels, 4)}) have none in common"
        )
    return Agreement.of(predicted, truth, tuple(dict.fromkeys(truth.levels + predicted.levels)))


def _rate(name: str, y_true: Any, y_pred: Any, positive: Any) -> float:
    agreement = _agreement(y_pred, y_true)
    at = agreement.levels.index(positive_level(positive, agreement.levels))
    return float(agreement.by_class()[name][at])


@r_function
def Accuracy(y_pred: Any, y_true: Any) -> float:
    """MLmetrics' `Accuracy`: the share of `y_pred` that equals `y_true`; NA if any is missing.

    >>> Accuracy(c(0, 1, 1, 1), c(0, 0, 1, 1))
    0.75
    """
    agreement = _agreement(y_pred, y_true)
    return (
        agreement.accuracy if agreement.counts.sum() == len(_vector(y_true, "y_true")) else np.nan
    )


@r_function
def Precision(y_true: Any, y_pred: Any, positive: Any = None) -> float:
    """MLmetrics' `Precision`: the share of predicted positives that are right.

    `y_pred` holds the predicted classes and `y_true` the true ones. The `positive` class is by
    default the first level of `y_true`: 0, not 1.

    >>> Precision(y_true=c(0, 0, 1, 1), y_pred=c(0, 1, 1, 1))
    1.0
    """
    return _rate("Precision", y_true, y_pred, positive)


@r_function
def Recall(y_true: Any, y_pred: Any, positive: Any = None) -> float:
    """MLmetrics' `Recall`: the share of true positives that are found.

    `y_pred` holds the predicted classes and `y_true` the true ones. The `positive` class is by
    default the first level of `y_true`: 0, not 1.

    >>> Recall(y_true=c(0, 0, 1, 1), y_pred=c(0, 1, 1, 1))
    0.5
    """
    return _rate("Recall", y_true, y_pred, positive)


@r_function
def Sensitivity(y_true: Any, y_pred: Any, positive: Any = None) -> float:
    """MLmetrics' `Sensitivity`: another name for `Recall`.

    `y_pred` holds the predicted classes and `y_true` the true ones. The `positive` class is by
    default the first level of `y_true`: 0, not 1.

    >>> Sensitivity(y_true=c(0, 0, 1, 1), y_pred=c(0, 1, 1, 1))
    0.5
    """
    return _rate("Sensitivity", y_true, y_pred, positive)


@r_function
def Specificity(y_true: Any, y_pred: Any, positive: Any = None) -> float:
    """MLmetrics' `Specificity`: the share of true negatives that are found.

    `y_pred` holds the predicted classes and `y_true` the true ones. The `positive` class is by
    default the first level of `y_true`: 0, not 1.

    >>> Specificity(y_true=c(0, 0, 1, 1), y_pred=c(0, 1, 1, 1))
    1.0
    """
    return _rate("Specificity", y_true, y_pred, positive)


@r_function
def F1_Score(y_true: Any, y_pred: Any, positive: Any = None) -> float:
    """MLmetrics' `F1_Score`: the harmonic mean of `Precision` and `Recall`.

    `y_pred` holds the predicted classes and `y_true` the true ones. The `positive` class is by
    default the first level of `y_true`: 0, not 1.

    >>> F1_Score(y_true=c(0, 0, 1, 1), y_pred=c(0, 1, 1, 1))
    0.6666666666666666
    """
    return _rate("F1", y_true, y_pred, positive)


def _scored_events(y_pred: Any, y_true: Any) -> tuple[np.ndarray, np.ndarray]:
    """Scores, and 1 where the event happened: where `y_true` is 1, TRUE or its second level."""
    truth = _vector(y_true, "y_true")
    if not truth.is_numeric:
        truth = to_factor(truth)
        if len(truth.levels) != 2:
            raise RlikeError(f"'y_true' must have two classes, not {listing(truth.levels)}")
        truth = Atomic(np.where(truth.missing(), np.nan, truth.values), "double")
    scores, events = _numbers(y_pred, truth)
    if ((events != 0) & (events != 1) & ~np.isnan(events)).any():
        raise RlikeError(
            "'y_true' must hold 0 and 1. Are the arguments in the order y_pred, y_true?"
        )
    return scores, events


@r_function
def LogLoss(y_pred: Any, y_true: Any) -> float:
    """MLmetrics' `LogLoss`: the mean negative log of the probability given to what happened.

    `y_pred` is the probability that `y_true` is 1, TRUE or its second level.

    >>> show(LogLoss(c(0.2, 0.9), c(0, 1)))
    [1] 0.164252
    """
    chances, events = _scored_events(y_pred, y_true)
    if ((chances < 0) | (chances > 1)).any():
        raise RlikeError("'y_pred' must hold probabilities: predict with type=\"response\"")
    chances = chances.clip(_LEAST_CHANCE, 1 - _LEAST_CHANCE)
    return float(-(events * np.log(chances) + (1 - events) * np.log(1 - chances)).mean())


@r_function
def AUC(y_pred: Any, y_true: Any) -> float:
    """MLmetrics' `AUC`: the area under the ROC curve, with ties counting half.

    `y_pred` is a score that rises where `y_true` is 1, TRUE or its second level.

    >>> AUC(c(0.1, 0.6, 0.4, 0.9), c(0, 0, 1, 1))
    0.75
    """
    scores, events = _scored_events(y_pred, y_true)
    count = events.sum()
    if np.isnan(scores).any() or not 0 < count < len(events):
        return np.nan
    return float(
        (ranks(scores) @ events - count * (count + 1) / 2) / (count * (len(events) - count))
    )
