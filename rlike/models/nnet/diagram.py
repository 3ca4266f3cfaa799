"""The diagram of a network, with its weights: for nnet and for neuralnet."""

from collections.abc import Mapping, Sequence
from typing import Any, NamedTuple

import numpy as np

from rlike.errors import RlikeError
from rlike.graphics.frames import new_panel
from rlike.graphics.panel import Panel
from rlike.printing.numbers import number_text
from rlike.values.checks import one_flag

_MOST_LINKS = 5_000
_MOST_LABELS_A_LAYER = 100
_MOST_LONG_LABELS = 30
_BIAS_HEIGHT = 1.06
_STUB = 0.2
"""The length of the arrows into the inputs and out of the outputs; layers lie 1 apart."""

Place = tuple[int, int]
"""A unit's layer, and its number in that layer from the top."""


class Link(NamedTuple):
    source: Place | None
    """None for the bias."""
    target: Place
    weight: float


class Diagram(NamedTuple):
    inputs: Sequence[str]
    sizes: Sequence[int]
    outputs: Sequence[str]
    links: Sequence[Link]
    note: str | None = None
    decimals: int = 2


def draw_network(diagram: Diagram, show_weights: Any, options: Mapping[str, Any]) -> None:
    """Inputs are on the left. The bias units, in blue, stand above the layers that they feed."""
    if len(diagram.links) > _MOST_LINKS:
        raise RlikeError(f"{len(diagram.links):,} weights cannot be drawn; the limit is 5,000")
    last = len(diagram.sizes) - 1
    limits = {"xlim": (-_STUB, last + _STUB), "ylim": (0, _BIAS_HEIGHT + 0.02)}
    panel = new_panel(options, axes=False, xlab=diagram.note, xaxs="i", **limits)
    diameter = min(24.0, 210 / max(diagram.sizes)) * panel.scale
    ends = np.array([_ends(link, diagram.sizes) for link in diagram.links]).reshape(-1, 4)
    colors = ["blue" if link.source is None else "grey60" for link in diagram.links]
    panel.segments(*ends.T, col=colors, lwd=0.7)
    for layer, size in enumerate(diagram.sizes):
        _draw_units(panel, layer, _heights(size), diameter, "black")
    for layer in sorted({link.target[0] for link in diagram.links if link.source is None}):
        _draw_units(panel, layer - 0.5, np.array([_BIAS_HEIGHT]), diameter, "blue")
        panel.text(layer - 0.5, _BIAS_HEIGHT, "1", col="blue", cex=min(0.9, diameter / 16))
    _draw_names(panel, diagram.inputs, -_STUB, diameter)
    _draw_names(panel, diagram.outputs, last, diameter)
    if one_flag(show_weights, "show_weights"):
        _write_weights(panel, diagram, ends)


def _heights(size: int) -> np.ndarray:
    return 1 - (np.arange(size) + 0.5) / size


def _ends(link: Link, sizes: Sequence[int]) -> tuple[float, float, float, float]:
    layer, at = link.target
    if link.source is None:
        return layer - 0.5, _BIAS_HEIGHT, layer, _heights(sizes[layer])[at]
    start = _heights(sizes[link.source[0]])[link.source[1]]
    return link.source[0], start, layer, _heights(sizes[layer])[at]


def _draw_units(panel: Panel, x: float, heights: np.ndarray, diameter: float, color: str) -> None:
    cex = diameter / panel.symbol_size()
    panel.points(x, heights, pch=21, cex=cex, col=color, bg="white", xpd=True)


def _draw_names(panel: Panel, names: Sequence[str], left: float, diameter: float) -> None:
    """An arrow for each input or output, with its name at the outer end."""
    is_input, font = left < 0, panel.font(min(0.9, 24 / max(len(names), 1)))
    for name, height in zip(names, _heights(len(names))):
        shrink = {"shrinkA": 0, "shrinkB": 0} | {"shrinkB" if is_input else "shrinkA": diameter / 2}
        arrow = {"arrowstyle": "->", "linewidth": 0.8} | shrink
        start, end = (left, height), (left + _STUB, height)
        panel.ax.annotate("", end, start, arrowprops=arrow, annotation_clip=False)
        place = {"xytext": (-3 if is_input else 3, 0), "textcoords": "offset points"}
        align = {"ha": "right" if is_input else "left", "va": "center", "annotation_clip": False}
        panel.ax.annotate(name, start if is_input else end, **place, **align, **font)


def _write_weights(panel: Panel, diagram: Diagram, ends: np.ndarray) -> None:
    """Each weight lies along its line, at the place where it is furthest from the others."""
    layers = np.array([link.target[0] for link in diagram.links])
    for layer in np.unique(layers):
        members = np.flatnonzero(layers == layer)
        if len(members) > _MOST_LABELS_A_LAYER:
            continue
        cex = float(np.clip(4.4 / np.sqrt(len(members)), 0.5, 0.75))
        decimals = diagram.decimals if len(members) <= _MOST_LONG_LABELS else 2
        width = (decimals + 3) * 0.016 * cex * (len(diagram.sizes) - 0.6)
        spots = _spread_out(ends[members], width, 0.03 * cex)
        for at, (x, y) in zip(members.tolist(), spots):
            link, (x0, y0, x1, y1) = diagram.links[at], ends[at]
            panel.ax.text(
                x,
                y,
                number_text(round(float(link.weight), decimals)),
                rotation=np.degrees(np.arctan2(y1 - y0, x1 - x0)),
                transform_rotates_text=True,
                rotation_mode="anchor",
                ha="center",
                va="bottom",  # on the line itself, its end would pass for a minus sign
                bbox={"facecolor": "white", "edgecolor": "none", "pad": 0, "alpha": 0.85},
                in_layout=False,
                **panel.font(cex, "blue" if link.source is None else "black"),
            )


def _spread_out(ends: np.ndarray, width: float, height: float) -> np.ndarray:
    """A point on each line. In turns, each moves to where it crowds the others least."""
    shares = np.linspace(0.18, 0.82, 33)[:, None]
    choices = ends[:, None, :2] + shares * (ends[:, None, 2:] - ends[:, None, :2])
    spots = choices[:, 6].copy()
    for at in np.tile(np.arange(len(ends)), 4):
        gaps = (choices[at, :, None] - np.delete(spots, at, axis=0)) / (width, 2 * height)
        crowding = np.exp(-2 * (gaps**2).sum(axis=2)).sum(axis=1)
        spots[at] = choices[at, (crowding + 0.02 * abs(shares[:, 0] - 0.3)).argmin()]
    return spots
