"""R's vector or matrix as rlike holds it inside: bare values, and what R knows about them."""

from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass
from typing import Any, Literal, TypeAlias

import numpy as np
import pandas as pd

from rlike.values.shortcuts import index_items, plain_index

Kind: TypeAlias = Literal["logical", "integer", "double", "character", "factor", "date"]
Names: TypeAlias = tuple[pd.Index | None, ...]
SHEET = ".sheet"
"""The attribute that names the one entry of a one-column result's third dimension."""


@dataclass(slots=True, eq=False)
class Atomic:
    """Made by `read`, and turned into the user's value by `wrap`. Never write into `values`.

    `values` is bool or int64 for logicals and integers, but float64 once one is missing (NaN);
    float64 for doubles and dates (in days); objects, str or None, for text; and for a factor, its
    codes from 0, with -1 for missing.
    """

    values: np.ndarray
    kind: Kind
    names: Names = ()
    """R's names or dimnames: nothing, or one entry for each dimension."""
    levels: tuple[str, ...] = ()
    ordered: bool = False
    rows: pd.Index | None = None
    """The pandas labels of rows that have no names in R, for per-row results to carry."""
    scalar: bool = False
    column: str | None = None
    """The header of a one-column matrix that behaves as a vector; "" prints as `[,1]`."""
    titles: tuple[str, ...] | None = None
    """The names of the dimensions, which a table prints as its headings."""
    table: bool = False
    positions: bool = False
    """These count from 1, so Python's own brackets refuse them."""
    attributes: Mapping[str, Any] | None = None
    """R's other attributes. Those that start with a dot are not printed: `.class` holds the
    classes, and `.printer` a function from the value and the digits to its printed lines."""
    sparse: bool = False
    """This matrix prints as R's `dgCMatrix`, with dots for its zeros."""

    def __len__(self) -> int:
        return len(self.values)

    @property
    def is_numeric(self) -> bool:
        return self.kind not in ("character", "factor")

    @property
    def is_named(self) -> bool:
        for names in self.names:  # noqa: SIM110  (`any` takes five times as long)
            if names is not None:
                return True
        return False

    def names_of(self, axis: int = 0) -> pd.Index | None:
        return self.names[axis] if self.names else None

    def missing(self) -> np.ndarray:
        if self.kind == "factor":
            return self.values < 0
        if self.values.dtype.kind in "bi":
            return np.zeros(self.values.shape, bool)
        return np.isnan(self.values) if self.is_numeric else pd.isna(self.values)

    def but(self, **changes: Any) -> "Atomic":
        """A copy with some fields changed, several times faster than `dataclasses.replace`."""
        twin = Atomic(
            self.values, self.kind, self.names, self.levels, self.ordered, self.rows, self.scalar,
            self.column, self.titles, self.table, self.positions, self.attributes, self.sparse,
        )  # fmt: skip
        for name, value in changes.items():
            setattr(twin, name, value)
        return twin

    def holding(self, values: np.ndarray, kind: Kind) -> "Atomic":
        """Other values in the same shape, under the same labels."""
        return self.but(values=values, kind=kind, levels=(), ordered=False, positions=False)

    def bare(self) -> "Atomic":
        """R's `as.vector`, except that a factor stays one: the values, down the columns."""
        values = self.values.ravel(order="F")
        return Atomic(values, self.kind, (), self.levels, self.ordered, scalar=self.scalar)

    def as_matrix(self) -> "Atomic":
        """A vector as one column; a matrix as it is."""
        if self.values.ndim > 1:
            return self
        names = (self.names_of(), labels([self.column]) if self.column else None)
        return self.but(
            values=self.values[:, None], names=names, column=None, scalar=False, titles=None
        )

    def in_r_shape(self) -> "Atomic":
        """A one-column result as R's matrix; or as R's array, if it has a `SHEET` attribute."""
        if self.column is None:
            return self
        matrix, sheet = self.as_matrix(), (self.attributes or {}).get(SHEET)
        if sheet is None:
            return matrix
        names = (*matrix.names, labels([sheet]))
        return matrix.but(values=matrix.values[:, :, None], names=names, attributes=None)

    def take(self, positions: np.ndarray, axis: int = 0) -> "Atomic":
        """The entries at these positions from 0 along one dimension; -1 gives a missing one."""
        values, names = self.values_at(positions, axis), self.names
        if names and (own := names[axis]) is not None:
            names = (*names[:axis], take_labels(own, positions), *names[axis + 1 :])
        rows = self.rows if axis or self.rows is None else take_labels(self.rows, positions)
        kept = self.coding()
        return self.but(values=values, names=names, rows=rows, scalar=False, attributes=kept)

    def coding(self) -> Mapping[str, Any] | None:
        """A factor's contrasts: the one attribute that follows it into a subset or a frame."""
        contrasts = (self.attributes or {}).get("contrasts") if self.kind == "factor" else None
        return None if contrasts is None else {"contrasts": contrasts}

    def values_at(self, positions: np.ndarray, axis: int = 0) -> np.ndarray:
        """The values of `take`, without its labels."""
        if self.values.shape[axis] and not has_gaps(positions):
            return _gathered(self.values, positions, axis)
        source, absent = np.moveaxis(self.values, axis, 0), positions < 0
        gap = {"factor": -1, "character": None}.get(self.kind, np.nan)
        dtype = float if self.is_numeric and absent.any() else source.dtype
        values = np.full((len(positions), *source.shape[1:]), gap if len(absent) else 0, dtype)
        values[~absent] = source[positions[~absent]]
        return np.moveaxis(values, 0, axis)


