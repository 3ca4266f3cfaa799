"""Steps that take a point against `LANES` centres at once. Arrays by centre hold whole groups."""

from typing import Any

from llvmlite import ir
from numba import types
from numba.core import cgutils

from rlike.numerics.compiled import instruction
from rlike.numerics.lanes import lanes_at, measuring, spread

LANES = 8
_INDEX = ir.IntType(64)
_NUMBERS, _BITS = ir.VectorType(ir.DoubleType(), LANES), ir.VectorType(_INDEX, LANES)

measure_all = measuring(LANES)


def _is_lane_of(builder: Any, centre: Any, first: Any) -> Any:
    lane = spread(builder, builder.sub(centre, first), LANES)
    return builder.icmp_unsigned("==", lane, _BITS(list(range(LANES))))


def _marks(builder: Any, flags: Any) -> Any:
    return builder.zext(builder.bitcast(flags, ir.IntType(LANES)), _INDEX)


@instruction
def least_of(typing_context: Any, squares: Any, excluded: Any) -> Any:
    """The first of the nearest centres. That of an empty cluster is NaN, and never wins.

    Squares are compared by their bits, which sort as they do, with NaN last.
    """

    def generate(context: Any, builder: Any, signature: Any, arguments: Any) -> Any:
        array = context.make_array(squares)(context, builder, arguments[0])
        shape, name = ir.FunctionType(_INDEX, [_BITS]), f"llvm.vector.reduce.umin.v{LANES}i64"
        minimum = cgutils.get_or_insert_function(builder.module, shape, name)
        least, best = (cgutils.alloca_once_value(builder, _INDEX(start)) for start in (-1, 0))
        with cgutils.for_range_slice(builder, _INDEX(0), array.nitems, _INDEX(LANES)) as (first, _):
            bits = builder.load(lanes_at(builder, array, first, _BITS), align=8)
            bits = builder.or_(bits, builder.sext(_is_lane_of(builder, arguments[1], first), _BITS))
            lowest = builder.call(minimum, [bits])
            is_lowest = builder.icmp_unsigned("==", bits, spread(builder, lowest, LANES))
            found = builder.add(first, builder.cttz(_marks(builder, is_lowest), cgutils.true_bit))
            is_less = builder.icmp_unsigned("<", lowest, builder.load(least))
            for kept, value in ((least, lowest), (best, found)):
                builder.store(builder.select(is_less, value, builder.load(kept)), kept)
        return builder.load(best)

    return types.int64(squares, types.int64), generate


@instruction
def mark_rivals(
    typing_context: Any, squares: Any, factors: Any, first: Any, limit: Any, excluded: Any
) -> Any:
    """A bit for each centre of a group whose square times its factor is at most `limit`."""

    def generate(context: Any, builder: Any, signature: Any, arguments: Any) -> Any:
        arrays = (context.make_array(squares)(context, builder, each) for each in arguments[:2])
        groups = (
            builder.load(lanes_at(builder, a, arguments[2], _NUMBERS), align=8) for a in arrays
        )
        flags = builder.fcmp_ordered(
            "<=", builder.fmul(*groups), spread(builder, arguments[3], LANES)
        )
        for centre in cgutils.unpack_tuple(builder, arguments[4]):
            flags = builder.and_(flags, builder.not_(_is_lane_of(builder, centre, arguments[2])))
        return _marks(builder, flags)

    pair = types.UniTuple(types.int64, 2)
    return types.int64(squares, squares, types.int64, types.float64, pair), generate
