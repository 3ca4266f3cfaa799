"""Text: joining, measuring, cutting and changing case."""

import string
from collections.abc import Callable
from operator import itemgetter, methodcaller
from typing import Any

import numpy as np

from rlike.base.inputs import one_text, parts_of, text_vector, texts_of
from rlike.errors import RlikeError
from rlike.language.arguments import choose, r_function
from rlike.numerics.limits import check_cells
from rlike.printing.text import display_width
from rlike.values import atomic, naming
from rlike.values.atomic import Atomic, Kind, text_array
from rlike.values.checks import numeric_vector, one_flag
from rlike.values.coercion import factorize, repeats_often, to_text
from rlike.values.reading import read
from rlike.values.wrapping import wrap

letters = text_vector(string.ascii_lowercase)
LETTERS = text_vector(string.ascii_uppercase)
letters.flags.writeable = LETTERS.flags.writeable = False


def each_text(function: Callable[[str], Any], x: Any, kind: Kind = "character") -> Atomic:
    """`function` of each value as text, under the same labels. Repeats are computed once."""
    given = read(x)
    cells, codes = to_text(given).ravel(), None
    if repeats_often(cells) or not all(texts := cells.tolist()):
        codes, distinct = factorize(cells)
        texts = distinct.tolist()
    dtype = {"character": object, "logical": bool}.get(kind, np.int64)
    found: np.ndarray = np.fromiter(map(function, texts), dtype, len(texts))
    if codes is not None:
        found = Atomic(found, kind).values_at(codes)
    return given.holding(found.reshape(given.values.shape), kind).but(attributes=None)


def text_result(texts: list[Any]) -> Any:
    """A single text is a Python string, so that it can serve as a formula or a title."""
    return wrap(Atomic(text_array(texts), "character", scalar=len(texts) == 1))


