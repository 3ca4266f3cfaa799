"""Putting a fit's per-row results beside the rows of a frame."""

from collections.abc import Mapping
from typing import Any

import pandas as pd

from rlike.base.framing import as_data_frame
from rlike.errors import RlikeError
from rlike.values.atomic import label_texts
from rlike.values.frames import frame_columns, has_row_names, make_frame
from rlike.values.reading import read


def beside(data: Any, added: Mapping[str, Any]) -> pd.DataFrame:
    """Row names that do not merely count the rows become the column `.rownames`."""
    frame = as_data_frame(data)
    for column in added.values():
        if len(read(column)) != len(frame):
            raise RlikeError(
                f"'data' has {len(frame)} rows, but the fit has {len(read(column))}. Give the rows "
                "that it used, or fit with na_action=na_exclude"
            )
    names = label_texts(frame.index) if has_row_names(frame) else []
    counted = not names or names == label_texts(range(1, len(frame) + 1))
    leading = [] if counted else [(".rownames", names)]
    own = [(name, column) for name, column in frame_columns(frame) if name not in added]
    return make_frame([*leading, *own, *added.items()])
