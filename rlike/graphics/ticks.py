"""Axis ticks at R's round numbers, in R's notation. This module loads with the first plot."""

import math
from collections.abc import Sequence
from typing import Any

import numpy as np
from matplotlib.ticker import FixedLocator, Formatter, Locator

from rlike.numerics.round_numbers import AXIS_BIASES, round_numbers
from rlike.printing.numbers import format_number, format_numbers

_CHARACTER_WIDTH = 0.64
"""Of a digit, as a share of the font size."""


def tick_labels(ticks: Sequence[float] | np.ndarray, log: bool = False) -> list[str]:
    """Fixed notation is kept a little longer than in R: 100000 reads better than 1e+05."""
    if log:
        return [format_numbers([tick], scipen=2)[0] for tick in ticks]
    for digits in (7, 15):
        labels = [text.strip() for text in format_numbers(ticks, digits, scipen=3)]
        if len(set(labels)) == len(labels):
            break
    return labels


def is_logarithmic(axis: Any) -> bool:
    """The top and right axes of a logarithmic plot have the scale "functionlog"."""
    return bool(axis.get_scale().endswith("log"))


class RoundFormatter(Formatter):
    def __call__(self, x: float, pos: int | None = None) -> str:
        return format_number(x)

    def format_ticks(self, values: list[float]) -> list[str]:
        return tick_labels(values, is_logarithmic(self.axis))


class RoundLocator(Locator):
    """R's five or so intervals, or fewer where their labels would touch."""

    def __init__(self, font_size: float) -> None:
        self.font_size = font_size

    def __call__(self) -> Any:
        axis: Any = self.axis
        low, high = sorted(axis.get_view_interval())
        is_log = is_logarithmic(axis)
        for count in (5, 4, 3, 2):
            wide = is_log and high > 10 * low
            ticks = (
                _log_ticks(low, high, count)
                if wide
                else round_numbers(low, high, count, 1, AXIS_BIASES)
            )
            slack = 0 if is_log else 1e-10 * (high - low)
            ticks = ticks[(ticks >= low - slack) & (ticks <= high + slack)]
            labels = tick_labels(ticks, is_log)
            if len(ticks) < 4 or len(spaced(axis, ticks, labels, self.font_size)) == len(ticks):
                break
        return ticks

    def nonsingular(self, v0: float, v1: float) -> tuple[float, float]:
        """R's range for a single value."""
        if not (math.isfinite(v0) and math.isfinite(v1)):
            return (1, 10) if is_logarithmic(self.axis) else (0, 1)
        if abs(v1 - v0) > 1e-14 * abs(v0):
            return v0, v1
        return v0 - (0.4 * abs(v0) or 1), v1 + (0.4 * abs(v0) or 1)


class SpacedLocator(FixedLocator):
    """Given ticks. As in R, one whose label would touch the one before is left out."""

    def __init__(self, at: np.ndarray, labels: list[str], font_size: float, turned: bool) -> None:
        super().__init__(at.tolist())
        self.at, self.font_size = at, font_size
        self.measured = ["0"] * len(labels) if turned else labels

    def __call__(self) -> Any:
        return self.at[spaced(self.axis, self.at, self.measured, self.font_size)]


def spaced(axis: Any, at: np.ndarray, labels: list[str], font_size: float) -> list[int]:
    """Which ticks have room for their labels, going along the axis."""
    axes, is_x = axis.axes, axis.axis_name == "x"
    scale = axis.get_transform()
    ends = scale.transform(np.array(axis.get_view_interval()))
    length = (axes.bbox.width if is_x else axes.bbox.height) * 72 / axes.figure.dpi
    places = (scale.transform(at) - ends[0]) / (ends[1] - ends[0]) * length
    kept, taken = [], -math.inf
    for index in np.argsort(places).tolist():
        letters = max(map(len, labels[index].split("\n")))
        half = font_size * (_CHARACTER_WIDTH * (letters + 0.4) if is_x else 0.9) / 2
        if -1 <= places[index] <= length + 1 and places[index] - half >= taken:
            kept.append(index)
            taken = places[index] + half
    return sorted(kept)


def _log_ticks(low: float, high: float, count: int) -> np.ndarray:
    first, last = math.ceil(math.log10(low)), math.floor(math.log10(high))
    crowding = last - first + 5 - count
    if crowding > 3:
        return 10.0 ** np.arange(first, last + 1, (last - first) // (count + 3) + 1)
    multiples = (1, 2, 5) if crowding <= 2 else (1, 5)
    return np.outer(10.0 ** np.arange(first - 1, last + 1), multiples).ravel()
