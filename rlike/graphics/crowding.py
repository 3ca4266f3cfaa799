"""Keeps crowded plots quick and legible: points hidden behind others, and labels that collide."""

from collections.abc import Mapping, Sequence
from typing import Any

import numpy as np

from rlike.graphics.colors import read_colors
from rlike.graphics.panel import Panel
from rlike.values.reading import read

_FEWEST_TO_THIN = 50_000
_GRID = 600
"""Cells along each side. One is about a pixel, and a tenth of a symbol."""
_STALK = {"arrowstyle": "-", "linewidth": 0.5, "patchA": None, "shrinkA": 0, "shrinkB": 2}


def visible_points(x: np.ndarray, y: np.ndarray, marks: Mapping[str, Any]) -> np.ndarray | slice:
    """All the points; or, of a great many that are opaque and alike, one from each tiny cell."""
    is_uniform = all(read(mark, name).values.size == 1 for name, mark in marks.items())
    if len(x) < _FEWEST_TO_THIN or not is_uniform or read_colors(marks.get("col", 1))[0, 3] < 1:
        return slice(None)
    known = np.flatnonzero(np.isfinite(x + y))
    across, up = (
        ((each - each.min()) * ((_GRID - 1) / (np.ptp(each) or 1))).astype(np.intp)
        for each in (x[known], y[known])
    )
    owners = np.full(_GRID**2, -1)
    owners[across * _GRID + up] = known
    return np.sort(owners[owners >= 0])


def label_points(
    panel: Panel, x: np.ndarray, y: np.ndarray, labels: Sequence[str], cex: float = 0.75
) -> None:
    """Labels on the inner side of their points. One that would collide moves off, on a stalk."""
    axes, size = panel.ax, panel.font_size(cex)
    places = axes.transData.transform(np.column_stack([x, y])) * 72 / axes.figure.dpi
    middle = axes.transAxes.transform((0.5, 0.5)) * 72 / axes.figure.dpi
    taken = [(across - 2, across + 2, up) for across, up in places]
    for at in np.argsort(-np.abs(places[:, 1] - middle[1]), kind="stable"):
        (across, up), (inward, upward) = places[at], np.where(places[at] > middle, -1, 1)
        gap = 0.7 * size * inward
        left, right = sorted((across + gap, across + gap + inward * 0.6 * size * len(labels[at])))
        shift = 0.0
        while any(a < right and left < b and abs(up + shift - c) < size for a, b, c in taken):
            shift += 0.25 * size * upward
        taken.append((left, right, up + shift))
        stalk = _STALK | {"relpos": (int(inward < 0), 0.5)} if abs(shift) > size / 2 else None
        axes.annotate(
            labels[at], (x[at], y[at]), (gap, shift), textcoords="offset points", va="center",
            ha="left" if inward > 0 else "right", arrowprops=stalk, in_layout=False,
            **panel.font(cex),
        )  # fmt: skip
