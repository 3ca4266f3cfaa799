"""`if`, the loops, `break` and `next`."""

import ast
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import replace
from typing import TYPE_CHECKING

from rlike.language.syntax import Apply, Constant, Node
from rlike.porting import conditions, python, statements, writer
from rlike.porting.facts import SCALAR, UNKNOWN, Ending, Fact, Kind, Refused
from rlike.porting.sinks import DISCARD, RETURN, Sink
from rlike.porting.sugar import ASSIGNMENTS, bare, is_call, word_of
from rlike.porting.survey import Assignments, assignments_in, walk
from rlike.porting.writer import Line

if TYPE_CHECKING:
    from rlike.porting.porter import Porter

MAX_LOOPS = 15
"""Python compiles no more than 20 loops and `with` blocks inside one another."""

_COUNTING = (":", "seq", "seq_len", "seq_along")
_PLAIN_VECTORS = (*_COUNTING, "c", "levels")
_STATEMENTS = ("{", "for", "while", "repeat", "break", "next", "return", "stop", "print", "cat")


def control(porter: "Porter", node: Apply, sink: Sink) -> list[Line]:
    if node.head == "if":
        return _branches(porter, node, sink)
    if node.head in ("break", "next"):
        if not porter.scope.loops:
            raise Refused(f"'{node.head}' is outside a loop.")
        return [writer.statement(ast.Break() if node.head == "break" else ast.Continue())]
    return [_loop(porter, node), *nothing(porter, sink)]


def nothing(porter: "Porter", sink: Sink) -> list[Line]:
    """R's invisible NULL, which is the value of a loop and of an `if` that is not taken."""
    if sink == RETURN:
        porter.scope.endings.add(Ending.NOTHING)
    return statements.send(porter, porter.value(Constant(None)), sink) if sink.variable else []


def _branches(porter: "Porter", node: Apply, sink: Sink) -> list[Line]:
    is_short = len(node.operands) == 3 and not any(
        is_call(part, *_STATEMENTS, *ASSIGNMENTS, "if", "invisible")
        for part in walk(node.operands[1:])
    )
    if is_short and (sink.variable or (sink == RETURN and porter.scope.is_anonymous)):
        return statements.send(porter, porter.value(node), sink)
    scope = porter.scope
    test = conditions.condition(porter, node.operands[0])
    before = dict(scope.facts)
    lines = [
        writer.compound(ast.If(test, [], []), statements.block(porter, node.operands[1], sink))
    ]
    taken = scope.facts
    # A data set that the branch named is loaded before the whole statement.
    scope.facts = before | {n: taken[n] for n in porter.loaded if n in taken and n not in before}
    if len(node.operands) == 3:
        lines += writer.otherwise(statements.block(porter, node.operands[2], sink))
    elif rest := nothing(porter, sink):
        lines += writer.otherwise(rest)
    scope.merge(taken)
    return lines


def _loop(porter: "Porter", node: Apply) -> Line:
    scope = porter.scope
    values = _values(porter, *node.operands[:2]) if node.head == "for" else None
    assigned = assignments_in([node])
    _forget(scope.facts, assigned)
    before = dict(scope.facts)
    scope.loops.append(assigned)
    try:
        header: ast.stmt
        if values is not None:
            name = str(word_of(node.operands[0]))
            porter.bind(name, SCALAR if is_call(bare(node.operands[1]), *_COUNTING) else UNKNOWN)
            header = ast.For(porter.variable(name), values, [], [], lineno=0)
        elif node.head == "while":
            header = ast.While(conditions.condition(porter, node.operands[0]), [], [])
        else:
            header = ast.While(python.constant(True), [], [])
        with nested(porter):
            body = statements.block(porter, node.operands[-1], DISCARD)
    finally:
        scope.loops.pop()
    scope.merge(before)
    if any(is_call(part, "break", "next") for part in walk(node.operands)):
        _forget(scope.facts, assigned)
    return writer.compound(header, body)


@contextmanager
def nested(porter: "Porter") -> Iterator[None]:
    scope = porter.scope
    if scope.nesting >= MAX_LOOPS:
        raise Refused(f"more than {MAX_LOOPS} loops are inside one another.")
    scope.nesting += 1
    try:
        yield
    finally:
        scope.nesting -= 1


def _forget(facts: dict[str, Fact], assigned: Assignments) -> None:
    """A loop's body may start from what it left itself."""
    for name in assigned.counts.keys() & facts.keys():
        fact = facts[name]
        if fact.unset:
            continue
        if name in assigned.rebound:
            facts[name] = fact.vague()
        else:
            facts[name] = UNKNOWN if fact.kind == Kind.SCALAR else replace(fact, columns=None)


def _values(porter: "Porter", counter: Node, node: Node) -> ast.expr:
    """Python would go through a string by letter, a matrix by row and a frame by name.

    It would also make plain `int`s of R's integers, which only a question of type can tell.
    """
    source = bare(node)
    values = porter.value(source).tree
    is_plain = isinstance(source, Apply) and source.head in _PLAIN_VECTORS and source.operands
    is_asked = word_of(counter) in porter.missing.asked_names
    return values if is_plain and not is_asked else porter.call("each_of", values)
