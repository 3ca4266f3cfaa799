"""R's lists: the base of every fit and summary, and the plain list."""

from collections.abc import Callable, Iterable, Iterator, Mapping
from functools import cached_property, partial
from typing import Any, ClassVar, TypeVar

import numpy as np
import pandas as pd

from rlike.deferring import load_if_deferred
from rlike.errors import RlikeError, did_you_mean
from rlike.language.deparser import backticked
from rlike.language.spelling import python_spelling
from rlike.printing.text import MAX_PRINT, omitted_line
from rlike.values.atomic import labels
from rlike.values.subscripts import is_single, locate

Generic = TypeVar("Generic", bound=Callable[..., Any])
_GENERICS: dict[str, Callable[..., Any]] = {}


class NoComponent(RlikeError, AttributeError):
    """Also an AttributeError, so that `hasattr`, pickle and editors see what they expect."""


def also_a_method(generic: Generic) -> Generic:
    """Lets `fit.generic(...)` stand for `generic(fit, ...)`, also from a layer above the fit's."""
    _GENERICS[generic.__name__] = generic
    return generic


class Result:
    """What R returns as a classed list: components are attributes, and generics are methods.

    A subclass lists its R components in `component_names`, and overrides `printed` where R has a
    print method.
    """

    component_names: ClassVar[tuple[str, ...]] = ()
    r_class: ClassVar[tuple[str, ...]] = ("list",)

    def __init_subclass__(cls) -> None:
        # What is computed on first use overflows in silence too, as inside an `r_function`.
        for member in vars(cls).values():
            if isinstance(member, cached_property):
                member.func = np.errstate(all="ignore")(member.func)

    def components(self) -> list[tuple[str, Any]]:
        return [(name, getattr(self, python_spelling(name))) for name in self.names()]

    def names(self) -> list[str]:
        return list(self.component_names)

    def printed(self, digits: int | None = None) -> list[str]:
        """The lines that R's `print` gives. `show` passes its options here."""
        return list_lines(self.components(), digits)

    @np.errstate(all="ignore")
    def __repr__(self) -> str:
        return "\n".join(self.printed())

    def __getattr__(self, prefix: str) -> Any:
        """R's `$` takes a unique prefix."""
        if prefix.startswith("_") or hasattr(type(self), prefix):
            return object.__getattribute__(self, prefix)
        known = [python_spelling(name) for name in self.names()]
        if prefix not in known and self.r_class != Result.r_class:
            load_if_deferred(prefix)
            if prefix in _GENERICS:
                return partial(_GENERICS[prefix], self)
        found = [name for name in known if name.startswith(prefix) and name != prefix]
        if len(found) != 1 or prefix in known:
            hint = did_you_mean(prefix, known) or f" It has: {', '.join(known)}."
            raise NoComponent(f"this {self.r_class[0]} has no component '{prefix}'.{hint}")
        return getattr(self, found[0])

    def __getitem__(self, name: str) -> Any:
        if not isinstance(name, str):
            raise RlikeError("take a component by its name, or by position with ix(x)[i]")
        return getattr(self, python_spelling(name))

    def __iter__(self) -> Iterator[Any]:
        return (value for _, value in self.components())


class RList(Result):
    """A plain R list. Give it R's names, such as `se.fit`; "" leaves a component unnamed."""

    def __init__(self, items: Mapping[str, Any] | Iterable[tuple[str, Any]] = ()) -> None:
        pairs = list(items.items() if isinstance(items, Mapping) else items)
        object.__setattr__(self, "_items", pairs)

    def components(self) -> list[tuple[str, Any]]:
        return list(self._items)

    def names(self) -> list[str]:
        return [name for name, _ in self._items]

    def __getattr__(self, name: str) -> Any:
        for known, value in self.__dict__.get("_items", ()):
            if python_spelling(known) == name:
                return value
        return super().__getattr__(name)

    def __setattr__(self, name: str, value: Any) -> None:
        self[name] = value

    def __setitem__(self, name: str, value: Any) -> None:
        for at, (known, _) in enumerate(self._items):
            if python_spelling(known) == python_spelling(name):
                self._items[at] = (known, value)
                return
        self._items.append((name, value))

    def __len__(self) -> int:
        return len(self._items)

    def __dir__(self) -> list[str]:
        return [python_spelling(name) for name in self.names() if name]

    def copy(self) -> "RList":
        return RList(self._items)

    def assign(self, keys: tuple[Any, ...], value: Any) -> None:
        """R's `[[<-`: one component by name or position, or a new one just past the end."""
        if len(keys) == 1 and isinstance(keys[0], str):
            self[keys[0]] = value
        elif len(keys) != 1 or not is_single(keys[0]):
            raise RlikeError("a list's components are assigned one at a time, by name or position")
        elif (at := locate(keys[0], len(self) + 1)[0]) == len(self):
            self._items.append(("", value))
        else:
            self._items[at] = (self._items[at][0], value)

    def subscript(self, keys: tuple[Any, ...], drop: bool) -> "RList":
        if len(keys) != 1:
            raise RlikeError("incorrect number of dimensions: a list takes one subscript")
        return RList(self._items[at] for at in locate(keys[0], len(self), labels(self.names())))


def list_items(value: Any) -> list[tuple[str, Any]] | None:
    """The components of whatever R would hold as a plain list; None for anything else."""
    if isinstance(value, Mapping):
        return [(str(name), item) for name, item in value.items()]
    if isinstance(value, Result) and type(value).printed is Result.printed:
        return value.components()
    if isinstance(value, list | tuple) and not (value and all(map(pd.api.types.is_scalar, value))):
        return [("", item) for item in value]
    return None


def list_lines(
    items: list[tuple[str, Any]], digits: int | None, prefix: str = "", **options: Any
) -> list[str]:
    from rlike.values.display import printed

    lines, count = [], len(items) if len(items) <= MAX_PRINT + 1 else MAX_PRINT
    for position, (name, value) in enumerate(items[:count], start=1):
        tag = f"{prefix}${backticked(name)}" if name else f"{prefix}[[{position}]]"
        inner = list_items(value)
        if inner is None:
            body = printed(value, digits, **({} if isinstance(value, Result) else options))
        else:
            body = list_lines(inner, digits, tag, **options)
        lines += [tag, *body, ""]
    if count < len(items):
        lines.append(omitted_line(f"{len(items) - count} entries"))
    return lines or ["list()"]
