"""Picking between vectors value by value: `ifelse`, `pmin` and `pmax`."""

from functools import reduce
from typing import Any

import numpy as np

from rlike.errors import RlikeError
from rlike.language.arguments import r_function
from rlike.values.arithmetic import align
from rlike.values.atomic import Atomic
from rlike.values.checks import numeric, one_flag
from rlike.values.coercion import convert, unify
from rlike.values.frames import is_frame, read_matrix
from rlike.values.reading import read
from rlike.values.wrapping import wrap


@r_function
def ifelse(test: Any, yes: Any, no: Any) -> Any:
    """R's `ifelse`: `yes` where `test` holds, `no` where it does not, and NA where it is missing.

    >>> ifelse(c(1, NA, 3) > 2, "big", "small")
    [1] "small" NA      "big"
    """
    mask = numeric(read_matrix(test) if is_frame(test) else test, "test")
    sides = [read(yes, "yes"), read(no, "no")]
    # A side that is never picked has no say in the type.
    gaps, trues = np.count_nonzero(absent := mask.missing()), np.count_nonzero(mask.values)
    picked = [trues > gaps, trues < mask.values.size]
    sides = [side if used else read(np.nan) for side, used in zip(sides, picked)]
    sides = unify([convert(side, "integer") if side.kind == "factor" else side for side in sides])
    if not all(len(side) for side in sides) and mask.values.size:
        raise RlikeError("replacement has length zero: 'yes' and 'no' need values")
    if mask.values.size == 1:
        sides = [side.bare().take(np.zeros(1, np.intp)) for side in sides]
    (truth, first, second), _ = align([mask, *(side.bare() for side in sides)])
    values = np.where(truth != 0, first, second)
    if gaps:
        values = np.where(absent, np.array(np.nan if sides[0].is_numeric else None), values)
    return wrap(mask.holding(values, sides[0].kind).but(attributes=None))


@r_function
def pmin(*values: Any, na_rm: bool = False) -> Any:
    """R's `pmin`: the least of `values` at each position; `na_rm` passes over missing ones.

    >>> pmin(c(1, 5), 3)
    [1] 1 3
    """
    return wrap(_extremes(np.fmin if one_flag(na_rm, "na_rm") else np.minimum, values))


@r_function
def pmax(*values: Any, na_rm: bool = False) -> Any:
    """R's `pmax`: the greatest of `values` at each position; `na_rm` passes over missing ones.

    >>> pmax(c(1, 5), 3)
    [1] 3 5
    """
    return wrap(_extremes(np.fmax if one_flag(na_rm, "na_rm") else np.maximum, values))


def _extremes(pick: np.ufunc, values: tuple[Any, ...]) -> Atomic:
    if not values:
        raise RlikeError("no arguments: give the vectors to compare")
    parts = unify([numeric(value) for value in values])
    arrays, model = align(parts)
    found = model.holding(np.array(reduce(pick, arrays)), parts[0].kind)
    # R takes the names and dimensions from the first argument alone.
    if parts[0].values.shape == model.values.shape:
        return found.but(names=parts[0].names)
    return found.but(names=()) if found.values.ndim == 1 else found.bare()
