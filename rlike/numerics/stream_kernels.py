"""The same stream inside numba kernels, on the state that `stream.borrowed_state` lends."""

import numpy as np

from rlike.numerics.compiled import inner_kernel, kernel, kernel_with
from rlike.numerics.stream import SMALLEST_UNIFORM, STATE_WORDS, WORD_SCALE

_TWIST_OFFSET = 397
_WRAPS_AT = STATE_WORDS - _TWIST_OFFSET

# A call, or counting references to the state, would cost more than a draw does.
drawing_kernel = kernel_with(_nrt=False, forceinline=True)


@inner_kernel
def _twisted(word: int, following: int, far: int) -> int:
    mixed = (word & 0x80000000) | (following & 0x7FFFFFFF)
    return far ^ (mixed >> 1) ^ (-(mixed & 1) & 0x9908B0DF)


@inner_kernel
def _regenerate(state: np.ndarray) -> None:
    """In three stretches, so that no index wraps and the loops vectorise."""
    for at in range(_WRAPS_AT):
        state[at] = _twisted(state[at], state[at + 1], state[at + _TWIST_OFFSET])
    for at in range(_TWIST_OFFSET - 1):
        ahead = at + _WRAPS_AT
        state[ahead] = _twisted(state[ahead], state[ahead + 1], state[at])
    last = STATE_WORDS - 1
    state[last] = _twisted(state[last], state[0], state[_TWIST_OFFSET - 1])
    state[STATE_WORDS] = 0


@drawing_kernel
def next_word(state: np.ndarray) -> int:
    if state[STATE_WORDS] >= STATE_WORDS:
        _regenerate(state)
    word = np.int64(state[state[STATE_WORDS]])
    state[STATE_WORDS] += 1
    word ^= word >> 11
    word ^= (word << 7) & 0x9D2C5680
    word ^= (word << 15) & 0xEFC60000
    return int(word ^ (word >> 18))


@drawing_kernel
def skip_words(state: np.ndarray, count: int) -> None:
    """Uses up draws whose values nobody reads."""
    position = state[STATE_WORDS] + count
    while position > STATE_WORDS:
        _regenerate(state)
        position -= STATE_WORDS
    state[STATE_WORDS] = position


@drawing_kernel
def uniform(state: np.ndarray) -> float:
    return max(next_word(state) * WORD_SCALE, SMALLEST_UNIFORM)


@drawing_kernel
def _mask_for(bound: int) -> int:
    mask = bound - 1
    for shift in (1, 2, 4, 8, 16, 32):
        mask |= mask >> shift
    return mask


@drawing_kernel
def _attempt(state: np.ndarray, mask: int) -> int:
    attempt, wanted = next_word(state) >> 16, mask >> 15
    while wanted:
        attempt, wanted = (attempt << 16) | (next_word(state) >> 16), wanted >> 16
    return attempt & mask


@drawing_kernel
def index_below(state: np.ndarray, bound: int) -> int:
    """R's unbiased index from 0: 16 bits a word, and an attempt that is too large is dropped."""
    mask = _mask_for(bound)
    attempt = _attempt(state, mask)
    while attempt >= bound:
        attempt = _attempt(state, mask)
    return attempt


@kernel
def draw_any(state: np.ndarray, population: int, size: int) -> np.ndarray:
    picks, mask, drawn = np.empty(size, np.int64), _mask_for(population), 0
    while drawn < size:
        picks[drawn] = at = _attempt(state, mask)
        drawn += at < population
    return picks


@kernel
def draw_distinct(state: np.ndarray, population: int, size: int) -> np.ndarray:
    """Picks from a row of items, whose last moves into each gap."""
    row = np.arange(population)
    picks = np.empty(size, np.int64)
    # With the places drawn first, the processor can wait for many far-flung items at once.
    drawn = 0
    while drawn < size:
        mask = _mask_for(population - drawn)
        while drawn < size and population - drawn > (mask + 1) // 2:
            picks[drawn] = at = _attempt(state, mask)
            drawn += at < population - drawn
    for drawn in range(size):
        at = picks[drawn]
        picks[drawn], row[at] = row[at], row[population - drawn - 1]
    return picks
