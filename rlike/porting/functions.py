"""The user's own functions: their definitions, and calls of them."""

import ast
from typing import TYPE_CHECKING

from rlike.language.syntax import Apply, Argument, Constant, Name, Node, variable_names
from rlike.porting import python, statements, writer
from rlike.porting.facts import FRAME_OR_OTHER, UNKNOWN, Fact, Kind, Refused, UserFunction, Value
from rlike.porting.scopes import Scope
from rlike.porting.sinks import RETURN
from rlike.porting.sugar import bare, is_form, plain, word_of
from rlike.porting.survey import assignments_in, last_values, parameters_of, walk
from rlike.porting.writer import Line

if TYPE_CHECKING:
    from rlike.porting.porter import Porter


def definition(porter: "Porter", name: str, node: Apply) -> Line:
    porter.bind(name, Fact(Kind.FUNCTION, function=UserFunction(node, frozenset())))
    signature, body, fact = _ported(porter, node, name)
    porter.bind(name, fact)
    return _def(porter.names.of(name), signature, body)


def passed(porter: "Porter", node: Node, taker: str) -> Value:
    """The function that is given to `taker`, which it is named after if it needs a name."""
    inner = bare(node)
    if isinstance(inner, Apply) and is_form(inner, "function"):
        return anonymous(porter, inner, f"{taker}_step")
    return porter.value(node)


def anonymous(porter: "Porter", node: Apply, stem: str = "compute") -> Value:
    """A lambda, or else a `def` just before the statement."""
    signature, body, fact = _ported(porter, node, "")
    only = body[0].tree if len(body) == 1 and not body[0].comment else None
    if isinstance(only, ast.Return) and only.value is not None:
        return Value(ast.Lambda(signature, only.value), fact)
    name = porter.names.unused(stem)
    porter.hoisted.append(_def(name, signature, body))
    return Value(python.name(name), fact)


def _def(name: str, signature: ast.arguments, body: list[Line]) -> Line:
    return writer.compound(python.definition(name, signature), body)


def _ported(porter: "Porter", node: Apply, called: str) -> tuple[ast.arguments, list[Line], Fact]:
    outer, names = porter.scope, parameters_of(node)
    assignments = porter.survey.inside.get(node) or assignments_in(node.operands)
    scope = Scope(assignments, outer, frozenset(names), is_anonymous=not called)
    # A method is called under its generic's name.
    scope.value_is_used = not called or bool(
        {called, called.split(".")[0]} & porter.survey.values_used
    )
    scope.defaults = {str(name): value for name, value in node.arguments[:-1] if value}
    scope.outlives_parent = node in outer.values
    scope.values = set(last_values(node.operands[-1]))
    for name in names:
        scope.facts[name] = FRAME_OR_OTHER if may_be_frame(porter, node, name) else UNKNOWN
    refused_before = len(porter.refusals)
    porter.scope = scope
    try:
        declarations = _declarations(porter)
        signature, defaults = _signature(porter, node)
        body = statements.block(porter, node.operands[-1], RETURN)
    finally:
        porter.scope = outer
    if len(porter.refusals) > refused_before:
        # Python needs an assignment for each `nonlocal`, and the only one may have been refused.
        for name in sorted(scope.captured - scope.parameters):
            unset = python.assignment(porter.variable(name), python.constant(None))
            declarations.append(writer.statement(unset))
    fact = Fact(Kind.FUNCTION, function=UserFunction(node, frozenset(scope.endings)))
    return signature, [*declarations, *scope.opening, *defaults, *body], fact


def may_be_frame(porter: "Porter", definition: Apply, parameter: str) -> bool:
    # A function that the porter has made up, as for a pipe, is new in each pass.
    is_made_up = definition.operands[-1] not in porter.remarks.spans
    lessons = porter.lessons
    return (
        is_made_up or lessons.expects_frames or (definition, parameter) in lessons.frame_parameters
    )


