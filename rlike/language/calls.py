"""The user's own call, in R's spelling: for `Call:` lines, table headings and axis labels."""

import ast
import numbers
import sys
from collections import ChainMap
from collections.abc import Collection, Mapping
from dataclasses import dataclass, field, replace
from functools import lru_cache
from types import CodeType, FrameType
from typing import Any, TypeAlias

from rlike.deferring import Deferred
from rlike.errors import RlikeError, is_inside_rlike
from rlike.language.arguments import Formals, r_function
from rlike.language.deparser import backticked, deparse, deparse_lines
from rlike.language.parser import parse_expression
from rlike.language.scope import R_CODE
from rlike.language.source import NoRSpelling, Speller, argument_key, resolve, running_call
from rlike.language.spelling import r_spelling
from rlike.language.syntax import Apply, Argument, Constant, Name, Node
from rlike.loading import record
from rlike.printing.numbers import as_float, number_text
from rlike.printing.text import quoted

_MATCHING_CODE = r_function(lambda: None).__code__
_MOST_SITES = 2048
_LONGEST_LITERAL = 10

Place: TypeAlias = int | str
"""A keyword, or a position counted back from -1: a method's `self` is not in the source."""


@dataclass(repr=False)
class Call:
    """A call as R's `match.call` gives it. It holds only text, so it pickles and keeps no data.

    `arguments` maps Python parameter names to R code, in the signature's order. `dots` holds the
    code of the unnamed extras, with "" where it is unknown.
    """

    function: str
    arguments: dict[str, str] = field(default_factory=dict)
    dots: tuple[str, ...] = ()
    written_names: dict[str, str] = field(default_factory=dict)
    """For R's `sys.call`: each argument's name as it was typed, or "" if it went by position."""

    def lines(self, cutoff: int = 60, respells: bool = True) -> list[str]:
        """Unless it `respells`, the arguments' names keep their underscores."""
        named = tuple((self.written_names.get(k, k), code) for k, code in self.arguments.items())
        return list(_call_lines(self.function, named, self.dots, cutoff, respells))

    def bare_names(self) -> list[str]:
        """For each of the dots, its name if it is a bare variable, and otherwise ""."""
        trees = [_tree(code) if code else None for code in self.dots]
        return [tree.text if isinstance(tree, Name) else "" for tree in trees]

    def changed(self, **codes: str | None) -> "Call":
        """The call with these arguments replaced, added at the end, or (for None) removed."""
        merged = self.arguments | codes
        return replace(self, arguments={k: code for k, code in merged.items() if code is not None})

    def __repr__(self) -> str:
        return "\n".join(self.lines())


@lru_cache(maxsize=256)
def _call_lines(
    function: str,
    arguments: tuple[tuple[str, str], ...],
    dots: tuple[str, ...],
    cutoff: int,
    respells: bool,
) -> list[str]:
    spell = r_spelling if respells else str
    named = [Argument(spell(name) if name else None, _tree(code)) for name, code in arguments]
    unnamed = [Argument(None, _tree(code)) for code in dots]
    callee = _tree(function) if "::" in function else Name(function)
    return deparse_lines(Apply(callee, (*named, *unnamed)), cutoff)


def _tree(code: str) -> Node:
    try:
        return parse_expression(code)
    except RlikeError:
        return Name(code)


@record
class _Site:
    """The R code of each argument at one place in the source; None where only its value tells.

    It is "" for an argument that the porter added, which R's call did not have.
    """

    code: CodeType
    arguments: dict[Place, str | None] = field(default_factory=dict)


_sites: dict[tuple[int, int, int], _Site] = {}


def capture_call(
    code_arguments: Collection[str] = ("formula",),
    as_written: bool = False,
    passed_on: Collection[str] = (),
) -> Call:
    """The call of the nearest running `@r_function`, as its caller wrote it.

    A string literal passed to one of `code_arguments` is R code, and prints without quotes.
    `as_written` keeps the arguments' order and spelling, as R's `sys.call` does.
    `passed_on` are those that R takes through its dots, and so prints last, in the order written.
    """
    frame = sys._getframe(1)
    while frame.f_code is not _MATCHING_CODE and frame.f_back is not None:
        frame = frame.f_back
    running, caller = frame.f_locals, frame.f_back or frame
    if caller.f_code is Deferred.__call__.__code__:
        caller = caller.f_back or caller
    formals: Formals = running["formals"]
    args, kwargs = running["args"], running["kwargs"]
    places, extra = _places(formals, len(args), tuple(kwargs), tuple(passed_on))
    written = _site(caller, formals).arguments

    def code_at(place: Place, is_code: bool = False) -> str:
        value = kwargs[place] if isinstance(place, str) else args[place]
        return str(value) if is_code and isinstance(value, str) else _code_of_value(value, caller)

    arguments = {
        name: written.get(place) or code_at(place, name in code_arguments) or name
        for name, place in places.items()
        if written.get(place) != ""
    }
    dots = tuple([written.get(place) or code_at(place) for place in extra])
    call = Call(r_spelling(formals.function.__name__), arguments, dots)
    return _as_written(call, places, [*range(-len(args), 0), *kwargs]) if as_written else call


