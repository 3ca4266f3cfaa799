"""Draws a tree, its labels, and a pruning sequence."""

from typing import TYPE_CHECKING, Any, NamedTuple

import numpy as np

from rlike.errors import RlikeError
from rlike.graphics.frames import current_panel, new_panel
from rlike.graphics.panel import Panel
from rlike.language.visibility import invisible
from rlike.models.tree.records import LEAF
from rlike.printing.numbers import format_numbers
from rlike.printing.rounding import signif_array
from rlike.values.results import RList
from rlike.values.wrapping import make_vector

if TYPE_CHECKING:
    from rlike.models.tree.pruning import TreeSequence
    from rlike.models.tree.result import TreeFit

_BRANCHES = "tree branches"
_SMALLEST_FONT = 6.5
_LINE_HEIGHT = 1.25
_GAP = 2.0
_MOST_NODES_SPREAD = 300


class _Label(NamedTuple):
    """Its size in points."""

    width: float
    height: float


def plot_tree(fit: "TreeFit", type: str, options: dict[str, Any]) -> Any:
    nodes = fit.grown.nodes
    if len(nodes) == 1:
        raise RlikeError("cannot plot singlenode tree")
    x, y = _across(nodes), _heights(nodes, type)
    panel = new_panel(options, axes=False, xlim=(x.min(), x.max()), ylim=(y.min(), y.max()))
    panel.segments(*_segments(nodes, x, y).reshape(-1, 4).T, **panel.marks)
    panel.ax.collections[-1].set(gid=_BRANCHES, clip_on=False, capstyle="projecting")
    return invisible(RList({"x": make_vector(x), "y": make_vector(y)}))


def _across(nodes: np.ndarray) -> np.ndarray:
    is_leaf = nodes["variable"] == LEAF
    x = is_leaf.cumsum().astype(float)
    for at in np.flatnonzero(~is_leaf)[::-1]:
        x[at] = (x[at + 1] + x[nodes["right"][at]]) / 2
    return x


def _heights(nodes: np.ndarray, type: str) -> np.ndarray:
    deviance, is_uniform = nodes["deviance"], type == "uniform"
    y = np.full(len(nodes), 0.0 if is_uniform else deviance[0])
    for at in np.flatnonzero(nodes["variable"] != LEAF):
        children = [at + 1, nodes["right"][at]]
        y[children] = y[at] - (1 if is_uniform else deviance[at] - deviance[children].sum())
    return y


def _segments(nodes: np.ndarray, x: np.ndarray, y: np.ndarray) -> np.ndarray:
    """The stem down to each node from its parent's height, then the bar that each hangs from."""
    parents = np.maximum(nodes["parent"], 0)
    corners = np.column_stack([x, y[parents]])
    stems = np.stack([corners, np.column_stack([x, y])], axis=1)
    return np.concatenate([stems, np.stack([corners, np.column_stack([x, y])[parents]], axis=1)])


def label_tree(
    nodes: np.ndarray, above: list[str], below: list[str], options: dict[str, Any]
) -> None:
    """Where labels would collide, the type gets smaller and short branches get longer."""
    options.pop("xpd", None)
    font, panel = options.pop("font", 1), current_panel(options)
    branches = next((each for each in panel.ax.collections if each.get_gid() == _BRANCHES), None)
    if branches is None or len(branches.get_segments()) != 2 * len(nodes):
        raise RlikeError("text() labels the tree that is drawn: call plot() on this tree first")
    x, y = np.array(branches.get_segments())[: len(nodes), 1].T
    cex = panel.marks.get("cex", _fitting_cex(panel, int(x.max())))
    if len(nodes) <= _MOST_NODES_SPREAD:
        sizes = [_measured(texts, panel.font_size(cex)) for texts in (above, below)]
        _make_headroom(panel, y[0], sizes[0][0].height + 2 * _GAP)
        y = _spread(panel, nodes, x, y, *sizes)
        branches.set_segments(_segments(nodes, x, y))
    style = {"cex": cex, "col": panel.marks.get("col"), "font": font, "xpd": True}
    backing = {"facecolor": "white", "edgecolor": "none", "pad": 0.4}
    for texts, side, offset in ((above, 3, 0.4), (below, 1, 0.25)):
        for written in panel.text(x, y, texts, pos=side, offset=offset * np.ravel(cex)[0], **style):
            written.set_bbox(backing)


