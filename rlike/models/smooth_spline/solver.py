"""The penalised spline through distinct points of [0, 1], and the search for its smoothness."""

import math
from collections.abc import Callable
from typing import NamedTuple

import numpy as np

from rlike.errors import RlikeError
from rlike.numerics.brent import find_minimum
from rlike.numerics.extremes import extremes
from rlike.numerics.round_numbers import even_steps

_GOLDEN = 0.38196601125010515
"""The golden section, rounded once. That of `optimize` differs in its last bit."""
_RIGHT_END = 1 - 1e-11
"""Where R takes the leverage of the last point."""


class Spline(NamedTuple):
    knots: np.ndarray
    coefficients: np.ndarray
    fitted: np.ndarray
    leverages: np.ndarray
    penalty: float

    def at(self, x: np.ndarray, derivative: int) -> np.ndarray:
        """Beyond [0, 1] the spline goes on as a straight line."""
        least, most = extremes(x)
        if least >= 0 and most <= 1:
            return self._inside(x, derivative)
        inner = x.clip(0, 1)
        values = self._inside(inner, derivative)
        if derivative == 0:
            return values + (x - inner) * self._inside(inner, 1)
        return np.where(x != inner, 0, values) if derivative > 1 else values

    def _inside(self, x: np.ndarray, derivative: int) -> np.ndarray:
        from rlike.models.smooth_spline.kernels import evaluate

        values = np.empty(len(x))
        evaluate(self.knots, self.coefficients, x, _pieces(self.knots, x), derivative, values)
        return values


def default_knot_count(count: int) -> int:
    """All points up to 49, and then ever fewer of them."""
    if count < 50:
        return count
    if count >= 3200:
        return int(200 + (count - 3200) ** 0.2)
    return int(2 ** np.interp(count, (50, 200, 800, 3200), np.log2((50, 100, 140, 200))))


def _pieces(knots: np.ndarray, x: np.ndarray) -> np.ndarray:
    return knots[4:-4].searchsorted(x, "right")


class Equations:
    """The normal equations and the roughness penalty, ready to be solved at any strength."""

    def __init__(self, x: np.ndarray, y: np.ndarray, weights: np.ndarray, knot_count: int) -> None:
        from rlike.models.smooth_spline.kernels import add_data, add_roughness, basis

        inner = x[even_steps(1, len(x), knot_count).astype(np.intp) - 1]
        self.x, self.roots = x, np.sqrt(weights)
        self.knots = np.concatenate([(0, 0, 0), inner, (1, 1, 1)])
        self.firsts = _pieces(self.knots, x)
        self.values = basis(self.knots, x, self.firsts)
        self.gram, self.roughness = np.zeros((2, knot_count + 2, 4))
        self.target = np.zeros(knot_count + 2)
        add_data(self.firsts, self.values, y, self.roots, self.gram, self.target)
        add_roughness(self.knots, self.roughness)
        self.values[-1] = basis(self.knots, np.array([_RIGHT_END]), self.firsts[-1:])
        self.ratio = float(self.gram[2:-3, 0].cumsum()[-1] / self.roughness[2:-3, 0].cumsum()[-1])

    def penalty_of(self, spar: float) -> float:
        return self.ratio * 256 ** (3 * spar - 1)

    def solve(self, penalty: float) -> Spline:
        from rlike.models.smooth_spline import kernels

        band, coefficients = self.gram + penalty * self.roughness, self.target.copy()
        if not kernels.solve(band, coefficients):
            raise RlikeError("smoothing parameter value too small or too large: change 'spar'")
        fitted = np.empty(len(self.x))
        kernels.evaluate(self.knots, coefficients, self.x, self.firsts, 0, fitted)
        leverages = kernels.leverages(band, self.firsts, self.values, self.roots)
        return Spline(self.knots, coefficients, fitted, leverages, penalty)

    def search(self, criterion: Callable[[Spline], float]) -> tuple[Spline, float, float, int]:
        """As in R, the last spline tried, but the best `spar` and score; and the count tried."""
        tried: list[Spline] = []
        scores: dict[float, float] = {}

        def score(spar: float) -> float:
            tried[:] = [self.solve(self.penalty_of(spar))]
            value = criterion(tried[0])
            scores[spar] = math.inf if math.isnan(value) else value
            return scores[spar]

        best = find_minimum(score, -1.5, 1.5, 1e-4, relative=2e-8, golden=_GOLDEN)
        return tried[0], best, scores[best], len(scores)
