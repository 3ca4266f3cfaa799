"""R's classed vectors and matrices, such as distances: numbers with methods of their own."""

from collections.abc import Iterator
from typing import Any

import numpy as np

from rlike.values.atomic import Atomic
from rlike.values.containers import RValue
from rlike.values.operators import apply_ufunc
from rlike.values.results import Result
from rlike.values.wrapping import wrap_copy


class ClassedNumbers(RValue, Result):
    """Prints and summarises as a `Result`, but computes and is indexed as its `as_atomic()`."""

    def as_atomic(self) -> Atomic:
        raise NotImplementedError

    def __array__(self, dtype: Any = None, copy: bool | None = None) -> np.ndarray:
        return np.array(self.as_atomic().values, dtype, copy=copy)

    def __array_ufunc__(self, ufunc: np.ufunc, method: str, *inputs: Any, **options: Any) -> Any:
        return apply_ufunc(ufunc, method, inputs, options)

    def __len__(self) -> int:
        return len(self.as_atomic())

    def __iter__(self) -> Iterator[Any]:
        return iter(self.as_atomic().values.tolist())

    def __getitem__(self, key: Any) -> Any:
        return wrap_copy(self.as_atomic().but(attributes=None))[key]