def _points(panel: Panel) -> np.ndarray:
    """The width and height of the axes."""
    return panel.ax.get_window_extent().size * 72 / panel.ax.figure.dpi


def _make_headroom(panel: Panel, root: float, points: float) -> None:
    """Keeps the root's label inside the axes, and so clear of a title."""
    low, high = panel.ax.get_ylim()
    share = min(points / _points(panel)[1], 0.5)
    panel.ax.set_ylim(low, max(high, low + (root - low) / (1 - share)))


def _fitting_cex(panel: Panel, leaves: int) -> float:
    size = max(0.5 * _points(panel)[0] / leaves, _SMALLEST_FONT)
    return min(size / panel.font_size(), 1)


def _measured(texts: list[str], size: float) -> list[_Label]:
    from matplotlib.font_manager import FontProperties
    from matplotlib.textpath import text_to_path

    def width(line: str) -> float:
        return text_to_path.get_text_width_height_descent(line, FontProperties(size=size), False)[0]

    lines = [text.splitlines() for text in texts]
    return [
        _Label(max(map(width, own), default=0), _LINE_HEIGHT * size * len(own)) for own in lines
    ]


def _spread(
    panel: Panel,
    nodes: np.ndarray,
    x: np.ndarray,
    y: np.ndarray,
    above: list[_Label],
    below: list[_Label],
) -> np.ndarray:
    """New heights between the old ends. The long branches shrink by what the short ones need."""
    if not (extent := y.max() - y.min()):
        return y
    width, height = _points(panel)
    across = x * width / abs(np.diff(panel.ax.get_xlim())[0])
    room = height * extent / abs(np.diff(panel.ax.get_ylim())[0])
    drops = (y[np.maximum(nodes["parent"], 0)] - y) * room / extent
    for shrinking in np.linspace(1, 0, 21):
        depths = _depths(nodes, across, drops * shrinking, above, below)
        if depths.max() <= room * 1.001:
            break
    return y.max() - depths * extent / (depths.max() or 1)


def _depths(
    nodes: np.ndarray,
    across: np.ndarray,
    drops: np.ndarray,
    above: list[_Label],
    below: list[_Label],
) -> np.ndarray:
    """Hangs the nodes from the top down, each low enough that its labels touch nothing placed."""
    depths, boxes = np.zeros(len(nodes)), list[tuple[float, float, float, float]]()
    for at in nodes["number"].argsort():
        half = max(above[at].width, below[at].width) / 2 + _GAP
        left, right, up, down = (
            across[at] - half,
            across[at] + half,
            above[at].height,
            below[at].height,
        )
        if nodes["variable"][at] != LEAF:
            left, right = min(left, across[at + 1]), max(right, across[nodes["right"][at]])
        depth = depths[nodes["parent"][at]] + drops[at] if at else 0.0
        for top, bottom, other_left, other_right in sorted(boxes):
            if (
                left < other_right
                and other_left < right
                and depth - up < bottom
                and top < depth + down
            ):
                depth = bottom + up
        depths[at] = depth
        boxes.append((depth - up - _GAP, depth + down + 2 * _GAP, left, right))
    return depths


def plot_sequence(sequence: "TreeSequence", is_reversed: bool, options: dict[str, Any]) -> None:
    sizes, prices = np.asarray(sequence.size, float), np.asarray(sequence.k)
    ends = (sizes.max(), sizes.min()) if is_reversed else (sizes.min(), sizes.max())
    panel = new_panel(options, xlab="size", ylab=sequence.method, xlim=ends, type="S")
    panel.draw(sizes, sequence.dev)
    panel.axis(3, sizes, [text.strip() for text in format_numbers(signif_array(prices, 2))])
