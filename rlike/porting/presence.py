"""Which values can never be NA. Python's own comparisons are right for these alone."""

import math
from collections import defaultdict
from collections.abc import Iterator

from rlike.language.syntax import Apply, Constant, Name, Node
from rlike.porting.sugar import ASSIGNMENTS, bare, is_call, is_form, word_of
from rlike.porting.survey import Survey, parameters_of, root_of

_ALWAYS = frozenset(
    {"length", "nrow", "ncol", "NROW", "NCOL", "nlevels", "dim", "seq_len", "seq_along", ":"}
    | {"seq", "is.na", "is.null", "class", "which", "paste", "paste0", "match.arg", "%in%"}
)
_KEEPING = frozenset({"+", "-", "*", "c", "rep", "abs", "sum", "min", "max", "floor", "ceiling"})
_KEEPING |= {"round", "sample", "sample.int", "==", "!=", "<", "<=", ">", ">=", "!", "&", "|"}
"""These give no NA unless they are given one."""
_BY_A_LITERAL = ("/", "%%", "%/%", "^")
_GROWING = ("*", "^")
"""A loop that stores these may reach Inf, and from there NaN."""
_MASKING = ("attach", "with", "within")


class Presence:
    """A variable is trusted if every value that the script gives to that name is."""

    def __init__(self, survey: Survey) -> None:
        self._own = survey.assigned | survey.parameters
        given = list(_values_given(survey))
        self._nullable = {name for name, value in given if _is_null(value)}
        self._trusted = {name for name, _ in given} - survey.changed
        if any(is_call(node, *_MASKING) for node in survey.nodes):
            # Any other name may be a column's.
            counters = (x for x in survey.nodes if isinstance(x, Apply) and is_form(x, "for"))
            self._trusted &= {word_of(loop.operands[0]) for loop in counters}
        readers: defaultdict[str | None, list[str]] = defaultdict(list)
        for name, value in given:
            for source in self._sources(value, _GROWING):
                readers[source].append(name)
        doubted = [source for source in readers if source not in self._trusted]
        for source in doubted:
            doubted += self._trusted.intersection(readers[source])
            self._trusted.difference_update(readers[source])

    def is_certain(self, node: Node) -> bool:
        return self._trusted.issuperset(self._sources(node))

    def may_be_null(self, node: Node) -> bool:
        return _is_null(node) or (isinstance(node, Name) and node.text in self._nullable)

    def _sources(self, node: Node | None, doubted: tuple[str, ...] = ()) -> Iterator[str | None]:
        """The variables that could bring an NA into `node`, and None for any other cause."""
        waiting = [node]
        for part in waiting:
            part = part and bare(part)
            if isinstance(part, Name):
                yield part.text
            elif isinstance(part, Constant):
                yield from [] if _is_finite(part.value) else [None]
            elif part is None or part.head in self._own or part.head in doubted:
                yield None
            elif part.head in _KEEPING or _is_harmless(part):
                waiting += part.operands
            elif part.head not in _ALWAYS:
                yield None


def _is_null(node: Node | None) -> bool:
    return isinstance(node, Constant) and node.value is None


def _is_finite(value: float | str | None) -> bool:
    return isinstance(value, str) or (value is not None and math.isfinite(value))


def _is_harmless(node: Apply) -> bool:
    if node.head in ("runif", "rnorm"):
        return len(node.operands) == 1
    last = node.operands[-1] if node.head in _BY_A_LITERAL and node.operands else None
    return (
        isinstance(last, Constant)
        and isinstance(last.value, int | float)
        and (last.value >= 1 and last.value % 1 == 0)
    )


def _values_given(survey: Survey) -> Iterator[tuple[str, Node | None]]:
    """Each name with each value that it may get; None where that cannot be seen."""
    calls: defaultdict[str, list[Apply]] = defaultdict(list)
    for node in survey.nodes:
        if isinstance(node, Apply):
            calls[node.head].append(node)
            if is_form(node, *ASSIGNMENTS, "for") and (name := root_of(node.operands[0])):
                yield name, node.operands[1]
    named = {definition: name for name, each in survey.definitions.items() for definition in each}
    for definition in survey.inside:
        parameters, name = parameters_of(definition), named.get(definition, "")
        if not name or name in survey.passed or not calls[name]:
            yield from ((parameter, None) for parameter in parameters)
            continue
        yield from ((str(key), value) for key, value in definition.arguments[:-1] if value)
        for each in calls[name]:
            yield from _arguments(parameters, each)


def _arguments(parameters: list[str], node: Apply) -> Iterator[tuple[str, Node | None]]:
    keys = {key for key, _ in node.arguments if key}
    if "..." in (*parameters, *map(word_of, node.operands)) or not keys <= {*parameters}:
        yield from ((parameter, None) for parameter in parameters)
    yield from ((key, value) for key, value in node.arguments if key)
    unnamed = [value for key, value in node.arguments if not key]
    yield from zip((each for each in parameters if each not in keys), unnamed)
