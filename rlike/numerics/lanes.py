"""Short loops that numba will not vectorise, written with LLVM's own vectors.

Each processor splits these into whatever width it has. Import this on first use.
"""

from collections.abc import Callable
from typing import Any

from llvmlite import ir
from numba import types
from numba.core import cgutils

from rlike.numerics.compiled import instruction

MASK_LANES = 64


def spread(builder: Any, value: Any, lanes: int) -> Any:
    single = builder.insert_element(ir.VectorType(value.type, 1)(None), value, cgutils.int32_t(0))
    return builder.shuffle_vector(single, single, ir.VectorType(cgutils.int32_t, lanes)(None))


def lanes_at(builder: Any, array: Any, position: Any, vector: Any) -> Any:
    return builder.bitcast(builder.gep(array.data, [position]), vector.as_pointer())


def measuring(lanes: int) -> Callable[..., None]:
    """A step `(x, row, others, squares)` that sets the squared distances from one row of `x`.

    `others` holds a point in each column, padded to whole `lanes`. A lane is a point, so each sum
    runs from the first variable to the last, as in R.
    """

    def generate(context: Any, builder: Any, signature: Any, arguments: Any) -> None:
        x, others, squares = (
            context.make_array(signature.args[at])(context, builder, arguments[at])
            for at in (0, 2, 3)
        )
        width, padded = cgutils.unpack_tuple(builder, others.shape)
        vector, index = ir.VectorType(ir.DoubleType(), lanes), padded.type
        point = builder.gep(x.data, [builder.mul(arguments[1], width)])
        total = cgutils.alloca_once(builder, vector)
        with cgutils.for_range_slice(builder, index(0), padded, index(lanes)) as (first, _):
            builder.store(vector(None), total)
            with cgutils.for_range(builder, width) as column:
                own = spread(builder, builder.load(builder.gep(point, [column.index])), lanes)
                position = builder.add(builder.mul(column.index, padded), first)
                theirs = builder.load(lanes_at(builder, others, position, vector), align=8)
                gap = builder.fsub(own, theirs)
                builder.store(builder.fadd(builder.load(total), builder.fmul(gap, gap)), total)
            builder.store(builder.load(total), lanes_at(builder, squares, first, vector), align=8)

    @instruction
    def measure(typing_context: Any, x: Any, row: Any, others: Any, squares: Any) -> Any:
        if not all(array.layout == "C" for array in (x, others, squares)):
            return None
        return types.void(x, types.intp, others, squares), generate

    return measure


@instruction
def marks_at_most(typing_context: Any, values: Any, start: Any, limit: Any) -> Any:
    """A bit for each of the `MASK_LANES` values from flat place `start` that is at most `limit`."""

    def generate(context: Any, builder: Any, signature: Any, arguments: Any) -> Any:
        array = context.make_array(values)(context, builder, arguments[0])
        vector = ir.VectorType(arguments[2].type, MASK_LANES)
        loaded = builder.load(lanes_at(builder, array, arguments[1], vector), align=4)
        is_within = builder.fcmp_ordered("<=", loaded, spread(builder, arguments[2], MASK_LANES))
        return builder.bitcast(is_within, ir.IntType(MASK_LANES))

    if values.layout != "C":
        return None
    return types.int64(values, types.intp, values.dtype), generate


@instruction
def first_mark(typing_context: Any, marks: Any) -> Any:
    """The place of the lowest bit that is set. `marks &= marks - 1` clears it."""

    def generate(context: Any, builder: Any, signature: Any, arguments: Any) -> Any:
        return builder.cttz(arguments[0], cgutils.false_bit)

    return types.int64(types.int64), generate
