"""R's ways to name a colour: palette numbers, factors, X11 names and hexadecimal codes."""

import functools
import re
from pathlib import Path
from typing import Any

import numpy as np
import pandas as pd

from rlike.errors import RlikeError, did_you_mean
from rlike.values.coercion import to_double
from rlike.values.reading import read

DEFAULT_PALETTE = (
    "black", "#DF536B", "#61D04F", "#2297E6", "#28E2E5", "#CD0BBC", "#F5C710", "gray62",
)  # fmt: skip
current_palette = list(DEFAULT_PALETTE)

_TRANSPARENT = (1.0, 1.0, 1.0, 0.0)
_HEX = re.compile(r"#(?:[0-9a-f]{3,4}|[0-9a-f]{6}|[0-9a-f]{8})")


def read_colors(value: Any, what: str = "col") -> np.ndarray:
    """One row of red, green, blue and alpha, from 0 to 1, for each colour. NA is transparent."""
    atomic = read(value, what).bare()
    if not len(atomic):
        return np.array([_TRANSPARENT])
    if atomic.kind == "character":
        codes, names = pd.factorize(atomic.values)
        return np.array([*(_named(name, what) for name in names), _TRANSPARENT])[codes]
    numbers = np.nan_to_num(to_double(atomic), posinf=0, neginf=0).clip(-1, 2**31).astype(np.intp)
    if numbers.min() < 0:
        raise RlikeError(f"numerical color values must be >= 0, but '{what}' has a negative one")
    table = np.array([*(_named(name, what) for name in current_palette), _TRANSPARENT])
    return table[np.where(numbers == 0, -1, (numbers - 1) % len(current_palette))]


def one_color(value: Any, what: str = "col") -> tuple[float, float, float, float]:
    """The first colour, for what can have only one."""
    red, green, blue, alpha = read_colors(value, what)[0].tolist()
    return red, green, blue, alpha


def hex_codes(rows: np.ndarray) -> list[str]:
    """`#RRGGBB` for rows of three shares, and `#RRGGBBAA` for rows of four."""
    return ["#" + bytes(row).hex().upper() for row in (255 * rows + 0.5).astype(np.uint8)]


def _named(name: str, what: str) -> tuple[float, ...]:
    key = name.replace(" ", "").lower()
    if key in ("transparent", "na"):
        return _TRANSPARENT
    if key.isdecimal():
        return one_color(int(key), what)
    digits = key[1:] if _HEX.fullmatch(key) else color_table().get(key)
    if digits is None:
        hint = did_you_mean(name, color_table())
        raise RlikeError(f"invalid color name '{name}' in '{what}'.{hint}")
    if len(digits) < 6:
        digits = "".join(2 * digit for digit in digits)
    return tuple(level / 255 for level in bytes.fromhex(digits.ljust(8, "f")))


@functools.cache
def color_table() -> dict[str, str]:
    table: dict[str, str] = {}
    for line in Path(__file__).with_name("x11_colors.txt").read_text("ascii").splitlines()[1:]:
        name, *shades = line.split()
        table |= {f"{name}{shade or ''}": digits for shade, digits in enumerate(shades)}
    for percent in range(101):
        table[f"gray{percent}"] = table[f"grey{percent}"] = f"{int(percent * 2.55 + 0.5):02X}" * 3
    return table
