"""The plot of a bootstrap: the replicates' histogram beside their normal quantile plot."""

import math
from typing import Any

import numpy as np

from rlike.errors import RlikeError
from rlike.graphics.frames import new_grid, new_panel
from rlike.numerics.normal_quantile import normal_quantiles
from rlike.plots.histograms import bin_counts
from rlike.values.checks import one_integer


def draw_replicates(
    original: float, replicates: np.ndarray, nclass: int | None, options: Any
) -> None:
    values = np.sort(replicates[np.isfinite(replicates)])
    if not len(values) or not np.ptp(values) or not math.isfinite(original):
        raise RlikeError("the statistic is missing, or the same in every resample: nothing to plot")
    usual = min(max(math.ceil(len(values) / 25), 10), 100)
    edges = _edges(
        original, values, usual if nclass is None else one_integer(nclass, "nclass", 3, 1e4)
    )
    heights = bin_counts(values, edges, True, True) / len(values) / np.diff(edges)
    left, right = new_grid(1, 2)[0]
    panel = new_panel(options, ax=left, main="Histogram of t", xlab="t*", ylab="Density", bty="n")
    panel.rect(edges[:-1], 0, edges[1:], heights, col="lightgray")
    panel.abline(None, 0, None, original, lty=2)
    panel = new_panel(options, ax=right, xlab="Quantiles of Standard Normal", ylab="t*")
    panel.draw(normal_quantiles(np.arange(1, len(values) + 1) / (len(values) + 1)), values)
    panel.abline(values.mean(), values.std(ddof=1), None, None, lty=2)


def _edges(original: float, ordered: np.ndarray, count: int) -> np.ndarray:
    """Even bins over the replicates and a margin, with one edge at the original value."""
    low, high = min(ordered[0], original), max(ordered[-1], original)
    low, high = low - 0.05 * (high - low), high + 0.05 * (high - low)
    width = (high - low) / (count - 2)
    below, above = math.ceil((original - low) / width), math.ceil((high - original) / width)
    return original + width * np.arange(-below, above + 1)
