"""Values as text of a chosen look: `format_`, `formatC` and `sprintf`."""

import math
import re
from typing import Any

from rlike.base.generics import r_generic
from rlike.base.inputs import frame_of, one_text, texts_of
from rlike.base.strings import recycled, text_result
from rlike.errors import RlikeError
from rlike.language.arguments import choose, r_function
from rlike.printing import text as padding
from rlike.printing.numbers import DIGITS, format_numbers, format_p_values
from rlike.printing.undefined import is_undefined
from rlike.values.atomic import Atomic, text_array
from rlike.values.checks import numeric, one_flag, one_integer, one_number
from rlike.values.coercion import to_double, to_text
from rlike.values.frames import frame_columns, make_frame
from rlike.values.reading import read
from rlike.values.wrapping import wrap

_WIDEST = 8192
_C_FORMATS = (*"dfeEgG", "fg")
_FIELD = re.compile(r"%(?:(\d+)\$)?([-+ #0]*)(\*|\d*)(?:\.(\d*))?(.?)", re.DOTALL)


def _as_text(given: Atomic, texts: list[str]) -> Any:
    values = text_array(texts).reshape(given.values.shape)
    return wrap(given.holding(values, "character").but(attributes=None, table=False))


def _words(given: Atomic) -> list[str]:
    return ["NA" if text is None else text for text in to_text(given).ravel().tolist()]


def _marked(number: str, mark: str) -> str:
    """With `mark` between the thousands."""
    if not mark:
        return number
    return re.sub(r"\d+", lambda run: f"{int(run[0]):,}".replace(",", mark), number, count=1)


@r_generic
def format_(
    x: Any,
    trim: bool = False,
    digits: int | None = None,
    nsmall: int = 0,
    justify: str | None = None,
    width: int = 0,
    *,
    scientific: Any = None,
    big_mark: str = "",
) -> Any:
    """R's `format`: values as text of one width, with numbers written as R prints them.

    Args:
        x: A vector, matrix or frame.
        trim: Whether numbers go without padding.
        digits: Significant digits.
        nsmall: The fewest decimals in fixed notation.
        justify: Where text sits: "left", "right", "centre" or, as in a frame, "none".
        width: The least width.
        scientific: True or False to settle the notation, or a number as R's `scipen`.
        big_mark: What goes between thousands.

    >>> format_(c(1, 1234.5), nsmall=2, big_mark=",")
    [1] "    1.00" "1,234.50"
    """
    if (frame := frame_of(x)) is not None:
        options = {"scientific": scientific, "big_mark": big_mark}
        columns = [
            (name, format_(column, trim, digits, nsmall, justify or "none", width, **options))
            for name, column in frame_columns(frame)
        ]
        return make_frame(columns, frame.index)
    given, least = read(x), one_integer(width, "width", 0, _WIDEST)
    if given.kind == "date":
        return wrap(given.holding(to_text(given), "character").but(attributes=None))
    is_double = given.kind == "double"
    texts = _numbers(given, digits, nsmall, scientific) if is_double else _words(given)
    if not given.is_numeric:
        side = choose(
            "left" if justify is None else justify, ("left", "right", "centre", "none"), "justify"
        )
        return _as_text(given, _justified(texts, side, least))
    texts = [_marked(text.strip(), one_text(big_mark, "big_mark")) for text in texts]
    if one_flag(trim, "trim"):
        return _as_text(given, [text.rjust(least) for text in texts])
    return _as_text(given, padding.justify(texts, True, least))


def _numbers(given: Atomic, digits: Any, nsmall: Any, scientific: Any) -> list[str]:
    if isinstance(scientific, bool):
        scientific = -100 if scientific else 100
    penalty = 0 if scientific is None else one_integer(scientific, "scientific")
    digits = DIGITS if digits is None else one_integer(digits, "digits", 0, 22)
    return format_numbers(
        given.values, digits, one_integer(nsmall, "nsmall", 0, 20), scipen=penalty
    )


