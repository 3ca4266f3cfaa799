"""Cross-validation of components: R's segments, and the errors of the held-out rows."""

from collections.abc import Sequence
from typing import Any, NamedTuple

import numpy as np

from rlike.errors import RlikeError
from rlike.language.arguments import choose
from rlike.loading import record
from rlike.models.pls.solver import Method, Reduced, predictions, regress
from rlike.numerics.sampling import draw_without_replacement
from rlike.values.checks import numeric_vector, one_integer
from rlike.values.results import list_items

_STACK_CELLS = 1_000_000


class Segments(NamedTuple):
    rows: list[np.ndarray]
    kind: str


@record
class Validation:
    segments: Segments
    held_out: np.ndarray
    """The predictions, by row, response and number of components."""
    press: np.ndarray
    adjustment: np.ndarray
    """The segments' models' mean squared error on all rows, which corrects the estimate's bias."""


def leave_one_out(height: int) -> Segments:
    return Segments(list(np.arange(height)[:, None]), "leave-one-out")


def read_segments(segments: Any, segment_type: str, height: int) -> Segments:
    if (items := list_items(segments)) is not None:
        return Segments(_given_segments([item for _, item in items], height), "user supplied")
    count = one_integer(segments, "segments", 2)
    kind = choose(segment_type, ("random", "consecutive", "interleaved"), "segment_type")
    if count > height:
        raise RlikeError(f"More segments than observations requested: 'segments' is over {height}")
    if kind == "consecutive":
        rows = np.array_split(np.arange(height), count)
    else:
        order = draw_without_replacement(height, height) if kind == "random" else np.arange(height)
        rows = [order[first::count] for first in range(count)]
    return Segments(rows, "leave-one-out" if count == height else kind)


def _given_segments(segments: list[Any], height: int) -> list[np.ndarray]:
    rows = [numeric_vector(segment, "segments") - 1 for segment in segments]
    if len(rows) < 2 or not np.array_equal(np.sort(np.concatenate(rows)), np.arange(height)):
        raise RlikeError(f"'segments' must share out the rows 1 to {height}, each exactly once")
    return [each.astype(np.intp) for each in rows]


def check_scalable(samples: Reduced, method: Method, names: Sequence[str], where: str = "") -> None:
    if method.scale is True and (flat := (method.scales(samples) == 0).any(axis=0)).any():
        raise RlikeError(
            f"Scaling with (near) zero standard deviation: '{names[flat.argmax()]}' is "
            f"constant{where}. Drop it, or give scale=False"
        )


def cross_validate(
    joint: np.ndarray, whole: Reduced, method: Method, segments: Segments, names: Sequence[str]
) -> Validation:
    (height, columns), width = joint.shape, whole.width
    held_out = np.empty((height, columns - width, method.count))
    adjustment = np.zeros(held_out.shape[1:])
    stack = max(1, _STACK_CELLS // (min(joint.shape) * columns * (columns - width)))
    for start in range(0, len(segments.rows), stack):
        some = segments.rows[start : start + stack]
        samples = Reduced.of(joint, width, some)
        check_scalable(samples, method, names, " outside one segment")
        _, intercepts, slopes = regress(samples, method)
        for at, rows in enumerate(some):
            held_out[rows] = predictions(joint[rows, :width], intercepts[at], slopes[at])
        adjustment += whole.squared_errors(intercepts, slopes).T @ (height - samples.counts)
    press = ((held_out - joint[:, width:, None]) ** 2).sum(axis=0)
    return Validation(segments, held_out, press, adjustment / height**2)
