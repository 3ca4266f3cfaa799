"""R's `[[`, and the assignments that make a changed copy, which may be longer or of a new type."""

from typing import Any

import numpy as np
import pandas as pd

from rlike.base.generics import own_method
from rlike.base.inputs import elements_of, items_of
from rlike.errors import RlikeError
from rlike.language.arguments import r_function
from rlike.numerics.limits import check_cells
from rlike.values.assignment import assign_in_frame, replaced
from rlike.values.atomic import Atomic, label_texts, labels
from rlike.values.components import components_of
from rlike.values.frames import frame_columns, is_frame, make_frame, read_frame
from rlike.values.reading import read
from rlike.values.results import Result, RList
from rlike.values.subscripts import EVERYTHING, locate, select
from rlike.values.wrapping import automatic_rows, wrap, wrap_copy

Keys = tuple[Any, ...]


@r_function
def getElement(object: Any, name: Any) -> Any:
    """R's `getElement` and `[[`: one column, component or value of `object`, without its name.

    Args:
        object: A frame, list, fit or vector.
        name: The full name of what to take, or its position from 1.

    >>> getElement(c(a=1.5, b=2.5), "b")
    2.5
    """
    if method := own_method("getElement", object):
        return method(name)
    if (parts := components_of(object)) is not None:
        names, take = parts
        if type(name) is not str and _is_fit(object) and all(names):
            raise RlikeError("a fit lacks some of R's components, so take one by its name")
        return take(_one_position(name, len(names), labels(names)))
    vector = read(object, "object")
    own = vector.names_of() if vector.values.ndim == 1 else None
    chosen = select(vector, [_one_position(name, vector.values.size, own) + 1])
    return wrap(chosen.but(names=(), rows=None))


def _is_fit(value: Any) -> bool:
    return isinstance(value, Result) and not isinstance(value, RList) and _is_list(value)


def _one_position(key: Any, length: int, names: pd.Index | None) -> int:
    positions = locate(key, length, names)
    if len(positions) != 1 or positions[0] < 0:
        raise RlikeError(f"[[ takes exactly one element, but this picks {len(positions)} or NA")
    return int(positions[0])


@r_function
def set_element(x: Any, name: Any, value: Any) -> Any:
    """R's `x[[name]] <- value` and `x$name <- value`: a copy of `x` with one element set.

    Args:
        x: A frame, list or vector; None starts a list.
        name: A name or a position from 1. A new one adds an element.
        value: The element; None removes it.

    >>> set_element(None, "size", 3).size
    3
    """
    if (count := read(name, "name").values.size) != 1:
        raise RlikeError(f"[[ sets exactly one element, but this picks {count}")
    if is_frame(x):
        return _in_frame(read_frame(x), (name,), value)
    if method := own_method("set_element", x):
        return method(name, value)
    _check_not_fit(x)
    if x is None or _is_list(x) or is_frame(value) or items_of(value) is not None:
        return _in_list(elements_of(x), name, None if value is None else [value])
    return replace(x, name, value)


@r_function
def replace(x: Any, list: Any, values: Any) -> Any:
    """R's `replace` and `x[list] <- values`: a copy of `x` with some values replaced.

    Unlike assigning through `ix`, this can lengthen `x`, widen its type, or start from None.

    Args:
        x: A vector, matrix, frame or list.
        list: A subscript; or a tuple with one for each dimension, where `...` stands for all.
        values: The new values.

    >>> replace(c(1, 2), 4, 9)
    [1]  1  2 NA  9
    """
    given = list if isinstance(list, tuple) else (list,)
    keys = tuple(EVERYTHING if key is ... else key for key in given)
    if is_frame(x):
        return _in_frame(read_frame(x), keys, values)
    _check_not_fit(x)
    if len(keys) == 1 and (_is_list(x) or (x is None and _is_list(values))):
        new = None if values is None else [value for _, value in elements_of(values)]
        return _in_list(elements_of(x), keys[0], new)
    target = read(values, "values").bare().take(np.empty(0, np.intp)) if x is None else read(x)
    if target.kind == "double" and isinstance(values, bool) and target.missing().all():
        target = target.but(kind="logical")  # as R's `rep(NA, n)` is
    if len(keys) == 1 and target.values.ndim == 1 and target.column is None:
        target = _lengthened(target, keys[0])
    return wrap_copy(replaced(target, keys, values))


