"""Functions that make colours, as hexadecimal codes."""

import colorsys
from collections.abc import Callable
from typing import Any

import numpy as np

from rlike.base.inputs import text_vector
from rlike.errors import RlikeError
from rlike.graphics.colors import DEFAULT_PALETTE, current_palette, hex_codes, read_colors
from rlike.graphics.parameters import label_list, recycled, recycled_coordinates
from rlike.language.arguments import r_function
from rlike.language.visibility import invisible
from rlike.values.checks import one_flag, one_integer, one_number

_MOST_COLORS = 1_000_000


def _count(n: Any) -> int:
    return one_integer(n, "n", 0, _MOST_COLORS)


def _shares(top: float = 1, **channels: Any) -> np.ndarray:
    """The channels that are given, as columns of numbers from 0 to 1."""
    if absent := [name for name, value in channels.items() if value is None and name != "alpha"]:
        raise RlikeError(f"color intensity '{absent[0]}' must be numbers, not None")
    given = {name: value for name, value in channels.items() if value is not None}
    columns = [column / top for column in recycled_coordinates(**given)]
    for name, column in zip(given, columns):
        if not ((column >= 0) & (column <= 1)).all():
            raise RlikeError(f"color intensity '{name}' must be from 0 to {top:g}")
    return np.column_stack(columns)


def _codes(rows: np.ndarray, alpha: Any = None, rev: bool = False) -> Any:
    if alpha is not None:
        rows = np.column_stack([rows, recycled(_shares(alpha=alpha), len(rows))])
    return text_vector(hex_codes(rows[::-1] if one_flag(rev, "rev") else rows))


def _ramp(count: int, start: tuple[float, ...], end: tuple[float, ...]) -> np.ndarray:
    """Red, green and blue along a straight path through hue, saturation and value."""
    path = zip(*(np.linspace(first, last, count).tolist() for first, last in zip(start, end)))
    return np.array([colorsys.hsv_to_rgb(h % 1, s, v) for h, s, v in path]).reshape(-1, 3)


@r_function
def rainbow(
    n: int,
    s: float = 1,
    v: float = 1,
    start: float = 0,
    end: float | None = None,
    alpha: Any = None,
    rev: bool = False,
) -> Any:
    """R's `rainbow`: `n` hues from `start` to `end`, of saturation `s` and value `v`.

    `alpha` is the opacity, and `rev` reverses the order.

    >>> rainbow(3)
    [1] "#FF0000" "#00FF00" "#0000FF"
    """
    count, first = _count(n), one_number(start, "start", 0, 1)
    last = max(1, count - 1) / max(count, 1) if end is None else one_number(end, "end", 0, 1)
    tone = one_number(s, "s", 0, 1), one_number(v, "v", 0, 1)
    return _codes(_ramp(count, (first, *tone), (last + (first > last), *tone)), alpha, rev)


@r_function
def heat_colors(n: int, alpha: Any = None, rev: bool = False) -> Any:
    """R's `heat.colors`: `n` colours from red to pale yellow.

    `alpha` is the opacity, and `rev` reverses the order.

    >>> heat_colors(3)
    [1] "#FF0000" "#FF8000" "#FFFF00"
    """
    pale = _count(n) // 4
    edge = 1 / (2 * max(pale, 1))
    hot = _ramp(_count(n) - pale, (0, 1, 1), (1 / 6, 1, 1))
    return _codes(np.vstack([hot, _ramp(pale, (1 / 6, 1 - edge, 1), (1 / 6, edge, 1))]), alpha, rev)


@r_function
def terrain_colors(n: int, alpha: Any = None, rev: bool = False) -> Any:
    """R's `terrain.colors`: `n` colours from green through sand to white.

    `alpha` is the opacity, and `rev` reverses the order.

    >>> terrain_colors(2)
    [1] "#00A600" "#F2F2F2"
    """
    low, sand = _count(n) // 2, (2 / 12, 1, 0.9)
    high = _ramp(_count(n) - low + 1, sand, (0, 0, 0.95))[1:]
    return _codes(np.vstack([_ramp(low, (4 / 12, 1, 0.65), sand), high]), alpha, rev)


@r_function
def topo_colors(n: int, alpha: Any = None, rev: bool = False) -> Any:
    """R's `topo.colors`: `n` colours from blue through green to sand.

    `alpha` is the opacity, and `rev` reverses the order.

    >>> topo_colors(2)
    [1] "#4C00FF" "#00E5FF"
    """
    third = _count(n) // 3
    sea = _ramp(_count(n) - 2 * third, (43 / 60, 1, 1), (31 / 60, 1, 1))
    land = _ramp(third, (23 / 60, 1, 1), (11 / 60, 1, 1))
    hills = _ramp(third, (10 / 60, 1, 1), (6 / 60, 0.3, 1))
    return _codes(np.vstack([sea, land, hills]), alpha, rev)


