"""What models and helpers ask of their arguments, each with the message that names the cause."""

import math
import re
from collections.abc import Sequence
from functools import lru_cache
from itertools import compress
from typing import Any

import numpy as np
import pandas as pd

from rlike.errors import RlikeError, listing
from rlike.language.spelling import python_spelling
from rlike.loading import record
from rlike.numerics.extremes import extremes
from rlike.printing.numbers import as_float
from rlike.values.atomic import Atomic, label_texts
from rlike.values.coercion import factorize, looks_like_number, to_factor, to_text
from rlike.values.frames import column_at, frame_columns, has_row_names, is_frame, read_frame
from rlike.values.reading import read
from rlike.values.shortcuts import holds_only_numbers

# Such as "1,234.5", "3,5", "$12", "(40)", "7%" and "2.5 kg". A few of them may well be labels.
_DRESSED_NUMBER = re.compile(r"\s*[-+−(]?[$€£¥]?\s?\d[\d.,'’\s]*(?:[%$€£¥]|\s[^\W\d]{1,3})?\)?\s*")
_MOST_NUMERIC_LABELS = 10
_LARGEST_SQUARABLE = 1e145


def one_number(value: Any, what: str, least: float = -math.inf, most: float = math.inf) -> float:
    if type(value) not in (int, float):
        atomic = read(value, what)
        if not atomic.is_numeric or atomic.values.size != 1:
            raise RlikeError(f"'{what}' must be one number, not {describe(atomic)}")
        value = atomic.values.item()
    if not least <= (value := as_float(value)) <= most:
        bounds = [f"at least {least:g}"] * bool(least > -math.inf)
        bounds += [f"at most {most:g}"] * bool(most < math.inf)
        shown = "NA" if value != value else f"{value:g}"
        raise RlikeError(f"'{what}' must be {' and '.join(bounds) or 'a number'}, not {shown}")
    return value


def one_integer(value: Any, what: str, least: float = -(2**53), most: float = 2**53) -> int:
    """As in R, a fraction is cut off."""
    if type(value) is int and least <= value <= most:
        return value
    number = one_number(value, what)
    if not least <= number < most + 1:
        bound = f"at least {least:,.0f}" if number < least else f"at most {most:,.0f}"
        raise RlikeError(f"'{what}' must be {bound}, not {number:g}")
    return int(number)


def one_flag(value: Any, what: str) -> bool:
    if type(value) is bool:
        return value
    atomic = read(value, what)
    if not atomic.is_numeric or atomic.values.size != 1 or atomic.missing().any():
        raise RlikeError(f"'{what}' must be True or False, not {describe(atomic)}")
    return bool(atomic.values.item())


def describe(atomic: Atomic) -> str:
    if atomic.values.size != 1:
        return f"{atomic.values.size} values"
    text = to_text(atomic).item()
    return "NA" if text is None else text if atomic.is_numeric else f'"{text}"'


def numeric(value: Any, what: str = "x") -> Atomic:
    """`read`, for a vector or matrix that must hold numbers or logicals."""
    atomic = read(value, what)
    if not atomic.is_numeric:
        check_no_stray_text(atomic, what)
        held = "a factor" if atomic.kind == "factor" else "text"
        raise RlikeError(f"'{what}' must be numeric, but it is {held}")
    return atomic


def check_no_stray_text(atomic: Atomic, what: str) -> None:
    """Refuses a column of numbers that a few marks such as `?` have turned into text."""
    if atomic.kind == "character":
        codes, texts = factorize(atomic.values.ravel())
        check_no_stray_levels(codes, texts.tolist(), what)


