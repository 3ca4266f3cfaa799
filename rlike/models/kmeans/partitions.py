"""What one start of k-means ends with, and the rows that may serve as starts."""

import math
from enum import IntEnum

import numpy as np
import pandas as pd

from rlike.loading import record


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