@r_function
def cm_colors(n: int, alpha: Any = None, rev: bool = False) -> Any:
    """R's `cm.colors`: `n` colours from cyan through white to magenta.

    `alpha` is the opacity, and `rev` reverses the order.

    >>> cm_colors(3)
    [1] "#80FFFF" "#FFFFFF" "#FF80FF"
    """
    half, is_odd = divmod(_count(n), 2)
    cyan = _ramp(half + is_odd, (0.5, 0.5, 1), (0.5, 0 if is_odd else 0.5 / max(half, 1), 1))
    magenta = _ramp(half + 1, (10 / 12, 0, 1), (10 / 12, 0.5, 1))[1:]
    return _codes(np.vstack([cyan, magenta]), alpha, rev)


@r_function
def gray_colors(
    n: int,
    start: float = 0.3,
    end: float = 0.9,
    gamma: float = 2.2,
    alpha: Any = None,
    rev: bool = False,
) -> Any:
    """R's `gray.colors` and `grey.colors`: `n` greys from `start` to `end`, corrected for `gamma`.

    `alpha` is the opacity, and `rev` reverses the order.

    >>> gray_colors(2)
    [1] "#4D4D4D" "#E6E6E6"
    """
    power = one_number(gamma, "gamma", 0.01, 100)
    first, last = one_number(start, "start", 0, 1), one_number(end, "end", 0, 1)
    levels = np.linspace(first**power, last**power, _count(n)) ** (1 / power)
    return _codes(np.repeat(levels[:, None], 3, axis=1), alpha, rev)


@r_function
def gray(level: Any, alpha: Any = None) -> Any:
    """R's `gray` and `grey`: the grey of each `level`, from 0 (black) to 1, of opacity `alpha`.

    >>> gray(c(0, 0.5))
    [1] "#000000" "#808080"
    """
    return _codes(np.repeat(_shares(level=level), 3, axis=1), alpha)


@r_function
def rgb(red: Any, green: Any, blue: Any, alpha: Any = None, *, maxColorValue: float = 1) -> Any:
    """R's `rgb`: colours from `red`, `green`, `blue` and `alpha`, each up to `maxColorValue`.

    >>> rgb(1, 0, c(0, 1), 0.5)
    [1] "#FF000080" "#FF00FF80"
    """
    top = one_number(maxColorValue, "maxColorValue", 1e-9)
    shares = _shares(top, red=red, green=green, blue=blue, alpha=alpha)
    return _codes(np.floor(shares * 255 + 1e-9) / 255 if top == 255 else shares)


@r_function
def adjustcolor(col: Any, alpha_f: float = 1) -> Any:
    """R's `adjustcolor`: the colours `col`, with their opacity multiplied by `alpha_f`.

    >>> adjustcolor(c("red", "blue"), 0.5)
    [1] "#FF000080" "#0000FF80"
    """
    return _codes(
        np.minimum(read_colors(col) * [1, 1, 1, one_number(alpha_f, "alpha_f", 0, 1e9)], 1)
    )


@r_function
def colorRampPalette(colors: Any) -> Callable[[int], Any]:
    """R's `colorRampPalette`: a function that gives so many colours along the path of `colors`.

    >>> colorRampPalette(c("red", "blue"))(3)
    [1] "#FF0000" "#7F007F" "#0000FF"
    """
    stops = read_colors(colors, "colors")[:, :3]

    def along(n: int) -> Any:
        places, known = np.linspace(0, 1, _count(n)), np.linspace(0, 1, len(stops))
        rows = np.column_stack([np.interp(places, known, channel) for channel in stops.T])
        return _codes(np.floor(rows * 255) / 255)

    return along


@r_function
def palette(value: Any = None) -> Any:
    """R's `palette`: the colours that numbers stand for. `value` sets them; "default" resets them.

    >>> ix(palette())[1:2]
    [1] "black"   "#DF536B"
    """
    old = text_vector(current_palette)
    if value is None:
        return old
    names = label_list(value, "value")
    if names in (["default"], ["R4"]):
        names = list(DEFAULT_PALETTE)
    if len(names) < 2:
        raise RlikeError('a palette needs two or more colours, or "default"')
    codes = [code.removesuffix("FF") for code in hex_codes(read_colors(names, "value"))]
    current_palette[:] = [c if name.strip().isdecimal() else name for name, c in zip(names, codes)]
    return invisible(old)


grey = gray
grey_colors = gray_colors
