"""R's `[` on `Atomic`s: which entries a subscript means, and what is left of the dimensions."""

import math
from collections.abc import Sequence
from typing import Any

import numpy as np
import pandas as pd

from rlike.errors import RlikeError, did_you_mean
from rlike.values.atomic import Atomic, label_texts
from rlike.values.checks import one_integer, one_number
from rlike.values.coercion import to_double
from rlike.values.reading import read
from rlike.values.scalars import Integer

EVERYTHING = slice(None)


def is_everything(key: Any) -> bool:
    return isinstance(key, slice) and key.start is None and key.stop is None and key.step is None


def is_single(key: Any) -> bool:
    """Whether the subscript is one position or name, so that it gives a Python scalar."""
    if isinstance(key, Atomic):
        return key.scalar and key.kind != "logical" and not (key.is_numeric and key.values[0] < 0)
    return isinstance(key, str) or (
        isinstance(key, int | float | np.number) and not isinstance(key, bool) and bool(key > 0)
    )


def locate(key: Any, length: int, names: pd.Index | None = None, what: str = "") -> np.ndarray:
    """Positions from 0 for an R subscript; -1 where the subscript is NA."""
    if type(key) in (int, Integer) and 0 < (position := int(key)) <= length:
        return np.array([position - 1])
    if is_everything(key):
        return np.arange(length)
    subscript = Atomic(_slice_numbers(key, length), "integer") if type(key) is slice else read(key)
    values = subscript.values.ravel(order="F")
    if subscript.kind == "character":
        return _locate_names(values.tolist(), names, what)
    if subscript.kind == "logical":
        return _locate_mask(values, length) if len(values) else np.empty(0, np.intp)
    return _locate_numbers(to_double(subscript) if subscript.kind == "factor" else values, length)


def _slice_numbers(span: slice, length: int) -> np.ndarray:
    if span.step is None and isinstance(span.start, float) and span.stop is not None:
        # R counts on from a fraction, so 1.5:4 ends at 3.5.
        steps = _slice_end(span.stop) - _slice_end(span.start)
        span = slice(span.start, span.start + math.trunc(steps + math.copysign(1e-10, steps)))
    first = 1 if span.start is None else one_integer(span.start, "the slice's start")
    last = length if span.stop is None else one_integer(span.stop, "the slice's end")
    step = (1 if last >= first else -1) if span.step is None else one_integer(span.step, "step")
    if step == 0 or max(abs(first), abs(last)) > length:
        return np.array([max(first, last, key=abs) * (step != 0)])
    return np.arange(first, last + (1 if step > 0 else -1), step)


def _slice_end(value: Any) -> float:
    return one_number(value, "the slice's end", -(2**53), 2**53)


def _locate_names(wanted: list[str], names: pd.Index | None, what: str) -> np.ndarray:
    known = [] if names is None else label_texts(names)
    position = dict(zip(reversed(known), range(len(known) - 1, -1, -1)))
    for name in wanted:
        if name not in position:
            problem = f"undefined {what} selected" if what else "subscript out of bounds"
            raise RlikeError(f"{problem}: '{name}'.{did_you_mean(str(name), known[:10_000])}")
    return np.array([position[name] for name in wanted], np.intp)


def _locate_mask(mask: np.ndarray, length: int) -> np.ndarray:
    if len(mask) not in (1, length):
        raise RlikeError(
            f"a mask of length {len(mask)} cannot pick from {length}: only length 1 recycles"
        )
    if len(mask) != length:
        mask = np.repeat(mask, length)
    found = mask.nonzero()[0]
    return found if mask.dtype == bool else np.where(np.isnan(mask[found]), -1, found)


