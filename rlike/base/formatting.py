"""Values as text of a chosen look: `format_` and `format_pval`."""

import re
from typing import Any

from rlike.base.dates import date_texts
from rlike.base.generics import r_generic
from rlike.base.inputs import frame_of, one_text
from rlike.base.strings import text_result, words_of
from rlike.language.arguments import choose, r_function
from rlike.printing import text as padding
from rlike.printing.numbers import DIGITS, format_numbers, format_p_values
from rlike.values.atomic import Atomic, text_array
from rlike.values.checks import numeric, one_flag, one_integer, one_number
from rlike.values.coercion import to_double, to_text
from rlike.values.frames import frame_columns, make_frame
from rlike.values.reading import read
from rlike.values.wrapping import wrap

WIDEST = 8192
_DIGITS = re.compile(r"\d+")


def text_like(given: Atomic, texts: list[str]) -> Any:
    values = text_array(texts).reshape(given.values.shape)
    return wrap(given.holding(values, "character").but(attributes=None, table=False))


def with_thousands(numbers: list[str], mark: str) -> list[str]:
    """With `mark` between the thousands."""

    def parted(digits: re.Match[str]) -> str:
        run = digits[0]
        return f"{int(run):0{len(run) + (len(run) - 1) // 3},}".replace(",", mark)

    return [_DIGITS.sub(parted, number, count=1) for number in numbers] if mark else numbers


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
    format: str | None = None,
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
        format: The layout of dates, such as "%d %b %Y". As in R, it may come second.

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
    given, least = read(x), one_integer(width, "width", 0, WIDEST)
    if given.kind == "date":
        layout = trim if isinstance(trim, str) else format
        dates = to_text(given) if layout is None else date_texts(given, one_text(layout, "format"))
        return wrap(given.holding(dates, "character").but(attributes=None))
    is_double = given.kind == "double"
    texts = _numbers(given, digits, nsmall, scientific) if is_double else words_of(given)
    if not given.is_numeric:
        side = choose(
            "left" if justify is None else justify, ("left", "right", "centre", "none"), "justify"
        )
        return text_like(given, _justified(texts, side, least))
    texts = with_thousands(list(map(str.strip, texts)), one_text(big_mark, "big_mark"))
    if one_flag(trim, "trim"):
        return text_like(given, [text.rjust(least) for text in texts])
    return text_like(given, padding.justify(texts, True, least))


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
