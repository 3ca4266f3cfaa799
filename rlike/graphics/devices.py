"""`png`, `pdf`, `dev_off` and `par`: the user's hold on devices."""

import os
from collections.abc import Mapping
from pathlib import Path
from typing import Any

import numpy as np

from rlike.errors import RlikeError
from rlike.graphics.colors import one_color
from rlike.graphics.pages import Device, File, close_files, current_device, open_files, screen
from rlike.graphics.parameters import coordinates, known_options, label_list
from rlike.language.arguments import choose, r_function
from rlike.language.spelling import python_spelling, r_spelling
from rlike.language.visibility import invisible
from rlike.values.checks import numeric_matrix, one_integer, one_number
from rlike.values.results import RList
from rlike.values.wrapping import make_number, make_vector

_UNITS_PER_INCH = {"in": 1, "cm": 2.54, "mm": 25.4}
_MOST_PIXELS = 20_000
_MOST_INCHES = 100
_MOST_CELLS = 50
_VECTOR_DPI = 200
"""For the dense clouds of points that a PDF or SVG holds as pictures."""


@r_function
def png(
    filename: Any = "Rplot%03d.png",
    width: float = 480,
    height: float = 480,
    units: str = "px",
    pointsize: float = 12,
    bg: Any = "white",
    res: float | None = None,
) -> None:
    """R's `png`: sends plots to a file, which `dev_off()` writes.

    Args:
        filename: With `%d` in it, each page gets a file; otherwise the last page is kept.
        width, height: The size, in `units`: "px", "in", "cm" or "mm".
        pointsize: The size of text.
        bg: The background colour.
        res: Pixels to the inch; 72 by default.

    >>> png("cars.png", width=600); plot(data("cars")); device = dev_off()
    """
    _open_bitmap("png", filename, (width, height), units, pointsize, bg, res)


@r_function
def jpeg(
    filename: Any = "Rplot%03d.jpeg",
    width: float = 480,
    height: float = 480,
    units: str = "px",
    pointsize: float = 12,
    bg: Any = "white",
    res: float | None = None,
) -> None:
    """R's `jpeg`. The arguments are those of `png`.

    >>> jpeg("cars.jpeg"); plot(data("cars")); device = dev_off()
    """
    _open_bitmap("jpeg", filename, (width, height), units, pointsize, bg, res)


@r_function
def pdf(
    file: Any = "Rplots.pdf",
    width: float = 7,
    height: float = 7,
    pointsize: float = 12,
    bg: Any = "white",
) -> None:
    """R's `pdf`: sends plots to the pages of `file`, or nowhere if that is None.

    `width` and `height` are in inches; `pointsize` and `bg` are as in `png`.

    >>> pdf("cars.pdf"); plot(data("cars")); device = dev_off()
    """
    _open("pdf", os.devnull if file is None else file, (width, height), _VECTOR_DPI, pointsize, bg)


@r_function
def svg(
    filename: Any = "Rplot%03d.svg",
    width: float = 7,
    height: float = 7,
    pointsize: float = 12,
    bg: Any = "white",
) -> None:
    """R's `svg`. The arguments are those of `png`, with `width` and `height` in inches.

    >>> svg("cars.svg"); plot(data("cars")); device = dev_off()
    """
    _open("svg", filename, (width, height), _VECTOR_DPI, pointsize, bg)


def _open_bitmap(
    format: str, name: Any, size: tuple[Any, Any], units: str, pointsize: Any, bg: Any, res: Any
) -> None:
    units = choose(units, ("px", *_UNITS_PER_INCH), "units")
    if res is None and units != "px":
        raise RlikeError("'res' must be specified unless 'units = \"px\"'")
    dpi = 72 if res is None else one_number(res, "res", 10, 10_000)
    _open(format, name, size, dpi, pointsize, bg, _UNITS_PER_INCH.get(units, dpi))


def _open(
    format: str,
    name: Any,
    size: tuple[Any, Any],
    dpi: float,
    pointsize: Any,
    bg: Any,
    per_inch: float = 1,
) -> None:
    if not isinstance(name, str | os.PathLike):
        raise RlikeError(f"the file name must be text or a path, not a {type(name).__name__}")
    path = Path(name).expanduser().absolute()
    if not os.path.isdir(path.parent) or os.path.isdir(path):
        raise RlikeError(f"could not open file '{name}': it must be a file in an existing folder")
    least, most = per_inch / 2, per_inch * _MOST_PIXELS / dpi
    width = one_number(size[0], "width", least, most) / per_inch
    height = one_number(size[1], "height", least, most) / per_inch
    device = File(path=path, format=format, inches=(width, height), dpi=dpi)
    device.point_size = one_number(pointsize, "pointsize", 1, 200)
    device.background = one_color(bg, "bg")
    open_files.append(device)


