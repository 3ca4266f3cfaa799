"""The syntax tree of an R expression, and the precedence of R's operators."""

from dataclasses import dataclass
from functools import lru_cache
from typing import NamedTuple, TypeAlias


@dataclass(frozen=True, slots=True, eq=False)
class Name:
    text: str


@dataclass(frozen=True, slots=True, eq=False)
class Constant:
    """A literal. A float is R's double, an int its `1L`, NaN its NA and None its NULL."""

    value: float | int | bool | str | None


class Argument(NamedTuple):
    """One argument of a call. The value is None where it was left empty, as in `x[, 1]`."""

    name: str | None
    value: "Node | None"


@dataclass(frozen=True, slots=True, eq=False)
class Apply:
    """A call. As in R, operators, brackets, braces, `if` and loops are calls too.

    So is `function`: its named arguments are the parameters, and its last is the body.
    """

    function: "Node"
    arguments: tuple[Argument, ...]

    @property
    def head(self) -> str:
        return self.function.text if isinstance(self.function, Name) else ""

    @property
    def operands(self) -> list["Node"]:
        return [value for _, value in self.arguments if value is not None]


Node: TypeAlias = Name | Constant | Apply

_BINARY = {"=": 1, "<-": 2, "<<-": 2, "->": 3, "->>": 3, "~": 4, "|": 5, "||": 5, "&": 6, "&&": 6}
_BINARY |= dict.fromkeys(("==", "!=", "<", ">", "<=", ">="), 8)
_BINARY |= {":=": 2, "+": 9, "-": 9, "*": 10, "/": 10, "|>": 11, ":": 12, "^": 14}
UNARY = {"~": 4, "!": 7, "-": 13, "+": 13}
RIGHT_TO_LEFT = frozenset({"^", "=", "<-", "<<-", ":="})
POSTFIX = 15
_PART_COUNTS = {
    "if": (2, 3),
    "for": (3,),
    "while": (2,),
    "repeat": (1,),
    "break": (0,),
    "next": (0,),
}


@lru_cache(maxsize=1024)
def binary_precedence(operator: str) -> int:
    """Higher binds tighter; 0 for anything that is no binary operator."""
    if len(operator) > 1 and operator[0] == operator[-1] == "%":
        return _BINARY["|>"]
    return _BINARY.get(operator, 0)


def call(function: str, *operands: Node | None) -> Apply:
    return Apply(Name(function), tuple(Argument(None, operand) for operand in operands))


def is_binary(node: Node) -> bool:
    if not isinstance(node, Apply) or len(node.arguments) != 2:
        return False
    (_, left), (_, right) = node.arguments
    return left is not None and right is not None and binary_precedence(node.head) > 0


def is_control(node: Node) -> bool:
    """Whether this is a block, `if`, loop or `function`, with the parts that its syntax has."""
    if not isinstance(node, Apply):
        return False
    head, arguments = node.head, node.arguments
    if head == "function":
        names = [name for name, _ in arguments]
        return names[-1:] == [None] and len({*names}) == len(names) and bool(arguments[-1].value)
    if head not in ("{", *_PART_COUNTS) or any(n is not None or v is None for n, v in arguments):
        return False
    fits = head == "{" or len(arguments) in _PART_COUNTS[head]
    return fits and (head != "for" or isinstance(arguments[0].value, Name))


def left_spine(node: Node) -> tuple[Node, list[tuple[str, Node]]]:
    """Unrolls `a + b - c` to `a` and its steps, so that a long formula needs no deep recursion."""
    steps = []
    while isinstance(node, Apply) and is_binary(node):
        operator, (node, right) = node.head, node.operands
        steps.append((operator, right))
    return node, steps[::-1]


def variable_names(node: Node) -> list[str]:
    """R's `all.vars`: every name that is not called, once, from left to right."""
    found: dict[str, None] = {}
    waiting = [node]
    while waiting:
        node = waiting.pop()
        if isinstance(node, Name):
            found[node.text] = None
        elif isinstance(node, Apply):
            waiting += reversed(node.operands)
    return list(found)