@lru_cache(maxsize=_MOST_SITES)
def _places(
    formals: Formals, positional: int, keywords: tuple[str, ...], passed_on: tuple[str, ...]
) -> tuple[dict[str, Place], list[Place]]:
    """Where each named argument was given, in the order that R prints; then the unnamed extras."""
    matched, extra = formals.match(range(-positional, 0), {name: name for name in keywords})
    order = (*(name for name in formals.names if name not in passed_on), *matched)
    return {name: matched[name] for name in order if name in matched and name != "self"}, extra


def _as_written(call: Call, places: dict[str, Place], typed: list[Place]) -> Call:
    order = sorted(call.arguments, key=lambda name: typed.index(places[name]))
    names = {name: place if isinstance(place := places[name], str) else "" for name in order}
    return Call(call.function, {name: call.arguments[name] for name in order}, call.dots, names)


def _site(caller: FrameType, formals: Formals) -> _Site:
    # Hashing a code object reads all of it. A site keeps its own alive, so the id stays unique.
    key = (id(caller.f_code), caller.f_lasti, id(formals))
    site = _sites.get(key)
    if site is None:
        if len(_sites) >= _MOST_SITES:
            _sites.clear()
        site = _sites[key] = _read_site(caller, formals)
    return site


def _read_site(caller: FrameType, formals: Formals) -> _Site:
    node = None if is_inside_rlike(caller) else running_call(caller)
    variables = ChainMap(caller.f_locals, caller.f_globals)
    if node is None or not _calls(node.func, formals, variables):
        return _Site(caller.f_code)
    speller, ported = Speller(variables), variables.get(R_CODE)

    def code_of(given: ast.expr | ast.keyword) -> str | None:
        if ported and (key := argument_key(node, given)) in ported:
            return ported[key]
        return written_code(given.value if isinstance(given, ast.keyword) else given, speller)

    given: dict[Place, ast.expr | ast.keyword] = {w.arg: w for w in node.keywords if w.arg}
    if not any(isinstance(argument, ast.Starred) for argument in node.args):
        given |= enumerate(node.args, -len(node.args))
    return _Site(caller.f_code, {at: code_of(each) for at, each in given.items()})


def _calls(callee: ast.expr, formals: Formals, variables: Mapping[str, Any]) -> bool:
    """Under `map(lm, ...)` or `partial`, the running call is not the one that reached us."""
    if isinstance(callee, ast.Attribute) and callee.attr == formals.function.__name__:
        return True
    target = resolve(callee, variables)
    target = target.__wrapped__ if isinstance(target, Deferred) else target
    return getattr(target, "__wrapped__", None) is formals.function


def written_code(node: ast.expr, speller: Speller) -> str | None:
    """The argument in R's spelling; None where only its value tells."""
    is_text = isinstance(node, ast.Constant) and isinstance(node.value, str)
    try:
        return None if is_text or _builds_text(node) else deparse(speller.spell(node))
    except (NoRSpelling, RecursionError, OverflowError):
        return None


def _builds_text(node: ast.expr) -> bool:
    """Whether this is `"y ~ " + terms` or the like, which prints as its value."""
    while isinstance(node, ast.BinOp | ast.Call | ast.Attribute):
        if isinstance(node, ast.BinOp):
            return _builds_text(node.left) or _builds_text(node.right)
        node = node.func if isinstance(node, ast.Call) else node.value
    return isinstance(node, ast.Constant) and isinstance(node.value, str)


def _code_of_value(value: object, caller: FrameType) -> str:
    """Where the source is silent: a small value as a literal, a large one by its variable."""
    if isinstance(value, str):
        return quoted(value)
    if value is None or isinstance(value, bool):
        return deparse(Constant(value))
    if isinstance(value, numbers.Real):
        return number_text(as_float(value))
    if not is_inside_rlike(caller):
        for variables in (caller.f_locals, caller.f_globals):
            for name, held in list(variables.items()):
                if held is value and not name.startswith("_"):
                    return backticked(r_spelling(name) if callable(value) else name)
    if isinstance(value, list | tuple) and len(value) <= _LONGEST_LITERAL:
        return f"c({', '.join(_code_of_value(item, caller) for item in value)})"
    return ""
