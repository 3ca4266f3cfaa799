"""Writes a syntax tree as R writes code: its spacing, and its line breaks."""

import re
import sys
from functools import lru_cache

from rlike.language.syntax import (
    POSTFIX,
    RIGHT_TO_LEFT,
    UNARY,
    Apply,
    Argument,
    Constant,
    Name,
    Node,
    binary_precedence,
    is_binary,
    is_control,
    left_spine,
)
from rlike.printing.numbers import number_text
from rlike.printing.text import display_width, quoted

RESERVED_WORDS = frozenset(
    {"if", "else", "repeat", "while", "function", "for", "next", "break", "in", "TRUE", "FALSE"}
    | {"NULL", "Inf", "NaN", "NA", "NA_integer_", "NA_real_", "NA_character_"}
)
_SYNTACTIC = re.compile(r"(?:[^\W\d_]|\.(?!\d))[\w.]*")
_UNSPACED = frozenset({"/", "^", ":", "%%", "%/%"})
_CONTROL_WORDS = {"if": ["if (", ") ", " else "], "for": ["for (", " in ", ") "], "next": ["next"]}
_CONTROL_WORDS |= {"while": ["while (", ") "], "repeat": ["repeat "], "break": ["break"]}
_ARGUMENT = binary_precedence("=") + 1
_ACCESSORS = frozenset({"$", "@", "::", ":::"})


def is_syntactic(name: str) -> bool:
    return _SYNTACTIC.fullmatch(name) is not None and name not in RESERVED_WORDS


@lru_cache(maxsize=4096)
def backticked(name: str) -> str:
    """`name` as R code: in backticks unless it is a plain name."""
    return name if is_syntactic(name) else quoted(name, "`")


def deparse(node: Node) -> str:
    """The code on one line."""
    return deparse_lines(node, sys.maxsize)[0]


def deparse_lines(node: Node, cutoff: int = 60) -> list[str]:
    """R's `deparse`: a line ends at the first comma or operator after `cutoff` characters."""
    writer = _Writer(cutoff)
    writer.node(node)
    return [*writer.lines, "".join(writer.pieces)]


