"""Finds the Python call that a frame is running, and spells it in R."""

import ast
import contextlib
import linecache
import sys
from collections.abc import Mapping
from itertools import islice
from types import CodeType, FrameType, ModuleType
from typing import Any

from rlike.errors import RlikeError
from rlike.language.parser import parse_expression
from rlike.language.scope import R_NAMES
from rlike.language.spelling import r_spelling
from rlike.language.syntax import Apply, Argument, Constant, Name, Node, call

_OPERATORS: dict[type, str] = {ast.Add: "+", ast.Sub: "-", ast.Mult: "*", ast.Div: "/"}
_OPERATORS |= {ast.Pow: "^", ast.Mod: "%%", ast.FloorDiv: "%/%", ast.MatMult: "%*%"}
_OPERATORS |= {ast.BitAnd: "&", ast.BitOr: "|", ast.And: "&&", ast.Or: "||", ast.In: "%in%"}
_OPERATORS |= {ast.Eq: "==", ast.NotEq: "!=", ast.Lt: "<", ast.LtE: "<=", ast.Gt: ">"}
_OPERATORS |= {ast.GtE: ">=", ast.USub: "-", ast.UAdd: "+", ast.Invert: "!", ast.Not: "!"}
_CODE_KEYWORDS = frozenset({"formula", "select", "subset"})
_SECOND_NAMES = frozenset({"coefficients", "fitted_values", "resid", "row_names"})
_KEYWORDS_ARE_NAMES = frozenset({"c", "cbind", "rbind", "data_frame", "table"})


class NoRSpelling(Exception):
    """The Python expression has no counterpart in R."""


