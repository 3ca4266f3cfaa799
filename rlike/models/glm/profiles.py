"""Profile-likelihood intervals. As in R, they are interpolated in a coarse profile."""

from dataclasses import replace
from typing import TYPE_CHECKING

import numpy as np

from rlike.errors import RlikeError
from rlike.models.glm.solver import fit_glm

if TYPE_CHECKING:
    from rlike.models.glm.result import GlmFit

_MOST_STEPS = 9
_STEPS_TO_REACH = 5
_SLACK = 1e-3


def profile_limits(fit: "GlmFit", column: int, tails: np.ndarray) -> np.ndarray:
    from scipy.special import chdtri, fdtri, ndtri

    if column not in fit.solution.kept or not fit.dispersion > 0:
        return np.full(2, np.nan)
    alpha, is_known = tails[0] / 2, fit.family.has_unit_dispersion
    left = len(fit.response) - len(fit.estimates)
    reach = np.sqrt(chdtri(1, alpha) if is_known else fdtri(1, left, 1 - alpha))
    step = reach / _STEPS_TO_REACH * fit.solution.spread(fit.standard_errors())[column]
    below, above = (_walk(fit, column, sign * step, reach) for sign in (-1, 1))
    values, roots = np.array([*below[::-1], (fit.estimates[column], 0.0), *above]).T
    fine = np.linspace(values[0], values[-1], 3 * len(values))
    curve = _spline(values, roots, fine)
    order = np.argsort(curve, kind="stable")
    return np.interp(ndtri(tails), curve[order], fine[order], np.nan, np.nan)


def _walk(fit: "GlmFit", column: int, step: float, reach: float) -> list[tuple[float, float]]:
    """Values of one coefficient, each with the signed root of the rise in scaled deviance."""
    others = fit.design[:, [at for at in fit.solution.kept if at != column]]
    offset = 0.0 if fit.offset_values is None else fit.offset_values
    eta, points = fit.link_values, []
    for count in range(1, _MOST_STEPS + 1):
        value = fit.estimates[column] + count * step
        outcome = replace(fit.outcome, offset=offset + value * fit.design[:, column])
        point = fit_glm(others, outcome, fit.settings, link_start=eta).point
        eta, rise = point.link_values, (point.deviance - fit.residual_deviance) / fit.dispersion
        if rise <= -_SLACK:
            raise RlikeError(
                "profiling has found a better solution, so original fit had not converged"
            )
        points.append((value, np.sign(step) * np.sqrt(max(rise, 0))))
        if abs(points[-1][1]) >= reach:
            break
    return points


def _spline(x: np.ndarray, y: np.ndarray, at: np.ndarray) -> np.ndarray:
    """Forsythe, Malcolm and Moler's spline on evenly spaced `x`.

    Each end piece takes its third derivative from the cubic through the four nearest points.
    """
    count, gap = len(x), (x[-1] - x[0]) / (len(x) - 1)
    system = 4 * np.eye(count) + np.eye(count, k=1) + np.eye(count, k=-1)
    system[0, :2] = system[-1, -2:] = -1, 1
    ends = np.diff(y, 3)[[0, -1]] if count > 3 else np.zeros(2)
    bends = np.linalg.solve(system, np.r_[ends[0], 6 * np.diff(y, 2), ends[1]])
    piece = np.minimum(((at - x[0]) / gap).astype(int), count - 2)
    after = (at - x[piece]) / gap
    before = 1 - after
    sag = (before**3 - before) * bends[piece] + (after**3 - after) * bends[piece + 1]
    return before * y[piece] + after * y[piece + 1] + sag / 6
