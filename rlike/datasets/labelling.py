"""A table's columns become a frame: their classes, their names and the names of the rows."""

import enum
from typing import Any

import numpy as np
import pandas as pd

from rlike.datasets.columns import CLASSES, Spelling, typed
from rlike.datasets.tables import Table
from rlike.errors import RlikeError, did_you_mean, listing, warn
from rlike.language.arguments import choose
from rlike.values.atomic import Atomic, label_texts
from rlike.values.checks import one_integer
from rlike.values.coercion import to_factor, to_text
from rlike.values.frames import make_frame
from rlike.values.naming import make_names
from rlike.values.reading import read

UNSAID = enum.Enum("Default", "UNSAID").UNSAID  # type: ignore[attr-defined]
"""For `row_names`, where None means to number the rows whatever the file has."""


def texts(value: Any, what: str) -> list[str]:
    return ["NA" if text is None else text for text in to_text(read(value, what)).ravel().tolist()]


def frame_of(
    table: Table,
    spelling: Spelling,
    column_classes: Any,
    row_names: Any,
    mends_names: bool,
    as_factors: bool,
) -> pd.DataFrame:
    names = make_names(table.column_names, unique=True) if mends_names else table.column_names
    names = ["row.names"] * table.starts_with_names + names
    classes = _classes(column_classes, names)
    if table.starts_with_names:
        classes[0] = classes[0] or "character"
        row_names = 1 if row_names is UNSAID else row_names
    fields = table.columns(spelling, {at for at, wanted in enumerate(classes) if wanted})
    columns = [
        (name, typed(column, spelling, wanted, name))
        for name, column, wanted in zip(names, fields, classes)
        if wanted != "NULL"
    ]
    index = (
        None if row_names is UNSAID or row_names is None else _take_row_names(columns, row_names)
    )
    for name, column in columns:
        _warn_of_padding(column, name)
    kept_text = {name for name, wanted in zip(names, classes) if wanted == "character"}
    if as_factors:
        columns = [
            (name, column if column.is_numeric or name in kept_text else to_factor(column))
            for name, column in columns
        ]
    return make_frame(columns, index)


def _warn_of_padding(column: Atomic, name: str) -> None:
    """R keeps blanks around text, so a stray one quietly makes a second level."""
    if column.kind != "character":
        return
    distinct = set(column.values.tolist()) - {None, ""}
    if padded := [text for text in distinct if text != (bare := text.strip()) and bare in distinct]:
        warn(
            f"column '{name}' has both {min(padded)!r} and {min(padded).strip()!r}: "
            "pass strip_white=True if they are the same"
        )


def _classes(given: Any, names: list[str]) -> list[str | None]:
    classes = read(given, "colClasses")
    wanted = [
        None if text == "NA" else choose(text, CLASSES, "colClasses")
        for text in texts(classes, "colClasses")
    ]
    if (keys := classes.names_of()) is not None:
        by_name = dict(zip(label_texts(keys), wanted))
        if unknown := [key for key in by_name if key not in names]:
            warn(f"not all columns named in 'colClasses' exist: {listing(unknown)}")
        return [by_name.get(name) for name in names]
    if len(wanted) > 1 and len(wanted) != len(names):
        raise RlikeError(f"'colClasses' has {len(wanted)} classes, for {len(names)} columns")
    return wanted if len(wanted) > 1 else (wanted or [None]) * len(names)


def _take_row_names(columns: list[tuple[str, Atomic]], row_names: Any) -> Any:
    """The labels of the rows. A column that gives them is removed from `columns`."""
    given, names = read(row_names, "row_names").bare(), [name for name, _ in columns]
    if len(given) == 1 and given.is_numeric:
        given = columns.pop(one_integer(given, "row_names", 1, len(columns)) - 1)[1]
    elif len(given) == 1:
        if (name := texts(given, "row_names")[0]) not in names:
            raise RlikeError(f"'row_names' is no column: '{name}'.{did_you_mean(name, names)}")
        given = columns.pop(names.index(name))[1]
    elif columns and len(given) != len(columns[0][1]):
        raise RlikeError(f"invalid 'row.names' length: {len(given)}, for {len(columns[0][1])} rows")
    if given.missing().any():
        raise RlikeError(
            f"missing values in 'row.names' are not allowed: see row {given.missing().argmax() + 1}"
        )
    labels = pd.Index(given.values.astype(np.int64) if given.kind == "integer" else to_text(given))
    if labels.has_duplicates:
        raise RlikeError(
            f"duplicate 'row.names' are not allowed: '{labels[labels.duplicated()][0]}' repeats. "
            "If the header lacks a name, add it; row_names=None numbers the rows"
        )
    return labels if given.kind == "integer" else labels.tolist()
