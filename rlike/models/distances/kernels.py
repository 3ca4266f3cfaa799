"""Compiled loops over the packed triangle, which lists row 0's pairs first, then row 1's.

The last bit of a distance can decide a tie, so each sum runs column by column from the first. The
processor's vectors go across pairs, never along one sum.
"""

import numpy as np

from rlike.models.distances.solver import Rule, Total
from rlike.numerics.compiled import inner_kernel, kernel

_PAIRS_AT_ONCE = 512
_TINY = float(np.finfo(float).tiny)


@inner_kernel
def row_offset(row: int, size: int) -> int:
    """The pair of `row` and a later row lies at this offset plus the later row."""
    return row * size - row * (row + 1) // 2 - row - 1


@kernel
def fill_distances(
    columns: np.ndarray,
    rules: np.ndarray,
    weights: np.ndarray,
    gappy: np.ndarray,
    total: int,
    power: float,
    first_row: int,
    end_row: int,
    packed: np.ndarray,
) -> None:
    """The distances from each of these rows to all later ones. `columns` is the data transposed."""
    width, size = columns.shape
    counts = np.empty(_PAIRS_AT_ONCE)
    for row in range(first_row, end_row):
        offset = row_offset(row, size)
        for start in range(row + 1, size, _PAIRS_AT_ONCE):
            end = min(start + _PAIRS_AT_ONCE, size)
            sums = packed[offset + start : offset + end]
            for at in range(len(sums)):
                sums[at] = counts[at] = 0.0
            uncounted = 0.0
            for column in range(width):
                own, others = columns[column, row], columns[column, start:end]
                if rules[column] == Rule.SQUARE.value and not gappy[column]:
                    uncounted += 1.0
                    for at in range(len(sums)):
                        sums[at] += (own - others[at]) * (own - others[at])
                else:
                    _add_column(rules[column], own, others, weights[column], power, sums, counts)
            _finish(total, power, width, uncounted, sums, counts)


@inner_kernel
def _add_column(
    rule: int,
    own: float,
    others: np.ndarray,
    weight: float,
    power: float,
    sums: np.ndarray,
    counts: np.ndarray,
) -> None:
    """Adds one column's terms, and its weight for the pairs that can use it."""
    for at in range(len(sums)):
        term = abs(own - others[at])
        if rule == Rule.SQUARE.value:
            term *= term
        elif rule == Rule.MISMATCH.value:
            term = 1.0 if term > 0 else term
        elif rule == Rule.RELATIVE.value:
            scale = abs(own) + abs(others[at])
            term = term / scale if scale > _TINY else np.nan
        elif rule == Rule.POWER.value:
            term = term**power
        usable = term == term
        term = weight * term if usable else 0.0
        sums[at] = max(sums[at], term) if rule == Rule.LARGEST.value else sums[at] + term
        counts[at] += weight if usable else 0.0


@inner_kernel
def _finish(
    total: int, power: float, width: int, uncounted: float, sums: np.ndarray, counts: np.ndarray
) -> None:
    if uncounted < width:
        for at in range(len(sums)):
            count = counts[at] + uncounted
            if count == 0:
                sums[at] = np.nan
            elif total == Total.MEAN.value:
                sums[at] /= count
            elif total == Total.OVER_SHARE.value:
                sums[at] /= count / width
            elif total == Total.TIMES_RATIO.value:
                sums[at] *= width / count
    if power == 2:
        for at in range(len(sums)):
            sums[at] = np.sqrt(sums[at])
    elif power != 1:
        for at in range(len(sums)):
            sums[at] = sums[at] ** (1 / power)


@kernel
def unpack(packed: np.ndarray, square: np.ndarray) -> None:
    """Fills both triangles of `square`, in bands of rows so that the columns stay in the cache."""
    size = len(square)
    for band in range(0, size, 16):
        for later in range(band + 1, size):
            for row in range(band, min(band + 16, later)):
                square[row, later] = square[later, row] = packed[row_offset(row, size) + later]


@kernel
def add_by_group(packed: np.ndarray, groups: np.ndarray, sums: np.ndarray) -> None:
    """Adds to `sums[group, row]` the distances from the row to the members of the group."""
    size = len(groups)
    for row in range(size - 1):
        offset = row_offset(row, size)
        distances = packed[offset + row + 1 : offset + size]
        later_sums, later_groups = sums[groups[row], row + 1 :], groups[row + 1 :]
        for at in range(len(distances)):
            later_sums[at] += distances[at]
            sums[later_groups[at], row] += distances[at]