def check_no_stray_levels(codes: np.ndarray, texts: Sequence[str], what: str) -> None:
    """The same for text that is already coded, with no level unused."""
    is_stray = [not looks_like_number(text) for text in texts]
    strays = list(compress(texts, is_stray))
    few = 0 < len(strays) <= 3 and len(texts) - len(strays) > 2 * len(strays)
    if few and np.array(is_stray)[codes[codes >= 0]].mean() < 0.5:
        shown = listing(f'"{text}"' for text in strays)
        raise RlikeError(
            f"'{what}' holds numbers, but also the text {shown}. Read the file with "
            f'na_strings="{strays[0]}", or write factor({what}) if it is meant as a factor'
        )
    if len(texts) > _MOST_NUMERIC_LABELS and strays and all(map(_DRESSED_NUMBER.fullmatch, strays)):
        raise RlikeError(
            f"'{what}' holds numbers written as text, such as \"{strays[0]}\". Read the file with "
            "dec=, remove the marks with gsub() and as_numeric(), or write "
            f"factor({what}) if it is meant as a factor"
        )


def check_finite(
    values: np.ndarray, what: str | Sequence[str], allow_missing: bool = False
) -> None:
    """Refuses NA and Inf. For a matrix, `what` holds the name of each column."""
    faulty = np.isinf(values) if allow_missing else ~np.isfinite(values)
    if not np.count_nonzero(faulty):
        return
    if not isinstance(what, str):
        at = int(faulty.any(axis=0).argmax())
        values, faulty, what = values[:, at], faulty[:, at], what[at]
    row = int(np.nonzero(faulty)[0][0])
    if np.isnan(values[faulty][0]):
        raise RlikeError(
            f"'{what}' has missing values (NA), the first in row {row + 1}: "
            "drop those rows with na_omit(), or fill them in"
        )
    raise RlikeError(f"'{what}' has infinite values (Inf), the first in row {row + 1}")


def check_squarable(
    values: np.ndarray, what: str | Sequence[str], allow_missing: bool = False
) -> None:
    """`check_finite`, which also refuses numbers whose sums of squares would overflow."""
    least, most = extremes(values)
    if not (least > -_LARGEST_SQUARABLE and most < _LARGEST_SQUARABLE):
        check_finite(values, what, allow_missing)
        if (is_huge := np.abs(values) >= _LARGEST_SQUARABLE).any():
            name = what if isinstance(what, str) else what[int(is_huge.any(axis=0).argmax())]
            raise RlikeError(f"the values in '{name}' are too large to square: rescale the data")


def only_column(value: Any, what: str) -> Atomic:
    """A vector, which may come as the one column of a frame or matrix."""
    atomic = read(value, what) if not is_frame(value) else None
    if atomic is None and len(columns := frame_columns(read_frame(value, what))) == 1:
        return columns[0][1]
    if atomic is None or atomic.values.size != len(atomic):
        raise RlikeError(f"'{what}' must be a vector, or have only one column")
    return atomic if atomic.values.ndim == 1 else atomic.bare()


def class_labels(value: Any, what: str) -> Atomic:
    """A classifier's response as a factor, with its missing values and empty levels."""
    return to_factor(only_column(value, what))


def numeric_vector(value: Any, what: str, length: int | None = None) -> np.ndarray:
    """A private float64 copy of finite numbers, of the given length if there is one."""
    values = numeric(value, what).values.astype(float).ravel(order="F")
    if length is not None and len(values) != length:
        raise RlikeError(f"'{what}' has length {len(values)}, but {length} values are needed")
    check_finite(values, what)
    return values


@record
class NumericMatrix:
    """A model's `x`: float64, in any memory order. It may share the user's memory."""

    values: np.ndarray
    column_names: list[str] | None
    row_names: pd.Index | None
    """The names that R would give the rows."""
    rows: pd.Index | None
    """The input's own index, for per-row results to carry."""


