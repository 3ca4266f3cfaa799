"""Cuts R source into tokens."""

import re
from typing import NamedTuple

from rlike.errors import RlikeError

_TOKEN = re.compile(
    r"""(?P<space>[^\S\n]+)
    |(?P<comment>\#[^\n]*)
    |(?P<newline>\n)
    |(?P<number>(?:0[xX][0-9a-fA-F]+|(?:[0-9]+\.?[0-9]*|\.[0-9]+)(?:[eE][-+]?[0-9]+)?)[Li]?)
    |(?P<raw>[rR](?P<quote>["'])(?P<dashes>-*)
        (?:\(.*?\)|\[.*?\]|\{.*?\})(?P=dashes)(?P=quote))
    |(?P<unclosed>[rR]["'])
    |(?P<name>(?:[^\W\d_]|\.)[\w.]*|_(?![\w.]))
    |(?P<string>"(?:[^"\\]|\\.)*"|'(?:[^'\\]|\\.)*')
    |(?P<backticked>`(?:[^`\\]|\\.)+`)
    |(?P<symbol><<-|->>|:::?|<-|->|\|>|\|\||&&|[=!<>:]=|\*\*|\[\[|%[^%\n]*%
        |[-+*/^~:<>=!&|$@(){}\[\],;?\\])""",
    re.VERBOSE | re.DOTALL,
)
_ESCAPE = re.compile(
    r"\\(?:x([0-9a-fA-F]{1,2})|[uU]\{([0-9a-fA-F]{1,6})\}|u([0-9a-fA-F]{1,4})"
    r"|U([0-9a-fA-F]{1,8})|([0-7]{1,3})|(.))",
    re.DOTALL,
)
_SIMPLE_ESCAPES = dict(zip("ntrabfv", "\n\t\r\a\b\f\v"))
_LAST_CODE_POINT = 0x10FFFF


class Token(NamedTuple):
    kind: str
    text: str
    offset: int

    @property
    def end(self) -> int:
        return self.offset + len(self.text)


def tokenize(source: str, offset: int = 0, end: int | None = None) -> list[Token]:
    """All tokens from `offset` to `end` but spaces, closed by one of kind `end`."""
    tokens, end = [], len(source) if end is None else end
    while offset < end:
        found = _TOKEN.match(source, offset, end)
        if found is None or found.lastgroup == "unclosed":
            word = source[offset : offset + 20].split()[0]
            raise syntax_error(source, offset, f"unexpected input '{word}'")
        kind = str(found.lastgroup)
        if kind != "space":
            tokens.append(Token(kind, "^" if found[0] == "**" else found[0], offset))
        offset = found.end()
    return [*tokens, Token("end", "", offset)]


def unquote(token: Token) -> str:
    """The text that a string or a backticked name stands for."""
    if token.kind == "raw":
        return token.text[2:-1].strip("-")[1:-1]
    return _ESCAPE.sub(_unescape, token.text[1:-1])


def _unescape(found: re.Match[str]) -> str:
    if found[6] is not None:
        return _SIMPLE_ESCAPES.get(found[6], found[6])
    code = int(found[5], 8) if found[5] else int(next(filter(None, found.groups())), 16)
    if code > _LAST_CODE_POINT:
        raise RlikeError(f"the escape {found[0]} is not a character")
    return chr(code)


def syntax_error(source: str, offset: int, problem: str) -> RlikeError:
    start = source.rfind("\n", 0, offset) + 1
    line_number, column = source.count("\n", 0, offset) + 1, offset - start + 1
    excerpt = source[max(start, offset - 40) : offset + 40].partition("\n")[0]
    return RlikeError(f"R syntax, line {line_number}, column {column}: {problem} in: {excerpt}")
