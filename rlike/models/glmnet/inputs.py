"""Checks what the user gave to `glmnet`, and turns it into a sample and settings."""

from collections.abc import Mapping
from dataclasses import replace
from typing import Any

import numpy as np
import pandas as pd

from rlike.errors import RlikeError, listing, warn
from rlike.language.arguments import choose
from rlike.loading import record
from rlike.models.glmnet.problem import Sample, Settings
from rlike.numerics.limits import check_cells
from rlike.values.checks import (
    NumericMatrix,
    numeric,
    numeric_matrix,
    numeric_vector,
    one_flag,
    one_integer,
    one_number,
)
from rlike.values.coercion import to_factor
from rlike.values.frames import column_at, is_frame, read_frame, read_matrix
from rlike.values.subscripts import locate

FAMILIES = ("gaussian", "binomial", "poisson", "multinomial")
_NAIVE_FROM_COLUMNS = 500
_FEW_IN_CLASS = 8


@record
class Labels:
    """The names around a sample."""

    columns: list[str] | None
    rows: pd.Index | None
    classes: tuple[str, ...] | None
    class_codes: np.ndarray | None
    """Each row's class, unless `y` was a matrix of counts."""
    has_weights: bool


def read_problem(given: Mapping[str, Any]) -> tuple[Sample, Settings, Labels]:
    """`given` holds every argument of `glmnet`, by name."""
    family = _read_family(given["family"])
    sample, labels = read_sample(given["x"], given["y"], family, given["weights"], given["offset"])
    return sample, _read_settings(given, family, sample.x.shape[1]), labels


def _read_family(family: Any) -> str:
    if not isinstance(family, str):
        raise RlikeError(
            "give 'family' as a string, such as \"binomial\": "
            "R fits a family object with another solver, which rlike does not have"
        )
    if family in ("cox", "mgaussian"):
        raise RlikeError(f'family="{family}" is not implemented; rlike has {listing(FAMILIES)}')
    return choose(family, FAMILIES, "family")


def read_sample(x: Any, y: Any, family: str, weights: Any, offset: Any) -> tuple[Sample, Labels]:
    matrix = _read_x(x)
    height = len(matrix.values)
    values, classes, codes = _read_y(y, family, height)
    case_weights = read_weights(weights, height)
    if family in ("binomial", "multinomial") and codes is None:
        counts = values.sum(axis=1)
        case_weights = read_weights(case_weights * counts, height)
        values = values / np.where(counts > 0, counts, 1)[:, None]
    values = values[:, 1:] if family == "binomial" else values
    offsets = None if offset is None else read_offset(offset, "offset", values.shape)
    labels = Labels(matrix.column_names, matrix.row_names, classes, codes, weights is not None)
    return Sample(matrix.values, values, case_weights, offsets), labels


def _read_x(x: Any) -> NumericMatrix:
    if isinstance(x, str):
        raise RlikeError("'x' must be a matrix: make one from a formula with model_matrix()")
    try:
        matrix = numeric_matrix(x, "x")
    except RlikeError as error:
        advice = ". model_matrix() codes factors as numbers" * ("must be numeric" in str(error))
        raise RlikeError(f"x cannot be used: {error}{advice}") from None
    if matrix.values.shape[1] < 2:
        raise RlikeError("x should be a matrix with 2 or more columns")
    return matrix


