"""From a path, a URL or an open file to its text."""

import bz2
import gzip
import lzma
import os
import zlib
from collections.abc import Callable
from pathlib import Path
from typing import Any

from rlike.errors import RlikeError, did_you_mean

_URL_STARTS = ("http://", "https://", "ftp://", "file://")
_WAIT_SECONDS = 60
_DECOMPRESSORS: dict[str, Callable[[bytes], bytes]] = {
    ".gz": gzip.decompress,
    ".bz2": bz2.decompress,
    ".xz": lzma.decompress,
}
# What spreadsheets save. Among all code pages, a few accents are too little to choose by.
_USUAL_ENCODINGS = ["ascii", "utf_8", "utf_16", "utf_32", "cp1252"]
# The library scores a sample for looking like prose, which a table of symbols does not. With next
# to no sample and no limit on the score, the first encoding in which all bytes are valid wins.
_FIRST_THAT_DECODES: Any = {
    "steps": 1,
    "chunk_size": 1,
    "threshold": 100,
    "preemptive_behaviour": False,
}


def text_of(file: Any, encoding: str) -> str:
    """The whole of `file`. With no `encoding`, charset-normalizer finds it."""
    if isinstance(file, str) and file.startswith(_URL_STARTS):
        content = _decompressed(_downloaded(file), file)
    elif isinstance(file, str | os.PathLike):
        content = _decompressed(_file_bytes(Path(os.path.expanduser(file))), str(file))
    elif hasattr(file, "read"):
        content = file.read()
    else:
        raise RlikeError(
            f"'file' must be a path, a URL or an open file, not a {type(file).__name__}"
        )
    return content if isinstance(content, str) else _decoded(content, encoding)


def _downloaded(url: str) -> bytes:
    from http.client import HTTPException
    from urllib.request import urlopen

    try:
        with urlopen(url.replace(" ", "%20"), timeout=_WAIT_SECONDS) as response:
            return response.read()
    except (OSError, HTTPException, ValueError) as error:
        raise RlikeError(f"cannot open the connection to '{url}': {error}") from None


def _file_bytes(path: Path) -> bytes:
    if "\n" in str(path):
        raise RlikeError("'file' has several lines, so it is no path: pass the data as text=")
    try:
        return path.read_bytes()
    except (OSError, ValueError) as error:
        hint = did_you_mean(path.name, (each.name for each in path.parent.glob("*.*")))
        raise RlikeError(
            f"cannot open file '{path}': {getattr(error, 'strerror', error)}."
            + (hint or f" The working directory is {Path.cwd()}." * (not path.is_absolute()))
        ) from None


def _decompressed(content: bytes, name: str) -> bytes:
    try:
        return _DECOMPRESSORS.get(os.path.splitext(name)[1], bytes)(content)
    except (OSError, EOFError, ValueError, lzma.LZMAError, zlib.error) as error:
        raise RlikeError(f"cannot decompress '{name}': {error}") from None


def _decoded(content: bytes, encoding: str) -> str:
    if encoding:
        try:
            return content.decode(encoding.removesuffix("-BOM"))
        except (LookupError, UnicodeError) as error:
            raise RlikeError(
                f'cannot read the file with fileEncoding="{encoding}": {error}'
            ) from None
    if (found := detected_text(content)) is None:
        raise RlikeError(
            "the file is not UTF-8, UTF-16 or Windows text. Save a workbook as CSV first, "
            'or name another encoding, as in fileEncoding="cp1251"'
        )
    return found


def detected_text(content: bytes) -> str | None:
    """The text of a file in one of the usual encodings; None if it is in none of them."""
    from charset_normalizer import from_bytes

    found = from_bytes(content, cp_isolation=_USUAL_ENCODINGS, **_FIRST_THAT_DECODES).best()
    return None if found is None else str(found)
