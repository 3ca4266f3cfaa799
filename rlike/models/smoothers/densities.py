"""`density`: a kernel density estimate, by binning and convolution."""

import math
from collections.abc import Callable
from dataclasses import dataclass, replace
from typing import Any

import numpy as np

from rlike.base.generics import summary
from rlike.errors import RlikeError, warn
from rlike.graphics.frames import new_panel
from rlike.language.arguments import choose, r_function
from rlike.language.calls import Call, capture_call
from rlike.models.smoothers.bandwidths import RULES
from rlike.numerics.round_numbers import even_steps
from rlike.printing.numbers import EPSILON, format_c
from rlike.values.atomic import Atomic, labels
from rlike.values.checks import numeric, numeric_vector, one_flag, one_integer, one_number
from rlike.values.display import printed
from rlike.values.results import Result
from rlike.values.wrapping import make_number, make_vector

_MOST_POINTS = 2**24
_MOST_DIRECT_PRODUCTS = 300_000
_NORMAL_REACH = 10
"""Further out, the normal curve is under 1e-21 of its peak."""
_COLUMNS = labels("xy")
_COMPACT_KERNELS: dict[str, tuple[float, Callable[[np.ndarray], Any]]] = {
    "epanechnikov": (math.sqrt(5), lambda u: 0.75 * (1 - u**2)),
    "rectangular": (math.sqrt(3), lambda u: 0.5),
    "triangular": (math.sqrt(6), lambda u: 1 - u),
    "biweight": (math.sqrt(7), lambda u: 15 / 16 * (1 - u**2) ** 2),
    "cosine": ((1 / 3 - 2 / math.pi**2) ** -0.5, lambda u: (1 + np.cos(math.pi * u)) / 2),
    "optcosine": ((1 - 8 / math.pi**2) ** -0.5, lambda u: math.pi / 4 * np.cos(math.pi * u / 2)),
}
"""Each kernel's reach in standard deviations, and its height at the share `u` of that reach."""
_KERNEL_NAMES = ("gaussian", *_COMPACT_KERNELS)


@dataclass(repr=False, eq=False)
class Density(Result):
    component_names = ("x", "y", "bw", "n", "old.coords", "call", "data.name", "has.na")
    r_class = ("density",)

    x: Any
    y: Any
    bw: float
    n: int
    old_coords: bool
    call: Call
    data_name: str
    has_na: bool = False

    def printed(self, digits: int | None = None) -> list[str]:
        bandwidth = format_c(self.bw, digits or 4).strip()
        spread = summary(Atomic(np.column_stack([self.x, self.y]), "double", (None, _COLUMNS)))
        return [
            "",
            "Call:",
            "\t" + "".join(self.call.lines()),
            "",
            f"Data: {self.data_name} ({self.n} obs.);\tBandwidth 'bw' = {bandwidth}",
            "",
            *printed(spread),
        ]

    @r_function
    def plot(self, zero_line: bool = True, **options: Any) -> None:
        """The curve, over a grey line at zero unless `zero_line` is False."""
        title = " ".join(replace(self.call, function="density").lines(500))
        xlab = f"N = {self.n}   Bandwidth = {self.bw:.4g}"
        panel = new_panel(options, main=title, xlab=xlab, ylab="Density", type="l")
        if one_flag(zero_line, "zero_line"):
            panel.abline(h=0, col="gray", lwd=0.5)
        panel.draw(self.x, self.y)


