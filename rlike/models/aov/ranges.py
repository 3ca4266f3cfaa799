"""The studentized range, by Copenhaver and Holland's quadrature. Import it on first use.

SciPy's is closer to the truth, but R's errors reach the digits that `TukeyHSD` prints.
"""

import math

import numpy as np
from numpy.polynomial.legendre import leggauss
from scipy.special import ndtr

from rlike.numerics.threads import map_row_blocks

_SCALE_RULE, _RANGE_RULE = leggauss(16), leggauss(12)
_PANEL_WIDTHS = ((100, 1.0), (800, 0.5), (5000, 0.25), (25_000, 0.125))
"""Up to so many degrees of freedom. Past the last, the variance counts as known."""
_MOST_PANELS = 50
_NEGLIGIBLE_LOG_DENSITY = -30
_FARTHEST_NORMAL = 8
_SETTLED = 1e-4
_MOST_SECANTS = 50
# Meant for a normal quantile, this ratio is far from one. R starts there, and the start shows.
_GUESS_ABOVE = (-4.53642210148e-5, -0.204231210125, -0.342242088547, -1.0, 0.322232421088)
_GUESS_BELOW = (3.8560700634e-3, 0.10353775285, 0.531103462366, 0.588581570495, 0.099348462606)


class StudentizedRange:
    """The range of `count` normal means, over a standard error with `df` degrees of freedom."""

    def __init__(self, count: int, df: int) -> None:
        self.count, self.df = count, df
        self.scales, self.weights = _scale_nodes(df)

    def cdf(self, ranges: np.ndarray) -> np.ndarray:
        widths = ranges[:, None] * self.scales
        known = np.concatenate(map_row_blocks(lambda rows: self._known_cdf(widths[rows]), widths))
        return np.minimum((known * self.weights).sum(axis=1), 1)

    def _known_cdf(self, widths: np.ndarray) -> np.ndarray:
        """Hartley's form: all the means lie within half a width of zero, or one lies beyond."""
        halves = np.minimum(widths / 2, _FARTHEST_NORMAL)
        chances = (2 * ndtr(halves) - 1) ** self.count
        nodes, weights = _RANGE_RULE
        is_wide = widths > 3
        for parts, chosen in ((2, is_wide & (halves < _FARTHEST_NORMAL)), (3, ~is_wide)):
            low = halves[chosen]
            length = (_FARTHEST_NORMAL - low) / parts
            steps = (np.arange(parts)[:, None] + (nodes + 1) / 2).ravel()
            top = low + length * steps[:, None]
            within = (ndtr(top) - ndtr(top - 2 * low)) ** (self.count - 1)
            heights = np.exp(-top * top / 2) * within * np.tile(weights, parts)[:, None]
            chances[chosen] += heights.sum(axis=0) * length * (self.count / math.sqrt(2 * math.pi))
        return np.minimum(chances, 1)

    def quantile(self, level: float) -> float:
        """By secants, stopped as early as R stops them."""
        if level in (0, 1):
            return math.inf if level else 0.0

        def excess(at: float) -> float:
            return self.cdf(np.array([at]))[0] - level

        last = self._first_guess(level)
        last_excess = excess(last)
        point = last - 1 if last_excess > 0 and last > 1 else last + 1
        for _ in range(_MOST_SECANTS):
            step = (own := excess(point)) * (point - last) / (own - last_excess)
            last, last_excess, point = point, own, max(point - step, 0)
            if abs(point - last) < _SETTLED:
                break
        return point

    def _first_guess(self, level: float) -> float:
        """Lund and Lund's approximation (Algorithm AS 190)."""
        looseness = 1 / self.df if self.df < 120 else 0
        root = math.sqrt(-2 * math.log((1 - level) / 2))
        t = root + np.polyval(_GUESS_ABOVE, root) / np.polyval(_GUESS_BELOW, root)
        t += (t + t**3) * looseness / 4
        growth = 0.8832 - 0.2368 * t + (1.208 * t - 1.214) * looseness
        return float(t * (growth * math.log(self.count - 1) + 1.4142))


def _scale_nodes(df: int) -> tuple[np.ndarray, np.ndarray]:
    """Values of the standard error over its true one, and their chances."""
    if not (width := next((width for most, width in _PANEL_WIDTHS if df <= most), None)):
        return np.ones(1), np.ones(1)
    (nodes, weights), half = _SCALE_RULE, df / 2
    ratios = width * (np.arange(_MOST_PANELS)[:, None] + (nodes + 1) / 2)
    logs = half * (np.log(half * ratios) - ratios) - np.log(ratios * 2 / width) - math.lgamma(half)
    used = logs >= _NEGLIGIBLE_LOG_DENSITY
    return np.sqrt(ratios[used]), (weights * np.exp(logs))[used]
