"""Level bars with the first at the top, as importance is drawn."""

from collections.abc import Mapping, Sequence
from typing import Any

import numpy as np

from rlike.graphics.frames import new_panel


def draw_ranked_bars(
    names: Sequence[str], sizes: np.ndarray, options: Mapping[str, Any], **defaults: Any
) -> None:
    """Every bar keeps its name, in smaller type when there are many."""
    heights, sizes = np.arange(len(names), 0, -1), np.nan_to_num(sizes)
    reach = 1.04 * np.array([sizes.min(initial=0), sizes.max(initial=0)])
    frame = {"xlim": reach if reach.any() else (0, 1), "ylim": (0.4, len(names) + 0.6), "bty": "l"}
    panel = new_panel(options, xaxs="i", yaxs="i", yaxt="n", **frame, **defaults)
    panel.rect(0, heights - 0.4, sizes, heights + 0.4, "black", col=panel.marks.get("col"), lwd=0.6)
    font = panel.font(min(0.92, 26 / len(names)) * panel.settings["cex_axis"])
    panel.ax.set_yticks(heights, names, **font)
    panel.ax.tick_params(axis="y", length=0)
