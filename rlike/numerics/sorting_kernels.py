"""R's two unstable sorts. The order in which they leave ties decides how later sums round."""

import numpy as np

from rlike.numerics.compiled import kernel


@kernel
def shell_sort(keys: np.ndarray, items: np.ndarray, count: int) -> None:
    """Sorts the first `count` keys, and the items with them, by Knuth's gaps 1, 4, 13, ..."""
    gap = 1
    while gap <= count // 9:
        gap = 3 * gap + 1
    while gap:
        _insertion_sort(keys, items, 0, count - 1, gap)
        gap //= 3


@kernel
def _insertion_sort(keys: np.ndarray, items: np.ndarray, first: int, last: int, gap: int) -> None:
    for start in range(first + gap, last + 1):
        key, item, at = keys[start], items[start], start
        while at - gap >= first and keys[at - gap] > key:
            keys[at], items[at] = keys[at - gap], items[at - gap]
            at -= gap
        keys[at], items[at] = key, item
