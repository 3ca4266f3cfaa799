"""Writes thousands of doubles a digit at a time, several times faster than `%` does one by one."""

import sys

import numpy as np

from rlike.printing.notation import Notation

WIDEST = 17
"""Beyond this width, doubles are too coarse to give the last digits by scaling."""

_SCALING_ERROR = 4 * sys.float_info.epsilon
_POWERS_OF_TEN = np.array([float(f"1e{power}") for power in range(-128, 128)])


def written_in_bulk(
    values: np.ndarray, notation: Notation, pads: bool = True
) -> tuple[list[str], np.ndarray]:
    """The texts, and the positions of those to write again: near ties, NA, and the too wide."""
    width, decimals, letter = notation
    # A row for each place in the text, and a last one of separators.
    characters = np.full((width + 1, len(values)), ord(","), np.uint8)
    with np.errstate(all="ignore"):
        write = _write_fixed if letter == "f" else _write_scientific
        is_sure = write(characters[:-1], values, decimals)
    text = characters.T.tobytes()
    text = text if pads else text.translate(None, b" ")
    return text.decode().split(",")[:-1], np.flatnonzero(~is_sure)


def _write_fixed(places: np.ndarray, values: np.ndarray, decimals: int) -> np.ndarray:
    return _write_scaled(places, np.abs(values) * 10.0**decimals, values < 0, decimals)


def _write_scientific(places: np.ndarray, values: np.ndarray, decimals: int) -> np.ndarray:
    sizes = np.abs(values)
    exponents = np.floor(np.log10(sizes))
    is_short = np.abs(exponents) < 100
    powers = np.where(is_short, exponents, 0).astype(np.int8)
    scaled = sizes * _POWERS_OF_TEN.take(128 + decimals - powers.astype(np.intp))
    places[-4], places[-3] = ord("e"), np.where(powers < 0, ord("-"), ord("+"))
    places[-2], places[-1] = ord("0") + np.abs(powers) // 10, ord("0") + np.abs(powers) % 10
    has_one_whole_digit = (scaled >= 10.0**decimals) & (np.rint(scaled) < 10.0 ** (decimals + 1))
    is_sure = _write_scaled(places[:-4], scaled, values < 0, decimals)
    return is_sure & is_short & has_one_whole_digit


def _write_scaled(
    places: np.ndarray, scaled: np.ndarray, is_negative: np.ndarray, decimals: int
) -> np.ndarray:
    """Writes the nearest whole numbers with a point before their last `decimals` digits."""
    nearest, room = np.rint(scaled), len(places) - (decimals > 0)
    is_sure = 0.5 - np.abs(scaled - nearest) > scaled * _SCALING_ERROR
    is_sure &= nearest < 10.0**room / (1 + 9 * is_negative)
    left, units = np.where(is_sure, nearest, 0).astype(np.int64), room - decimals - 1
    for place in reversed(range(len(places))):
        if place == units + 1:
            places[place] = ord(".")
            continue
        tens = left // 10
        places[place] = left - 10 * tens + ord("0")
        if place < units:
            is_blank = left == 0
            places[place] = np.where(is_blank, ord(" "), places[place])
            places[place] += (is_blank & is_negative) * np.uint8(ord("-") - ord(" "))
            is_negative = is_negative & ~is_blank
        left = tens
    return is_sure