@r_function
def dev_new(width: float = 7, height: float = 7, noRStudioGD: bool = False) -> None:
    """R's `dev.new`: resets `par`, and gives later plots on the screen a size.

    `width` and `height` are in inches. In a notebook they hold for the cell, as knitr's `fig.width`
    and `fig.height` do for a chunk. `noRStudioGD` is accepted and has no effect.

    >>> dev_new(width=9, height=4); plot(data("cars"))
    """
    if open_files:
        raise RlikeError(f"plots are going to '{open_files[-1].path.name}': call dev_off() first")
    inches = (
        one_number(width, "width", 0.5, _MOST_INCHES),
        one_number(height, "height", 0.5, _MOST_INCHES),
    )
    screen.close()
    screen.inches = inches


@r_function
def dev_off() -> Any:
    """R's `dev.off`: writes the newest open file. With none open, it resets the screen's `par`.

    >>> pdf(None); dev_off()
    null device
              1
    """
    (open_files.pop() if open_files else screen).close()
    if open_files:
        return make_number(len(open_files) + 1, open_files[-1].format)
    return make_number(1, "null device")


@r_function
def graphics_off() -> None:
    """R's `graphics.off`: `dev_off()` for every device.

    >>> graphics_off()
    """
    close_files()
    screen.close()


@r_function
def current_axes() -> Any:
    """matplotlib's axes of the last plot, on the screen or in a file. It has no R counterpart.

    >>> plot(data("cars")); current_axes().get_xlabel()
    'speed'
    """
    axes = current_device().axes
    if axes is None:
        raise RlikeError("plot.new has not been called yet: draw a plot before adding to it")
    return axes


@r_function
def par(*asked: Any, no_readonly: bool = False, **settings: Any) -> Any:
    """R's `par`: sets graphical parameters for later plots, and returns their old values.

    Args:
        asked: Names to look up, such as "usr", or the result of an earlier call, to restore.
        no_readonly: Accepted for R's idiom; `par()` returns only what can be set.
        settings: `mfrow` or `mfcol`, `new`, `pty`, and the defaults of `col`, `pch`, `cex`, `lwd`,
            `lty`, `las`, `bty`, `cex_lab` and the like.

    >>> old = par(mfrow=c(2, 2)); par("mfrow")
    [1] 2 2
    >>> par(old)
    """
    device, names = current_device(), []
    for item in asked:
        if isinstance(item, RList | Mapping):
            pairs = item.components() if isinstance(item, RList) else item.items()
            settings = {python_spelling(name): value for name, value in pairs} | settings
        else:
            names += [python_spelling(name) for name in label_list(item)]
    if not settings:
        found = [(r_spelling(n), _setting(device, n)) for n in names or ["mfrow", *device.settings]]
        return found[0][1] if len(names) == 1 else RList(found)
    settings = known_options(settings, ["mfrow", "mfcol", *device.settings])
    old = RList((r_spelling(name), _setting(device, name)) for name in settings)
    for name, value in settings.items():
        if name in ("mfrow", "mfcol"):
            device.divide(_cells(value, name))
        else:
            device.settings[name] = value
    return invisible(old)


def _setting(device: Device, name: str) -> Any:
    if name in ("mfrow", "mfcol"):
        return make_vector(device.cells.shape)
    if name == "usr":
        axes = current_axes()
        ends = [
            a.get_transform().transform(a.get_view_interval()) for a in (axes.xaxis, axes.yaxis)
        ]
        return make_vector(np.concatenate(ends))
    (name,) = known_options({name: True}, device.settings)
    value = device.settings[name]
    return make_vector(value) if isinstance(value, tuple) else value


def _cells(shape: Any, name: str) -> np.ndarray:
    counts = [one_integer(count, name, 1, _MOST_CELLS) for count in coordinates(shape, name)]
    if len(counts) != 2:
        raise RlikeError(f"'{name}' needs two numbers: the rows and the columns")
    order: Any = "C" if name == "mfrow" else "F"
    return np.arange(1, counts[0] * counts[1] + 1).reshape(counts, order=order)


@r_function
def layout(mat: Any, widths: Any = None, heights: Any = None) -> None:
    """R's `layout`: divides the page, with plot `i` in the cells of `mat` that hold `i`.

    `widths` and `heights` are the relative sizes of the columns and rows.

    >>> layout(matrix(c(1, 1, 2, 3), 2), widths=c(2, 1))
    """
    cells = numeric_matrix(mat, "mat").values
    used = np.unique(cells[cells != 0])
    if max(cells.shape) > _MOST_CELLS or used.tolist() != list(range(1, max(len(used), 1) + 1)):
        raise RlikeError(
            f"'mat' must hold each number from 1 up, in at most {_MOST_CELLS} rows and columns"
        )
    ratios = {}
    for name, given, count in zip(("height", "width"), (heights, widths), cells.shape):
        shares = [one_number(share, f"{name}s", 1e-3) for share in coordinates(given, f"{name}s")]
        ratios[f"{name}_ratios"] = (shares + [1] * count)[:count]
    current_device().divide(cells.astype(int), **ratios)
