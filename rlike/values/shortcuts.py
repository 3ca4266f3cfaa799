"""The few private parts of pandas that rlike uses, all here, and all for speed.

Each skips checks that take several times longer than a small model's arithmetic. They are alike
in pandas 2.2 and 3, and tests/values/test_shortcuts.py holds each to its public counterpart.
"""

from typing import Any

import numpy as np
import pandas as pd
from pandas.core.internals.managers import SingleBlockManager


def column_array(frame: pd.DataFrame, position: int) -> Any:
    """The array behind `frame.iloc[:, position]`. Never write into it."""
    return frame._get_column_array(position)


def object_index(objects: np.ndarray) -> pd.Index:
    """`pd.Index(objects, dtype=object, copy=False)`."""
    return pd.Index._simple_new(objects)


def numeric_series(kind: Any, numbers: np.ndarray, index: pd.Index) -> Any:
    """`kind(numbers, index=index, copy=False)`, for a subclass of Series."""
    manager = SingleBlockManager.from_array(numbers, index.view())
    series = kind._from_mgr(manager, manager.axes)
    object.__setattr__(series, "_name", None)
    return series
