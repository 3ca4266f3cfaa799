"""A progress bar for long fits, which only a person at a terminal or a notebook sees."""

import os
import sys
import time
from collections.abc import Iterator, Sequence
from typing import TypeVar

Step = TypeVar("Step")
_QUIET_SECONDS = 2.0


def is_in_report() -> bool:
    """Whether Quarto is running the code. It copies standard error into the finished page."""
    return "QUARTO_FIG_FORMAT" in os.environ


def with_progress(steps: Sequence[Step], label: str) -> Iterator[Step]:
    """Yields the steps; once two seconds have passed, a bar on standard error counts them."""
    watched = "ipykernel" in sys.modules or (sys.stderr is not None and sys.stderr.isatty())
    watched = watched and not is_in_report()
    started = time.monotonic()
    for done, step in enumerate(steps):
        if watched and time.monotonic() - started > _QUIET_SECONDS:
            from tqdm import tqdm

            yield from tqdm(steps[done:], label, total=len(steps), initial=done, leave=False)
            return
        yield step
