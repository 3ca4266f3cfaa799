"""Writing plain text to the console."""

from typing import Any

from rlike.base.inputs import one_text, texts_of
from rlike.errors import RlikeError
from rlike.language.arguments import r_function
from rlike.printing.files import say, write_text
from rlike.printing.numbers import format_number
from rlike.printing.text import CONSOLE_WIDTH, display_width
from rlike.values.atomic import Atomic
from rlike.values.checks import one_number
from rlike.values.coercion import convert
from rlike.values.display import atomic_lines
from rlike.values.layout import Style
from rlike.values.reading import read
from rlike.values.wrapping import wrap_copy


def _words(value: Any) -> list[str]:
    vector = read(value).bare()
    if vector.kind in ("double", "date"):
        return [format_number(number) for number in vector.values.tolist()]
    texts = texts_of(convert(vector, "integer") if vector.kind == "factor" else vector)
    return ["NA" if text is None else text for text in texts]


@r_function
def cat(*values: Any, sep: Any = " ", fill: Any = False) -> None:
    """R's `cat`: writes `values` with `sep` between them, numbers to seven digits.

    A factor gives its codes. `fill` breaks lines at the console's width, or at a given one.

    >>> cat("MSE:", 2 / 3, "\\n")
    MSE: 0.6666667
    """
    words, gaps = (
        [word for x in values if x is not None for word in _words(x) or [""]],
        texts_of(sep, "sep"),
    )
    if not gaps or None in gaps:
        raise RlikeError("invalid 'sep' specification: give text")
    limit = CONSOLE_WIDTH if fill is True else one_number(fill, "fill", 0)
    pieces, used = [], 0
    for at, word in enumerate(words):
        gap, after = gaps[(at - 1) % len(gaps)] if at else "", gaps[at % len(gaps)]
        size = display_width(word) + display_width(after) if limit else 0
        if limit and at and used + size > limit:
            gap, used = "\n", 0
        pieces += [gap, word]
        used += size
    say("".join(pieces), end="\n" if limit or any("\n" in gap for gap in gaps) else "")


@r_function
def writeLines(text: Any, con: Any = "", sep: str = "\n") -> None:
    """R's `writeLines`: writes each of `text`, followed by `sep`, to the console or the file `con`.

    >>> writeLines(c("a", "b"))
    a
    b
    """
    if read(text, "text").kind != "character":
        raise RlikeError("can only write character objects: use as_character() or format_() first")
    end = one_text(sep, "sep")
    write_text("".join(word + end for word in _words(text)), con)


@r_function
def noquote(obj: Any) -> Any:
    """R's `noquote`: the text `obj`, marked to print without quotes.

    >>> noquote(c("a", "b"))
    [1] a b
    """
    marks = {".class": ("noquote",), ".printer": _unquoted_lines}
    return wrap_copy(read(obj, "obj").but(scalar=False, attributes=marks))


def _unquoted_lines(text: Atomic, digits: int | None) -> list[str]:
    return atomic_lines(text.but(attributes=None), Style(digits, quote=False))
