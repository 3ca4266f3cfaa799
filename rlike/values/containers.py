"""The vectors, matrices and factors that users hold: NumPy's and pandas' own, with R's manners.

They print as R does and compute by position. Whatever pandas' methods return is plain pandas.
"""

from collections.abc import Callable, Iterator
from functools import cache
from typing import Any, Self

import numpy as np
import pandas as pd

from rlike.errors import RlikeError
from rlike.values.scalars import python_numbers, truth_of

Marks = dict[str, Any]
"""The fields of an `Atomic` that the container itself cannot hold."""


@cache
def _operators() -> Any:
    """That module builds on this one. An import at each use would outweigh the arithmetic."""
    from rlike.values import operators

    return operators


def _operator(symbol: str, reflected: bool = False) -> Callable[[Any, Any], Any]:
    def method(self: Any, other: Any) -> Any:
        operands = (other, self) if reflected else (self, other)
        return _operators().apply_operator(symbol, *operands)

    return method


def _unary_operator(symbol: str) -> Callable[[Any], Any]:
    def method(self: Any) -> Any:
        return _operators().apply_unary_operator(symbol, self)

    return method


class RValue:
    """R's operators and printing. In-place forms rebind, as `x <- x + 1` does."""

    # Above a DataFrame's 4000, so that `frame - result` comes to us and is not aligned by label.
    __pandas_priority__ = 5000
    _marks: Marks = {}  # noqa: RUF012  (replaced whole, never changed)

    __add__ = __iadd__ = _operator("+")
    __sub__ = __isub__ = _operator("-")
    __mul__ = __imul__ = _operator("*")
    __truediv__ = __itruediv__ = _operator("/")
    __floordiv__ = __ifloordiv__ = _operator("%/%")
    __mod__ = __imod__ = _operator("%%")
    __pow__ = __ipow__ = _operator("^")
    __matmul__ = __imatmul__ = _operator("%*%")
    __and__ = __iand__ = _operator("&")
    __or__ = __ior__ = _operator("|")
    __xor__ = __ixor__ = _operator("xor")
    __radd__, __rsub__ = _operator("+", True), _operator("-", True)
    __rmul__, __rtruediv__ = _operator("*", True), _operator("/", True)
    __rfloordiv__, __rmod__ = _operator("%/%", True), _operator("%%", True)
    __rpow__, __rmatmul__ = _operator("^", True), _operator("%*%", True)
    __rand__, __ror__, __rxor__ = _operator("&", True), _operator("|", True), _operator("xor", True)
    __eq__ = _operator("==")  # type: ignore[assignment]
    __ne__ = _operator("!=")  # type: ignore[assignment]
    __lt__, __le__, __gt__, __ge__ = map(_operator, ("<", "<=", ">", ">="))
    __neg__, __invert__, __abs__ = map(_unary_operator, ("-", "!", "abs"))

    def __bool__(self: Any) -> bool:
        """One value can be the test of an `if`, as in R."""
        if self.size != 1:
            problem = "the condition has length > 1" if self.size else "argument is of length zero"
            raise RlikeError(f"{problem}: it must be one TRUE or FALSE, as from any_() or all_()")
        return truth_of(np.asarray(self).item())

    def __repr__(self) -> str:
        from rlike.values.display import printed

        return "\n".join(printed(self))

    __str__ = __repr__

    def _repr_html_(self) -> None:
        """Notebooks then show R's text, not pandas' table."""

    def _repr_latex_(self) -> None:
        """The same holds when a page is rendered to PDF."""


