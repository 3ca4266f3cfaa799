"""A Pratt parser for R expressions and scripts."""

import math
from collections.abc import Callable
from functools import lru_cache
from typing import TypeVar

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
from rlike.loading import record
from rlike.printing.undefined import UNDEFINED

MAX_EXPRESSION_LENGTH = 200_000
MAX_SCRIPT_LENGTH = 1_000_000
MAX_NESTING = 100

_LITERALS: dict[str, float | bool | None] = {"TRUE": True, "FALSE": False, "NULL": None}
_LITERALS |= {"NA": math.nan, "NaN": UNDEFINED, "Inf": math.inf}
_ABOVE_ASSIGNMENT = binary_precedence("=")
_CONTROL_WORDS = frozenset({"if", "for", "while", "repeat", "function", "break", "next"})
_POSTFIX_SYMBOLS = frozenset({"(", "[", "[[", "$", "@", "::", ":::"})

Parsed = TypeVar("Parsed")


@record
class Script:
    statements: list[Node]
    spans: dict[Node, tuple[int, int]]
    """Where each statement, at any depth, and each body starts and ends in the source."""
    comments: list[Token]


@lru_cache(maxsize=1024)
def parse_expression(source: str) -> Node:
    """The tree of one expression, such as a formula. It may run over several lines."""
    check_length(source, "expression", MAX_EXPRESSION_LENGTH)
    parser = Parser(source, tokenize(source))
    return parser.bracketed(parser.expression, "")


def parse_script(source: str, start: int = 0, end: int | None = None) -> Script:
    """The statements of a script, or of the chunk of a page between two offsets."""
    check_length(source, "script", MAX_SCRIPT_LENGTH)
    tokens = tokenize(source, start, end)
    parser = Parser(source, tokens)
    comments = [token for token in tokens if token.kind == "comment"]
    return Script(parser.statements(""), parser.spans, comments)


def check_length(source: str, what: str, limit: int) -> None:
    if len(source) > limit:
        raise RlikeError(f"the {what} has {len(source):,} characters; the limit is {limit:,}")


