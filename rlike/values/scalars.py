"""R's constants, and the Python numbers that remember what R would."""

import math
from collections.abc import Callable
from typing import Any

import numpy as np

from rlike.errors import RlikeError
from rlike.printing.undefined import UNDEFINED, is_undefined

_ROUND = 100_000
"""A whole number prints alike as an integer and as a double, unless it is a multiple of this."""
_ARITHMETIC = [
    f"__{side}{name}__"
    for name in ("add", "sub", "mul", "truediv", "floordiv", "mod", "pow")
    for side in ("", "r")
] + ["__neg__", "__abs__"]


def truth_of(number: Any) -> bool:
    """The test of an `if`. Python would take NaN for True."""
    if number != number:
        raise RlikeError("missing value where TRUE/FALSE needed: ask is_na() first")
    return bool(number)


class Missing(float):
    """R's NA: a NaN that is neither true nor false, and gives NA when it is compared."""

    __hash__ = float.__hash__

    def __bool__(self) -> bool:
        return truth_of(self)

    def __and__(self, other: Any) -> Any:
        if not isinstance(other, int | float):
            return NotImplemented
        return False if other == 0 else self

    def __or__(self, other: Any) -> Any:
        if not isinstance(other, int | float):
            return NotImplemented
        return True if abs(other) > 0 else self

    __rand__, __ror__ = __and__, __or__


NA = Missing("nan")
NaN = Missing(UNDEFINED)
Inf = math.inf
pi = math.pi


class Integer(int):
    """A count or position. A plain `int` is a literal, which R takes for a double."""

    name: str | None = None
    is_position = False
    attributes: dict[str, Any] | None = None

    def __repr__(self) -> str:
        return int.__repr__(self) if self.name is None else _shown(self)

    __str__ = int.__repr__


class NamedFloat(float):
    """One element of a named vector."""

    name: str | None = None

    def __repr__(self) -> str:
        return _shown(self)

    __str__ = float.__repr__


class NamedMissing(NamedFloat, Missing):
    """A missing element of a named vector."""


def missing_like(number: float) -> Missing:
    return NaN if is_undefined(number) else NA


def named_float(number: float) -> NamedFloat:
    return NamedFloat(number) if number == number else NamedMissing(number)


def python_numbers(values: np.ndarray) -> list[Any]:
    """NumPy's `tolist` for a vector, with rlike's own NA and NaN."""
    items = values.tolist()
    if values.dtype == object or (values.dtype == float and np.isnan(values).any()):
        return [missing_like(x) if type(x) is float and x != x else x for x in items]
    if values.dtype.kind == "i" and len(items) and values.max() >= _ROUND:
        return [item if item % _ROUND else Integer(item) for item in items]
    return items


def _by_zero(operator: str, number: Any, other: Any) -> float:
    """R's Inf or NaN, where Python's own division would raise."""
    if number != number or other != other:
        return missing_like(number if number != number else other)
    with np.errstate(all="ignore"):
        value = float(getattr(np.float64, operator)(np.float64(number), float(other)))
    return value if value == value else NaN


def _keeping_name(operator: str, base: type) -> Callable[..., Any]:
    """As in R, the result takes the name of the first operand that has one."""
    operation = getattr(base, operator)

    def method(self: Any, *other: Any) -> Any:
        try:
            value = operation(self, *other)
        except ZeroDivisionError:
            value = _by_zero(operator, self, *other)
        if self.name is None:
            is_whole = type(value) is int and all(type(each) is Integer for each in other)
            return Integer(value) if is_whole else value
        if type(value) not in (int, float, Missing):
            return value
        named = Integer(value) if type(value) is int else named_float(value)
        named.name = self.name
        return named

    return method


def _staying_missing(operator: str) -> Callable[..., Any]:
    operation = getattr(float, operator)

    def method(self: Any, *other: Any) -> Any:
        try:
            value = operation(self, *other)
        except ZeroDivisionError:
            return self
        return value if value == value else self

    return method


def _compared_with_missing(operator: str) -> Callable[..., Any]:
    operation = getattr(float, operator)

    def method(self: Any, other: Any) -> Any:
        # `x != x` stays Python's test for NaN.
        is_value = isinstance(other, int | float | str) and other is not self
        return NA if is_value else operation(self, other)

    return method


for _operator in ("__eq__", "__ne__", "__lt__", "__le__", "__gt__", "__ge__"):
    setattr(Missing, _operator, _compared_with_missing(_operator))
for _operator in _ARITHMETIC:
    setattr(Integer, _operator, _keeping_name(_operator, int))
    setattr(NamedFloat, _operator, _keeping_name(_operator, float))
    setattr(Missing, _operator, _staying_missing(_operator))


def _shown(value: Any) -> str:
    from rlike.values.display import printed

    return "\n".join(printed(value))
