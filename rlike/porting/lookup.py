"""What a bare name means: a variable, a column, a data set, or something of rlike's."""

import ast
from itertools import takewhile
from typing import TYPE_CHECKING

from rlike.datasets.catalogue import CATALOGUE
from rlike.porting import components, python, writer
from rlike.porting.facts import FUNCTION, SCALAR, UNKNOWN, VECTOR, Fact, Kind, Refused, Value
from rlike.porting.library import dataset_fact, own_function, python_name
from rlike.porting.scopes import Mask, Scope

if TYPE_CHECKING:
    from rlike.porting.porter import Porter

_TYPED_NAS = ("NA_integer_", "NA_real_", "NA_character_")
_FIRST_EDITION_DIFFERS = ("Boston", "Credit", "Bikeshare")


def resolve(porter: "Porter", name: str, as_argument: bool) -> Value:
    if name == "..." or (name.startswith("..") and name[2:].isdigit()):
        raise Refused(f"{name} is ported only where it is passed on whole to a function.")
    if name in _TYPED_NAS:
        return Value(porter.own("NA"), SCALAR)
    steps: list[Mask | Scope] = []
    for scope in porter.scope.chain():
        steps += [*reversed(scope.masks), scope]
    return _first_of(porter, name, [*steps, *reversed(porter.attached)], as_argument)


def _first_of(porter: "Porter", name: str, steps: list[Mask | Scope], as_argument: bool) -> Value:
    """Searches in R's order. A frame with unknown columns is asked as the port runs."""
    for at, step in enumerate(steps):
        rest = steps[at + 1 :]
        if isinstance(step, Scope):
            if found := _variable(porter, name, step, rest):
                return found
        elif step.may_hold(name):
            return _column(porter, name, step, rest, as_argument)
    return _outermost(porter, name)


def _column(
    porter: "Porter", name: str, mask: Mask, rest: list[Mask | Scope], as_argument: bool
) -> Value:
    _check_not_reassigned(porter, name)
    mask.is_used = True
    inner = takewhile(lambda scope: scope is not mask.scope, porter.scope.chain())
    if any(scope.holds(mask.variable) for scope in inner):
        if not mask.written:
            raise Refused(f"'{mask.variable}' names both the data and a variable here: rename one.")
        mask.is_stale = True
    holder = Value(porter.variable(mask.variable), mask.fact)
    if mask.fact.columns is not None or not _exists(porter, name, rest):
        return components.component(porter, holder, name, as_argument)
    key = python.constant(name)
    if mask.fact.kind == Kind.FRAME:
        is_column: ast.expr = ast.Compare(key, [ast.In()], [holder.tree])
    else:
        is_column = porter.call("is_element", key, porter.call("names", holder.tree))
    column = components.component(porter, holder, name, as_argument=False)
    return Value(ast.IfExp(is_column, column.tree, _first_of(porter, name, rest, False).tree))


def _exists(porter: "Porter", name: str, steps: list[Mask | Scope]) -> bool:
    return (
        any(s.may_hold(name) if isinstance(s, Mask) else _is_set(porter, name, s) for s in steps)
        or name in ("T", "F")
        or python_name(name) is not None
        or dataset_package(porter, name) is not None
    )


def _is_set(porter: "Porter", name: str, scope: Scope) -> bool:
    """By the time that a function is called, any variable around it may have been set."""
    from_inside = scope is porter.top and name in porter.survey.assigned_from_inside
    return name in scope.facts or from_inside or (scope is not porter.scope and scope.holds(name))


def is_variable(porter: "Porter", name: str) -> bool:
    return any(_is_set(porter, name, scope) for scope in porter.scope.chain())


def _check_not_reassigned(porter: "Porter", name: str) -> None:
    if any(name in loop.counts for loop in porter.scope.loops):
        raise Refused(
            f"'{name}' may be a column at first and a variable later: set it before the loop."
        )


