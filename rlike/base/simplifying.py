"""Many results of a function as one vector or matrix, where they are alike."""

from typing import Any

import numpy as np

from rlike.base.inputs import flat, frame_of, items_of
from rlike.values.atomic import Atomic
from rlike.values.coercion import concatenate, to_text
from rlike.values.reading import read
from rlike.values.results import Result


def vectors_of(results: list[Any]) -> list[Atomic] | None:
    """The results as vectors of one length, not 0; None if they are anything else."""
    vectors = []
    for result in results:
        is_list = isinstance(result, Result) and not hasattr(type(result), "as_atomic")
        if is_list or callable(result) or frame_of(result) is not None or items_of(result):
            return None
        vectors.append(flat(read(result, "the result of FUN")))
    lengths = {len(vector) for vector in vectors}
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
    return joined.but(values=values, names=(vectors[0].names_of(), None))