class Parser:
    def __init__(self, source: str, tokens: list[Token]) -> None:
        self.source = source
        self.tokens = [token for token in tokens if token.kind != "comment"]
        self.at = 0
        self.depth = 0
        self.taken = self.tokens[0]
        self.spans: dict[Node, tuple[int, int]] = {}
        self.enclosure = ""
        """The innermost open bracket: "(" ignores newlines, and "{" lets `else` follow one."""

    def peek(self) -> Token:
        if self.enclosure == "(":
            self.skip_newlines()
        return self.tokens[self.at]

    def skip_newlines(self) -> None:
        while self.tokens[self.at].kind == "newline":
            self.at += 1

    def take(self) -> Token:
        self.taken = self.peek()
        self.at += self.taken.kind != "end"
        return self.taken

    def expect(self, text: str) -> None:
        if self.peek().text != text:
            raise self.unexpected(self.peek())
        self.take()

    def unexpected(self, token: Token) -> RlikeError:
        what = {"end": "end of input", "newline": "end of line"}.get(token.kind)
        what = what or f"'{token.text[:20]}'"
        return syntax_error(self.source, token.offset, f"unexpected {what}")

    def deeper(self) -> None:
        self.depth += 1
        if self.depth > MAX_NESTING:
            problem = f"nested more than {MAX_NESTING} deep"
            raise syntax_error(self.source, self.peek().offset, problem)

    def bracketed(self, read: Callable[[], Parsed], closing: str) -> Parsed:
        outer, self.enclosure = self.enclosure, "("
        inner = read()
        for symbol in closing or [""]:
            self.expect(symbol)
        self.enclosure = outer
        return inner

    def statements(self, closing: str) -> list[Node]:
        found = []
        while (token := self.peek()).text != closing:
            if token.text in ("\n", ";"):
                self.take()
                continue
            found.append(self.statement())
            if self.peek().text not in ("\n", ";", closing):
                raise self.unexpected(self.peek())
        self.take()
        return found

    def statement(self) -> Node:
        self.skip_newlines()
        first = self.peek()
        while self.peek().text == "?":
            self.take()
        node = call("help", self.expression()) if first.text == "?" else self.expression()
        self.spans[node] = (first.offset, self.taken.end)
        return node

    def expression(self, floor: int = 0) -> Node:
        """Reads on while operators bind tighter than `floor`."""
        depth = self.depth
        self.deeper()
        node = self.operand()
        while (token := self.peek()).kind == "symbol":
            if token.text in _POSTFIX_SYMBOLS and floor < POSTFIX:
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
        self.skip_newlines()
        token = self.take()
        if token.kind == "number":
            return _number(token.text)
        if token.kind in ("string", "raw"):
            return Constant(self.text_of(token))
        if token.kind == "backticked":
            return Name(self.text_of(token))
        if token.text in _CONTROL_WORDS or token.text == "\\":
            return self.control(token.text)
        if token.kind == "name" and token.text not in ("else", "in"):
            return Constant(_LITERALS[token.text]) if token.text in _LITERALS else Name(token.text)
        if token.text in UNARY:
            return call(token.text, self.expression(UNARY[token.text]))
        if token.text == "(":
            return call("(", self.bracketed(self.expression, ")"))
        if token.text == "{":
            outer, self.enclosure = self.enclosure, "{"
            block = call("{", *self.statements("}"))
            self.enclosure = outer
            return block
        raise self.unexpected(token)

    def text_of(self, token: Token) -> str:
        try:
            return unquote(token)
        except RlikeError as error:
            raise syntax_error(self.source, token.offset, str(error)) from None

    def control(self, word: str) -> Node:
        if word in ("break", "next"):
            return call(word)
        if word == "repeat":
            return call(word, self.statement())
        self.skip_newlines()
        self.expect("(")
        if word in ("function", "\\"):
            parameters = self.bracketed(self.parameters, ")")
            return Apply(Name("function"), (*parameters, Argument(None, self.statement())))
        if word == "for":
            return call(word, *self.bracketed(self.loop_header, ")"), self.statement())
        parts = [self.bracketed(self.expression, ")"), self.statement()]
        if word == "if" and self.takes_else():
            parts.append(self.statement())
        return call(word, *parts)

    def takes_else(self) -> bool:
        at = self.at
        if self.enclosure:
            self.skip_newlines()
        found = self.tokens[self.at].text == "else"
        self.at = self.at + 1 if found else at
        return found

    def loop_header(self) -> tuple[Node, Node]:
        variable = Name(self.name())
        self.expect("in")
        return variable, self.expression()

    def parameters(self) -> list[Argument]:
        found: dict[str, Node | None] = {}
        while self.peek().text != ")":
            if found:
                self.expect(",")
            if (name := self.name()) in found:
                problem = f"repeated formal argument '{name[:20]}'"
                raise syntax_error(self.source, self.taken.offset, problem)
            found[name] = None
            if self.peek().text == "=":
                self.take()
                found[name] = self.expression(_ABOVE_ASSIGNMENT)
        return [Argument(*pair) for pair in found.items()]

    def postfix(self, target: Node) -> Node:
        opening = self.take().text
        if opening == "(":
            return Apply(target, self.bracketed(lambda: self.arguments(")"), ")"))
        if opening in ("[", "[["):
            arguments = self.bracketed(lambda: self.arguments("]"), "]" * len(opening))
            return Apply(Name(opening), (Argument(None, target), *arguments))
        self.skip_newlines()
        return call(opening, target, Name(self.name()))

    def name(self) -> str:
        token = self.take()
        if token.kind not in ("name", "string", "backticked"):
            raise self.unexpected(token)
        return token.text if token.kind == "name" else self.text_of(token)

    def arguments(self, closing: str) -> tuple[Argument, ...]:
        arguments = []
        if self.peek().text != closing:
            arguments.append(self.argument(closing))
            while self.peek().text == ",":
                self.take()
                arguments.append(self.argument(closing))
        return tuple(arguments)

    def argument(self, closing: str) -> Argument:
        name, at = None, self.at
        is_named = self.take().kind != "end" and self.peek().text == "="
        self.at = at
        if is_named:
            name = self.name()
            self.take()
        if self.peek().text in (",", closing):
            return Argument(name, None)
        return Argument(name, self.expression(_ABOVE_ASSIGNMENT))


def _number(text: str) -> Node:
    if text.endswith("i"):
        return Apply(Name("complex"), (Argument("imaginary", _number(text[:-1])),))
    digits = text.removesuffix("L")
    try:
        value = float.fromhex(digits) if digits[:2] in ("0x", "0X") else float(digits)
    except OverflowError:
        value = math.inf
    return Constant(int(value) if text.endswith("L") and value.is_integer() else value)