def _variable(porter: "Porter", name: str, scope: Scope, rest: list[Mask | Scope]) -> Value | None:
    if scope is porter.top:
        _load_if_dataset(porter, name)
    if not _is_set(porter, name, scope):
        if scope is not porter.top and scope.holds(name):
            _inherit(porter, name, rest)
            return _outer_value(porter, name)
        return None
    if scope.facts.get(name, UNKNOWN).unset:
        if scope is porter.scope and scope.parent is porter.top:
            _inherit(porter, name, [porter.top])
        return _outer_value(porter, name)
    if name not in scope.facts and any(name in (m.fact.columns or ()) for m in porter.attached):
        raise Refused(f"'{name}' is both an attached column and a variable that is set later.")
    return Value(porter.variable(name), known_fact(porter, name, scope))


def _outer_value(porter: "Porter", name: str) -> Value:
    """A function's variable that may still hold the script's value."""
    return Value(porter.variable(name), porter.top.facts.get(name, UNKNOWN).vague())


def known_fact(porter: "Porter", name: str, scope: Scope) -> Fact:
    """A function may run at any time, so it trusts only what is set once."""
    fact = scope.facts.get(name, UNKNOWN)
    if name in porter.survey.assigned_from_inside:
        return fact.vague()
    if scope is porter.scope:
        return fact
    is_given = name in scope.parameters or name in porter.loaded
    return fact.borrowed() if scope.assignments.counts[name] + is_given <= 1 else fact.vague()


def _inherit(porter: "Porter", name: str, rest: list[Mask | Scope]) -> None:
    """R reads an outer variable until the function sets its own; Python never does."""
    scope = porter.scope
    if name in scope.inherited or not _exists(porter, name, rest):
        return
    if any(isinstance(s, Scope) and s is not porter.top and s.holds(name) for s in rest):
        raise Refused(f"'{name}' is read from the outer function, then set here: rename one.")
    outer = _first_of(porter, name, rest, as_argument=False)
    tree = outer.tree
    if any(isinstance(x, ast.Name) and x.id == porter.names.of(name) for x in ast.walk(tree)):
        if not isinstance(tree, ast.Name):
            raise Refused(f"'{name}' is read from outside the function, then set here: rename one.")
        everything, key = python.call(porter.own("globals")), python.constant(tree.id)
        is_sure = name in porter.top.facts
        tree = (
            python.item(everything, key)
            if is_sure
            else python.call(python.attribute(everything, "get"), key)
        )
    scope.inherited.add(name)
    scope.opening.append(writer.statement(python.assignment(porter.variable(name), tree)))


def _outermost(porter: "Porter", name: str) -> Value:
    if name in ("T", "F"):
        return Value(python.constant(name == "T"), SCALAR)
    if name == "abs":
        return Value(porter.own("abs"), FUNCTION)
    if (own := "show" if name == "print" else python_name(name)) is not None:
        is_number = name in ("pi", "Inf", "NA")
        fact = FUNCTION if own_function(own) else SCALAR if is_number else VECTOR
        return Value(porter.own(own), fact)
    # A snippet may use variables that its reader already has.
    return Value(porter.variable(name))


def dataset_package(porter: "Porter", name: str) -> str | None:
    """The latest attached package that holds a data set of this name."""
    for package in reversed(porter.packages):
        if holder := shipping_package(package, name):
            return holder
    return None


def shipping_package(package: str, name: str) -> str | None:
    if package == "ISLR" and name not in _FIRST_EDITION_DIFFERS:
        package = "ISLR2"
    return package if name in CATALOGUE.get(package, ()) else None


def dataset(porter: "Porter", package: str, name: str) -> Value:
    holders = sum(name in names for names in CATALOGUE.values())
    named = {"package": python.constant(package)} if holders > 1 else {}
    return Value(porter.call("data", python.constant(name), **named), dataset_fact(package, name))


def _load_if_dataset(porter: "Porter", name: str) -> None:
    package = dataset_package(porter, name)
    is_users = name in porter.top.facts and name not in porter.loaded
    is_column = any(name in (mask.fact.columns or ()) for mask in porter.attached)
    if package is None or is_users or is_column or porter.loaded.get(name) == package:
        return
    scope, porter.scope = porter.scope, porter.top
    porter.loads.append(porter.assignment(name, dataset(porter, package, name)))
    porter.scope, porter.loaded[name] = scope, package
