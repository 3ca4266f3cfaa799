"""R's plotting symbols as matplotlib's paths. This module loads with the first plot."""

import functools
from typing import Any, Literal, NamedTuple

import numpy as np
import pandas as pd
from matplotlib.markers import MarkerStyle
from matplotlib.path import Path
from matplotlib.textpath import TextPath
from matplotlib.transforms import Affine2D

from rlike.errors import RlikeError
from rlike.graphics.parameters import coordinates
from rlike.values.reading import read

_OUTLINES = (
    "s", "o", "^", "+", "x", "D", "v", "sx", "+x", "D+", "o+", "^v", "s+", "ox", "s^",
    "s", "o", "^", "d", "o", ".", "o", "s", "D", "^", "v",
)  # fmt: skip
"""For each `pch` from 0, the markers of matplotlib that overlap to make it."""
_FIRST_SOLID, _FIRST_WITH_BACKGROUND = 15, 21
_SCALES = {"^": 1.15, "v": 1.15, "+": 1.3, "s": 0.95, "D": 0.9, "d": 0.75, ".": 0.62}


class Symbol(NamedTuple):
    path: Path
    fill: Literal["none", "col", "bg"]
    outlined: bool = True

    @property
    def width(self) -> float:
        """As a multiple of the plain circle's. matplotlib scales any path to a width of one."""
        return 2 * float(np.abs(self.path.vertices).max())


def read_symbols(pch: Any) -> tuple[np.ndarray, list[Symbol | None]]:
    """For each entry of `pch`, its place in a list of the distinct symbols. None draws nothing."""
    atomic = read(pch, "pch").bare()
    values = atomic.values if atomic.kind == "character" else coordinates(atomic, "pch")
    if not len(values):
        raise RlikeError("'pch' is empty")
    codes, distinct = pd.factorize(values)
    symbols = [_character(p[:1]) if isinstance(p, str) else _numbered(int(p)) for p in distinct]
    return np.where(codes < 0, len(symbols), codes), [*symbols, None]


@functools.cache
def _numbered(number: int) -> Symbol | None:
    if 32 <= number < 128:
        return _character(chr(number))
    if not 0 <= number < len(_OUTLINES):
        raise RlikeError(f"'pch' must be 0 to 25, an ASCII code or a character, not {number}")
    path = Path.make_compound_path(*map(_outline, _OUTLINES[number]))
    if number >= _FIRST_WITH_BACKGROUND:
        return Symbol(path, "bg")
    return Symbol(path, "col" if number >= _FIRST_SOLID else "none", not 15 <= number <= 18)


def _outline(letter: str) -> Path:
    marker = MarkerStyle({"d": "D", ".": "o"}.get(letter, letter))
    return marker.get_path().transformed(
        marker.get_transform() + Affine2D().scale(_SCALES.get(letter, 1))
    )


def _character(character: str) -> Symbol | None:
    if not character.strip():
        return None
    if character == ".":
        return Symbol(_outline("s").transformed(Affine2D().scale(0.25)), "col", False)
    glyph = TextPath((0, 0), character, size=2.1)
    (left, bottom), (right, top) = glyph.get_extents().get_points()
    centred = np.asarray(glyph.vertices) - [(left + right) / 2, (bottom + top) / 2]
    centred[glyph.codes == Path.CLOSEPOLY] = 0
    return Symbol(Path(centred, glyph.codes), "col", False)
