"""Plots of a matrix of heights over a grid: `contour`, `image` and `persp`."""

from collections.abc import Mapping
from typing import Any, NamedTuple

import numpy as np

from rlike.base.inputs import numbers_of
from rlike.errors import RlikeError, warn
from rlike.graphics.colors import read_colors
from rlike.graphics.frames import new_panel, panel_for, plot_options
from rlike.graphics.panel import line_style
from rlike.graphics.parameters import coordinates, label_list, line_widths, recycled
from rlike.language.arguments import choose, r_function
from rlike.language.calls import capture_call
from rlike.numerics.round_numbers import round_numbers
from rlike.printing.numbers import format_number
from rlike.values.checks import numeric_vector, one_flag, one_integer, one_number
from rlike.values.coercion import to_double
from rlike.values.results import Result

_YELLOW_TO_RED = (
    "#FFFFC8", "#FFF4B7", "#FBE49A", "#F8D074", "#F7BA3C", "#F5A100", "#F28400", "#ED6200",
    "#E13C00", "#C32200", "#A20706", "#7D0025",
)  # fmt: skip


class Grid(NamedTuple):
    """Row i and column j of `z` lie at `x[i]` and `y[j]`."""

    x: np.ndarray
    y: np.ndarray
    z: np.ndarray

    def z_range(self, zlim: Any) -> np.ndarray:
        known = [np.nanmin(self.z), np.nanmax(self.z)]
        return numeric_vector(known if zlim is None else zlim, "zlim", 2)


def _read_grid(x: Any, y: Any, z: Any, may_be_edges: bool = False) -> Grid:
    if z is None and isinstance(x, Mapping | Result):
        if not {*"xyz"} <= {*(x.names() if isinstance(x, Result) else x)}:
            raise RlikeError("'x' is a list, but does not have components 'x', 'y' and 'z'")
        x, y, z = x["x"], x["y"], x["z"]
    elif z is None:
        x, z = None, x
    heights = to_double(numbers_of(z, "z"))
    if heights.ndim != 2 or min(heights.shape) < 2 - may_be_edges or not np.isfinite(heights).any():
        raise RlikeError("no proper 'z' matrix specified: it needs rows, columns and finite values")
    sides = []
    for name, given, count in zip("xy", (x, y), heights.shape):
        side = np.linspace(0, 1, count) if given is None else numeric_vector(given, name)
        if len(side) not in (count, count + may_be_edges):
            raise RlikeError(
                f"dimensions of 'x', 'y' and 'z' do not match: '{name}' needs {count} values"
            )
        if (np.diff(side) <= 0).any():
            raise RlikeError("increasing 'x' and 'y' values expected")
        sides.append(side)
    return Grid(sides[0], sides[1], np.where(np.isfinite(heights), heights, np.nan))


@r_function
def contour(
    x: Any = None,
    y: Any = None,
    z: Any = None,
    nlevels: int = 10,
    levels: Any = None,
    labels: Any = None,
    *,
    zlim: Any = None,
    labcex: float = 0.6,
    drawlabels: bool = True,
    add: bool = False,
    **options: Any,
) -> None:
    """R's `contour`: the lines of equal height of the matrix `z`, whose rows run along `x`.

    Args:
        x, y, z: The grid and the heights; or the heights alone; or a list of all three.
        nlevels, levels, zlim: About how many round levels to take within `zlim`, or which.
        labels, labcex, drawlabels: Their labels, the size of these, and whether to draw them.
        add: Whether to draw on the last plot.
        options: `col`, `lty` and `lwd` for each level, and those of `plot`.

    >>> x = seq(-3, 3); contour(x, x, outer(x, x))
    """
    grid = _read_grid(x, y, z)
    if levels is None:
        low, high = np.sort(grid.z_range(zlim))
        levels = round_numbers(low, high, one_integer(nlevels, "nlevels", 1, 1000))
    wanted = numeric_vector(levels, "levels")
    texts = [format_number(v) for v in wanted] if labels is None else label_list(labels)
    if not len(wanted) or not texts:
        raise RlikeError("'levels' and 'labels' must not be empty")
    panel = panel_for(add, options, xlim=grid.x[[0, -1]], ylim=grid.y[[0, -1]])
    if np.ptp(grid.z_range(None)) == 0:
        warn("all z values are equal")
        return
    ranked, order = np.unique(wanted, return_index=True)
    styles = [line_style(panel.settings | panel.marks, at) for at in order]
    lines = panel.ax.contour(
        grid.x, grid.y, np.ma.masked_invalid(grid.z.T), ranked,
        **{f"{name}s": [style[name] for style in styles] for name in styles[0]},
    )  # fmt: skip
    if one_flag(drawlabels, "drawlabels"):
        names = {
            level: texts[at % len(texts)].replace("$", r"\$") for level, at in zip(ranked, order)
        }
        lines.clabel(fmt=names, fontsize=panel.font_size(labcex) * 1.1, inline_spacing=2)


