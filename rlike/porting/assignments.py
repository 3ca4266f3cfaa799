"""Assignment. R copies and Python shares, so only a value that nothing else holds is changed."""

import ast
from dataclasses import replace
from typing import TYPE_CHECKING

from rlike.language.spelling import python_spelling
from rlike.language.syntax import Apply, Argument, Constant, Name, Node
from rlike.porting import components, functions, lookup, python, statements, writer
from rlike.porting.facts import LIST, UNKNOWN, VECTOR, Fact, Kind, Refused, Value
from rlike.porting.library import own_function
from rlike.porting.sinks import DISCARD, Sink, into
from rlike.porting.sugar import (
    ASSIGNMENTS,
    bare,
    is_call,
    is_form,
    own_call,
    plain,
    text_of,
    word_of,
)
from rlike.porting.survey import root_of
from rlike.porting.writer import Line

if TYPE_CHECKING:
    from rlike.porting.porter import Porter

_SETTER_NAMES = {"row.names": "rownames"}


def assignment(porter: "Porter", node: Apply, sink: Sink, is_visible: bool = False) -> list[Line]:
    target, source = node.operands
    name = root_of(target)
    if name is None or name == "...":
        raise Refused("the left of the assignment is no variable.")
    lines: list[Line] = []
    is_outer = node.head == "<<-" and porter.scope is not porter.top
    if isinstance(target, Apply):
        needs_value = is_visible or statements.wants_value(porter, sink)
        if needs_value or is_call(bare(source), *ASSIGNMENTS):
            lines, source = _kept(porter, source)
        lines.append(_replacement(porter, name, target, source))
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
    return statements.held(porter, source, "value")


def _whole(porter: "Porter", name: str, source: Node) -> list[Line]:
    if isinstance(source, Apply) and is_form(source, "function"):
        return [functions.definition(porter, name, source)]
    if not isinstance(source, Name):
        return statements.statement(porter, source, into(name))
    value = porter.value(source)
    fact = porter.scope.facts.get(source.text, UNKNOWN)
    is_own = isinstance(value.tree, ast.Name) and fact.owned
    if is_own and {name, source.text} & porter.survey.changed:
        value = Value(python.call(python.attribute(value.tree, "copy")), fact)
    elif value.fact.kind == Kind.FRAME and name in porter.survey.changed:
        value = Value(
            python.call(python.attribute(value.tree, "copy")), replace(value.fact, owned=True)
        )
    return [porter.assignment(name, value)]


def _replacement(porter: "Porter", name: str, target: Apply, source: Node) -> Line:
    whole = lookup.resolve(porter, name, as_argument=False)
    fact = whole.fact
    if fact.owned and isinstance(whole.tree, ast.Name):
        if line := _in_place(porter, name, fact, target, source):
            return line
    changed: Node = target
    while isinstance(changed, Apply):
        source, changed = _with_part_replaced(porter, changed, source), changed.operands[0]
    tree = porter.value(source).tree
    return porter.assignment(name, Value(tree, _fact_after(fact, target)))


def _in_place(porter: "Porter", name: str, fact: Fact, target: Apply, source: Node) -> Line | None:
    """`ix(x)[i] = v`, where `x` needs neither to grow nor to change its type."""
    holder, keys = target.operands[0], None
    if isinstance(source, Constant) and source.value is None:
        return None
    if isinstance(holder, Name) and target.head == "[":
        keys = components.subscripts_of(target)
        if fact.kind == Kind.FRAME and len(keys) == 2 and _may_add_rows(keys[0]):
            return None
        if fact.kind != Kind.FRAME and not fact.text and _may_be_text(porter, source):
            return None
        if fact.kind != Kind.FRAME and len(keys) == 1 and _may_be_text(porter, keys[0]):
            return None
    elif fact.kind == Kind.FRAME and isinstance(holder, Name) and target.head == "$":
        keys = [components.parts_of(target)[1]]
    elif fact.kind == Kind.FRAME and target.head == "[" and len(target.arguments) == 2:
        if isinstance(holder, Apply) and holder.head == "$" and word_of(holder.operands[0]):
            keys = [target.arguments[1].value, components.parts_of(holder)[1]]
    if keys is None:
        return None
    value = porter.argument(source).tree
    place = python.item(
        porter.ix(porter.variable(name)), *(components.key_of(porter, key).tree for key in keys)
    )
    porter.bind(name, _fact_after(fact, target, in_place=True))
    return writer.statement(python.assignment(place, value))


def _may_add_rows(rows: Node | None) -> bool:
    return is_call(rows, "+") or text_of(rows) is not None


def _may_be_text(porter: "Porter", node: Node | None) -> bool:
    if isinstance(node, Name):
        return porter.scope.facts.get(node.text, UNKNOWN).text
    if isinstance(node, Apply) and node.head in ("c", "ifelse", "[", "rep"):
        return any(
            _may_be_text(porter, x) for x in node.operands[: 1 if node.head == "[" else None]
        )
    makes_text = ("paste", "paste0", "as.character", "sprintf", "names", "colnames", "levels")
    return text_of(node) is not None or is_call(node, *makes_text)


def _with_part_replaced(porter: "Porter", part: Apply, value: Node) -> Node:
    """R code for a changed copy of what `part` is a part of."""
    holder = part.operands[0]
    if part.head == "[" or (part.head == "[[" and len(part.arguments) == 3):
        keys = [key or own_call("everything") for key in components.subscripts_of(part)]
        return own_call(
            "replace", holder, own_call("tuple", *keys) if len(keys) > 1 else keys[0], value
        )
    if part.head in ("$", "[["):
        return own_call("set_element", holder, components.parts_of(part)[1], value)
    if lookup.is_variable(porter, f"{part.head}<-"):
        return Apply(Name(f"{part.head}<-"), (*part.arguments, Argument("value", value)))
    setter = "set_" + python_spelling(_SETTER_NAMES.get(part.head, part.head))
    if own_function(setter) is None or part.head in ("seed", "element"):
        raise Refused(f"rlike has no counterpart of {part.head or 'this'}(x) <- value.")
    given = own_call(setter, *[value] * (len(part.arguments) == 1))
    named = (Argument("value", value),) * (len(part.arguments) > 1)
    return Apply(given.function, (*part.arguments, *given.arguments, *named))


def _fact_after(fact: Fact, target: Apply, in_place: bool = False) -> Fact:
    first = target
    while isinstance(first.operands[0], Apply):
        first = first.operands[0]
    if fact.kind == Kind.FRAME:
        column = word_of(first.operands[-1]) if first.head == "$" else None
        is_added = in_place and column is not None and fact.columns is not None
        keeps = first.head in ("rownames", "row.names") or (first is not target and column)
        columns = fact.columns | {column} if is_added else fact.columns if keeps else None  # type: ignore[operator]
        return Fact(Kind.FRAME, columns, owned=fact.owned)
    if in_place or fact == LIST:
        return fact
    if fact.kind == Kind.VECTOR and first.head not in ("$", "[["):
        return replace(VECTOR, owned=fact.owned and first.head != "[", text=fact.text)
    return Fact(Kind.FRAME_OR_OTHER) if fact.kind == Kind.FRAME_OR_OTHER else UNKNOWN