def _check_not_fit(value: Any) -> None:
    if _is_fit(value):
        raise RlikeError(
            f"the components of a {value.r_class[0]} cannot be changed: use as_list() for a copy"
        )


def _is_list(value: Any) -> bool:
    return items_of(value) is not None


def _added_names(key: Any, length: int, names: pd.Index | None) -> list[str]:
    """The names of the places that `key` reaches past the end; "" where it counts to them."""
    if isinstance(key, slice):
        return []
    wanted = read(key, "the subscript")
    if wanted.kind == "character":
        known = set() if names is None else set(label_texts(names))
        return [name for name in dict.fromkeys(wanted.values.ravel()) if name not in known]
    if wanted.kind not in ("integer", "double") or wanted.values.ndim > 1:
        return []
    furthest = np.fmax.reduce(wanted.values, initial=0)
    check_cells(furthest, "the lengthened vector")
    return [""] * (int(furthest) - length)


def _lengthened(vector: Atomic, key: Any) -> Atomic:
    names = vector.names_of()
    added = _added_names(key, len(vector), names)
    if not added:
        return vector
    positions = np.concatenate([np.arange(len(vector)), np.full(len(added), -1)])
    longer = vector.but(names=(), rows=None).take(positions).but(attributes=vector.attributes)
    if names is None and not any(added):
        return longer
    old = [""] * len(vector) if names is None else label_texts(names)
    return longer.but(names=(labels(old + added),))


def _in_list(items: list[tuple[str, Any]], key: Any, values: list[Any] | None) -> RList:
    """`values` has one for each place or one for all; None removes the places."""
    count = len(items)
    added = _added_names(key, count, labels(name for name, _ in items))
    items = [*items, *((name, None) for name in added)]
    positions = locate(key, len(items), labels(name for name, _ in items)).tolist()
    if values is None:
        return RList(items[at] for at in sorted(set(range(count)).difference(positions)))
    if len(values) not in (1, len(positions)) or -1 in positions:
        raise RlikeError(f"the replacement has {len(values)} values for {len(positions)} places")
    for at, value in zip(positions, values * (len(positions) if len(values) == 1 else 1)):
        items[at] = (items[at][0], value)
    return RList(items)


def _in_frame(frame: pd.DataFrame, keys: Keys, value: Any) -> pd.DataFrame:
    if value is None:
        added = _added_names(keys[-1], frame.shape[1], frame.columns)
        names = labels([*label_texts(frame.columns), *added])
        kept = np.setdiff1d(np.arange(frame.shape[1]), locate(keys[-1], len(names), names))
        return frame.take(kept, axis=1)
    if frame.shape == (0, 0) and len(keys) == 1:
        frame = pd.DataFrame(
            index=automatic_rows(len(value) if is_frame(value) else len(read(value)))
        )
    if len(keys) == 2 and (added := _added_names(keys[0], len(frame), frame.index)):
        frame = _with_more_rows(frame, added)
    frame = frame.copy()
    if np.ndim(keys[-1]) < 2:
        for name in _added_names(keys[-1], frame.shape[1], frame.columns):
            frame[name or f"V{frame.shape[1] + 1}"] = np.nan
    if _is_list(value) and len(keys) == 2:
        value = make_frame((str(at), item) for at, (_, item) in enumerate(elements_of(value)))
    assign_in_frame(frame, keys, value)
    return frame


def _with_more_rows(frame: pd.DataFrame, added: list[str]) -> pd.DataFrame:
    positions = np.concatenate([np.arange(len(frame)), np.full(len(added), -1)])
    new = [name or str(at) for at, name in enumerate(added, start=len(frame) + 1)]
    names = label_texts(frame.index) + new
    is_counted = names == [str(at) for at in range(1, len(names) + 1)]
    columns = [(name, column.take(positions)) for name, column in frame_columns(frame)]
    return make_frame(columns, automatic_rows(len(names)) if is_counted else names)