class _Writer:
    def __init__(self, cutoff: int) -> None:
        self.cutoff = cutoff
        self.lines: list[str] = []
        self.pieces: list[str] = []
        self.width = 0
        self.indent = 0
        self.open_blocks = 0

    def write(self, text: str) -> None:
        self.pieces.append(text)
        self.width += len(text) if text.isascii() else display_width(text)

    def break_if_long(self, already_indented: bool) -> bool:
        """Returns whether the construct being written has now been indented."""
        if self.width <= self.cutoff:
            return already_indented
        self.indent += not already_indented
        self.new_line()
        return True

    def new_line(self) -> None:
        self.lines.append("".join(self.pieces))
        self.pieces, self.width = [], 0
        self.write("    " * min(self.indent, 4) + "  " * (self.indent - 4))

    def node(self, node: Node, floor: int = 0) -> None:
        """Writes `node`, in parentheses if it binds more loosely than `floor`."""
        if isinstance(node, Name):
            self.write(backticked(node.text))
        elif isinstance(node, Constant):
            self.write(_constant_text(node.value))
        elif _precedence(node) < floor:
            self.enclosed("(", (Argument(None, node),), ")", bare=True)
        elif is_binary(node):
            self.chain(node)
        elif is_control(node) and node.head == "{" and self.cutoff < sys.maxsize:
            self.block(node.operands)
        elif is_control(node) and node.head == "if" and self.open_blocks:
            self.branches(*node.operands)
        elif is_control(node):
            self.control(node)
        else:
            self.application(node)

    def chain(self, node: Apply) -> None:
        first, steps = left_spine(node)
        floors = [binary_precedence(op) + (op in RIGHT_TO_LEFT) for op, _ in steps]
        closes = [binary_precedence(op) < floor for (op, _), floor in zip(steps, floors[1:])]
        self.write("(" * sum(closes))
        self.node(first, floors[0])
        for (operator, right), close in zip(steps, [*closes, False]):
            self.write(operator if operator in _UNSPACED else f" {operator} ")
            indented = operator not in _UNSPACED and self.break_if_long(False)
            floor = binary_precedence(operator) + (operator not in RIGHT_TO_LEFT)
            self.node(right, 0 if _is_unary(right) else floor)
            self.indent -= indented
            if close:
                self.write(")")

    def control(self, node: Apply) -> None:
        head, parts = node.head, node.operands
        if head == "function":
            self.write("function(")
            for position, (name, default) in enumerate(node.arguments[:-1]):
                self.write(", " * bool(position) + backticked(str(name)) + " = " * bool(default))
                if default is not None:
                    self.node(default, _ARGUMENT)
            parts, words = parts[-1:], [") "]
        else:
            words = ["{", *["; "] * len(parts)] if head == "{" else _CONTROL_WORDS[head]
        self.write(words[0])
        for position, part in enumerate(parts):
            self.write(words[position] if position else "")
            # An `if` of its own before `else` would take the `else`.
            self.node(part, 1 if head == "if" and position == 1 and len(parts) == 3 else 0)
        self.write("}" * (head == "{"))

    def block(self, statements: list[Node]) -> None:
        self.write("{")
        self.indent, self.open_blocks = self.indent + 1, self.open_blocks + 1
        for statement in statements:
            self.new_line()
            self.node(statement)
        self.indent, self.open_blocks = self.indent - 1, self.open_blocks - 1
        self.new_line()
        self.write("}")

    def branches(self, test: Node, yes: Node, no: Node | None = None) -> None:
        """Inside a block, R gives each branch a line."""
        self.write("if (")
        self.node(test)
        self.write(") ")
        is_bare = not (isinstance(yes, Apply) and yes.head == "{")
        self.indent += is_bare
        if is_bare:
            self.new_line()
        self.node(yes)
        self.indent -= is_bare
        if no is not None:
            self.new_line()
            self.write("else ")
            self.node(no)

    def application(self, node: Apply) -> None:
        head, operands = node.head, node.operands
        if _is_unary(node):
            self.write(head)
            self.node(operands[0], 0 if _is_unary(operands[0]) else UNARY[head])
        elif head == "(" and _is_plain(node, 1):
            self.enclosed("(", node.arguments, ")", bare=True)
        elif head in ("[", "[[") and node.arguments and node.arguments[0].value is not None:
            self.node(operands[0], POSTFIX)
            self.enclosed(head, node.arguments[1:], "]" * len(head))
        elif head in _ACCESSORS and _is_plain(node, 2) and isinstance(operands[1], Name):
            self.node(operands[0], POSTFIX)
            self.write(head)
            self.node(operands[1], POSTFIX)
        else:
            self.node(node.function, POSTFIX)
            self.enclosed("(", node.arguments, ")")

    def enclosed(
        self, opening: str, arguments: tuple[Argument, ...], closing: str, bare: bool = False
    ) -> None:
        """`bare` is for parentheses that only group, in which `=` names no argument."""
        self.write(opening)
        indented = False
        for position, (name, value) in enumerate(arguments):
            if position:
                self.write(", ")
                indented = self.break_if_long(indented)
            if name is not None:
                self.write(f"{backticked(name)} = ")
            if value is not None:
                assigns = isinstance(value, Apply) and value.head == "=" and is_binary(value)
                self.node(value, _ARGUMENT if assigns and not bare else 0)
        self.indent -= indented
        self.write(closing)


def _is_plain(node: Apply, count: int) -> bool:
    """Whether the call has just `count` arguments, none of them named or empty."""
    return len(node.arguments) == count and all(v and n is None for n, v in node.arguments)


def _is_unary(node: Node) -> bool:
    return (
        isinstance(node, Apply)
        and node.head in UNARY
        and len(node.arguments) == len(node.operands) == 1
    )


def _precedence(node: Apply) -> int:
    if is_binary(node):
        return binary_precedence(node.head)
    if is_control(node) and node.head not in ("{", "break", "next"):
        return 0
    return UNARY[node.head] if _is_unary(node) else POSTFIX


def _constant_text(value: float | int | bool | str | None) -> str:
    if value is None:
        return "NULL"
    if isinstance(value, str):
        return quoted(value)
    if isinstance(value, bool):
        return "TRUE" if value else "FALSE"
    return f"{value}L" if isinstance(value, int) else number_text(value)
