"""What must hold of the port of any text at all."""

import ast
import builtins
import warnings

from rlike import RlikeError, port
from rlike.language.deparser import deparse
from rlike.language.parser import parse_script
from tests.reference.console import python_output

ALLOWED_BUILTINS = {"abs", "callable", "dict", "getattr", "globals"}


def output_of(r_code):
    return python_output(port(r_code))


def body_of(r_code):
    """The port without its imports."""
    return port(r_code).partition("from rlike import *\n")[2].strip("\n")


def long_script(line_count):
    """Fits, subscripts and loops, with a new variable every five lines."""
    lines = "fit.{0} <- lm(mpg ~ wt + hp, data = mtcars[-c(1, {0}), ])\nsummary(fit.{0})$sigma\n"
    lines += "for (i in 1:3) {{\n  t[i] <- mean((mtcars$mpg - t(predict(fit.{0})))^2)\n}}\n"
    return "".join(map(lines.format, range(line_count // 5)))


def check_round_trip(source):
    try:
        statements = parse_script(source).statements
    except RlikeError as error:
        assert "line" in str(error) and "column" in str(error)
        return
    for text in map(deparse, statements):
        assert [deparse(node) for node in parse_script(text).statements] == [text]


def check_port(source):
    """It is refused for its syntax, or is valid Python that reaches nothing but rlike."""
    try:
        code = port(source)
    except RlikeError as error:
        assert str(error).startswith("R syntax, line")
        return
    with warnings.catch_warnings(action="ignore", category=SyntaxWarning):
        compile(code, "port", "exec")
    nodes = list(ast.walk(ast.parse(code)))
    parameters = {node.arg for node in nodes if isinstance(node, ast.arg)}
    names = {node.id for node in nodes if isinstance(node, ast.Name)}
    assert (names - parameters - {"_"}) & {*dir(builtins)} <= ALLOWED_BUILTINS
    assert not any(node.attr.startswith("_") for node in nodes if isinstance(node, ast.Attribute))
