"""R's constants, and the Python numbers that remember what R would."""

import math
from collections.abc import Callable
from typing import Any

NA = math.nan
Inf = math.inf
pi = math.pi


class Integer(int):
    """A count or position. A plain `int` is a literal, which R takes for a double."""

    name: str | None = None
    is_position = False

    def __repr__(self) -> str:
        return int.__repr__(self) if self.name is None else _shown(self)

    __str__ = int.__repr__


class NamedFloat(float):
    """One element of a named vector."""

    name: str | None = None

    def __repr__(self) -> str:
        return _shown(self)

    __str__ = float.__repr__


def _keeping_name(operator: str, base: type) -> Callable[..., Any]:
    """As in R, the result takes the name of the first operand that has one."""
    operation = getattr(base, operator)

    def method(self: Any, *other: Any) -> Any:
        value = operation(self, *other)
        if self.name is None or type(value) not in (int, float):
            return value
        named = Integer(value) if type(value) is int else NamedFloat(value)
        named.name = self.name
        return named

    return method


for _kind, _base in ((Integer, int), (NamedFloat, float)):
    for _name in ("add", "sub", "mul", "truediv", "floordiv", "mod", "pow"):
        for _operator in (f"__{_name}__", f"__r{_name}__"):
            setattr(_kind, _operator, _keeping_name(_operator, _base))
    for _operator in ("__neg__", "__abs__"):
        setattr(_kind, _operator, _keeping_name(_operator, _base))


def _shown(value: Any) -> str:
    from rlike.values.display import printed

    return "\n".join(printed(value))
