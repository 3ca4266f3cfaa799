"""A call of one of rlike's functions: its arguments, checked against the real signature."""

import ast
from contextlib import nullcontext
from typing import TYPE_CHECKING

from rlike.errors import RlikeError
from rlike.language.spelling import python_spelling
from rlike.language.syntax import Apply, Argument, Constant, Name, Node, call, variable_names
from rlike.porting import calls, formulas, functions, lookup, masks, operators, python, results
from rlike.porting.facts import Ending, Fact, Refused, Value
from rlike.porting.hints import unknown_function
from rlike.porting.library import Function, find_function
from rlike.porting.sugar import bare, function_of, is_call, text_of, word_of

if TYPE_CHECKING:
    from rlike.porting.porter import Porter

_LABELLING = frozenset({"c", "cbind", "rbind", "data.frame", "table", "expand.grid"})
"""Their arguments' names are data. All but `c` also take a label from a bare variable."""
_AMONG_COLUMNS = ("subset", "weights", "offset")
_FUNCTION_PARAMETERS = ("FUN", "statistic", "cost")
_FUNCTION_FIRST = ("do_call", "Reduce", "Map", "Filter")
_DRAWING = frozenset({"plot", "points", "lines", "text"})
_QUOTING = frozenset({"AIC", "BIC", "update"})


def library_call(porter: "Porter", function: Function, node: Apply) -> Value:
    tree = python.call(porter.own(function.name))
    if function.r_name in _LABELLING:
        given = add_labelled(porter, tree, node.arguments, function)
    else:
        given = _add_matched(porter, tree, function, _with_masking_data(porter, function, node))
    functions.check_keywords(tree)
    fact = results.fact_of(function, node, given)
    if fact.result is not None or function.r_name in _QUOTING:
        _keep_r_names(porter, node)
    if function.name == "c" and node.operands and all(map(_is_integer, node.operands)):
        tree = porter.call("as_integer", tree) if not tree.keywords else tree
    ending = function.ending
    if function.name == "par" and any(name is None for name, _ in node.arguments):
        ending = Ending.VISIBLE if text_of(node.operands[0] if node.operands else None) else ending
    return Value(tree, fact, frozenset({ending}), is_quiet=ending == Ending.INVISIBLE)


def _is_integer(node: Node) -> bool:
    return isinstance(node, Constant) and type(node.value) is int


def _keep_r_names(porter: "Porter", node: Apply) -> None:
    for operand in node.operands:
        for name in () if is_call(operand, "~") else variable_names(operand):
            if lookup.is_variable(porter, name):
                porter.keep_r_name(name)


def add_labelled(
    porter: "Porter",
    tree: ast.Call,
    arguments: tuple[Argument, ...],
    function: Function | None = None,
    keeps_values: bool = False,
) -> list[Fact]:
    """Arguments whose names label them. A dict carries a name that a keyword cannot."""
    settings = function.formals.names if function else ()
    takes_variable_names = function is not None and function.name != "c"
    items: list[tuple[str | None, ast.expr]] = []
    facts, trailing = [], []
    for argument in arguments:
        name, node = argument
        if node is None:
            raise Refused("an argument is left empty.")
        if functions.is_dots(argument):
            starred, options = functions.dots(porter)
            items.append((None, starred))
            trailing.append(options)
            facts.append(Fact())
            continue
        is_kept = keeps_values or is_call(bare(node), "list", "~")
        value = porter.value(node) if is_kept else porter.argument(node)
        facts.append(value.fact)
        if name is not None and python_spelling(name) in settings:
            trailing += python.keywords([(python_spelling(name), value.tree)])
        elif name is None and takes_variable_names and _loses_name(node, value):
            porter.keep_r_name(str(word_of(node)))
            items.append((None if isinstance(value.tree, ast.Name) else word_of(node), value.tree))
        else:
            items.append((name or None, value.tree))
    # Keywords must come last, and only once each.
    words: list[tuple[str, ast.expr]] = []
    while items and (key := items[-1][0]) and python.is_identifier(key):
        if key in settings or any(key == taken for taken, _ in words):
            break
        words.append((key, items.pop()[1]))
    tree.args += [value if key is None else python.mapping([(key, value)]) for key, value in items]
    tree.keywords += python.keywords(reversed(words)) + trailing
    return facts


def _loses_name(node: Node, value: Value) -> bool:
    """Whether a bare R name has become something else in Python."""
    is_same = isinstance(value.tree, ast.Name) and value.tree.id == word_of(node)
    return isinstance(node, Name) and not is_same and not isinstance(value.tree, ast.Constant)


