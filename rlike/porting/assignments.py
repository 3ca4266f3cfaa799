"""Assignment. R copies and Python shares, so only a value that nothing else holds is changed."""

import ast
from dataclasses import replace
from typing import TYPE_CHECKING

from rlike.language.syntax import Apply, Argument, Name, Node
from rlike.porting import functions, laziness, python, replacements, statements
from rlike.porting.facts import UNKNOWN, Kind, Refused, Value
from rlike.porting.sinks import DISCARD, Sink, into
from rlike.porting.sugar import ASSIGNMENTS, bare, is_call, is_form, plain
from rlike.porting.survey import root_of
from rlike.porting.writer import Line

if TYPE_CHECKING:
    from rlike.porting.porter import Porter


def assignment(porter: "Porter", node: Apply, sink: Sink, is_visible: bool = False) -> list[Line]:
    target, source = node.operands
    name = root_of(target)
    if name is None or name == "...":
        raise Refused("the left of the assignment is no variable.")
    lines: list[Line] = []
    is_outer = node.head == "<<-" and porter.scope is not porter.top
    if isinstance(target, Apply):
        needs_value = is_visible or statements.wants_value(porter, sink)
        # R computes the value before the subscripts.
        needs_value |= laziness.may_draw(porter, target) and laziness.may_draw(porter, source)
        if needs_value or is_call(bare(source), *ASSIGNMENTS):
            lines, source = _kept(porter, source)
        lines.append(replacements.replacement(porter, name, target, source))
    else:
        lines, source = _whole(porter, name, plain(source)), Name(name)
    if is_outer:
        del porter.scope.facts[name]
    if is_visible:
        return lines + statements.send(porter, porter.value(source), sink)
    return lines + statements.send_invisibly(porter, source, sink)


def _kept(porter: "Porter", source: Node) -> tuple[list[Line], Node]:
    inner = bare(source)
    if isinstance(inner, Apply) and is_form(inner, *ASSIGNMENTS):
        target, value = inner.operands
        lines, value = _kept(porter, value)
        again = Apply(inner.function, (Argument(None, target), Argument(None, value)))
        return lines + assignment(porter, again, DISCARD), value
    return statements.held(porter, source, porter.temporary("value"))


def _whole(porter: "Porter", name: str, source: Node) -> list[Line]:
    if isinstance(source, Apply) and is_form(source, "function"):
        return [functions.definition(porter, name, source)]
    if not isinstance(source, Name):
        return statements.statement(porter, source, into(name))
    value = porter.value(source)
    fact = porter.scope.facts.get(source.text, UNKNOWN)
    is_own = isinstance(value.tree, ast.Name) and fact.owned
    changed = porter.survey.changed
    needs_copy = name in changed or source.text in changed if is_own else name in changed
    if needs_copy and (is_own or value.fact.kind == Kind.FRAME):
        copy = python.call(python.attribute(value.tree, "copy"))
        value = Value(copy, replace(value.fact, owned=True))
    return [porter.assignment(name, value)]
