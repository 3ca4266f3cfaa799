"""The steps of LAPACK's dgesdd, with the threshold of R's LAPACK. Import it on first use.

dgesdd reduces a matrix to two diagonals, divides that into parts, and merges their decompositions.
A merge sets the signs of the vectors anew, but for those that barely touch the other part. "Barely"
is 64 rounding units in R's LAPACK, and 8 in older ones such as NumPy's.
"""

import ctypes
import math
from functools import cache
from typing import Any

import numpy as np
from scipy import LowLevelCallable
from scipy.linalg import cython_lapack, lapack

from rlike.errors import RlikeError
from rlike.numerics.singular import LARGEST_UNDIVIDED, Decomposition
from rlike.numerics.threads import one_blas_thread

_ROUNDING_UNIT = 2.0**-53
_BARELY = 64 * _ROUNDING_UNIT
_NEGLIGIBLE = 0.9 * _ROUNDING_UNIT
_BLOCK_WIDTH = 64


@one_blas_thread
def divided_svd(x: np.ndarray) -> Decomposition:
    """Scaling by a power of two changes no digit, and keeps every step clear of overflow."""
    exponent = math.frexp(max(x.max(), -x.min()))[1]
    left, values, right = _through_triangle(np.ldexp(x, -exponent))
    with np.errstate(over="ignore"):
        return left, np.ldexp(values, exponent), right


def _through_triangle(x: np.ndarray) -> Decomposition:
    """A matrix far from square is first replaced by the triangle of its QR."""
    if max(x.shape) < min(x.shape) * 11 // 6:
        return _through_two_diagonals(x)
    if len(x) > x.shape[1]:
        basis, triangle = np.linalg.qr(x)
        left, values, right = _through_two_diagonals(triangle)
        return basis @ left, values, right
    basis, triangle = np.linalg.qr(x.T)
    left, values, right = _through_two_diagonals(triangle.T)
    return left, values, right @ basis.T


def _through_two_diagonals(x: np.ndarray) -> Decomposition:
    (rows, columns), size = x.shape, min(x.shape)
    packed = np.array(x, float, order="F")
    diagonal, beside, left_factors, right_factors = np.zeros((4, size))
    length = (rows + columns + 2 * _BLOCK_WIDTH) * _BLOCK_WIDTH
    work = np.empty(length), length
    reflected = packed, rows
    _run("dgebrd", rows, columns, *reflected, diagonal, beside, left_factors, right_factors, *work)
    left, right = np.zeros((rows, size), order="F"), np.zeros((size, columns), order="F")
    decompose = _of_lower if rows < columns else _of_upper
    left[:size], values, right[:, :size] = decompose(diagonal, beside[:-1])
    _run("dormbr", *"QLN", rows, size, columns, *reflected, left_factors, left, rows, *work)
    _run("dormbr", *"PRT", size, columns, rows, *reflected, right_factors, right, size, *work)
    return left, values, right


def _of_lower(diagonal: np.ndarray, beside: np.ndarray) -> Decomposition:
    """Rotations of its rows move the second diagonal above the first."""
    rotations = []
    for at in range(len(beside)):
        cosine, sine, diagonal[at] = lapack.dlartg(diagonal[at], beside[at])
        beside[at], diagonal[at + 1] = sine * diagonal[at + 1], cosine * diagonal[at + 1]
        rotations.append([[cosine, -sine], [sine, cosine]])
    left, values, right = _of_upper(diagonal, beside)
    for at in reversed(range(len(beside))):
        left[at : at + 2] = rotations[at] @ left[at : at + 2]
    return left, values, right


def _of_upper(diagonal: np.ndarray, beside: np.ndarray) -> Decomposition:
    """The matrix falls apart wherever the second diagonal is negligible."""
    size, scale = len(diagonal), max(np.abs(diagonal).max(), np.abs(beside).max())
    diagonal, beside = diagonal * (1 / scale), beside * (1 / scale)
    diagonal = np.copysign(np.maximum(np.abs(diagonal), _NEGLIGIBLE), diagonal)
    left, values, right = np.zeros((size, size)), np.empty(size), np.zeros((size, size))
    ends = [*np.flatnonzero(np.abs(beside) < _NEGLIGIBLE) + 1, size]
    for start, end in zip([0, *ends], ends):
        span, depth = slice(start, end), int(math.log2((end - start) / (LARGEST_UNDIVIDED + 1)) + 1)
        parts = _of_part(diagonal[span], beside[start : end - 1], depth)
        left[span, span], values[span], right[span, span] = parts
    order = np.argsort(-values, kind="stable")
    return left[:, order], values[order] * scale, right[order]


def _of_part(diagonal: np.ndarray, beside: np.ndarray, depth: int) -> Decomposition:
    """Halves it `depth` times about a middle row. A part may have a column more than rows."""
    rows, columns = len(diagonal), len(beside) + 1
    left, values, right = np.eye(rows, order="F"), diagonal.copy(), np.eye(columns, order="F")
    work = np.empty(3 * columns * (columns + 2))
    if depth <= 0:
        sizes = columns - rows, rows, columns, rows, 0
        vectors = right, columns, left, rows, left, rows
        _run("dlasdq", "U", *sizes, values, np.append(beside, 0.0), *vectors, work)
        return left, values, right
    middle = rows // 2
    upper, lower = slice(middle), slice(middle + 1, None)
    upper_parts = _of_part(diagonal[upper], beside[upper], depth - 1)
    lower_parts = _of_part(diagonal[lower], beside[lower], depth - 1)
    left[upper, upper], values[upper], right[: middle + 1, : middle + 1] = upper_parts
    left[lower, lower], values[lower], right[lower, lower] = lower_parts
    links = diagonal[middle], beside[middle]
    # What barely touches is hidden from the merge, and put back wherever its vector has gone.
    touching = right[:rows, middle : middle + 2]
    limit = _BARELY * max(np.abs(values).max(), abs(links[1]))
    hidden = np.where(np.abs(touching * links) <= limit, touching, 0.0)
    hidden[middle] = 0
    touching -= hidden
    hidden = left @ hidden
    order = np.r_[values[upper].argsort(), 0, values[lower].argsort()].astype(np.intc) + 1
    shape = middle, rows - middle - 1, columns - rows
    work_spaces = np.empty(4 * columns, np.intc), work
    _run("dlasd1", *shape, values, *links, left, rows, right, columns, order, *work_spaces)
    touching += left.T @ hidden
    return left, values, right


def _run(routine: str, *arguments: Any) -> None:
    """Calls a LAPACK routine that SciPy offers only to compiled code."""
    failure = ctypes.c_int()
    _routine(routine)(*map(_reference, arguments), ctypes.byref(failure))
    if failure.value:
        raise RlikeError("the singular value decomposition did not converge")


def _reference(value: Any) -> Any:
    if isinstance(value, np.ndarray):
        return ctypes.c_void_p(value.ctypes.data)
    if isinstance(value, str):
        return value.encode()
    return ctypes.byref(ctypes.c_int(value) if isinstance(value, int) else ctypes.c_double(value))


@cache
def _routine(name: str) -> Any:
    exported = LowLevelCallable.from_cython(cython_lapack, name)
    opener = ctypes.PYFUNCTYPE(ctypes.c_void_p, ctypes.py_object, ctypes.c_char_p)
    address = opener(("PyCapsule_GetPointer", ctypes.pythonapi))
    return ctypes.CFUNCTYPE(None)(address(exported.function, exported.signature.encode()))
