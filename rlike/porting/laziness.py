"""R computes an argument when it is first used, Python before the call. Random draws can tell."""

import ast
from typing import TYPE_CHECKING

from rlike.language.syntax import Apply, Argument, Constant, Name, Node, call, variable_names
from rlike.porting.draws import Draws
from rlike.porting.facts import Refused
from rlike.porting.library import Function, find_function
from rlike.porting.matching import parameters_given
from rlike.porting.sugar import ASSIGNMENTS, bare, is_call, is_form, own_call, plain, word_of
from rlike.porting.survey import parameters_of, walk

if TYPE_CHECKING:
    from rlike.porting.porter import Porter

_USED_FIRST: dict[str, tuple[str, ...]] = {"cor": ("y",), "cov": ("y",), "lowess": ("y",)}
_USED_FIRST |= {"mvrnorm": ("mu", "Sigma"), "tapply": ("INDEX",), "setNames": ("nm",)}
_USED_FIRST |= {"findInterval": ("vec",), "replace": ("values",), "smooth_spline": ("y",)}
"""R's other functions use their arguments in the order of their signatures."""
_ADVICE = "which changes them: put that argument in a variable first, in R too."

Waiting = tuple[str, ...]
"""The parameters that Python has drawn for and R has not yet, in Python's order."""


class _Reordered(Exception):
    """R would draw in another order, or might not draw at all."""


def may_draw(porter: "Porter", node: Node) -> bool:
    """The script's own functions count too, as they may print, or call themselves."""
    own = porter.survey.function_names
    parts = walk([node], into_functions=True)
    return porter.draws.in_code(node) or any(is_call(part, *own) for part in parts)


def keep_order(
    porter: "Porter",
    tree: ast.Call,
    function: Function,
    drawing: dict[ast.expr, str | None],
    pairs: list[tuple[str | None, Argument]],
) -> None:
    """Puts the `drawing` arguments of a call of rlike's in the order in which R uses them."""
    names = function.formals.names
    _check_dots(porter, function, [x for x in drawing.values() if x not in names], dict(pairs))
    order = (*_USED_FIRST.get(function.name, ()), *function.formals.positional, None, *names)
    written = [x for x in (*tree.args, *(word.value for word in tree.keywords)) if x in drawing]
    wanted = sorted(written, key=lambda x: order.index(drawing[x] if drawing[x] in order else None))
    if len(written) > 1 and function.name == "ave":
        wanted = []
    if wanted == written:
        return
    if not wanted or len(tree.args) > len(function.formals.positional):
        raise Refused(f"R's {function.r_name}() would draw in another order, {_ADVICE}")
    first = min((at for at, x in enumerate(tree.args) if x in drawing), default=len(tree.args))
    words = [*map(ast.keyword, names[first:], tree.args[first:]), *tree.keywords]
    by_value, following = {word.value: word for word in words}, iter(wanted)
    tree.keywords = [by_value[next(following)] if x.value in drawing else x for x in words]
    del tree.args[first:]


def _check_dots(
    porter: "Porter",
    function: Function,
    drawing: list[str | None],
    given: dict[str | None, Argument],
) -> None:
    """What `sapply` and its kin hand on is computed only when their function uses it."""
    _, called = given.get(function.function_parameter or "", (None, None))
    is_eager = function.name in ("mapply", "Map")
    if drawing and called and not is_eager and porter.draws.when_called(called):
        raise Refused(f"R would draw for what {function.r_name}() hands on only later, {_ADVICE}")


def check_call(porter: "Porter", node: Apply, definition: Apply | None) -> None:
    """Refuses a call of the script's own function unless R draws for it as Python will."""
    order = _Order(porter.draws)
    try:
        order.check(node, (), [definition] if definition else [])
    except (_Reordered, RecursionError):
        names = order.drawn_for(node, (), definition) if definition else ()
        raise Refused(
            f"R would draw the random numbers for {repr(names[0]) if names else 'an argument'} "
            f"only when {node.head or 'the function'}() uses it, {_ADVICE}"
        ) from None


class _Order:
    """Follows a function's body as R runs it, until it has used every argument that draws."""

    def __init__(self, draws: Draws) -> None:
        self.draws = draws
        self.checked: set[tuple[Apply, Waiting]] = set()

    def _is_pending(self, node: Node | None, waiting: Waiting) -> bool:
        if node is None:
            return False
        return self.draws.in_code(node) or bool(waiting and {*waiting} & {*variable_names(node)})

    def drawn_for(self, node: Apply, waiting: Waiting, definition: Apply) -> Waiting:
        """The callee's parameters whose values draw, or hand on one of the caller's that do."""
        try:
            given = parameters_given(parameters_of(definition), node)
        except Refused:
            return ()  # The call is of another function with this name.
        names = [name for name, value in given if self._is_pending(value, waiting)]
        for name, default in definition.arguments[:-1]:
            if name not in dict(given) and self._is_pending(default, ()):
                names.append(str(name))
        return tuple(dict.fromkeys(names))

    def check(self, node: Apply, waiting: Waiting, known: list[Apply]) -> None:
        definitions = known or self.draws.definitions.get(node.head, [])
        if not definitions:
            count = sum(self._is_pending(operand, waiting) for operand in node.operands)
            if count > (0 if self.draws.by_call(node) else 1):
                raise _Reordered
        for definition in definitions:
            names = self.drawn_for(node, waiting, definition)
            if names and (definition, names) not in self.checked:
                self.checked.add((definition, names))
                if self._after(definition.operands[-1], names):
                    raise _Reordered

    def _after(self, node: Node, waiting: Waiting) -> Waiting:
        """What is still waiting once `node` has run."""
        node = plain(node)
        if not waiting or isinstance(node, Constant):
            return waiting
        if isinstance(node, Name):
            if node.text in waiting[1:]:
                raise _Reordered
            return waiting[node.text == waiting[0] :]
        if is_form(node, "if", "&&", "||"):
            return self._after_branches(node, self._after(node.operands[0], waiting))
        if self.draws.is_own(node):
            self.check(node, waiting, [])
        for operand in _as_used(node):
            waiting = self._after(operand, waiting)
        is_lost = is_form(node, *ASSIGNMENTS) and word_of(node.operands[0]) in waiting
        if waiting and (is_lost or node.head == "return" or self.draws.by_call(node)):
            raise _Reordered
        return waiting

    def _after_branches(self, node: Apply, waiting: Waiting) -> Waiting:
        branches = node.operands[1:]
        outcomes = {self._after(x, waiting) for x in branches if not is_call(bare(x), "stop")}
        outcomes |= {waiting} if len(branches) == 1 else set()
        if len(outcomes) > 1:
            raise _Reordered
        return outcomes.pop() if outcomes else ()


def _as_used(node: Apply) -> list[Node]:
    """The operands in the order in which R computes them."""
    if is_form(node, *ASSIGNMENTS):
        target, value = node.operands
        return [value, target] if isinstance(target, Apply) else [value]
    if node.head in ("$", "missing"):
        return node.operands[: node.head == "$"]
    function = find_function(node.head)
    if function is None or function.name not in _USED_FIRST:
        return node.operands
    first = _USED_FIRST[function.name]
    pairs = zip(function.formals.names, node.arguments)
    early = [value for parameter, (name, value) in pairs if value and (name or parameter) in first]
    return early + node.operands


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
