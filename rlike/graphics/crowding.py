"""Keeps crowded plots quick and legible: points hidden behind others, and labels that collide."""

from collections.abc import Sequence
from typing import Any

import numpy as np

from rlike.graphics.colors import read_colors
from rlike.graphics.panel import Panel
from rlike.values.reading import read

_FEWEST_TO_THIN = 50_000
_GRID = 600
"""Cells along each side. One is about a pixel, and a tenth of a symbol."""
_MOST_NUDGED = 150
_NUDGE_ROUNDS = 40
_FARTHEST_NUDGE = 1.5
"""In lines of text. A label that moved farther would mislead about its place."""
_STALK = {"arrowstyle": "-", "linewidth": 0.5, "patchA": None, "shrinkA": 0, "shrinkB": 2}


def draw_thinned(panel: Panel, x: np.ndarray, y: np.ndarray) -> None:
    """`panel.draw`, but of a great many points that are opaque and alike, one to each tiny cell.

    It also holds the panel's limits.
    """
    known, marks = np.flatnonzero(np.isfinite(x + y)), panel.marks
    panel.draw([x[known].min(), x[known].max()], [y[known].min(), y[known].max()], type="n")
    panel.hold_limits()
    is_uniform = all(read(mark, name).values.size == 1 for name, mark in marks.items())
    if len(x) >= _FEWEST_TO_THIN and is_uniform and read_colors(marks.get("col", 1))[0, 3] == 1:
        shares = (panel.ax.transScale + panel.ax.transLimits).transform(np.c_[x[known], y[known]])
        across, up = (np.nan_to_num(shares).clip(0, 1) * (_GRID - 1)).astype(np.intp).T
        owners = np.full(_GRID**2, -1)
        owners[across * _GRID + up] = known
        shown = np.sort(owners[owners >= 0])
        x, y = x[shown], y[shown]
    panel.draw(x, y)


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


def nudge_apart(panel: Panel, texts: Sequence[Any]) -> None:
    """Moves these results of `panel.text` a little up or down where they overlap."""
    if not 1 < len(texts) <= _MOST_NUDGED:
        return
    axes = panel.ax
    axes.apply_aspect()
    across, up = axes.transData.transform([text.xy for text in texts]).T * 72 / axes.figure.dpi
    heights = np.array([text.get_fontsize() for text in texts])
    widths = 0.58 * heights * [len(text.get_text()) for text in texts]
    in_line = np.abs(across[:, None] - across) < (widths[:, None] + widths) / 2
    sides = np.sign(up[:, None] - up) * in_line
    shifts = np.zeros(len(texts))
    for _ in range(_NUDGE_ROUNDS):
        gaps = sides * ((up + shifts)[:, None] - (up + shifts))
        overlaps = np.maximum((heights[:, None] + heights) / 2 - gaps, 0)
        shifts += (sides * overlaps).sum(axis=1) / 4
        shifts = shifts.clip(-_FARTHEST_NUDGE * heights, _FARTHEST_NUDGE * heights)
    for text, shift in zip(texts, shifts):
        text.xyann = (0, shift)
