"""The moves that `stepAIC` made, as MASS prints them."""

from typing import Any

import numpy as np
import pandas as pd

from rlike.printing.layout import matrix_lines
from rlike.values.atomic import label_texts
from rlike.values.cells import format_cells
from rlike.values.frames import frame_columns, is_frame
from rlike.values.indexing import subscript
from rlike.values.results import RList
from rlike.values.wrapping import wrap_copy


class StepPath(RList):
    """A frame with a heading, whose missing numbers print as blanks."""

    r_class = ("Anova", "data.frame")

    def __init__(self, frame: pd.DataFrame, heading: list[str]) -> None:
        super().__init__((name, wrap_copy(column)) for name, column in frame_columns(frame))
        vars(self).update(_frame=frame, _heading=heading)

    def as_frame(self) -> pd.DataFrame:
        return self._frame.copy()

    def subscript(self, keys: tuple[Any, ...], drop: bool) -> Any:
        """As in R, to choose columns is to lose the heading."""
        chosen = subscript(self._frame, keys, drop)
        if not is_frame(chosen):
            return chosen
        return StepPath(chosen, self._heading if chosen.shape[1] == len(self) else [])

    def printed(self, digits: int | None = None) -> list[str]:
        cells = [
            np.where(column.missing(), "", format_cells(column, digits)).tolist()
            for _, column in frame_columns(self._frame)
        ]
        rows = label_texts(self._frame.index)
        return [*self._heading, *matrix_lines(cells, rows, self.names(), True)]
