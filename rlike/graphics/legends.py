"""R's legend: a row for each label, with its symbol, line or filled box."""

from typing import Any

import numpy as np

from rlike.errors import RlikeError
from rlike.graphics.colors import one_color, read_colors
from rlike.graphics.panel import Panel, line_style
from rlike.graphics.parameters import coordinates, label_list, line_widths, recycled, sizes
from rlike.language.arguments import choose
from rlike.values.checks import one_integer

_PLACES = {"topleft": "upper left", "top": "upper center", "topright": "upper right"}
_PLACES |= {"left": "center left", "center": "center", "right": "center right"}
_PLACES |= {"bottomleft": "lower left", "bottom": "lower center", "bottomright": "lower right"}
_PLACES |= {"best": "best"}


def draw_legend(
    panel: Panel,
    place: Any,
    labels: Any,
    *,
    fill: Any = None,
    border: Any = "black",
    col: Any = "black",
    lty: Any = None,
    lwd: Any = None,
    pch: Any = None,
    pt_bg: Any = None,
    pt_cex: Any = None,
    cex: Any = 1,
    bty: str = "o",
    bg: Any = "white",
    text_col: Any = "black",
    ncol: int = 1,
    title: Any = None,
    inset: Any = 0,
) -> None:
    """`place` is a keyword such as "topright" or "best", or the top left corner's x and y."""
    from matplotlib.legend import Legend
    from matplotlib.patches import Patch

    texts = label_list(labels, "legend")
    if not (count := len(texts)):
        raise RlikeError("'legend' is of length 0")
    keys: list[list[Any]] = [[] for _ in texts]
    if fill is not None:
        edges = recycled(read_colors(border, "border"), count)
        for key, face, edge in zip(keys, recycled(read_colors(fill, "fill"), count), edges):
            key.append(Patch(facecolor=face, edgecolor=edge, linewidth=0.8))
    marks = {"col": col, "lty": 1 if lty is None else lty, "lwd": 1 if lwd is None else lwd}
    has_lines = lty is not None or lwd is not None
    for at, key in enumerate(keys):
        key.append(_line(**line_style(marks if has_lines else marks | {"lty": 0}, at)))
    if pch is not None:
        _add_symbols(panel, keys, pch, col, pt_bg, cex if pt_cex is None else pt_cex)
    legend = Legend(
        panel.ax,
        [tuple(key) for key in keys],
        ["label"] * count,  # matplotlib would drop a label that starts with an underscore
        fontsize=panel.font_size(cex) * 0.92,
        ncols=one_integer(ncol, "ncol", 1),
        frameon=choose(bty, "on", "bty") == "o",
        facecolor=one_color(bg, "bg"),
        framealpha=0.85 * one_color(bg, "bg")[3],
        handlelength=2.2 if has_lines else 0.9,
        title=None if title is None else "\n".join(label_list(title, "title")),
        **_location(panel, place, inset),
    )
    colors = recycled(read_colors(text_col, "text_col"), count)
    for shown, text, color in zip(legend.get_texts(), texts, colors):
        shown.set(text=text, color=tuple(color), parse_math=False, usetex=False)
    legend.get_title().set(**panel.font(0.92 * sizes(cex, "cex")))
    if (earlier := panel.ax.get_legend()) is not None:
        panel.ax.add_artist(earlier).set_clip_on(False)
    panel.ax.legend_ = legend


def _line(**style: Any) -> Any:
    from matplotlib.lines import Line2D

    return Line2D([], [], **style)


def _add_symbols(
    panel: Panel, keys: list[list[Any]], pch: Any, col: Any, bg: Any, cex: Any
) -> None:
    from rlike.graphics.symbols import read_symbols

    count = len(keys)
    codes, symbols = read_symbols(list(pch) if isinstance(pch, str) else pch)
    paints = {"col": col, "bg": bg, "none": None}
    paints = {name: recycled(read_colors(value), count) for name, value in paints.items()}
    scales = recycled(sizes(cex, "pt_cex"), count)
    for at, code in enumerate(recycled(codes, count)):
        if (symbol := symbols[code]) is not None:
            mark = _line(linestyle="none", marker=symbol.path)
            mark.set_markersize(panel.symbol_size(scales[at]) * symbol.width)
            mark.set_markerfacecolor(tuple(paints[symbol.fill][at]))
            mark.set_markeredgecolor(tuple(paints["col"][at]))
            mark.set_markeredgewidth(line_widths(1)[0] * symbol.outlined)
            keys[at].append(mark)


def _location(panel: Panel, place: Any, inset: Any) -> dict[str, Any]:
    if isinstance(place, str):
        across, up = recycled(np.nan_to_num(coordinates(inset, "inset")), 2)
        box = (across, up, 1 - 2 * across, 1 - 2 * up)
        return {"loc": _PLACES[choose(place, _PLACES, "x")], "bbox_to_anchor": box}
    corner = coordinates(place, "x")
    if len(corner) != 2 or np.isnan(corner).any():
        raise RlikeError('a legend needs a keyword such as "topright", or one x and one y')
    anchor = {"bbox_to_anchor": tuple(corner), "bbox_transform": panel.ax.transData}
    return {"loc": "upper left", "borderaxespad": 0, **anchor}
