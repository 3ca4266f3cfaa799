"""R's operators. Where Python's own would differ on these operands, `ix` lends them R's."""

import ast
import math
from typing import TYPE_CHECKING

from rlike.language.syntax import Apply, Constant, Name, Node, call
from rlike.porting import conditions, python
from rlike.porting.facts import FRAME_OR_OTHER, SCALAR, UNKNOWN, VECTOR, Fact, Kind, Value
from rlike.porting.sugar import bare, function_of, is_call

if TYPE_CHECKING:
    from rlike.porting.porter import Porter

_ARITHMETIC: dict[str, ast.operator] = {"+": ast.Add(), "-": ast.Sub(), "*": ast.Mult()}
_ARITHMETIC |= {"/": ast.Div(), "^": ast.Pow(), "%%": ast.Mod(), "%/%": ast.FloorDiv()}
_ARITHMETIC |= {"%*%": ast.MatMult(), "&": ast.BitAnd(), "|": ast.BitOr()}
COMPARISONS: dict[str, ast.cmpop] = {"==": ast.Eq(), "!=": ast.NotEq(), "<": ast.Lt()}
COMPARISONS |= {"<=": ast.LtE(), ">": ast.Gt(), ">=": ast.GtE()}
_KEEPING_INTEGERS = ("+", "-", "%%", "%/%")
_AS_FUNCTIONS = {":": "seq", "%in%": "is_element", "%o%": "outer"}
BINARY = frozenset({*_ARITHMETIC, *COMPARISONS, *_AS_FUNCTIONS, "&&", "||"})
UNARY = frozenset({"-", "+", "!"})


def binary(porter: "Porter", node: Apply, is_plain: bool | None = None) -> Value:
    """For the test of an `if`, `is_plain` says whether Python's own operator will do."""
    symbol, (first, second) = node.head, node.operands
    if symbol in _AS_FUNCTIONS:
        ends = porter.argument(first), porter.argument(second)
        is_vector = symbol != "%in%" or ends[0].fact.kind == Kind.VECTOR
        tree = porter.call(_AS_FUNCTIONS[symbol], *(end.tree for end in ends))
        return Value(tree, VECTOR if is_vector else UNKNOWN)
    if symbol in ("&&", "||"):
        return Value(conditions.chain(porter, node), SCALAR)
    left, right = porter.value(first), porter.value(second)
    if is_plain is None:
        is_plain = not _differs_from_r(node, left.fact, right.fact)
    if not is_plain and Kind.VECTOR not in (left.fact.kind, right.fact.kind):
        left = Value(porter.ix(left.tree), left.fact)
    elif right.fact.kind == Kind.VECTOR and _gives_vector(second):
        left = _as_plain_column(porter, first, left)
    elif left.fact.kind == Kind.VECTOR and _gives_vector(first):
        right = _as_plain_column(porter, second, right)
    if porter.survey.asks_types and symbol in _KEEPING_INTEGERS:
        left, right = _as_double(left, right.fact), _as_double(right, left.fact)
    fact = _combined(symbol, left.fact, right.fact)
    if symbol in COMPARISONS:
        return Value(ast.Compare(left.tree, [COMPARISONS[symbol]], [right.tree]), fact)
    return Value(ast.BinOp(left.tree, _ARITHMETIC[symbol], right.tree), fact)


def _as_double(value: Value, other: Fact) -> Value:
    """A vector of integers stays one beside Python's `1`, but not beside R's."""
    tree = value.tree
    if (
        (other.kind == Kind.VECTOR or other.many)
        and isinstance(tree, ast.Constant)
        and type(tree.value) is int
    ):
        return value._replace(tree=python.constant(float(tree.value)))
    return value


def _gives_vector(node: Node) -> bool:
    return is_call(node, "predict", "fitted", "residuals")


def _as_plain_column(porter: "Porter", node: Node, value: Value) -> Value:
    """Beside one of rlike's results, a plain column goes by position too."""
    is_column = isinstance(node, Apply) and node.head == "$" and isinstance(node.operands[0], Name)
    return porter.argument(node) if is_column else value


def _differs_from_r(node: Apply, left: Fact, right: Fact) -> bool:
    symbol, kinds = node.head, {left.kind, right.kind}
    if kinds & {Kind.FRAME, Kind.FRAME_OR_OTHER}:
        return symbol not in _ARITHMETIC or symbol == "%*%" or Kind.SCALAR not in kinds
    if symbol in ("&", "|"):
        return not all(is_call(bare(side), *COMPARISONS, "&", "|", "!") for side in node.operands)
    if symbol in COMPARISONS:
        # Python compares text by code point, and NaN as False.
        orders_text = (left.text or right.text) and symbol not in ("==", "!=")
        return orders_text or not (left.many or right.many)
    # Python would join or repeat text, and make an NA of `Inf - Inf`.
    sides = [bare(side) for side in node.operands]
    if (
        left.text
        or right.text
        or any(isinstance(x, Constant) and x.value == math.inf for x in sides)
    ):
        return True
    divisor = sides[1]
    divides_by_zero = isinstance(divisor, Constant) and divisor.value == 0
    return symbol in ("/", "%%", "%/%") and divides_by_zero


def _combined(symbol: str, left: Fact, right: Fact) -> Fact:
    kinds = {left.kind, right.kind}
    if Kind.FRAME in kinds:
        return VECTOR if symbol in (*COMPARISONS, "&", "|", "%*%") else Fact(Kind.FRAME)
    if Kind.FRAME_OR_OTHER in kinds:
        return FRAME_OR_OTHER
    if Kind.VECTOR in kinds:
        return VECTOR
    return SCALAR if kinds == {Kind.SCALAR} else Fact(many=left.many or right.many)


def unary(porter: "Porter", node: Apply) -> Value:
    operand = porter.value(node.operands[0])
    kind = operand.fact.kind
    if node.head != "!":
        sign = ast.USub() if node.head == "-" else ast.UAdd()
        return Value(ast.UnaryOp(sign, operand.tree), operand.fact.computed())
    # In Python, ~True is -2.
    tree = operand.tree if kind == Kind.VECTOR else porter.ix(operand.tree)
    return Value(
        ast.UnaryOp(ast.Invert(), tree), VECTOR if kind == Kind.FRAME else operand.fact.computed()
    )


def as_function(symbol: str) -> Node | None:
    """An operator that is passed as a function, as in ``Reduce(`+`, x)``."""
    if symbol not in (*BINARY, "[", "[["):
        return None
    return function_of(call(symbol, Name("x"), Name("y")), "x", "y")