class Array(RValue, np.ndarray):  # type: ignore[misc]
    """A vector or matrix without names."""

    def __array_wrap__(self, array: Any, context: Any = None, return_scalar: bool = False) -> Any:
        return np.asarray(array)[()] if array.ndim == 0 else array.view(Array)

    def __array_function__(self, function: Any, types: Any, args: Any, kwargs: Any) -> Any:
        # NumPy's functions count on its own broadcasting, so they get plain arrays.
        return function(*_plain(args), **{key: _plain(value) for key, value in kwargs.items()})

    def __getitem__(self, key: Any) -> Any:
        return super().__getitem__(_python_key(key))

    def __setitem__(self, key: Any, value: Any) -> None:
        super().__setitem__(_python_key(key), value)

    def __iter__(self) -> Iterator[Any]:
        return iter(python_numbers(self)) if self.ndim == 1 else super().__iter__()

    def __float__(self) -> float:
        return float(self._only())

    def __int__(self) -> int:
        return int(self._only())

    def __format__(self, specification: str) -> str:
        return format(self._only(), specification) if specification else repr(self)

    def _only(self) -> Any:
        if self.size != 1:
            raise TypeError(f"one number is needed here, not {self.size}")
        return self.item()

    def __reduce__(self) -> tuple[Any, ...]:
        return marked_array, (np.asarray(self), self._marks)

    def __deepcopy__(self, memo: Any) -> "Array":
        return self.copy()

    def copy(self, order: Any = "C") -> "Array":
        return marked_array(np.array(self, order=order), self._marks)

    __copy__ = copy

    def reshape(self, *shape: Any, **options: Any) -> np.ndarray:  # type: ignore[override]
        """Plain, because pandas reshapes what it stores, and frames must stay plain pandas."""
        return np.asarray(self).reshape(*shape, **options)


def marked_array(values: np.ndarray, marks: Marks) -> Array:
    array = values.view(Array)
    if marks:
        array._marks = marks
    return array


def _plain(value: Any) -> Any:
    if type(value) in (list, tuple):
        return type(value)(_plain(item) for item in value)
    return np.asarray(value) if isinstance(value, Array) else value


def _python_key(key: Any) -> Any:
    for part in key if isinstance(key, tuple) else (key,):
        marks = part._marks if isinstance(part, RValue) else {}
        if marks.get("positions") or (isinstance(part, int) and getattr(part, "is_position", 0)):
            raise RlikeError(
                "these positions count from 1, as in R, but Python's [] counts from 0: "
                "write ix(x)[...]"
            )
    return key


class _Labelled(RValue):
    _metadata = ["_name", "_marks"]  # noqa: RUF012  (pandas pickles what is listed here)

    def __array_ufunc__(self, ufunc: np.ufunc, method: str, *inputs: Any, **options: Any) -> Any:
        from rlike.values.operators import apply_ufunc

        return apply_ufunc(ufunc, method, inputs, options)

    def __getitem__(self, key: Any) -> Any:
        return super().__getitem__(_python_key(key))  # type: ignore[misc]

    def __setitem__(self, key: Any, value: Any) -> None:
        super().__setitem__(_python_key(key), value)  # type: ignore[misc]

    def copy(self, deep: bool = True) -> Self:
        twin = type(self)(super().copy(deep))  # type: ignore[misc,call-arg]
        twin._marks = self._marks
        return twin


class Vector(_Labelled, pd.Series):  # type: ignore[misc]
    """A named vector, or a one-way table."""

    def __float__(self) -> float:
        return float(self.item())


class Matrix(_Labelled, pd.DataFrame):  # type: ignore[misc]
    """A matrix with names, or a two-way table."""

    _metadata = ["_marks"]  # noqa: RUF012


class Factor(RValue, pd.Categorical):  # type: ignore[misc]
    """A factor without names. It has no index, so it joins any frame by position."""

    @property
    def cat(self) -> Self:
        """Lets `f.cat.categories` read as it does for a frame's column."""
        return self

    def __getitem__(self, key: Any) -> Any:
        return super().__getitem__(_python_key(key))

    def copy(self, order: Any = "C") -> pd.Categorical:
        """Plain, because pandas copies what it stores, and frames must stay plain pandas."""
        return pd.Categorical.from_codes(self.codes.copy(), dtype=self.dtype)
