"""`str_`: the structure of a value, a line for each part."""

import math
from dataclasses import replace
from itertools import accumulate
from typing import Any

import numpy as np

from rlike.base.classes import atomic_of, attributes, own_classes
from rlike.base.inputs import frame_of, parts_of
from rlike.errors import RlikeError
from rlike.language.arguments import r_function
from rlike.language.calls import Call
from rlike.loading import record
from rlike.printing.files import say
from rlike.printing.numbers import format_numbers
from rlike.printing.rounding import signif_number
from rlike.printing.text import CONSOLE_WIDTH, display_width, justify, quoted
from rlike.values.atomic import Atomic
from rlike.values.checks import one_flag, one_integer, one_number
from rlike.values.coercion import convert, to_text
from rlike.values.frames import frame_columns

_TYPES = {"double": "num", "integer": "int", "character": "chr", "logical": "logi"}
_HELD_OTHERWISE = {
    "formula",
    "dgCMatrix",
    "logLik",
    "anova",
    "Mclust",
    "regsubsets",
    "randomForest",
}
_LONGEST_TEXT = 128
_LEVELS_WIDTH = 13


@record
class _Settings:
    levels_left: float
    values: float | None
    digits: int
    attributes: bool
    components: int
    indent: str = " "
    lengths: bool = True

    def inside(self, lengths: bool = True) -> "_Settings":
        return replace(
            self,
            levels_left=self.levels_left - 1,
            values=self.values or 4,
            indent=f"{self.indent} ..",
            lengths=lengths,
        )


@r_function
def str_(
    object: Any,
    max_level: float | None = None,
    vec_len: float | None = None,
    digits_d: int = 3,
    *,
    give_attr: bool = True,
    list_len: int = 99,
) -> None:
    """R's `str`: prints the type, size and first values of `object` and of each of its parts.

    Args:
        object: Any value.
        max_level: How deep to go into lists.
        vec_len: How many values to show: this many of text, and more of numbers.
        digits_d: Significant digits.
        give_attr: Whether attributes are shown.
        list_len: The most components or columns to show.

    >>> str_(data("cars"))
    'data.frame':	50 obs. of  2 variables:
     $ speed: num  4 4 7 7 8 9 10 10 10 11 ...
     $ dist : num  2 10 4 22 16 10 18 26 34 17 ...
    """
    settings = _Settings(
        math.inf if max_level is None else one_number(max_level, "max_level", 0),
        None if vec_len is None else one_number(vec_len, "vec_len", 1, 1e6),
        one_integer(digits_d, "digits_d", 1, 22),
        one_flag(give_attr, "give_attr"),
        one_integer(list_len, "list_len", 0),
    )
    say("\n".join(_lines(object, settings)))


def _lines(value: Any, settings: _Settings) -> list[str]:
    """The first line is left for the caller to indent."""
    if value is None or callable(value) or isinstance(value, Call):
        return [
            " NULL"
            if value is None
            else "function (...)"
            if callable(value)
            else f" language {value}"
        ]
    if inner := _HELD_OTHERWISE.intersection(own_classes(value)):
        raise RlikeError(
            f"str() would show the inner parts of R's {min(inner)}, which rlike does not keep: "
            "take the other components by name"
        )
    shown = ["dim", "levels"]
    if (atomic := atomic_of(value)) is not None:
        lines = [_vector_line(atomic, own_classes(value), settings)]
        if atomic.values.ndim == 1 and atomic.names_of() is None and not atomic.attributes:
            return lines
        shown.append("class")
    else:
        lines = _list_lines(value, settings)
        shown += ["names"] + ["row.names", "class"] * (frame_of(value) is not None)
    for name, attribute in (settings.attributes and parts_of(attributes(value))) or ():
        if name not in shown:
            first, *rest = _lines(attribute, settings.inside())
            lines += [f'{settings.indent}- attr(*, "{name}")={first}', *rest]
    return lines


