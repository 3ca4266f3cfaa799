"""Compiled steps that all k-means algorithms share, and those of Lloyd and MacQueen.

`x` holds a point in each row. `centres` holds a centre in each column, padded to whole `LANES`.
The last bit of a distance can decide a cluster, so every sum runs in R's order.
"""

from typing import Any

import numpy as np
from llvmlite import ir
from numba import types
from numba.core import cgutils

from rlike.models.kmeans.solver import LANES
from rlike.numerics.compiled import inner_kernel, instruction, kernel


@instruction
def measure_all(typing_context: Any, x: Any, row: Any, centres: Any, squares: Any) -> Any:
    """Sets `squares` to the squared distances from one row to every centre.

    Numba will not vectorise so short a loop, so it is written with LLVM's own vectors, which each
    processor splits into whatever width it has. A lane is a centre: no sum changes its order.
    """

    def generate(context: Any, builder: Any, signature: Any, arguments: Any) -> None:
        points, means, out = (
            context.make_array(signature.args[at])(context, builder, arguments[at])
            for at in (0, 2, 3)
        )
        width, padded = cgutils.unpack_tuple(builder, means.shape)
        vector, index = ir.VectorType(ir.DoubleType(), LANES), padded.type
        point = builder.gep(points.data, [builder.mul(arguments[1], width)])

        def lanes_at(array: Any, position: Any) -> Any:
            return builder.bitcast(builder.gep(array.data, [position]), vector.as_pointer())

        total = cgutils.alloca_once(builder, vector)
        with cgutils.for_range_slice(builder, index(0), padded, index(LANES)) as (first, _):
            builder.store(vector(None), total)
            with cgutils.for_range(builder, width) as column:
                value, spread = builder.load(builder.gep(point, [column.index])), vector(None)
                for lane in range(LANES):
                    spread = builder.insert_element(spread, value, index(lane))
                position = builder.add(builder.mul(column.index, padded), first)
                gap = builder.fsub(spread, builder.load(lanes_at(means, position), align=8))
                builder.store(builder.fadd(builder.load(total), builder.fmul(gap, gap)), total)
            builder.store(builder.load(total), lanes_at(out, first), align=8)

    if not all(array.layout == "C" for array in (x, centres, squares)):
        return None
    return types.void(x, types.intp, centres, squares), generate


@inner_kernel
def least_of(squares: np.ndarray, count: int, excluded: int) -> int:
    """The first of the nearest centres. That of an empty cluster is NaN, and never wins."""
    best, least = 1 if excluded == 0 else 0, np.inf
    for centre in range(count):
        if squares[centre] < least and centre != excluded:
            best, least = centre, squares[centre]
    return best


@kernel
def assign(x: np.ndarray, centres: np.ndarray, count: int, homes: np.ndarray) -> bool:
    """Gives each point its nearest centre, and says whether any changed."""
    squares, changed = np.empty(centres.shape[1]), False
    for row in range(len(x)):
        measure_all(x, row, centres, squares)
        nearest = least_of(squares, count, -1)
        changed |= nearest != homes[row]
        homes[row] = nearest
    return changed


@kernel
def average(x: np.ndarray, homes: np.ndarray, centres: np.ndarray, sizes: np.ndarray) -> None:
    """Sets the sizes and the centres from the clusters' points."""
    sums = np.empty((len(sizes), x.shape[1]))
    sums.fill(0.0)
    sizes.fill(0)
    for row in range(len(x)):
        home = homes[row]
        sizes[home] += 1
        for column in range(x.shape[1]):
            sums[home, column] += x[row, column]
    for centre in range(len(sizes)):
        for column in range(x.shape[1]):
            centres[column, centre] = sums[centre, column] / sizes[centre]


@kernel
def add_squares(
    x: np.ndarray, homes: np.ndarray, centres: np.ndarray, step: int, sums: np.ndarray
) -> None:
    """Adds up the squares within each cluster, going down `step` columns at a time."""
    for first in range(0, x.shape[1], step):
        for row in range(len(x)):
            home = homes[row]
            total = sums[home]
            for column in range(first, first + step):
                gap = x[row, column] - centres[column, home]
                total += gap * gap
            sums[home] = total


@kernel
def macqueen_pass(x: np.ndarray, homes: np.ndarray, centres: np.ndarray, sizes: np.ndarray) -> bool:
    """Moves each point to its nearest centre, and both centres with it. Says if any moved."""
    squares, changed = np.empty(centres.shape[1]), False
    for row in range(len(x)):
        measure_all(x, row, centres, squares)
        old, new = np.int64(homes[row]), least_of(squares, len(sizes), -1)
        if new != old:
            changed, homes[row] = True, new
            sizes[old] -= 1
            sizes[new] += 1
            for column in range(x.shape[1]):
                centres[column, old] += (centres[column, old] - x[row, column]) / sizes[old]
                centres[column, new] += (x[row, column] - centres[column, new]) / sizes[new]
    return changed
