"""Rewrites R's shorthands as plainer R, so that the rest of the porter meets fewer forms."""

from rlike.language.syntax import Apply, Argument, Constant, Name, Node, call, is_binary, is_control
from rlike.porting.facts import Refused

ASSIGNMENTS = ("<-", "<<-")
SWITCHED = "*choice*"
"""Holds what a `switch` chooses by. No R variable has such a name."""
IS_CASE = Name("==")
"""The comparison that `switch` makes."""
_SPELLINGS = {"=": "<-", "->": "<-", "->>": "<<-"}
_QUIET = frozenset({"suppressMessages", "suppressPackageStartupMessages", "force"})


def plain(node: Node) -> Node:
    """`node` without a pipe, `switch` or other spelling of assignment at its top."""
    while isinstance(node, Apply):
        head, operands = node.head, node.operands
        if head in _SPELLINGS and is_binary(node):
            return call(_SPELLINGS[head], *(operands if head == "=" else operands[::-1]))
        if head in ("|>", "%>%") and is_binary(node):
            node = _piped(operands[0], operands[1], "_" if head == "|>" else ".")
        elif head == "switch" and len(node.arguments) > 1 and node.arguments[0].value:
            return _branches(operands[0], node.arguments[1:])
        elif head in _QUIET and len(operands) == 1:
            node = operands[0]
        elif isinstance(node.function, Constant) and isinstance(node.function.value, str):
            node = Apply(Name(node.function.value), node.arguments)
        else:
            break
    return node


def bare(node: Node) -> Node:
    """`plain`, and without parentheses or the braces around one statement."""
    node = plain(node)
    while isinstance(node, Apply) and node.head in ("(", "{") and len(node.operands) == 1:
        node = plain(node.operands[0])
    return node


def is_call(node: Node | None, *heads: str) -> bool:
    return isinstance(node, Apply) and node.head in heads


def is_form(node: Node, *heads: str) -> bool:
    """Whether this is well-formed syntax with one of these heads, such as `if` or `<-`."""
    return is_call(node, *heads) and (is_control(node) or is_binary(node))


def text_of(node: Node | None) -> str | None:
    return node.value if isinstance(node, Constant) and isinstance(node.value, str) else None


def word_of(node: Node | None) -> str | None:
    """A name, quoted or not, as `library` and the left of `<-` take it."""
    return node.text if isinstance(node, Name) else text_of(node)


def own_call(name: str, *operands: Node | None) -> Apply:
    """A call of rlike's own `name`, whatever the script has defined."""
    return Apply(call("::", Name("rlike"), Name(name)), call(name, *operands).arguments)


def function_of(body: Node, *parameters: str) -> Apply:
    return Apply(Name("function"), (*(Argument(p, None) for p in parameters), Argument(None, body)))


def _piped(source: Node, step: Node, placeholder: str) -> Node:
    def is_placeholder(node: Node | None) -> bool:
        return isinstance(node, Name) and node.text == placeholder

    if not isinstance(step, Apply) or step.head in ("(", "::", "function"):
        return Apply(step, (Argument(None, source),))
    places = sum(is_placeholder(value) for value in step.operands)
    inner = any(_mentions(v, placeholder) for v in step.operands if not is_placeholder(v))
    if inner or places > 1 or step.head == "{":
        if not places and step.head != "{" and placeholder == ".":
            step = Apply(step.function, (Argument(None, Name(".")), *step.arguments))
        return Apply(function_of(step, placeholder), (Argument(None, source),))
    if not places:
        return Apply(step.function, (Argument(None, source), *step.arguments))
    filled = (Argument(name, source if is_placeholder(v) else v) for name, v in step.arguments)
    return Apply(step.function, tuple(filled))


def _mentions(node: Node, name: str) -> bool:
    """A formula's dot is its own."""
    waiting = [node]
    for node in waiting:
        if isinstance(node, Name) and node.text == name:
            return True
        if isinstance(node, Apply) and node.head != "~":
            waiting += node.operands
    return False


def _branches(subject: Node, cases: tuple[Argument, ...]) -> Node:
    """`switch` as a chain of `if`."""
    held = Name(SWITCHED) if isinstance(subject, Apply) else subject
    first = call("<-", held, subject) if held is not subject else subject
    by_position = all(name is None for name, _ in cases)
    tests: list[tuple[Node, Node]] = []
    waiting: list[Node] = []
    chain = None
    for position, (name, value) in enumerate(cases, start=1):
        if name is None and not by_position:
            chain = value
            continue
        waiting.append(Constant(float(position) if by_position else name))
        if value is not None:
            chosen = held if tests else first
            among = call("%in%", chosen, own_call("c", *waiting))
            equal = Apply(IS_CASE, call("==", chosen, *waiting).arguments)
            tests.append((equal if len(waiting) == 1 else among, value))
            waiting = []
    if waiting or not tests:
        return call("switch")
    for test, value in reversed(tests):
        chain = call("if", test, value, *([chain] if chain else []))
    return chain or call("switch")


def matched(node: Apply, *parameters: str) -> dict[str, Node]:
    """The arguments of a call that the porter rewrites itself. It takes no others."""
    found = {name: value for name, value in node.arguments if name and value}
    free = [name for name in parameters if name not in found]
    unnamed = [value for name, value in node.arguments if value and not name]
    if len(unnamed) > len(free) or not found.keys() <= {*parameters}:
        raise Refused(
            f"{node.head}() is ported only with these arguments: {', '.join(parameters)}."
        )
    return found | dict(zip(free, unnamed))


def required(node: Apply, *parameters: str) -> list[Node]:
    found = matched(node, *parameters)
    if missing := [name for name in parameters if name not in found]:
        raise Refused(f'argument "{missing[0]}" of {node.head}() is missing.')
    return [found[name] for name in parameters]
