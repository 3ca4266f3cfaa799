"""The order of text in R's English locale, whatever the user's own: `a B c`."""

import unicodedata
from collections.abc import Iterable
from typing import Any

import numpy as np

_PUNCTUATION = "\t\n\v\f\r _-–—,;:!¡?¿.·'‘’\"“”«»()[]{}§¶@*/\\&#%`^°©®+±÷×<=>|~¢$£¥€"
# Punctuation, then digits, move to the code points below "a", where no lower-case text has any.
_SHIFTED = {ord(mark): chr(rank) for rank, mark in enumerate(_PUNCTUATION + "0123456789", start=1)}
_ACCENTS = "\u0301\u0300\u0306\u0302\u030c\u030a\u0308\u030b\u0303\u0307\u0338\u0327\u0328\u0304"
# Letters that sort beside others, though Unicode does not decompose them.
_LIGATURES = str.maketrans(
    {"ß": "ss\u0335", "æ": "ae\u0335", "œ": "oe\u0335", "ø": "o\u0338", "ł": "l\u0335"}
    | {"đ": "d\u0335", "ð": "d\u0336"}
)


def collation_key(text: str) -> tuple[str, str, str]:
    """Letters decide first, then accents, then case, with lower case ahead."""
    if text.isascii():
        return text.lower().translate(_SHIFTED), "", text.swapcase()
    decomposed = unicodedata.normalize("NFKD", text.lower().translate(_LIGATURES))
    letters = "".join(each for each in decomposed if not unicodedata.combining(each))
    accents = "".join(_accent_weight(each) for each in decomposed).rstrip("\0")
    return letters.translate(_SHIFTED), accents, text.swapcase()


def _accent_weight(character: str) -> str:
    if not unicodedata.combining(character):
        return "\0"
    return chr(_ACCENTS.index(character) + 1) if character in _ACCENTS else character


def sort_text(texts: Iterable[str]) -> list[str]:
    return sorted(texts, key=collation_key)


def collation_order(texts: list[str]) -> np.ndarray:
    """The positions from 0 that sort `texts`. Where letters decide, one pass finds all keys."""
    joined = "\0".join(texts)
    keys: list[Any] = joined.lower().translate(_SHIFTED).split("\0") if joined.isascii() else []
    if not len(texts) == len(keys) == len(set(keys)):
        keys = list(map(collation_key, texts))
    return np.array(sorted(range(len(texts)), key=keys.__getitem__), np.intp)
