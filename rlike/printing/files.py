"""Sends text to the console or to a file, as R's `file =` does."""

import os
import sys
from pathlib import Path

from rlike.errors import RlikeError


def say(text: str, end: str = "\n") -> None:
    """`print`, with escapes for the characters that the console's encoding lacks."""
    if not text.isascii():
        encoding = getattr(sys.stdout, "encoding", None) or "utf-8"
        text = text.encode(encoding, "backslashreplace").decode(encoding)
    print(text, end=end)


def write_text(text: str, file: object) -> None:
    """Overwrites `file` in UTF-8; "" is the console."""
    if not isinstance(file, str | os.PathLike):
        raise RlikeError(f"the file must be given by its path, not as a {type(file).__name__}")
    if file == "":
        say(text, end="")
        return
    try:
        Path(os.path.expanduser(file)).write_text(text, encoding="utf-8")
    except (OSError, ValueError) as error:
        raise RlikeError(
            f"cannot open file '{file}': {getattr(error, 'strerror', error)}"
        ) from None
