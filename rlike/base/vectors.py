"""Making vectors: by joining, counting and repeating."""

import math
from typing import Any

import numpy as np

from rlike.base.inputs import elements_of, flat, items_of, named_arguments
from rlike.base.shapes import length
from rlike.base.simplifying import numbered_names, tagged, tagged_at_once
from rlike.errors import RlikeError
from rlike.language.arguments import choose, r_function
from rlike.numerics.limits import check_cells
from rlike.values.atomic import Atomic
from rlike.values.checks import numeric_vector, one_integer, one_number
from rlike.values.coercion import concatenate
from rlike.values.containers import Array
from rlike.values.reading import read
from rlike.values.results import Result, RList
from rlike.values.wrapping import wrap

_FUZZ = 1e-10
_BLANKS = {"logical": False, "integer": 0, "numeric": 0.0, "double": 0.0, "character": ""}


def c(*values: Any, **named: Any) -> Any:
    """R's `c`: joins `values` into one vector. Keywords, or the keys of a dict, give names.

    If one of them is a list, so is the result.

    >>> c(1, c(a=2.5), b=3)
          a   b
    1.0 2.5 3.0
    """
    if values and not named and {float, int}.issuperset(map(type, values)):
        return wrap(read(values))
    pairs = [pair for pair in named_arguments(values, named) if pair[1] is not None]
    if (joined := tagged_at_once(pairs)) is not None:
        return wrap(joined)
    if any(isinstance(value, Result) and items_of(value) is not None for _, value in pairs):
        return RList(item for tag, value in pairs for item in _tagged_items(tag, value))
    parts = [tagged(name, read(value, name or "c()")) for name, value in pairs]
    return wrap(concatenate(parts)) if parts else None


def _tagged_items(tag: str, value: Any) -> list[tuple[str, Any]]:
    items = elements_of(value)
    if not tag:
        return items
    numbered = numbered_names(tag, len(items))
    return [(f"{tag}.{name}" if name else own, x) for own, (name, x) in zip(numbered, items)]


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
        length_out = length(along_with)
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
    count, step = int(abs(last - first) + _FUZZ) + 1, 1 if last >= first else -1
    if first == int(first) and max(abs(first), abs(last)) < 2**31:
        return Atomic(np.arange(int(first), int(first) + count * step, step), "integer")
    return Atomic(first + np.arange(count) * step, "double")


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
    if isinstance(x, RList):
        return x.subscript((rep(seq_along(x), times, length_out, each),), drop=False)
    given = flat(read(x)).but(rows=None)
    each = one_integer(each, "each", 0)
    check_cells(len(given) * each, "the result of rep()")
    positions = np.arange(len(given)).repeat(each)
    if length_out is not None:
        count = one_integer(length_out, "length_out", 0)
        check_cells(count, "the result of rep()")
        return wrap(given.take(np.resize(positions if len(positions) else -1, count)))
    counts = numeric_vector(times, "times")
    if len(counts) not in (1, len(positions)) or np.count_nonzero(counts < 0):
        raise RlikeError(f"invalid 'times' argument: give 1 or {len(positions)} counts, from 0 up")
    if len(counts) == 1:
        check_cells(counts.item() * max(len(positions), 1), "the result of rep()")
        return wrap(given.take(positions[None].repeat(int(counts.item()), 0).ravel()))
    check_cells(counts.sum(), "the result of rep()")
    return wrap(given.take(positions.repeat(counts.astype(np.intp))))


@r_function
def rep_len(x: Any, length_out: int) -> Any:
    """R's `rep_len`: the values of `x`, repeated up to the length `length_out`.

    >>> rep_len(seq(1, 2), 5)
    [1] 1 2 1 2 1
    """
    return rep(read(x).bare(), length_out=length_out)


@r_function
def seq_len(length_out: int) -> Any:
    """R's `seq_len`: the numbers from 1 to `length_out`; none for 0.

    >>> seq_len(3)
    [1] 1 2 3
    """
    check_cells(count := one_integer(length_out, "length_out", 0), "the sequence")
    return wrap(Atomic(np.arange(1, count + 1), "integer"))


@r_function
def seq_along(along_with: Any) -> Any:
    """R's `seq_along`: the position of each element of `along_with`.

    >>> seq_along(c("a", "b"))
    [1] 1 2
    """
    return seq_len(length(along_with))


@r_function
def vector(mode: str = "logical", length: int = 0) -> Any:
    """R's `vector`: `length` blanks of the type `mode`, to be filled in; "list" gives a list.

    >>> vector("logical", 2)
    [1] FALSE FALSE
    """
    mode = choose(mode, (*_BLANKS, "list"), "mode")
    check_cells(count := one_integer(length, "length", 0), "the vector")
    if mode == "list":
        return RList([("", None)] * count)
    return np.full(count, _BLANKS[mode], object if mode == "character" else None).view(Array)


@r_function
def numeric(length: int = 0) -> Any:
    """R's `numeric`: `length` zeros, as doubles.

    >>> numeric(3)
    [1] 0 0 0
    """
    return vector("numeric", length)


@r_function
def integer(length: int = 0) -> Any:
    """R's `integer`: `length` zeros, as integers.

    >>> integer(0)
    integer(0)
    """
    return vector("integer", length)


@r_function
def character(length: int = 0) -> Any:
    """R's `character`: `length` empty texts.

    >>> character(2)
    [1] "" ""
    """
    return vector("character", length)


@r_function
def logical(length: int = 0) -> Any:
    """R's `logical`: `length` false values.

    >>> logical(2)
    [1] FALSE FALSE
    """
    return vector("logical", length)


@r_function
def append(x: Any, values: Any, after: int | None = None) -> Any:
    """R's `append`: the vector or list `x` with `values` put in `after` a position, or at the end.

    >>> append(c(1, 2), 9, after=1)
    [1] 1 9 2
    """
    place = length(x) if after is None else min(one_integer(after, "after", 0), length(x))
    if (items := items_of(x)) is not None or items_of(values) is not None:
        items = elements_of(x) if items is None else items
        return RList([*items[:place], *elements_of(values), *items[place:]])
    given = flat(read(x))
    before, rest = np.split(np.arange(len(given)), [place])
    return c(values) if x is None else c(given.take(before), values, given.take(rest))