def recycled(columns: list[list[Any]]) -> list[list[Any]]:
    """Each list repeated to the length of the longest."""
    count = max(map(len, columns), default=0)
    return [
        each if len(each) == count else (each * -(-count // len(each)))[:count] for each in columns
    ]


def words_of(given: Atomic, na: str = "NA") -> list[str]:
    """The values as text, along the rows, with `na` for those that are missing."""
    texts = to_text(given).ravel().tolist()
    return texts if all(texts) else [na if text is None else text for text in texts]


def _words(value: Any) -> list[str]:
    if type(value) is str:
        return [value]
    if (parts := parts_of(value)) is None:
        return words_of(read(value).bare())
    words = [_words(part) for _, part in parts]
    if any(len(each) != 1 for each in words):
        raise RlikeError("a list or frame cannot be pasted: pick a column, or unlist() it")
    return [each[0] for each in words]


@r_function
def paste(*values: Any, sep: str = " ", collapse: str | None = None) -> Any:
    """R's `paste`: joins `values` position by position with `sep`, then all with `collapse`.

    >>> paste("y ~", paste(c("a", "b"), collapse=" + "))
    'y ~ a + b'
    """
    columns = [_words(value) for value in values]
    filled = recycled([each or [""] for each in columns]) if any(columns) else []
    texts = list(map(one_text(sep, "sep").join, zip(*filled)))
    return text_result(texts) if collapse is None else one_text(collapse, "collapse").join(texts)


@r_function
def paste0(*values: Any, collapse: str | None = None) -> Any:
    """R's `paste0`: `paste` with nothing between `values`.

    >>> paste0("x", seq(1, 3))
    [1] "x1" "x2" "x3"
    """
    return paste(*values, sep="", collapse=collapse)


@r_function
def toString(x: Any, *, collapse: str = ", ") -> str:
    """R's `toString`: the values of `x` in one string, with `collapse` between them.

    >>> toString(seq(1, 3))
    '1, 2, 3'
    """
    return paste(x, collapse=collapse)


@r_function
def nchar(x: Any, type: str = "chars") -> Any:
    """R's `nchar`: the size of each text in `x`, by `type`: "chars", "bytes" or console "width".

    >>> nchar(c("one", "three"))
    [1] 3 5
    """
    if (x := read(x)).kind == "factor":
        raise RlikeError("'nchar()' requires a character vector: use as_character() first")
    measures = {"chars": len, "bytes": lambda text: len(text.encode()), "width": display_width}
    measure = choose(type, measures, "type")
    sizes = each_text(measures[measure], x, "integer")  # type: ignore[arg-type]
    # A missing text is as wide as `NA`.
    return wrap(
        sizes.but(values=np.nan_to_num(sizes.values, nan=2)) if measure == "width" else sizes
    )


@r_function
def toupper(x: Any) -> Any:
    """R's `toupper`: the text `x` in capitals.

    >>> toupper("abc")
    'ABC'
    """
    return wrap(each_text(_in_capitals, x))


def _in_capitals(text: str) -> str:
    return text.upper() if text.isascii() else "ß".join(map(str.upper, text.split("ß")))


@r_function
def tolower(x: Any) -> Any:
    """R's `tolower`: the text `x` in small letters.

    >>> tolower("ABC")
    'abc'
    """
    return wrap(each_text(str.lower, x))


@r_function
def trimws(x: Any, which: str = "both") -> Any:
    """R's `trimws`: the text `x` without white space at its ends.

    `which` is "both", "left" or "right".

    >>> trimws("  a ")
    'a'
    """
    strips = {"both": str.strip, "left": str.lstrip, "right": str.rstrip}
    strip = strips[choose(which, strips, "which")]
    return wrap(each_text(lambda text: strip(text, " \t\r\n"), x))


def _whole_numbers(value: Any, what: str) -> list[int]:
    if not (numbers := [int(number) for number in numeric_vector(value, what).tolist()]):
        raise RlikeError(f"'{what}' needs at least one number")
    return numbers


def _span(start: int, stop: int) -> slice:
    return slice(max(start, 1) - 1, max(stop, 0))


def _pieces(texts: list[Any], starts: list[int], stops: list[int]) -> list[Any]:
    columns = recycled([texts, starts, stops])
    return [text and text[_span(start, stop)] for text, start, stop in zip(*columns)]


@r_function
def substr(x: Any, start: Any, stop: Any) -> Any:
    """R's `substr`: the characters of each text in `x` from `start` to `stop`, both included.

    >>> substr("abcdef", 2, 4)
    'bcd'
    """
    starts, stops = _whole_numbers(start, "start"), _whole_numbers(stop, "stop")
    if len(starts) == len(stops) == 1:
        return wrap(each_text(itemgetter(_span(starts[0], stops[0])), x))
    given, texts = read(x), texts_of(x)
    pieces = text_array(_pieces(texts, starts, stops)[: len(texts)] if texts else [])
    return wrap(given.holding(pieces.reshape(given.values.shape, order="F"), "character"))


@r_function
def substring(text: Any, first: Any, last: Any = 1_000_000) -> Any:
    """R's `substring`: `substr` from `first` to `last`, with `text` repeated to their length.

    >>> substring("abc", seq(1, 3))
    [1] "abc" "bc"  "c"
    """
    if len(texts := texts_of(text, "text")) >= max(len(read(first)), len(read(last))) or not texts:
        return substr(text, first, last)
    return text_result(_pieces(texts, _whole_numbers(first, "start"), _whole_numbers(last, "stop")))


@r_function
def strrep(x: Any, times: Any) -> Any:
    """R's `strrep`: each text in `x` repeated `times` over.

    >>> strrep("-", 5)
    '-----'
    """
    texts, counts = texts_of(x), _whole_numbers(times, "times")
    if min(counts) < 0:
        raise RlikeError("invalid 'times' value: give counts from 0 up")
    pairs = list(zip(*recycled([texts, counts]))) if texts else []
    check_cells(sum(len(text or "") * count for text, count in pairs), "the text")
    return text_result([text and text * count for text, count in pairs])


def _tested(method: str, x: Any, part: Any, what: str) -> Any:
    return wrap(each_text(methodcaller(method, one_text(part, what)), read(x).bare(), "logical"))


@r_function
def startsWith(x: Any, prefix: str) -> Any:
    """R's `startsWith`: whether each text in `x` begins with `prefix`.

    >>> startsWith(c("x1", "y"), "x")
    [1]  TRUE FALSE
    """
    return _tested("startswith", x, prefix, "prefix")


@r_function
def endsWith(x: Any, suffix: str) -> Any:
    """R's `endsWith`: whether each text in `x` ends with `suffix`.

    >>> endsWith(c("x1", "y"), "1")
    [1]  TRUE FALSE
    """
    return _tested("endswith", x, suffix, "suffix")


@r_function
def make_names(names: Any, unique: bool = False) -> Any:
    """R's `make.names`: `names` made fit to write in a formula, and if asked `unique`.

    >>> make_names(c("2024 score", "if"))
    [1] "X2024.score" "if."
    """
    return text_result(naming.make_names(_words(names), one_flag(unique, "unique")))


@r_function
def make_unique(names: Any, sep: str = ".") -> Any:
    """R's `make.unique`: `names`, where each repeat gains `sep` and a number.

    >>> make_unique(c("a", "a"))
    [1] "a"   "a.1"
    """
    return text_result(atomic.make_unique(_words(names), one_text(sep, "sep")))