def _justified(texts: list[str], side: str, least: int) -> list[str]:
    if side == "centre":
        width = max(least, padding.widest(texts))
        texts = [" " * ((width - padding.display_width(text)) // 2) + text for text in texts]
    return texts if side == "none" else padding.justify(texts, side == "right", least)


@r_function
def format_pval(pv: Any, digits: int = 5, eps: float = 2.0**-52) -> Any:
    """R's `format.pval`: the p-values `pv` to `digits` digits, with those under `eps` as a bound.

    >>> format_pval(c(0.25, 1e-20))
    [1] "0.25"   "<2e-16"
    """
    values, count = to_double(numeric(pv, "pv").bare()), one_integer(digits, "digits", 1, 22)
    return text_result(format_p_values(values, count, one_number(eps, "eps", 0)))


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
    given, size = read(x), one_integer(width, "width", -_WIDEST, _WIDEST)
    flags, mark = one_text(flag, "flag") + "-" * (size < 0), one_text(big_mark, "big_mark")
    if set(flags) - set("-+ #0"):
        raise RlikeError("'flag' should contain only characters [0+ #-]")
    precision = 4 if digits is None else one_integer(digits, "digits", 0, 350)
    size = abs(size) or (0 if digits is None else precision + 1)
    if given.kind in ("double", "integer"):
        usual = "g" if given.kind == "double" else "d"
        letter = choose(usual if format is None else format, _C_FORMATS, "format")
        numbers, filled = to_double(given).ravel().tolist(), 0 if mark else size
        texts = [
            _marked(_as_in_c(each, flags, filled, precision, letter), mark) for each in numbers
        ]
    else:
        texts = _words(given)
    return _as_text(given, [padding.pad(text, size, "-" not in flags) for text in texts])


def _as_in_c(number: float, flags: str, width: int, precision: int, letter: str) -> str:
    if letter == "fg" and math.isfinite(number):
        (fixed,) = format_numbers([number], precision, scipen=999)
        letter, precision = "f", len(fixed.partition(".")[2])
    return _number_field(number, flags, width, None if letter == "d" else precision, letter)


def _number_field(number: float, flags: str, width: int, precision: int | None, letter: str) -> str:
    if math.isfinite(number):
        return (
            f"%{flags}{width or ''}{'' if precision is None else f'.{precision}'}{letter}" % number
        )
    sign = "-" if number < 0 else "+" if "+" in flags and number > 0 else " " * (" " in flags)
    word = "Inf" if math.isinf(number) else "NaN" if is_undefined(number) else "NA"
    return padding.pad(sign + word, width, "-" not in flags)


@r_function
def sprintf(fmt: Any, *values: Any) -> Any:
    """R's `sprintf`: `values` written into the C format `fmt`, position by position.

    >>> sprintf("%s: %5.1f%%", c("a", "b"), c(1.25, 50))
    [1] "a:   1.2%" "b:  50.0%"
    """
    vectors = [read(value).bare() for value in values]
    columns = [
        texts_of(fmt, "fmt"),
        *(list(zip(_numbers_or_none(v), texts_of(v))) for v in vectors),
    ]
    if not all(columns):
        return text_result([])
    if any(max(map(len, columns)) % len(column) for column in columns):
        raise RlikeError("arguments cannot be recycled to the same length")
    return text_result([form and _filled(form, row) for form, *row in zip(*recycled(columns))])


def _numbers_or_none(vector: Atomic) -> list[Any]:
    return [None] * len(vector) if vector.kind == "character" else to_double(vector).tolist()


def _filled(form: str, values: list[tuple[float | None, str | None]]) -> str:
    unused = iter(values)

    def field(found: re.Match[str]) -> str:
        position, flags, width, precision, letter = found.groups()
        if found[0] == "%%":
            return "%"
        try:
            width = one_integer(next(unused)[0], "*") if width == "*" else int(width or 0)
            number, text = values[int(position) - 1] if position else next(unused)
        except (StopIteration, IndexError):
            raise RlikeError(f"too few arguments for the format '{form}'") from None
        digits = None if precision is None else int(precision or 0)
        if not letter or letter not in "sdixXofeEgG" or max(abs(width), digits or 0) > _WIDEST:
            raise RlikeError(f"unrecognised format specification '{found[0]}'")
        flags += "-" * (width < 0)
        if letter == "s":
            shown = ("NA" if text is None else text)[:digits]
            # R counts this width in bytes.
            spaces = " " * (abs(width) - len(shown.encode()))
            return shown + spaces if "-" in flags else spaces + shown
        if number is None:
            raise RlikeError(f"invalid format '{found[0]}'; use format %s for character objects")
        if letter in "dixXo" and not math.isnan(number):
            if not number.is_integer():
                advice = "use format %f, %e, %g or %a for numeric objects"
                raise RlikeError(f"invalid format '{found[0]}'; {advice}")
            number = int(number) % 2**32 if letter in "xXo" else int(number)
        return _number_field(number, flags, abs(width), digits, letter)

    return _FIELD.sub(field, form)
