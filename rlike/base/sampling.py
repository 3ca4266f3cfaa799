"""Seeding R's random stream, and sampling from it."""

import math
import secrets
from typing import Any

import numpy as np

from rlike.errors import RlikeError
from rlike.language.arguments import choose, r_function
from rlike.numerics import stream
from rlike.numerics.draws import draw_weighted
from rlike.numerics.limits import check_cells
from rlike.numerics.sampling import draw_with_replacement, draw_without_replacement
from rlike.values.atomic import Atomic
from rlike.values.checks import numeric, one_flag, one_integer, one_number
from rlike.values.frames import is_frame, read_frame
from rlike.values.reading import read
from rlike.values.results import RList
from rlike.values.wrapping import wrap

LARGEST_INTEGER = 2**31 - 1
_LARGEST_POPULATION = 4.5e15
_DEFAULT_KINDS = 10403


@r_function
def set_seed(
    seed: float | None,
    kind: str | None = None,
    normal_kind: str | None = None,
    sample_kind: str | None = None,
) -> None:
    """R's `set.seed`: starts the random stream where R starts it.

    Args:
        seed: A whole number, or None for an unpredictable start.
        kind: Only R's default, "Mersenne-Twister".
        normal_kind: Only R's default, "Inversion".
        sample_kind: Only R's default, "Rejection".

    >>> set_seed(1)
    >>> runif(2)
    [1] 0.2655087 0.3721239
    """
    for name, given, only in (
        ("kind", kind, "Mersenne-Twister"),
        ("normal_kind", normal_kind, "Inversion"),
        ("sample_kind", sample_kind, "Rejection"),
    ):
        if given is not None:
            choose(given, [only, "default"], name)
    if seed is None:
        seed = secrets.randbits(31)
    stream.seed(one_integer(seed, "seed", -LARGEST_INTEGER, LARGEST_INTEGER))


def seed_vector(state: np.ndarray) -> Any:
    """A state of the stream as R's `.Random.seed`: the kinds' code, the position, the words."""
    words = np.roll(state, 1).view(np.int32)
    return wrap(Atomic(np.append(_DEFAULT_KINDS, words).astype(np.int64), "integer"))


@r_function
def sample(x: Any, size: float | None = None, replace: bool = False, prob: Any = None) -> Any:
    """R's `sample`: values of `x` in random order.

    Args:
        x: A vector, or one number `n` that stands for 1 to `n`. As in R, a data frame gives
            its columns.
        size: How many to pick; by default all. A fraction is cut off.
        replace: Whether a value can be picked again.
        prob: A weight for each value.

    >>> set_seed(1)
    >>> sample(10, 4)
    [1] 9 4 7 1
    """
    if isinstance(x, RList):
        items = x.components()
        return RList(items[at] for at in _picks(len(items), size, replace, prob))
    if is_frame(x):
        frame = read_frame(x, "x")
        return frame.iloc[:, _picks(frame.shape[1], size, replace, prob)].copy()
    vector = read(x)
    is_number = vector.values.size == 1 and vector.kind in ("integer", "double")
    if is_number and 1 <= (count := vector.values.item()) < np.inf:
        return _numbers_up_to(count, size, replace, prob)
    if vector.values.ndim > 1:
        vector = vector.bare()
    picks = _picks(len(vector), size, replace, prob)
    # Whole numbers from 1 up, as from seq(), are most likely rows.
    counts_rows = vector.kind == "integer" and len(vector) > 0 and vector.values.min() >= 1
    picked = vector.take(picks)
    picked.rows = picked.column = None
    picked.scalar, picked.positions = len(picks) == 1, vector.positions or bool(counts_rows)
    return wrap(picked)


@r_function
def sample_int(n: float, size: float | None = None, replace: bool = False, prob: Any = None) -> Any:
    """R's `sample.int`: `sample` from the numbers 1 to `n`.

    >>> set_seed(1)
    >>> sample_int(4, 8, replace=True, prob=c(0.2, 0.3, 0.2, 0.3))
    [1] 2 4 4 1 2 1 1 3
    """
    return _numbers_up_to(n, size, replace, prob)


def _numbers_up_to(n: float, size: float | None, replace: bool, prob: Any) -> Any:
    population = int(one_number(n, "n", 0, _LARGEST_POPULATION))
    picks = _picks(population, size, replace, prob) + 1
    if population > LARGEST_INTEGER:
        return wrap(Atomic(picks.astype(float), "double", scalar=len(picks) == 1))
    return wrap(Atomic(picks, "integer", scalar=len(picks) == 1, positions=True))


def _picks(population: int, size: float | None, replace: bool, prob: Any) -> np.ndarray:
    count = population if size is None else one_integer(size, "size", 0)
    replace = one_flag(replace, "replace")
    if count > population and not replace:
        raise RlikeError(
            "cannot take a sample larger than the population when 'replace = FALSE': "
            f"size is {count}, but there are {population} values. Did you mean replace=True?"
        )
    if count and not population:
        raise RlikeError("invalid first argument: there is nothing to sample from")
    check_cells(count, "the sample")
    if prob is not None:
        return draw_weighted(_weights(prob, population, 1 if replace else count), count, replace)
    return (draw_with_replacement if replace else draw_without_replacement)(population, count)


def _weights(prob: Any, population: int, needed: int) -> np.ndarray:
    weights = numeric(prob, "prob").values.astype(float).ravel(order="F")
    if len(weights) != population:
        raise RlikeError(
            f"incorrect number of probabilities: 'prob' has {len(weights)}, for {population} values"
        )
    if not math.isfinite(weights.sum()):
        raise RlikeError("NA in probability vector: 'prob' must be finite, and its sum too")
    if np.count_nonzero(weights < 0):
        raise RlikeError("negative probability in 'prob'")
    if np.count_nonzero(weights) < max(needed, 1):
        raise RlikeError(f"too few positive probabilities: 'prob' needs {max(needed, 1)}")
    return weights
