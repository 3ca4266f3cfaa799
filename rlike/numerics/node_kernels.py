"""What every tree grower does with the rows of a node: order them by a variable, and part them.

A row travels with its rank in one integer, the rank in the high half: an *entry*.
"""

from typing import Any, NamedTuple

import numpy as np
from numba import types

from rlike.numerics.compiled import inner_kernel, instruction, kernel
from rlike.numerics.ranking import rank_variables
from rlike.numerics.threads import map_in_threads

_ROWS_WORTH_THREADS = 10_000
LOW_HALF = 0xFFFFFFFF
ROW: Any = np.uint32
"""Lists of rows are unsigned, which spares numba a test for negative indices."""
WHOLE: Any = np.int64
"""Wraps a variable's first value. For a bare literal, numba would compile its callees twice."""


class Sorter(NamedTuple):
    """Orders any set of distinct rows without comparing values, from one sort of each variable."""

    codes: np.ndarray
    """Variables by rows: the rank, over the row's place in the order of all rows."""
    entries: np.ndarray
    """Where `order_rows` leaves its result."""
    gathered: np.ndarray
    bits: np.ndarray
    bits_before: np.ndarray


def sorter_of(codes: np.ndarray) -> Sorter:
    """Fresh work space: threads may share the codes, but not a sorter."""
    rows = codes.shape[1]
    sizes = rows, rows, rows // 64 + 1, rows // 64 + 1
    return Sorter(codes, *(np.zeros(size, np.int64) for size in sizes))


def order_codes(values: np.ndarray) -> np.ndarray:
    """The codes of a `Sorter` that leaves ties in row order."""
    codes = np.empty(values.shape, np.int64)

    def encode(at: int) -> None:
        order, ranks = rank_variables(values[at : at + 1])
        _scatter_codes(order[0], ranks[0], codes[at])

    spread = map_in_threads if values.shape[1] > _ROWS_WORTH_THREADS else map
    list(spread(encode, range(len(values))))
    return codes


@kernel
def _scatter_codes(order: np.ndarray, ranks: np.ndarray, codes: np.ndarray) -> None:
    for place in range(len(order)):
        codes[order[place]] = np.int64(ranks[place]) << 32 | place


@instruction
def _count_bits(_: Any, word: Any) -> Any:
    return types.int64(types.int64), lambda _, builder, __, arguments: builder.ctpop(arguments[0])


@inner_kernel
def row_of(entry: int) -> int:
    return entry & LOW_HALF


@inner_kernel
def rank_of(entry: int) -> int:
    return entry >> 32


@inner_kernel
def order_rows(sorter: Sorter, variable: int, rows: np.ndarray) -> None:
    """Fills the start of `sorter.entries` with `rows`, from the least value up.

    A row's slot is the number of rows placed before it. A few rows count that by comparing; many
    set one bit each, and count the bits below their own. Neither way branches on the data.
    """
    codes, entries, gathered, bits = (
        sorter.codes[variable],
        sorter.entries,
        sorter.gathered,
        sorter.bits,
    )
    count = len(rows)
    if count * count <= 3 * len(bits) + 40:
        for at in range(count):
            gathered[at] = codes[rows[at]]
        for at in range(count):
            code, slot = gathered[at], 0
            for other in range(count):
                slot += gathered[other] < code
            entries[ROW(slot)] = code & ~LOW_HALF | rows[at]
        return
    for at in range(count):
        code = gathered[at] = codes[rows[at]]
        bits[row_of(code) >> 6] |= 1 << (code & 63)
    bits_before, total = sorter.bits_before, 0
    for word in range(len(bits)):
        bits_before[word] = total
        total += _count_bits(bits[word])
    for at in range(count):
        code = gathered[at]
        word = row_of(code) >> 6
        slot = bits_before[word] + _count_bits(bits[word] & ((1 << (code & 63)) - 1))
        entries[ROW(slot)] = code & ~LOW_HALF | rows[at]
    for word in range(len(bits)):
        bits[word] = 0


@inner_kernel
def partition(rows: np.ndarray, goes_left: np.ndarray, spare: np.ndarray) -> int:
    """Moves the rows marked in `goes_left` to the front, keeping each side's order. Counts them."""
    left = 0
    for at in range(len(rows)):
        # Writing to both sides costs less than a branch that cannot be predicted.
        row = rows[at]
        rows[ROW(left)] = spare[ROW(at - left)] = row
        left += goes_left[row]
    for at in range(len(rows) - left):
        rows[ROW(left + at)] = spare[at]
    return left


@inner_kernel
def rounding_margin(count: int, largest: float) -> float:
    """How far rounding can move the difference of two sums-of-squares scores, with room to spare.

    A sum of `count` terms up to `largest` is off by at most count² · largest · 2⁻⁵⁴ in any order,
    and a score multiplies each of its sums' errors by at most 2 · largest.
    """
    return 4e-15 * (count * largest) * (count * largest)
