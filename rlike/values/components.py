"""R's `$` and `[[`, on any frame, list, fit or call."""

from collections.abc import Callable, Mapping
from typing import Any

from rlike.errors import did_you_mean, listing
from rlike.language.calls import Call
from rlike.language.spelling import python_spelling, r_spelling
from rlike.values.atomic import label_texts
from rlike.values.frames import column_at, is_frame, read_frame
from rlike.values.results import NoComponent, Result, RList
from rlike.values.wrapping import wrap_copy

Parts = tuple[list[str], Callable[[int], Any]]
"""The names of a value's components, and how to get the one at a position from 0."""


def components_of(value: Any) -> Parts | None:
    """None for a vector or matrix, which has no components."""
    if is_frame(value) or hasattr(type(value), "as_frame"):
        frame = read_frame(value)
        names = label_texts(frame.columns)
        return names, lambda at: wrap_copy(column_at(frame, at, names[at]).but(rows=frame.index))
    if isinstance(value, RList):
        return value.names(), lambda at: value.components()[at][1]
    if isinstance(value, Result) and (names := value.names()):
        is_named = all(names)
        return names, lambda at: value[names[at]] if is_named else value.components()[at][1]
    if isinstance(value, Call):
        codes = [value.function, *value.arguments.values(), *value.dots]
        return ["", *map(r_spelling, value.arguments), *[""] * len(value.dots)], codes.__getitem__
    if isinstance(value, Mapping):
        return label_texts(value), list(value.values()).__getitem__
    if isinstance(value, list | tuple):
        return [""] * len(value), value.__getitem__
    return None


def component(value: Any, name: str) -> Any:
    """`value$name`, where `name` is Python's spelling of a component, or a unique prefix."""
    if (parts := components_of(value)) is None:
        raise NoComponent(f"$ operator is invalid for atomic vectors: there is no '{name}' to take")
    names, take = parts
    spelled = [python_spelling(each) for each in names]
    found = [at for at, each in enumerate(spelled) if each == name]
    if len({names[at] for at in found}) > 1:
        alike = listing(names[at] for at in found)
        raise NoComponent(f"'{name}' could be any of {alike}: use getElement(x, name)")
    if not found and isinstance(value, Result) and name in vars(value):
        return getattr(value, name)  # added after the fit, as `step` adds `anova`
    begun = [at for at, each in enumerate(spelled) if each.startswith(name)]
    if not found and len(begun) != 1:
        hint = did_you_mean(name, spelled) or f" It has: {listing(filter(None, spelled), 20)}."
        raise NoComponent(f"there is no column or component '{name}'.{hint}")
    return take((found or begun)[0])
