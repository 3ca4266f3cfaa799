"""`loess`: checks the arguments, takes the predictors from the formula, and fits."""

from collections.abc import Mapping
from typing import Any

import numpy as np

from rlike.errors import RlikeError, warn
from rlike.formulas.fits import CODE_ARGUMENTS, Recipe
from rlike.formulas.frame import build_frame
from rlike.language.arguments import choose, r_function
from rlike.language.calls import capture_call
from rlike.language.spelling import python_spelling, r_spelling
from rlike.models.loess.result import Loess, predictor_rows
from rlike.models.loess.solver import Control, solve, trimmed_spreads
from rlike.models.loess.surfaces import Neighbourhoods
from rlike.values.checks import numeric_vector, one_flag, one_integer, one_number
from rlike.values.reading import read
from rlike.values.results import RList, list_items

_DEFAULT_SPAN = 0.75


@r_function
def loess(
    formula: Any,
    data: Any = None,
    weights: Any = None,
    subset: Any = None,
    na_action: Any = "na.omit",
    *,
    span: float | None = None,
    enp_target: float | None = None,
    degree: int = 2,
    parametric: Any = False,
    drop_square: Any = False,
    normalize: bool = True,
    family: str = "gaussian",
    control: Any = None,
    **controls: Any,
) -> Loess:
    """R's `loess`: local polynomial regression on one to four numeric predictors.

    Args:
        formula, data, weights, subset, na_action: As for `lm`.
        span: The share of the rows in each neighbourhood; 0.75 by default.
        enp_target: Instead of `span`, about how many equivalent parameters to spend.
        degree: That of the local polynomials: 0, 1 or 2.
        parametric: Predictors, by name, number or mask, to fit globally.
        drop_square: Predictors whose square is left out.
        normalize: Whether several predictors are put on a common scale.
        family: "gaussian" for least squares, or "symmetric" to weight outliers down.
        control, controls: The result of `loess_control`, or its arguments.

    >>> predict(loess("dist ~ speed", data("cars")), c(10, 20))
    [1] 21.86532 56.46132
    """
    given = {"data": data, "weights": weights, "subset": subset, "na_action": na_action}
    frame = build_frame(formula, **given)
    if frame.offset is not None:
        raise RlikeError("loess takes no offset: subtract it from the response")
    y, (names, x) = (
        numeric_vector(frame.response, frame.response_name, frame.row_count),
        predictor_rows(frame),
    )
    if not 1 <= len(names) <= 4:
        raise RlikeError(f"only 1-4 predictors are allowed, not {len(names)}")
    for name, values in zip(names, x):
        numeric_vector(values, name)
    order = one_integer(degree, "degree", 0, 2)
    flat, unsquared = (
        _chosen(parametric, names, "parametric"),
        _chosen(drop_square, names, "drop_square"),
    )
    _check_shape(order, flat, unsquared)
    scaled = one_flag(normalize, "normalize") and len(names) > 1
    divisor = trimmed_spreads(x) if scaled else np.ones(len(names))
    if not divisor.all():
        raise RlikeError(f"'{names[divisor.argmin()]}' hardly varies: give normalize=False")
    local = Neighbourhoods(x / divisor[:, None], _DEFAULT_SPAN, order, flat, unsquared)
    local.span = _span(span, enp_target, len(local.factors()))
    settings = _control(dict(list_items(control) or []) | controls)
    kind = choose(family, ("gaussian", "symmetric"), "family")
    settings = settings._replace(iterations=1) if kind == "gaussian" else settings
    masses = np.ones(len(y)) if frame.weights is None else frame.weights.copy()
    fit = Loess(
        solve(local, y, masses, settings),
        settings,
        kind,
        normalize,
        names,
        x,
        y,
        masses,
        divisor,
        frame.rows,
    )
    fit.call, fit.blueprint = capture_call(CODE_ARGUMENTS), frame.blueprint
    given |= {"span": span, "enp_target": enp_target, "degree": degree, "parametric": parametric}
    given |= {"drop_square": drop_square, "normalize": normalize, "family": family}
    fit.recipe = Recipe.of(loess, control=control, **given, **controls)
    return fit


@r_function
def loess_control(
    surface: str = "interpolate",
    statistics: str = "approximate",
    trace_hat: str = "exact",
    cell: float = 0.2,
    iterations: int = 4,
) -> RList:
    """R's `loess.control`: how `loess` computes.

    Args:
        surface: "interpolate" between the vertices of a k-d tree, or fit "direct" at each point,
            which also extrapolates.
        statistics: The degrees of freedom: "approximate", "exact" or "none".
        trace_hat: The trace of the smoother matrix: "exact" or "approximate".
        cell: The most rows in a cell of the tree, as a share of a neighbourhood.
        iterations: How many fits the "symmetric" family makes.

    >>> loess_control(surface="direct").surface
    'direct'
    """
    control = Control(
        choose(surface, ("interpolate", "direct"), "surface"),
        choose(statistics, ("approximate", "exact", "none"), "statistics"),
        choose(trace_hat, ("exact", "approximate"), "trace_hat"),
        one_number(cell, "cell", 0, 1e9),
        one_integer(iterations, "iterations", 1, 1000),
    )
    return RList(zip(map(r_spelling, Control._fields), control))


_DEFAULT_CONTROL = Control(*loess_control())


def _control(given: Mapping[str, Any]) -> Control:
    if not given:
        return _DEFAULT_CONTROL
    return Control(*loess_control(**{python_spelling(name): v for name, v in given.items()}))


def _span(span: Any, enp_target: Any, terms: int) -> float:
    if span is None and enp_target is not None:
        return 1.2 * terms / one_number(enp_target, "enp_target", 1e-9)
    if enp_target is not None:
        warn("both 'span' and 'enp.target' specified: 'span' will be used")
    return _DEFAULT_SPAN if span is None else one_number(span, "span", 0, 1e9)


def _chosen(value: Any, names: list[str], what: str) -> np.ndarray:
    if value is False:
        return np.zeros(len(names), bool)
    given = read(value, what).bare()
    if given.kind == "logical" and len(given) in (1, len(names)):
        return np.resize(given.values == 1, len(names))
    keys = names if given.kind == "character" else list(range(1, len(names) + 1))
    if given.kind == "logical" or not set(given.values.tolist()) <= set(keys):
        raise RlikeError(f"'{what}' must pick among the predictors: {', '.join(names)}")
    return np.array([key in given.values.tolist() for key in keys])


def _check_shape(degree: int, parametric: np.ndarray, drop_square: np.ndarray) -> None:
    if drop_square.any() and (degree < 2 or len(drop_square) == 1):
        raise RlikeError("'drop_square' needs degree=2 and more than one predictor")
    if parametric.all():
        raise RlikeError("specified parametric for all predictors: leave one local, or use lm")
