"""The same stream inside numba kernels, on the state that `stream.borrowed_state` lends."""

import numpy as np

from rlike.numerics.compiled import kernel
from rlike.numerics.stream import SMALLEST_UNIFORM, STATE_WORDS, WORD_SCALE

_TWIST_OFFSET = 397


@kernel
def _regenerate(state: np.ndarray) -> None:
    for at in range(STATE_WORDS):
        following = at + 1 if at + 1 < STATE_WORDS else 0
        far = at + _TWIST_OFFSET - (STATE_WORDS if at + _TWIST_OFFSET >= STATE_WORDS else 0)
        mixed = (np.int64(state[at]) & 0x80000000) | (np.int64(state[following]) & 0x7FFFFFFF)
        state[at] = np.int64(state[far]) ^ (mixed >> 1) ^ (-(mixed & 1) & 0x9908B0DF)
    state[STATE_WORDS] = 0


@kernel
def next_word(state: np.ndarray) -> int:
    if state[STATE_WORDS] >= STATE_WORDS:
        _regenerate(state)
    word = np.int64(state[state[STATE_WORDS]])
    state[STATE_WORDS] += 1
    word ^= word >> 11
    word ^= (word << 7) & 0x9D2C5680
    word ^= (word << 15) & 0xEFC60000
    return int(word ^ (word >> 18))


@kernel
def skip_words(state: np.ndarray, count: int) -> None:
    """Uses up draws whose values nobody reads."""
    position = state[STATE_WORDS] + count
    while position > STATE_WORDS:
        _regenerate(state)
        position -= STATE_WORDS
    state[STATE_WORDS] = position


@kernel
def uniform(state: np.ndarray) -> float:
    return max(next_word(state) * WORD_SCALE, SMALLEST_UNIFORM)


@kernel
def index_below(state: np.ndarray, bound: int) -> int:
    """R's unbiased index from 0: 16 bits a word, and an attempt that is too large is dropped."""
    mask = bound - 1
    for shift in (1, 2, 4, 8, 16, 32):
        mask |= mask >> shift
    while True:
        attempt, wanted = next_word(state) >> 16, mask >> 15
        while wanted:
            attempt, wanted = (attempt << 16) | (next_word(state) >> 16), wanted >> 16
        if attempt & mask < bound:
            return attempt & mask


@kernel
def draw_distinct(state: np.ndarray, population: int, size: int) -> np.ndarray:
    """Picks from a row of items, whose last moves into each gap."""
    row = np.arange(population)
    picks = np.empty(size, np.int64)
    for drawn in range(size):
        at = index_below(state, population - drawn)
        picks[drawn] = row[at]
        row[at] = row[population - drawn - 1]
    return picks
