"""Keeps rlike's locks usable in a forked process."""

import os
from typing import Any


def hold_across_fork(lock: Any) -> None:
    """A fork waits for `lock`. Held by another thread, it would stay locked in the child."""
    if hasattr(os, "register_at_fork"):
        os.register_at_fork(
            before=lock.acquire, after_in_parent=lock.release, after_in_child=lock.release
        )
