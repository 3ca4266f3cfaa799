"""Fields become columns of R's types. pandas parses the numbers; R's rules settle the rest."""

import io
import re
from dataclasses import dataclass
from typing import Any

import numpy as np
import pandas as pd

from rlike.errors import RlikeError
from rlike.loading import record
from rlike.printing.undefined import marked_number
from rlike.values.atomic import Atomic, Kind
from rlike.values.coercion import looks_like_number, to_factor
from rlike.values.frames import column_at
from rlike.values.shortcuts import column_array

CLASSES = ("logical", "integer", "numeric", "double", "character", "factor", "Date", "NULL")

_TRUTHS = {"T": 1.0, "TRUE": 1.0, "F": 0.0, "FALSE": 0.0}
_WHOLE = re.compile(r"\s*[-+]?\d+\s*", re.ASCII)
_HEXADECIMAL = re.compile(r"\s*[-+]?0[xX][\da-fA-F]{1,200}\s*", re.ASCII)
_LARGEST_INTEGER = 2**31 - 1
# Before 3.1, pandas' default parser drops the digits after the seventeenth, leading zeros included.
_EXACT = (
    {}
    if tuple(map(int, pd.__version__.split(".")[:2])) >= (3, 1)
    else {"float_precision": "round_trip"}
)


@record
class Body:
    """The rows under the header, as plain CSV of `width` fields."""

    content: bytes
    delimiter: str
    width: int
    count: int | None
    skips_blank_lines: bool

    def parse(self, **options: Any) -> pd.DataFrame:
        # A full first row of our own keeps pandas from guessing the width or an index.
        heading = self.delimiter.join(map(str, range(self.width))) + "\n"
        return pd.read_csv(
            io.BytesIO(heading.encode() + self.content),
            sep=self.delimiter,
            header=0,
            names=range(self.width),
            nrows=self.count,
            skip_blank_lines=self.skips_blank_lines,
            keep_default_na=False,
            low_memory=False,
            **options,
        )


@dataclass(frozen=True)
class Spelling:
    """How the file writes numbers and missing values."""

    decimal_mark: str
    missing: tuple[str, ...]

    def number(self, field: str) -> float | None:
        """NaN for a missing number, and None for what is no number."""
        if field.strip() in ("", *self.missing):
            return np.nan
        if self.decimal_mark != "." and "." in field:
            return None
        field = field.replace(self.decimal_mark, ".")
        if looks_like_number(field):
            return marked_number(float(field))
        return float(int(field, 16)) if _HEXADECIMAL.fullmatch(field) else None


def read_columns(body: Body, spelling: Spelling, as_text: set[int]) -> list[Atomic]:
    """Columns of plain numbers as such; those in `as_text`, and all others, as their fields."""
    if any(looks_like_number(text.replace(",", ".")) for text in spelling.missing):
        as_text = set(range(body.width))  # pandas would take -99.0 for the mark -99
    frame = body.parse(
        dtype=dict.fromkeys(as_text, object),
        na_values={at: ["", *spelling.missing] for at in range(body.width) if at not in as_text},
        decimal=spelling.decimal_mark,
        dtype_backend="numpy_nullable",
        **_EXACT,
    )
    numbers = {at for at in range(body.width) if column_array(frame, at).dtype.kind in "if"}
    others = sorted(set(range(body.width)) - numbers - as_text)
    again = body.parse(usecols=others, dtype=object, na_filter=False) if others else frame
    return [
        _sized(column_at(frame, at))
        if at in numbers
        else Atomic(_fields(frame if at in as_text else again, at), "character")
        for at in range(body.width)
    ]


def _fields(frame: pd.DataFrame, label: int) -> np.ndarray:
    return np.asarray(column_array(frame, frame.columns.get_loc(label)), object)


def _sized(numbers: Atomic) -> Atomic:
    if numbers.missing().all():
        return numbers.holding(numbers.values, "logical")
    if numbers.kind == "integer" and (np.abs(numbers.values) > _LARGEST_INTEGER).any():
        return numbers.holding(numbers.values.astype(float), "double")
    return numbers


def typed(column: Atomic, spelling: Spelling, wanted: str | None, name: str) -> Atomic:
    """A column of fields in the `wanted` class, or else in the first type that holds them all."""
    if column.kind != "character":
        return column
    if wanted in ("character", "factor") or (wanted is None and _has_word(column, spelling)):
        text = _as_text(column.values, spelling)
        return to_factor(text) if wanted == "factor" else text
    codes, distinct = pd.factorize(column.values)
    fields = distinct.tolist()
    for kind in ("logical", "integer", "double") if wanted is None else (_kind_of(wanted),):
        values = _parsed(fields, kind, spelling)
        if len(values) == len(fields):
            return Atomic(np.array(values, float)[codes], kind)
    if wanted is None:
        return _as_text(column.values, spelling)
    raise RlikeError(
        f"colClasses asks for {wanted} in column '{name}', but row "
        f"{(codes == len(values)).argmax() + 1} has '{fields[len(values)]}'"
    )


def is_word(field: str, spelling: Spelling) -> bool:
    return field not in _TRUTHS and spelling.number(field) is None


def _has_word(column: Atomic, spelling: Spelling) -> bool:
    return any(is_word(field, spelling) for field in column.values[:5])


def _kind_of(wanted: str) -> Kind:
    kinds: dict[str, Kind] = {"logical": "logical", "integer": "integer", "Date": "date"}
    return kinds.get(wanted, "double")


def _as_text(fields: np.ndarray, spelling: Spelling) -> Atomic:
    texts = fields.copy()
    for mark in spelling.missing:
        texts[fields == mark] = None
    return Atomic(texts, "character")


def _parsed(fields: list[str], kind: Kind, spelling: Spelling) -> list[float]:
    """The values of the fields, up to the first that is not of this `kind`."""
    values = []
    for field in fields:
        value = (
            np.nan if field.strip() in ("", *spelling.missing) else _value(field, kind, spelling)
        )
        if value is None:
            break
        values.append(value)
    return values


def _value(field: str, kind: Kind, spelling: Spelling) -> float | None:
    if kind == "logical":
        return _TRUTHS.get(field)
    if kind == "integer":
        fits = _WHOLE.fullmatch(field) and abs(float(field)) <= _LARGEST_INTEGER
        return float(field) if fits else None
    if kind == "double":
        return spelling.number(field)
    if not (date := re.fullmatch(r"\s*(\d{4})[-/](\d\d?)[-/](\d\d?)\s*", field)):
        return None
    try:
        return float(np.datetime64(f"{date[1]}-{date[2]:0>2}-{date[3]:0>2}").astype(int))
    except ValueError:
        return None
