"""The few private parts of pandas that rlike uses, all here, and all for speed.

Each skips checks that take several times longer than a small model's arithmetic. They are alike
in pandas 2.2 and 3, and tests/values/test_shortcuts.py holds each to its public counterpart.
"""

from typing import Any

import numpy as np
import pandas as pd
from pandas._libs.internals import BlockPlacement
from pandas.core.internals.blocks import new_block_2d
from pandas.core.internals.managers import BlockManager, SingleBlockManager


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


def matrix_frame(kind: Any, cells: np.ndarray, index: pd.Index, columns: pd.Index) -> Any:
    """`kind(cells, index, columns, cells.dtype, copy=False)`, for a subclass of DataFrame."""
    block = new_block_2d(cells.T, BlockPlacement(slice(0, len(columns))))
    manager = BlockManager((block,), [columns.view(), index.view()], verify_integrity=False)
    return kind._from_mgr(manager, manager.axes)


def frame_of_arrays(arrays: list[Any], index: pd.Index, columns: pd.Index) -> pd.DataFrame:
    """`pd.DataFrame(dict(zip(columns, arrays)), index)`, though the columns' names may repeat."""
    # pandas copies the numbers as it stacks them, but may keep the other arrays.
    owned = [array if array.dtype in (float, int, bool) else array.copy() for array in arrays]
    return pd.DataFrame._from_arrays(owned, columns, index.view())


def rows_under(frame: pd.DataFrame, positions: np.ndarray, index: pd.Index) -> pd.DataFrame:
    """`frame.take(positions).set_axis(index)`, for positions from 0 that are known to exist."""
    manager = frame._mgr.reindex_indexer(index, positions, axis=1, allow_dups=True)
    return frame._constructor_from_mgr(manager, manager.axes).__finalize__(frame, method="take")
