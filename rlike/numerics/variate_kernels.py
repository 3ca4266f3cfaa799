"""Compiles the plain-Python loops of the random stream, so that each is written only once."""

import inspect
from collections.abc import Callable
from typing import Any

from numba.extending import overload, register_jitable

from rlike.numerics import count_variates, normal_quantile, stream_kernels, variates, weighted_picks

_INNER: Any = {"_nrt": False, "forceinline": True, "error_model": "numpy"}


@overload(variates.uniform, jit_options=_INNER)
def _uniform(source: Any) -> Callable[..., float]:
    def from_state(source: Any) -> float:
        return stream_kernels.uniform(source)

    return from_state


@overload(weighted_picks.index_below, jit_options=_INNER)
def _index_below(source: Any, bound: int) -> Callable[..., int]:
    def from_state(source: Any, bound: int) -> int:
        return stream_kernels.index_below(source, bound)

    return from_state


def _let_kernels_call(module: Any) -> None:
    for _, function in inspect.getmembers(module, inspect.isfunction):
        replaced = function in (variates.uniform, weighted_picks.index_below)
        if function.__module__ == module.__name__ and not replaced:
            register_jitable(**_INNER)(function)


for _module in (normal_quantile, variates, count_variates, weighted_picks):
    _let_kernels_call(_module)

compiled = stream_kernels.drawing_kernel
