"""R computes an argument when it is first used, Python before the call. Random draws can tell."""

from typing import TYPE_CHECKING

from rlike.language.syntax import Apply, Argument, Constant, Name, Node, call, variable_names
from rlike.porting.facts import Refused
from rlike.porting.library import find_function
from rlike.porting.sugar import own_call
from rlike.porting.survey import walk

if TYPE_CHECKING:
    from rlike.porting.porter import Porter

_RANDOM_MODULES = ("rlike.base.random", "rlike.base.sampling")


def _is_draw(node: Node) -> bool:
    function = find_function(node.head) if isinstance(node, Apply) else None
    return function is not None and function.function.__module__.startswith(_RANDOM_MODULES)


def draws(node: Node) -> bool:
    return any(map(_is_draw, walk([node], into_functions=True)))


def may_draw(porter: "Porter", node: Node) -> bool:
    """The script's own functions may draw too."""
    own = porter.survey.function_names
    parts = walk([node], into_functions=True)
    return any(_is_draw(x) or (isinstance(x, Apply) and x.head in own) for x in parts)


def check_order(definition: Apply, drawing: list[str], callee: str) -> None:
    """Refuses a call unless its function uses the `drawing` parameters first, and in this order."""
    waiting = list(drawing)
    for part in walk(definition.operands[-1:], into_functions=True):
        if not waiting:
            return
        is_formula = isinstance(part, Apply) and part.head == "~"
        named = variable_names(part) if is_formula or isinstance(part, Name) else []
        used = [name for name in named if name in waiting]
        is_early = _is_draw(part) and not {*waiting} <= {*variable_names(part)}
        if is_early or used != waiting[: len(used)]:
            break
        waiting = waiting[len(used) :]
    if waiting:
        raise Refused(
            f"R would draw the random numbers for '{waiting[0]}' only when {callee}() uses it, "
            "which changes them: put that argument in a variable first, in R too."
        )


def guarded_ifelse(porter: "Porter", test: Node, yes: Node, no: Node) -> Node:
    """R's `ifelse` computes a branch only if some value takes it."""
    held = Name(porter.names.unused("test"))

    def branch(chosen: Node, value: Node) -> Node:
        anywhere = own_call("any_", chosen)
        ignoring = (*anywhere.arguments, Argument("na.rm", Constant(True)))
        return call("if", Apply(anywhere.function, ignoring), value, Constant(float("nan")))

    return own_call(
        "ifelse", call("<-", held, test), branch(held, yes), branch(call("!", held), no)
    )
