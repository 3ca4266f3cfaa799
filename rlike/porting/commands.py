"""Calls that only make sense as statements: `library`, `data`, `attach`, `print`, `return`, ..."""

import ast
from collections.abc import Callable
from typing import TYPE_CHECKING

from rlike.datasets.catalogue import CATALOGUE
from rlike.language.deparser import deparse
from rlike.language.syntax import Apply, Argument, Constant, Name
from rlike.porting import calls, control, lookup, masks, python, statements, writer
from rlike.porting.facts import Ending, Refused, Value
from rlike.porting.scopes import Mask
from rlike.porting.sinks import DISCARD, RETURN, SHOW, Sink
from rlike.porting.sugar import is_call, matched, own_call, required, text_of, word_of
from rlike.porting.writer import Line

if TYPE_CHECKING:
    from rlike.porting.porter import Porter

# These look after R's own session, and change no result.
_HOUSEKEEPING = frozenset(
    {"install.packages", "update.packages", "help", "vignette", "View", "gc"}
    | {"x11", "X11", "windows", "quartz", "flush.console", "devAskNewPage"}
)
_HARMLESS_OPTIONS = frozenset({"warn", "repos", "useFancyQuotes"})


def command(porter: "Porter", node: Apply, sink: Sink) -> list[Line] | None:
    """The lines for `node`, or None if it is an ordinary expression."""
    name = calls.callee_name(node)
    if calls.is_users_function(porter, name):
        return None
    if name in _COMMANDS:
        return _COMMANDS[name](porter, node, sink)
    sets_nothing = name == "options" and {n for n, _ in node.arguments} <= _HARMLESS_OPTIONS
    is_knitting = is_call(node.function, "$") and "opts_" in deparse(node.function)
    if (name in _HOUSEKEEPING or sets_nothing or is_knitting) and not sink.variable:
        return _left_out(porter, node, sink)
    return None


def _left_out(porter: "Porter", node: Apply, sink: Sink) -> list[Line]:
    return [
        writer.comment(f"Not needed in Python: {deparse(node)}"),
        *control.nothing(porter, sink),
    ]


def _library(porter: "Porter", node: Apply, sink: Sink) -> list[Line]:
    package = word_of(node.operands[0]) if node.operands else None
    if package is None or sink.variable or any(n == "character.only" for n, _ in node.arguments):
        raise Refused("name the package outright, as in library(MASS).")
    if package not in porter.packages:
        porter.packages.append(package)
    return control.nothing(porter, sink)


def _data(porter: "Porter", node: Apply, sink: Sink) -> list[Line]:
    options = {name: value for name, value in node.arguments if name}
    names = [word_of(value) for name, value in node.arguments if not name]
    if not names or None in names or options.keys() - {"package"} or sink.variable:
        raise Refused("data() is ported only with the names of data sets, and package.")
    lines = []
    for name in map(str, names):
        if given := word_of(options.get("package")):
            package = lookup.shipping_package(given, name)
        else:
            holders = [holder for holder, held in CATALOGUE.items() if name in held]
            is_clear = len(holders) == 1 and "ISLR" not in porter.packages
            package = lookup.dataset_package(porter, name) or (holders[0] if is_clear else None)
        if package is None:
            raise Refused(f"rlike does not ship the data set '{name}': read it from a CSV file.")
        lines.append(porter.assignment(name, lookup.dataset(porter, package, name)))
    return lines + control.nothing(porter, sink)


def _attach(porter: "Porter", node: Apply, sink: Sink) -> list[Line]:
    what = matched(node, "what", "warn.conflicts").get("what")
    if what is None or porter.scope is not porter.top or porter.scope.loops:
        raise Refused("attach() is ported only at the top level: use with() here.")
    frame, lines = porter.value(what), []
    variable = what.text if isinstance(what, Name) and isinstance(frame.tree, ast.Name) else ""
    if not variable or len(porter.attach_calls) in porter.lessons.snapshots:
        copy = python.call(python.attribute(frame.tree, "copy")) if variable else frame.tree
        variable = porter.names.unused(f"{porter.names.of(variable or 'frame')}_attached")
        lines.append(porter.assignment(variable, Value(copy, frame.fact.borrowed())))
    mask = Mask(variable, frame.fact.borrowed(), porter.top, deparse(what))
    porter.attached.append(mask)
    porter.attach_calls.append(mask)
    return [*lines, writer.expression_statement(porter.call("attach", porter.variable(variable)))]


def _detach(porter: "Porter", node: Apply, sink: Sink) -> list[Line]:
    what = matched(node, "name", "unload").get("name")
    code = what and (text_of(what) or deparse(what))
    if code and code.startswith("package:"):
        porter.packages = [name for name in porter.packages if name != code[len("package:") :]]
        return []
    mask = next((m for m in reversed(porter.attached) if code in (None, m.written)), None)
    if mask is None or porter.scope is not porter.top:
        raise Refused(f"{code or 'nothing'} is not attached here.")
    porter.attached.remove(mask)
    return [writer.expression_statement(porter.call("detach", porter.variable(mask.variable)))]


