"""Cross-validation on bare arrays: each fold walks its own path, and is read at the full fit's."""

from typing import NamedTuple

import numpy as np

from rlike.loading import record
from rlike.models.glmnet.measures import areas_under_curve, row_losses
from rlike.models.glmnet.problem import Path, Sample, Settings, linear_predictors
from rlike.models.glmnet.solver import Solver
from rlike.numerics.sums import r_sum
from rlike.numerics.threads import one_blas_thread


@record
class Plan:
    folds: list[np.ndarray]
    measure: str
    grouped: bool
    """Whether the standard error is taken over the folds' mean losses, or over the rows'."""
    by_position: bool
    """Whether a fold's points meet the full fit's by their place on the path, not their lambda."""
    keep: bool
    case_weights: np.ndarray
    """The user's own, without the row totals of a matrix of counts."""


class Curve(NamedTuple):
    means: np.ndarray
    standard_errors: np.ndarray
    links: np.ndarray | None
    """The held-out linear predictors by row, class and lambda, if they were to be kept."""


@one_blas_thread
def cross_validate(sample: Sample, settings: Settings, plan: Plan) -> tuple[list[Path], Curve]:
    """The paths, with the full fit's first, and the curve along that one's lambdas."""
    solver = Solver(sample, settings, plan.folds)
    paths = solver.each(solver.path, [None, *range(len(plan.folds))])
    lambdas = paths[0].lambdas
    kept = np.empty((len(sample.x), sample.y.shape[1], len(lambdas))) if plan.keep else None

    def judge(fold: int) -> tuple[np.ndarray, np.ndarray]:
        rows = plan.folds[fold]
        links = _held_out_links(sample, rows, paths[fold + 1], lambdas, plan.by_position)
        if kept is not None:
            kept[rows] = links.T
        with np.errstate(all="ignore"):
            return _losses(links, sample, rows, settings.family, plan)

    losses, weights = zip(*solver.each(judge, range(len(plan.folds))))
    return paths, Curve(*_mean_and_error(np.concatenate(losses), np.concatenate(weights)), kept)


def _held_out_links(
    sample: Sample, rows: np.ndarray, path: Path, lambdas: np.ndarray, by_position: bool
) -> np.ndarray:
    if by_position:
        points = np.minimum(np.arange(len(lambdas)), len(path.lambdas) - 1)
        intercepts, slopes = path.intercepts[points], path.slopes[points]
    else:
        intercepts, slopes = path.at(lambdas)
    links = linear_predictors(sample.x_at(rows), path.columns, intercepts, slopes)
    return links if sample.offset is None else links + sample.offset[rows].T


def _losses(
    links: np.ndarray, sample: Sample, rows: np.ndarray, family: str, plan: Plan
) -> tuple[np.ndarray, np.ndarray]:
    """A row of losses by lambda, and its weight: for the fold, or for each of its rows."""
    y, weights = np.ascontiguousarray(sample.y[rows].T), sample.weights[rows]
    if plan.measure == "auc":
        areas = areas_under_curve(links, y, weights)
        return areas[None], plan.case_weights[rows].sum(keepdims=True)
    losses = row_losses(links, y, family, plan.measure)
    if not plan.grouped:
        return losses.T, weights
    means = losses @ weights / weights.sum()
    if not np.isfinite(means).all():
        # As in R, a loss that overflowed is left out.
        finite = np.isfinite(losses)
        means = np.where(finite, losses, 0) @ weights / (finite @ weights)
    return means[None], weights.sum(keepdims=True)


def _mean_and_error(losses: np.ndarray, weights: np.ndarray) -> tuple[np.ndarray, np.ndarray]:
    """Error rates tie often, and R's own rounding of these sums decides which lambda wins."""
    known = ~np.isnan(losses)
    losses, shares = np.where(known, losses, 0), known * weights[:, None]
    with np.errstate(all="ignore"):
        total = r_sum(shares)
        means = r_sum(losses * shares) / total
        variances = ((losses - means) ** 2 * shares).sum(axis=0) / total
        return means, np.sqrt(variances / (len(losses) - 1))