def _with_masking_data(porter: "Porter", function: Function, node: Apply) -> Apply:
    """A formula inside `with()` reads that frame's columns, so it is given the frame."""
    frames = [mask for scope in porter.scope.chain() for mask in scope.masks]
    written = [x for x in node.operands if is_call(bare(x), "~")]
    names = {name for formula in written for name in variable_names(formula)}
    frames = [mask for mask in frames if any(map(mask.may_hold, names))]
    if not frames or any(name == "data" for name, _ in node.arguments):
        return node
    if len(frames) > 1 or "." in names:
        raise Refused("give this formula its own data=, instead of using with().")
    return Apply(node.function, (*node.arguments, Argument("data", Name(frames[0].variable))))


def _add_matched(porter: "Porter", tree: ast.Call, function: Function, node: Apply) -> list[Fact]:
    arguments = node.arguments
    parameters = _parameters(function, arguments)
    data = next((v for p, (_, v) in zip(parameters, arguments) if p == "data" and v), None)
    leading = function.formals.positional
    has_extras = None in parameters
    facts, placed = [], []
    for parameter, argument in zip(parameters, arguments):
        if argument.value is None:
            continue
        if functions.is_dots(argument):
            starred, options = functions.dots(porter)
            placed.append((None, False, starred))
            tree.keywords.append(options)
            continue
        value = _argument(porter, function, node, parameter, argument.value, data)
        facts.append(value.fact)
        placed.append((parameter, argument.name is not None, value.tree))
    if has_extras:
        # What goes to the dots can only follow all the parameters before them.
        first = sorted((x for x in placed if x[0] in leading), key=lambda x: leading.index(x[0]))
        if [x[0] for x in first] == list(leading):
            placed = [(p, False, v) for p, _, v in first] + [
                x for x in placed if x[0] not in leading
            ]
    for parameter, is_named, value_tree in placed:
        is_next = parameter is None or leading[len(tree.args) :][:1] == (parameter,)
        if is_next and not is_named:
            tree.args.append(value_tree)
        else:
            tree.keywords += python.keywords([(str(parameter), value_tree)])
    return facts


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
    if (
        parameter is not None
        and parameter == _function_parameter(function)
        and (passed := _function_argument(porter, function, node))
    ):
        return passed
    has_formula = "formula" in function.formals.names or any(
        is_call(x, "~") for x in whole.operands
    )
    is_modelling = has_formula or data is not None or function.name == "update"
    frame = porter.value(data).fact if isinstance(data, Name) else Fact() if data else None
    if parameter in _AMONG_COLUMNS and is_modelling and formulas.names_columns(porter, node, frame):
        return formulas.code(porter, node)
    is_drawn = function.name in _DRAWING and isinstance(data, Name) and node is not data
    with (
        porter.masked_by(masks.mask_of(porter, data))
        if is_drawn and data and not is_call(node, "~")
        else nullcontext()
    ):
        keeps = is_call(bare(node), "list") and _takes_list(function, parameter)
        return (
            porter.value(node)
            if keeps or _is_passed_on(function, parameter)
            else porter.argument(node)
        )


def _takes_list(function: Function, parameter: str | None) -> bool:
    """A Python list of numbers would pass for a vector, so a list that is data stays R's."""
    is_helper = function.function.__module__.startswith(("rlike.base", "rlike.values"))
    return (
        is_helper
        and parameter not in ("dimnames", "by", "INDEX")
        and function.name not in ("predict", "set_dimnames")
    )


def _is_passed_on(function: Function, parameter: str | None) -> bool:
    """Whether the user's own function may be handed this argument as it is."""
    if function.name in ("set_element", "replace"):
        return parameter == "value"
    takes_function = _function_parameter(function) is not None
    return takes_function and (
        parameter not in function.formals.names or parameter in ("data", "init")
    )


def _function_parameter(function: Function) -> str | None:
    names = function.formals.names
    if function.name in _FUNCTION_FIRST:
        return names[0]
    return next((name for name in _FUNCTION_PARAMETERS if name in names), None)


def _function_argument(porter: "Porter", function: Function, node: Node) -> Value | None:
    """A function that is given by its name, quoted or not."""
    name = word_of(node)
    if name is None or (
        isinstance(node, Name) and lookup.is_variable(porter, name) and not find_function(name)
    ):
        return None
    if function.name in ("sweep", "outer") and name in operators.BINARY:
        return Value(python.constant(name))
    if calls.is_users_function(porter, name):
        return Value(porter.variable(name))
    if isinstance(node, Name) and any(name in scope.parameters for scope in porter.scope.chain()):
        return None
    if found := find_function(name):
        return Value(porter.own(found.name))
    if name in ("abs", "is.null", "print"):
        return porter.value(function_of(call(name, Name("x")), "x"))
    if operator := operators.as_function(name):
        return porter.value(operator)
    raise Refused(unknown_function(name))
