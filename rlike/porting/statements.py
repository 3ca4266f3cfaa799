"""R's statements as Python's, with each one's value sent where it is wanted."""

import ast
from typing import TYPE_CHECKING

from rlike.language.syntax import Apply, Constant, Name, Node, is_control
from rlike.porting import assignments, commands, control, python, writer
from rlike.porting.facts import UNKNOWN, Ending, Kind, Refused, Value
from rlike.porting.inspection import classes_of
from rlike.porting.sinks import DISCARD, RETURN, SHOW, Sink
from rlike.porting.sugar import ASSIGNMENTS, is_form, plain
from rlike.porting.survey import assignments_in
from rlike.porting.writer import Line

if TYPE_CHECKING:
    from rlike.porting.porter import Porter

MARK = "NOT PORTED"


def statement(porter: "Porter", node: Node, sink: Sink, is_top: bool = False) -> list[Line]:
    """One statement with its comments, or else its refusal."""
    span = porter.remarks.spans.get(node)
    if span is None:
        return with_hoisted(porter, node, sink)
    remarks, (start, end) = porter.remarks, span
    leading = remarks.before(start) + remarks.gap(start)
    refused_before = len(porter.refusals)
    try:
        lines = with_hoisted(porter, node, sink)
        lines = remarks.before(end) + lines
    except Refused as refusal:
        del porter.refusals[refused_before:]
        lines = _refusal(porter, node, span, str(refusal))
    if beside := remarks.beside(end):
        is_free = bool(lines) and not lines[-1].comment and lines[-1].body is None
        lines = lines if is_free else [*lines, Line()]
        lines[-1].comment = beside
    if is_top:
        lines, porter.loads = porter.loads + lines, []
    return leading + lines


def with_hoisted(porter: "Porter", node: Node, sink: Sink) -> list[Line]:
    outer, porter.hoisted = porter.hoisted, []
    try:
        with porter.deeper():
            lines = _deliver(porter, plain(node), sink)
        return porter.hoisted + lines
    finally:
        porter.hoisted = outer


def _refusal(porter: "Porter", node: Node, span: tuple[int, int], reason: str) -> list[Line]:
    line = porter.line_numbers.at(span[0])
    porter.refuse(line, reason)
    for name in assignments_in([node]).counts:
        porter.bind(name, UNKNOWN)
    porter.scope.endings.add(Ending.VISIBLE)
    message = python.constant(f"line {line} of the R code was not ported: {reason}")
    raising = writer.statement(ast.Raise(python.call(porter.own("RlikeError"), message), None))
    return [writer.comment(f"{MARK}: {reason}"), *porter.remarks.quoted(*span), raising]


def block(porter: "Porter", node: Node, sink: Sink) -> list[Line]:
    """The body of a function, branch or loop."""
    return trimmed(statement(porter, node, sink))


def trimmed(lines: list[Line]) -> list[Line]:
    """Without blank lines at the start, or two in a row."""
    blank = [not (line.code or line.comment) for line in lines]
    return [line for line, *gap in zip(lines, blank, [True, *blank]) if not all(gap)]


def _deliver(porter: "Porter", node: Node, sink: Sink) -> list[Line]:
    if not isinstance(node, Apply):
        return send(porter, porter.value(node), sink)
    if is_form(node, *ASSIGNMENTS):
        return assignments.assignment(porter, node, sink)
    if node.head == "(" and len(node.operands) == 1:
        inner = plain(node.operands[0])
        if isinstance(inner, Apply) and is_form(inner, *ASSIGNMENTS):
            return assignments.assignment(porter, inner, sink, is_visible=True)
    if is_form(node, "{"):
        return _braces(porter, node, sink)
    if is_control(node) and node.head != "function":
        return control.control(porter, node, sink)
    if (lines := commands.command(porter, node, sink)) is not None:
        return lines
    is_read_once = sink == SHOW and node.head == "$"
    return send(porter, porter.argument(node) if is_read_once else porter.value(node), sink)


def _braces(porter: "Porter", node: Apply, sink: Sink) -> list[Line]:
    *leading, last = node.operands or [Constant(None)]
    lines = [line for each in leading for line in statement(porter, each, DISCARD)]
    lines += statement(porter, last, sink) if node.operands or sink.keeps_value else []
    span = porter.remarks.spans.get(node)
    return lines + (porter.remarks.before(span[1]) if span else [])


def send(porter: "Porter", value: Value, sink: Sink) -> list[Line]:
    if sink.action == "assign":
        return [porter.assignment(sink.variable, value)]
    if sink == SHOW and Ending.VISIBLE in value.endings:
        return _shown(porter, value)
    if sink == RETURN and is_returned(porter, value.endings):
        return [writer.statement(ast.Return(value.tree))]
    if isinstance(value.tree, ast.Name | ast.Constant):
        return []
    # A notebook shows the value of a chunk's last line.
    is_exposed = porter.scope is porter.top and not porter.scope.loops
    if is_exposed and not value.is_quiet and value.endings - {Ending.NOTHING}:
        return [writer.statement(python.assignment(python.name("_"), value.tree))]
    return [writer.expression_statement(value.tree)]


def is_returned(porter: "Porter", endings: frozenset[Ending]) -> bool:
    """Notes how the function ends. An invisible value that nobody takes is left out."""
    scope = porter.scope
    is_wanted = scope.value_is_used or Ending.VISIBLE in endings or not endings
    scope.endings |= endings if is_wanted else {Ending.NOTHING}
    return is_wanted and (endings != {Ending.NOTHING} or scope.is_anonymous)


def _shown(porter: "Porter", value: Value) -> list[Line]:
    if value.fact.kind == Kind.FUNCTION:
        raise Refused("a function's R code cannot be printed from Python.")
    if "terms" in classes_of(value.fact):
        raise Refused('R prints attributes of terms that rlike lacks: use attr(x, "term.labels").')
    if Ending.INVISIBLE in value.endings:
        raise Refused("whether R prints this value depends on the path taken: assign or print it.")
    if Ending.NOTHING not in value.endings:
        return [writer.expression_statement(porter.call("show", value.tree))]
    held = porter.variable(porter.temporary("value"))
    test = python.is_none(ast.NamedExpr(held, value.tree), negated=True)
    showing = writer.expression_statement(porter.call("show", held))
    return [writer.compound(ast.If(test, [], []), [showing])]


def send_invisibly(porter: "Porter", node: Node, sink: Sink) -> list[Line]:
    """Hands on the value of an assignment or of `print`, where it is wanted."""
    if sink == RETURN and not is_returned(porter, frozenset({Ending.INVISIBLE})):
        return []
    if not sink.keeps_value:
        return []
    value = porter.value(node)
    return send(porter, Value(value.tree, value.fact, frozenset({Ending.INVISIBLE})), sink)


def wants_value(porter: "Porter", sink: Sink) -> bool:
    return sink.action == "assign" or (sink == RETURN and porter.scope.value_is_used)


def held(porter: "Porter", node: Node, name: str) -> tuple[list[Line], Node]:
    """`node` in a variable, so that it can be used twice but is computed once."""
    if not isinstance(node, Apply):
        return [], node
    return [porter.assignment(name, porter.value(node))], Name(name)
