"""How rlike compiles its loops. Only modules that load on first use may import this one."""

import sys
import threading
from collections.abc import Callable
from typing import Any, TypeVar, cast

import numba
import numpy as np
from llvmlite import ir
from numba.core import cgutils, event
from numba.extending import intrinsic

from rlike.printing.progress import is_in_report

Function = TypeVar("Function", bound=Callable[..., Any])


def kernel_with(**options: Any) -> Callable[[Function], Function]:
    """`kernel` with further numba options, such as `inline="always"`."""

    def compile_lazily(function: Function) -> Function:
        # Without the GIL, threads can share the work; NumPy's error model divides as C does.
        # No kernel is called through a C pointer, so none compiles an entry for one.
        settings: dict[str, Any] = {"nogil": True, "error_model": "numpy", "no_cfunc_wrapper": True}
        settings |= options
        try:
            return cast(Function, numba.njit(cache=True, **settings)(function))
        except RuntimeError:  # numba found nowhere to write its cache
            return cast(Function, numba.njit(**settings)(function))

    return compile_lazily


kernel = kernel_with()


def instruction(typing: Callable[..., Any]) -> Callable[..., Any]:
    """numba's `intrinsic`: a step written in LLVM's terms, which kernels call without a context."""
    return intrinsic(typing)


@instruction
def prefetch(typing_context: Any, array: Any, position: Any) -> Any:
    """Asks for an element ahead of its use. LLVM drops the hint where a processor has none."""

    def generate(context: Any, builder: Any, signature: Any, arguments: Any) -> None:
        data = context.make_array(array)(context, builder, arguments[0]).data
        address = builder.bitcast(builder.gep(data, [arguments[1]]), cgutils.voidptr_t)
        word = ir.IntType(32)
        shape = ir.FunctionType(ir.VoidType(), [address.type, word, word, word])
        hint = builder.module.declare_intrinsic("llvm.prefetch", [address.type], shape)
        builder.call(hint, [address, word(0), word(3), word(1)])

    return numba.types.void(array, position), generate


INNER = {"_nrt": False, "no_cpython_wrapper": True}
inner_kernel = kernel_with(**INNER)
"""For what only other kernels call, and that makes no array. It is quicker to compile, and to
call, since it has no entry from Python and counts no references."""
inlined_kernel = kernel_with(inline="always")
"""For a large step with one caller. Compiled apart, all that it calls would be optimised twice."""


@inner_kernel
def bits_of(value: float) -> int:
    """Those of positive numbers sort as they do, and maxima of integers vectorise."""
    return np.float64(value).view(np.int64)  # type: ignore[return-value]


@inner_kernel
def from_bits(bits: int) -> float:
    return np.int64(bits).view(np.float64)


class _CompilationNotice(event.Listener):
    """Says once why the first call is slow. Loading from the cache raises no such event."""

    unsaid = threading.Lock()

    def on_start(self, happening: Any) -> None:
        module = happening.data["dispatcher"].py_func.__module__
        is_ours = str(module).startswith("rlike.")
        if is_ours and not is_in_report() and self.unsaid.acquire(blocking=False):
            print("rlike: compiling for this machine; later runs start at once.", file=sys.stderr)

    def on_end(self, happening: Any) -> None:
        pass


event.register("numba:compile", _CompilationNotice())
