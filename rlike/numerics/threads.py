"""Spreads independent pieces of work over the cores. No result may depend on their number."""

import os
from collections.abc import Callable, Sequence
from concurrent.futures import ThreadPoolExecutor
from typing import TypeVar

Piece = TypeVar("Piece")
Done = TypeVar("Done")


def thread_count() -> int:
    """The cores that this process may use, or `RLIKE_NUM_THREADS` where that is set."""
    asked = os.environ.get("RLIKE_NUM_THREADS", "")
    if asked.isdecimal() and int(asked) > 0:
        return int(asked)
    return len(os.sched_getaffinity(0)) if hasattr(os, "sched_getaffinity") else os.cpu_count() or 1


def map_in_threads(work: Callable[[Piece], Done], pieces: Sequence[Piece]) -> list[Done]:
    """`work` on each piece, in order. It gains only where `work` releases the GIL.

    The threads last for this call alone, so a fork finds none, and Ctrl-C drops what is waiting.
    """
    workers = min(thread_count(), len(pieces))
    if workers <= 1:
        return [work(piece) for piece in pieces]
    pool = ThreadPoolExecutor(workers)
    try:
        return list(pool.map(work, pieces))
    finally:
        pool.shutdown(cancel_futures=True)
