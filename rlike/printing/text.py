"""Text as R's console measures, pads, quotes and wraps it."""

import re
from collections.abc import Sequence
from typing import Any, TypeAlias

CONSOLE_WIDTH = 80
MAX_PRINT = 99_999

Column: TypeAlias = tuple[int, str, str, Sequence[Any]]
"""Its width, its padded name, the `%` pattern that writes one of its cells, and the cells."""

_ESCAPES = {"\\": "\\\\", "\n": "\\n", "\t": "\\t", "\r": "\\r", "\a": "\\a", "\b": "\\b"}
_ESCAPES |= {"\f": "\\f", "\v": "\\v"}
_NEEDS_ESCAPE = re.compile(r"[\\\x00-\x1f\x7f]")


def omitted_line(what: str) -> str:
    return f' [ reached getOption("max.print") -- omitted {what} ]'


def display_width(text: str) -> int:
    """Console columns taken: two for a CJK character, none for a combining accent."""
    if text.isascii():
        return len(text)
    from wcwidth import wcwidth

    return sum(max(wcwidth(character), 0) for character in text)


def widest(texts: Sequence[str]) -> int:
    measure = len if "".join(texts).isascii() else display_width
    return max(map(measure, texts)) if texts else 0


def pad(text: str, width: int, right: bool = False) -> str:
    """Fills `text` to `width`, setting it against the left edge or the `right`."""
    spaces = " " * (width - display_width(text))
    return spaces + text if right else text + spaces


def justify(texts: Sequence[str], right: bool = False, width: int = 0) -> list[str]:
    """Pads all texts to one width, at least `width`."""
    if (joined := "".join(texts)).isascii():
        if joined and (longest := max(map(len, texts))) > width:
            width = longest
        if len(joined) == width * len(texts):
            return list(texts)
        if right:
            return [text.rjust(width) for text in texts]
        return [text.ljust(width) for text in texts]
    width = max(width, widest(texts))
    return [pad(text, width, right) for text in texts]


def text_column(name: str, cells: Sequence[str], right: bool) -> Column:
    if not "".join(texts := [name, *cells]).isascii():
        name, *cells = justify(texts, right)
        return display_width(name), name, "%s", cells
    width = max(map(len, texts))
    pattern = f"%{width}s" if right else f"%-{width}s"
    return width, pattern % name, pattern, cells


def escape_all(texts: list[str]) -> list[str]:
    joined = "".join(texts)
    return texts if joined.isprintable() and "\\" not in joined else list(map(escape, texts))


def escape(text: str) -> str:
    if text.isprintable() and "\\" not in text:
        return text
    return _NEEDS_ESCAPE.sub(lambda found: _ESCAPES.get(found[0], f"\\{ord(found[0]):03o}"), text)


def quoted(text: str, mark: str = '"') -> str:
    return mark + escape(text).replace(mark, "\\" + mark) + mark


def quoted_all(texts: list[str]) -> list[str]:
    if '"' in "".join(texts):
        return list(map(quoted, texts))
    return [f'"{text}"' for text in escape_all(texts)]


def wrap_words(text: str, width: int = 72, indent: int = 0, exdent: int = 0) -> list[str]:
    """R's `strwrap`: each line is strictly narrower than `width`."""
    lines: list[str] = []
    line = " " * indent
    for word in text.split():
        if not line.strip():
            line += word
        elif display_width(line) + 1 + display_width(word) < width:
            line += " " + word
        else:
            lines.append(line)
            line = " " * exdent + word
    return [*lines, line]
