"""Lays statements and comments out as Python source."""

import ast
import re
from collections.abc import Iterator
from dataclasses import dataclass, field

_WIDTH = 100
_STRING = re.compile(r"""'(?:[^'\\]|\\.)*'|"(?:[^"\\]|\\.)*\"""")


@dataclass
class Line:
    """A statement, the header of one with its body, a comment, or a blank line."""

    code: str = ""
    comment: str = ""
    body: list["Line"] | None = None
    tree: ast.stmt | None = field(default=None, repr=False)


def statement(tree: ast.stmt) -> Line:
    return Line(_source(tree), tree=tree)


def expression_statement(value: ast.expr) -> Line:
    return statement(ast.Expr(value))


def compound(header: ast.stmt, body: list[Line]) -> Line:
    """`header` is an `if`, loop, `with` or `def` whose own body is empty."""
    return Line(_source(header), body=body, tree=header)


def otherwise(body: list[Line]) -> list[Line]:
    """The `else` of an `if`; where that is just another `if`, its `elif`."""
    first, *rest = body or [Line()]
    if isinstance(first.tree, ast.If) and all(x.code.startswith("el") and not x.tree for x in rest):
        return [Line("el" + first.code, first.comment, first.body), *rest]
    return [Line("else:", body=body)]


def table(name: str, entries: dict[str, str]) -> list[Line]:
    """A dict of text: on one line if it fits, and otherwise one entry to a line."""
    pairs = [": ".join(_source(ast.Constant(text)) for text in pair) for pair in entries.items()]
    if len(whole := f"{name} = {{{', '.join(pairs)}}}") <= _WIDTH:
        return [Line(whole)]
    return [Line(f"{name} = {{", body=[Line(f"{pair},") for pair in pairs]), Line("}")]


def comment(text: str) -> Line:
    return Line(comment=comment_text(text))


def comment_text(text: str) -> str:
    """No character that Python, or an editor, could take for the end of the comment."""
    text = text if text.startswith("#") else f"# {text}"
    return "".join(x if x.isprintable() or x == "\t" else " " for x in text).rstrip()


def text_of(lines: list[Line]) -> str:
    return "".join(f"{text}\n" for text in _texts(lines, ""))


def _texts(lines: list[Line], indent: str) -> Iterator[str]:
    for line in lines:
        text = "  ".join(filter(None, (line.code, line.comment)))
        yield text and indent + text
        if line.body is not None:
            yield from _texts(line.body, indent + "    ")
            if not any(each.code for each in line.body):
                yield f"{indent}    pass"


def _source(tree: ast.AST) -> str:
    return _STRING.sub(_double_quoted, ast.unparse(tree))


def _double_quoted(literal: re.Match[str]) -> str:
    return literal[0] if '"' in literal[0] else f'"{literal[0][1:-1]}"'
