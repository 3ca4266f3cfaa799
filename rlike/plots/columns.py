"""Plots of several columns at once: `matplot` and `pairs`."""

from collections.abc import Callable
from dataclasses import replace
from typing import Any

import numpy as np

from rlike.base.inputs import callable_of, numbers_of
from rlike.errors import RlikeError
from rlike.graphics.frames import current_panel, new_grid, new_panel, panel_for, plot_options
from rlike.graphics.pages import current_device
from rlike.graphics.panel import Panel
from rlike.graphics.parameters import MARKS, coordinates, label_list, recycled
from rlike.language.arguments import r_function
from rlike.language.calls import capture_call
from rlike.plots.captions import page_title
from rlike.plots.categories import check_group_count
from rlike.plots.pairing import formula_columns, is_plot_formula, named_columns, placed
from rlike.values.coercion import to_double
from rlike.values.reading import read
from rlike.values.wrapping import make_vector

_COLUMN_MARKS = {
    "col": range(1, 7),
    "lty": range(1, 6),
    "pch": "1234567890abcdefghijklmnopqrstuvwxyz",
}
_MOST_PAIRS = 25
_AS_PANEL: Any = "panel"


@r_function
def matplot(x: Any, y: Any = None, type: str = "p", *, add: bool = False, **options: Any) -> None:
    """R's `matplot`: the columns of `y` against those of `x`, or of `x` against the row number.

    `type`, `col`, `lty`, `lwd`, `pch` and `cex` take a value for each column. `add` draws on the
    last plot; the other `options` are those of `plot`.

    >>> matplot(data("trees"), type="l")
    """
    codes = capture_call(()).arguments
    xlab, ylab = ("", codes["x"]) if y is None else (codes["x"], codes["y"])
    series = _series(x, y)
    _draw_series(panel_for(add, options, xlab=xlab, ylab=ylab), series, type)


@r_function
def matlines(x: Any, y: Any = None, type: str = "l", **options: Any) -> None:
    """R's `matlines`: `matplot` as lines, added to the last plot.

    >>> plot(data("cars")); matlines(c(5, 25), cbind(c(0, 60), c(20, 100)), col="blue", lty=3)
    """
    _draw_series(current_panel(options), _series(x, y), type)


@r_function
def matpoints(x: Any, y: Any = None, type: str = "p", **options: Any) -> None:
    """R's `matpoints`: `matplot` as points, added to the last plot.

    >>> plot(data("cars")); matpoints(c(5, 25), cbind(c(0, 60), c(20, 100)))
    """
    matlines(x, y, type, **options)


def _series(x: Any, y: Any) -> list[tuple[np.ndarray, np.ndarray]]:
    ys = to_double(numbers_of(x if y is None else y, "y").as_matrix())
    xs = np.arange(1.0, len(ys) + 1)[:, None] if y is None else to_double(numbers_of(x).as_matrix())
    if len(xs) != len(ys):
        raise RlikeError(f"'x' and 'y' must have same number of rows, not {len(xs)} and {len(ys)}")
    if xs.ndim > 2 or ys.ndim > 2 or len({xs.shape[1], ys.shape[1]} - {1}) > 1:
        raise RlikeError("'x' and 'y' must have only 1 or the same number of columns")
    check_group_count(max(xs.shape[1], ys.shape[1]), "y")
    return list(zip(*np.broadcast_arrays(xs.T, ys.T)))


def _draw_series(panel: Panel, series: list[tuple[np.ndarray, np.ndarray]], type: Any) -> None:
    marks = _COLUMN_MARKS | panel.marks | {"type": type}
    for name in ("type", "pch"):
        marks[name] = list(marks[name]) if isinstance(marks[name], str) else marks[name]
    vectors = {name: read(value, name).bare() for name, value in marks.items() if name != "xpd"}
    for at, (x, y) in enumerate(series):
        own = {
            name: each.take(recycled(np.arange(len(each)), at + 1)[-1:])
            for name, each in vectors.items()
        }
        panel.draw(x, y, **own | {"type": "".join(label_list(own["type"]))})


