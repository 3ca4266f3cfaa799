"""Any R expression as a Python expression: picks the rule that ports it."""

import ast
import math
from typing import TYPE_CHECKING

from rlike.language.syntax import Apply, Constant, Name, Node, is_binary, is_control
from rlike.porting import (
    calls,
    components,
    conditions,
    formulas,
    functions,
    lookup,
    operators,
    python,
)
from rlike.porting.facts import SCALAR, TEXT, UNKNOWN, Ending, Refused, Value
from rlike.porting.sugar import ASSIGNMENTS, SWITCHED, bare, function_of, is_call, plain, word_of
from rlike.porting.survey import walk
from rlike.printing.numbers import number_text

if TYPE_CHECKING:
    from rlike.porting.porter import Porter

_JUMPS = ("return", "break", "next")


def value(porter: "Porter", node: Node, as_argument: bool) -> Value:
    node = plain(porter.missing.typed(node) or node)
    if isinstance(node, Constant):
        return _constant(porter, node)
    if isinstance(node, Name):
        return _name(porter, node.text, as_argument)
    head, count = node.head, len(node.operands)
    is_whole = count == len(node.arguments)
    if head in ("(", "{") and is_whole and count == 1:
        inner = (porter.argument if as_argument else porter.value)(node.operands[0])
        return Value(inner.tree, inner.fact) if head == "(" else inner
    if head in operators.BINARY and is_binary(node):
        return operators.binary(porter, node)
    if head in operators.UNARY and is_whole and count == 1:
        return operators.unary(porter, node)
    if head in ASSIGNMENTS and is_binary(node):
        return _inner_assignment(porter, node)
    if is_control(node):
        return _control(porter, node)
    return _application(porter, node, as_argument)


def _application(porter: "Porter", node: Apply, as_argument: bool) -> Value:
    match node.head:
        case "~":
            return formulas.formula(porter, node, as_argument)
        case "$":
            return components.dollar(porter, node, as_argument)
        case "[[":
            return components.element(porter, node)
        case "[":
            return components.subscript(porter, node)
        case "::" | ":::":
            return calls.qualified(porter, node)
        case "@":
            raise Refused("rlike has no S4 objects, so no @.")
    return calls.call(porter, node, as_argument)


def _constant(porter: "Porter", node: Constant) -> Value:
    held = node.value
    if isinstance(held, float) and not math.isfinite(held):
        return Value(porter.own(number_text(held)), SCALAR)
    if isinstance(held, float):
        return Value(python.number(held), SCALAR)
    if type(held) is int and (porter.survey.asks_types or "e" in number_text(held)):
        return Value(porter.call("as_integer", python.constant(held)), SCALAR)
    fact = TEXT if isinstance(held, str) else UNKNOWN if held is None else SCALAR
    return Value(python.constant(held), fact)


def _name(porter: "Porter", name: str, as_argument: bool) -> Value:
    if not lookup.is_variable(porter, name) and (operator := operators.as_function(name)):
        return porter.value(operator)
    found = lookup.resolve(porter, name, as_argument)
    return Value(found.tree, found.fact.borrowed())


def _inner_assignment(porter: "Porter", node: Apply) -> Value:
    """As in `summary(fit <- lm(...))`."""
    target, source = node.operands
    name = word_of(target)
    if (
        name is None
        or node.head != "<-"
        or (porter.scope.masks and name in porter.survey.assigned - {SWITCHED})
    ):
        raise Refused("this assignment sits inside an expression: give it a line of its own.")
    held = porter.value(source)
    porter.bind(name, held.fact.borrowed())
    tree = ast.NamedExpr(porter.variable(name), held.tree)
    return Value(tree, held.fact.borrowed(), frozenset({Ending.INVISIBLE}))


def _control(porter: "Porter", node: Apply) -> Value:
    if node.head == "function":
        return functions.anonymous(porter, node)
    if node.head == "if":
        return _choice(porter, node)
    if node.head == "{" and not any(is_call(x, *ASSIGNMENTS, *_JUMPS) for x in walk([node])):
        return porter.value(Apply(function_of(node), ()))
    raise Refused(f"this '{node.head}' sits inside an expression: give it lines of its own.")


def _choice(porter: "Porter", node: Apply) -> Value:
    test = conditions.condition(porter, node.operands[0])
    yes, no, *_ = [
        *(porter.value(bare(x)) for x in node.operands[1:]),
        Value(python.constant(None)),
    ]
    return Value(ast.IfExp(test, yes.tree, no.tree), yes.fact.joined(no.fact).borrowed())
