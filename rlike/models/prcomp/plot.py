"""`screeplot` and `biplot`."""

from dataclasses import replace
from typing import Any

import numpy as np

from rlike.errors import RlikeError
from rlike.graphics.crowding import nudge_apart
from rlike.graphics.frames import name_of, new_panel, plot_options
from rlike.graphics.panel import Panel
from rlike.graphics.parameters import coordinates, label_list
from rlike.language.arguments import choose, r_function
from rlike.models.prcomp.result import Prcomp
from rlike.numerics.round_numbers import round_numbers
from rlike.plots.bars import barplot
from rlike.values.atomic import label_texts
from rlike.values.checks import numeric_vector, one_flag, one_integer, one_number
from rlike.values.reading import read

_ARROW_SHARE = 0.8
_LABEL_ROOM = 1.12
_MOST_LABELLED_ROWS = 2000


def _checked_fit(x: Any) -> Prcomp:
    if not isinstance(x, Prcomp):
        raise RlikeError(f"'x' must be a result of prcomp(), not a {type(x).__name__}")
    return x


@r_function
def screeplot(x: Any, npcs: int | None = None, type: str = "barplot", **options: Any) -> None:
    """R's `screeplot`: the variances of the first `npcs` components of the `prcomp` fit `x`.

    `type` is "barplot" or "lines". `options` are those of `plot`.

    >>> screeplot(prcomp(data("USArrests"), scale_=True), type="lines")
    """
    variances = _checked_fit(x).deviations ** 2
    count = (
        min(10, len(variances)) if npcs is None else one_integer(npcs, "npcs", 1, len(variances))
    )
    numbers, defaults = np.arange(1, count + 1), {"main": name_of(x), "ylab": "Variances"}
    if choose(type, ("barplot", "lines"), "type") == "barplot":
        barplot(variances[:count], **{**defaults, "names_arg": numbers, **options})
        return
    panel = new_panel(options, type="b", xaxt="n", bty="l", **defaults)
    panel.draw(numbers, variances[:count])
    panel.axis(1, numbers)


@r_function
def biplot(
    x: Any,
    choices: Any = (1, 2),
    scale: float = 1,
    pc_biplot: bool = False,
    *,
    var_axes: bool = True,
    xlabs: Any = None,
    ylabs: Any = None,
    expand: float = 1,
    arrow_len: float = 0.1,
    **options: Any,
) -> None:
    """R's `biplot`: the rows' scores and the variables' loadings on two components.

    Args:
        x: A `prcomp` fit. What is drawn is its `x` and `rotation`, even if you have changed them.
        choices: The two components.
        scale: From 0, for plain scores and loadings, to 1, which moves the spread to the loadings.
        pc_biplot: Whether to scale the scores up, and the loadings down, by the root of the rows.
        var_axes: Whether the variables get arrows.
        xlabs, ylabs: The labels of the rows and of the variables.
        expand: Lengthens the arrows.
        arrow_len: The length of their heads, in inches.
        options: Those of `plot`. `col` and `cex` take one value for rows and one for variables.

    >>> biplot(prcomp(data("USArrests"), scale_=True), scale=0)
    """
    fit = _checked_fit(x)
    scores, loadings, titles = _projections(fit, choices, scale, pc_biplot)
    given = plot_options(options)
    reach = _reach(scores)
    both = np.array([reach[0].min(), reach[1].max()])
    if not {"xlim", "ylim"} & given.keys():
        reach = np.column_stack([both, both])
    with np.errstate(all="ignore"):
        ratio = np.nanmax(_reach(loadings) / reach) / one_number(expand, "expand", 1e-9)
    xlim, ylim = (reach * _LABEL_ROOM).T
    panel = new_panel(given, xlab=titles[0], ylab=titles[1], xlim=xlim, ylim=ylim)
    panel.ax.set_box_aspect(1)
    colors = read(given.get("col", 1), "col").bare()
    row_color, variable_color = (
        colors.take(np.array([0])),
        colors.take(np.array([-1 % len(colors)])),
    )
    variable_color = variable_color if len(colors) > 1 else read(2)
    row_size, variable_size = np.resize(coordinates(given.get("cex", (0.7, 0.9)), "cex"), 2)
    rows = []
    if xlabs is None and len(scores) > _MOST_LABELLED_ROWS:
        panel.points(*scores.T, col=row_color, pch=20, cex=row_size / 2)
    else:
        names = _labels(xlabs, read(fit.x).names_of(0), len(scores), "", "xlabs")
        rows = panel.text(scores[:, 0], scores[:, 1], names, col=row_color, cex=row_size)
    across, up = loadings.T / ratio
    names = _labels(ylabs, fit.column_names, len(up), "Var ", "ylabs")
    tips = panel.text(across, up, names, col=variable_color, cex=variable_size, font=2, xpd=True)
    nudge_apart(panel, tips + rows)
    if one_flag(var_axes, "var_axes"):
        head = one_number(arrow_len, "arrow_len", 0, 10)
        panel.arrows(0, 0, _ARROW_SHARE * across, _ARROW_SHARE * up, head, col=variable_color)
    if given.get("axes", True):
        _loading_axes(panel, ratio, variable_color)


def _projections(
    fit: Prcomp, choices: Any, scale: Any, pc_biplot: Any
) -> tuple[np.ndarray, np.ndarray, list[str]]:
    if fit.x is None:
        raise RlikeError("object 'x' has no scores: refit with retx=True")
    chosen = numeric_vector(choices, "choices", 2).astype(np.intp) - 1
    if chosen.min() < 0 or chosen.max() >= len(fit.axis_names):
        raise RlikeError(f"'choices' must be two of the {len(fit.axis_names)} components")
    scores, loadings = np.asarray(fit.x)[:, chosen], np.asarray(fit.rotation)[:, chosen]
    if not fit.deviations[chosen].all():
        raise RlikeError("'choices' holds a component without any variance")
    root = np.sqrt(len(scores))
    spreads = (fit.deviations[chosen] * root) ** one_number(scale, "scale", 0, 1)
    spreads /= root if one_flag(pc_biplot, "pc_biplot") else 1
    return scores / spreads, loadings * spreads, label_texts(fit.axis_names[chosen])


def _reach(points: np.ndarray) -> np.ndarray:
    """How far each column goes below zero, and above it."""
    return np.array([-np.abs(np.nanmin(points, axis=0)), np.abs(np.nanmax(points, axis=0))])


def _labels(given: Any, own: Any, count: int, prefix: str, what: str) -> list[str]:
    if given is None:
        return [f"{prefix}{at + 1}" for at in range(count)] if own is None else label_texts(own)
    if len(texts := label_list(given, what)) != count:
        raise RlikeError(f"'{what}' has {len(texts)} labels, but {count} are needed")
    return texts


def _loading_axes(panel: Panel, ratio: float, color: Any) -> None:
    """The loadings' own scale, along the top and the right."""
    from rlike.graphics.ticks import tick_labels

    tinted = replace(panel, settings=panel.settings | {"col_axis": color})
    for side, limits in ((3, panel.ax.get_xlim()), (4, panel.ax.get_ylim())):
        low, high = sorted(np.array(limits) * ratio)
        ticks = round_numbers(low, high)
        ticks = ticks[(low <= ticks) & (ticks <= high)]
        tinted.axis(side, ticks / ratio, tick_labels(ticks, False))
