"""Kernels that tell, on large data, which few variables can hold a leaf's best split.

Gradients are rounded to whole units and tallied by bin, with the count in the low bits, so a row
costs one addition and a child's tallies follow exactly from its parent's and its siblings'. The
gains found here only choose what `scans` looks at: no number of the fit comes from them.
"""

import math
from typing import NamedTuple

import numpy as np

from rlike.models.gbm.records import BIN_COUNT, CELLS, Bins, Data, Workspace
from rlike.models.gbm.scans import between, gather
from rlike.numerics.compiled import bits_of, from_bits, inner_kernel


class Screen(NamedTuple):
    number: int
    least: int
    scale: float
    """Units to a gradient of 1."""
    margin: float
    """How far, in units, the root of a gain may lie from R's."""


@inner_kernel
def units_scale(bins: Bins, largest: float) -> float:
    """The finest units in which no tally overflows."""
    return float(1 << (62 - 2 * bins.count_bits)) / max(largest, 1e-100)


@inner_kernel
def tally(
    bins: Bins, work: Workspace, number: int, pulls: np.ndarray, scale: float, parent: int
) -> None:
    """Tallies the leaf's rows. They are taken off the leaf `parent`, if that is another."""
    leaf, tallies = work.leaves[number], bins.tallies[number]
    for variable in range(len(tallies)):
        for cell in range(2 * CELLS):
            tallies[variable, cell] = 0
    for at in range(leaf.count):
        row = work.members[leaf.shelf, leaf.start + at]
        units = abs(pulls[row].total) * scale + 0.5
        entry = (np.int64(units if math.isfinite(units) else 0.0) << bins.count_bits) + 1
        side = np.uint64(CELLS * (pulls[row].total < 0))
        for variable in range(len(tallies)):
            tallies[variable, side + np.uint64(bins.codes[row, variable])] += entry
    for variable in range(len(tallies)):
        ups = downs = 0
        for cell in range(CELLS):
            tallies[variable, cell] = ups = ups + tallies[variable, cell]
            tallies[variable, CELLS + cell] = downs = downs + tallies[variable, CELLS + cell]
        for cell in range(2 * CELLS if parent != number else 0):
            bins.tallies[parent, variable, cell] -= tallies[variable, cell]


@inner_kernel
def tally_children(
    bins: Bins, work: Workspace, left: int, right: int, pulls: np.ndarray, scale: float
) -> None:
    """The larger side is never read: it is what remains of the parent, whose number `left` has."""
    smaller, larger = right, left
    if work.leaves[right].count > work.leaves[left].count:
        smaller, larger = left, right
        for variable in range(len(bins.caps)):
            for cell in range(2 * CELLS):
                bins.tallies[right, variable, cell] = bins.tallies[left, variable, cell]
    tally(bins, work, smaller, pulls, scale, larger)
    if work.leaves[right + 1].count:
        tally(bins, work, right + 1, pulls, scale, larger)


@inner_kernel
def screen_leaf(
    bins: Bins, data: Data, work: Workspace, pulls: np.ndarray, screen: Screen
) -> float:
    """Sets the leaf's `bins.gains`, and returns what a variable needs to stay in the running."""
    gains = bins.gains[screen.number]
    # The cuts between bins set a floor first, so that few bins are worth opening.
    for variable in range(len(bins.caps)):
        is_numeric = not data.level_counts[variable]
        gains[variable] = _bound_bins(bins, variable, screen) if is_numeric else -1.0
    floor = 0.0
    for gain in gains:
        floor = _raised(floor, gain, screen)
    for variable in range(len(bins.caps)):
        for at in range(0 if data.level_counts[variable] else BIN_COUNT):
            if bins.caps[variable, at] >= floor and bins.is_varied[variable, at]:
                gain = _open_bin(bins, work, data.x[variable], pulls, variable, at, screen, floor)
                gains[variable] = max(gains[variable], gain)
                floor = _raised(floor, gain, screen)
    return floor


@inner_kernel
def _raised(floor: float, gain: float, screen: Screen) -> float:
    root = max(math.sqrt(max(gain, 0.0)) - 2 * screen.margin, 0.0)
    return max(floor, root * root)


@inner_kernel
def _sums_to(tallies: np.ndarray, cell: int, bits: int) -> tuple[float, float, float]:
    """The count up to this cell, and the sizes of the positive and of the negative total."""
    up, down = tallies[np.uint64(cell)], tallies[np.uint64(CELLS + cell)]
    return float((up + down) & ((1 << bits) - 1)), float(up >> bits), float(down >> bits)


@inner_kernel
def _whole(tallies: np.ndarray, bits: int) -> tuple[float, float, float]:
    """The count and mean of the rows that have a value, and the gain from parting the others."""
    size, up, down = _sums_to(tallies, BIN_COUNT, bits)
    count, all_up, all_down = _sums_to(tallies, BIN_COUNT + 1, bits)
    spread = between(up - down, size, all_up - all_down - (up - down), count - size)
    return size, (up - down) / size, spread / count if count > size else 0.0


@inner_kernel
def _gain(excess: float, left: float, size: float, bonus: float) -> float:
    """Of a cut with `left` rows on the left, whose total passes their share by `excess`."""
    return excess * excess * size / (left * (size - left)) + bonus


@inner_kernel
def _bound_bins(bins: Bins, variable: int, screen: Screen) -> float:
    """Caps the gain within each bin, and returns the best gain between bins, or -1."""
    tallies, bits, caps = (
        bins.tallies[screen.number, variable],
        bins.count_bits,
        bins.caps[variable],
    )
    size, mean, bonus = _whole(tallies, bits)
    least, best = float(max(screen.least, 1)), bits_of(-1.0)
    for at in range(BIN_COUNT):
        before, up_before, down_before = _sums_to(tallies, at, bits)
        left, up, down = _sums_to(tallies, at + 1, bits)
        gain = _gain(up - down - mean * left, left, size, bonus)
        gain = gain if (least <= left) & (left <= size - least) else -1.0
        best = max(best, bits_of(gain))
        highest = up - down_before - min(mean * before, mean * left)
        lowest = up_before - down - max(mean * before, mean * left)
        first, last = max(before + 1, least), min(left - 1, size - least)
        cap = _gain(max(highest, -lowest), min(first, size - last), size, bonus)
        caps[at] = cap if first <= last else -1.0
    return from_bits(best)


@inner_kernel
def _open_bin(
    bins: Bins,
    work: Workspace,
    x: np.ndarray,
    pulls: np.ndarray,
    variable: int,
    at: int,
    screen: Screen,
    floor: float,
) -> float:
    """The best gain of the cuts within a bin, or -1 if none reaches the floor."""
    tallies, bits, rows = bins.tallies[screen.number, variable], bins.count_bits, work.lists[0, 0]
    size, mean, bonus = _whole(tallies, bits)
    left, up, down = _sums_to(tallies, at, bits)
    count = _sums_to(tallies, at + 1, bits)[0] - left
    source = work.order[variable, bins.starts[variable, at] :]
    gather(source, work.leaf_of, screen.number, rows, int(count))
    excess, best, bar = up - down - mean * left, -1.0, (floor - bonus) / size
    for place in range(int(min(count - 1, size - screen.least - left))):
        left, excess = left + 1, excess + (pulls[rows[place]].total * screen.scale - mean)
        reaches = excess * excess >= bar * left * (size - left)
        if reaches and left >= screen.least and x[rows[place]] != x[rows[place + 1]]:
            best = max(best, _gain(excess, left, size, bonus))
    return best