@r_function
def image(
    x: Any = None,
    y: Any = None,
    z: Any = None,
    zlim: Any = None,
    *,
    breaks: Any = None,
    add: bool = False,
    **options: Any,
) -> None:
    """R's `image`: a coloured cell for each entry of the matrix `z`, whose rows run along `x`.

    Args:
        x, y, z: As for `contour`; `x` and `y` are the cells' centres, or their edges.
        zlim, breaks: The range that the colours of `col` divide evenly, or the edges between them.
        add, options: Whether to draw on the last plot, and the arguments of `plot`.

    >>> x = seq(-3, 3); image(x, x, outer(x, x), col=heat_colors(8))
    """
    from matplotlib.colors import ListedColormap

    grid, codes = _read_grid(x, y, z, may_be_edges=True), capture_call(()).arguments
    xs, ys = (_cell_edges(side, count) for side, count in zip(grid[:2], grid.z.shape))
    colors = read_colors(plot_options(options).get("col", _YELLOW_TO_RED))
    if breaks is None:
        low, high = grid.z_range(zlim)
        shares = (grid.z - low) / (high - low) if high > low else grid.z * 0 + 0.5
        classes = np.where(
            (shares < 0) | (shares > 1), np.nan, np.floor((len(colors) - 1e-5) * shares + 1e-7)
        )
    else:
        cuts = np.sort(numeric_vector(breaks, "breaks", len(colors) + 1))
        inside = (grid.z >= cuts[0]) & (grid.z <= cuts[-1])
        classes = np.where(inside, np.maximum(cuts.searchsorted(grid.z) - 1, 0), np.nan)
    titles = {f"{name}lab": codes.get(name) for name in "xy" if z is not None}
    panel = panel_for(
        add, options, xlim=xs[[0, -1]], ylim=ys[[0, -1]], xaxs="i", yaxs="i", **titles
    )
    scale = {"cmap": ListedColormap(colors), "vmin": -0.5, "vmax": len(colors) - 0.5}
    panel.ax.pcolormesh(xs, ys, classes.T, zorder=2, rasterized=True, **scale)


def _cell_edges(side: np.ndarray, count: int) -> np.ndarray:
    if len(side) > count:
        return side
    halves = np.diff(side) / 2 if count > 1 else np.array([0.5])
    return np.r_[side[0] - halves[0], side[:-1] + halves[: count - 1], side[-1] + halves[-1]]


@r_function
def persp(
    x: Any = None,
    y: Any = None,
    z: Any = None,
    *,
    zlim: Any = None,
    zlab: Any = None,
    theta: float = 0,
    phi: float = 15,
    expand: float = 1,
    border: Any = "black",
    shade: float | None = None,
    box: bool = True,
    ticktype: str = "simple",
    **options: Any,
) -> None:
    """R's `persp`: the surface `z` in perspective, on matplotlib's three-dimensional axes.

    Args:
        x, y, z: As for `contour`.
        zlim, zlab, expand: The range, title and relative length of the upright axis.
        theta, phi: The direction of view in degrees: around, and from above.
        border, shade: The colour of the mesh, and any number to light the surface.
        box, ticktype: Whether to draw the axes, and "detailed" to put numbers on them.
        options: `col` for the facets, `main`, `xlab`, `ylab`, `xlim`, `ylim`, `lwd` and `ax`.

    >>> x = seq(-3, 3); persp(x, x, outer(x, x), theta=30, phi=20)
    """
    grid, codes = _read_grid(x, y, z), capture_call(()).arguments
    given = plot_options(options, col="white", lwd=0.6, xlim=grid.x[[0, -1]], ylim=grid.y[[0, -1]])
    flat = new_panel(
        {name: given[name] for name in given.keys() & {"ax", "main", "sub"}}, axes=False
    )
    axes = flat.ax.inset_axes((0, 0, 1, 1), projection="3d")
    _draw_facets(axes, grid, given, border, shade is not None)
    axes.view_init(one_number(phi, "phi", -1e6, 1e6), one_number(theta, "theta", -1e6, 1e6) - 90)
    axes.set_box_aspect((1, 1, one_number(expand, "expand", 1e-3, 1e3)), zoom=0.88)
    ranges = given["xlim"], given["ylim"], grid.z_range(zlim)
    unnamed = {"x": codes.get("z", codes.get("x")), "y": "Y", "z": "Z"}
    titles = {"x": given.get("xlab"), "y": given.get("ylab"), "z": zlab}
    is_simple = choose(ticktype, ("simple", "detailed"), "ticktype") == "simple"
    for name, ends in zip("xyz", ranges):
        if np.ptp(limits := numeric_vector(ends, f"{name}lim", 2)):
            getattr(axes, f"set_{name}lim")(coordinates(limits, name))
        default = codes.get(name, unnamed[name]) if z is not None else unnamed[name]
        text = "\n".join(label_list(default if titles[name] is None else titles[name]))
        getattr(axes, f"set_{name}label")(text, labelpad=-10 * is_simple, **flat.font())
        if is_simple:
            getattr(axes, f"set_{name}ticks")([])
    axes.tick_params(labelsize=flat.font_size(0.8))
    if not (one_flag(box, "box") and given.get("axes", True)):
        axes.set_axis_off()


def _draw_facets(axes: Any, grid: Grid, given: dict[str, Any], border: Any, is_lit: bool) -> None:
    rows, columns = np.array(grid.z.shape) - 1
    fills = recycled(read_colors(given["col"]), rows * columns).reshape(columns, rows, 4)
    x, y = np.meshgrid(grid.x, grid.y, indexing="ij")
    facets = axes.plot_surface(
        x, y, grid.z, rstride=1, cstride=1, facecolors=fills.transpose(1, 0, 2), shade=is_lit
    )
    facets.set(edgecolor=read_colors(border, "border"), linewidth=line_widths(given["lwd"]))