def _locate_numbers(numbers: np.ndarray, length: int) -> np.ndarray:
    if not len(numbers):
        return np.empty(0, np.intp)
    least, most = numbers.item(numbers.argmin()), numbers.item(numbers.argmax())
    if least != least:
        absent = np.isnan(numbers)
        if (numbers < 0).any():
            raise RlikeError("can't mix NAs with negative subscripts")
        positions = np.full(len(numbers), -1)
        positions[~absent] = _locate_numbers(numbers[~absent], length)
        return positions
    if least < 0 < most:
        raise RlikeError("can't mix positive and negative subscripts")
    if least < 1 and most > -1:
        raise RlikeError("position 0 does not exist: as in R, ix counts from 1")
    if most >= length + 1:
        raise RlikeError(f"subscript out of bounds: position {most:.0f} of only {length}")
    if least > 0:
        return numbers.astype(np.intp, copy=False) - 1
    dropped = np.zeros(length, bool)
    within = numbers if least >= -length else numbers[numbers > -length - 1]
    dropped[~within.astype(np.intp, copy=False)] = True  # ~-1 is 0
    return (~dropped).nonzero()[0]


def locate_cells(atomic: Atomic, key: Any) -> np.ndarray:
    """Positions down the columns, for one subscript: a vector, a mask, or rows of coordinates."""
    shape = atomic.values.shape
    if len(shape) > 1 and not isinstance(key, slice):
        key = read(key)
        if key.kind != "logical" and key.values.shape[1:] == (len(shape),):
            each = [
                locate(Atomic(column, key.kind), size, atomic.names_of(axis))
                for axis, (column, size) in enumerate(zip(key.values.T, shape))
            ]
            return np.ravel_multi_index(each, shape, order="F")
    return locate(key, atomic.values.size, atomic.names_of() if len(shape) == 1 else None)


def with_dimensions(atomic: Atomic, count: int) -> Atomic:
    """The value as one with `count` dimensions: a vector may be read as one column."""
    if count > 1:
        atomic = atomic.as_matrix() if count == 2 else atomic.in_r_shape()
    if atomic.values.ndim != count:
        raise RlikeError(f"incorrect number of dimensions: {count} for {atomic.values.ndim}")
    return atomic


def select(atomic: Atomic, keys: Sequence[Any], drop: bool = True) -> Atomic:
    if len(keys) == 1:
        flat = atomic if atomic.values.ndim == 1 and atomic.column is None else atomic.bare()
        chosen = flat.take(locate_cells(atomic, keys[0]))
        if chosen.table and len(chosen) <= 1:
            chosen = chosen.but(table=False, titles=None)
        if atomic.attributes and atomic.attributes.get(".class") == ("noquote",):
            return chosen.but(attributes=atomic.attributes)
        chosen.scalar = len(chosen) == 1 and is_single(keys[0])
        return chosen
    chosen = with_dimensions(atomic, len(keys))
    for axis, key in enumerate(keys):
        if not is_everything(key):
            positions = locate(key, chosen.values.shape[axis], chosen.names_of(axis))
            chosen = chosen.take(positions, axis)
    if all(map(is_everything, keys)):
        chosen = chosen.but(values=chosen.values.copy(), attributes=None)
    return drop_dimensions(chosen) if drop else chosen


def drop_dimensions(atomic: Atomic) -> Atomic:
    """R's `drop`. A single cell keeps a name only if just one dimension has names."""
    shape = atomic.values.shape
    kept = [axis for axis, size in enumerate(shape) if size != 1]
    if len(kept) == len(shape):
        return atomic
    if not kept:
        named = [names for names in atomic.names if names is not None]
        return atomic.bare().but(names=tuple(named) if len(named) == 1 else (), scalar=True)
    return atomic.but(
        values=atomic.values.reshape([shape[axis] for axis in kept]),
        names=tuple(atomic.names_of(axis) for axis in kept),
        rows=atomic.rows if kept[0] == 0 else None,
        table=atomic.table and len(kept) > 1,
        sparse=False,
        titles=tuple(atomic.titles[a] for a in kept) if atomic.titles and len(kept) > 1 else None,
    )
