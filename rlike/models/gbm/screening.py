"""Kernels that tell, on large data, which few variables can hold a leaf's best split.

Gradients are rounded to whole units and tallied by bin, with the count in the low bits, so a row
costs one addition and a child's tallies follow exactly from its parent's and its siblings'. The
gains found here only choose what `scans` looks at: no number of the fit comes from them.
"""

import math
from typing import NamedTuple

import numpy as np

from rlike.models.gbm.records import Bins, Data, Workspace
from rlike.models.gbm.scans import between, gather
from rlike.numerics.compiled import inner_kernel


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
    for variable in range(tallies.shape[0]):
        for cell in range(tallies.shape[1]):
            tallies[variable, cell] = 0
    for at in range(leaf.count):
        row = work.members[leaf.shelf, leaf.start + at]
        units = abs(pulls[row, 0]) * scale + 0.5
        entry = (np.int64(units if math.isfinite(units) else 0.0) << bins.count_bits) + 1
        sign = np.uint64(pulls[row, 0] < 0)
        for variable in range(tallies.shape[0]):
            tallies[variable, np.uint64(bins.codes[row, variable]) + sign] += entry
    for variable in range(tallies.shape[0] if parent != number else 0):
        for cell in range(tallies.shape[1]):
            bins.tallies[parent, variable, cell] -= tallies[variable, cell]


@inner_kernel
def tally_children(
    bins: Bins, work: Workspace, left: int, right: int, pulls: np.ndarray, scale: float
) -> None:
    """The larger side is never read: it is what remains of the parent, whose number `left` has."""
    smaller, larger = right, left
    if work.leaves[right].count > work.leaves[left].count:
        smaller, larger = left, right
        for variable in range(bins.tallies.shape[1]):
            for cell in range(bins.tallies.shape[2]):
                bins.tallies[right, variable, cell] = bins.tallies[left, variable, cell]
    tally(bins, work, smaller, pulls, scale, larger)
    if work.leaves[right + 1].count:
        tally(bins, work, right + 1, pulls, scale, larger)


@inner_kernel
def screen_leaf(
    bins: Bins, data: Data, work: Workspace, pulls: np.ndarray, screen: Screen
) -> float:
    """Sets `bins.gains`, and returns the gain that a variable needs to stay in the running."""
    floor = 0.0
    for variable in range(len(bins.gains)):
        bins.gains[variable] = -1.0
    # The cuts between bins set a floor first, so that few bins are worth opening.
    for round_ in range(2):
        for variable in range(len(bins.gains)):
            if not data.level_counts[variable]:
                x = data.x[variable]
                floor = _walk_bins(bins, work, x, pulls, variable, screen, floor, round_ == 1)
    return floor


@inner_kernel
def _bin_sums(bins: Bins, tallies: np.ndarray, at: int) -> tuple[float, float, float]:
    """The bin's count, and the sizes of its positive and of its negative total."""
    up, down, bits = tallies[2 * at], tallies[2 * at + 1], bins.count_bits
    return float((up + down) & ((1 << bits) - 1)), float(up >> bits), float(down >> bits)


@inner_kernel
def _walk_bins(
    bins: Bins,
    work: Workspace,
    x: np.ndarray,
    pulls: np.ndarray,
    variable: int,
    screen: Screen,
    floor: float,
    opens: bool,
) -> float:
    """Tries the cuts between bins, or if it `opens`, within those that could reach the floor."""
    tallies, bin_count = bins.tallies[screen.number, variable], bins.starts.shape[1] - 1
    whole = 0
    for at in range(bin_count):
        whole += (tallies[2 * at] >> bins.count_bits) - (tallies[2 * at + 1] >> bins.count_bits)
    absent, up, down = _bin_sums(bins, tallies, bin_count)
    size, least = work.leaves[screen.number].count - absent, float(max(screen.least, 1))
    if size < 2 * least:
        return floor
    bonus = between(float(whole), size, up - down, absent) / (size + absent) if absent else 0.0
    # With `left` rows on the left, whose total passes their share by `excess`, the gain is
    # excess² · size / (left · (size − left)), and the bonus for the missing rows.
    mean, left, excess, bar = whole / size, 0.0, 0.0, (floor - bonus) / size
    for at in range(bin_count):
        count, up, down = _bin_sums(bins, tallies, at)
        before, inner = left, excess
        left, excess = left + count, excess + (up - down - mean * count)
        if not opens:
            if excess * excess >= bar * left * (size - left) and least <= left <= size - least:
                floor = _noted(bins, variable, excess, left, size, bonus, screen.margin, floor)
                bar = (floor - bonus) / size
            continue
        highest = inner + up + max(-mean, 0.0) * count
        lowest = inner - down - max(mean, 0.0) * count
        first, last = max(before + 1, least), min(left - 1, size - least)
        narrowest = min(first * (size - first), last * (size - last))
        reach = max(highest * highest, lowest * lowest)
        if reach < bar * narrowest or first > last or not bins.is_varied[variable, at]:
            continue
        rows = work.lists[0, 0]
        source = work.order[variable, bins.starts[variable, at] :]
        gather(source, work.leaf_of, screen.number, rows, int(count))
        for place in range(int(last - before)):
            before, inner = before + 1, inner + (pulls[rows[place], 0] * screen.scale - mean)
            reaches = inner * inner >= bar * before * (size - before)
            if reaches and before >= least and x[rows[place]] != x[rows[place + 1]]:
                floor = _noted(bins, variable, inner, before, size, bonus, screen.margin, floor)
                bar = (floor - bonus) / size
    return floor


@inner_kernel
def _noted(
    bins: Bins,
    variable: int,
    excess: float,
    left: float,
    size: float,
    bonus: float,
    margin: float,
    floor: float,
) -> float:
    """Notes the gain of a cut, and returns the floor as that raises it."""
    gain = excess * excess * size / (left * (size - left)) + bonus
    bins.gains[variable] = max(bins.gains[variable], gain)
    root = max(math.sqrt(gain) - 2 * margin, 0.0)
    return max(floor, root * root)
