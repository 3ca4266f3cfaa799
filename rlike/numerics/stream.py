"""R's random stream: its Mersenne-Twister, seeded and read as R does."""

import ctypes
import threading
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from typing import Any, TypeVar

import numpy as np

from rlike.forking import hold_across_fork

Returned = TypeVar("Returned")

STATE_WORDS = 624
WORD_SCALE = 2.0**-32
SMALLEST_UNIFORM = 0.5 / (2**32 - 1)
_BLOCK = 2**14
_STEPS_OF_A_CALL = 4
_STEPS_WORTH_LOADING = 200_000

_twister = np.random.MT19937()
# NumPy's C struct is the 624 words and then the position. Its `state` property copies them one by
# one, which takes longer than most small draws.
_state = np.ctypeslib.as_array(
    (ctypes.c_uint32 * (STATE_WORDS + 1)).from_address(_twister.ctypes.state_address)
)
lock = threading.RLock()
"""Hold it over steps that another thread's draws must not come between."""
hold_across_fork(lock)
_steps_asked = 0
_shadow: tuple[np.ndarray, np.ndarray] | None = None
"""The state that the shadow set out from, and where it has got to."""


def seed(number: int) -> None:
    """R scrambles the seed with a congruential generator, whose later terms are the state."""
    # Term k is a^k times the seed, plus the sum of the lower powers of a. All wraps at 2^32.
    powers = np.full(51 + STATE_WORDS, 69069, np.uint32).cumprod(dtype=np.uint32)
    terms = powers * np.uint32(number % 2**32) + (powers.cumsum(dtype=np.uint32) - powers + 1)
    set_state(np.append(terms[51:], STATE_WORDS))


def get_state() -> np.ndarray:
    """The twister's 624 words, then its position."""
    with lock:
        return _state.copy()


def set_state(state: np.ndarray) -> None:
    global _shadow
    with lock:
        _shadow, _state[:] = None, state


@contextmanager
def borrowed_state() -> Iterator[np.ndarray]:
    """Lends the state to a compiled kernel, and takes it back as the kernel left it."""
    with lock:
        state = get_state()
        try:
            yield state
        finally:
            set_state(state)


def run_on_state(kernel: Callable[..., Returned], *arguments: Any) -> Returned:
    """`borrowed_state` for a single call, without the copies that would outweigh a small draw."""
    global _shadow
    with lock:
        _shadow = None
        return kernel(_state, *arguments)


@contextmanager
def shadow_state() -> Iterator[np.ndarray]:
    """For routines that draw in R without saving the state.

    They carry on from one another, but the next ordinary draw is made as though they never ran.
    """
    global _shadow
    with lock:
        state = get_state()
        if _shadow is None or not np.array_equal(_shadow[0], state):
            _shadow = state, state.copy()
        yield _shadow[1]


def words(count: int) -> np.ndarray:
    with lock:
        return _twister.random_raw(count)


def uniforms(count: int) -> np.ndarray:
    scaled = np.empty(count)
    with lock:
        for start in range(0, count, _BLOCK):
            block = scaled[start : start + _BLOCK]
            np.multiply(_twister.random_raw(len(block)).view(np.int64), WORD_SCALE, out=block)
            np.maximum(block, SMALLEST_UNIFORM, out=block)
    return scaled


def next_uniform() -> float:
    with lock:
        return _twister.random_raw() * WORD_SCALE or SMALLEST_UNIFORM


def kernels_pay(steps: int) -> bool:
    """Whether a loop of so many steps should run compiled. Either way gives the same draws.

    Python serves until it has spent about as long as numba takes to load.
    """
    global _steps_asked
    _steps_asked += steps + _STEPS_OF_A_CALL
    return _steps_asked >= _STEPS_WORTH_LOADING
