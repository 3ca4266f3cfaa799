"""The k-d tree of loess: local fits are made only at the corners of its cells."""

from typing import NamedTuple

import numpy as np

from rlike.errors import warn

Corner = tuple[float, ...]


class Cells(NamedTuple):
    """A cell's upper child follows its lower one. Bit j of a corner's place is its side along j."""

    axes: np.ndarray
    """The predictor that each cell is cut along; -1 for a leaf."""
    cuts: np.ndarray
    lower_children: np.ndarray
    corners: np.ndarray
    """For each cell, its corners as rows of `vertices`."""
    vertices: np.ndarray


def build_cells(x: np.ndarray, cuttable: np.ndarray, most_rows: int) -> Cells:
    """Halves cells along their widest predictor until none holds more than `most_rows`.

    `x` has a row for each predictor.
    """
    numbers: dict[Corner, int] = {corner: at for at, corner in enumerate(_bounding_box(x))}
    queue = [(x.take(x[0].argsort(), axis=1), list(numbers))]
    nodes, choices, room = [], cuttable.nonzero()[0].tolist(), max(200, x.shape[1])
    for points, box in queue:
        nodes.append((-1, 0.0, 0))
        is_full = len(queue) + 2 > room or len(numbers) + len(box) // 2 > room
        if points.shape[1] <= most_rows or is_full:
            continue
        axis = choices[0]
        if len(x) > 1:
            spans = (points.max(axis=1) - points.min(axis=1)).tolist()
            axis = max(choices, key=spans.__getitem__)
            points = points.take(points[axis].argsort(), axis=1)
        size = _lower_size(points[axis])
        cut = float(points[axis, size - 1])
        if cut in (box[0][axis], box[-1][axis]):
            continue
        moved = [(*corner[:axis], cut, *corner[axis + 1 :]) for corner in box]
        lower, upper = list(box), list(box)
        for at, corner in enumerate(moved):
            numbers.setdefault(corner, len(numbers))
            (lower if at >> axis & 1 else upper)[at] = corner
        nodes[-1] = (axis, cut, len(queue))
        queue += (points[:, :size], lower), (points[:, size:], upper)
    if len(queue) + 2 > room or len(numbers) + 2 ** len(x) // 2 > room:
        warn(f"k-d tree limited by memory. {'ncmax' if len(queue) + 2 > room else 'nvmax'}= {room}")
    axes, cuts, children = map(np.array, zip(*nodes))
    corners = np.array([numbers[corner] for _, box in queue for corner in box])
    return Cells(axes, cuts, children, corners.reshape(len(queue), -1), np.array(list(numbers)))


def _bounding_box(x: np.ndarray) -> list[Corner]:
    sides = []
    for low, high in zip(x.min(axis=1).tolist(), x.max(axis=1).tolist()):
        margin = 0.005 * max(high - low, 1e-10 * max(abs(low), abs(high)) + 1e-30)
        sides.append((low - margin, high + margin))
    places = range(2 ** len(sides))
    return [tuple(side[at >> axis & 1] for axis, side in enumerate(sides)) for at in places]


def _lower_size(ranked: np.ndarray) -> int:
    """Half the rows, moved to the nearer end of a run of ties unless that is the cell's own end."""
    count = len(ranked)
    half = (count + 1) // 2
    if half == count or ranked[half - 1] != ranked[half]:
        return half
    below = int(ranked.searchsorted(ranked[half]))
    above = int(ranked.searchsorted(ranked[half], "right"))
    nearer = above if above - half <= half - below else below
    return nearer if 0 < nearer < count else half
