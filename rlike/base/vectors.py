"""Making vectors: `c`, `seq` and `rep`."""

import math
from collections.abc import Mapping
from typing import Any

import numpy as np

from rlike.errors import RlikeError
from rlike.language.arguments import r_function
from rlike.numerics.limits import check_cells
from rlike.values.atomic import Atomic, label_texts, labels
from rlike.values.checks import numeric_vector, one_integer, one_number
from rlike.values.coercion import concatenate
from rlike.values.reading import read
from rlike.values.wrapping import wrap

_FUZZ = 1e-10


def named_arguments(values: tuple[Any, ...], named: Mapping[str, Any]) -> list[tuple[str, Any]]:
    """R's `...` in order, each with its name or "". A dict carries names that Python cannot."""
    pairs: list[tuple[str, Any]] = []
    for value in (*values, named):
        pairs += zip(label_texts(value), value.values()) if type(value) is dict else [("", value)]
    return pairs


def c(*values: Any, **named: Any) -> Any:
    """R's `c`: joins `values` into one vector. Keywords, or the keys of a dict, give names.

    >>> c(1, c(a=2.5), b=3)
          a   b
    1.0 2.5 3.0
    """
    pairs = [pair for pair in named_arguments(values, named) if pair[1] is not None]
    if not pairs:
        return None
    return wrap(concatenate([_tagged(name, read(value, name or "c()")) for name, value in pairs]))


def _tagged(tag: str, part: Atomic) -> Atomic:
    if part.column is not None:
        part = part.bare()
    if not tag:
        return part
    size, own = part.values.size, part.names_of() if part.values.ndim == 1 else None
    numbered = [tag] if size == 1 else [f"{tag}{at + 1}" for at in range(size)]
    if own is not None:
        numbered = [f"{tag}.{name}" if name else n for name, n in zip(label_texts(own), numbered)]
    return part.bare().but(names=(labels(numbered),))


@r_function
def seq(
    from_: Any = None,
    to: float | None = None,
    by: float | None = None,
    length_out: float | None = None,
    along_with: Any = None,
) -> Any:
    """R's `seq` and `:`: numbers from `from_` to `to`, both included.

    Args:
        from_: The first number. Alone, it is the last, or a vector to count along.
        to: The last number.
        by: The step; by default 1, or -1 downwards.
        length_out: How many numbers.
        along_with: A vector whose length is `length_out`.

    >>> seq(1, 0, by=-0.25)
    [1] 1.00 0.75 0.50 0.25 0.00
    """
    if along_with is not None:
        length_out = read(along_with, "along_with").values.size
    if to is None and by is None and length_out is None and from_ is not None:
        alone = read(from_, "from_")
        if alone.values.size != 1 or not alone.is_numeric:
            return wrap(Atomic(np.arange(1, alone.values.size + 1), "integer"))
        from_, to = 1, from_
    first, last, step = (
        None if value is None else one_number(value, name, -1e308, 1e308)
        for name, value in (("from_", from_), ("to", to), ("by", by))
    )
    if length_out is not None:
        count = math.ceil(one_number(length_out, "length_out", 0, 2**53))
        return wrap(_sequence_of_length(first, last, step, count))
    first, last = (1.0 if end is None else end for end in (first, last))
    return wrap(colon(first, last) if step is None else _sequence_by(first, last, step))


def colon(first: float, last: float) -> Atomic:
    check_cells(abs(last - first), "the sequence")
    steps = np.arange(int(abs(last - first) + _FUZZ) + 1) * (1 if last >= first else -1)
    if first == int(first) and max(abs(first), abs(last)) < 2**31:
        return Atomic(int(first) + steps, "integer")
    return Atomic(first + steps, "double")


def _sequence_by(first: float, last: float, step: float) -> Atomic:
    if first == last:
        return Atomic(np.array([first]), "double")
    if step == 0 or (last - first) / step < 0:
        raise RlikeError(f"wrong sign in 'by' argument: {step:g} never leads to {last:g}")
    check_cells((last - first) / step, "the sequence")
    values = first + np.arange(int((last - first) / step + _FUZZ) + 1) * step
    return Atomic(np.minimum(values, last) if step > 0 else np.maximum(values, last), "double")


def _sequence_of_length(
    first: float | None, last: float | None, step: float | None, count: int
) -> Atomic:
    check_cells(count, "the sequence")
    if first is not None and last is not None:
        if step is not None:
            raise RlikeError("too many arguments: give three of from_, to, by and length_out")
        values = first + np.arange(count) * ((last - first) / max(count - 1, 1))
        values[1:][-1:] = last
        return Atomic(values, "double")
    steps = np.arange(count) * (1.0 if step is None else step)
    values = (1.0 if first is None else first) + steps if last is None else last - steps[::-1]
    if step is None and (values == np.floor(values)).all():
        return Atomic(values.astype(np.int64), "integer")
    return Atomic(values, "double")


@r_function
def rep(x: Any, times: Any = 1, length_out: int | None = None, each: int = 1) -> Any:
    """R's `rep`: repeats the values of `x`.

    Args:
        x: The values.
        times: How often to repeat the whole, or one count for each value.
        length_out: The length to repeat up to, in place of `times`.
        each: How often to repeat each value first.

    >>> rep(c("a", "b"), times=c(2, 1))
    [1] "a" "a" "b"
    """
    vector = read(x)
    vector = vector.bare() if vector.values.ndim > 1 else vector.but(rows=None, column=None)
    each = one_integer(each, "each", 0)
    check_cells(len(vector) * each, "the result of rep()")
    positions = np.arange(len(vector)).repeat(each)
    if length_out is not None:
        count = one_integer(length_out, "length_out", 0)
        check_cells(count, "the result of rep()")
        return wrap(vector.take(np.resize(positions if len(positions) else -1, count)))
    counts = numeric_vector(times, "times")
    if len(counts) not in (1, len(positions)) or (counts < 0).any():
        raise RlikeError(f"invalid 'times' argument: give 1 or {len(positions)} counts, from 0 up")
    whole = len(counts) == 1
    check_cells(counts.sum() * (len(positions) if whole else 1), "the result of rep()")
    counts = counts.astype(np.intp)
    return wrap(vector.take(np.tile(positions, counts[0]) if whole else positions.repeat(counts)))
