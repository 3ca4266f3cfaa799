"""R's operators. Where Python's own would differ on these operands, `ix` lends them R's."""

import ast
from typing import TYPE_CHECKING

from rlike.language.syntax import Apply, Constant, Name, Node, call
from rlike.porting import python
from rlike.porting.facts import FRAME_OR_OTHER, SCALAR, UNKNOWN, VECTOR, Fact, Kind, Value
from rlike.porting.sugar import bare, function_of, is_call, is_form

if TYPE_CHECKING:
    from rlike.porting.porter import Porter

_ARITHMETIC: dict[str, ast.operator] = {"+": ast.Add(), "-": ast.Sub(), "*": ast.Mult()}
_ARITHMETIC |= {"/": ast.Div(), "^": ast.Pow(), "%%": ast.Mod(), "%/%": ast.FloorDiv()}
_ARITHMETIC |= {"%*%": ast.MatMult(), "&": ast.BitAnd(), "|": ast.BitOr()}
_COMPARISONS: dict[str, ast.cmpop] = {"==": ast.Eq(), "!=": ast.NotEq(), "<": ast.Lt()}
_COMPARISONS |= {"<=": ast.LtE(), ">": ast.Gt(), ">=": ast.GtE()}
_AS_FUNCTIONS = {":": "seq", "%in%": "is_element", "%o%": "outer"}
BINARY = frozenset({*_ARITHMETIC, *_COMPARISONS, *_AS_FUNCTIONS, "&&", "||"})
UNARY = frozenset({"-", "+", "!"})


def binary(porter: "Porter", node: Apply, is_condition: bool = False) -> Value:
    symbol, (first, second) = node.head, node.operands
    if symbol in _AS_FUNCTIONS:
        ends = porter.argument(first), porter.argument(second)
        is_vector = symbol != "%in%" or ends[0].fact.kind == Kind.VECTOR
        tree = porter.call(_AS_FUNCTIONS[symbol], *(end.tree for end in ends))
        return Value(tree, VECTOR if is_vector else UNKNOWN)
    if symbol in ("&&", "||"):
        return Value(_both(symbol, condition(porter, first), condition(porter, second)), SCALAR)
    left, right = porter.value(first), porter.value(second)
    if not is_condition and _differs_from_r(node, left.fact, right.fact):
        left = Value(porter.ix(left.tree), left.fact)
    elif right.fact.kind == Kind.VECTOR and _gives_vector(second):
        left = _as_plain_column(porter, first, left)
    elif left.fact.kind == Kind.VECTOR and _gives_vector(first):
        right = _as_plain_column(porter, second, right)
    fact = _combined(symbol, left.fact, right.fact)
    if symbol in _COMPARISONS:
        return Value(ast.Compare(left.tree, [_COMPARISONS[symbol]], [right.tree]), fact)
    return Value(ast.BinOp(left.tree, _ARITHMETIC[symbol], right.tree), fact)


def _gives_vector(node: Node) -> bool:
    return is_call(node, "predict", "fitted", "residuals")


def _as_plain_column(porter: "Porter", node: Node, value: Value) -> Value:
    """Beside one of rlike's results, a plain column goes by position too."""
    is_column = isinstance(node, Apply) and node.head == "$" and isinstance(node.operands[0], Name)
    return porter.argument(node) if is_column else value


def _differs_from_r(node: Apply, left: Fact, right: Fact) -> bool:
    symbol, kinds = node.head, {left.kind, right.kind}
    if Kind.VECTOR in kinds:
        return False
    if kinds & {Kind.FRAME, Kind.FRAME_OR_OTHER}:
        return symbol not in _ARITHMETIC or symbol == "%*%" or Kind.SCALAR not in kinds
    if symbol in ("&", "|"):
        return not all(is_call(bare(side), *_COMPARISONS, "&", "|", "!") for side in node.operands)
    if symbol in _COMPARISONS:
        # Python compares text by code point, and NaN as False.
        orders_text = (left.text or right.text) and symbol not in ("==", "!=")
        return orders_text or not (left.many or right.many)
    divisor = bare(node.operands[1])
    divides_by_zero = isinstance(divisor, Constant) and divisor.value == 0
    return symbol in ("/", "%%", "%/%") and divides_by_zero


def _combined(symbol: str, left: Fact, right: Fact) -> Fact:
    kinds = {left.kind, right.kind}
    if Kind.FRAME in kinds:
        return VECTOR if symbol in (*_COMPARISONS, "&", "|", "%*%") else Fact(Kind.FRAME)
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


def condition(porter: "Porter", node: Node) -> ast.expr:
    """An expression of which only one TRUE or FALSE is asked."""
    node = bare(node)
    if not isinstance(node, Apply):
        return porter.value(node).tree
    with porter.deeper():
        if node.head == "!" and len(node.arguments) == len(node.operands) == 1:
            return _negated(condition(porter, node.operands[0]))
        if is_form(node, "==", "!=") or (is_form(node, *_COMPARISONS) and not _has_text(node)):
            return binary(porter, node, is_condition=True).tree
    return porter.value(node).tree


def _has_text(node: Apply) -> bool:
    return any(isinstance(x, Constant) and isinstance(x.value, str) for x in node.operands)


def _negated(test: ast.expr) -> ast.expr:
    if isinstance(test, ast.Compare) and isinstance(test.ops[0], ast.Is):
        return python.is_none(test.left, negated=True)
    return ast.UnaryOp(ast.Not(), test)


def _both(symbol: str, left: ast.expr, right: ast.expr) -> ast.expr:
    operator = ast.And() if symbol == "&&" else ast.Or()
    chains = isinstance(left, ast.BoolOp) and type(left.op) is type(operator)
    return ast.BoolOp(operator, [*(left.values if chains else [left]), right])  # type: ignore[attr-defined]


def as_function(symbol: str) -> Node | None:
    """An operator that is passed as a function, as in ``Reduce(`+`, x)``."""
    if symbol not in (*BINARY, "[", "[["):
        return None
    return function_of(call(symbol, Name("x"), Name("y")), "x", "y")