def running_call(frame: FrameType) -> ast.Call | None:
    """The call at the frame's current instruction, if its source can be had."""
    code = frame.f_code
    first, last, start, end = next(islice(code.co_positions(), frame.f_lasti // 2, None))
    lines = _source_lines(code, frame.f_globals)
    if first is None or last is None or last > len(lines):
        return None
    # Columns count UTF-8 bytes.
    span = [line.encode() for line in lines[first - 1 : last]]
    span[-1] = span[-1][:end]
    span[0] = span[0][start:]
    try:
        node = ast.parse(b"(" + b"".join(span) + b")", mode="eval").body
    except (SyntaxError, ValueError, RecursionError):
        return None
    return node if isinstance(node, ast.Call) else None


def _source_lines(code: CodeType, module_globals: dict[str, Any]) -> list[str]:
    linecache.checkcache(code.co_filename)
    lines = linecache.getlines(code.co_filename, module_globals)
    # The prompt of Python 3.13 and later keeps its source here alone.
    from_prompt = getattr(linecache, "_getlines_from_code", None)
    return lines or (from_prompt(code) if from_prompt else _typed_lines(code))


def _typed_lines(code: CodeType) -> list[str]:
    """At an older prompt, the running statement is the end of the line editor's history."""
    readline = sys.modules.get("readline")
    if readline is None or code.co_filename != "<stdin>":
        return []
    last = readline.get_current_history_length()
    count = max(end or 0 for _, end, _, _ in code.co_positions())
    lines = [f"{readline.get_history_item(at + 1)}\n" for at in range(last - count, last)]
    # Not so in a function that was typed earlier, or if the input is piped.
    with contextlib.suppress(SyntaxError):
        if compile("".join(lines), "<stdin>", "single") == code:
            return lines
    return []


def resolve(node: ast.expr, variables: Mapping[str, Any]) -> object:
    """What a name or `module.name` refers to, found without running any code."""
    if isinstance(node, ast.Name):
        return variables.get(node.id)
    if isinstance(node, ast.Attribute):
        owner = resolve(node.value, variables)
        return vars(owner).get(node.attr) if isinstance(owner, ModuleType) else None
    return None


def argument_key(node: ast.Call, argument: ast.expr | ast.keyword) -> str:
    """The call with this argument alone, which is how `R_CODE` knows it."""
    return f"{ast.unparse(node.func)}({ast.unparse(argument)})"


class Speller:
    """Turns a Python expression into the R expression that it ports."""

    def __init__(self, variables: Mapping[str, Any]) -> None:
        self.variables = variables
        self.r_names = {own: name for name, own in variables.get(R_NAMES, {}).items()}

    def rlike_name(self, node: ast.expr) -> str | None:
        """The name of the rlike function that `node` refers to, if it does."""
        target = resolve(node, self.variables)
        if callable(target) and str(getattr(target, "__module__", "")).startswith("rlike."):
            return getattr(target, "__name__", None)
        return None

    def spell(self, node: ast.expr) -> Node:
        if name := self.rlike_name(node):
            written = getattr(node, "id", name)
            return Name(r_spelling(written if written in _SECOND_NAMES else name))
        match node:
            case ast.Name("NA" | "NaN" | "Inf" as word):
                return parse_expression(word)
            case ast.Name(variable):
                return Name(self.r_names.get(variable, variable))
            case ast.Constant(bool() | str() | None as value):
                return Constant(value)
            case ast.Constant(int() | float() as number):
                return Constant(float(number))
            case ast.NamedExpr(target, value):
                return call("<-", self.spell(target), self.spell(value))
            case ast.Attribute(owner, attribute):
                return self.component(owner, attribute)
            case ast.BinOp(left, op, right) | ast.Compare(left, [op], [right]):
                return call(_operator(op), self.spell(left), self.spell(right))
            case ast.BoolOp(op, [left, right]):
                return call(_operator(op), self.spell(left), self.spell(right))
            case ast.UnaryOp(op, operand):
                return call(_operator(op), self.spell(operand))
            case ast.List(items) | ast.Tuple(items):
                return call("c", *map(self.spell, items))
            case ast.Dict():
                return Apply(Name("list"), self.entries(node))
            case ast.Subscript(target, key):
                return self.subscript(target, key)
            case ast.Call():
                return self.application(node)
        raise NoRSpelling

    def component(self, owner: ast.expr, attribute: str) -> Node:
        if is_ix := isinstance(owner, ast.Call) and self.rlike_name(owner.func) == "ix":
            owner = owner.args[0] if owner.args else owner
        holder = resolve(owner, self.variables)
        if isinstance(holder, ModuleType):
            return Name(attribute)
        is_result = hasattr(type(holder), "component_names")
        is_respelled = is_result or (
            is_ix and attribute not in getattr(holder, "columns", [attribute])
        )
        return call(
            "$", self.spell(owner), Name(r_spelling(attribute) if is_respelled else attribute)
        )

    def subscript(self, target: ast.expr, key: ast.expr) -> Node:
        keys = key.elts if isinstance(key, ast.Tuple) else [key]
        if isinstance(target, ast.Call) and target.args and self.rlike_name(target.func) == "ix":
            indexed = call("[", self.spell(target.args[0]), *map(self.index, keys))
            return Apply(indexed.function, indexed.arguments + self.keywords(target))
        if isinstance(key, ast.Constant) and isinstance(key.value, str):
            return call("$", self.spell(target), Name(key.value))
        if isinstance(key, ast.List):
            return call("[", self.spell(target), None, self.spell(key))
        return call("[", self.spell(target), *map(self.index, keys))

    def index(self, key: ast.expr) -> Node | None:
        match key:
            case ast.Slice(None, None, None):
                return None
            case ast.Slice(lower, ast.expr() as upper, None):
                return call(":", self.spell(lower) if lower else Constant(1.0), self.spell(upper))
        return self.spell(key)

    def application(self, node: ast.Call) -> Node:
        name = self.rlike_name(node.func)
        if len(node.args) == 2 and not node.keywords and name in ("seq", "is_element"):
            return call(":" if name == "seq" else "%in%", *map(self.spell, node.args))
        match name, node.args, node.keywords:
            case "ix", [value], []:
                return self.spell(value)
            case "getElement", [holder, key], []:
                return call("[[", self.spell(holder), self.spell(key))
            case "data", [ast.Constant(str() as dataset)], [
                ast.keyword("package", ast.Constant(str() as package))
            ]:
                return call("::", Name(package), Name(dataset))
        arguments: tuple[Argument, ...] = ()
        for value in node.args:
            if isinstance(value, ast.Dict) and name in _KEYWORDS_ARE_NAMES:
                arguments += self.entries(value)
            else:
                spelled = self.spell(value)
                is_code = name == "subset" or self.is_formula(node.func, spelled)
                arguments += (Argument(None, _as_code(spelled) if is_code else spelled),)
        is_dict = isinstance(node.func, ast.Name) and node.func.id == "dict"
        function = Name("list") if is_dict else self.spell(node.func)
        return Apply(function, arguments + self.keywords(node))

    def keywords(self, node: ast.Call) -> tuple[Argument, ...]:
        name = self.rlike_name(node.func)
        respell = r_spelling if name and name not in _KEYWORDS_ARE_NAMES else str
        if any(keyword.arg is None for keyword in node.keywords):
            raise NoRSpelling
        pairs = [(str(keyword.arg), self.spell(keyword.value)) for keyword in node.keywords]
        return tuple(
            Argument(respell(key), _as_code(value) if name and key in _CODE_KEYWORDS else value)
            for key, value in pairs
        )

    def is_formula(self, callee: ast.expr, argument: Node) -> bool:
        """Whether this is a string that one of rlike's models takes for a formula."""
        has_tilde = isinstance(argument, Constant) and "~" in str(argument.value)
        if not has_tilde or self.rlike_name(callee) in (None, "as_formula"):
            return False
        return not resolve(callee, self.variables).__module__.startswith("rlike.base")

    def entries(self, node: ast.Dict) -> tuple[Argument, ...]:
        names = [str(key.value) for key in node.keys if isinstance(key, ast.Constant)]
        if len(names) < len(node.keys):
            raise NoRSpelling
        return tuple(map(Argument, names, map(self.spell, node.values)))


def _as_code(node: Node) -> Node:
    """A string of R code as that code."""
    if isinstance(node, Constant) and isinstance(node.value, str):
        with contextlib.suppress(RlikeError):
            return parse_expression(node.value)
    return node


def _operator(operator: ast.AST) -> str:
    if type(operator) not in _OPERATORS:
        raise NoRSpelling
    return _OPERATORS[type(operator)]
