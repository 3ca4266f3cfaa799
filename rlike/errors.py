"""What rlike raises and warns with, and the hints that its messages share."""

import difflib
import sys
import warnings
from collections.abc import Iterable
from types import FrameType

_DECORATORS = ("functools", "contextlib", "numpy._core._ufunc_config")
"""Where the frames of `cached_property`, `contextmanager` and `np.errstate` come from."""


class RlikeError(ValueError):
    """A mistake in the user's call or data; R's `Error`. The message names the cause.

    >>> try:
    ...     ix(c(1, 2))[0]
    ... except RlikeError:
    ...     print("refused")
    refused
    """


class RlikeWarning(UserWarning):
    """Raised where R gives a `Warning`, in R's words.

    >>> issubclass(RlikeWarning, UserWarning)
    True
    """


def is_inside_rlike(frame: FrameType) -> bool:
    # Doctests run in a copy of a module's globals, but they are user code.
    module = str(frame.f_globals.get("__name__"))
    if module in _DECORATORS:
        return True
    return module.startswith("rlike.") and not frame.f_code.co_filename.startswith("<doctest")


def warn(message: str) -> None:
    """Warns at the user's own line, however deep in rlike the cause was found."""
    frame, level = sys._getframe(), 1
    while frame.f_back is not None and is_inside_rlike(frame):
        frame, level = frame.f_back, level + 1
    warnings.warn(message, RlikeWarning, stacklevel=level)


def did_you_mean(name: str, candidates: Iterable[object]) -> str:
    """A sentence that offers the nearest candidate, with a leading space; empty if none is near."""
    by_folded = {str(candidate).casefold(): candidate for candidate in candidates}
    nearest = difflib.get_close_matches(name.casefold(), by_folded, n=1)
    return f" Did you mean '{by_folded[nearest[0]]}'?" if nearest else ""


def listing(items: Iterable[object], most: int = 8) -> str:
    """The first few items, for a message."""
    texts = [str(item) for item in items]
    return ", ".join(texts[:most]) + (", ..." if len(texts) > most else "")
