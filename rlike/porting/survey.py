"""One look over the whole script before porting: who assigns what, and who may share it."""

from collections import Counter
from collections.abc import Callable, Iterable, Iterator
from dataclasses import dataclass, field

from rlike.language.syntax import Apply, Name, Node
from rlike.porting.library import is_r_class, python_name
from rlike.porting.sugar import ASSIGNMENTS, is_call, is_form, plain, word_of

_PASSING = frozenset({"(", "invisible", "return", "suppressWarnings", "print", "with", "local"})
KEEPING = frozenset(
    {"list", "c", "append", "do.call", "identity", "unlist", "na.fail", "na.pass", "as.vector", "I"}
)
"""These may hand back, or hold on to, the very value that they are given."""
_TYPE_QUESTIONS = ("class", "typeof", "str", "is.integer", "is.double", "identical")
_HARMLESS = frozenset({"print", "abs", "for", "while", "if", "repeat", "with", "rm", "is.null"})


def walk(nodes: Iterable[Node], into_functions: bool = False) -> Iterator[Node]:
    """Every node in plain form, but for formulas' insides and the names after `$` and `::`."""
    waiting = list(nodes)[::-1]
    while waiting:
        yield (node := plain(waiting.pop()))
        if not isinstance(node, Apply) or node.head in ("~", "::"):
            continue
        if into_functions or node.head != "function":
            waiting += reversed(node.operands[:1] if node.head in ("$", "@") else node.operands)
            waiting += [] if node.head else [node.function]


def root_of(target: Node) -> str | None:
    """The variable that `names(x$a)[2] <- v` changes."""
    while isinstance(target, Apply) and target.operands:
        target = target.operands[0]
    return word_of(target)


@dataclass
class Assignments:
    """What one body assigns, leaving out the functions inside it."""

    counts: Counter[str] = field(default_factory=Counter)
    rebound: set[str] = field(default_factory=set)
    changed: set[str] = field(default_factory=set)
    """Assigned in part, as by `x[i] <- v`."""
    outer: set[str] = field(default_factory=set)
    """Assigned by `<<-`."""
    functions: dict[str, Apply] = field(default_factory=dict)
    makers: dict[str, str] = field(default_factory=dict)
    """The function whose value each variable is last given."""


def assignments_in(nodes: Iterable[Node]) -> Assignments:
    found = Assignments()
    for node in walk(nodes):
        if not isinstance(node, Apply) or not is_form(node, *ASSIGNMENTS, "for"):
            continue
        target, value = node.operands[:2]
        if (name := root_of(target)) is None:
            continue
        if node.head == "<<-":
            found.outer.add(name)
            continue
        found.counts[name] += 1
        (found.changed if isinstance(target, Apply) else found.rebound).add(name)
        if isinstance(value, Apply) and is_form(value, "function"):
            found.functions[name] = value
        elif isinstance(value, Apply) and not isinstance(target, Apply):
            found.makers[name] = value.head
    return found


def last_values(node: Node) -> Iterator[Node]:
    """The expressions whose value `node` may hand on as its own."""
    waiting = [node]
    while waiting:
        node = plain(waiting.pop())
        if not isinstance(node, Apply):
            yield node
        elif node.head == "if" or node.head in ASSIGNMENTS:
            waiting += node.operands[1:]
        elif node.head == "{" or node.head in _PASSING:
            waiting += node.operands[-1:]
        else:
            yield node


def _names_of(values: Iterable[Node]) -> set[str]:
    return {x.text for value in values for x in last_values(value) if isinstance(x, Name)}


def parameters_of(definition: Apply) -> list[str]:
    return [str(name) for name, _ in definition.arguments[:-1]]


def _definitions_by_name(calls: list[Apply]) -> dict[str, list[Apply]]:
    found: dict[str, list[Apply]] = {}
    for node in calls:
        target, value = node.operands if is_form(node, *ASSIGNMENTS) else (node, node)
        if (name := word_of(target)) and isinstance(value, Apply) and is_form(value, "function"):
            found.setdefault(name, []).append(value)
    return found


