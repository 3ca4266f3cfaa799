"""Values as C writes them: `sprintf` and `formatC`. A field is written for all values at once."""

import itertools
import math
import re
from collections.abc import Callable, Iterable
from functools import partial
from typing import Any

import numpy as np

from rlike.base.formatting import WIDEST, text_like, with_thousands
from rlike.base.inputs import one_text, texts_of
from rlike.base.strings import text_result, words_of
from rlike.errors import RlikeError, warn
from rlike.language.arguments import choose, r_function
from rlike.printing import bulk
from rlike.printing.numbers import format_numbers
from rlike.printing.text import pad
from rlike.printing.undefined import is_undefined
from rlike.values.atomic import Atomic
from rlike.values.checks import one_integer
from rlike.values.coercion import to_double
from rlike.values.reading import read

_MANY = 2000
_C_FORMATS = (*"dfeEgG", "fg")
_FIELD = re.compile(r"%(?:(\d+)\$)?([-+ #0]*)(\*|\d*)(?:\.(\d*))?(.?)", re.DOTALL)


def _number_fields(
    numbers: np.ndarray, flags: str, width: int, precision: int | None, letter: str
) -> list[str]:
    if letter == "f" and not flags and len(numbers) > _MANY:
        return _fixed_fields(numbers.astype(float), width, 6 if precision is None else precision)
    return _fields_by_python(numbers, flags, width, precision, letter)


def _fixed_fields(numbers: np.ndarray, width: int, decimals: int) -> list[str]:
    """`%f` for many numbers, a digit at a time. Python writes only the doubtful ones."""
    largest = np.abs(numbers).max(where=np.isfinite(numbers), initial=0)
    if (room := max(len(f"-{largest:.{decimals}f}"), width)) > bulk.WIDEST:
        return _fields_by_python(numbers, "", width, decimals, "f")
    texts, doubtful = bulk.written_in_bulk(numbers, (room, decimals, "f"), pads=room == width)
    if 0 < width < room:
        texts = [text.rjust(width) for text in texts]
    again = np.append(doubtful, np.flatnonzero((numbers == 0) & np.signbit(numbers)))
    for at, text in zip(
        again.tolist(), _fields_by_python(numbers[again], "", width, decimals, "f")
    ):
        texts[at] = text
    return texts


def _fields_by_python(
    numbers: np.ndarray, flags: str, width: int, precision: int | None, letter: str
) -> list[str]:
    field = f"%{flags}{width or ''}{'' if precision is None else f'.{precision}'}{letter},"
    cells = numbers.tolist()
    unusual = [] if math.isfinite(sum(cells)) else np.flatnonzero(~np.isfinite(numbers)).tolist()
    for at in unusual:
        cells[at] = 0
    if letter in "xXo":
        cells = [int(cell) % 2**32 for cell in cells]
    texts = (field * len(cells) % tuple(cells)).split(",")[:-1]
    for at in unusual:
        texts[at] = pad(_not_finite(numbers.item(at), flags), width, "-" not in flags)
    return texts


def _not_finite(number: float, flags: str) -> str:
    sign = "-" if number < 0 else "+" if "+" in flags and number > 0 else " " * (" " in flags)
    return sign + ("Inf" if math.isinf(number) else "NaN" if is_undefined(number) else "NA")


@r_function
def formatC(
    x: Any,
    width: int = 0,
    digits: int | None = None,
    format: str | None = None,
    flag: str = "",
    *,
    big_mark: str = "",
) -> Any:
    """R's `formatC`: each value by itself, as C writes it.

    Args:
        x: Numbers or text.
        width: The least width; a negative one pads on the right.
        digits: Decimals for "f" and "e", and significant digits for "g" and "fg"; by default 4.
        format: "d", "f", "e", "E", "g", "G" or "fg"; by default "d" for integers, else "g".
        flag: C's flags: "0" pads with zeros, "-" on the right, "+" and " " mark the sign.
        big_mark: What goes between thousands.

    >>> formatC(c(3.14159, 42), width=6, digits=2, format="f", flag="0")
    [1] "003.14" "042.00"
    """
    given, size = read(x), one_integer(width, "width", -WIDEST, WIDEST)
    flags, mark = one_text(flag, "flag") + "-" * (size < 0), one_text(big_mark, "big_mark")
    if set(flags) - set("-+ #0"):
        raise RlikeError("'flag' should contain only characters [0+ #-]")
    precision = 4 if digits is None else one_integer(digits, "digits", 0, 350)
    size = abs(size) or (0 if digits is None else precision + 1)
    if given.kind not in ("double", "integer"):
        return text_like(given, [pad(text, size, "-" not in flags) for text in words_of(given)])
    usual = "g" if given.kind == "double" else "d"
    letter = choose(usual if format is None else format, _C_FORMATS, "format")
    texts = _as_in_c(to_double(given).ravel(), flags, size, precision, letter)
    if mark:  # The marks take the place of leading blanks.
        texts = [
            new.lstrip().rjust(len(old)) for old, new in zip(texts, with_thousands(texts, mark))
        ]
    return text_like(given, texts)


