"""The grown trees of a forest, and what they say of rows, on bare arrays."""

from dataclasses import dataclass
from typing import Any

import numpy as np

from rlike.numerics import stream
from rlike.numerics.limits import check_cells
from rlike.numerics.threads import map_in_threads

_ROWS_PER_PIECE = 4096
_STEPS_WORTH_A_THREAD = 50_000


@dataclass(repr=False, eq=False)
class Trees:
    nodes: np.ndarray
    starts: np.ndarray
    level_counts: np.ndarray
    class_count: int

    def __len__(self) -> int:
        return len(self.starts) - 1

    def tree(self, at: int) -> np.ndarray:
        return self.nodes[self.starts[at] : self.starts[at + 1]]

    def add_up(self, values: np.ndarray, keep_leaves: bool = False) -> tuple[np.ndarray, Any]:
        """Each row's votes or sum of leaf values and, if kept, its leaves: trees by rows."""
        from rlike.models.forest.descent import add_up_trees

        count = values.shape[1]
        check_cells(count * max(len(self) * keep_leaves, self.class_count), "the predictions")
        totals = np.zeros((count, self.class_count or 1))

        def add_up_piece(piece: slice) -> np.ndarray:
            part = np.ascontiguousarray(values[:, piece])
            leaves = np.empty((len(self) if keep_leaves else 1, part.shape[1]), np.uint32)
            add_up_trees(self.nodes, self.starts, part, self.level_counts, totals[piece], leaves)
            return leaves

        halves = 1 + (count * len(self) > _STEPS_WORTH_A_THREAD)
        size = min(max(-(-count // halves), 1), _ROWS_PER_PIECE)
        pieces = [slice(start, start + size) for start in range(0, max(count, 1), size)]
        leaves = map_in_threads(add_up_piece, pieces)
        return totals, np.hstack(leaves) if keep_leaves else None


def shared_leaves(first: np.ndarray, second: np.ndarray, counted: np.ndarray | None = None) -> Any:
    """The share of trees in which two rows meet in a leaf, from leaves as trees by rows.

    `counted` marks, for two sets that are the same, the trees in which each row takes part.
    """
    from scipy.sparse import csr_array

    trees, width = len(first), int(max(first.max(initial=0), second.max(initial=0))) + 1
    check_cells(first.shape[1] * second.shape[1], "the proximity matrix")

    def membership(leaves: np.ndarray) -> Any:
        tree, row = np.nonzero(np.ones(leaves.shape, bool) if counted is None else counted)
        places = row, tree * width + leaves[tree, row]
        return csr_array((np.ones(len(row)), places), (leaves.shape[1], trees * width))

    meetings = (membership(first) @ membership(second).T).toarray()
    if counted is None:
        return meetings / trees
    present = counted.astype(float)
    meetings /= np.maximum(present.T @ present, 1)
    np.fill_diagonal(meetings, 1)
    return meetings


def elect_classes(scores: np.ndarray) -> np.ndarray:
    """The top class of each row. R draws for this without saving the stream's state."""
    from rlike.models.forest.descent import elect

    winners = np.empty(len(scores), np.intp)
    with stream.shadow_state() as state:
        elect(state, scores, winners)
    return winners