def _gathered(values: np.ndarray, positions: np.ndarray, axis: int) -> np.ndarray:
    """NumPy's `take`, which would first copy the whole of an array that is not in C order."""
    if values.flags.c_contiguous:
        return values.take(positions, axis)
    if values.flags.f_contiguous:
        return values.T.take(positions, -1 - axis).T
    return values.swapaxes(0, axis)[positions].swapaxes(0, axis)


class LevelAttributes(str):
    """A factor's contrasts, as the name of its categories: the one place that pandas keeps."""

    attributes: Mapping[str, Any]

    @classmethod
    def of(cls, attributes: Mapping[str, Any]) -> "LevelAttributes":
        name = cls("levels")
        name.attributes = attributes
        return name


class MatrixColumn(str):
    """Names a frame's column that in R is part of a matrix, and is formatted with the rest."""

    matrix: str

    @classmethod
    def of(cls, matrix: str, part: str) -> "MatrixColumn":
        name = cls(f"{matrix}.{part}")
        name.matrix = matrix
        return name


def labels(texts: Iterable[Any]) -> pd.Index:
    """Names as an index of objects, which is quicker to make and to read than one of strings."""
    if isinstance(texts, pd.Index):
        return texts
    is_array = type(texts) is np.ndarray and texts.dtype == object and texts.ndim == 1
    return plain_index(np.array(texts) if is_array else text_array(list(texts)))


def text_array(texts: Sequence[Any]) -> np.ndarray:
    return np.fromiter(texts, object, len(texts))


def has_gaps(positions: np.ndarray) -> bool:
    """Whether a position is -1, for NA. `argmin` has a fifth of the overhead of `min`."""
    return len(positions) > 0 and positions[positions.argmin()] < 0


def take_labels(index: pd.Index, positions: np.ndarray) -> pd.Index:
    if has_gaps(positions):
        return labels(index[at] if at >= 0 else None for at in positions)
    if type(index) is pd.RangeIndex:
        return plain_index(positions * index.step + np.int64(index.start), index.name)
    if type(index) is pd.Index and index.dtype in (object, np.int64):
        return plain_index(index.values.take(positions), index.name)
    return index.take(positions)


def label_texts(index: Iterable[Any]) -> list[str]:
    """Labels of any type as R's names."""
    if isinstance(index, pd.Index):
        if isinstance(index.dtype, np.dtype) and index.dtype.kind == "i":
            return list(map(str, index.tolist()))
        index = index_items(index)
    return [item if type(item) is str else _label_text(item) for item in index]


def _label_text(label: Any) -> str:
    if isinstance(label, tuple):
        return ".".join(label_texts(label))
    if isinstance(label, pd.Timestamp):
        return str(label).removesuffix(" 00:00:00")
    if isinstance(label, float) and label.is_integer():
        return str(int(label))
    return "<NA>" if label is None or label is pd.NA or label != label else str(label)


def make_unique(names: Sequence[str], separator: str = ".") -> list[str]:
    """R's `make.unique`: repeats become `a.1`, `a.2`."""
    taken, next_suffix, unique = set(names), dict[str, int](), []
    for name in names:
        if name not in next_suffix:
            next_suffix[name] = 1
            unique.append(name)
            continue
        while (numbered := f"{name}{separator}{next_suffix[name]}") in taken:
            next_suffix[name] += 1
        taken.add(numbered)
        unique.append(numbered)
    return unique
