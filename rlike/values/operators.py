"""Python's operators and NumPy's ufuncs on users' values, handed to R's arithmetic."""

from typing import Any

import numpy as np
import pandas as pd

from rlike.values.arithmetic import ARITHMETIC, COMPARISONS, align, operate, operate_unary
from rlike.values.atomic import Atomic
from rlike.values.containers import RValue
from rlike.values.frames import is_frame, read_matrix
from rlike.values.reading import read, read_array
from rlike.values.scalars import Integer
from rlike.values.wrapping import wrap

_COMMON_OPERANDS = (RValue, float, int, pd.Series)
_SYMBOLS: dict[Any, str] = {ufunc: symbol for symbol, ufunc in ARITHMETIC.items()}
_SYMBOLS |= {ufunc: symbol for symbol, ufunc in COMPARISONS.items()}
_SYMBOLS |= {np.matmul: "%*%", np.bitwise_and: "&", np.bitwise_or: "|"}


def apply_operator(symbol: str, left: Any, right: Any) -> Any:
    if not (_is_operand(left) and _is_operand(right)):
        return NotImplemented
    result = operate(symbol, _operand(left, symbol), _operand(right, symbol))
    if result.values.ndim == 2 and symbol in ARITHMETIC:
        frame = left if is_frame(left) else right if is_frame(right) else None
        if isinstance(frame, pd.DataFrame):
            return pd.DataFrame(result.values, index=frame.index, columns=frame.columns)
    return wrap(result)


def _is_operand(value: Any) -> bool:
    """Other objects, such as `None` or `pytest.approx`, keep their own operators."""
    kind = type(value)
    return (
        isinstance(value, _COMMON_OPERANDS)
        or np.isscalar(value)
        or value is pd.NA
        or any(hasattr(kind, trait) for trait in ("__iter__", "as_atomic", "toordinal"))
    )


def _operand(value: Any, symbol: str) -> Atomic:
    # Positions shifted by a whole number stay integers, so that NumPy can index with them.
    if type(value) is int and symbol in ("+", "-", "%%", "%/%") and abs(value) < 2**31:
        value = Integer(value)
    return read_matrix(value) if is_frame(value) else read(value)


def apply_unary_operator(symbol: str, operand: Any) -> Any:
    return wrap(operate_unary(symbol, read(operand)))


def apply_ufunc(ufunc: np.ufunc, method: str, inputs: tuple[Any, ...], options: Any) -> Any:
    if method != "__call__" or options or ufunc.nout != 1:
        plain = [np.asarray(each) if isinstance(each, RValue) else each for each in inputs]
        return getattr(ufunc, method)(*plain, **options)
    if ufunc in _SYMBOLS:
        return apply_operator(_SYMBOLS[ufunc], *inputs)
    arrays, model = align([_operand(each, "") for each in inputs])
    result = read_array(ufunc(*arrays), "result")
    return wrap(model.holding(result.values, result.kind))
