"""From `randomForest`'s arguments to what the solver takes, with R's defaults and refusals."""

import math
from typing import Any

import numpy as np

from rlike.errors import RlikeError, listing, warn
from rlike.formulas.predictors import PredictorCoding, Predictors
from rlike.models.forest.solver import Sampling
from rlike.values.atomic import Atomic, label_texts
from rlike.values.checks import check_finite, numeric, numeric_vector, one_integer, one_number
from rlike.values.coercion import to_factor
from rlike.values.reading import read

MOST_LEVELS = 53
_LARGEST_RESPONSE = 1e70


def level_counts(coding: PredictorCoding) -> np.ndarray:
    """As in R, text and ordered factors are split as numbers."""
    counts = coding.level_counts() * [column.kind == "factor" for column in coding.columns]
    if counts.max() > MOST_LEVELS:
        raise RlikeError(
            f"Can not handle categorical predictors with more than {MOST_LEVELS} categories: "
            f"'{coding.names[counts.argmax()]}' has {counts.max()}"
        )
    return counts


def split_values(predictors: Predictors) -> np.ndarray:
    """Takes over their values. Levels that are split as numbers count from 1, as R's cuts do."""
    columns = predictors.coding.columns
    for values, column in zip(predictors.values, columns):
        if column.ordered or column.kind == "character":
            values += 1
    return predictors.values


def complete_values(predictors: Predictors) -> np.ndarray:
    check_finite(predictors.values.T, predictors.coding.names)
    return split_values(predictors)


def checked_response(response: Atomic, name: str, row_count: int) -> Atomic:
    if response.values.size != row_count or len(response) != row_count:
        raise RlikeError(
            f"length of response must be the same as predictors: '{name}' has "
            f"{response.values.size} values, for {row_count} rows"
        )
    if response.kind == "character":
        raise RlikeError(f"the response '{name}' is text: for classification write factor({name})")
    if response.missing().any():
        raise RlikeError(f"NA not permitted in response: '{name}' has missing values")
    if response.is_numeric and np.abs(response.values, dtype=float).max() > _LARGEST_RESPONSE:
        raise RlikeError(f"the response '{name}' is infinite, or too large to square")
    return response if response.values.ndim == 1 else response.bare()


def check_suits_a_forest(response: Atomic, name: str) -> None:
    if response.is_numeric:
        if len(np.unique(response.values)) <= 5:
            warn(
                "The response has five or fewer unique values.  "
                "Are you sure you want to do regression?"
            )
        return
    if len(response.levels) < 2:
        raise RlikeError(f"Need at least two classes to do classification: '{name}' has one")
    counts = np.bincount(response.values, minlength=len(response.levels))
    if empty := [level for level, count in zip(response.levels, counts) if not count]:
        raise RlikeError(
            f"Can't have empty classes in y. '{name}' has no {listing(empty)}: use droplevels()"
        )


def variables_tried(mtry: Any, variables: int, is_regression: bool) -> int:
    if mtry is None:
        return max(variables // 3, 1) if is_regression else math.isqrt(variables)
    asked = one_number(mtry, "mtry")
    if not 1 <= asked <= variables:
        warn("invalid mtry: reset to within valid range")
    return round(min(max(asked, 1), variables))


def most_nodes(maxnodes: Any, sample_size: int) -> int:
    most = 2 * sample_size + 1
    asked = most if maxnodes is None else 2 * one_integer(maxnodes, "maxnodes", 2) - 1
    if asked > most:
        warn("maxnodes exceeds its max value.")
    return min(asked, most)


def _by_level(value: Any, what: str, levels: tuple[str, ...]) -> np.ndarray:
    """One positive number for each level: by name, if they have names."""
    given = numeric(value, what)
    numbers = numeric_vector(given, what)
    if len(numbers) != len(levels) or not 1e-100 < numbers.min() <= numbers.max() < 1e100:
        raise RlikeError(f"'{what}' needs one positive number for each of {listing(levels)}")
    if given.values.ndim > 1 or (index := given.names_of()) is None:
        return numbers
    if set(names := label_texts(index)) != set(levels):
        raise RlikeError(f"the names of '{what}' must be {listing(levels)}, not {listing(names)}")
    return numbers[[names.index(level) for level in levels]]


def class_weights(classwt: Any, response: Atomic) -> np.ndarray:
    """By default each is 1 give or take its last bit, which decides between equal splits."""
    if response.is_numeric:
        _refuse_in_regression(classwt, "classwt")
        return np.empty(0)
    counts = np.bincount(response.values)
    given = counts if classwt is None else _by_level(classwt, "classwt", response.levels)
    return given / given.cumsum()[-1] * len(response) / counts


def vote_cutoffs(cutoff: Any, classes: tuple[str, ...]) -> np.ndarray:
    if not classes:
        _refuse_in_regression(cutoff, "cutoff")
    if cutoff is None:
        return np.ones(len(classes)) / len(classes)
    cutoffs = _by_level(cutoff, "cutoff", classes)
    if math.fsum(cutoffs) > 1:
        raise RlikeError("Incorrect cutoff specified. Its sum must be at most 1")
    return cutoffs


def _refuse_in_regression(value: Any, what: str) -> None:
    if value is not None:
        raise RlikeError(f"'{what}' is for classification, but the response is not a factor")


def sampling(sampsize: Any, replace: bool, strata: Any, weights: Any, response: Atomic) -> Sampling:
    count = len(response)
    if sampsize is not None and read(sampsize, "sampsize").values.size > 1:
        if response.is_numeric or weights is not None:
            raise RlikeError("sampsize must be of length one, in regression or with 'weights'")
        return _stratified(sampsize, replace, response if strata is None else strata, count)
    default = count if replace else math.ceil(0.632 * count)
    size = default if sampsize is None else one_integer(sampsize, "sampsize", 1)
    if size > count:
        raise RlikeError(f"sampsize too large: there are only {count} rows")
    chances = None if weights is None else _row_chances(weights, count, 1 if replace else size)
    return Sampling(np.array([size], np.int64), replace, None, chances)


def _stratified(sampsize: Any, replace: bool, strata: Any, count: int) -> Sampling:
    groups = to_factor(read(strata, "strata"))
    if groups.values.shape != (count,) or groups.missing().any():
        raise RlikeError(f"'strata' must give a group for each of the {count} rows")
    sizes = _by_level(sampsize, "sampsize", groups.levels)
    if (sizes > np.bincount(groups.values, minlength=len(sizes))).any():
        raise RlikeError("sampsize can not be larger than class frequency")
    if sizes.min() < 1:
        raise RlikeError("'sampsize' must be at least 1 in every stratum")
    return Sampling(sizes.astype(np.int64), replace, groups.values)


def _row_chances(weights: Any, count: int, distinct_rows: int) -> np.ndarray:
    given = numeric_vector(weights, "weights", count)
    if given.min() < 0 or not 0 < given.max() < 1e100:
        raise RlikeError("'weights' must not be negative, and some must be positive")
    if np.count_nonzero(given) < distinct_rows:
        raise RlikeError(f"too few positive 'weights' to draw {distinct_rows} distinct rows")
    return given
