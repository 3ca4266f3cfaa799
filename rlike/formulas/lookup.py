"""Where a formula finds a name: the data, the caller's variables, then attached frames."""

import math
from collections.abc import Iterator, Mapping
from functools import cached_property
from types import ModuleType
from typing import Any

import pandas as pd

from rlike.base.search_path import attached_frames
from rlike.errors import RlikeError, did_you_mean, warn
from rlike.language.scope import R_NAMES, caller_variables
from rlike.language.spelling import python_spelling
from rlike.values.atomic import Atomic, label_texts
from rlike.values.frames import column_at, is_frame, read_frame, snapshot
from rlike.values.reading import read
from rlike.values.results import Result, RList
from rlike.values.shortcuts import column_array, string_columns

CONSTANTS = {"pi": math.pi, "T": True, "F": False}
_REPEATED = -1
_MANY_ROWS = 500
_UNCHANGING = (int, float, str, Result)


class Columns:
    """The columns of `data=`: a frame, or a list whose entries may be matrices."""

    def __init__(self, data: Any, what: str = "data") -> None:
        self.what = what
        self.frame: pd.DataFrame | None = None
        self.entries: list[Any] = []
        if type(data) is not pd.DataFrame and isinstance(data, Mapping | RList):
            pairs = data.components() if isinstance(data, RList) else list(data.items())
            self.names = label_texts(name for name, _ in pairs)
            self.entries = [value for _, value in pairs]
        elif data is None:
            self.names = []
        else:
            self.frame = read_frame(data, what)
            self.names = label_texts(self.frame.columns)
        self.positions = dict(zip(self.names, range(len(self.names))))
        if len(self.positions) < len(self.names):
            self.positions |= {
                n: _REPEATED for at, n in enumerate(self.names) if self.positions[n] != at
            }

    def find(self, name: str) -> Any:
        """The column, or None. A keyword cannot hold a dot, so `a.b` also finds `a_b`."""
        at = self.positions.get(name)
        if at is None and (at := self.positions.get(python_spelling(name))) is None:
            return None
        if at == _REPEATED:
            raise RlikeError(f"'{self.what}' has several columns named '{name}': rename them")
        if self.frame is None:
            return self.entries[at]
        return column_at(self.frame, at, name)

    def long_strings(self) -> dict[str, Any]:
        """By name, the columns of pandas' own strings that are quicker to code than to read."""
        if self.frame is None or len(self.frame.index) < _MANY_ROWS:
            return {}
        named = {self.names[at]: at for at in string_columns(self.frame)}
        return {
            n: column_array(self.frame, at) for n, at in named.items() if self.positions[n] == at
        }


class Outside:
    """The caller's variables and the attached frames."""

    def __init__(self, local_values: Mapping[str, Any]) -> None:
        self.local_values = dict(local_values)
        """Copies of what was found in a function's variables, which will not outlive it."""

    @cached_property
    def namespaces(self) -> list[Mapping[str, Any]]:
        return caller_variables()

    def find(self, name: str, columns: Columns) -> Any:
        if name in self.local_values:
            return self.local_values[name]
        value, attached = self._variable(name), self._attached(name)
        if value is not None and attached is not None:
            warn(f"the variable '{name}' hides the attached column of that name, and is used")
        for found in (value, attached, CONSTANTS.get(name)):
            if found is not None:
                return found
        known = [*columns.names, *(c for each in attached_frames for c in each.frame.columns)]
        variables = (n for space in self.namespaces for n, v in space.items() if _is_data(v))
        hint = did_you_mean(name, known) or did_you_mean(name, variables)
        raise RlikeError(f"object '{name}' not found.{hint}")

    def _variable(self, name: str) -> Any:
        ported = self.namespaces[-1].get(R_NAMES, {}).get(name, name)
        for namespace in self.namespaces:
            value = namespace.get(ported, namespace.get(python_spelling(ported)))
            if _is_data(value) and not name.startswith("__") and value is not CONSTANTS.get(name):
                if namespace is not self.namespaces[-1]:
                    self.local_values[name] = private_copy(value, name)
                return value
        return None

    def _attached(self, name: str) -> Atomic | None:
        for each in attached_frames:
            if (column := Columns(each.frame, each.name).find(name)) is not None:
                return column.but(rows=each.frame.index)
        return None


def _is_data(value: Any) -> bool:
    # An iterator could be an open file, and would be used up.
    return (
        value is not None and not callable(value) and not isinstance(value, ModuleType | Iterator)
    )


def private_copy(value: Any, what: str = "x") -> Any:
    """The value as it is now, safe from what the user does to it later."""
    if value is None or isinstance(value, _UNCHANGING) or callable(value):
        return value
    if is_frame(value):
        return snapshot(read_frame(value, what))
    if isinstance(value, Mapping):
        return {name: private_copy(item, str(name)) for name, item in value.items()}
    atomic = read(value, what)
    return atomic.but(values=atomic.values.copy(order="K"))
