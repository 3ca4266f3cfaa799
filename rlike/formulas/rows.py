"""The rows that a fit used, and the labels that its per-row results carry."""

from collections.abc import Iterable
from dataclasses import dataclass
from functools import cached_property
from typing import Any

import numpy as np
import pandas as pd

from rlike.values.atomic import Atomic, label_texts, labels
from rlike.values.frames import take_rows
from rlike.values.reading import read_array
from rlike.values.wrapping import make_vector, wrap_copy


@dataclass(repr=False, eq=False)
class Rows:
    all_names: pd.Index
    """R's names for the rows of the data."""
    all_index: pd.Index | None = None
    """Their pandas labels, where those are not R's names: a frame's column has no names."""
    chosen: np.ndarray | None = None
    """The positions that `subset` picked."""
    complete: np.ndarray | None = None
    """A mask over the chosen rows, if any were dropped for a missing value."""
    pads: bool = False
    """Whether results get NA for the dropped rows, as under `na_exclude`."""

    @property
    def missing_count(self) -> int:
        return 0 if self.complete is None else int((~self.complete).sum())

    @property
    def deleted_note(self) -> str:
        """R's `naprint`; empty if no row was dropped."""
        count = self.missing_count
        return f"{count} observation{'s' * (count > 1)} deleted due to missingness" if count else ""

    def omitted(self) -> Any:
        """A fit's `na.action`: where the dropped rows lie, or None if there are none."""
        if self.complete is None:
            return None
        names = self._used(self.all_names, padded=True)[~self.complete]
        kind = {"class": "exclude" if self.pads else "omit"}
        return make_vector(np.flatnonzero(~self.complete) + 1, label_texts(names), attributes=kind)

    @cached_property
    def positions(self) -> np.ndarray:
        """Where each used row lies in the data, from 0."""
        chosen = np.arange(len(self.all_names)) if self.chosen is None else self.chosen
        return chosen if self.complete is None else chosen[self.complete]

    @cached_property
    def names(self) -> pd.Index:
        return self._used(self.all_names)

    def _used(self, index: pd.Index, padded: bool = False) -> pd.Index:
        index = index if self.chosen is None else take_rows(index, self.chosen)
        return index if padded or self.complete is None else index[self.complete]

    def label(self, values: Atomic, pad: bool = True) -> Atomic:
        """`values`, with one row for each used row, under their labels."""
        padded = pad and self.pads and self.complete is not None
        if padded and self.complete is not None:
            values = values.take(np.where(self.complete, self.complete.cumsum() - 1, -1))
        names = self._used(self.all_names, True) if padded else self.names
        index = None if self.all_index is None else self._used(self.all_index, padded)
        others = tuple(values.names_of(axis) for axis in range(1, values.values.ndim))
        return values.but(names=(names, *others), rows=index)

    def vector(self, values: np.ndarray, pad: bool = True) -> Any:
        return wrap_copy(self.label(read_array(values, "values"), pad))

    def matrix(self, values: np.ndarray, column_names: Iterable[str], pad: bool = True) -> Any:
        named = read_array(values, "values").but(names=(None, labels(column_names)))
        return wrap_copy(self.label(named, pad))
