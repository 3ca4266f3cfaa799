"""Arguments whose code R prints: in `Call:` lines, the headings of tests, and labels.

rlike spells the Python back into R. Where that would not give what was written, as for an attached
column or `T`, the port lists R's own code.
"""

import ast
from collections import ChainMap
from typing import TYPE_CHECKING

from rlike.language.calls import written_code
from rlike.language.deparser import deparse
from rlike.language.scope import R_NAMES
from rlike.language.source import Speller, argument_key
from rlike.language.syntax import Apply, Name, Node, variable_names
from rlike.porting import lookup
from rlike.porting.library import Function, public_objects
from rlike.porting.sugar import plain

if TYPE_CHECKING:
    from rlike.porting.porter import Porter

_NAMING_THEIR_DATA = ("rlike.base", "rlike.plots", "rlike.models.htest", "rlike.models.prcomp")
"""These print the code of their data alone."""
_DATA = ("x", "y", "z", "INDICES")


def is_quoted(function: Function, parameter: str | None, node: Apply) -> bool:
    if not function.reads_its_call:
        return False
    if not function.function.__module__.startswith(_NAMING_THEIR_DATA):
        return True
    given = {name for name, _ in node.arguments}
    is_labelled = function.name == "plot" and {"xlab", "ylab"} <= given
    return parameter in _DATA and not is_labelled


def keep_code(porter: "Porter", tree: ast.Call, quoted: dict[ast.expr, Node | None]) -> None:
    """`quoted` gives R's code for some of the arguments; None for one that the porter added."""
    for at, value in enumerate(tree.args):
        if value in quoted:
            tree.args[at] = _noted(porter, tree, None, value, quoted[value])
    for word in tree.keywords:
        if word.value in quoted:
            word.value = _noted(porter, tree, word.arg, word.value, quoted[word.value])


def _noted(
    porter: "Porter", tree: ast.Call, keyword: str | None, value: ast.expr, node: Node | None
) -> ast.expr:
    """The argument, in a form that stands for no other R code in this script."""
    if isinstance(value, ast.Constant) and isinstance(value.value, str):
        return value
    code = "" if node is None else deparse(plain(node))
    names = [x for x in variable_names(node) if lookup.is_variable(porter, x)] if node else []
    for name in names:
        porter.keep_r_name(name)
    variables = {R_NAMES: {name: porter.names.of(name) for name in names}}
    is_literal = written_code(value, Speller(ChainMap(variables, public_objects()))) == code
    key = argument_key(tree, ast.keyword(keyword, value) if keyword else value)
    is_taken = not is_literal and key in porter.lessons.literal_arguments
    if is_taken or porter.r_code.setdefault(key, code) != code:
        if not is_literal:
            return _noted(porter, tree, keyword, _another_form(porter, value, node), node)
        porter.lessons.literal_arguments.add(key)
    elif not is_literal:
        porter.respelled.add(key)
    return value


def _another_form(porter: "Porter", value: ast.expr, node: Node | None) -> ast.expr:
    match node, value:
        case Name(), ast.Attribute(ast.Name() as frame, column):
            return ast.Attribute(porter.ix(frame), column)
    return porter.call("identity", value)