def _read_y(
    y: Any, family: str, height: int
) -> tuple[np.ndarray, tuple[str, ...] | None, np.ndarray | None]:
    """The response with a column for each class, the classes' names, and each row's class."""
    one_column = is_frame(y) and y.shape[1] == 1
    response = read_matrix(column_at(read_frame(y), 0, "y") if one_column else y, "y")
    if len(response) != height:
        raise RlikeError(
            f"number of observations in y ({len(response)}) "
            f"not equal to the number of rows of x ({height})"
        )
    if family in ("gaussian", "poisson"):
        if response.kind == "factor":
            raise RlikeError('\'y\' is a factor: give family="binomial" or "multinomial"')
        if response.values.shape[1] > 1:
            raise RlikeError(f"'y' has several columns, but a {family} fit takes one")
        values = numeric_vector(response, "y", height)
        if family == "poisson" and values.min() < 0:
            raise RlikeError("negative responses encountered;  not permitted for Poisson family")
        return values[:, None], None, None
    if response.values.shape[1] > 1:
        counts = numeric_matrix(response, "y")
        if counts.values.min() < 0:
            raise RlikeError("'y' has negative counts")
        classes = tuple(counts.column_names or map(str, range(1, counts.values.shape[1] + 1)))
        _check_class_number(classes, family)
        return counts.values, classes, None
    factor = to_factor(response.bare())
    if (absent := factor.missing()).any():
        raise RlikeError(f"'y' has missing values, the first in row {absent.argmax() + 1}")
    check_class_sizes(factor.values, factor.levels)
    _check_class_number(factor.levels, family)
    check_cells(height * len(factor.levels), "the class indicators of 'y'")
    indicators = factor.values[:, None] == np.arange(len(factor.levels))
    return indicators.astype(float), factor.levels, factor.values


def check_class_sizes(codes: np.ndarray, classes: tuple[str, ...]) -> None:
    sizes = np.bincount(codes, minlength=len(classes))
    if sizes.min() <= 1:
        raise RlikeError(
            "one multinomial or binomial class has 1 or 0 observations; not allowed: "
            f"it is '{classes[sizes.argmin()]}' in y"
        )
    if sizes.min() < _FEW_IN_CLASS:
        warn("one multinomial or binomial class has fewer than 8  observations; dangerous ground")


def _check_class_number(classes: tuple[str, ...], family: str) -> None:
    if len(classes) < 2:
        raise RlikeError(f"'y' has only the class '{classes[0]}'")
    if family == "binomial" and len(classes) > 2:
        raise RlikeError("More than two classes; use multinomial family instead in call to glmnet")


def read_weights(weights: Any, height: int) -> np.ndarray:
    if weights is None:
        return np.ones(height)
    values = numeric_vector(weights, "weights", height)
    if values.min() < 0 or not values.any():
        raise RlikeError("'weights' must not be negative, and some must be positive")
    return values


def read_offset(offset: Any, what: str, shape: tuple[int, ...]) -> np.ndarray:
    values = numeric_matrix(offset, what).values
    if values.shape != shape:
        given, needed = (" x ".join(map(str, each)) for each in (values.shape, shape))
        raise RlikeError(f"'{what}' is {given}, but must be {needed}")
    return values


def _read_settings(given: Mapping[str, Any], family: str, width: int) -> Settings:
    if one_flag(given["relax"], "relax"):
        raise RlikeError("relax=True is not implemented")
    if choose(given["type_multinomial"], ("ungrouped", "grouped"), "type_multinomial")[0] == "g":
        raise RlikeError('type_multinomial="grouped" is not implemented')
    lambdas = None if given["lambda_"] is None else read_lambdas(given["lambda_"], "lambda_")
    count = one_integer(given["nlambda"], "nlambda", 1) if lambdas is None else len(lambdas)
    check_cells(count * width, "the path", "Ask for fewer lambdas.")
    dfmax = width + 1 if given["dfmax"] is None else _count(given["dfmax"], "dfmax")
    if (gaussian_type := given["type_gaussian"]) is None:
        gaussian_type = "covariance" if width < _NAIVE_FROM_COLUMNS else "naive"
    naive = choose(gaussian_type, ("covariance", "naive"), "type_gaussian") == "naive"
    newton = choose(given["type_logistic"], ("Newton", "modified.Newton"), "type_logistic")
    excluded, factors = _factors(given["penalty_factor"], given["exclude"], width)
    return Settings(
        family=family,
        alpha=_alpha(given["alpha"]),
        lambdas=None if lambdas is None else np.sort(lambdas)[::-1].copy(),
        lambda_count=count,
        least_ratio=_least_ratio(given["lambda_min_ratio"]),
        standardize=one_flag(given["standardize"], "standardize"),
        intercept=one_flag(given["intercept"], "intercept"),
        tolerance=one_number(given["thresh"], "thresh", 0),
        most_nonzero=dfmax,
        most_active=2 * dfmax + 20 if given["pmax"] is None else _count(given["pmax"], "pmax"),
        most_passes=_count(given["maxit"], "maxit"),
        excluded=excluded,
        factors=factors,
        lower=_limits(given["lower_limits"], "lower_limits", width, -1),
        upper=_limits(given["upper_limits"], "upper_limits", width, 1),
        screens=naive or family != "gaussian",
        bounds_curvature=newton != "Newton" and family in ("binomial", "multinomial"),
    )


