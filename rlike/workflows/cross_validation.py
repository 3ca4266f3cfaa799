"""The boot package's `cv.glm`."""

from collections.abc import Callable, Iterator
from typing import Any

import numpy as np
import pandas as pd

from rlike.base.sampling import seed_vector
from rlike.errors import RlikeError, warn
from rlike.formulas.functions import AGGREGATES, LEARNERS
from rlike.language.arguments import r_function
from rlike.language.calls import capture_call
from rlike.language.syntax import Apply, Node
from rlike.models.glm.result import GlmFit
from rlike.models.glm.solver import fit_glm
from rlike.numerics import stream
from rlike.numerics.sampling import draw_without_replacement
from rlike.printing.progress import with_progress
from rlike.values.checks import one_number
from rlike.values.frames import read_frame
from rlike.values.reading import read
from rlike.values.results import RList
from rlike.values.wrapping import make_number, make_vector

Cost = Callable[[np.ndarray | slice, np.ndarray], float]
"""Of some rows, given the predictions for all."""

# On other rows these give other columns, but with an intercept they span the same space.
_AFFINE = frozenset({"poly", "scale"})
_LEARNT = (AGGREGATES | LEARNERS) - {"factor", "as.factor", "ordered"}
# A row with more leverage may be all that holds a coefficient up.
_SAFE_LEVERAGE = 1 - 1e-6