@r_function
def pairs(
    x: Any,
    labels: Any = None,
    panel: Callable[..., Any] | None = None,
    *,
    lower_panel: Callable[..., Any] | None = _AS_PANEL,
    upper_panel: Callable[..., Any] | None = _AS_PANEL,
    cex_labels: float | None = None,
    **options: Any,
) -> None:
    """R's `pairs`: a page of scatter plots, one for each pair of columns.

    Args:
        x: A frame or matrix, or a formula such as `"~ a + b"` with `data=`.
        labels, cex_labels: The names down the diagonal, and their size.
        panel: A function of x and y that adds to each plot in place of `points`.
        lower_panel, upper_panel: The same for one triangle; None leaves it empty.
        options: `main`, `log`, and marks such as `col` and `pch`.

    >>> iris = data("iris"); pairs(iris, col=iris.Species)
    """
    if is_plot_formula(x):
        data, labels = (None, labels) if "data" in options else (labels, None)
        columns, _ = formula_columns(x, data, options)
    else:
        columns = named_columns(x, "var")
    if not 2 <= len(columns) <= _MOST_PAIRS:
        raise RlikeError(f"pairs() needs 2 to {_MOST_PAIRS} columns, not {len(columns)}")
    names = [name for name, _ in columns] if labels is None else label_list(labels)
    if len(names) != len(columns):
        raise RlikeError(f"'labels' has {len(names)} names for {len(columns)} columns")
    given = plot_options(options)
    if "ax" in given:
        raise RlikeError("pairs() fills a page of its own, and takes no 'ax'")
    values = [coordinates(placed(column), name) for name, column in columns]
    plain = None if panel is None else callable_of(panel, "panel")
    painters = [
        plain if each is _AS_PANEL else each is not None and callable_of(each, "panel")
        for each in (upper_panel, lower_panel)
    ]
    _draw_pairs(values, names, painters, cex_labels, given)


def _draw_pairs(
    values: list[np.ndarray], names: list[str], painters: list[Any], cex: Any, given: dict[str, Any]
) -> None:
    """A painter is a function, None for plain points, or False for no plot."""
    count, main = len(values), given.pop("main", None)
    grid, scale = new_grid(count, count), min(0.85, max(0.5, 2 / count**0.6))
    marks = {name: given[name] for name in MARKS if name in given}
    limits = [(np.nanmin(v), np.nanmax(v)) if np.isfinite(v).any() else (0, 1) for v in values]
    for (row, column), axes in np.ndenumerate(grid):
        painter = painters[row > column]
        frame = {"ax": axes, "xlim": limits[column], "ylim": limits[row], "xaxt": "n", "yaxt": "n"}
        whole = new_panel(given | frame | {"frame_plot": row == column or painter is not False})
        panel = replace(whole, scale=scale * current_device().point_size / 12)
        if row == column:
            room = 0.8 * axes.figure.get_figwidth() * 72 / count / (0.62 * max(map(len, names)) + 1)
            size = min(1.7, room / panel.font_size()) if cex is None else cex
            axes.text(
                0.5,
                0.5,
                names[row],
                ha="center",
                va="center",
                transform=axes.transAxes,
                **panel.font(size),
            )
        elif painter is None:
            panel.draw(values[column], values[row])
        elif painter:
            painter(make_vector(values[column]), make_vector(values[row]), **marks)
        if painter is not False or row == column:
            label_rim(panel, row, column, count)
    if main is not None:
        page_title(whole, main, 3, whole.font_of("main"))
    # Fitting a hundred plots to their labels would take longer than drawing them.
    figure, rim = grid[0, 0].figure, 0.5 * current_device().point_size / 12
    across, up = rim / figure.get_size_inches()
    figure.set_layout_engine(None)
    figure.subplots_adjust(
        across, 0.6 * up, 1 - across, 1 - up * (0.6 if main is None else 1.2), 0.1, 0.1
    )


def label_rim(panel: Panel, row: int, column: int, count: int) -> None:
    """As in R, neighbours take their scales on opposite sides of the page."""
    if row == (0 if column % 2 else count - 1):
        panel.axis(1).set_ticks_position("top" if column % 2 else "bottom")
    if column == (0 if row % 2 else count - 1):
        panel.axis(2).set_ticks_position("left" if row % 2 else "right")
