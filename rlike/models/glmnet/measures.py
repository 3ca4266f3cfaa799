"""The losses by which cross-validation judges held-out predictions."""

import numpy as np

from rlike.errors import warn
from rlike.language.arguments import choose
from rlike.models.glmnet.problem import means_of

_MEASURES = {
    "gaussian": ("mse", "deviance", "mae"),
    "binomial": ("deviance", "class", "auc", "mse", "mae"),
    "poisson": ("deviance", "mse", "mae"),
    "multinomial": ("deviance", "class", "mse", "mae"),
}
_TITLES = {
    "mse": "Mean-Squared Error",
    "mae": "Mean Absolute Error",
    "class": "Misclassification Error",
    "auc": "AUC",
}
_LEAST_PROBABILITY = 1e-5


def read_measure(value: object, family: str) -> str:
    measure = choose(
        value, ("default", "mse", "deviance", "class", "auc", "mae", "C"), "type_measure"
    )
    offered = _MEASURES[family]
    if measure not in ("default", *offered):
        warn(
            f"Only {', '.join(offered)} available as type.measure for {family.title()} models; "
            f"{offered[0]} used instead"
        )
    return measure if measure in offered else offered[0]


def title_of(measure: str, family: str) -> str:
    deviance = "Mean-squared Error" if family == "gaussian" else f"{family.title()} Deviance"
    return _TITLES.get(measure, deviance)


def row_losses(links: np.ndarray, y: np.ndarray, family: str, measure: str) -> np.ndarray:
    """By lambda and row. `links` is by lambda, class and row, and `y` by class and row."""
    means = means_of(links, family)
    if measure == "class":
        if family == "binomial":
            return np.where(means[:, 0] > 0.5, 1 - y[0], y[0])
        return 1 - y[links.argmax(axis=1), np.arange(y.shape[1])]
    if measure == "deviance" and family != "gaussian":
        return 2 * _half_deviances(links, means, y, family)
    errors = means - y
    losses = (np.abs if measure == "mae" else np.square)(errors, out=errors)
    if family == "multinomial":
        return losses.sum(axis=1)
    # R adds up the errors of both classes.
    return 2 * losses[:, 0] if family == "binomial" else losses[:, 0]


def _half_deviances(links: np.ndarray, means: np.ndarray, y: np.ndarray, family: str) -> np.ndarray:
    if family == "poisson":
        return (_y_log_y(y) - y - (y * links - means))[:, 0]
    held = np.clip(means, _LEAST_PROBABILITY, 1 - _LEAST_PROBABILITY)
    losses = _y_log_y(y) - y * np.log(held)
    if family == "binomial":
        losses += _y_log_y(1 - y) - (1 - y) * np.log(1 - held)
    return losses.sum(axis=1)


def _y_log_y(y: np.ndarray) -> np.ndarray:
    return y * np.log(np.where(y > 0, y, 1))


def areas_under_curve(links: np.ndarray, y: np.ndarray, weights: np.ndarray) -> np.ndarray:
    """For each lambda, the weighted share of pairs in the right order; a tie counts half."""
    scores = means_of(links, "binomial")[:, 0]
    order = scores.argsort(axis=1)
    ranked = np.take_along_axis(scores, order, axis=1)
    positive, negative = (weights * y[0])[order], (weights * (1 - y[0]))[order]
    through = negative.cumsum(axis=1)
    # Each row stands above the negatives before its run of ties, and level with those within it.
    edges = np.pad(ranked[:, 1:] != ranked[:, :-1], ((0, 0), (1, 1)), constant_values=True)
    before = np.maximum.accumulate(np.where(edges[:, :-1], through - negative, 0), axis=1)
    after = np.minimum.accumulate(np.where(edges[:, 1:], through, np.inf)[:, ::-1], axis=1)[:, ::-1]
    return (positive * (before + after)).sum(axis=1) / (2 * positive.sum(axis=1) * through[:, -1])
