"""The tests of `if`, `while`, `&&` and `||`: one TRUE or FALSE, and an error for NA."""

import ast
from functools import partial, reduce
from typing import TYPE_CHECKING

from rlike.language.deparser import deparse
from rlike.language.syntax import Apply, Constant, Node, call
from rlike.porting import operators, python, replacements
from rlike.porting.sugar import IS_CASE, bare, is_call, is_form
from rlike.porting.survey import walk

if TYPE_CHECKING:
    from rlike.porting.porter import Porter

_GUARDS = ("is.na", "is.nan", "is.finite")
_GIVING_NA = frozenset({"[", "mean", "median", "sd", "sum", "min", "max"})
_NUMBERS = ("+", "-", "*", "/", "^", "%%", "%/%", "sum", "length", "nrow", "ncol")


def condition(porter: "Porter", node: Node) -> ast.expr:
    node = bare(node)
    if porter.presence.may_be_null(node):
        # Python would take None for False.
        node = call("!=", node, Constant(False))
    if not isinstance(node, Apply):
        return porter.value(node).tree
    with porter.deeper():
        if node.head == "!" and len(node.arguments) == len(node.operands) == 1:
            return _negated(condition(porter, node.operands[0]))
        if is_form(node, *operators.COMPARISONS):
            return operators.binary(porter, node, is_plain=_is_plain(porter, node)).tree
    return porter.value(node).tree


def _is_plain(porter: "Porter", node: Apply) -> bool:
    """Python compares NaN as False, and text by code point."""
    sides = list(map(bare, node.operands))
    if node.head not in ("==", "!=") and any(
        replacements.may_be_text(porter, side) for side in sides
    ):
        return False
    doubted = [side for side in sides if not porter.presence.is_certain(side)]
    return (
        node.function is IS_CASE
        or not doubted
        or (len(doubted) == 1 and _gives_na(porter, *doubted))
    )


def _gives_na(porter: "Porter", node: Node) -> bool:
    """Whether a missing value here is rlike's own `NA`, which compares as R's does."""
    return isinstance(node, Apply) and node.head in _GIVING_NA - porter.survey.function_names


def _negated(test: ast.expr) -> ast.expr:
    if isinstance(test, ast.Compare) and isinstance(test.ops[0], ast.Is):
        return python.is_none(test.left, negated=True)
    return ast.UnaryOp(ast.Not(), test)


def chain(porter: "Porter", node: Apply) -> ast.expr:
    """`a && b && c`, or the same with `||`."""
    sides = node.operands
    while isinstance(first := bare(sides[0]), Apply) and is_form(first, node.head):
        sides[:1] = first.operands
    if porter.missing.goes_past_na(sides):
        # Python's `and` stops at NA, but `&` follows R's logic.
        return porter.value(reduce(partial(call, node.head[0]), sides)).tree
    # Python's `and` hands on a number as it is.
    sides = [call("!=", x, Constant(0.0)) if is_call(bare(x), *_NUMBERS) else x for x in sides]
    tests = [condition(porter, side) for side in _guards_first(sides)]
    return ast.BoolOp(ast.And() if node.head == "&&" else ast.Or(), tests)


def _guards_first(sides: list[Node]) -> list[Node]:
    """R goes on past the NA in `x > 0 && !is.na(x)`. Python stops at it, so it must ask first."""
    ordered: list[Node] = []
    for side in sides:
        guarded = _guarded(side)
        uses = (at for at, earlier in enumerate(ordered) if guarded and _compares(earlier, guarded))
        ordered.insert(next(uses, len(ordered)), side)
    return ordered


def _guarded(node: Node) -> str:
    """The code of the value that `node` tests for NA, if it does."""
    while isinstance(node := bare(node), Apply) and len(node.operands) == 1:
        if node.head in _GUARDS:
            return deparse(node.operands[0])
        if node.head != "!":
            break
        node = node.operands[0]
    return ""


def _compares(node: Node, code: str) -> bool:
    is_comparison = is_call(bare(node), *operators.COMPARISONS)
    return is_comparison and any(deparse(part) == code for part in walk([node]))
