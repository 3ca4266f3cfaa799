"""The dendrogram, and boxes around its clusters."""

from typing import TYPE_CHECKING, Any

import numpy as np

from rlike.errors import RlikeError
from rlike.graphics.frames import current_panel, new_panel, plot_options
from rlike.graphics.panel import Panel
from rlike.graphics.parameters import label_list
from rlike.models.hclust.solver import Tree
from rlike.numerics.round_numbers import round_numbers
from rlike.values.atomic import label_texts

if TYPE_CHECKING:
    from rlike.models.hclust.result import Hclust

_SMALLEST_LEGIBLE_POINTS = 3
_MOST_SHARE_FOR_LABELS = 0.6
_LABEL_GAP_POINTS = 3
_BOX_MARGIN = 0.45
"""In leaves. R's third of a leaf runs through the outer labels."""


def draw_dendrogram(fit: "Hclust", labels: Any, hang: float, options: dict[str, Any]) -> None:
    tree, names = fit.tree, _leaf_names(fit, labels)
    given = plot_options(options)
    panel = new_panel(
        given | {"xaxt": "n"},
        main="Cluster Dendrogram",
        sub=f'hclust (*, "{fit.method}")',
        xlab=fit.call.arguments["d"],
        ylab="Height",
        xlim=(0.5, len(tree.order) + 0.5),
        xaxs="i",
        frame_plot=False,
    )
    x, y, tips = branch_paths(tree, hang)
    panel.lines(x, y, **{name: mark for name, mark in panel.marks.items() if name != "cex"})
    if given.get("axes", True) and given.get("yaxt") != "n":
        _height_axis(panel, min(tree.heights.min(), 0 if hang < 0 else np.inf), tree.heights.max())
    if names is not None:
        _label_leaves(panel, [names[row] for row in tree.order], tips, "ylim" in given)


def branch_paths(tree: Tree, hang: float) -> tuple[np.ndarray, np.ndarray, np.ndarray]:
    """One line, broken by NaN, of each merge's bracket; and where the leaves end, left to right."""
    size, heights = len(tree.order), tree.heights
    places = np.concatenate([tree.order.argsort() + 1.0, np.empty(size - 1)]).tolist()
    nodes = np.where(tree.merge < 0, -tree.merge - 1, tree.merge + size - 1)
    for step, (left, right) in enumerate(nodes.tolist()):
        places[size + step] = (places[left] + places[right]) / 2
    tops, is_leaf = np.column_stack([heights, heights]), tree.merge < 0
    hanging = tops - hang * (np.ptp(heights) or abs(heights[0]) or 1) if hang >= 0 else 0
    bottoms = np.where(is_leaf, hanging, heights[(tree.merge - 1).clip(0)])
    tips = np.empty(size)
    tips[nodes[is_leaf]] = bottoms[is_leaf]
    across, gaps = np.array(places)[nodes], np.full(size - 1, np.nan)
    x = np.column_stack([across.repeat(2, axis=1), gaps])
    y = np.column_stack([bottoms[:, 0], tops, bottoms[:, 1], gaps])
    return x.ravel(), y.ravel(), tips[tree.order]


def _leaf_names(fit: "Hclust", labels: Any) -> list[str] | None:
    size = len(fit.tree.order)
    if labels is False:
        return None
    if labels is None or labels is True:
        return label_texts(range(1, size + 1) if fit.row_names is None else fit.row_names)
    if len(names := label_list(labels)) != size:
        raise RlikeError(f"'labels' has {len(names)} values, but the tree has {size} leaves")
    return names


def _height_axis(panel: Panel, lowest: float, highest: float) -> None:
    """As in R, the scale covers the merges and not the room left for labels."""
    ticks = round_numbers(lowest, highest)
    ticks = ticks[ticks <= panel.ax.get_ylim()[1]] if len(ticks) > 2 else ticks
    panel.ax.update_datalim([(1, ticks[0]), (1, ticks[-1])])
    panel.ax.autoscale_view()
    panel.axis(2, ticks)
    panel.ax.spines["left"].set(visible=True, position=("outward", 6))
    panel.ax.spines["left"].set_bounds(ticks[0], max(ticks[-1], highest))


def _label_leaves(panel: Panel, names: list[str], tips: np.ndarray, keeps_limits: bool) -> None:
    """Labels shrink until they clear each other, and the plot grows downward to hold them."""
    axes, figure = panel.ax, panel.ax.figure
    if (layout := figure.get_layout_engine()) is not None:
        layout.execute(figure)
    width, height = axes.get_window_extent().size * 72 / figure.dpi
    cex = panel.marks.get("cex", min(0.9, 0.85 * width / len(names) / panel.font_size()))
    if "cex" not in panel.marks and panel.font_size(cex) < _SMALLEST_LEGIBLE_POINTS:
        return
    drawn = np.flatnonzero([bool(name) for name in names])
    texts = panel.text(np.arange(1, len(names) + 1), tips, names, adj=1, cex=cex, srt=90, xpd=True)
    for text in texts:
        text.xyann = (0, -_LABEL_GAP_POINTS)
        text.set_in_layout(False)
    if texts and not keeps_limits:
        lengths = np.array([text.get_window_extent().height for text in texts]) * 72 / figure.dpi
        shares = np.minimum((lengths + 3 * _LABEL_GAP_POINTS) / height, _MOST_SHARE_FOR_LABELS)
        bottom, top = axes.get_ylim()
        axes.set_ylim(min(bottom, (top - (top - tips[drawn]) / (1 - shares)).min()), top)


def draw_boxes(
    tree: Tree,
    left: np.ndarray,
    right: np.ndarray,
    count: int,
    border: Any,
    options: dict[str, Any],
) -> None:
    """Boxes from leaf `left` to leaf `right`, up to midway between the merges around the cut."""
    panel, top = current_panel(options), tree.heights[-count:][:2].mean()
    marks = {"xpd": True} | panel.marks
    panel.rect(
        left - _BOX_MARGIN, panel.ax.get_ylim()[0], right + _BOX_MARGIN, top, border, **marks
    )
