"""`ldahist`."""

import math
from typing import Any

import numpy as np

from rlike.errors import RlikeError
from rlike.graphics.frames import new_grid, new_panel, plot_options
from rlike.graphics.legends import draw_legend
from rlike.language.arguments import choose, r_function
from rlike.language.calls import capture_call
from rlike.models.smoothers.bandwidths import bw_SJ
from rlike.models.smoothers.densities import density
from rlike.numerics.round_numbers import round_numbers
from rlike.plots.histograms import bin_counts
from rlike.values.checks import (
    check_finite,
    class_labels,
    numeric,
    numeric_vector,
    one_flag,
    one_integer,
    one_number,
)

_MOST_GROUPS = 12
_MOST_BINS = 10_000
_KERNEL_WIDTH = 4
"""R's `width` of a normal kernel, in standard deviations."""


@r_function
def ldahist(
    data: Any,
    g: Any,
    nbins: int = 25,
    h: float | None = None,
    x0: float | None = None,
    breaks: Any = None,
    xlim: Any = None,
    ymax: float = 0,
    width: float | None = None,
    type: str = "histogram",
    sep: bool | None = None,
    col: Any = 5,
    **options: Any,
) -> None:
    """R's `MASS::ldahist`: the distribution of `data` in each group of `g`, on common axes.

    Args:
        data, g: The numbers, such as an lda's scores, and the class of each.
        nbins, h, x0: About how many bins, or else their width; and where one of them starts.
        breaks: The bins' edges, in place of those three.
        xlim, ymax: The limits of the x axis, and the least height of the y axis.
        width: The width of the density's kernel; by default `bw_SJ`'s for the first group.
        type: "histogram", "density" or "both".
        sep: Whether each group has its own plot; by default unless `type` is "density".
        col: The bars' colour.
        options: Those of `plot`.

    >>> iris = data("iris"); ldahist(ix(predict(lda("Species ~ .", iris)).x)[:, 1], iris.Species)
    """
    type, groups = choose(type, ("histogram", "density", "both"), "type"), _groups(data, g)
    edges = _edges(np.concatenate(list(groups.values())), breaks, nbins, h, x0)
    bars = [_heights(each, edges) for each in groups.values() if type != "density"]
    curves = [] if type == "histogram" else _densities(list(groups.values()), width)
    top = max(one_number(ymax, "ymax"), *map(np.max, bars), *(np.max(each.y) for each in curves))
    limits = {"xlim": edges[[0, -1]] if xlim is None else xlim, "ylim": (0, top)}
    given = plot_options(options, bty="n", **limits)
    is_apart = type != "density" if sep is None else one_flag(sep, "sep")
    if is_apart:
        panels = _stacked_panels(list(groups), given)
    else:
        panels = [new_panel(given, xlab=capture_call(()).arguments["data"])] * len(groups)
    for panel, heights in zip(panels, bars):
        panel.rect(edges[:-1], 0, edges[1:], heights, col=col)
    for at, (panel, curve) in enumerate(zip(panels, curves)):
        panel.lines(curve.x, curve.y, **panel.marks | {"col": 1 if is_apart else at + 1})
    if curves and not is_apart:
        draw_legend(panels[0], "best", list(groups), col=range(1, len(groups) + 1), lty=1, cex=0.85)


def _groups(data: Any, g: Any) -> dict[str, np.ndarray]:
    """The sorted values of each group that has any."""
    values, classes = numeric(data, "data").bare().values.astype(float), class_labels(g, "g")
    if len(values) != len(classes):
        raise RlikeError(f"'data' has {len(values)} values, but 'g' has {len(classes)}")
    check_finite(values, "data", allow_missing=True)
    codes = np.where(np.isnan(values), -1, classes.values)
    present = np.unique(codes[codes >= 0])
    if not 0 < len(present) <= _MOST_GROUPS:
        raise RlikeError(f"'g' must hold from 1 to {_MOST_GROUPS} groups, not {len(present)}")
    return {classes.levels[at]: np.sort(values[codes == at]) for at in present}


def _edges(values: np.ndarray, breaks: Any, nbins: Any, h: Any, x0: Any) -> np.ndarray:
    if breaks is not None:
        edges = numeric_vector(breaks, "breaks")
        if len(edges) < 2 or np.diff(edges).min() <= 0:
            raise RlikeError("'breaks' must be strictly increasing")
        return edges
    low, high = values.min(), values.max()
    if h is None:
        ticks = round_numbers(low, high, one_integer(nbins, "nbins", 1, _MOST_BINS), 1)
        h = ticks[1] - ticks[0]
    step = one_number(h, "h", max((high - low) / (2 * _MOST_BINS), 1e-100), 1e300)
    start = -step / 1000 if x0 is None else one_number(x0, "x0", -1e100, 1e100)
    first, last = math.floor((low - start) / step), math.ceil((high - start) / step)
    return start + step * (first + np.arange(max(last - first, 1) + 1.0))


def _heights(ranked: np.ndarray, edges: np.ndarray) -> np.ndarray:
    return bin_counts(ranked, edges, True, True) / (np.diff(edges) * len(ranked))


def _densities(groups: list[np.ndarray], width: Any) -> list[Any]:
    """As in R, the first group's bandwidth serves them all."""
    if width is None:
        bandwidth = bw_SJ(groups[0])
    else:
        bandwidth = one_number(width, "width", 1e-300) / _KERNEL_WIDTH
    return [density(each, bandwidth) for each in groups]


def _stacked_panels(names: list[str], given: dict[str, Any]) -> list[Any]:
    if "ax" in given:
        raise RlikeError("each group needs a plot of its own: give sep=False with 'ax'")
    column, main = new_grid(len(names), 1)[:, 0], given.pop("main", None)
    return [
        new_panel(given | {"ax": axes, "xlab": f"group {name}"}, main=None if at else main)
        for at, (axes, name) in enumerate(zip(column, names))
    ]