def _remove(porter: "Porter", node: Apply, sink: Sink) -> list[Line]:
    scope = porter.scope
    if [(name, value and deparse(value)) for name, value in node.arguments] == [("list", "ls()")]:
        names = [name for name in scope.facts if name not in porter.loaded]
    else:
        names = [str(None if name else word_of(value)) for name, value in node.arguments]
        if any(name or not word_of(value) for name, value in node.arguments):
            raise Refused("rm() is ported only with the names of variables, or list = ls().")
    names = [name for name in dict.fromkeys(names) if name in scope.facts]
    if not names:
        return _left_out(porter, node, sink)
    for name in names:
        porter.bind(name, scope.facts[name])
        del scope.facts[name]
        # Deleting the variable would not bring back a function that it has replaced.
        porter.keep_apart(name)
    deletion = writer.statement(ast.Delete([porter.variable(name) for name in names]))
    return [deletion, *control.nothing(porter, sink)]


def _print(porter: "Porter", node: Apply, sink: Sink) -> list[Line]:
    at = next((at for at, (name, _) in enumerate(node.arguments) if name in (None, "x")), None)
    if at is None or (shown := node.arguments[at].value) is None:
        raise Refused("print() has nothing to print.")
    lines: list[Line] = []
    if statements.wants_value(porter, sink):
        lines, shown = statements.held(porter, shown, porter.temporary("value"))
    others = node.arguments[:at] + node.arguments[at + 1 :]
    showing = Apply(own_call("show").function, (Argument(None, shown), *others))
    lines.append(writer.expression_statement(porter.value(showing).tree))
    return lines + statements.send_invisibly(porter, shown, sink)


def _invisible(porter: "Porter", node: Apply, sink: Sink) -> list[Line]:
    inner = matched(node, "x").get("x", Constant(None))
    if sink != RETURN:
        return statements.statement(porter, inner, DISCARD if sink == SHOW else sink)
    value = porter.value(inner)
    is_null = isinstance(inner, Constant) and inner.value is None
    ending = Ending.NOTHING if is_null else Ending.INVISIBLE
    return statements.send(porter, Value(value.tree, value.fact, frozenset({ending})), sink)


def _return(porter: "Porter", node: Apply, sink: Sink) -> list[Line]:
    if porter.scope is porter.top:
        raise Refused("return() is outside a function.")
    inner = matched(node, "value").get("value", Constant(None))
    lines = statements.statement(porter, inner, RETURN)
    has_left = sink == RETURN or (bool(lines) and isinstance(lines[-1].tree, ast.Return))
    return lines if has_left else [*lines, writer.statement(ast.Return(None))]


def _stop(porter: "Porter", node: Apply, sink: Sink) -> list[Line]:
    parts = [value for name, value in node.arguments if value and name != "call."]
    is_ready = len(parts) == 1 and text_of(parts[0]) is not None
    message = porter.value(parts[0] if is_ready else own_call("paste0", *parts))
    return [writer.statement(ast.Raise(python.call(porter.own("RlikeError"), message.tree), None))]


def _suppress_warnings(porter: "Porter", node: Apply, sink: Sink) -> list[Line]:
    (inner,) = required(node, "expr")
    if is_call(inner, "library", "require", "suppressWarnings", "suppressMessages"):
        return statements.statement(porter, inner, sink)
    manager = python.call(
        porter.module("warnings", "catch_warnings"), action=python.constant("ignore")
    )
    header = ast.With([ast.withitem(manager, None)], [], lineno=0)
    with control.nested(porter):
        return [writer.compound(header, statements.block(porter, inner, sink))]


def _with(porter: "Porter", node: Apply, sink: Sink) -> list[Line]:
    data, body = required(node, "data", "expr")
    lines, frame = statements.held(porter, data, porter.names.unused("frame"))
    with porter.masked_by(masks.mask_of(porter, frame)):
        return lines + statements.statement(porter, masks.enclosed(body), sink)


def _change_directory(porter: "Porter", node: Apply, sink: Sink) -> list[Line]:
    (folder,) = required(node, "dir")
    path = python.call(
        python.attribute(porter.module("os", "path"), "expanduser"), porter.value(folder).tree
    )
    line = writer.expression_statement(python.call(porter.module("os", "chdir"), path))
    if sink.variable:
        raise Refused("the value of setwd() is not ported.")
    return [line, *control.nothing(porter, sink)]


_COMMANDS: dict[str, Callable[["Porter", Apply, Sink], list[Line]]] = {
    "library": _library, "require": _library, "data": _data, "attach": _attach, "detach": _detach,
    "rm": _remove, "remove": _remove, "print": _print, "invisible": _invisible, "return": _return,
    "stop": _stop, "suppressWarnings": _suppress_warnings, "with": _with,
    "setwd": _change_directory,
}  # fmt: skip
STATEMENTS_ONLY = frozenset(_COMMANDS)
