"""Assigning to a part, as in `x[i] <- v`: in place where that is safe, or else to a copy."""

import ast
from dataclasses import replace
from typing import TYPE_CHECKING

from rlike.language.spelling import python_spelling
from rlike.language.syntax import Apply, Argument, Constant, Name, Node
from rlike.porting import components, lookup, python, writer
from rlike.porting.facts import FRAME_OR_OTHER, LIST, UNKNOWN, Fact, Kind, Refused, Value
from rlike.porting.library import own_function
from rlike.porting.results import SUMMARIES
from rlike.porting.sugar import bare, is_call, own_call, text_of, word_of
from rlike.porting.writer import Line

if TYPE_CHECKING:
    from rlike.porting.porter import Porter

Keys = list[Node | None]

_SETTER_NAMES = {"row.names": "rownames"}
_TEXT_MAKERS = ("paste", "paste0", "as.character", "sprintf", "names", "colnames", "levels")
_NUMBER_MAKERS = (*SUMMARIES - {"min", "max"}, "+", "-", "*", "/", "^", "sqrt", "sd", "var")


def replacement(porter: "Porter", name: str, target: Apply, source: Node) -> Line:
    whole = lookup.resolve(porter, name, as_argument=False)
    if keys := _keys_in_place(porter, whole, target, source):
        value = porter.argument(source).tree
        place = python.item(
            porter.ix(whole.tree), *(components.key_of(porter, k).tree for k in keys)
        )
        porter.bind(name, _fact_after(whole.fact, target, in_place=True))
        return writer.statement(python.assignment(place, value))
    part: Node = target
    while isinstance(part, Apply):
        source, part = _with_part_replaced(porter, part, source), part.operands[0]
    changed = porter.value(source).tree
    return porter.assignment(name, Value(changed, _fact_after(whole.fact, target, in_place=False)))


def _keys_in_place(porter: "Porter", whole: Value, target: Apply, source: Node) -> Keys | None:
    """The subscripts of `ix(x)[...] = v`, unless `x` is shared, or may grow or change its type."""
    is_removal = isinstance(source, Constant) and source.value is None
    if not whole.fact.owned or not isinstance(whole.tree, ast.Name) or is_removal:
        return None
    if whole.fact.kind == Kind.FRAME:
        return None if is_call(source, "list") else _frame_keys(target)
    if target.head != "[" or isinstance(target.operands[0], Apply):
        return None
    keys = components.subscripts_of(target)
    if len(keys) == 1 and may_be_text(porter, keys[0]):
        return None
    if whole.fact.blank:
        return keys if is_call(bare(source), *_NUMBER_MAKERS) else None
    return keys if whole.fact.text or not may_be_text(porter, source) else None


def _frame_keys(target: Apply) -> Keys | None:
    holder = target.operands[0]
    if isinstance(holder, Apply):
        is_column = holder.head == "$" and isinstance(holder.operands[0], Name)
        if not is_column or target.head != "[" or len(target.arguments) != 2:
            return None
        return [target.arguments[1].value, components.parts_of(holder)[1]]
    if target.head == "$":
        return [components.parts_of(target)[1]]
    keys = components.subscripts_of(target)
    may_add_rows = len(keys) == 2 and keys[0] is not None and keys[1] is None
    return keys if target.head == "[" and not may_add_rows else None


def may_be_text(porter: "Porter", node: Node | None) -> bool:
    if isinstance(node, Name):
        return porter.scope.facts.get(node.text, UNKNOWN).text
    if isinstance(node, Apply) and node.head in ("c", "ifelse", "[", "rep"):
        sources = node.operands[:1] if node.head == "[" else node.operands
        return any(may_be_text(porter, each) for each in sources)
    return text_of(node) is not None or is_call(node, *_TEXT_MAKERS)


def _with_part_replaced(porter: "Porter", part: Apply, value: Node) -> Node:
    """R code for a changed copy of what `part` is a part of."""
    holder = part.operands[0]
    if part.head == "[" or (part.head == "[[" and len(part.arguments) == 3):
        keys = [key or own_call("everything") for key in components.subscripts_of(part)]
        key = own_call("tuple", *keys) if len(keys) > 1 else keys[0]
        return own_call("replace", holder, key, value)
    if part.head in ("$", "[["):
        return own_call("set_element", holder, components.parts_of(part)[1], value)
    if lookup.is_variable(porter, f"{part.head}<-"):
        return Apply(Name(f"{part.head}<-"), (*part.arguments, Argument("value", value)))
    setter = "set_" + python_spelling(_SETTER_NAMES.get(part.head, part.head))
    if own_function(setter) is None or part.head in ("seed", "element"):
        raise Refused(f"rlike has no counterpart of {part.head or 'this'}(x) <- value.")
    last = Argument("value" if len(part.arguments) > 1 else None, value)
    return Apply(own_call(setter).function, (*part.arguments, last))


def _fact_after(fact: Fact, target: Apply, in_place: bool) -> Fact:
    first = target
    while isinstance(first.operands[0], Apply):
        first = first.operands[0]
    if fact.kind == Kind.FRAME:
        return replace(fact, columns=_columns_after(fact.columns, first, in_place))
    if in_place or fact in (LIST, FRAME_OR_OTHER):
        return fact
    if fact.kind == Kind.VECTOR and first.head not in ("$", "[["):
        return fact.borrowed() if first.head == "[" else fact
    return UNKNOWN


def _columns_after(
    columns: frozenset[str] | None, part: Apply, in_place: bool
) -> frozenset[str] | None:
    if columns is None or part.head in ("rownames", "row.names"):
        return columns
    return columns | {str(word_of(part.operands[-1]))} if part.head == "$" and in_place else None
