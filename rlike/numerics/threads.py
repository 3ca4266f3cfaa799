"""Spreads independent pieces of work over the cores. No result may depend on their number."""

import os
import sys
import threading
from collections import deque
from collections.abc import Callable, Sequence
from contextlib import suppress
from contextvars import copy_context
from functools import cache, wraps
from typing import Any, ParamSpec, TypeVar

import numpy as np

from rlike.forking import hold_across_fork

Piece = TypeVar("Piece")
Done = TypeVar("Done")
Parameters = ParamSpec("Parameters")

_BLOCK_CELLS = 2**16
_THREADS_FROM_BLOCKS = 8


def thread_count() -> int:
    """The cores that this process may use, or `RLIKE_NUM_THREADS` where that is set."""
    asked = os.environ.get("RLIKE_NUM_THREADS", "")
    if asked.isdecimal() and int(asked) > 0:
        return int(asked)
    return len(os.sched_getaffinity(0)) if hasattr(os, "sched_getaffinity") else os.cpu_count() or 1


def map_in_threads(work: Callable[[Piece], Done], pieces: Sequence[Piece]) -> list[Done]:
    """`work` on each piece, in order. It gains only where `work` releases the GIL.

    The caller works too. Its helpers last for this call alone, so a fork finds none. An error or
    Ctrl-C drops the pieces that are waiting, and the earliest piece's error is raised.
    """
    workers = min(thread_count(), len(pieces)) if len(pieces) > 1 else 1
    if workers <= 1:
        return [work(piece) for piece in pieces]
    waiting = deque(enumerate(pieces))
    done: list[Any] = [None] * len(pieces)
    errors: dict[int, Exception] = {}

    def take_pieces() -> None:
        with suppress(IndexError):  # nothing is waiting
            while not errors:
                at, piece = waiting.popleft()
                try:
                    done[at] = work(piece)
                except Exception as error:
                    errors[at] = error

    helpers = []
    try:
        for _ in range(workers - 1):
            # The context holds NumPy's error settings.
            helper = threading.Thread(target=copy_context().run, args=(take_pieces,))
            helper.start()
            helpers.append(helper)
        take_pieces()
    finally:
        waiting.clear()
        for helper in helpers:
            helper.join()
    if errors:
        raise errors[min(errors)]
    return done


def map_row_blocks(
    work: Callable[[slice], Done], matrix: np.ndarray, copies: int = 1
) -> list[Done]:
    """`work` on each run of rows. Runs fit the cache, so temporary arrays cost next to nothing.

    `copies` is how many times over `work` holds its run.
    """
    rows, width = matrix.shape
    height = max(_BLOCK_CELLS // max(width * copies, 1), width)
    return map_blocks(work, [slice(start, start + height) for start in range(0, rows, height)])


def map_blocks(work: Callable[[Piece], Done], blocks: Sequence[Piece]) -> list[Done]:
    """`work` on each cache-sized block, in threads only if there are enough to repay them."""
    if len(blocks) < _THREADS_FROM_BLOCKS:
        return [work(block) for block in blocks]
    return map_in_threads(work, blocks)


@cache
def _blas_libraries(with_scipy: bool) -> list[Any]:
    """Those that are loaded. SciPy brings its own."""
    from threadpoolctl import ThreadpoolController

    return ThreadpoolController().select(user_api="blas").lib_controllers


class _OneBlasThread:
    """Holds BLAS to one thread, in a `with` block or a decorated function.

    Its own threads change the last bits of a sum, and on a busy machine they spin in wait for each
    other, up to a hundred times longer than the work takes. Use `map_in_threads` instead.
    Import `scipy.linalg` before entering, so that its BLAS is held too.
    """

    def __init__(self) -> None:
        self.lock = threading.Lock()
        self.users = 0
        self.holds_scipy = False
        self.counts: list[tuple[Any, int]] = []

    def __enter__(self) -> None:
        with self.lock:
            with_scipy = "scipy.linalg" in sys.modules
            if not self.users or with_scipy != self.holds_scipy:
                for library in _blas_libraries(with_scipy):
                    if (count := library.get_num_threads()) != 1:
                        self.counts.append((library, count))
                        library.set_num_threads(1)
                self.holds_scipy = with_scipy
            self.users += 1

    def __exit__(self, *raised: object) -> None:
        with self.lock:
            self.users -= 1
            while self.counts and not self.users:
                library, count = self.counts.pop()
                library.set_num_threads(count)

    def __call__(self, function: Callable[Parameters, Done]) -> Callable[Parameters, Done]:
        @wraps(function)
        def on_one_thread(*args: Parameters.args, **kwargs: Parameters.kwargs) -> Done:
            with self:
                return function(*args, **kwargs)

        return on_one_thread


one_blas_thread = _OneBlasThread()
hold_across_fork(one_blas_thread.lock)