class Survey:
    def __init__(self, statements: list[Node]) -> None:
        self.nodes = nodes = list(walk(statements, into_functions=True))
        calls = [node for node in nodes if isinstance(node, Apply)]
        definitions = [node for node in calls if is_form(node, "function")]
        self.top = assignments_in(statements)
        self.inside = {node: assignments_in(node.operands) for node in definitions}
        bodies = [self.top, *self.inside.values()]
        self.assigned = {name for body in bodies for name in (*body.counts, *body.outer)}
        self.function_names = {name for body in bodies for name in body.functions}
        self.parameters = {name for node in definitions for name in parameters_of(node)}
        self.read = {node.text for node in nodes if isinstance(node, Name)}
        self.asks_types = any(node.head in _TYPE_QUESTIONS for node in calls)
        """Whether the script could tell an integer from a double."""
        self.changed = {name for body in bodies for name in body.changed}
        self.assigned_from_inside = {name for body in bodies for name in body.outer}
        self.definitions = _definitions_by_name(calls)
        self.passed = self._passed(calls)
        """The names that are handed on as values, so that a function may be called unseen."""
        self.values_used = self._values_used(statements, nodes)
        """The functions whose value some caller may use."""
        self._keeping_nothing: set[str] = set()
        for name, definition in self.top.functions.items():
            kept = self._kept([definition], lambda _: False) | _names_of(definition.operands)
            if self.top.counts[name] == 1 and not kept & {*parameters_of(definition), "..."}:
                self._keeping_nothing.add(name)
        self.shared = self._shared(statements, definitions)
        """The variables whose value something else may hold too: never changed in place."""

    def _passed(self, calls: list[Apply]) -> set[str]:
        values = (x for node in calls for x in node.operands[is_form(node, *ASSIGNMENTS) :])
        methods = (x for x in self.function_names if is_r_class(x.partition(".")[2]))
        return {*filter(None, map(word_of, values)), *methods}

    def _shared(self, statements: list[Node], definitions: list[Apply]) -> set[str]:
        shared = self._kept(statements, self.top.counts.__contains__, into_functions=False)
        for definition in definitions:
            own = self.inside[definition].counts
            shared |= self._kept(definition.operands, own.__contains__, into_functions=False)
            returns = [x for x in walk(definition.operands) if is_call(x, "return")]
            shared |= _names_of([*definition.operands, *returns]) - own.keys()
        return shared | self.assigned_from_inside

    def _kept(
        self, nodes: list[Node], is_copied: Callable[[str], bool], into_functions: bool = True
    ) -> set[str]:
        kept = set()
        for node in walk(nodes, into_functions):
            if not isinstance(node, Apply):
                continue
            if is_form(node, *ASSIGNMENTS):
                target, value = node.operands
                is_alias = (
                    isinstance(target, Name) and isinstance(value, Name) and node.head == "<-"
                )
                if not (is_alias and is_copied(str(word_of(value)))) and not is_call(target, "["):
                    kept |= _names_of([value])
            elif self._may_keep(node.head) or (node.head == "return" and into_functions):
                kept |= _names_of(node.operands)
        return kept

    def _may_keep(self, head: str) -> bool:
        if head in self.assigned or head in self.parameters:
            return head not in self._keeping_nothing
        is_word = head[:1].isalpha() and head not in (*_HARMLESS, *_PASSING, "function")
        return head in KEEPING or not head or (is_word and python_name(head) is None)

    def _values_used(self, statements: list[Node], nodes: list[Node]) -> set[str]:
        uses = Counter(x.head if isinstance(x, Apply) else word_of(x) for x in nodes)
        ignored = list(statements)
        for node in nodes:
            if isinstance(node, Apply) and is_form(node, "{"):
                ignored += node.operands[:-1]
            elif isinstance(node, Apply) and is_form(node, "for", "while", "repeat"):
                ignored += node.operands[-1:]
            elif isinstance(node, Apply) and is_form(node, *ASSIGNMENTS):
                uses[word_of(node.operands[0])] -= 1
        for node in map(plain, ignored):
            if isinstance(node, Apply) and is_form(node, "{", "if"):
                ignored += node.operands[-1:] if node.head == "{" else node.operands[1:]
            elif isinstance(node, Apply):
                uses[node.head] -= 1
        return {name for name, count in uses.items() if name and count > 0}