def _as_in_c(numbers: np.ndarray, flags: str, width: int, precision: int, letter: str) -> list[str]:
    if letter == "d":
        return _number_fields(numbers, flags, width, None, letter)
    if letter != "fg":
        return _number_fields(numbers, flags, width, precision, letter)
    fixed = (format_numbers([number], precision, scipen=999)[0] for number in numbers.tolist())
    texts = _for_each_distinct(
        [len(text.partition(".")[2]) for text in fixed],
        [Atomic(numbers, "double")],
        lambda decimals, alike: _number_fields(alike[0].values, flags, width, decimals, "f"),
    )
    return [text if number else "0" for text, number in zip(texts, numbers.tolist())]


def _for_each_distinct(
    keys: list[Any], vectors: list[Atomic], write: Callable[[Any, list[Atomic]], list[Any]]
) -> list[Any]:
    """`write` of each key, with the values of `vectors` at the positions that have that key."""
    rows_of: dict[Any, list[int]] = {}
    for at, key in enumerate(keys):
        rows_of.setdefault(key, []).append(at)
    texts = np.empty(len(keys), object)
    for key, rows in rows_of.items():
        texts[rows] = write(key, [vector.take(np.array(rows)) for vector in vectors])
    return texts.tolist()


@r_function
def sprintf(fmt: Any, *values: Any) -> Any:
    """R's `sprintf`: `values` written into the C format `fmt`, position by position.

    >>> sprintf("%s: %5.1f%%", c("a", "b"), c(1.25, 50))
    [1] "a:   1.2%" "b:  50.0%"
    """
    forms = [fmt] if type(fmt) is str else texts_of(fmt, "fmt")
    vectors = [read(value).bare() for value in values]
    sizes = {len(forms), *map(len, vectors)}
    if 0 in sizes:
        return text_result([])
    count = max(sizes)
    if any(count % size for size in sizes):
        raise RlikeError("arguments cannot be recycled to the same length")
    vectors = [v if len(v) == count else v.take(np.arange(count) % len(v)) for v in vectors]
    unused = set(range(len(vectors)))
    fill = partial(_filled, unused=unused)
    if len(forms) == 1:
        texts = fill(forms[0], vectors)
    else:
        texts = _for_each_distinct(forms * (count // len(forms)), vectors, fill)
    if unused:
        subject = f"{len(unused)} arguments" if len(unused) > 1 else "one argument"
        warn(f"{subject} not used by format" + f" '{forms[0]}'" * (len(forms) == 1))
    return text_result(texts)


def _filled(form: str | None, vectors: list[Atomic], unused: set[int]) -> list[Any]:
    """The vectors that `form` reads leave `unused`."""
    count = len(vectors[0]) if vectors else 1
    if not form:
        return [form] * count
    in_turn, end = itertools.count(), 0
    columns: list[Iterable[str]] = []
    for field in _FIELD.finditer(form):
        if between := form[end : field.start()] + "%" * (field[0] == "%%"):
            columns.append(itertools.repeat(between, count))
        end = field.end()
        if field[0] == "%%":
            continue
        places = [next(in_turn)] if field[3] == "*" else []
        places.append(int(field[1]) - 1 if field[1] else next(in_turn))
        if max(places) >= len(vectors) or places[-1] < 0:
            raise RlikeError(f"too few arguments for the format '{form}'")
        unused.difference_update(places)
        *sizes, vector = (vectors[at] for at in places)
        if sizes:
            widths = [one_integer(width, "*") for width in to_double(sizes[0]).tolist()]
            columns.append(_for_each_distinct(widths, [vector], partial(_written, field)))
        else:
            columns.append(_written(field, int(field[3] or 0), [vector]))
    if form[end:]:
        columns.append(itertools.repeat(form[end:], count))
    return list(map("".join, zip(*columns)))


def _written(field: re.Match[str], width: int, vectors: list[Atomic]) -> list[str]:
    (vector,), (_, flags, _, precision, letter) = vectors, field.groups()
    digits = None if precision is None else int(precision or 0)
    if not letter or letter not in "sdixXofeEgG" or max(abs(width), digits or 0) > WIDEST:
        raise RlikeError(f"unrecognised format specification '{field[0]}'")
    flags += "-" * (width < 0)
    if letter == "s":
        return _text_fields(words_of(vector), "-" in flags, abs(width), digits)
    if vector.kind == "character":
        raise RlikeError(f"invalid format '{field[0]}'; use format %s for character objects")
    numbers = vector.values if vector.kind == "integer" else to_double(vector)
    may_be_broken = letter in "dixXo" and vector.kind in ("double", "date")
    if may_be_broken and ((numbers % 1 != 0) & ~np.isnan(numbers)).any():
        advice = "use format %f, %e, %g or %a for numeric objects"
        raise RlikeError(f"invalid format '{field[0]}'; {advice}")
    return _number_fields(numbers, flags, abs(width), digits, letter)


def _text_fields(texts: list[str], left: bool, width: int, most: int | None) -> list[str]:
    """R counts `width` and `most` in bytes."""
    if most is not None:
        texts = [text.encode()[:most].decode(errors="ignore") for text in texts]
    if not width:
        return texts
    fill = str.ljust if left else str.rjust
    return [fill(text, width + len(text) - len(text.encode())) for text in texts]