@r_function
def cv_glm(
    data: Any, glmfit: GlmFit, cost: Callable[[Any, Any], float] | None = None, K: int | None = None
) -> RList:
    """R's `cv.glm`: the cross-validated prediction error `delta`, raw and adjusted for bias.

    Args:
        data: The frame that `glmfit` was fitted to, with no missing value in its variables.
        glmfit: What `glm` returned.
        cost: A function of the responses and the predictions; by default the mean squared error.
        K: The number of folds; by default one for each row.

    >>> cars = data("cars")
    >>> cv_glm(cars, glm("dist ~ speed", data=cars)).delta
    [1] 246.4054 246.2067
    """
    frame = read_frame(data)
    _check_fit(glmfit, frame)
    if cost is not None and not callable(cost):
        raise RlikeError(
            "'cost' must be a function of the responses and the predictions. Did you mean K=?"
        )
    size, state = len(frame), stream.get_state()
    count = _fold_count(size if K is None else one_number(K, "K"), size)
    folds = draw_without_replacement(count * -(-size // count), size) % count
    keeps_design = _keeps_design(glmfit)
    with np.errstate(all="ignore"):
        delta = (
            _left_out_exactly(glmfit) if count == size and cost is None and keeps_design else None
        )
    if delta is None:
        delta = _refitted(
            glmfit, _cost_of(glmfit, cost), _fold_means(glmfit, frame, folds, keeps_design)
        )
    items = {"call": capture_call(()), "K": make_number(count), "delta": make_vector(delta)}
    return RList(items | {"seed": seed_vector(state)})


def _check_fit(fit: Any, frame: pd.DataFrame) -> None:
    if not isinstance(fit, GlmFit):
        raise RlikeError("'glmfit' must come from glm(), which fits a linear model by default")
    if len(frame) != len(fit.response):
        raise RlikeError(
            f"'data' has {len(frame)} rows, but the fit used {len(fit.response)}: fit and validate "
            "on the same frame, after na_omit() and with no subset="
        )
    design = fit.coding.matrix(fit.blueprint.new_frame(frame, with_response=True))
    if not (np.abs(design - fit.design) <= 1e-6 * np.abs(fit.design).max(axis=0)).all():
        raise RlikeError("'data' is not the frame that 'glmfit' was fitted to: its values differ")


def _fold_count(asked: float, size: int) -> int:
    """The nearest count that gives folds of about equal size."""
    if not 1 < asked <= size:
        raise RlikeError(f"'K' outside allowable range: it must be from 2 to the {size} rows")
    counts = np.rint(size / np.arange(1, size // 2 + 1))
    count = int(counts[np.abs(counts - round(asked)).argmin()])
    if count != asked:
        warn(f"'K' has been set to {count:f}")
    return count


def _learnt_calls(node: Node | None) -> list[str]:
    if not isinstance(node, Apply):
        return []
    inner = [name for operand in node.operands for name in _learnt_calls(operand)]
    return [node.head] * (node.head in _LEARNT) + inner


def _keeps_design(fit: GlmFit) -> bool:
    """Whether rows of the whole design give the same fit as a design built from those rows."""
    terms = fit.model_terms
    for at, variable in enumerate(terms.variables):
        if calls := _learnt_calls(variable.node):
            is_affine = (
                len(calls) == 1 and calls[0] in _AFFINE and variable.code.startswith(calls[0])
            )
            is_alone = [term for term in terms.members if at in term] == [(at,)]
            if not (is_affine and is_alone and terms.has_intercept):
                return False
    return True


def _left_out_exactly(fit: GlmFit) -> list[float] | None:
    """Leave-one-out with no refit: a row moves least squares along its own whitened direction."""
    if (fit.family.family, fit.family.link) != ("gaussian", "identity"):
        return None
    whitened, weights = fit.solution.whitened(fit.design), fit.outcome.weights
    leverages = weights * np.square(whitened).sum(axis=1)
    if leverages.max() > _SAFE_LEVERAGE:
        return None
    residuals = fit.response - fit.means
    left_out = residuals / (1 - leverages)
    moves = whitened * (weights * left_out)[:, None]
    growth = 2 * moves @ (residuals @ whitened) + (moves @ (whitened.T @ whitened) * moves).sum(
        axis=1
    )
    error = float(np.square(left_out).mean())
    return [error, error - growth.mean() / len(residuals)]


def _cost_of(fit: GlmFit, cost: Callable[[Any, Any], float] | None) -> Cost:
    def of_rows(rows: np.ndarray | slice, means: np.ndarray) -> float:
        if cost is None:
            return float(np.square(fit.response[rows] - means[rows]).mean())
        return one_number(cost(make_vector(fit.response[rows]), make_vector(means[rows])), "cost")

    return of_rows


def _refitted(
    fit: GlmFit, cost: Cost, folds: Iterator[tuple[np.ndarray, np.ndarray]]
) -> list[float]:
    error, optimism = 0.0, cost(slice(None), fit.means)
    for held_out, means in folds:
        share = float(held_out.mean())
        error += share * cost(held_out, means)
        optimism -= share * cost(slice(None), means)
    return [error, error + optimism]


def _fold_means(
    fit: GlmFit, frame: pd.DataFrame, folds: np.ndarray, keeps_design: bool
) -> Iterator[tuple[np.ndarray, np.ndarray]]:
    """Each fold's rows, and the predictions for all rows from a fit without them."""
    start = fit.recipe.arguments["start"]
    for fold in with_progress(np.unique(folds).tolist(), "cv_glm"):
        held_out = folds == fold
        kept = np.flatnonzero(~held_out)
        means = _means_by_design(fit, kept) if keeps_design and start is None else None
        yield held_out, _means_by_formula(fit, frame, kept) if means is None else means


def _means_by_design(fit: GlmFit, kept: np.ndarray) -> np.ndarray | None:
    """None if the rows have lost a coefficient: only the formula can tell of a missing level."""
    found = fit_glm(fit.design[kept], fit.outcome.take(kept), fit.settings)
    if found.solution.rank < fit.solution.rank:
        return None
    offset = 0 if fit.outcome.offset is None else fit.outcome.offset
    with np.errstate(all="ignore"):
        return fit.family.link_rule.inverse(fit.design @ found.estimates + offset)[0]


def _means_by_formula(fit: GlmFit, frame: pd.DataFrame, kept: np.ndarray) -> np.ndarray:
    changes = {"data": frame.iloc[kept]}
    if not isinstance(weights := fit.recipe.arguments["weights"], str | None):
        changes["weights"] = read(weights).values[kept]
    return read(fit.refit(**changes).predict(frame, type="response")).values
