"""Where a script spells out an NA and then asks its type, or goes on past it with `&&` or `||`."""

from rlike.language.deparser import deparse
from rlike.language.syntax import Apply, Constant, Name, Node
from rlike.porting.sugar import ASSIGNMENTS, bare, is_call, is_form, own_call, word_of
from rlike.porting.survey import Survey, root_of, walk
from rlike.printing.undefined import is_undefined

_QUESTIONS = ("class", "typeof", "mode", "str", "is.logical", "is.numeric", "is.character")
_CONVERSIONS = {"NA": "as_logical", "NA_integer_": "as_integer", "NA_character_": "as_character"}
_TESTS = ("==", "!=", "<", "<=", ">", ">=", "!")
_HARMLESS = (*_TESTS, "(", "+", "-", "*", "is.na")


class Missing:
    def __init__(self, survey: Survey) -> None:
        asked = [bare(x) for node in survey.nodes for x in _first_operand(node, *_QUESTIONS)]
        self.asked_names = {x.text for x in asked if isinstance(x, Name)}
        """The variables whose type the script asks."""
        self._asked, self._holders = set(asked), set[str | None]()
        for node in survey.nodes:
            if isinstance(node, Apply) and is_form(node, *ASSIGNMENTS):
                target, value = node.operands[0], bare(node.operands[1])
                if any(map(_spelling, _elements(value))):
                    self._holders.add(root_of(target))
                if root_of(target) in self.asked_names and not is_call(target, "[", "[["):
                    self._asked.add(value)

    def typed(self, node: Node) -> Node | None:
        """rlike's lone `NA` is a double. Where that would show, this is one of R's type."""
        spellings = set(map(_spelling, _elements(node))) if node in self._asked else ()
        if len(spellings) != 1 or (spelling := min(spellings)) not in _CONVERSIONS:
            return None
        doubles = own_call("c", *[Name("NA_real_")] * len(_elements(node)))
        return own_call(_CONVERSIONS[spelling], doubles)

    def goes_past_na(self, sides: list[Node]) -> bool:
        """Whether a test before the last is likely NA, and nothing is lost by making them all."""
        later = [part for part in walk(sides[1:]) if isinstance(part, Apply)]
        # A subscript that the first test has used is within bounds.
        used = {_subscripts(part) for part in walk(sides[:1])} - {None}
        return (
            all(map(self._is_test, sides[:-1]))
            and any(_spelling(x) or word_of(x) in self._holders for x in walk(sides[:-1]))
            and all(part.head in _HARMLESS or _subscripts(part) in used for part in later)
        )

    def _is_test(self, node: Node) -> bool:
        """Not a guard, such as `is.numeric(x)`, on which the later tests may rely."""
        node = bare(node)
        if isinstance(node, Apply) and is_call(node, "!"):
            return all(map(self._is_test, node.operands))
        return not isinstance(node, Apply) or is_call(node, *_TESTS, "[")


def _first_operand(node: Node, *heads: str) -> list[Node]:
    return node.operands[:1] if isinstance(node, Apply) and node.head in heads else []


def _subscripts(node: Node) -> tuple[str, ...] | None:
    if isinstance(node, Apply) and node.head == "[":
        return tuple(map(deparse, node.operands[1:]))
    return None


def _elements(node: Node) -> list[Node]:
    return node.operands if isinstance(node, Apply) and node.head == "c" else [node]


def _spelling(node: Node) -> str:
    """How `node` spells NA; "" if it is anything else."""
    if isinstance(node, Constant):
        value = node.value
        return "NA" if value != value and not is_undefined(value) else ""
    return node.text if isinstance(node, Name) and node.text.startswith("NA_") else ""
