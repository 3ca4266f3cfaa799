"""Singleton's quicksort as R runs it. Its order of ties decides how a forest's sums round."""

import numpy as np

from rlike.numerics.compiled import inlined_kernel, inner_kernel, kernel
from rlike.numerics.node_kernels import rank_of, row_of

STACK_SIZE = 128
_LONG_PIECE = 12


@inner_kernel
def quicksort(entries: np.ndarray, stack: np.ndarray) -> None:
    """Sorts entries by their ranks alone."""
    first, last, waiting = 0, len(entries) - 1, 0
    fraction, is_start = 0.375, True
    while True:
        is_long = last - first + 1 >= _LONG_PIECE
        if first < last and (is_long or first == 0):
            if is_start or not is_long:
                fraction += 0.0390625 if fraction < 0.5898437 else -0.21875
            is_start = False
            left_end, right_start = _partition(entries, first, last, fraction)
            if left_end - first <= last - right_start:
                stack[waiting], stack[waiting + 1], last = right_start, last, left_end
            else:
                stack[waiting], stack[waiting + 1], first = first, left_end, right_start
            waiting += 2
            continue
        _insertion_sort(entries, first, last)
        if not waiting:
            return
        waiting -= 2
        first, last = stack[waiting], stack[waiting + 1]


@inlined_kernel
def _partition(entries: np.ndarray, first: int, last: int, fraction: float) -> tuple[int, int]:
    """Gives the end of the left piece and the start of the right."""
    middle = first + int((last - first) * fraction)
    _put_in_order(entries, first, middle)
    if _put_in_order(entries, middle, last):
        _put_in_order(entries, first, middle)
    pivot, up, down = rank_of(entries[middle]), first, last
    while True:
        up, down = up + 1, down - 1
        while rank_of(entries[down]) > pivot:
            down -= 1
        while rank_of(entries[up]) < pivot:
            up += 1
        if up > down:
            return down, up
        entries[up], entries[down] = entries[down], entries[up]


@inner_kernel
def _put_in_order(entries: np.ndarray, lower: int, upper: int) -> bool:
    if rank_of(entries[lower]) <= rank_of(entries[upper]):
        return False
    entries[lower], entries[upper] = entries[upper], entries[lower]
    return True


@inlined_kernel
def _insertion_sort(entries: np.ndarray, first: int, last: int) -> None:
    for start in range(first + 1, last + 1):
        entry, at = entries[start], start
        while at > first and rank_of(entries[at - 1]) > rank_of(entry):
            entries[at] = entries[at - 1]
            at -= 1
        entries[at] = entry


@kernel
def reorder_ties(codes: np.ndarray, entries: np.ndarray, stack: np.ndarray) -> None:
    """Changes one variable's codes for a `Sorter`, so that ties fall as this sort leaves them."""
    for row in range(len(codes)):
        entries[row] = rank_of(codes[row]) << 32 | row
    quicksort(entries, stack)
    for place in range(len(codes)):
        codes[row_of(entries[place])] = rank_of(entries[place]) << 32 | place
