"""Builds Python syntax trees. Text from R gets in only as a constant or a checked identifier."""

import ast
import keyword
import math
import unicodedata
from collections.abc import Iterable
from typing import Any

from rlike.porting.facts import Refused
from rlike.printing.numbers import number_text


def is_identifier(text: str) -> bool:
    """Whether Python reads `text` as this very name, and gives it no meaning of its own."""
    return (
        text.isidentifier()
        and not keyword.iskeyword(text)
        and not text.startswith("__")
        and unicodedata.is_normalized("NFKC", text)
    )


def _checked(text: str) -> str:
    if not is_identifier(text):
        raise AssertionError(f"{text!r} is no plain identifier")
    return text


def name(text: str) -> ast.Name:
    return ast.Name(_checked(text))


def attribute(owner: ast.expr, text: str) -> ast.expr:
    return ast.Attribute(owner, _checked(text))


def parameter(text: str) -> ast.arg:
    return ast.arg(_checked(text))


def constant(value: Any) -> ast.expr:
    return ast.Constant(value)


def number(value: float) -> ast.expr:
    """A whole double is written as an int, unless R prints it as `1e+05`."""
    is_plain = math.isfinite(value) and value == int(value) and "e" not in number_text(value)
    return ast.Constant(int(value) if is_plain else value)


def call(function: ast.expr, *values: ast.expr, **named: ast.expr) -> ast.Call:
    return ast.Call(function, list(values), keywords(named.items()))


def keywords(pairs: Iterable[tuple[str, ast.expr]]) -> list[ast.keyword]:
    """A name that cannot be a keyword goes in as `**{"a b": value}`."""
    return [
        ast.keyword(key, value)
        if is_identifier(key)
        else ast.keyword(None, mapping([(key, value)]))
        for key, value in pairs
    ]


def mapping(pairs: list[tuple[str, ast.expr]]) -> ast.expr:
    return ast.Dict([constant(key) for key, _ in pairs], [value for _, value in pairs])


def item(owner: ast.expr, *keys: ast.expr) -> ast.expr:
    return ast.Subscript(owner, keys[0] if len(keys) == 1 else ast.Tuple(list(keys)))


def is_none(value: ast.expr, negated: bool = False) -> ast.expr:
    return ast.Compare(value, [ast.IsNot() if negated else ast.Is()], [constant(None)])


def parameters(*names: str) -> ast.arguments:
    return ast.arguments([], [parameter(text) for text in names], None, [], [], None, [])


def definition(text: str, signature: ast.arguments) -> ast.stmt:
    newer: dict[str, Any] = {"type_params": []}  # from Python 3.12 on
    return ast.FunctionDef(_checked(text), signature, [], [], None, lineno=0, **newer)


def assignment(target: ast.expr, value: ast.expr) -> ast.stmt:
    return ast.Assign([target], value, lineno=0)


def check_keywords(tree: ast.Call) -> None:
    names = [word.arg for word in tree.keywords if word.arg]
    if len(set(names)) < len(names):
        raise Refused("an argument is given twice.")
