"""A formula as a value: making one, and rewriting one."""

from collections.abc import Iterable, Mapping
from typing import Any

from rlike.base.generics import dispatch
from rlike.base.inputs import one_text
from rlike.errors import RlikeError
from rlike.formulas.algebra import dot_columns, has_dot, joined, sides, terms_of
from rlike.language.arguments import r_function
from rlike.language.deparser import deparse, deparse_lines
from rlike.language.parser import parse_expression
from rlike.language.syntax import Apply, Name, Node, call, is_binary, left_spine, variable_names
from rlike.values.atomic import text_array
from rlike.values.checks import one_flag
from rlike.values.coercion import to_text
from rlike.values.reading import read
from rlike.values.results import Result
from rlike.values.wrapping import make_vector

_TERM_OPERATORS = frozenset({"+", "-", "*", "/", ":", "%in%", "^", "("})


class Formula(Result):
    """It holds text, so it pickles. `local_values` stand in for R's formula environment."""

    r_class = ("formula",)

    def __init__(self, text: str, local_values: Mapping[str, Any] | None = None) -> None:
        self.text = text
        self.local_values = local_values or {}
        sides(self.node)

    @property
    def node(self) -> Node:
        return parse_expression(self.text)

    def printed(self, digits: int | None = None) -> list[str]:
        return deparse_lines(self.node)

    @r_function
    def get_length(self) -> int:
        return len(self.as_character())

    @r_function
    def as_character(self) -> Any:
        """As in R, the tilde and then each side."""
        parts = [deparse(side) for side in sides(self.node) if side is not None]
        return make_vector(text_array(["~", *parts]))

    def __str__(self) -> str:
        return deparse(self.node)

    def updated(self, change: Any) -> "Formula":
        """R's `update`: a dot in `change` stands for the same side of this formula."""
        (old_left, old_right), (left, right) = sides(self.node), sides(as_formula(change).node)
        if left is not None and old_left is not None:
            left = _with_dot(left, old_left)
        left = old_left if left is None else left
        whole = call("~", *([] if left is None else [left]), _with_dot(right, call("(", old_right)))
        return Formula(terms_of(whole).simplified(), self.local_values)

    def without_dot(self, columns: Iterable[str]) -> "Formula":
        """With `.` written out, as `formula(fit)` shows it."""
        left, right = sides(self.node)
        names = [Name(column) for column in dot_columns(self.node, columns)]
        if not names or not has_dot(self.node):
            return self
        total = joined("+", names)
        bare = isinstance(right, Name) or len(names) == 1
        right = _with_dot(right, total if bare else call("(", total), _TERM_OPERATORS)
        return Formula(deparse(call("~", *[left] * (left is not None), right)), self.local_values)


class FormulaTerms(Formula):
    """R's `terms` object. It prints as its formula, and `attr` reads what it knows."""

    r_class = ("terms", "formula")  # type: ignore[assignment]
    attribute_names = ("term.labels", "order", "intercept", "response")
    attributes_left_out = ("variables", "factors", "predvars", "dataClasses", "offset")

    def __init__(self, formula: Formula) -> None:
        super().__init__(formula.text, formula.local_values)
        terms = terms_of(self.node)
        self.term_labels = make_vector(text_array(terms.labels))
        self.order = make_vector([len(term) for term in terms.members])
        self.intercept, self.response = int(terms.has_intercept), int(terms.has_response)


def _with_dot(node: Node, value: Node, within: frozenset[str] | None = None) -> Node:
    """`node` with `value` for each dot, looking only inside the calls `within`, if given."""
    if not isinstance(node, Apply):
        return value if isinstance(node, Name) and node.text == "." else node
    if within is not None and node.head not in within:
        return node
    if is_binary(node):
        node, steps = left_spine(node)
        node = _with_dot(node, value, within)
        for operator, right in steps:
            node = call(operator, node, _with_dot(right, value, within))
        return node
    arguments = (
        a._replace(value=a.value and _with_dot(a.value, value, within)) for a in node.arguments
    )
    return Apply(node.function, tuple(arguments))


def is_formula(value: Any) -> bool:
    """Whether an argument that takes either a formula or data was given a formula."""
    return isinstance(value, str | Formula)


@r_function
def as_formula(object: Any) -> Formula:
    """R's `as.formula`: the formula that the text `object` spells, or that a fit has.

    >>> as_formula("y~x+I(x^2)")
    y ~ x + I(x^2)
    """
    if isinstance(object, Formula):
        return object
    if isinstance(object, Result):
        return dispatch("formula", object, (), {})
    if getattr(object, "shape", None) == (1,):
        object = to_text(read(object)).item()
    if not isinstance(object, str):
        raise RlikeError(f'a formula is a string, as in "y ~ x", not a {type(object).__name__}')
    return Formula(str(object))


@r_function
def formula(x: Any) -> Formula:
    """R's `formula`: the formula of the fit `x` with its dot written out, or that a text spells.

    >>> formula(lm("Volume ~ .", data("trees")))
    Volume ~ Girth + Height
    """
    return as_formula(x)


@r_function
def reformulate(termlabels: Any, response: str | None = None, intercept: bool = True) -> Formula:
    """R's `reformulate`: a formula from its `termlabels`, its `response` and its `intercept`.

    >>> reformulate(["wt", "log(hp)"], "mpg")
    mpg ~ wt + log(hp)
    """
    given = read(termlabels, "termlabels")
    if given.kind != "character" or not len(given) or given.missing().any():
        raise RlikeError("'termlabels' must be a character vector of length at least one")
    ending = "" if one_flag(intercept, "intercept") else " - 1"
    left = "" if response is None else one_text(response, "response")
    return Formula(f"{left} ~ {' + '.join(given.values)}{ending}")


@r_function
def all_vars(expr: Any) -> Any:
    """R's `all.vars`: the names of the variables in the formula `expr`.

    >>> all_vars("log(y) ~ poly(x, 2)")
    [1] "y" "x"
    """
    return make_vector(text_array(variable_names(as_formula(expr).node)))


@r_function
def terms(x: Any) -> FormulaTerms:
    """R's `terms` of the formula or fit `x`: its labels, their orders, and its intercept.

    >>> attr(terms("y ~ a * b"), "term.labels")
    [1] "a"   "b"   "a:b"
    """
    return FormulaTerms(as_formula(x))
