"""R's graphical parameters: which there are, their defaults, and how their values are read."""

from collections.abc import Collection, Mapping
from typing import Any

import numpy as np

from rlike.errors import RlikeError, did_you_mean, listing
from rlike.values.atomic import Atomic
from rlike.values.checks import numeric
from rlike.values.coercion import to_double, to_text
from rlike.values.reading import read

MARKS: dict[str, Any] = {"col": "black", "bg": None, "pch": 1, "cex": 1, "lwd": 1, "lty": 1}
MARKS |= {"xpd": False}
"""How the data are drawn."""

LOOKS: dict[str, Any] = {"xaxt": "s", "yaxt": "s", "xaxs": "r", "yaxs": "r", "bty": "o", "las": 0}
LOOKS |= {"cex_main": 1.2, "cex_sub": 1, "cex_lab": 1, "cex_axis": 1, "ann": True}
LOOKS |= {f"col_{part}": "black" for part in ("main", "sub", "lab", "axis")}
LOOKS |= {"font_main": 2, "font_sub": 1, "font_lab": 1, "font_axis": 1}
"""How the frame around them is drawn. `par` can set these, and the marks."""

FRAME: dict[str, Any] = dict.fromkeys(("main", "sub", "xlab", "ylab", "xlim", "ylim", "asp"))
FRAME |= {"log": "", "axes": True, "frame_plot": None}
"""What belongs to one plot alone."""

_LINE_TYPES = ("blank", "solid", "dashed", "dotted", "dotdash", "longdash", "twodash")
_DASHES = {"dashed": "44", "dotted": "13", "dotdash": "1343", "longdash": "73", "twodash": "2262"}
_POINTS_PER_WIDTH = 0.9
_LARGEST = 1e300

Dashes = tuple[float, tuple[int, ...] | None]


def known_options(options: Mapping[str, Any], known: Collection[str]) -> dict[str, Any]:
    """The options under their full names. None means the default; an unknown name is refused."""
    matched = {}
    for name, value in options.items():
        found = [name] if name in known else [each for each in known if each.startswith(name)]
        if len(found) != 1:
            hint = did_you_mean(name, known) or f" The graphical ones are: {listing(known, 50)}."
            raise RlikeError(f"this plot has no argument '{name}'.{hint}")
        if value is not None:
            matched[found[0]] = value
    return matched


def coordinates(value: Any, what: str) -> np.ndarray:
    """A private vector of doubles. A factor gives its codes, and what is not finite gives NaN."""
    atomic = read(value, what)
    values = to_double((atomic if atomic.kind == "factor" else numeric(atomic, what)).bare())
    values = np.where(np.isfinite(values), values, np.nan)
    if (np.abs(values) > _LARGEST).any():
        raise RlikeError(f"'{what}' has values beyond {_LARGEST:g}, too large to plot")
    return values


def recycled_coordinates(**values: Any) -> list[np.ndarray]:
    """Several vectors of coordinates, each repeated to the length of the longest."""
    vectors = [coordinates(value, what) for what, value in values.items()]
    count = max(map(len, vectors)) if all(map(len, vectors)) else 0
    return [recycled(vector, count) for vector in vectors]


def recycled(values: np.ndarray, count: int) -> np.ndarray:
    """R repeats graphical parameters as often as they are needed."""
    if count and not len(values):
        raise RlikeError("a graphical argument has no values")
    return values if len(values) == count else values[np.arange(count) % len(values)]


def sizes(value: Any, what: str) -> np.ndarray:
    """`cex` or `lwd`. As in R, nothing is drawn for NA."""
    values = np.nan_to_num(coordinates(value, what))
    if not len(values) or values.min() < 0 or values.max() > 1000:
        raise RlikeError(f"'{what}' must hold numbers from 0 to 1000")
    return values


def line_widths(lwd: Any) -> np.ndarray:
    return sizes(lwd, "lwd") * _POINTS_PER_WIDTH


def line_types(lty: Any) -> list[Dashes | None]:
    """matplotlib's dash pattern for each of R's line types; None for a blank one."""
    atomic = read(lty, "lty").bare()
    if atomic.kind == "character":
        names = atomic.values.tolist()
    else:
        numbers = sizes(atomic, "lty").astype(int).tolist()
        names = [_LINE_TYPES[number and (number - 1) % 6 + 1] for number in numbers]
    return [_dashes(name) for name in names or ["solid"]]


def _dashes(name: str | None) -> Dashes | None:
    if name in ("blank", None):
        return None
    if name == "solid":
        return (0, None)
    digits = _DASHES.get(str(name), str(name)).lower()
    if len(digits) not in (2, 4, 6, 8) or digits.strip("123456789abcdef"):
        raise RlikeError(f"invalid line type '{name}': 'lty' is 0 to 6, {listing(_LINE_TYPES)}")
    return (0, tuple(int(digit, 16) for digit in digits))


def label_list(value: Any, what: str = "labels") -> list[str]:
    """Anything as texts to draw; NA draws nothing."""
    return [text or "" for text in to_text(read(value, what).bare()).tolist()]


def is_unclipped(xpd: Any) -> bool:
    """Both True and NA let marks leave the plot."""
    return bool(coordinates(xpd, "xpd").any())


def repeated_colors(col: Any, count: int) -> Atomic:
    """`count` colours, still in R's notation, to be picked from or repeated as a block."""
    colors = read(col, "col").bare()
    return colors.take(recycled(np.arange(len(colors)), count))
