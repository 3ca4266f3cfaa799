"""Calls whose arguments' names are data, such as `c`, `cbind` and `data.frame`."""

import ast
from typing import TYPE_CHECKING

from rlike.language.spelling import python_spelling
from rlike.language.syntax import Apply, Argument, Name, Node
from rlike.porting import functions, python, quoting
from rlike.porting.facts import UNKNOWN, Fact, Refused
from rlike.porting.library import Function
from rlike.porting.sugar import bare, is_call

if TYPE_CHECKING:
    from rlike.porting.porter import Porter

LABELLING = frozenset({"c", "cbind", "rbind", "data.frame", "table", "expand.grid"})
"""All but `c` also take a label from a bare variable."""

_R_SETTINGS = frozenset(
    {"recursive", "use.names", "deparse.level", "stringsAsFactors", "make.row.names"}
    | {"check.rows", "fix.empty.names", "KEEP.OUT.ATTRS"}
)
"""R takes these as settings, so they must not pass for data where rlike lacks them."""


def add_labelled(
    porter: "Porter", tree: ast.Call, arguments: tuple[Argument, ...], function: Function | None
) -> list[Fact]:
    """Adds the arguments to `tree`, and returns their facts. With no `function`, it is a list."""
    settings = function.formals.names if function else ()
    items: list[tuple[str | None, ast.expr]] = []
    facts, trailing = [], []
    quoted: dict[ast.expr, Node | None] = {}
    for argument in arguments:
        name, node = argument
        if node is None:
            raise Refused("an argument is left empty.")
        if functions.is_dots(argument):
            starred, options = functions.dots(porter)
            items.append((None, starred))
            trailing.append(options)
            facts.append(UNKNOWN)
            continue
        is_kept = function is None or is_call(bare(node), "list", "~")
        value = porter.value(node) if is_kept else porter.argument(node)
        facts.append(value.fact)
        if name is not None and python_spelling(name) in settings:
            trailing += python.keywords([(python_spelling(name), value.tree)])
        elif function and name in _R_SETTINGS:
            raise Refused(f"{function.name}() has no argument '{name}'.")
        elif name is None and function and function.name != "c":
            items.append((_lost_label(porter, node, value.tree), value.tree))
            if function.name == "data_frame" and isinstance(node, Apply):
                quoted[value.tree] = node
        else:
            items.append((name or None, value.tree))
    _place(tree, items, settings)
    tree.keywords += trailing
    quoting.keep_code(porter, tree, quoted)
    return facts


def _lost_label(porter: "Porter", node: Node, tree: ast.expr) -> str | None:
    """The name of a bare column, which is no bare variable in Python."""
    if not isinstance(node, Name) or isinstance(tree, ast.Constant):
        return None
    if isinstance(tree, ast.Name):
        porter.keep_r_name(node.text)
        return None
    return node.text


def _place(
    tree: ast.Call, items: list[tuple[str | None, ast.expr]], settings: tuple[str, ...]
) -> None:
    """Keywords must come last, and once each. A dict carries any other name, in its place."""
    words: dict[str, ast.expr] = {}
    while items and (key := items[-1][0]) and python.is_identifier(key):
        if key in settings or key in words:
            break
        words[key] = items.pop()[1]
    tree.args += [value if key is None else python.mapping([(key, value)]) for key, value in items]
    tree.keywords += python.keywords(reversed(words.items()))
