"""How the helpers see a value: as a frame, a list, or a vector or matrix."""

from collections.abc import Iterable, Mapping, Sequence
from typing import Any

import numpy as np
import pandas as pd

from rlike.errors import RlikeError
from rlike.language.calls import capture_call
from rlike.values.atomic import Atomic, Kind, label_texts, text_array
from rlike.values.checks import numeric
from rlike.values.coercion import to_text
from rlike.values.containers import Array, Vector
from rlike.values.frames import bind_frame_columns, frame_columns, is_frame, read_frame, read_matrix
from rlike.values.reading import read
from rlike.values.results import Result, list_items
from rlike.values.scalars import Integer, python_numbers
from rlike.values.wrapping import wrap, wrap_copy

Items = list[tuple[str, Any]]
"""The components of a list, each with its name or ""."""
_NEVER_FRAMES = {Array, Vector, Atomic, np.ndarray, pd.Series, float, int, str, bool}


def frame_of(value: Any) -> pd.DataFrame | None:
    """The frame that `value` is, or that it is in R, as an anova table is."""
    if type(value) in _NEVER_FRAMES:
        return None
    return read_frame(value) if is_frame(value) or hasattr(type(value), "as_frame") else None


def items_of(value: Any) -> Items | None:
    """The components of a fit or a list; None for a frame, a vector or a matrix."""
    if isinstance(value, Result):
        is_list = not (hasattr(type(value), "as_atomic") or hasattr(type(value), "as_frame"))
        return value.components() if is_list else None
    return list_items(value) if isinstance(value, Mapping | list | tuple) else None


def parts_of(value: Any) -> Items | None:
    """The components of a list, or copies of the columns of a frame; None for anything else."""
    if (frame := frame_of(value)) is None:
        return items_of(value)
    return [(name, wrap_copy(column)) for name, column in frame_columns(frame)]


def elements_of(value: Any) -> Items:
    """What R's `lapply` goes over: components, columns, or single values."""
    if (parts := parts_of(value)) is not None:
        return parts
    if isinstance(value, list | tuple):
        return [("", item) for item in value]
    vector = flat(read(value))
    names = [""] * len(vector) if (own := vector.names_of()) is None else label_texts(own)
    if vector.kind == "double":
        return list(zip(names, python_numbers(vector.values)))
    if vector.kind in ("integer", "logical", "character") and not vector.missing().any():
        singles = vector.values.tolist()
        if vector.kind == "integer":
            singles = [_integer(number, vector.positions) for number in singles]
        return list(zip(names, map(bool, singles) if vector.kind == "logical" else singles))
    single = vector.bare().but(scalar=True, positions=vector.positions)
    return [(n, wrap(single.but(values=v))) for n, v in zip(names, vector.values[:, None].copy())]


def _integer(number: float, is_position: bool) -> Integer:
    whole = Integer(number)
    whole.is_position = is_position
    return whole


def named_arguments(values: tuple[Any, ...], named: Mapping[str, Any]) -> Items:
    """R's `...` in order, each with its name or "". A dict carries names that Python cannot."""
    pairs: Items = []
    for value in (*values, named):
        pairs += zip(label_texts(value), value.values()) if type(value) is dict else [("", value)]
    return pairs


def written_names(values: tuple[Any, ...], level: int) -> Sequence[str]:
    """Names for the running call's `...`, by R's `deparse.level`: none, variables, or any code."""
    if not level or not values:
        return [""] * len(values)
    call = capture_call(())
    return (
        call.bare_names()
        if level == 1
        else [bare or x for bare, x in zip(call.bare_names(), call.dots)]
    )


def labelled_arguments(values: tuple[Any, ...], named: Mapping[str, Any], level: int) -> Items:
    """`named_arguments`, with `written_names` for those that have none."""
    written = zip(written_names(values, level), values)
    return named_arguments(
        tuple({n: v} if n and type(v) is not dict else v for n, v in written), named
    )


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
    return atomic.in_r_shape()


def flat(atomic: Atomic) -> Atomic:
    """A vector with its names, or the values of a matrix down its columns."""
    return atomic if atomic.values.ndim == 1 and atomic.column is None else atomic.bare()


def texts_of(value: Any, what: str = "x") -> list[Any]:
    """The values as text, with None for missing."""
    return to_text(read(value, what)).ravel(order="F").tolist()


def known_texts(value: Any, what: str) -> list[str]:
    if None in (texts := texts_of(value, what)):
        raise RlikeError(f"'{what}' must not hold missing values (NA)")
    return texts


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
    if kind == "double" and value == value:
        return float(value)
    if kind == "integer" and value == value:
        return Integer(value)
    cells = np.array([value], object if kind == "character" else None)
    return wrap(Atomic(cells, kind, scalar=True))
