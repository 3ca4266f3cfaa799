"""Equally likely picks from R's random stream, as positions from 0."""

import functools
import math
from typing import Any

import numpy as np

from rlike.numerics import stream

_BLOCK = 2**14
# A kernel saves about one step of a Python loop on this many of NumPy's picks.
_PICKS_A_STEP = 200
_HASHING_ABOVE = 10_000_000
# The kernel lays out the whole row of items, which a few picks do not repay.
_SPARSEST_ROW = 500


@functools.cache
def _kernels() -> Any:
    """An import at each use would take longer than a small draw."""
    from rlike.numerics import stream_kernels

    return stream_kernels


def draw_with_replacement(population: int, size: int) -> np.ndarray:
    if stream.kernels_pay(size // _PICKS_A_STEP):
        return stream.run_on_state(_kernels().draw_any, population, size)
    bits = (population - 1).bit_length()
    per_attempt = bits // 16 + 1
    found, missing = [np.empty(0, np.int64)], size
    while missing:
        # Nearly always enough for the picks still missing. What is left over goes back.
        count = min((missing << bits) // population + 4 * math.isqrt(missing), _BLOCK)
        with stream.lock:
            state = stream.get_state()
            attempts = _attempts(stream.words(count * per_attempt), per_attempt, bits)
            accepted = (attempts < population).nonzero()[0][:missing]
            if len(accepted) == missing:
                stream.set_state(state)
                stream.words((accepted.item(-1) + 1) * per_attempt)
        found.append(attempts.take(accepted))
        missing -= len(accepted)
    return found[1] if len(found) == 2 else np.concatenate(found)


def _attempts(words: np.ndarray, per_attempt: int, bits: int) -> np.ndarray:
    """Numbers of so many bits, each made of the upper halves of `per_attempt` words."""
    halves = words.view(np.int64) >> 16
    attempts = halves[::per_attempt]
    for later in range(1, per_attempt):
        attempts = (attempts << 16) | halves[later::per_attempt]
    return attempts & ((1 << bits) - 1)


def draw_without_replacement(population: int, size: int) -> np.ndarray:
    if population > _HASHING_ABOVE and size <= population / 2:
        return _draw_rejecting_repeats(population, size)
    if size * _SPARSEST_ROW >= population and stream.kernels_pay(size):
        return stream.run_on_state(_kernels().draw_distinct, population, size)
    moved: dict[int, int] = {}
    picks: list[int] = []
    left, attempt, gathered = population, 0, 0
    while len(picks) < size:
        for half in (stream.words(size - len(picks)) >> np.uint64(16)).tolist():
            bits = (left - 1).bit_length()
            attempt, gathered = attempt << 16 | half, gathered + 16
            if gathered > bits:
                at, attempt, gathered = attempt & ((1 << bits) - 1), 0, 0
                if at < left:
                    left -= 1
                    picks.append(moved.get(at, at))
                    moved[at] = moved.get(left, left)
    return np.array(picks, dtype=np.int64)


def _draw_rejecting_repeats(population: int, size: int) -> np.ndarray:
    seen: dict[int, None] = {}
    while len(seen) < size:
        seen.update(dict.fromkeys(draw_with_replacement(population, size - len(seen)).tolist()))
    return np.fromiter(seen, np.int64, size)
