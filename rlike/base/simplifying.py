"""Many values as one vector or matrix: what `c`, `unlist` and `sapply` share."""

from typing import Any

import numpy as np

from rlike.base.inputs import Items, flat, frame_of, items_of, parts_of
from rlike.values.atomic import Atomic, label_texts, labels
from rlike.values.coercion import concatenate, to_text
from rlike.values.reading import read

NO_MATRIX_OF_LISTS = "R would make a matrix of lists here, which rlike does not have"


def tagged(tag: str, part: Atomic) -> Atomic:
    """The values under the names that they get as the argument or component `tag`."""
    if not tag:
        return part if part.column is None else part.bare()
    size, own = part.values.size, flat(part).names_of()
    numbered = [tag] if size == 1 else [f"{tag}{at + 1}" for at in range(size)]
    if own is not None:
        numbered = [f"{tag}.{name}" if name else n for name, n in zip(label_texts(own), numbered)]
    return part.bare().but(names=(labels(numbered),), positions=part.positions)


def flattened(items: Items) -> Atomic | None:
    """All the values of a list, however deep they lie; None if there are none."""
    if items and all(type(value) is float and not name for name, value in items):
        return Atomic(np.array([value for _, value in items]), "double")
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
    if results and all(type(result) is float for result in results):
        return Atomic(np.array([results]), "double")
    if (vectors := vectors_of(results)) is None:
        return None
    joined = concatenate([vector.but(names=()) for vector in vectors])
    if joined.kind == "factor":
        joined = Atomic(to_text(joined), "character")
    values = joined.values.reshape(-1, len(vectors), order="F")
    return joined.but(values=values, names=(flat(vectors[0]).names_of(), None))
