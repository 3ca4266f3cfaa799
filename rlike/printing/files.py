"""Sends text to the console or to a file, as R's `file =` does."""

import os
from pathlib import Path

from rlike.errors import RlikeError


def write_text(text: str, file: object) -> None:
    """Overwrites `file` in UTF-8; "" is the console."""
    if not isinstance(file, str | os.PathLike):
        raise RlikeError(f"the file must be given by its path, not as a {type(file).__name__}")
    if file == "":
        print(text, end="")
        return
    try:
        Path(os.path.expanduser(file)).write_text(text, encoding="utf-8")
    except (OSError, ValueError) as error:
        raise RlikeError(
            f"cannot open file '{file}': {getattr(error, 'strerror', error)}"
        ) from None
