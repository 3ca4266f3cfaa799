"""`cut`: numbers into intervals, labelled as R labels them."""

from itertools import pairwise
from typing import Any

import numpy as np

from rlike.base.factors import relabelled
from rlike.base.inputs import texts_of
from rlike.errors import RlikeError
from rlike.language.arguments import r_function
from rlike.printing.numbers import format_c
from rlike.values.atomic import Atomic
from rlike.values.checks import numeric, one_flag, one_integer
from rlike.values.coercion import to_double
from rlike.values.reading import read
from rlike.values.wrapping import wrap

_MOST_INTERVALS = 1_000_000


@r_function
def cut(
    x: Any,
    breaks: Any,
    labels: Any = None,
    include_lowest: bool = False,
    right: bool = True,
    dig_lab: int = 3,
    ordered_result: bool = False,
) -> Any:
    """R's `cut`: the interval that each number falls in, as a factor.

    Args:
        x: The numbers.
        breaks: The cut points, or how many equal intervals to make.
        labels: Names for the intervals; False gives their numbers instead of a factor.
        include_lowest: Whether the outermost open end is closed too.
        right: Whether intervals are closed on the right.
        dig_lab: Significant digits in the default labels.
        ordered_result: Whether the factor is ordered.

    >>> cut(c(1, 5, 7), breaks=c(0, 5, 10))
    [1] (0,5]  (0,5]  (5,10]
    Levels: (0,5] (5,10]
    """
    values, points = to_double(numeric(x).bare()), cut_points(x, breaks)
    right, closed = one_flag(right, "right"), one_flag(include_lowest, "include_lowest")
    codes = np.searchsorted(points, values, "left" if right else "right") - 1
    if closed:
        codes[values == points[0 if right else -1]] = 0 if right else len(points) - 2
    codes[codes >= len(points) - 1] = -1
    if labels is False:
        return wrap(Atomic(np.where(codes < 0, np.nan, codes + 1.0), "integer"))
    names = _interval_labels(points, right, closed, one_integer(dig_lab, "dig_lab", 1, 22))
    made = Atomic(codes, "factor", (), names, one_flag(ordered_result, "ordered_result"))
    if labels is None:
        return wrap(made)
    given = [str(text) for text in texts_of(labels, "labels")]
    if len(given) != len(names):
        raise RlikeError(f"number of intervals and length of 'labels' differ: {len(names)} needed")
    return wrap(relabelled(made, given))


@r_function
def findInterval(
    x: Any, vec: Any, rightmost_closed: bool = False, *, left_open: bool = False
) -> Any:
    """R's `findInterval`: how many of the sorted points `vec` each value of `x` has reached.

    With `left_open` it must pass them. `rightmost_closed` closes the outermost open end.

    >>> findInterval(c(0.5, 1, 7), c(1, 5))
    [1] 0 1 2
    """
    values, points = to_double(numeric(x).bare()), to_double(numeric(vec, "vec").bare())
    if np.isnan(points).any() or (points[1:] < points[:-1]).any():
        raise RlikeError("'vec' must be sorted non-decreasingly and not contain NAs")
    passed = one_flag(left_open, "left_open")
    found = np.searchsorted(points, values, "left" if passed else "right")
    if one_flag(rightmost_closed, "rightmost_closed") and len(points):
        found[values == points[0 if passed else -1]] = 1 if passed else len(points) - 1
    return wrap(Atomic(np.where(np.isnan(values), np.nan, found), "integer", scalar=read(x).scalar))


def cut_points(x: Any, breaks: Any) -> np.ndarray:
    points = np.sort(to_double(numeric(breaks, "breaks").bare()))
    if len(points) != 1:
        if not len(points) or not (points[1:] > points[:-1]).all():
            raise RlikeError("'breaks' are not unique, or hold NA")
        return points
    count = one_integer(breaks, "breaks", 2, _MOST_INTERVALS)
    values = to_double(numeric(x).bare())
    if np.isnan(values).all() or np.isinf(values).any():
        raise RlikeError("'x' needs finite values to be cut into equal intervals")
    low, high = np.nanmin(values), np.nanmax(values)
    margin = ((high - low) or abs(low) or 1.0) / 1000
    if low == high:
        return np.linspace(low - margin, high + margin, count + 1)
    return np.r_[low - margin, np.linspace(low, high, count + 1)[1:-1], high + margin]


def _interval_labels(points: np.ndarray, right: bool, closed: bool, digits: int) -> tuple[str, ...]:
    for tried in range(digits, max(12, digits) + 1):
        texts = [format_c(point + 0.0, tried).strip() for point in points.tolist()]
        if len(set(texts)) == len(texts):
            break
    else:
        return tuple(f"Range_{at}" for at in range(1, len(points)))
    if texts[0] == "-Inf" and texts[-1] == "Inf":
        texts[-1] = " Inf"  # R pads the two infinities to one width
    names = [f"({low},{high}]" if right else f"[{low},{high})" for low, high in pairwise(texts)]
    if closed:
        end = 0 if right else -1
        names[end] = f"[{names[end][1:-1]}]"
    return tuple(names)
