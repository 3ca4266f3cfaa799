"""Reading parts of a value: `$`, `[[` and `[`."""

import ast
from typing import TYPE_CHECKING

from rlike.language.syntax import Apply, Constant, Node
from rlike.porting import python
from rlike.porting.facts import (
    FRAME_OR_OTHER,
    MANY,
    SCALAR,
    UNKNOWN,
    VECTOR,
    Fact,
    Kind,
    Refused,
    Value,
    new_frame,
)
from rlike.porting.library import full_component, is_python_attribute
from rlike.porting.sugar import bare, is_call, is_form, text_of, word_of

if TYPE_CHECKING:
    from rlike.porting.porter import Porter

_MACHINE = {"double.eps": 2.0**-52, "integer.max": 2**31 - 1, "double.xmax": 1.7976931348623157e308}


def parts_of(node: Apply) -> tuple[Node, Node]:
    """The holder and the key of `x$name` or `x[[key]]`."""
    if len(node.arguments) != 2 or len(node.operands) != 2 or node.arguments[1].name:
        raise Refused(f"{node.head} is ported only with one subscript.")
    holder, key = node.operands
    return holder, Constant(word_of(key)) if node.head == "$" else key


def dollar(porter: "Porter", node: Apply, as_argument: bool) -> Value:
    holder, key = parts_of(node)
    name = str(text_of(key))
    if word_of(holder) == ".Machine" and name in _MACHINE:
        return Value(python.constant(_MACHINE[name]), SCALAR)
    return component(porter, porter.value(holder), name, as_argument)


def component(porter: "Porter", holder: Value, name: str, as_argument: bool) -> Value:
    """A plain pandas column aligns by label and loses NA, so only rlike's functions get one."""
    kind = holder.fact.kind
    fact = VECTOR if kind == Kind.FRAME else MANY
    spelled = full_component(name, holder.fact)
    is_word = python.is_identifier(spelled) and not spelled.startswith("_")
    is_free = is_word and not is_python_attribute(spelled, holder.fact)
    if is_free and (kind == Kind.LIST or (as_argument and spelled == name)):
        return Value(python.attribute(holder.tree, spelled), MANY)
    if as_argument and kind == Kind.FRAME:
        return Value(python.item(holder.tree, python.constant(name)), MANY)
    if is_word:
        return Value(python.attribute(porter.ix(holder.tree), spelled), fact)
    return Value(porter.call("getElement", holder.tree, python.constant(name)), fact)


def element(porter: "Porter", node: Apply) -> Value:
    if len(node.arguments) == len(node.operands) == 3:
        return subscript(porter, node)
    holder, key = parts_of(node)
    whole = porter.argument(holder) if is_call(holder, "$") else porter.value(holder)
    fact = VECTOR if whole.fact.kind == Kind.FRAME else UNKNOWN
    return Value(porter.call("getElement", whole.tree, porter.argument(key).tree), fact)


def subscript(porter: "Porter", node: Apply) -> Value:
    if not node.arguments or node.arguments[0].value is None:
        raise Refused("[ has nothing to take from.")
    source = bare(node.operands[0])
    holder = porter.value(source) if is_call(source, "list") else porter.argument(source)
    options = {k: porter.argument(v).tree for k, v in node.arguments[1:] if k == "drop" and v}
    given = subscripts_of(node)
    keys = [key_of(porter, each) for each in given]
    tree = python.item(porter.ix(holder.tree, **options), *(key.tree for key in keys))
    if len(keys) == 1 and options and getattr(options["drop"], "value", None) is not False:
        raise Refused("x[i, drop = TRUE] is not ported: write droplevels(x[i]) for a factor.")
    return Value(tree, _chosen(holder.fact, given, keys, bool(options)))


def subscripts_of(node: Apply) -> list[Node | None]:
    return [value for name, value in node.arguments[1:] if name != "drop"] or [None]


def key_of(porter: "Porter", node: Node | None) -> Value:
    if node is None:
        return Value(ast.Slice(), VECTOR)
    if isinstance(span := bare(node), Apply) and is_form(span, ":"):
        return Value(ast.Slice(*(porter.argument(end).tree for end in span.operands)), VECTOR)
    return porter.argument(node)


def _chosen(holder: Fact, given: list[Node | None], keys: list[Value], keeps: bool) -> Fact:
    if holder.kind == Kind.FRAME:
        return _chosen_from_frame(holder, given, keys, keeps)
    is_several = [_is_several(node, key) for node, key in zip(given, keys)]
    if holder.kind != Kind.VECTOR and len(keys) == 2 and is_several[-1]:
        return FRAME_OR_OTHER
    if holder.kind == Kind.VECTOR and len(keys) == 1 and keys[0].fact.kind == Kind.VECTOR:
        return VECTOR
    if holder.kind == Kind.VECTOR and all(isinstance(node, Constant) for node in given):
        return SCALAR
    return MANY if any(is_several) else UNKNOWN


def _is_several(node: Node | None, key: Value) -> bool:
    return key.fact.kind == Kind.VECTOR or key.fact.many or is_call(node and bare(node), "-")


def _chosen_from_frame(
    frame: Fact, given: list[Node | None], keys: list[Value], keeps: bool
) -> Fact:
    columns, last = given[-1], keys[-1]
    if columns is None:
        is_narrow = frame.columns is not None and len(frame.columns) == 1
        return UNKNOWN if is_narrow and not keeps else new_frame(frame.columns)
    if isinstance(columns, Constant):
        if len(given) == 1:
            return new_frame()
        if given[0] is None and not keeps:
            return VECTOR
    # Taking one column for a frame is harmless: all that follows from it is a use of `ix`.
    if len(given) == 2 and _is_several(columns, last):
        return Fact(Kind.FRAME)
    return MANY if _is_several(given[0], keys[0]) else UNKNOWN
