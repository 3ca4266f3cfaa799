"""Which function a call means: the user's, one of rlike's, or none that can be ported."""

import ast
from typing import TYPE_CHECKING

from rlike.language.syntax import Apply, Argument, Name, Node
from rlike.porting import arguments, commands, functions, lookup, python, special
from rlike.porting.facts import FUNCTION, UNKNOWN, Kind, Refused, Value
from rlike.porting.hints import WRANGLING_PACKAGES, unknown_function
from rlike.porting.library import Function, find_function, is_r_class, own_function
from rlike.porting.sugar import function_of, is_call, word_of

if TYPE_CHECKING:
    from rlike.porting.porter import Porter


def _qualified_name(node: Node) -> tuple[str, str] | None:
    if isinstance(node, Apply) and node.head in ("::", ":::") and len(node.operands) == 2:
        package, name = map(word_of, node.operands)
        return (package, name) if package and name else None
    return None


def callee_name(node: Apply) -> str:
    """The name of the function, without the `base::` or `utils::` that it may have."""
    package, name = _qualified_name(node.function) or ("", node.head)
    return name if package in ("", "base", "utils") else ""


def qualified(porter: "Porter", node: Apply) -> Value:
    """`pkg::name` as a value."""
    package, name = _qualified_name(node) or ("", "")
    if holder := lookup.shipping_package(package, name):
        return lookup.dataset(porter, holder, name)
    return Value(porter.own(_function_of(package, name).name), FUNCTION)


def _function_of(package: str, name: str) -> Function:
    found = own_function(name) if package == "rlike" else find_function(name)
    if found is None or package in WRANGLING_PACKAGES:
        raise Refused(unknown_function(name))
    return found


def is_users_function(porter: "Porter", name: str) -> bool:
    """As in R, a call passes over variables that hold no function."""
    for scope in porter.scope.chain():
        if scope.facts.get(name, UNKNOWN).kind == Kind.FUNCTION:
            return True
        if scope is not porter.scope and name in scope.assignments.functions:
            return True
    return False


def call(porter: "Porter", node: Apply, as_argument: bool) -> Value:
    package, name = _qualified_name(node.function) or ("", node.head)
    if not name:
        return functions.user_call(porter, _computed_callee(porter, node.function), node)
    if package == "rlike":
        if name in special.OWN_RULES:
            return special.OWN_RULES[name](porter, node)
        return arguments.library_call(porter, _function_of(package, name), node)
    if not package and (found := _users_call(porter, name, node)):
        return found
    if package not in WRANGLING_PACKAGES:
        if name == "list":
            return special.list_(porter, node, as_argument)
        if name in special.RULES:
            return special.RULES[name](porter, Apply(Name(name), node.arguments))
        if name in commands.STATEMENTS_ONLY:
            raise Refused(f"{name}() sits inside an expression: give it a line of its own.")
    return _dispatched(porter, _function_of(package, name), node)


def _computed_callee(porter: "Porter", node: Node) -> Value:
    if isinstance(node, Apply) and node.head == "$" and len(node.operands) == 2:
        # Only a component is ever called, never a method of Python's.
        holder, name = node.operands
        key = python.constant(word_of(name))
        return Value(porter.call("getElement", porter.value(holder).tree, key))
    if not isinstance(node, Apply):
        raise Refused("this is not a function.")
    return porter.value(node)


def _users_call(porter: "Porter", name: str, node: Apply) -> Value | None:
    is_own = find_function(name) is not None or name in special.RULES or name == "list"
    if is_users_function(porter, name) or (not is_own and lookup.is_variable(porter, name)):
        scope = next((s for s in porter.scope.chain() if s.holds(name)), porter.top)
        callee = Value(porter.variable(name), lookup.known_fact(porter, name, scope))
        if is_own or callee.fact.kind in (Kind.FUNCTION, Kind.UNKNOWN):
            return functions.user_call(porter, callee, node)
        return None
    taker = next((s for s in porter.scope.chain() if name in s.parameters), None)
    default = taker.defaults.get(name) if taker else None
    if taker is None or not (
        default is None or isinstance(default, Name) or is_call(default, "function")
    ):
        return None
    if (function := find_function(name)) is None:
        return None
    # Only when it runs is it known whether this parameter holds a function.
    variable = porter.variable(name)
    either = ast.IfExp(porter.call("callable", variable), variable, porter.own(function.name))
    return functions.user_call(porter, Value(either), node)._replace(
        endings=frozenset({function.ending})
    )


def _dispatched(porter: "Porter", generic: Function, node: Apply) -> Value:
    """A call that goes to the user's own method, such as `predict.regsubsets`, if one applies."""
    prefix = generic.r_name + "."
    methods = [
        name
        for name in porter.top.assignments.functions
        if name.startswith(prefix)
        and is_r_class(name[len(prefix) :])
        and is_users_function(porter, name)
    ]
    if not methods or not node.operands:
        return arguments.library_call(porter, generic, node)
    first = node.operands[0]
    if not isinstance(first, Name):
        held = Apply(Name(generic.r_name), (Argument(None, Name("object")), *node.arguments[1:]))
        return porter.value(Apply(function_of(held, "object"), (Argument(None, first),)))
    subject = porter.value(first)
    classes = subject.fact.result.r_class if subject.fact.result else None
    if classes is not None:
        methods = [prefix + each for each in classes if prefix + each in methods][:1]
        if methods:
            return porter.value(Apply(Name(methods[0]), node.arguments))
    ported = arguments.library_call(porter, generic, node)
    for method in methods:
        test = porter.call("inherits", subject.tree, python.constant(method[len(prefix) :]))
        own = porter.value(Apply(Name(method), node.arguments))
        ported = Value(
            ast.IfExp(test, own.tree, ported.tree), UNKNOWN, ported.endings | own.endings
        )
    return ported
