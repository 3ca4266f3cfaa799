"""How the helpers see a value: as a frame, a list, or a vector or matrix."""

from collections.abc import Iterable, Mapping
from typing import Any

import numpy as np
import pandas as pd

from rlike.errors import RlikeError
from rlike.values.atomic import Atomic, Kind, label_texts, text_array
from rlike.values.checks import numeric
from rlike.values.coercion import to_text
from rlike.values.frames import bind_frame_columns, frame_columns, is_frame, read_frame, read_matrix
from rlike.values.reading import read
from rlike.values.results import Result, list_items
from rlike.values.wrapping import wrap

Items = list[tuple[str, Any]]
"""The components of a list, each with its name or ""."""


def frame_of(value: Any) -> pd.DataFrame | None:
    """The frame that `value` is, or that it is in R, as an anova table is."""
    return read_frame(value) if is_frame(value) or hasattr(type(value), "as_frame") else None


def items_of(value: Any) -> Items | None:
    """The components of a fit or a list; None for a frame, a vector or a matrix."""
    if isinstance(value, Result):
        is_list = not (hasattr(type(value), "as_atomic") or hasattr(type(value), "as_frame"))
        return value.components() if is_list else None
    return list_items(value) if isinstance(value, Mapping | list | tuple) else None


def cells_of(value: Any, what: str = "x") -> Atomic:
    """A vector or matrix as it is, and a frame as a matrix."""
    frame = frame_of(value)
    return read(value, what) if frame is None else read_matrix(frame, what)


def numbers_of(value: Any, what: str = "x") -> Atomic:
    """`cells_of` for what must be numbers. An error names the column at fault."""
    frame = frame_of(value)
    if frame is None:
        return numeric(value, what)
    return bind_frame_columns(frame, [numeric(each, name) for name, each in frame_columns(frame)])


def shaped(atomic: Atomic) -> Atomic:
    """A one-column result as the matrix that it is in R."""
    return atomic if atomic.column is None else atomic.as_matrix()


def flat(atomic: Atomic) -> Atomic:
    """A vector with its names, or the values of a matrix down its columns."""
    return atomic if atomic.values.ndim == 1 and atomic.column is None else atomic.bare()


def texts_of(value: Any, what: str = "x") -> list[Any]:
    """The values as text, with None for missing."""
    return to_text(read(value, what)).ravel(order="F").tolist()


def one_text(value: Any, what: str) -> str:
    texts = [value] if type(value) is str else texts_of(value, what)
    if len(texts) != 1 or texts[0] is None:
        raise RlikeError(f"'{what}' must be one string, not {len(texts)} values or NA")
    return texts[0]


def callable_of(value: Any, what: str = "FUN") -> Any:
    if not callable(value):
        raise RlikeError(f"'{what}' must be a function, not a {type(value).__name__}")
    return value


def text_vector(texts: Iterable[Any]) -> Any:
    return wrap(Atomic(text_array(list(texts)), "character"))


def name_vector(names: pd.Index | None) -> Any:
    """Names as the user's text vector; None where there are none."""
    if names is None:
        return None
    return text_vector(
        None if gap else x for x, gap in zip(label_texts(names), pd.isna(names.values))
    )


def scalar(value: Any, kind: Kind = "double") -> Any:
    return wrap(
        Atomic(np.array([value], object if kind == "character" else None), kind, scalar=True)
    )
