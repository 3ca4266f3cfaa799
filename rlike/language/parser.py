"""A Pratt parser for R expressions."""

import math
from functools import lru_cache

from rlike.errors import RlikeError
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
    call,
)
from rlike.language.tokens import Token, syntax_error, tokenize, unquote

MAX_EXPRESSION_LENGTH = 200_000
MAX_NESTING = 100

_LITERALS: dict[str, float | bool | None] = {"TRUE": True, "FALSE": False, "NULL": None}
_LITERALS |= {"NA": math.nan, "NaN": math.nan, "Inf": math.inf}
_ABOVE_ASSIGNMENT = binary_precedence("=")


@lru_cache(maxsize=1024)
def parse_expression(source: str) -> Node:
    """The tree of one expression, such as a formula. It may run over several lines."""
    if len(source) > MAX_EXPRESSION_LENGTH:
        raise RlikeError(
            f"the expression has {len(source):,} characters; the limit is {MAX_EXPRESSION_LENGTH:,}"
        )
    parser = Parser(source, [token for token in tokenize(source) if token.kind != "newline"])
    node = parser.expression()
    parser.expect("")
    return node


class Parser:
    def __init__(self, source: str, tokens: list[Token]) -> None:
        self.source = source
        self.tokens = tokens
        self.at = 0
        self.depth = 0

    def peek(self) -> Token:
        return self.tokens[self.at]

    def take(self) -> Token:
        token = self.peek()
        self.at += token.kind != "end"
        return token

    def expect(self, text: str) -> None:
        if self.peek().text != text:
            raise self.unexpected(self.peek())
        self.take()

    def unexpected(self, token: Token) -> RlikeError:
        what = "end of input" if token.kind == "end" else f"'{token.text[:20]}'"
        return syntax_error(self.source, token.offset, f"unexpected {what}")

    def deeper(self) -> None:
        self.depth += 1
        if self.depth > MAX_NESTING:
            problem = f"nested more than {MAX_NESTING} deep"
            raise syntax_error(self.source, self.peek().offset, problem)

    def expression(self, floor: int = 0) -> Node:
        """Reads on while operators bind tighter than `floor`."""
        depth = self.depth
        self.deeper()
        node = self.operand()
        while (token := self.peek()).kind == "symbol":
            if token.text in ("(", "[", "[[", "$", "@", "::", ":::") and floor < POSTFIX:
                self.deeper()
                node = self.postfix(node)
            elif (precedence := binary_precedence(token.text)) > floor:
                self.take()
                right = self.expression(precedence - (token.text in RIGHT_TO_LEFT))
                node = call(token.text, node, right)
            else:
                break
        self.depth = depth
        return node

    def operand(self) -> Node:
        token = self.take()
        if token.kind == "number":
            return Constant(_number(token.text))
        if token.kind == "string":
            return Constant(unquote(token))
        if token.kind == "backticked":
            return Name(unquote(token))
        if token.kind == "name":
            return Constant(_LITERALS[token.text]) if token.text in _LITERALS else Name(token.text)
        if token.text in UNARY:
            return call(token.text, self.expression(UNARY[token.text]))
        if token.text == "(":
            inner = self.expression()
            self.expect(")")
            return call("(", inner)
        raise self.unexpected(token)

    def postfix(self, target: Node) -> Node:
        opening = self.take().text
        if opening == "(":
            return Apply(target, self.arguments(")"))
        if opening in ("[", "[["):
            arguments = self.arguments("]")
            if opening == "[[":
                self.expect("]")
            return Apply(Name(opening), (Argument(None, target), *arguments))
        return call(opening, target, Name(self.name()))

    def name(self) -> str:
        token = self.take()
        if token.kind not in ("name", "string", "backticked"):
            raise self.unexpected(token)
        return token.text if token.kind == "name" else unquote(token)

    def arguments(self, closing: str) -> tuple[Argument, ...]:
        arguments = []
        if self.peek().text != closing:
            arguments.append(self.argument(closing))
            while self.peek().text == ",":
                self.take()
                arguments.append(self.argument(closing))
        self.expect(closing)
        return tuple(arguments)

    def argument(self, closing: str) -> Argument:
        name = None
        if self.peek().kind != "end" and self.tokens[self.at + 1].text == "=":
            name = self.name()
            self.take()
        if self.peek().text in (",", closing):
            return Argument(name, None)
        return Argument(name, self.expression(_ABOVE_ASSIGNMENT))


def _number(text: str) -> float | int:
    digits = text.removesuffix("L")
    try:
        value = float.fromhex(digits) if digits[:2] in ("0x", "0X") else float(digits)
    except OverflowError:
        return math.inf
    return int(value) if text.endswith("L") and value.is_integer() else value
