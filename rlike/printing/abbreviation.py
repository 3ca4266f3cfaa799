"""R's `abbreviate`."""

from collections import Counter
from collections.abc import Sequence

_DROPPED_IN_TURN = (lambda letter: letter in "aeiou", str.islower, lambda _: True)


def abbreviate(texts: Sequence[str], length: int) -> list[str]:
    """Each text cut to `length`, or to as much more as it takes to tell them apart."""
    short = dict.fromkeys(texts, "")
    clashing = list(short)
    while clashing and length <= max(map(len, clashing)) + 1:
        short |= {text: _shortened(text, length) for text in clashing}
        counts = Counter(short.values())
        clashing = [text for text, own in short.items() if counts[own] > 1]
        length += 1
    return [short[text] or text for text in texts]


def _shortened(text: str, length: int) -> str:
    """From the end, drops vowels, then small letters, then anything; never a word's initial."""
    letters = list(text.strip())
    for is_dropped in _DROPPED_IN_TURN:
        for at in range(len(letters) - 1, 0, -1):
            if len(letters) - letters.count(" ") <= length:
                break
            if " " not in letters[at - 1 : at + 1] and is_dropped(letters[at]):
                del letters[at]
    for at in range(len(letters) - 1, 0, -1):
        if letters[at] == " " and len(letters) > length:
            del letters[at]
    return "".join(letters)
