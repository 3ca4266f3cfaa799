"""K-means from given starts, on bare arrays. Clusters count from 0. Import it on first use."""

import numpy as np

from rlike.models.kmeans.kernels import add_squares, assign, average, find_nearest, macqueen_pass
from rlike.models.kmeans.lanes import LANES
from rlike.models.kmeans.partitions import Fault, Partition
from rlike.models.kmeans.transfers import assign_two, iterate
from rlike.numerics.threads import map_row_blocks


class _Run:
    """The state of one start. `x` is in row order."""

    def __init__(self, x: np.ndarray, start: np.ndarray) -> None:
        self.x, self.count = x, len(start)
        self.centres = _by_column(start)
        self.homes = np.empty(len(x), np.uint32)
        self.homes.fill(self.count)
        self.sizes = np.zeros(self.count, np.int64)

    def assign(self) -> bool:
        return assign(self.x, self.centres, self.homes)

    def average(self) -> None:
        average(self.x, self.homes, self.centres, self.sizes)

    def ended(self, iterations: int, fault: Fault, by_column: bool = False) -> Partition:
        within = np.zeros(self.count)
        add_squares(self.x, self.homes, self.centres, by_column, within)
        centres = self.centres[:, : self.count].T
        return Partition(
            self.homes.astype(np.int64), centres, self.sizes, within, iterations, fault
        )


def _by_column(centres: np.ndarray) -> np.ndarray:
    count, width = centres.shape
    padded = np.empty((width, -(-count // LANES) * LANES))
    padded[:, :count], padded[:, count:] = centres.T, np.inf
    return padded


def hartigan_wong(x: np.ndarray, start: np.ndarray, most_iterations: int) -> Partition:
    """Needs two centres or more."""
    run, runners_up = _Run(x, start), np.empty(len(x), np.uint32)
    assign_two(x, run.centres, run.homes, runners_up)
    run.average()
    if 0 in run.sizes.tolist():
        return run.ended(0, Fault.EMPTY_CLUSTER)
    state = (x, run.homes, runners_up, run.centres, run.sizes, np.full(run.count, len(x) + 1))
    iterations, idle, fault = 1, 0, Fault.NONE
    while True:
        idle, moves = iterate(*state, idle)
        if idle == len(x):
            break
        if moves < 0:
            fault = Fault.QUICK_STAGE_GAVE_UP
        if moves < 0 or run.count == 2:
            break
        iterations, idle = iterations + 1, 0 if moves else idle
        if iterations > most_iterations:
            fault = Fault.NOT_CONVERGED
            break
    run.average()
    return run.ended(iterations, fault, by_column=True)


def lloyd(x: np.ndarray, start: np.ndarray, most_iterations: int) -> Partition:
    run = _Run(x, start)
    for iteration in range(1, most_iterations + 1):
        if not run.assign():
            return run.ended(iteration, Fault.NONE)
        run.average()
    return run.ended(most_iterations + 1, Fault.NOT_CONVERGED)


def macqueen(x: np.ndarray, start: np.ndarray, most_iterations: int) -> Partition:
    run = _Run(x, start)
    run.assign()
    run.average()
    for iteration in range(1, most_iterations + 1):
        if not macqueen_pass(x, run.homes, run.centres, run.sizes):
            return run.ended(iteration, Fault.NONE)
    return run.ended(most_iterations + 1, Fault.NOT_CONVERGED)


def nearest_centres(x: np.ndarray, centres: np.ndarray) -> np.ndarray:
    """Each row's nearest centre from 1, or 0 if it is at a finite distance from none."""
    padded, nearest = _by_column(centres), np.empty(len(x), np.int64)
    map_row_blocks(
        lambda rows: find_nearest(np.require(x[rows], float, ["C", "W"]), padded, nearest[rows]), x
    )
    return nearest
