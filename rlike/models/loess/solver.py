"""Fits a loess surface, robustly if asked, and finds its degrees of freedom and scale."""

import math
import sys
from typing import NamedTuple

import numpy as np

from rlike.errors import RlikeError, warn
from rlike.models.loess.cells import build_cells
from rlike.models.loess.freedom import approximate_deltas, approximate_trace
from rlike.models.loess.surfaces import Direct, Interpolated, Neighbourhoods
from rlike.models.smoothers.scatter import bisquare, middle
from rlike.numerics.limits import check_cells


class Control(NamedTuple):
    surface: str
    statistics: str
    trace_hat: str
    cell: float
    iterations: int


class Solution(NamedTuple):
    surface: Direct | Interpolated
    fitted: np.ndarray
    trust: np.ndarray
    """The robustness weights."""
    trace: float
    deltas: tuple[float, float]
    scale: float


def trimmed_spreads(x: np.ndarray) -> np.ndarray:
    """Each predictor's standard deviation without its outer tenths."""
    cut = math.ceil(0.1 * x.shape[1])
    inner = np.sort(x)[:, cut:-cut]
    return inner.std(axis=1, ddof=1) if inner.shape[1] > 1 else np.zeros(len(x))


def solve(local: Neighbourhoods, y: np.ndarray, weights: np.ndarray, control: Control) -> Solution:
    if local.size < 1:
        raise RlikeError("span is too small: it leaves no row in a neighborhood")
    if local.size <= len(local.factors()):
        warn("span too small.   fewer data values than degrees of freedom.")
    if control.statistics == "exact":
        check_cells(3 * len(y) ** 2, "the exact statistics", 'Use statistics="approximate".')
    points, cells = np.ascontiguousarray(local.x.T), None
    if control.surface == "interpolate":
        most_rows = int(min(len(y) * (local.span * control.cell), len(y)))
        cells = build_cells(local.x, ~local.parametric, most_rows)

    def surface_of(values: np.ndarray, mass: np.ndarray) -> Direct | Interpolated:
        return (
            Direct(local, mass, values)
            if cells is None
            else Interpolated(local, mass, values, cells)
        )

    surface, trust = surface_of(y, weights), np.ones(len(y))
    fitted, trace = surface.own_values(points)
    trace, deltas = _freedom(surface, points, trace, control)
    for _ in range(control.iterations - 1):
        sizes = np.abs(y - fitted)
        limit = 6 * middle(sizes)
        trust = bisquare(sizes, limit) if limit >= sys.float_info.min else np.ones(len(y))
        surface = surface_of(y, weights * trust)
        fitted = surface.values(points)
    residuals = y - fitted
    with np.errstate(all="ignore"):
        if control.iterations > 1:
            pseudo = fitted + _pseudo_residuals(residuals, weights, trust)
            residuals = pseudo - surface_of(pseudo, weights).values(points)
        scale = float(np.sqrt(weights @ residuals**2 / np.float64(deltas[0])))
    return Solution(surface, fitted, trust, trace, deltas, scale)


def _freedom(
    surface: Direct | Interpolated, points: np.ndarray, trace: float, control: Control
) -> tuple[float, tuple[float, float]]:
    local, (rows, predictors) = surface.local, points.shape
    if control.statistics == "none":
        return 0, (0, 0)
    if control.statistics == "exact":
        rest = np.identity(rows) - surface.matrix(points)
        square = rest @ rest.T
        return trace, (float(np.trace(square)), float(np.vdot(square, square)))
    terms = max(len(local.factors()), predictors + 1)
    if control.trace_hat == "approximate" and control.surface == "interpolate":
        trace = approximate_trace(local.span, terms, predictors)
    return trace, approximate_deltas(trace, rows, terms, predictors)


def _pseudo_residuals(residuals: np.ndarray, weights: np.ndarray, trust: np.ndarray) -> np.ndarray:
    """Residuals whose plain least-squares fit has the variance of the robust one."""
    limit = 6 * middle(np.abs(residuals) * np.sqrt(weights))
    slopes = np.sqrt(trust) * (1 - 5 * weights * (residuals / limit) ** 2)
    return trust * residuals / slopes.mean()
