"""`barplot` and `pie`."""

from collections.abc import Mapping
from dataclasses import replace
from typing import Any

import numpy as np

from rlike.base.inputs import numbers_of
from rlike.errors import RlikeError
from rlike.graphics.frames import new_panel, panel_for, plot_options
from rlike.graphics.panel import Panel
from rlike.graphics.parameters import label_list, recycled, repeated_colors
from rlike.language.arguments import r_function
from rlike.language.spelling import python_spelling
from rlike.language.visibility import invisible
from rlike.plots.captions import legend
from rlike.plots.categories import check_group_count, name_axis, oriented, wants_axis
from rlike.plots.pairing import formula_pairs, is_plot_formula
from rlike.plots.palettes import gray_colors
from rlike.values.atomic import Atomic, label_texts, labels
from rlike.values.checks import check_finite, numeric, numeric_vector, one_flag, one_number
from rlike.values.coercion import to_double, to_factor, to_text
from rlike.values.reading import read
from rlike.values.wrapping import make_matrix, make_vector

_PIE_COLORS = ("white", "lightblue", "mistyrose", "lightcyan", "lavender", "cornsilk")


@r_function
def barplot(
    height: Any,
    width: Any = 1,
    space: Any = None,
    names_arg: Any = None,
    legend_text: Any = None,
    beside: bool = False,
    horiz: bool = False,
    *,
    border: Any = None,
    cex_names: Any = None,
    add: bool = False,
    args_legend: Mapping[str, Any] | None = None,
    **options: Any,
) -> Any:
    """R's `barplot`: draws bars, and returns their midpoints.

    Args:
        height: A vector or table; a matrix, whose columns are stacked; or `"y ~ g"` with `data=`.
        width, space: The bars' widths, and the gap before each as a share of the mean width.
        names_arg, cex_names: The labels under the bars, and their size.
        legend_text, args_legend: Labels for a matrix's rows, or True for their names; and a dict
            of arguments for `legend`.
        beside, horiz: Whether a column's bars stand side by side, and whether bars lie level.
        border, add, options: Their outline, whether to add to the last plot, and those of `plot`.

    >>> middles = barplot(table(data("mtcars").cyl), col="tan"); text(middles, 1, c("a", "b", "c"))
    """
    turned = one_flag(horiz, "horiz")
    if is_plot_formula(height):
        height, width = _formula_heights(height, width, options, turned)
    table = numbers_of(height, "height")
    is_matrix, values = table.values.ndim == 2, np.atleast_2d(to_double(table))
    if values.ndim > 2:
        raise RlikeError("'height' must be a vector or a matrix")
    check_group_count(values.size, "height")
    check_finite(values.ravel(), "height", allow_missing=True)
    stacked = is_matrix and not one_flag(beside, "beside")
    left, right = _bar_edges(values.shape, width, space, is_matrix and not stacked)
    middles = (left + right) / 2
    given, (along, across) = plot_options(options), oriented("x", "y", turned)
    tops = values.cumsum(axis=0) if stacked else values
    floor = (
        0.9 * np.nanmin(np.where(tops > 0, tops, np.inf)) if across in given.get("log", "") else 0
    )
    bases = np.vstack([np.full(values.shape[1], floor), tops[:-1]]) if stacked else floor
    fills = given.get("col", gray_colors(len(values)) if is_matrix else "grey")
    if stacked:
        fills = repeated_colors(fills, len(values))
    has_key = legend_text is not None and legend_text is not False
    panel = panel_for(add, given | {f"{along}axt": "n", "col": fills}, frame_plot=False)
    starts, ends = (np.repeat(edge, len(values) if stacked else 1) for edge in (left, right))
    corners = *oriented(starts, bases, turned), *oriented(ends, tops, turned)
    panel.rect(*corners, border, **panel.marks)
    if has_key and not args_legend and not add and f"{across}lim" not in given:
        # Room for the legend above the bars.
        getattr(panel.ax, f"set_{across}margin")(0.06 + 0.08 * min(len(values), 6))
    if not add and f"{across}lim" not in given and not (tops < 0).any():
        getattr(panel.ax, f"set_{across}lim")(floor, None)
    names = table.names_of(-1) if names_arg is None else label_list(names_arg, "names_arg")
    if names is not None and wants_axis(given | {"axes": True}, along) and not add:
        _name_bars(panel, 1 + turned, middles, values.shape[1], label_texts(names), cex_names)
    if has_key:
        keys = table.names_of(0) if legend_text is True else legend_text
        _add_key(panel, keys, fills, stacked != turned, args_legend or {})
    if is_matrix and not stacked:
        return invisible(make_matrix(middles.reshape(values.shape, order="F")))
    return invisible(make_vector(middles, column=None if is_matrix else ""))


