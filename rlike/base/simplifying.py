"""Many values as one vector or matrix: what `c`, `unlist` and `sapply` share."""

from typing import Any

import numpy as np

from rlike.base.inputs import Items, flat, frame_of, items_of, parts_of
from rlike.printing.numbers import as_float
from rlike.values.atomic import Atomic, label_texts, labels, text_array
from rlike.values.coercion import concatenate, to_text
from rlike.values.containers import Array
from rlike.values.reading import read
from rlike.values.scalars import Integer, Missing

_NUMBERS = {float, int, Integer, Missing, np.float64}


def joined_at_once(values: list[Any]) -> Atomic | None:
    """Values of one type and without names, end to end. None if each must be read by itself."""
    types = set(map(type, values))
    if Integer in types and any(type(v) is Integer and v.name is not None for v in values):
        return None
    if types <= _NUMBERS and not types <= {Integer, Missing}:
        return Atomic(
            np.fromiter(map(as_float, values) if int in types else values, float), "double"
        )
    if types == {bool}:
        return Atomic(np.array(values), "logical")
    if types == {str}:
        return Atomic(text_array(values), "character")
    if types == {Integer}:
        are_positions = all(value.is_position for value in values)
        return Atomic(np.array(values, np.int64), "integer", positions=are_positions)
    if types == {Array} and all(value.ndim == 1 and not value._marks for value in values):
        is_alike = len({value.dtype for value in values}) == 1
        return read(np.concatenate(list(map(np.asarray, values)))) if is_alike else None
    return None


def numbered_names(tag: str, size: int) -> list[str]:
    return [tag] * size if size == 1 or not tag else [f"{tag}{at}" for at in range(1, size + 1)]


def _size(value: Any) -> int:
    return getattr(value, "size", 1)


NO_MATRIX_OF_LISTS = "R would make a matrix of lists here, which rlike does not have"


def tagged(tag: str, part: Atomic) -> Atomic:
    """The values under the names that they get as the argument or component `tag`."""
    if not tag:
        return part if part.column is None else part.bare()
    size, own = part.values.size, flat(part).names_of()
    numbered = numbered_names(tag, size)
    if own is not None:
        numbered = [f"{tag}.{name}" if name else n for name, n in zip(label_texts(own), numbered)]
    return part.bare().but(names=(labels(numbered),), positions=part.positions)


def tagged_at_once(items: Items) -> Atomic | None:
    """`joined_at_once`, under the names that `tagged` gives."""
    joined = joined_at_once([value for _, value in items])
    if joined is not None and any(name for name, _ in items):
        joined.names = (labels([n for tag, v in items for n in numbered_names(tag, _size(v))]),)
    return joined


def flattened(items: Items) -> Atomic | None:
    """All the values of a list, however deep they lie; None if there are none."""
    if (joined := tagged_at_once(items)) is not None:
        return joined
    parts = []
    for name, value in items:
        inner = parts_of(value)
        part = read(value, name or "x") if inner is None else flattened(inner)
        if part is not None and value is not None:
            parts.append(tagged(name, part))
    return concatenate(parts) if parts else None


def vectors_of(results: list[Any]) -> list[Atomic] | None:
    """The results as vectors or matrices of one length, not 0; None if they are anything else."""
    vectors = []
    for result in results:
        if callable(result) or frame_of(result) is not None or items_of(result) is not None:
            return None
        vectors.append(read(result, "the result of FUN"))
    lengths = {vector.values.size for vector in vectors}
    return vectors if len(lengths) == 1 and 0 not in lengths else None


def stacked(results: list[Any]) -> Atomic | None:
    """The results as the columns of a matrix, whose rows have the names of the first."""
    if (joined := joined_at_once(results)) and len(set(map(_size, results))) == 1:
        return joined.but(values=joined.values.reshape(-1, len(results), order="F"))
    if (vectors := vectors_of(results)) is None:
        return None
    joined = concatenate([vector.but(names=()) for vector in vectors])
    if joined.kind == "factor":
        joined = Atomic(to_text(joined), "character")
    values = joined.values.reshape(-1, len(vectors), order="F")
    return joined.but(values=values, names=(flat(vectors[0]).names_of(), None))