def numeric_matrix(
    value: Any, what: str = "x", allow_missing: bool = False, scans: bool = True
) -> NumericMatrix:
    """A frame, matrix or vector as checked numbers. Text, NA and Inf are refused by column.

    A caller whose own pass over the values shows NA and Inf can turn `scans` off.
    """
    if is_frame(value):
        frame = read_frame(value, what)
        names_by_axis = frame.index if has_row_names(frame) else None, frame.columns
        atomic = Atomic(_numbers_in(frame), "double", names_by_axis, rows=frame.index)
    else:
        atomic = read(value, what).as_matrix()
    if atomic.values.ndim != 2 or 0 in atomic.values.shape:
        shape = " x ".join(map(str, atomic.values.shape))
        raise RlikeError(f"'{what}' must be a matrix with rows and columns, not {shape}")
    row_names, column_names = atomic.names_of(0), atomic.names_of(1)
    names = None if column_names is None else label_texts(column_names)
    shown = names or _column_titles(what, atomic.values.shape[1])
    if not atomic.is_numeric:
        wordy = (not all(map(looks_like_number, filter(None, c))) for c in to_text(atomic).T)
        culprit = next((name for name, found in zip(shown, wordy) if found), what)
        raise RlikeError(f"'{culprit}' must be numeric, but it is text or a factor")
    values = atomic.values.astype(float, copy=False)
    if scans:
        check_finite(values, shown, allow_missing)
    return NumericMatrix(values, names, row_names, atomic.rows if row_names is None else row_names)


def _numbers_in(frame: pd.DataFrame) -> np.ndarray:
    """A private float64 copy in column order. Reading column by column costs more than a fit."""
    if holds_only_numbers(frame):
        return np.asfortranarray(frame.to_numpy(float, copy=True))
    return np.array([numeric(each, name).values for name, each in frame_columns(frame)], float).T


@lru_cache(maxsize=64)
def _column_titles(what: str, count: int) -> tuple[str, ...]:
    return tuple(f"{what}[, {at + 1}]" for at in range(count))


def matching_matrix(
    value: Any,
    names: Sequence[str] | None,
    count: int,
    what: str,
    allow_missing: bool = True,
    scans: bool = True,
) -> NumericMatrix:
    """New data with a fit's `count` columns: by name where both sides have names."""
    if is_frame(value) and names is not None:
        frame = read_frame(value, what)
        places = positions_by_name(label_texts(frame.columns), names, what).tolist()
        if places == list(range(len(frame.columns))):
            values = _numbers_in(frame)
        elif 2 * len(places) >= len(frame.columns) and holds_only_numbers(frame):
            values = frame.to_numpy(float).T[places].T
        else:
            columns = [numeric(column_at(frame, at), name) for at, name in zip(places, names)]
            values = np.array([column.values for column in columns], float).T
        row_names = frame.index if has_row_names(frame) else None
        if not len(frame):
            raise RlikeError(f"'{what}' must be a matrix with rows and columns, but has no rows")
        if scans:
            check_finite(values, names, allow_missing)
        return NumericMatrix(values, list(names), row_names, frame.index)
    if not is_frame(value):
        value = read(value, what)
        if value.values.ndim == 1 and count > 1 and len(value) == count:
            value = value.but(values=value.values[None], names=(None, value.names_of()), rows=None)
        own = value.names_of(1) if value.values.ndim == 2 else None
        if names is not None and own is not None and (given := label_texts(own)) != names:
            value = value.take(positions_by_name(given, names, what), 1)
    matrix = numeric_matrix(value, what, allow_missing, scans)
    if matrix.values.shape[1] != count:
        raise RlikeError(f"'{what}' has {matrix.values.shape[1]} columns, but the fit has {count}")
    return matrix


def positions_by_name(given: list[str], wanted: Sequence[str], what: str) -> np.ndarray:
    if given == list(wanted) or (len(given) == len(wanted) and len(set(wanted)) < len(wanted)):
        return np.arange(len(given))
    position = {name: at for at, name in enumerate(given)}
    # `data_frame(Petal_Width=...)` is how R's `Petal.Width` is ported.
    spelled = ((name, python_spelling(name)) for name in wanted if name not in position)
    position |= {name: position[other] for name, other in spelled if other in position}
    if absent := [name for name in wanted if name not in position]:
        raise RlikeError(
            f"'{what}' lacks columns that the fit used: {listing(absent)} (of {len(wanted)} in all)"
        )
    return np.array([position[name] for name in wanted])
