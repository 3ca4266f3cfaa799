"""`ksmooth` and `lowess`: a curve through a scatter of points."""

import math
from typing import Any

import numpy as np

from rlike.errors import RlikeError
from rlike.graphics.frames import current_panel
from rlike.graphics.parameters import recycled_coordinates
from rlike.language.arguments import choose, r_function
from rlike.numerics.limits import check_cells
from rlike.numerics.round_numbers import even_steps
from rlike.numerics.threads import map_in_threads
from rlike.plots.pairing import formula_pairs, is_plot_formula, read_pair
from rlike.values.checks import numeric_vector, one_integer, one_number
from rlike.values.results import RList
from rlike.values.wrapping import make_vector

_SD_PER_BANDWIDTH = 0.3706506
"""It puts the normal kernel's quartiles a quarter of the bandwidth from its centre."""
_WEIGHTS_PER_PIECE = 5_000_000


@r_function
def ksmooth(
    x: Any,
    y: Any,
    kernel: str = "box",
    bandwidth: float = 0.5,
    range_x: Any = None,
    n_points: int | None = None,
    x_points: Any = None,
) -> RList:
    """R's `ksmooth`: the Nadaraya-Watson kernel regression of `y` on `x`.

    Args:
        x, y: The data.
        kernel: "box" or "normal".
        bandwidth: The kernel's quartiles lie a quarter of this either side of its centre.
        range_x, n_points: An even grid to estimate on; by default the range of `x`, and 100 or as
            many points as there are rows.
        x_points: Other points to estimate at. They come back sorted.

    >>> ksmooth(c(1, 2, 3), c(2, 4, 9), bandwidth=2, x_points=c(1, 3)).y
    [1] 3.0 6.5
    """
    from rlike.models.smoothers.kernels import kernel_means, windows

    xs, ys = sorted_points(x, y)
    width = one_number(bandwidth, "bandwidth", 1e-300)
    is_box = choose(kernel, ("box", "normal"), "kernel") == "box"
    sd = math.inf if is_box else _SD_PER_BANDWIDTH * width
    reach = width / 2 if is_box else 4 * sd
    if x_points is None:
        ends = (xs[0], xs[-1]) if range_x is None else numeric_vector(range_x, "range_x", 2)
        count = max(100, len(xs)) if n_points is None else one_integer(n_points, "n_points", 1)
        check_cells(count, "the grid of 'n_points'")
        at = even_steps(float(ends[0]), float(ends[1]), count)
        at = at if ends[0] <= ends[1] else at[::-1].copy()
    elif not len(at := np.sort(numeric_vector(x_points, "x_points"))):
        raise RlikeError("'x_points' is empty")
    starts, stops, weights = windows(xs, at, reach)
    step = 1 + len(at) * _WEIGHTS_PER_PIECE // max(weights, 1)
    pieces = [slice(first, first + step) for first in range(0, len(at), step)]
    means = map_in_threads(lambda p: kernel_means(xs, ys, at[p], starts[p], stops[p], sd), pieces)
    return RList([("x", make_vector(at)), ("y", make_vector(np.concatenate(means)))])


@r_function
def lowess(
    x: Any, y: Any = None, f: float = 2 / 3, iter: int = 3, delta: float | None = None
) -> RList:
    """R's `lowess`: Cleveland's robust local lines, at the sorted values of `x`.

    Args:
        x, y: The data, in any form that `plot` takes.
        f: The share of the points that each line is fitted to.
        iter: How many times to fit again with outliers weighted down.
        delta: Points this close to a fitted one are interpolated; by default 1% of the range.

    >>> ix(lowess(data("cars")).y)[1:3]
    [1]  4.965459  4.965459 13.124495
    """
    xs, ys = sorted_points(x, y)
    share, rounds = one_number(f, "f", 0, 1e9), one_integer(iter, "iter", 0, 1000)
    if not share:
        raise RlikeError("'f' must be finite and > 0")
    gap = None if delta is None else one_number(delta, "delta", 0)
    return RList({"x": make_vector(xs), "y": make_vector(lowess_curve(xs, ys, share, rounds, gap))})


def sorted_points(x: Any, y: Any) -> tuple[np.ndarray, np.ndarray]:
    pair = formula_pairs(x, y, {})[0] if is_plot_formula(x) else read_pair(x, y)
    xs, ys = numeric_vector(pair.x, "x"), numeric_vector(pair.y, "y")
    if not len(xs):
        raise RlikeError("'x' has no values to smooth")
    order = ascending(xs)
    return xs[order], ys[order]


def ascending(x: np.ndarray) -> np.ndarray:
    """A stable order. The unstable sort is several times faster, and serves if there is no tie."""
    order = x.argsort()
    ranked = x[order]
    if np.count_nonzero(tied := ranked[1:] == ranked[:-1]):
        runs = np.concatenate([(0,), (~tied).cumsum()])
        order = np.sort(runs * len(x) + order) % len(x)
    return order


def lowess_curve(
    x: np.ndarray, y: np.ndarray, share: float = 2 / 3, rounds: int = 3, delta: float | None = None
) -> np.ndarray:
    """The smooth at each of the sorted `x`."""
    from rlike.models.smoothers.kernels import lowess_pass

    if len(x) < 2:
        return y
    width = max(2, min(len(x), int(share * len(x) + 1e-7)))
    delta = 0.01 * float(x[-1] - x[0]) if delta is None else delta
    smooth = lowess_pass(x, y, np.ones(len(x)), width, delta)
    for _ in range(rounds):
        sizes = np.abs(y - smooth)
        limit = 6 * middle(sizes)
        if limit <= 1e-7 * sizes.sum() / len(x):
            break
        smooth = lowess_pass(x, y, bisquare(sizes, limit), width, delta)
    return smooth


def middle(values: np.ndarray) -> float:
    """The median, without the overhead of NumPy's."""
    half = len(values) // 2
    parted = np.partition(values, half)
    return float(parted[half] if len(values) % 2 else (parted[:half].max() + parted[half]) / 2)


def bisquare(sizes: np.ndarray, limit: float) -> np.ndarray:
    """How far to trust residuals of these sizes: fully near zero, and not at all near `limit`."""
    trust = (1 - np.minimum(sizes / limit, 1) ** 2) ** 2
    trust[sizes <= 0.001 * limit] = 1
    trust[sizes > 0.999 * limit] = 0
    return trust


def smooth_line(x: np.ndarray, y: np.ndarray, share: float, rounds: int) -> list[np.ndarray]:
    """The lowess curve of the finite points, for a plot."""
    known = np.isfinite(x) & np.isfinite(y)
    order = ascending(x[known])
    xs = x[known][order]
    return [xs, lowess_curve(xs, y[known][order], share, rounds)]


@r_function
def panel_smooth(
    x: Any, y: Any, col_smooth: Any = 2, span: float = 2 / 3, iter: int = 3, **options: Any
) -> None:
    """R's `panel.smooth`: adds points and their `lowess` curve, in the colour `col_smooth`.

    `span` and `iter` are its `f` and `iter`; `options` are those of `points`.

    >>> pairs(data("trees"), panel=panel_smooth)
    """
    panel, (xs, ys) = current_panel(options), recycled_coordinates(x=x, y=y)
    panel.draw(xs, ys)
    curve = smooth_line(xs, ys, one_number(span, "span", 1e-9, 1e9), one_integer(iter, "iter", 0))
    panel.lines(*curve, **panel.marks | {"col": col_smooth})
