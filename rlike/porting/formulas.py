"""Formulas, and the arguments that R evaluates among the data's columns: they stay R, as text."""

from typing import TYPE_CHECKING

from rlike.errors import RlikeError
from rlike.formulas.functions import allowed_function
from rlike.language.deparser import deparse
from rlike.language.spelling import python_spelling
from rlike.language.syntax import Apply, Name, Node, binary_precedence, variable_names
from rlike.porting import lookup, python
from rlike.porting.facts import LIST, TEXT, Fact, Refused, Value

if TYPE_CHECKING:
    from rlike.porting.porter import Porter

_SYNTAX = frozenset({"(", "!", "[", "[[", "$", "I", "offset", "~"})
_NOT_EVALUATED = frozenset({"<-", "<<-", "=", "->", "->>", ":=", "|>", "&&", "||"})


def formula(porter: "Porter", node: Apply, as_argument: bool) -> Value:
    own = [name for name in variable_names(node) if porter.scope.holds(name)]
    if own and node in porter.scope.values:
        raise Refused(f"this formula would outlive its function's '{own[0]}': fit the model here.")
    text = code(porter, node)
    return text if as_argument else Value(porter.call("as_formula", text.tree), LIST)


def code(porter: "Porter", node: Node) -> Value:
    """`node` as a string for rlike's formula evaluator, once it is sure to understand it."""
    waiting = [node]
    for part in waiting:
        if isinstance(part, Apply):
            _check_function(porter, part)
            waiting += part.operands
            if part.head in ("$", "[", "[[") and part.operands:
                _load(porter, part.operands[0])
    for name in variable_names(node):
        if lookup.is_variable(porter, name):
            _check_in_sight(porter, name)
            if porter.names.of(name) != python_spelling(name):
                porter.keep_r_name(name)
    return Value(python.constant(deparse(node)), TEXT)


def code_if_possible(porter: "Porter", node: Node) -> Value | None:
    try:
        return code(porter, node)
    except Refused:
        return None


def _check_function(porter: "Porter", node: Apply) -> None:
    callee = node.function
    if isinstance(callee, Apply) and callee.head == "::" and callee.operands:
        callee = callee.operands[-1]
    name = callee.text if isinstance(callee, Name) else deparse(callee)[:40]
    is_operator = binary_precedence(name) > 0 and name not in _NOT_EVALUATED
    if name in _SYNTAX or (is_operator and name not in ("%>%", "%o%")):
        return
    if any(name in scope.assignments.functions for scope in porter.scope.chain()):
        raise Refused(f"a formula cannot call your own {name}(): compute the column first.")
    try:
        allowed_function(name)
    except RlikeError as error:
        raise Refused(str(error)) from None


def _load(porter: "Porter", holder: Node) -> None:
    """A data set that only a formula names, as in `cars$dist ~ 1`, must be loaded too."""
    if isinstance(holder, Name) and lookup.dataset_package(porter, holder.text):
        lookup.resolve(porter, holder.text, as_argument=True)


def _check_in_sight(porter: "Porter", name: str) -> None:
    """A function's variable that only a string names is lost once that function has returned."""
    for inner, scope in zip(porter.scope.chain(), list(porter.scope.chain())[1:-1]):
        if inner.holds(name):
            return
        if scope.holds(name) and inner.outlives_parent:
            raise Refused(f"the formula names '{name}' of an outer function: pass it in.")


def names_columns(porter: "Porter", node: Node, data: Fact | None) -> bool:
    """Whether `node` may name a column, of the data or of an attached frame."""
    waiting = [node]
    for part in waiting:
        if isinstance(part, Apply):
            waiting += part.operands[:1] if part.head == "$" else part.operands
        elif isinstance(part, Name) and part.text not in ("T", "F"):
            if data is not None and (data.columns is None or part.text in data.columns):
                return True
            is_known = lookup.is_variable(porter, part.text)
            if not is_known and not lookup.dataset_package(porter, part.text):
                return True
    return False
