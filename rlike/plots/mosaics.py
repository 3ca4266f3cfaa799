"""Plots of counts as areas: the mosaic of a table, and the spine plot of a factor."""

from typing import Any

import numpy as np

from rlike.base.inputs import numbers_of
from rlike.errors import RlikeError
from rlike.graphics.frames import new_panel
from rlike.graphics.panel import Panel
from rlike.graphics.parameters import coordinates, repeated_colors
from rlike.language.arguments import r_function
from rlike.language.calls import capture_call
from rlike.numerics.round_numbers import round_numbers
from rlike.plots.categories import check_group_count, name_axis, names_along
from rlike.plots.histograms import finite_numbers
from rlike.plots.pairing import Pair
from rlike.plots.palettes import gray_colors
from rlike.values.atomic import Atomic
from rlike.values.coercion import to_factor

_GAP = 0.02


@r_function
def mosaicplot(x: Any, *, color: Any = None, **options: Any) -> None:
    """R's `mosaicplot` of the two-way table `x`: a column for each of its rows, split by count.

    `color` fills the parts of each column, or is True for greys. `options` are those of `plot`.

    >>> mtcars = data("mtcars"); mosaicplot(table(mtcars.cyl, mtcars.am), color=True)
    """
    draw_mosaic(numbers_of(x), capture_call(()).arguments["x"], color, options)


def draw_mosaic(table: Atomic, title: str, color: Any, options: dict[str, Any]) -> None:
    if table.values.ndim != 2 or not (table.values >= 0).all() or not table.values.any():
        raise RlikeError("a mosaic needs a two-way table of counts")
    check_group_count(table.values.size, "x")
    xlab, ylab = table.titles or ("", "")
    rows, columns = names_along(table, 0), names_along(table, 1)
    fills = (
        gray_colors(len(columns))
        if color is True
        else "grey"
        if color is None or color is False
        else color
    )
    panel = _unit_panel(options, main=title, xlab=xlab, ylab=ylab, col=fills)
    left, right, middles = _draw_columns(panel, table.values, _GAP, _GAP)
    name_axis(panel, 1, (left + right) / 2, rows, tick=False)
    name_axis(panel, 2, middles, columns, tick=False)


def draw_spines(pair: Pair, options: dict[str, Any]) -> None:
    """The shares of a factor within each level of another, or within each bin of a number."""
    response, edges = to_factor(pair.y), None
    if pair.x.is_numeric:
        values, known = coordinates(pair.x, "x"), finite_numbers(pair.x)
        edges = round_numbers(known.min(), known.max(), int(np.ceil(np.log2(len(known)) + 1)), 1)
        codes = np.where(np.isnan(values), -1, np.maximum(edges.searchsorted(values) - 1, 0))
        codes, count = np.minimum(codes, len(edges) - 2), len(edges) - 1
    else:
        groups = to_factor(pair.x)
        codes, count = groups.values, len(groups.levels)
    levels, is_known = len(response.levels), (codes >= 0) & (response.values >= 0)
    check_group_count(count * levels * bool(is_known.any()), "x")
    cells = np.bincount((codes * levels + response.values)[is_known], minlength=count * levels)
    panel = _unit_panel(options, xlab=pair.xlab, ylab=pair.ylab, col=gray_colors(levels, rev=True))
    gap = _GAP * (edges is None)
    left, right, middles = _draw_columns(panel, cells.reshape(count, levels), gap, 0)
    if edges is None:
        name_axis(panel, 1, (left + right) / 2, groups.levels, tick=False)
    else:
        panel.axis(1, np.r_[left, right[-1]], edges)
    name_axis(panel, 2, middles, response.levels, tick=False)
    panel.axis(4)


def _unit_panel(options: dict[str, Any], **defaults: Any) -> Panel:
    return new_panel(options, xlim=(0, 1), ylim=(0, 1), xaxs="i", yaxs="i", axes=False, **defaults)


def _draw_columns(
    panel: Panel, counts: np.ndarray, across: float, down: float
) -> tuple[np.ndarray, np.ndarray, np.ndarray]:
    """Gives the columns' edges, and the heights at which to name the parts. Parts run downwards."""
    left, right = _stretches(counts.sum(axis=1), across)
    tops, bottoms = 1 - np.array([_stretches(row, down) for row in counts]).transpose(1, 0, 2)
    parts = counts.shape[1]
    marks = panel.marks | {"col": repeated_colors(panel.marks["col"], parts), "xpd": True}
    panel.rect(left.repeat(parts), bottoms.ravel(), right.repeat(parts), tops.ravel(), **marks)
    if not counts[0].all():
        return left, right, 1 - (np.arange(parts) + 0.5) / parts
    return left, right, (tops[0] + bottoms[0]) / 2


def _stretches(sizes: np.ndarray, gap: float) -> tuple[np.ndarray, np.ndarray]:
    """Where each share of [0, 1] starts and ends."""
    gap = min(gap, 0.3 / len(sizes))
    lengths = sizes / (sizes.sum() or 1) * (1 - gap * (len(sizes) - 1))
    ends = np.cumsum(lengths + gap) - gap
    return ends - lengths, ends
