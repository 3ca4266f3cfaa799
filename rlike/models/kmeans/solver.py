"""K-means from given starts, on bare arrays. Clusters count from 0."""

import math
from enum import IntEnum

import numpy as np
import pandas as pd

from rlike.loading import record

LANES = 8
"""How many centres the kernels measure at once."""


class Fault(IntEnum):
    """R's `ifault`."""

    NONE = 0
    EMPTY_CLUSTER = 1
    NOT_CONVERGED = 2
    QUICK_STAGE_GAVE_UP = 4


@record
class Partition:
    homes: np.ndarray
    centres: np.ndarray
    sizes: np.ndarray
    within: np.ndarray
    iterations: int
    fault: Fault

    @property
    def total_within(self) -> float:
        """Exactly rounded, so that one partition under other numbers has the same total."""
        return math.fsum(self.within.tolist())


class _Run:
    """The state of one start. `x` is in row order."""

    def __init__(self, x: np.ndarray, start: np.ndarray) -> None:
        self.x, self.count = x, len(start)
        self.centres = _by_column(start)
        self.homes = np.full(len(x), self.count, np.uint32)
        self.sizes = np.zeros(self.count, np.int64)

    def assign(self) -> bool:
        from rlike.models.kmeans.kernels import assign

        return assign(self.x, self.centres, self.count, self.homes)

    def average(self) -> None:
        from rlike.models.kmeans.kernels import average

        average(self.x, self.homes, self.centres, self.sizes)

    def ended(self, iterations: int, fault: Fault, by_column: bool = False) -> Partition:
        from rlike.models.kmeans.kernels import add_squares

        within, step = np.zeros(self.count), 1 if by_column else self.x.shape[1]
        add_squares(self.x, self.homes, self.centres, step, within)
        centres = self.centres[:, : self.count].T
        return Partition(
            self.homes.astype(np.int64), centres, self.sizes, within, iterations, fault
        )


def _by_column(centres: np.ndarray) -> np.ndarray:
    count, width = centres.shape
    padded = np.zeros((width, -(-count // LANES) * LANES))
    padded[:, :count] = centres.T
    return padded


def hartigan_wong(x: np.ndarray, start: np.ndarray, most_iterations: int) -> Partition:
    """Needs two centres or more."""
    from rlike.models.kmeans.transfers import assign_two, full_stage, quick_stage

    run, runners_up = _Run(x, start), np.empty(len(x), np.uint32)
    assign_two(x, run.centres, run.count, run.homes, runners_up)
    run.average()
    if not run.sizes.all():
        return run.ended(0, Fault.EMPTY_CLUSTER)
    live_until, changed_at = np.full(run.count, len(x) + 1), np.zeros(run.count, np.int64)
    state = (x, run.centres, run.sizes, run.homes, runners_up, live_until, changed_at)
    iterations, idle, fault = 1, 0, Fault.NONE
    while (idle := full_stage(*state, idle)) < len(x):
        moves = quick_stage(*state)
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
    from rlike.models.kmeans.kernels import macqueen_pass

    run = _Run(x, start)
    run.assign()
    run.average()
    for iteration in range(1, most_iterations + 1):
        if not macqueen_pass(x, run.homes, run.centres, run.sizes):
            return run.ended(iteration, Fault.NONE)
    return run.ended(most_iterations + 1, Fault.NOT_CONVERGED)


def nearest_centres(x: np.ndarray, centres: np.ndarray) -> np.ndarray:
    run = _Run(np.require(x, float, ["C", "W"]), centres)
    run.assign()
    return run.homes.astype(np.int64)


def distinct_rows(x: np.ndarray) -> np.ndarray:
    """The positions of the rows that repeat no earlier one."""
    first = np.sort(x[:, 0])
    if (first[1:] != first[:-1]).all():
        return np.arange(len(x))
    keys = np.zeros(len(x), np.int64)
    for column in x.T:
        codes, values = pd.factorize(column + 0.0)
        if len(values) < len(x):
            keys, values = pd.factorize(keys * len(values) + codes)
        if len(values) == len(x):
            return np.arange(len(x))
    return np.unique(keys, return_index=True)[1]
