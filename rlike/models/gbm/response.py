"""What each loss asks of the response and the predictors."""

from collections.abc import Mapping
from typing import Any

import numpy as np

from rlike.errors import RlikeError, did_you_mean, listing, warn
from rlike.formulas.predictors import Predictors
from rlike.models.gbm import records
from rlike.values.atomic import Atomic
from rlike.values.checks import check_finite, numeric_vector
from rlike.values.coercion import drop_unused_levels, to_factor
from rlike.values.results import RList, list_items

MAX_LEVELS = 1024


def chosen_loss(distribution: Any, response: Atomic) -> int:
    if distribution is None:
        distribution = _guessed(response)
        print(f"Distribution not specified, assuming {distribution} ...")
    if isinstance(distribution, Mapping | RList):
        distribution = dict(list_items(distribution) or ()).get("name")
    if not isinstance(distribution, str) or distribution not in records.LOSSES:
        raise RlikeError(
            f"Distribution {distribution} is not supported: 'distribution' is one of "
            f"{listing(records.LOSSES)}.{did_you_mean(str(distribution), records.LOSSES)}"
        )
    return records.LOSSES.index(distribution)


def _guessed(response: Atomic) -> str:
    values = response.values[~response.missing()]
    if len(np.unique(values)) == 2:
        return "bernoulli"
    return "gaussian" if response.is_numeric else "multinomial"


def coded_response(response: Atomic, name: str, loss: int) -> tuple[np.ndarray, tuple[str, ...]]:
    """The response as classes by rows, and the names of the classes if there are several."""
    if response.values.ndim > 1:
        raise RlikeError(f"the response '{name}' must be a vector, not a matrix")
    if response.missing().any():
        raise RlikeError(f"Missing values are not allowed in the response, but '{name}' has some")
    if loss == records.MULTINOMIAL:
        classes = drop_unused_levels(to_factor(response))
        if not 2 <= len(classes.levels) <= MAX_LEVELS:
            raise RlikeError(
                f"multinomial needs 2 to {MAX_LEVELS} classes, but '{name}' has "
                f"{len(classes.levels)}"
            )
        return 1.0 * (classes.values == np.arange(len(classes.levels))[:, None]), classes.levels
    if loss in (records.BERNOULLI, records.ADABOOST):
        _check_binary(response, name, loss)
    elif not response.is_numeric:
        raise RlikeError(
            f"the response '{name}' is a factor or text, which {records.LOSSES[loss]} cannot fit: "
            'use distribution="multinomial", or code two classes as 0 and 1 for "bernoulli"'
        )
    y = numeric_vector(response, name)
    if loss == records.POISSON and ((y < 0) | (y != np.trunc(y))).any():
        raise RlikeError(
            f"Poisson requires the response to be non-negative and whole, which '{name}' is not"
        )
    return y[None], ()


def _check_binary(response: Atomic, name: str, loss: int) -> None:
    if response.kind not in ("integer", "double") or not np.isin(response.values, (0, 1)).all():
        who = "Bernoulli" if loss == records.BERNOULLI else "This version of AdaBoost"
        raise RlikeError(
            f"{who} requires the response to be numeric in {{0,1}}: "
            f"recode '{name}' as 0 and 1, with ifelse()"
        )


def check_predictors(predictors: Predictors) -> None:
    values = predictors.values
    check_finite(values.T, predictors.coding.names, allow_missing=True)
    lowest, highest = np.fmin.reduce(values, axis=1), np.fmax.reduce(values, axis=1)
    for at, column in enumerate(predictors.coding.columns):
        which = f"variable {at + 1}: {column.name}"
        if column.kind in ("character", "logical"):
            raise RlikeError(
                f"{which} is not of type numeric, ordered, or factor. Convert it with factor()"
            )
        if np.isnan(lowest[at]):
            raise RlikeError(f"{which} has only missing values.")
        if len(column.levels) > MAX_LEVELS and not column.ordered:
            raise RlikeError(f"{which} has {len(column.levels)} levels; the limit is {MAX_LEVELS}")
        if lowest[at] == highest[at]:
            warn(f"{which} has no variation.")


def directions_of(var_monotone: Any, predictors: Predictors) -> np.ndarray:
    count = len(predictors.values)
    if var_monotone is None:
        return np.zeros(count, np.int64)
    directions = numeric_vector(var_monotone, "var_monotone", count)
    if not np.isin(directions, (-1, 0, 1)).all():
        raise RlikeError("var.monotone must be -1, 0, or 1")
    return directions.astype(np.int64)
