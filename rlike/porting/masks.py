"""Calls whose arguments name a frame's columns bare: `with`, `within`, `subset` and `transform`."""

import ast
from typing import TYPE_CHECKING

from rlike.language.syntax import Apply, Argument, Constant, Name, Node, call, variable_names
from rlike.porting import formulas, labelling, operators, results
from rlike.porting.facts import Refused, Value
from rlike.porting.scopes import Mask
from rlike.porting.sugar import (
    ASSIGNMENTS,
    bare,
    function_of,
    is_call,
    is_form,
    matched,
    own_call,
    plain,
    required,
)
from rlike.porting.survey import assignments_in, walk

if TYPE_CHECKING:
    from rlike.porting.porter import Porter


def mask_of(porter: "Porter", frame: Node) -> Mask:
    value = porter.value(frame)
    if not isinstance(frame, Name) or not isinstance(value.tree, ast.Name):
        raise Refused("put the data in a variable first.")
    return Mask(frame.text, value.fact, porter.scope)


def with_data_given(porter: "Porter", node: Apply) -> Apply:
    """A formula inside `with()` reads that frame's columns, so its call is given the frame."""
    frames = [mask for scope in porter.scope.chain() for mask in scope.masks]
    written = [x for x in node.operands if is_call(bare(x), "~")] if frames else []
    names = {name for formula in written for name in variable_names(formula)}
    frames = [mask for mask in frames if any(map(mask.may_hold, names))]
    if not frames or any(name == "data" for name, _ in node.arguments):
        return node
    if len(frames) > 1 or "." in names:
        raise Refused("give this formula its own data=, instead of using with().")
    return Apply(node.function, (*node.arguments, Argument("data", Name(frames[0].variable))))


def enclosed(body: Node) -> Node:
    """What `body` assigns stays inside it."""
    assigns = any(is_call(part, *ASSIGNMENTS, "for") for part in walk([body]))
    return Apply(function_of(body), ()) if assigns else body


def _named_once(porter: "Porter", node: Apply, data: Node) -> Value:
    """The same call, with its computed frame in a variable so that columns can be read from it."""
    name = porter.names.unused("frame")
    value = porter.value(data)
    porter.bind(name, value.fact.borrowed())
    given = (Argument(k, Name(name) if v is data else v) for k, v in node.arguments)
    ported = porter.value(Apply(node.function, tuple(given)))
    # The frame is set where Python first reads it.
    setting = ast.NamedExpr(porter.variable(name), value.tree)
    if isinstance(ported.tree, ast.Call) and node.head in ("subset", "transform"):
        ported.tree.args[0] = setting
        return ported
    both = ast.Tuple([setting, ported.tree])
    return ported._replace(tree=ast.Subscript(both, ast.Constant(1)))


def with_(porter: "Porter", node: Apply) -> Value:
    data, body = required(node, "data", "expr")
    if isinstance(data, Apply):
        return _named_once(porter, node, data)
    with porter.masked_by(mask_of(porter, data)):
        return porter.value(enclosed(body))


def subset(porter: "Porter", node: Apply) -> Value:
    given = matched(node, "x", "subset", "select", "drop")
    data, rows = given.get("x", Constant(None)), given.get("subset")
    condition = _code(porter, rows) if rows else None
    if rows and not condition:
        if isinstance(data, Apply):
            return _named_once(porter, node, data)
        with porter.masked_by(mask_of(porter, data)):
            condition = porter.argument(rows)
    whole = porter.argument(data)
    named = {"select": _selection(porter, given["select"])} if "select" in given else {}
    named |= {"drop": porter.argument(given["drop"]).tree} if "drop" in given else {}
    tree = porter.call("subset", whole.tree, *[condition.tree] if condition else [], **named)
    return Value(tree, results.rows_of(whole.fact, keeps_columns=not named))


def _selection(porter: "Porter", node: Node) -> ast.expr:
    code = _code(porter, node)
    if code is None and formulas.names_columns(porter, node, None):
        raise Refused("this select= is not ported: choose the columns with [ instead.")
    return (code or porter.argument(node)).tree


def _code(porter: "Porter", node: Node) -> Value | None:
    """`node` as R code in a string, unless it needs more than such code can reach."""
    if isinstance(node, Constant) or any(scope.masks for scope in porter.scope.chain()):
        return None
    return formulas.code_if_possible(porter, node)


def _not_code(argument: Argument) -> Argument:
    """rlike's `transform` would run a lone string as R code, so whatever may be one goes in `c`."""
    name, node = argument
    is_computed = is_call(node, *operators.BINARY, "(", "factor", "log", "cut", "scale")
    is_number = isinstance(node, Constant) and not isinstance(node.value, str)
    if node is None or is_computed or is_number:
        return argument
    return Argument(name, own_call("c", node))


def within(porter: "Porter", node: Apply) -> Value:
    """The block runs as a function, and its variables become columns: new ones last to first."""
    data, body = required(node, "data", "expr")
    if isinstance(data, Apply):
        return _named_once(porter, node, data)
    steps = body.operands if isinstance(body, Apply) and body.head == "{" else [body]
    if not all(is_form(plain(step), "<-") for step in steps):
        raise Refused("within() is ported only with assignments inside it.")
    changed: Node = data
    for name in reversed(assignments_in(steps).counts):
        changed = own_call("set_element", changed, Constant(name), Name(name))
    with porter.masked_by(mask := mask_of(porter, data)):
        ported = porter.value(Apply(function_of(call("{", *steps, changed)), ()))
    return Value(ported.tree, results.rows_of(mask.fact, keeps_columns=False).borrowed())


def transform(porter: "Porter", node: Apply) -> Value:
    if not node.arguments or (data := node.arguments[0].value) is None:
        raise Refused("transform() needs a data frame.")
    if isinstance(data, Apply):
        return _named_once(porter, node, data)
    mask = mask_of(porter, data)
    tree = porter.call("transform", porter.value(data).tree)
    with porter.masked_by(mask):
        labelling.add_labelled(porter, tree, tuple(map(_not_code, node.arguments[1:])), None)
    return Value(tree, results.rows_of(mask.fact, keeps_columns=False))