@r_function
def density(
    x: Any,
    bw: Any = "nrd0",
    adjust: float = 1,
    kernel: str = "gaussian",
    weights: Any = None,
    *,
    subdensity: bool = False,
    n: int = 512,
    from_: float | None = None,
    to: float | None = None,
    cut: float = 3,
    ext: float = 4,
    old_coords: bool = False,
    na_rm: bool = False,
) -> Density:
    """R's `density`: a kernel density estimate on an even grid.

    Args:
        x: The numbers.
        bw: The kernel's standard deviation, or a rule: "nrd0", "nrd", "ucv", "bcv" or "SJ".
        adjust: A factor for the bandwidth.
        kernel: "gaussian", "epanechnikov", "rectangular", "triangular", "biweight", "cosine" or
            "optcosine".
        weights, subdensity: The weight of each number, and whether they may sum to less than 1.
        n, from_, to: The grid. By default it runs `cut` bandwidths past the data.
        ext: How many bandwidths further the grid of the computation runs.
        old_coords: Whether to give the slightly larger values of R before 4.4.
        na_rm: Whether to pass over missing values, which are otherwise an error.

    >>> show(density(data("faithful").eruptions).bw)
    [1] 0.334777
    """
    call = Call("density.default", capture_call(()).arguments)
    values, masses, count = _weighted_sample(x, weights, one_flag(na_rm, "na_rm"), subdensity)
    if isinstance(bw, str):
        if weights is not None and np.ptp(masses) > 0:
            warn("Selecting bandwidth *not* using 'weights'")
        bw = RULES[choose(bw.lower(), RULES, "bw")](values)
    width = one_number(bw, "bw") * one_number(adjust, "adjust")
    if not 0 < width < math.inf:
        raise RlikeError(f"'bw' is not positive and finite: it is {width:g}")
    beyond, further = one_number(cut, "cut") * width, one_number(ext, "ext", 0) * width
    first = float(values.min()) - beyond if from_ is None else one_number(from_, "from_")
    last = float(values.max()) + beyond if to is None else one_number(to, "to")
    if not 0 < (last + further) - (first - further) < math.inf:
        raise RlikeError("'from_' and 'to' must be finite, and in that order")
    wanted = one_integer(n, "n", 1, _MOST_POINTS)
    grid = even_steps(first - further, last + further, max(512, 1 << (wanted - 1).bit_length()))
    shape = choose(kernel, _KERNEL_NAMES, "kernel")
    heights = _estimate(values, masses, grid, shape, width, one_flag(old_coords, "old_coords"))
    at = even_steps(first, last, wanted)
    curve = make_vector(at), make_vector(np.interp(at, grid, heights))
    return Density(*curve, width, make_number(count), old_coords, call, call.arguments["x"])


def _weighted_sample(
    x: Any, weights: Any, na_rm: bool, subdensity: bool
) -> tuple[np.ndarray, np.ndarray, int]:
    """The finite values, their masses or a shared one, and the count with the infinite ones."""
    values = numeric(x).values.astype(float, copy=False).ravel(order="F")
    finite = np.isfinite(values)
    if weights is None and 0 < np.count_nonzero(finite) == len(values):
        return values, np.array([1 / len(values)]), len(values)
    known = ~np.isnan(values)
    if not (na_rm or known.all()):
        raise RlikeError("'x' contains missing values")
    count = int(np.count_nonzero(known))
    if not finite.any():
        raise RlikeError("'x' has no finite values")
    if weights is None:
        return values[finite], np.array([1 / count]), count
    masses = numeric_vector(weights, "weights", len(values))
    if masses.min() < 0 or not masses[finite].any():
        raise RlikeError("'weights' must not be negative, and some must be positive")
    if math.isclose(masses.sum(), 1, rel_tol=1.5e-8):
        masses = masses / masses[known].sum()
    elif not subdensity:
        warn("sum(weights) != 1  -- will not get true density")
    # As in R, infinite values scale the rest down by their share once more.
    return values[finite], masses[finite] * (masses[finite].sum() / masses[known].sum()), count


def _estimate(
    x: np.ndarray, masses: np.ndarray, grid: np.ndarray, kernel: str, bw: float, old_coords: bool
) -> np.ndarray:
    from rlike.models.smoothers.kernels import binned_mass, convolved

    count, span = len(grid), float(grid[-1] - grid[0])
    binned = binned_mass(x, masses, float(grid[0]), span / (count - 1), count)
    heights = _heights(kernel, bw, span / (count - (0.5 if old_coords else 1)), count)
    if count * len(heights) <= _MOST_DIRECT_PRODUCTS:
        return convolved(binned, heights)
    circular = np.concatenate([heights, np.zeros(2 * (count - len(heights)) + 1), heights[:0:-1]])
    estimate = np.fft.irfft(np.fft.rfft(binned, 2 * count) * np.fft.rfft(circular))[:count]
    # The transform leaves rounding noise where the estimate is zero.
    return np.where(estimate > EPSILON * estimate.max(), estimate, 0)


def _heights(kernel: str, bw: float, step: float, count: int) -> np.ndarray:
    """The kernel at up to `count` lags from 0, as far as it reaches."""
    reach = bw * (_NORMAL_REACH if kernel == "gaussian" else _COMPACT_KERNELS[kernel][0])
    lags = np.arange(float(int(min(count, np.float64(reach) / step + 2)))) * step
    if kernel == "gaussian":
        return np.exp((lags / bw) ** 2 * -0.5) / (bw * math.sqrt(2 * math.pi))
    return np.where(lags < reach, _COMPACT_KERNELS[kernel][1](lags / reach) / reach, 0)
