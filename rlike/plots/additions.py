"""The small calls that add shapes, axes and guides to a plot."""

from typing import Any

import numpy as np

from rlike.graphics.frames import current_panel, draw_box, new_panel
from rlike.graphics.parameters import coordinates
from rlike.language.arguments import r_function
from rlike.language.visibility import invisible
from rlike.plots.pairing import read_pair
from rlike.values.checks import one_flag, one_integer, one_number
from rlike.values.results import RList
from rlike.values.wrapping import make_vector


@r_function
def plot_new(**options: Any) -> None:
    """R's `plot.new`: an empty plot from 0 to 1, as for a legend. `options` are those of `plot`.

    >>> plot_new(); legend("center", legend=c("a", "b"), fill=c(2, 4))
    """
    new_panel(options, xlim=(0, 1), ylim=(0, 1), axes=False)


@r_function
def segments(x0: Any, y0: Any, x1: Any = None, y1: Any = None, **options: Any) -> None:
    """R's `segments`: lines from (`x0`, `y0`) to (`x1`, `y1`), in `col`, `lty` and `lwd`.

    >>> plot(data("cars")); segments(c(10, 20), 0, y1=100, col="red")
    """
    panel = current_panel(options)
    panel.segments(x0, y0, x0 if x1 is None else x1, y0 if y1 is None else y1, **panel.marks)


@r_function
def arrows(
    x0: Any,
    y0: Any,
    x1: Any = None,
    y1: Any = None,
    length: float = 0.25,
    angle: float = 30,
    code: int = 2,
    **options: Any,
) -> None:
    """R's `arrows`: `segments` with heads, `length` inches long at `angle` degrees to the shaft.

    `code` puts a head at the start (1), the end (2) or both (3).

    >>> plot(data("cars")); arrows(10, 20, y1=60, length=0.05, angle=90, code=3)
    """
    head = one_number(length, "length", 0, 100), one_number(angle, "angle", 0, 90)
    ends, panel = (x0 if x1 is None else x1, y0 if y1 is None else y1), current_panel(options)
    panel.arrows(x0, y0, *ends, *head, one_integer(code, "code", 0, 3), **panel.marks)


@r_function
def rect(
    xleft: Any, ybottom: Any, xright: Any, ytop: Any, *, border: Any = None, **options: Any
) -> None:
    """R's `rect`: rectangles, filled with `col` and outlined in `border`.

    Their edges are at `xleft`, `ybottom`, `xright` and `ytop`.

    >>> plot(data("cars")); rect(10, 20, 15, 60, border="red")
    """
    panel = current_panel(options)
    panel.rect(xleft, ybottom, xright, ytop, border, **panel.marks)


@r_function
def polygon(x: Any, y: Any = None, *, border: Any = None, **options: Any) -> None:
    """R's `polygon`: the shape with corners `x` and `y`, filled with `col`, outlined in `border`.

    >>> plot(data("cars")); polygon(c(5, 15, 25), c(0, 80, 0), col=gray(0.5, 0.3), border=NA)
    """
    panel, pair = current_panel(options), read_pair(x, y)
    panel.polygon(pair.x, pair.y, border, **panel.marks)


@r_function
def axis(side: int, at: Any = None, labels: Any = True, tick: bool = True, **options: Any) -> None:
    """R's `axis`: an axis on `side` 1 (below), 2 (left), 3 (above) or 4 (right).

    Args:
        at, labels: The places of the ticks, and their texts; False for none.
        tick: Whether to draw the ticks.
        options: `las`, `cex_axis`, `col_axis`, `col` and `ax`.

    >>> plot(c(3, 1, 2), xaxt="n"); axis(1, at=seq(1, 3), labels=c("a", "b", "c"))
    """
    panel = current_panel(options)
    drawn = panel.axis(side, at, labels, one_flag(tick, "tick"))
    if "col" in panel.marks:
        drawn.set_tick_params(color=panel.font(col=panel.marks["col"])["color"])


@r_function
def box(bty: str = "o", ax: Any = None) -> None:
    """R's `box`: draws the frame of a plot, in the shape `bty`, on the last plot or on `ax`.

    >>> plot(data("cars"), axes=False); box()
    """
    draw_box(current_panel({"ax": ax}), bty)


@r_function
def grid(nx: Any = None, ny: Any = "nx", **options: Any) -> Any:
    """R's `grid`: light dotted lines behind the data, at the ticks or between `nx` by `ny` cells.

    NA draws none in that direction. `options` are `col`, `lty`, `lwd` and `ax`.

    >>> plot(data("cars")); grid()
    """
    panel = current_panel(options, col="lightgray", lty="dotted")
    earlier = len(panel.ax.lines)
    across = _grid_places(panel.ax.xaxis, nx, "nx")
    up = _grid_places(panel.ax.yaxis, nx if isinstance(ny, str) else ny, "ny")
    panel.abline(h=up, v=across, **panel.marks)
    for line in panel.ax.lines[earlier:]:
        line.set_zorder(1)
    places = {"atx": across, "aty": up}
    return invisible(RList({k: make_vector(at) if len(at) else None for k, at in places.items()}))


def _grid_places(axis: Any, count: Any, what: str) -> np.ndarray:
    if count is None:
        ticks, ends = axis.get_majorticklocs(), axis.get_view_interval()
        return ticks[(ticks >= min(ends)) & (ticks <= max(ends))]
    if np.isnan(coordinates(count, what)).all():
        return np.empty(0)
    space: Any = np.geomspace if axis.get_scale() == "log" else np.linspace
    return space(*axis.get_view_interval(), one_integer(count, what, 0, 1000) + 1)[1:-1]


@r_function
def rug(x: Any, ticksize: float = 0.03, side: int = 1, **options: Any) -> None:
    """R's `rug`: a tick for each of `x` along `side`, as long as the share `ticksize` of the plot.

    `options` are `col`, `lwd` and `ax`.

    >>> cars = data("cars"); plot(cars); rug(cars.speed)
    """
    panel, at = current_panel(options, lwd=0.5), coordinates(x, "x")
    side, size = one_integer(side, "side", 1, 4), one_number(ticksize, "ticksize", -1, 1)
    start, end = (0, size) if side < 3 else (1, 1 - size)
    panel.hold_limits()
    panel.segments(*((at, start, at, end) if side % 2 else (start, at, end, at)), **panel.marks)
    along = panel.ax.get_xaxis_transform() if side % 2 else panel.ax.get_yaxis_transform()
    panel.ax.collections[-1].set(transform=along, clip_on=size > 0)
