"""A call of one of rlike's functions: its arguments, checked against the real signature."""

import ast
from typing import TYPE_CHECKING, NamedTuple

from rlike.errors import RlikeError
from rlike.language.spelling import python_spelling
from rlike.language.syntax import Apply, Argument, Constant, Name, Node, call, variable_names
from rlike.porting import (
    calls,
    formulas,
    functions,
    labelling,
    laziness,
    lookup,
    masks,
    operators,
    python,
    quoting,
    results,
)
from rlike.porting.facts import UNKNOWN, Ending, Fact, Refused, Value
from rlike.porting.hints import unknown_function
from rlike.porting.inspection import check_inspection
from rlike.porting.library import Function, find_function
from rlike.porting.sugar import bare, function_of, is_call, text_of, word_of

if TYPE_CHECKING:
    from rlike.porting.porter import Porter

_AMONG_COLUMNS = ("subset", "weights", "offset")
_DRAWING = ("plot", "points", "lines", "text")
"""With a formula, these look among the data's columns for all their arguments."""
_QUOTING = ("AIC", "BIC", "update")
_QUOTING_AS_TYPED = ("lda", "qda", "randomForest", "regsubsets")
"""Their `Call:` lines show the arguments before matching."""
_READING_ANYTHING = ("as_character", "class_", "deparse", "format_", "length", "paste", "show")
"""These would take a formula's string for mere text."""
_LIST_SETTINGS = ("dimnames", "by", "INDEX")


class Placed(NamedTuple):
    parameter: str | None
    is_named: bool
    tree: ast.expr


def library_call(porter: "Porter", function: Function, node: Apply) -> Value:
    tree = python.call(porter.own(function.name))
    if function.r_name in labelling.LABELLING:
        given = labelling.add_labelled(porter, tree, node.arguments, function)
    else:
        given = _add_matched(porter, tree, function, node)
    python.check_keywords(tree)
    check_inspection(function, node, given)
    fact = results.fact_of(function, node, given)
    if fact.result is not None or function.name in _QUOTING:
        _keep_r_names(porter, node)
    if function.name == "c" and node.operands and all(map(_is_integer, node.arguments)):
        tree.args = [python.constant(x.value) for x in node.operands if isinstance(x, Constant)]
        tree = porter.call("as_integer", tree)
    asks = function.name == "par" and any(not name and text_of(x) for name, x in node.arguments)
    ending = Ending.VISIBLE if asks else function.ending
    return Value(tree, fact, frozenset({ending}), is_quiet=ending == Ending.INVISIBLE)


def _is_integer(argument: Argument) -> bool:
    name, node = argument
    return name is None and isinstance(node, Constant) and type(node.value) is int


def _keep_r_names(porter: "Porter", node: Apply) -> None:
    for operand in node.operands:
        for name in () if is_call(operand, "~") else variable_names(operand):
            if lookup.is_variable(porter, name):
                porter.keep_r_name(name)


def _add_matched(
    porter: "Porter", tree: ast.Call, function: Function, written: Apply
) -> list[Fact]:
    node = masks.with_data_given(porter, written)
    pairs = list(zip(_parameters(function, node.arguments), node.arguments))
    data = next((given for parameter, (_, given) in pairs if parameter == "data"), None)
    facts, placed, passed_on = [], [], []
    quoted: dict[ast.expr, Node | None] = {}
    drawing: dict[ast.expr, str | None] = {}
    for parameter, argument in pairs:
        if functions.is_dots(argument):
            starred, options = functions.dots(porter)
            placed.append(Placed(None, False, starred))
            passed_on.append(options)
        elif argument.value is not None:
            value = _argument(porter, function, node, parameter, argument.value, data)
            facts.append(value.fact)
            if quoting.is_quoted(function, parameter, node):
                quoted[value.tree] = argument.value if argument in written.arguments else None
            if porter.draws.in_code(argument.value):
                drawing[value.tree] = parameter
            if function.name in _QUOTING_AS_TYPED:
                parameter = argument.name and python_spelling(argument.name)
            placed.append(Placed(parameter, argument.name is not None, value.tree))
    _place(tree, placed, function.formals.positional)
    laziness.keep_order(porter, tree, function, drawing, pairs)
    tree.keywords += passed_on
    quoting.keep_code(porter, tree, quoted)
    return facts


