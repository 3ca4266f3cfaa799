"""The few private parts of pandas that rlike uses, all here, and all for speed.

Each skips checks that take several times longer than a small model's arithmetic. They are alike
in pandas 2.2 and 3, and tests/values/test_shortcuts.py holds each to its public counterpart.
"""

from typing import Any

import numpy as np
import pandas as pd
from pandas._libs.internals import BlockPlacement
from pandas.core.construction import sanitize_array
from pandas.core.internals.blocks import NumpyBlock, ensure_block_shape, new_block_2d
from pandas.core.internals.managers import BlockManager, SingleBlockManager

_PLAIN_NUMBERS = frozenset(map(np.dtype, (np.float64, np.int64)))


def column_array(frame: pd.DataFrame, position: int) -> Any:
    """The array behind `frame.iloc[:, position]`. Never write into it."""
    return frame._get_column_array(position)


def holds_only_numbers(frame: pd.DataFrame) -> bool:
    """`set(frame.dtypes) <= {float64, int64}`."""
    return all(block.dtype in _PLAIN_NUMBERS for block in frame._mgr.blocks)


def string_columns(frame: pd.DataFrame) -> list[int]:
    """The positions, in any order, of the columns whose dtype is a `StringDtype`."""
    blocks = frame._mgr.blocks
    return [at for each in blocks if isinstance(each.dtype, pd.StringDtype) for at in each.mgr_locs]


def series_array(series: pd.Series) -> Any:
    """The array behind a Series, as `column_array` gives it. Never write into it."""
    return series._values


def plain_index(values: np.ndarray, name: Any = None) -> pd.Index:
    """`pd.Index(values, values.dtype, name=name, copy=False)`, for objects or integers."""
    return pd.Index._simple_new(values, name)


def counted_index(numbers: range) -> pd.Index:
    """`pd.RangeIndex(numbers)`."""
    return pd.RangeIndex._simple_new(numbers)


def index_items(index: pd.Index) -> list[Any]:
    """`index.tolist()`, except that missing text may be None."""
    if type(index) is pd.Index and isinstance(index._data, pd.arrays.ArrowStringArray):
        return index._data._pa_array.to_numpy().tolist()
    return index.tolist()


def numeric_series(kind: Any, numbers: np.ndarray, index: pd.Index) -> Any:
    """`kind(numbers, index=index, copy=False)`, for a subclass of Series."""
    block = NumpyBlock(numbers, BlockPlacement(slice(0, len(numbers))), 1)
    manager = SingleBlockManager(block, index._view())
    series = kind._from_mgr(manager, manager.axes)
    object.__setattr__(series, "_name", None)
    return series


def matrix_frame(kind: Any, cells: np.ndarray, index: pd.Index, columns: pd.Index) -> Any:
    """`kind(cells, index, columns, cells.dtype, copy=False)`, for a subclass of DataFrame."""
    block = NumpyBlock(cells.T, BlockPlacement(slice(0, cells.shape[1])), 2)
    manager = BlockManager((block,), [columns._view(), index._view()], verify_integrity=False)
    return kind._from_mgr(manager, manager.axes)


def frame_of_arrays(arrays: list[Any], index: pd.Index, columns: pd.Index) -> pd.DataFrame:
    """`pd.DataFrame(dict(zip(columns, arrays)), index)`, though the columns' names may repeat."""
    blocks, alike = [], dict[np.dtype, dict[int, np.ndarray]]()
    for at, array in enumerate(arrays):
        if type(array) is not np.ndarray or array.dtype.kind not in "fib":
            array = sanitize_array(array.copy(), None)
        if type(array) is np.ndarray and array.dtype.kind in "fibO":
            alike.setdefault(array.dtype, {})[at] = array
        else:
            blocks.append(new_block_2d(ensure_block_shape(array, 2), BlockPlacement(at)))
    for stack in alike.values():
        places = BlockPlacement(np.array(list(stack), np.intp))
        blocks.append(NumpyBlock(np.array(list(stack.values())), places, 2))
    manager = BlockManager(tuple(blocks), [columns, index._view()], verify_integrity=False)
    return pd.DataFrame._from_mgr(manager, manager.axes)


def frame_copy(frame: pd.DataFrame) -> pd.DataFrame:
    """`frame.copy()`, which does not merge the columns of one type."""
    return _with_blocks(frame, [block.copy(deep=True) for block in frame._mgr.blocks], frame.index)


def rows_under(frame: pd.DataFrame, positions: np.ndarray, index: pd.Index) -> pd.DataFrame:
    """`frame.take(positions).set_axis(index)`, for positions from 0 that are known to exist."""
    blocks = [
        block.make_block_same_class(block.values.take(positions, 1))
        if type(block.values) is np.ndarray and block.values.flags.c_contiguous
        else block.take_nd(positions, axis=1)
        for block in frame._mgr.blocks
    ]
    return _with_blocks(frame, blocks, index)


def columns_under(frame: pd.DataFrame, positions: np.ndarray, names: pd.Index) -> pd.DataFrame:
    """`frame.take(positions, axis=1).set_axis(names, axis=1)`, which may share `frame`'s values."""
    manager = frame._mgr.reindex_indexer(names, positions, axis=0, allow_dups=True)
    return frame._constructor_from_mgr(manager, manager.axes).__finalize__(frame, method="take")


def _with_blocks(frame: pd.DataFrame, blocks: list[Any], index: pd.Index) -> pd.DataFrame:
    manager = BlockManager(tuple(blocks), [frame.columns._view(), index._view()], False)
    manager._blknos, manager._blklocs = frame._mgr.blknos.copy(), frame._mgr.blklocs.copy()
    return frame._constructor_from_mgr(manager, manager.axes).__finalize__(frame, method="copy")
