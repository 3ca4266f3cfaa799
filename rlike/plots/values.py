"""What `plot` draws for each kind of plain value."""

from typing import Any

from rlike.graphics.frames import new_panel
from rlike.plots.pairing import formula_pairs, is_plot_formula, read_pair


def plot_value(x: Any, y: Any, x_code: str, y_code: str, options: dict[str, Any]) -> None:
    is_formula = is_plot_formula(x)
    for pair in formula_pairs(x, y, options) if is_formula else [read_pair(x, y, x_code, y_code)]:
        new_panel(options, xlab=pair.xlab, ylab=pair.ylab).draw(pair.x, pair.y)
