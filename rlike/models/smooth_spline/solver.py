"""The penalised spline through distinct points of [0, 1], and the search for its smoothness."""

import math
from collections.abc import Callable
from typing import NamedTuple

import numpy as np

from rlike.errors import RlikeError
from rlike.numerics.brent import find_minimum

_THIRD = 0.333
"""R's value, in the integral of the squared second derivative. It shows in the printed digits."""
_RIGHT_END = 1 - 1e-10
"""Where R takes the leverage of the last point."""


class Spline(NamedTuple):
    knots: np.ndarray
    coefficients: np.ndarray
    fitted: np.ndarray
    leverages: np.ndarray
    penalty: float

    def at(self, x: np.ndarray, derivative: int) -> np.ndarray:
        """Beyond [0, 1] the spline goes on as a straight line."""
        inner = x.clip(0, 1)
        values = self._inside(inner, derivative)
        if derivative == 0 and (x != inner).any():
            return values + (x - inner) * self._inside(inner, 1)
        return np.where(x != inner, 0, values) if derivative > 1 else values

    def _inside(self, x: np.ndarray, derivative: int) -> np.ndarray:
        firsts, values = _basis(self.knots, x, derivative)
        return (values * self.coefficients[firsts[:, None] + np.arange(4)]).sum(axis=1)


def default_knot_count(count: int) -> int:
    """All points up to 49, and then ever fewer of them."""
    if count < 50:
        return count
    if count >= 3200:
        return int(200 + (count - 3200) ** 0.2)
    return int(2 ** np.interp(count, (50, 200, 800, 3200), np.log2((50, 100, 140, 200))))


def _basis(knots: np.ndarray, x: np.ndarray, derivative: int) -> tuple[np.ndarray, np.ndarray]:
    from rlike.models.smooth_spline.kernels import basis

    firsts = np.searchsorted(knots[4:-4], x, "right")
    return firsts, basis(knots, x, firsts, derivative)


class Equations:
    """The normal equations and the roughness penalty, ready to be solved at any strength."""

    def __init__(self, x: np.ndarray, y: np.ndarray, weights: np.ndarray, knot_count: int) -> None:
        from rlike.models.smooth_spline.kernels import add_products, basis

        inner = x[np.linspace(1, len(x), knot_count).astype(np.intp) - 1]
        self.knots, self.weights = np.concatenate([np.zeros(3), inner, np.ones(3)]), weights
        self.firsts, self.values = _basis(self.knots, x, 0)
        self.gram, self.roughness = np.zeros((2, knot_count + 5, 4))
        add_products(self.gram, self.firsts, self.values, self.values, weights)
        places = (self.firsts[:, None] + np.arange(4)).ravel()
        self.target = np.bincount(
            places, (self.values * (weights * y)[:, None]).ravel(), len(self.gram)
        )
        self.values[-1] = _basis(self.knots, np.array([_RIGHT_END]), 0)[1]
        pieces, widths = np.arange(knot_count - 1), np.diff(inner)
        start = basis(self.knots, inner[:-1], pieces, 2)
        rise = basis(self.knots, inner[1:], pieces, 2) - start
        add_products(self.roughness, pieces, start, start + rise / 2, widths)
        add_products(self.roughness, pieces, rise, start / 2 + rise * _THIRD, widths)
        self.ratio = float(self.gram[2:-6, 0].sum() / self.roughness[2:-6, 0].sum())

    def penalty_of(self, spar: float) -> float:
        return self.ratio * 256 ** (3 * spar - 1)

    def solve(self, penalty: float) -> Spline:
        from rlike.models.smooth_spline.kernels import solve

        coefficients, out = self.target.copy(), np.empty((2, len(self.firsts)))
        if not solve(
            self.gram + penalty * self.roughness, coefficients, self.firsts, self.values, out
        ):
            raise RlikeError("smoothing parameter value too small or too large: change 'spar'")
        out[0, -1] = coefficients[-4]
        return Spline(self.knots, coefficients[:-3], out[0], out[1] * self.weights, penalty)

    def search(self, criterion: Callable[[Spline], float]) -> tuple[Spline, float, float, int]:
        """As in R, the last spline tried, but the best `spar` and score; and the count tried."""
        tried: list[Spline] = []
        scores: dict[float, float] = {}

        def score(spar: float) -> float:
            tried[:] = [self.solve(self.penalty_of(spar))]
            value = criterion(tried[0])
            scores[spar] = math.inf if math.isnan(value) else value
            return scores[spar]

        best = find_minimum(score, -1.5, 1.5, 1e-4, relative=2e-8)
        return tried[0], best, scores[best], len(scores)
