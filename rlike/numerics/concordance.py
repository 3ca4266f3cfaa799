"""Kendall's count of the pairs of rows that go the same way, less those that go opposite ways."""

import numpy as np

# Sorting a pair of columns costs about as much as comparing this many rows with all before them.
_ROWS_FOR_A_PAIR = 20


def concordance(first: np.ndarray, second: np.ndarray) -> tuple[np.ndarray, list[np.ndarray]]:
    """The count over ordered pairs for each two columns of ranks, and the roots that scale it."""
    is_long = len(first) > _ROWS_FOR_A_PAIR * first.shape[1] * second.shape[1]
    spreads = [np.sqrt([2.0 * _untied(each) for each in side.T]) for side in (first, second)]
    return 2.0 * (by_sorting if is_long else by_comparing)(first, second), spreads


def by_comparing(first: np.ndarray, second: np.ndarray) -> np.ndarray:
    total = np.zeros((first.shape[1], second.shape[1]))
    for at in range(1, len(first)):
        total += np.sign(first[:at] - first[at]).T @ np.sign(second[:at] - second[at])
    return total


def by_sorting(first: np.ndarray, second: np.ndarray) -> np.ndarray:
    """Knight's method. Twice a rank is a whole number, so two ranks fit in one key."""
    lefts, rights = ((2 * side.T).astype(np.int64) for side in (first, second))
    return np.array([[_surplus(left, right) for right in rights] for left in lefts])


def _surplus(left: np.ndarray, right: np.ndarray) -> int:
    both = np.sort(left << 32 | right)
    return _untied(left) + _untied(right) - _untied(both) - 2 * _inversions(both & 0xFFFFFFFF)


def _untied(values: np.ndarray) -> int:
    ranked = np.sort(values)
    return int(ranked.searchsorted(ranked).sum())


def _inversions(values: np.ndarray) -> int:
    """As two sorted runs merge, each pair that was out of order moves both its values one place."""
    places, moves = np.arange(len(values)), 0
    for level in range(1, (len(values) - 1).bit_length() + 1):
        order = (places >> level << 32 | values).argsort(kind="stable")
        values, moves = values[order], moves + int(np.abs(order - places).sum())
    return moves // 2