def _formula_heights(formula: Any, second: Any, options: Any, turned: bool) -> tuple[Atomic, Any]:
    has_data = not isinstance(second, int | float)
    pair, *others = formula_pairs(formula, second if has_data else None, options)
    groups = to_factor(pair.x)
    if others or len(np.unique(groups.values)) < len(groups):
        raise RlikeError("a barplot's formula needs one grouping, with one row for each group")
    for name, label in zip(("xlab", "ylab"), oriented(pair.xlab, pair.ylab, turned)):
        options.setdefault(name, label)
    named = numeric(pair.y, pair.ylab).but(names=(labels(to_text(groups)),))
    return named.take(np.argsort(groups.values)), 1 if has_data else second


def _bar_edges(
    shape: tuple[int, ...], width: Any, space: Any, grouped: bool
) -> tuple[np.ndarray, np.ndarray]:
    rows, columns = shape
    count = rows * columns if grouped else columns
    widths = numeric_vector(width, "width")
    gaps = numeric_vector(((0, 1) if grouped else 0.2) if space is None else space, "space")
    if not len(widths) or not len(gaps):
        raise RlikeError("'width' and 'space' must not be empty")
    if grouped and len(gaps) == 2:
        gaps = np.r_[gaps[1], np.full(rows - 1, gaps[0])]
    right = np.cumsum(recycled(gaps, count) * widths.mean() + recycled(widths, count))
    return right - recycled(widths, count), right


def _name_bars(
    panel: Panel, side: int, middles: np.ndarray, groups: int, names: list[str], cex: Any
) -> None:
    if len(names) not in (len(middles), groups):
        raise RlikeError(f"incorrect number of names: {len(names)} for {groups} bars")
    sized = replace(panel, settings=panel.settings | ({} if cex is None else {"cex_axis": cex}))
    name_axis(sized, side, middles.reshape(len(names), -1).mean(axis=1), names, tick=False)


def _add_key(panel: Panel, keys: Any, fills: Any, upward: bool, extra: Mapping[str, Any]) -> None:
    """Listed in the order in which the bars are seen from the top."""
    texts = label_list(keys, "legend_text")
    colors = repeated_colors(fills, len(texts))
    order = np.arange(len(texts))[:: -1 if upward else 1]
    shown: dict[str, Any] = {"x": "best", "ax": panel.ax}
    shown |= {"legend": [texts[at] for at in order], "fill": colors.take(order)}
    legend(**shown | {python_spelling(k): extra[k] for k in extra})


@r_function
def pie(
    x: Any,
    labels: Any = None,
    *,
    radius: float = 0.8,
    clockwise: bool = False,
    border: Any = None,
    **options: Any,
) -> None:
    """R's `pie`: a slice for each of the numbers `x`, under `labels` or their names.

    `radius` is a share of the plot; `clockwise` starts from the top; `border` outlines the slices.
    `options` are those of `plot`.

    >>> pie(table(data("mtcars").cyl), main="Cylinders")
    """
    sizes, names = numeric_vector(x, "x"), read(x).names_of()
    check_group_count(len(sizes), "x")
    if sizes.min() < 0 or not sizes.any():
        raise RlikeError("'x' values must be positive.")
    turns = np.r_[0, sizes.cumsum()] / sizes.sum() * 2 * np.pi
    turns, reach = (
        np.pi / 2 - turns if one_flag(clockwise, "clockwise") else turns,
        one_number(radius, "radius", 0, 10),
    )
    panel = new_panel(options, xlim=(-1, 1), ylim=(-1, 1), asp=1, axes=False, col=_PIE_COLORS)
    arcs = reach * np.exp(1j * np.linspace(turns[:-1], turns[1:], 100))
    outlines = np.vstack([arcs, np.zeros(len(sizes)), np.full(len(sizes), np.nan)]).ravel("F")
    panel.polygon(outlines.real, outlines.imag, border, **panel.marks)
    tips = 1.06 * reach * np.exp(0.5j * (turns[:-1] + turns[1:]))
    texts = (
        labels if labels is not None else np.arange(1, len(sizes) + 1) if names is None else names
    )
    sides, size = np.where(tips.real < 0, 2, 4), panel.marks.get("cex", 1)
    panel.text(tips.real, tips.imag, texts, pos=sides, offset=0, cex=size, xpd=True)