def _list_lines(value: Any, settings: _Settings) -> list[str]:
    frame = frame_of(value)
    parts = parts_of(value) or [] if frame is None else frame_columns(frame)
    if frame is None:
        lines = [f"List of {len(parts)}" if parts else " list()"]
    else:
        variables = f"{len(parts)} variable{'s' * (len(parts) != 1)}{':' * bool(parts)}"
        lines = [f"'data.frame':\t{len(frame)} obs. of  {variables}"]
    if settings.levels_left < 1:
        return lines
    inner = settings.inside(lengths=frame is None or settings.indent != " ")
    for name, (_, part) in zip(justify([name for name, _ in parts]), parts[: settings.components]):
        first, *rest = _lines(part, inner)
        lines += [f"{settings.indent}$ {name}:{first}", *rest]
    return lines + [f"{settings.indent} [list output truncated]"] * (
        len(parts) > settings.components
    )


def _vector_line(atomic: Atomic, classes: tuple[str, ...], settings: _Settings) -> str:
    size, count = atomic.values.size, settings.values or 4
    # No line holds more values than this, so the rest of a long vector is never read.
    start = atomic.but(values=atomic.values.T.flat[: max(CONSOLE_WIDTH, round(2.5 * count))]).bare()
    extent = f"[1:{size}]" if settings.lengths and size > 1 else ""
    if atomic.kind == "factor":
        head, start = _factor_head(atomic), convert(start, "integer")
    elif atomic.kind == "date":
        head = f" Date{f'[1:{size}]' * settings.lengths}, format:"
        count = 5 if settings.values is None else 2
    else:
        extent = extent if size else "(0)"
        head = _head(atomic, classes, extent if settings.lengths else " " * (size > 1))
    if start.kind == "character" and settings.values is None:
        widths = accumulate(display_width(text or "") + 3 for text in start.values)
        count = max(1, sum(width < CONSOLE_WIDTH - 4 - len(head) for width in widths))
    elif start.kind == "logical":
        count *= 1.5
    elif start.kind in ("integer", "double"):
        count *= (
            2.5 if _are_short(start.values[: round(2.5 * count)], start.kind, settings) else 1.25
        )
    cells = _cells(start.but(values=start.values[: round(count)]), settings.digits)
    return " ".join([head, *cells, *["..."] * (len(cells) < size)])


def _head(atomic: Atomic, classes: tuple[str, ...], extent: str) -> str:
    shape, kind = atomic.values.shape, _TYPES[atomic.kind]
    prefix = f" '{classes[0]}'" if classes else ""
    if len(shape) > 1 or atomic.table:
        spans = ", ".join(f"1:{size}" if size > 1 else "1" if size else "0 " for size in shape)
        return f"{prefix} {kind}{' ' * all(shape)}[{spans}{'(1d)' * (len(shape) == 1)}]"
    prefix += " Named" * (atomic.names_of() is not None)
    return f"{prefix} {kind}{' ' * extent.startswith('[')}{extent}"


def _factor_head(factor: Atomic) -> str:
    count, separator = len(factor.levels), "<" if factor.ordered else ","
    widths = accumulate(3 + display_width(level) for level in factor.levels[:_LEVELS_WIDTH])
    shown = factor.levels[: sum(width <= _LEVELS_WIDTH for width in widths) + 1]
    listed = separator.join([*map(quoted, shown), *[".."] * (len(shown) < count)])
    kind = "Ord.factor" if factor.ordered else "Factor"
    return f" {kind} w/ {count} level{'s' * (count != 1)}{' ' * bool(count)}{listed}:"


def _are_short(values: np.ndarray, kind: str, settings: _Settings) -> bool:
    """Whether the numbers lose nothing at the digits shown, so that twice as many fit."""
    if kind == "integer":
        return True
    return all(
        1e-10 < size < 1e10 and abs(size - signif_number(size, settings.digits)) <= 9e-16 * size
        for size in map(abs, values.tolist())
        if size > 0
    )


def _cells(vector: Atomic, digits: int) -> list[str]:
    if vector.kind == "double":
        return [_trimmed(text.strip()) for text in format_numbers(vector.values, digits)]
    write = _clipped if vector.kind in ("character", "date") else str
    return ["NA" if text is None else write(text) for text in to_text(vector)]


def _trimmed(number: str) -> str:
    """Zeros at the very end go, and then an exponent of zero."""
    if "." not in number:
        return number
    return number.removesuffix("e+00") if "e" in number else number.rstrip("0").removesuffix(".")


def _clipped(text: str) -> str:
    whole, mark = quoted(text), '"| __truncated__'
    return whole if len(whole) <= _LONGEST_TEXT else whole[: _LONGEST_TEXT - len(mark)] + mark