def with_penalties(settings: Settings, given: Mapping[str, Any]) -> Settings:
    """`settings` with whichever of the penalty factors and limits are given again."""
    width = len(settings.factors)
    if "penalty_factor" in given:
        left_out = settings.excluded.nonzero()[0] + 1
        excluded, factors = _factors(given["penalty_factor"], left_out, width)
        settings = replace(settings, excluded=excluded, factors=factors)
    return replace(
        settings,
        lower=_limits(given.get("lower_limits", settings.lower), "lower_limits", width, -1),
        upper=_limits(given.get("upper_limits", settings.upper), "upper_limits", width, 1),
    )


def read_lambdas(value: Any, what: str) -> np.ndarray:
    lambdas = numeric_vector(value, what)
    if not len(lambdas) or lambdas.min() < 0:
        raise RlikeError(f"lambdas should be non-negative, and '{what}' must hold at least one")
    return lambdas


def _count(value: Any, what: str) -> int:
    return int(min(one_number(value, what, 0), 2**31))


def _alpha(value: Any) -> float:
    alpha = one_number(value, "alpha")
    if not 0 <= alpha <= 1:
        warn("alpha >1; set to 1" if alpha > 1 else "alpha<0; set to 0")
    return min(max(alpha, 0.0), 1.0)


def _least_ratio(value: Any) -> float | None:
    ratio = None if value is None else one_number(value, "lambda_min_ratio")
    if ratio is not None and ratio >= 1:
        raise RlikeError("lambda.min.ratio should be less than 1")
    return ratio


def _per_column(value: Any, what: str, width: int) -> np.ndarray:
    values = numeric(value, what).values.astype(float).ravel()
    if len(values) != width:
        raise RlikeError(f"'{what}' has length {len(values)}, but x has {width} columns")
    if np.isnan(values).any():
        raise RlikeError(f"'{what}' has missing values")
    return values


def _factors(value: Any, exclude: Any, width: int) -> tuple[np.ndarray, np.ndarray]:
    """Which columns are excluded, and the factors. R counts an excluded column's as 1."""
    if value is None and exclude is None:
        return np.zeros(width, bool), np.ones(width)
    factors = np.ones(width) if value is None else _per_column(value, "penalty_factor", width)
    excluded = factors == np.inf
    if exclude is not None:
        try:
            excluded[locate(numeric_vector(exclude, "exclude"), width)] = True
        except RlikeError as error:
            raise RlikeError(f"'exclude' must hold column numbers of x: {error}") from None
    factors = np.where(excluded, 1, np.maximum(factors, 0))
    if not factors.any():
        raise RlikeError("All penalty factors are <= 0: 'penalty_factor' needs a positive one")
    return excluded, factors * width / factors.sum()


def _limits(value: Any, what: str, width: int, sign: int) -> np.ndarray:
    if numeric(value, what).values.size == 1:
        limits = np.full(width, one_number(value, what))
    else:
        limits = _per_column(value, what, width)
    if (sign * limits < 0).any():
        side = (
            "Upper limits should be non-negative"
            if sign > 0
            else "Lower limits should be non-positive"
        )
        raise RlikeError(f"{side}: '{what}' must allow a coefficient of 0")
    return limits
