"""The picture of a search: a row for each model, shaded where it holds a column."""

from collections.abc import Mapping
from typing import Any

import numpy as np

from rlike.errors import RlikeError
from rlike.graphics.colors import hex_codes, read_colors
from rlike.graphics.frames import new_panel
from rlike.graphics.parameters import label_list
from rlike.language.arguments import choose
from rlike.printing.numbers import number_text
from rlike.printing.rounding import signif_array
from rlike.values.results import Result

_CRITERIA = {"bic": "bic", "Cp": "cp", "adjr2": "adjr2", "r2": "rsq"}
_GRAYS = ["#" + f"{round(255 * level):02X}" * 3 for level in np.linspace(0, 0.9, 10)]
_LEAST = 1e-4


def plot_subsets(
    summary: Result, labels: Any, scale: str, col: Any, options: Mapping[str, Any]
) -> None:
    scale = choose(scale, _CRITERIA, "scale")
    values, chosen = np.asarray(summary[_CRITERIA[scale]]), np.asarray(summary["which"])
    if not np.isfinite(values).any():
        raise RlikeError(f"no model has a finite {scale}: give another 'scale'")
    badness = values if scale in ("bic", "Cp") else -np.log(np.maximum(values, _LEAST))
    # The best model goes on top.
    order = np.argsort(-values if scale in ("bic", "Cp") else values, kind="stable")
    order = order[np.isfinite(values[order])]
    colors = np.array(_GRAYS if col is None else hex_codes(read_colors(col)))
    shades = colors[_bins(badness[order], len(colors))]
    height, width = len(order), chosen.shape[1]
    limits = {"xlim": (0.5, width + 0.5), "ylim": (0.5, height + 0.5), "xaxs": "i", "yaxs": "i"}
    panel = new_panel(options, ylab=scale, las=2, **limits)
    rows, columns = chosen[order].nonzero()
    fills = shades[rows].tolist()
    panel.rect(columns + 0.5, rows + 0.5, columns + 1.5, rows + 1.5, fills, col=fills, lwd=0.3)
    panel.axis(1, np.arange(1, width + 1), label_list(labels))
    rounded = signif_array(values[order], 2).tolist()
    panel.axis(2, np.arange(1, height + 1), [number_text(value) for value in rounded])


def _bins(values: np.ndarray, count: int) -> np.ndarray:
    """Equal steps from the least value to the greatest."""
    shares = (values - values.min()) / (np.ptp(values) or 1)
    return np.minimum(shares * count, count - 1).astype(np.intp)