def _declarations(porter: "Porter") -> list[Line]:
    """`global` and `nonlocal`, for what `<<-` assigns."""
    scope, lines = porter.scope, []
    for name in sorted(scope.assignments.outer):
        if scope.holds(name):
            raise Refused(f"'{name}' is both the function's own and set by <<-: rename one.")
        holder = next((each for each in scope.chain() if each.defines(name)), porter.top)
        holder.captured.add(name)
        declare = ast.Global if holder is porter.top else ast.Nonlocal
        lines.append(writer.statement(declare([porter.names.of(name)])))
    return lines


def _signature(porter: "Porter", node: Apply) -> tuple[ast.arguments, list[Line]]:
    """R computes a default inside the function, so one that is no literal stands as None."""
    signature, lines = python.parameters(), []
    asked = {word_of(x.operands[0]) for x in walk(node.operands) if _is_missing_test(x)}  # type: ignore[union-attr]
    for name, default in node.arguments[:-1]:
        if name == "...":
            signature.vararg, signature.kwarg = map(python.parameter, dots_names(porter))
            continue
        variable = porter.variable(str(name))
        literal: ast.expr | None = None
        if default is not None and name in asked:
            raise Refused(f"missing({name}) is ported only where '{name}' has no default.")
        if default is not None and _is_literal(default):
            literal = porter.value(default).tree
        elif default is not None or name in asked or (signature.defaults and not signature.vararg):
            literal = python.constant(None)
            if default is not None:
                _check_computed_early(str(name), default, node.operands[-1])
                lines.append(_default(porter, str(name), default))
        if signature.vararg:
            signature.kwonlyargs.append(python.parameter(variable.id))
            signature.kw_defaults.append(literal)
        else:
            signature.args.append(python.parameter(variable.id))
            signature.defaults += [literal] if literal else []
    return signature, lines


def _is_missing_test(node: Node) -> bool:
    return isinstance(node, Apply) and node.head == "missing" and len(node.operands) == 1


def _is_literal(node: Node) -> bool:
    if isinstance(node, Apply) and node.head in ("-", "c"):
        return bool(node.operands) and all(isinstance(x, Constant) for x in node.operands)
    return isinstance(node, Constant) or word_of(node) in ("T", "F")


def _check_computed_early(name: str, default: Node, body: Node) -> None:
    """R computes a default when it is first used, by which time its inputs may have changed."""
    inputs = {*variable_names(default)} - {name}
    for step in body.operands if isinstance(body, Apply) and body.head == "{" else [body]:
        step = plain(step)
        is_first_use = name in variable_names(step)
        if is_first_use and isinstance(step, Apply) and is_form(step, "<-"):
            step = step.operands[1]
        if changed := sorted(inputs & assignments_in([step]).counts.keys()):
            raise Refused(f"the default of '{name}' uses '{changed[0]}', which the function sets.")
        if is_first_use:
            return


def _default(porter: "Porter", name: str, default: Node) -> Line:
    outer, porter.hoisted = porter.hoisted, []
    try:
        setting = python.assignment(porter.variable(name), porter.value(default).tree)
        body = [*porter.hoisted, writer.statement(setting)]
    finally:
        porter.hoisted = outer
    return writer.compound(ast.If(python.is_none(porter.variable(name)), [], []), body)


def dots_names(porter: "Porter") -> tuple[str, str]:
    """What `...` is called in Python. The odd R names keep them apart from the user's."""
    return porter.names.of("*args"), porter.names.of("**options")


def dots(porter: "Porter") -> tuple[ast.expr, ast.keyword]:
    if not any("..." in scope.parameters for scope in porter.scope.chain()):
        raise Refused("... is used outside a function that takes it.")
    args, options = map(python.name, dots_names(porter))
    return ast.Starred(args), ast.keyword(None, options)


def is_dots(argument: Argument) -> bool:
    return isinstance(argument.value, Name) and argument.value.text == "..."