def _place(tree: ast.Call, placed: list[Placed], leading: tuple[str, ...]) -> None:
    """Writes the arguments so that Python's matching comes out as R's did."""
    by_name = {each.parameter: each for each in placed}
    if None in by_name and by_name.keys() >= {*leading}:
        # What goes to the dots can only follow all the parameters before them.
        first = [by_name[name]._replace(is_named=False) for name in leading]
        placed = first + [each for each in placed if each.parameter not in leading]
    for parameter, is_named, value in placed:
        if parameter is None or (not is_named and leading[len(tree.args) :][:1] == (parameter,)):
            tree.args.append(value)
        else:
            tree.keywords += python.keywords([(parameter, value)])


def _parameters(function: Function, arguments: tuple[Argument, ...]) -> list[str | None]:
    """The parameter that takes each argument, by its full name; None for the unnamed extras."""
    names = [None if name is None else python_spelling(name) for name, _ in arguments]
    named = {name: at for at, name in enumerate(names) if name is not None}
    if len(named) < len(names) - names.count(None):
        raise Refused("an argument is given twice.")
    if any(map(functions.is_dots, arguments)):
        return names
    try:
        matched, _ = function.formals.match([at for at, n in enumerate(names) if n is None], named)
    except RlikeError as error:
        if function.is_generic:
            return names
        raise Refused(str(error)) from None
    by_position = {at: parameter for parameter, at in matched.items()}
    return [by_position.get(at) for at in range(len(arguments))]


def _argument(
    porter: "Porter",
    function: Function,
    whole: Apply,
    parameter: str | None,
    node: Node,
    data: Node | None,
) -> Value:
    if parameter and parameter == function.function_parameter:
        return _function_argument(porter, function, node)
    is_masked = function.name in _DRAWING and node is not data
    if parameter in _AMONG_COLUMNS and _is_among_columns(porter, function, whole, node, data):
        # An offset is computed again for new data, so it has to stay code.
        if parameter == "offset" or not isinstance(data, Name):
            return formulas.code(porter, node)
        if text := formulas.code_if_possible(porter, node):
            return text
        is_masked = True
    if is_masked and isinstance(data, Name):
        with porter.masked_by(masks.mask_of(porter, data)):
            return porter.argument(node)
    return porter.value(node) if _is_kept(function, parameter, node) else porter.argument(node)


def _is_among_columns(
    porter: "Porter", function: Function, whole: Apply, node: Node, data: Node | None
) -> bool:
    has_formula = "formula" in function.formals.names or any(
        is_call(x, "~") for x in whole.operands
    )
    if not has_formula and data is None and function.name != "update":
        return False
    frame = porter.value(data).fact if isinstance(data, Name) else UNKNOWN if data else None
    return formulas.names_columns(porter, node, frame)


def _is_kept(function: Function, parameter: str | None, node: Node) -> bool:
    """Whether the value may come back to the script as it went in, so that it must be R's."""
    if is_call(bare(node), "list"):
        # A Python list of numbers would pass for a vector, so only settings go as one.
        is_setting = parameter in _LIST_SETTINGS or function.name in ("predict", "set_dimnames")
        return function.is_helper and not is_setting
    if is_call(bare(node), "~"):
        return function.name in (*_READING_ANYTHING, "set_element")
    if function.name == "set_element":
        return parameter == "value"
    is_handed_on = parameter not in function.formals.names or parameter in ("data", "init")
    return function.function_parameter is not None and is_handed_on


def _function_argument(porter: "Porter", function: Function, node: Node) -> Value:
    """A function, which may be given by its name, quoted or not."""
    name = word_of(node)
    if name is None:
        return functions.passed(porter, node, function.name)
    if calls.is_users_function(porter, name) or calls.may_hold_function(porter, name):
        return Value(porter.variable(name))
    if function.name in ("sweep", "outer") and name in operators.BINARY:
        return Value(python.constant(name))
    if found := find_function(name):
        return Value(porter.own(found.name))
    if name in ("abs", "print"):
        return porter.value(function_of(call(name, Name("x")), "x"))
    if operator := operators.as_function(name):
        return porter.value(operator)
    if isinstance(node, Name) and lookup.is_variable(porter, name):
        return porter.value(node)
    raise Refused(unknown_function(name))
