"""The term algebra: from a formula's tree to its variables and its terms, in R's order."""

from collections.abc import Iterable
from functools import cached_property, lru_cache, reduce
from operator import or_
from typing import NamedTuple

from rlike.errors import RlikeError
from rlike.language.deparser import backticked, deparse
from rlike.language.syntax import Apply, Constant, Name, Node, call, is_binary, variable_names
from rlike.loading import record

MAX_TERMS = 20_000
_OPERATORS = frozenset({"+", "-", "*", "/", ":", "%in%", "^"})


class Variable(NamedTuple):
    """One column of a model frame. `code` has backticks where `name` has none."""

    node: Node
    code: str
    name: str

    @property
    def is_offset(self) -> bool:
        return isinstance(self.node, Apply) and self.node.head == "offset"

    @property
    def needs_parentheses(self) -> bool:
        return isinstance(self.node, Apply) and (is_binary(self.node) or self.node.head == "!")


@record
class Terms:
    variables: tuple[Variable, ...]
    """In order of first appearance, so the response leads if there is one."""
    members: tuple[tuple[int, ...], ...]
    """For each term, the positions of its variables."""
    has_response: bool
    has_intercept: bool
    lone_powers: tuple[str, ...]
    """Such as `x^2`, which is only `x` in a formula."""

    @cached_property
    def labels(self) -> list[str]:
        return [":".join(self.variables[at].code for at in term) for term in self.members]

    @cached_property
    def used(self) -> list[int]:
        """The variables that some term holds."""
        return sorted({at for term in self.members for at in term})

    @cached_property
    def offsets(self) -> list[int]:
        return [at for at, variable in enumerate(self.variables) if variable.is_offset]

    @cached_property
    def code_sets(self) -> list[frozenset[str]]:
        """Each term in a form that compares across formulas."""
        return [frozenset(self.variables[at].code for at in term) for term in self.members]

    def simplified(self) -> str:
        """The formula with every term written out, as `update` gives it."""
        codes = [f"({v.code})" if v.needs_parentheses else v.code for v in self.variables]
        parts = [":".join(codes[at] for at in term) for term in self.members]
        right = " + ".join([*parts, *(codes[at] for at in self.offsets)]) or "1"
        left = f"{self.variables[0].code} " if self.has_response else ""
        return f"{left}~ {right}{'' if self.has_intercept else ' - 1'}"


def joined(operator: str, nodes: Iterable[Node]) -> Node:
    return reduce(lambda left, right: call(operator, left, right), nodes)


def sides(formula: Node) -> tuple[Node | None, Node]:
    if not isinstance(formula, Apply) or formula.head != "~":
        raise RlikeError(
            f'a formula needs a ~, as in "y ~ x", but this is: {deparse(formula)[:80]}'
        )
    *left, right = formula.operands
    return (left[0] if left else None), right


@lru_cache(maxsize=1024)
def has_dot(formula: Node) -> bool:
    return "." in variable_names(sides(formula)[1])


def dot_columns(formula: Node, columns: Iterable[str]) -> list[str]:
    """What `.` stands for: every column that the response does not use."""
    response = sides(formula)[0]
    taken = set() if response is None else set(variable_names(response))
    return [column for column in columns if column not in taken]


@lru_cache(maxsize=512)
def terms_of(formula: Node, columns: tuple[str, ...] | None = None) -> Terms:
    response, right = sides(formula)
    algebra = _Algebra(None if columns is None else dot_columns(formula, columns))
    if response is not None:
        algebra.variable(response)
    masks = algebra.expand(right)
    variables = tuple(algebra.variables)
    offsets = sum(1 << at for at, variable in enumerate(variables) if variable.is_offset)
    kept = sorted((mask for mask in masks if not mask & offsets), key=int.bit_count)
    members = tuple(map(_positions, kept))
    return Terms(variables, members, response is not None, algebra.intercept, (*algebra.powers,))


def _positions(mask: int) -> tuple[int, ...]:
    positions = []
    while mask:
        positions.append((mask & -mask).bit_length() - 1)
        mask &= mask - 1
    return tuple(positions)


Masks = dict[int, None]
"""An ordered set of terms, each with one bit for every variable that it holds."""


class _Algebra:
    def __init__(self, dot: list[str] | None) -> None:
        self.dot = dot
        self.variables: list[Variable] = []
        self.bits: dict[str, int] = {}
        self.intercept = True
        self.powers: list[str] = []

    def variable(self, node: Node) -> int:
        code = backticked(node.text) if isinstance(node, Name) else deparse(node)
        if code not in self.bits:
            self.bits[code] = 1 << len(self.variables)
            self.variables.append(
                Variable(node, code, node.text if isinstance(node, Name) else code)
            )
        return self.bits[code]

    def expand(self, node: Node, adding: bool = True) -> Masks:
        steps = []
        while isinstance(node, Apply) and node.head in _OPERATORS and is_binary(node):
            left, right = node.operands
            steps.append((node, node.head, right))
            node = left
        masks = self.operand(node, adding)
        for step, operator, right in reversed(steps):
            if operator == "^":
                masks = self.power(masks, step)
            else:
                masks = _combined(operator, masks, self.expand(right, adding != (operator == "-")))
        return masks

    def operand(self, node: Node, adding: bool) -> Masks:
        if isinstance(node, Constant):
            if node.value not in (0, 1):
                raise RlikeError(
                    f"invalid term {deparse(node)} in the formula: put arithmetic inside I(), "
                    "and an unusual column name in backticks"
                )
            self.intercept = adding == (node.value == 1)
            return {}
        if isinstance(node, Name) and node.text == ".":
            if self.dot is None:
                raise RlikeError("'.' in formula and no 'data' argument")
            _check_count(len(self.dot))
            return dict.fromkeys(self.variable(Name(column)) for column in self.dot)
        if isinstance(node, Apply) and node.head in ("(", "+", "-") and len(node.operands) == 1:
            inner = self.expand(node.operands[0], adding != (node.head == "-"))
            return {} if node.head == "-" else inner
        if isinstance(node, Apply) and node.head == "~":
            raise RlikeError("a formula takes one ~")
        return {self.variable(node): None}

    def power(self, base: Masks, step: Apply) -> Masks:
        exponent = step.operands[1]
        order = exponent.value if isinstance(exponent, Constant) else None
        if not isinstance(order, float | int) or not order >= 2:
            raise RlikeError(f"invalid power in formula: for arithmetic write I({deparse(step)})")
        if len(base) == 1:
            self.powers.append(deparse(step))
        masks = base
        for _ in range(int(min(order, len(base))) - 1):
            masks = _products(base, masks)
        return masks


def _combined(operator: str, left: Masks, right: Masks) -> Masks:
    if operator == "-":
        for mask in right:
            left.pop(mask, None)
        return left
    if operator == ":":
        return _products(left, right)
    if operator == "%in%":
        return _products(left, {reduce(or_, right, 0): None})
    if operator == "+":
        left.update(right)
    elif left and operator == "*":
        left = left | right | _products(left, right)
    elif left:
        left = left | _products({reduce(or_, left): None}, right)
    _check_count(len(left))
    return left


def _products(left: Masks, right: Masks) -> Masks:
    products: Masks = {}
    for first in left:
        products.update(dict.fromkeys(first | second for second in right))
        _check_count(len(products))
    return products


def _check_count(count: int) -> None:
    if count > MAX_TERMS:
        raise RlikeError(f"the formula expands to more terms than the limit of {MAX_TERMS:,}")
