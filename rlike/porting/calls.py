"""Which function a call means: the user's, one of rlike's, or none that can be ported."""

import ast
from typing import TYPE_CHECKING

from rlike.language.syntax import Apply, Argument, Name, Node
from rlike.porting import arguments, commands, lookup, operators, python, special
from rlike.porting.facts import FUNCTION, UNKNOWN, Kind, Refused, Value
from rlike.porting.hints import WRANGLING_PACKAGES, unknown_function
from rlike.porting.library import Function, find_function, is_r_class, own_function
from rlike.porting.sugar import function_of, is_call, word_of
from rlike.porting.user_calls import user_call

if TYPE_CHECKING:
    from rlike.porting.porter import Porter

_MAKERS = ("Negate", "colorRampPalette", "do.call", "getElement", "identity")
"""The functions of rlike's whose value can be a function."""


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
        return user_call(porter, _computed_callee(porter, node.function), node)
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
    if _names_own_method(porter, name, node):
        return arguments.library_call(porter, _function_of(package, name.partition(".")[0]), node)
    return _dispatched(porter, _function_of(package, name), node)


def _names_own_method(porter: "Porter", name: str, node: Apply) -> bool:
    """Whether this is `summary.lm(fit)` or the like, on a fit of just that class."""
    first = node.operands[0] if node.operands else None
    if find_function(name) or not isinstance(first, Name):
        return False
    result = porter.value(first).fact.result
    classes = result.r_class if result and isinstance(result.r_class, tuple) else ()
    return classes[:1] == (name.partition(".")[2],)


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
        maker = scope.assignments.makers.get(name, "")
        is_data = maker in (*operators.BINARY, "[") or (
            find_function(maker) and maker not in _MAKERS
        )
        kinds = (Kind.FUNCTION,) if is_data else (Kind.FUNCTION, Kind.UNKNOWN)
        if is_own or callee.fact.kind in kinds:
            return user_call(porter, callee, node)
        return None
    if not may_hold_function(porter, name) or (function := find_function(name)) is None:
        return None
    variable = porter.variable(name)
    either = ast.IfExp(porter.call("callable", variable), variable, porter.own(function.name))
    return _call_of_either(porter, either, node, function)


def may_hold_function(porter: "Porter", name: str) -> bool:
    """Whether only running the port can tell if this variable holds a function."""
    for scope in porter.scope.chain():
        if name in scope.parameters:
            default = scope.defaults.get(name)
            return default is None or isinstance(default, Name) or is_call(default, "function")
        if (
            name in scope.facts
            and scope.assignments.makers.get(name) in porter.survey.function_names
        ):
            return True
    return False


def _call_of_either(porter: "Porter", callee: ast.expr, node: Apply, function: Function) -> Value:
    called = user_call(porter, Value(callee), node)
    return called._replace(endings=frozenset({function.ending}))


def _dispatched(porter: "Porter", generic: Function, node: Apply) -> Value:
    """A call that goes to the user's own method, such as `predict.regsubsets`, if one applies."""
    prefix = generic.r_name + "."
    names = porter.top.assignments.functions
    classes = [name.removeprefix(prefix) for name in names if name.startswith(prefix)]
    classes = [x for x in classes if is_r_class(x) and is_users_function(porter, prefix + x)]
    if not classes or not node.operands:
        return arguments.library_call(porter, generic, node)
    first = node.operands[0]
    if not isinstance(first, Name):
        held = Apply(Name(generic.r_name), (Argument(None, Name("*fit*")), *node.arguments[1:]))
        return porter.value(Apply(function_of(held, "*fit*"), (Argument(None, first),)))
    subject = porter.value(first)
    if (result := subject.fact.result) and isinstance(result.r_class, tuple):
        if method := next((prefix + x for x in result.r_class if x in classes), None):
            return porter.value(Apply(Name(method), node.arguments))
        return arguments.library_call(porter, generic, node)
    callee = porter.own(generic.name)
    for each in classes:
        test = porter.call("inherits", subject.tree, python.constant(each))
        callee = ast.IfExp(test, porter.variable(prefix + each), callee)
    return _call_of_either(porter, callee, node, generic)
