"""R functions that Python spells another way, or that do not evaluate their arguments first."""

import ast
from collections.abc import Callable
from typing import TYPE_CHECKING

from rlike.language.spelling import python_spelling
from rlike.language.syntax import Apply, Argument, Name
from rlike.porting import components, functions, labelling, laziness, masks, python
from rlike.porting.facts import LIST, SCALAR, Ending, Refused, Value
from rlike.porting.sugar import bare, function_of, matched, own_call, required, word_of

if TYPE_CHECKING:
    from rlike.porting.porter import Porter


def list_(porter: "Porter", node: Apply, as_argument: bool) -> Value:
    """rlike's functions take a list of settings as a dict. One that is kept has attributes."""
    if as_argument and (settings := _settings(porter, node)):
        return Value(settings)
    tree = porter.call("list_")
    labelling.add_labelled(porter, tree, node.arguments, None)
    return Value(tree, LIST)


def _settings(porter: "Porter", node: Apply) -> ast.expr | None:
    names, values = [name or "" for name, _ in node.arguments], node.operands
    if not values or len(values) < len(names) or any(map(functions.is_dots, node.arguments)):
        return None
    if not any(names):
        return ast.List([porter.argument(value).tree for value in values])
    if not all(names) or len({*names}) < len(names):
        return None
    pairs = {name: porter.argument(value).tree for name, value in zip(names, values)}
    is_plain = all(map(python.is_identifier, names))
    return porter.call("dict", **pairs) if is_plain else python.mapping(list(pairs.items()))


def _ifelse(porter: "Porter", node: Apply) -> Value:
    if not any(laziness.may_draw(porter, operand) for operand in node.operands):
        return porter.value(Apply(own_call("ifelse").function, node.arguments))
    test, yes, no = required(node, "test", "yes", "no")
    if laziness.may_draw(porter, yes) or laziness.may_draw(porter, no):
        return porter.value(laziness.guarded_ifelse(porter, test, yes, no))
    return porter.value(own_call("ifelse", test, yes, no))


def _absolute(porter: "Porter", node: Apply) -> Value:
    (operand,) = map(porter.value, required(node, "x"))
    return Value(porter.call("abs", operand.tree), operand.fact.computed())


def _is_null(porter: "Porter", node: Apply) -> Value:
    (operand,) = map(bare, required(node, "x"))
    if isinstance(operand, Apply) and operand.head == "$":
        holder, key = components.parts_of(operand)
        name = python.constant(python_spelling(str(word_of(key))).lstrip("_"))
        found = porter.call(
            "getattr", porter.ix(porter.value(holder).tree), name, python.constant(None)
        )
        return Value(python.is_none(found), SCALAR)
    tree = porter.value(operand).tree
    if isinstance(tree, ast.Constant):
        return Value(python.constant(tree.value is None), SCALAR)
    return Value(python.is_none(tree), SCALAR)


def _missing(porter: "Porter", node: Apply) -> Value:
    name = word_of(required(node, "x")[0])
    if name not in porter.scope.parameters or name == "...":
        raise Refused("missing() takes one of its function's own parameters.")
    return Value(python.is_none(porter.variable(name)), SCALAR)


def _replicate(porter: "Porter", node: Apply) -> Value:
    given = matched(node, "n", "expr", "simplify")
    if not {"n", "expr"} <= given.keys():
        raise Refused("replicate() needs n and expr.")
    whole = own_call("replicate", given.pop("n"), function_of(given.pop("expr")))
    return porter.value(
        Apply(whole.function, (*whole.arguments, *map(Argument._make, given.items())))
    )


def _curve(porter: "Porter", node: Apply) -> Value:
    first, *others = node.arguments or [Argument(None, None)]
    if first.value is None or first.name not in (None, "expr"):
        raise Refused("give curve() its expression first.")
    drawn = first.value if isinstance(first.value, Name) else function_of(first.value, "x")
    return porter.value(Apply(own_call("curve").function, (Argument(None, drawn), *others)))


def _local(porter: "Porter", node: Apply) -> Value:
    return porter.value(Apply(function_of(required(node, "expr")[0]), ()))


def _passing_on(porter: "Porter", node: Apply) -> Value:
    """Inside an expression, these change only what is printed around the value."""
    if len(node.operands) != 1:
        raise Refused(f"{node.head}() is ported here only with one argument.")
    return porter.value(node.operands[0])


def _print(porter: "Porter", node: Apply) -> Value:
    printing = function_of(
        Apply(node.function, (Argument(None, Name("x")), *node.arguments[1:])), "x"
    )
    value = porter.value(Apply(printing, node.arguments[:1]))
    return value._replace(endings=frozenset({Ending.INVISIBLE}))


def _require(porter: "Porter", node: Apply) -> Value:
    """As in `if (!require(MASS)) install.packages("MASS")`."""
    package = word_of(node.operands[0]) if node.operands else None
    if node.head == "require" and package is not None and package not in porter.packages:
        porter.packages.append(package)
    return Value(python.constant(True), SCALAR)


def _match_argument(porter: "Porter", node: Apply) -> Value:
    given = matched(node, "arg", "choices")
    name = word_of(given.get("arg"))
    choices = given.get("choices") or porter.scope.defaults.get(str(name))
    if choices is None or "arg" not in given:
        raise Refused("match.arg() needs a parameter whose default lists the choices.")
    return porter.value(own_call("match_arg", given["arg"], choices))


def _subscripts(porter: "Porter", node: Apply) -> Value:
    return Value(ast.Tuple([porter.argument(key).tree for key in node.operands]))


RULES: dict[str, Callable[["Porter", Apply], Value]] = {
    "abs": _absolute, "is.null": _is_null, "missing": _missing, "replicate": _replicate,
    "curve": _curve, "local": _local, "invisible": _passing_on, "suppressWarnings": _passing_on,
    "I": _passing_on, "print": _print, "require": _require, "requireNamespace": _require,
    "match.arg": _match_argument, "with": masks.with_, "subset": masks.subset,
    "transform": masks.transform, "within": masks.within, "ifelse": _ifelse,
}  # fmt: skip
OWN_RULES: dict[str, Callable[["Porter", Apply], Value]] = {
    "tuple": _subscripts,
    "everything": lambda porter, node: Value(python.constant(...)),
}
"""For the calls that the porter writes itself, in place of `x[i, ] <- v`."""
