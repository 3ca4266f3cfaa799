"""What the porter knows about a value before anything runs. Unknown is always safe."""

import ast
from dataclasses import dataclass, replace
from enum import Enum, auto
from typing import NamedTuple

from rlike.language.syntax import Apply
from rlike.values.results import Result


class Kind(Enum):
    UNKNOWN = auto()
    SCALAR = auto()
    """A Python number, string or bool, whose operators are not quite R's."""
    VECTOR = auto()
    """An rlike vector or matrix, never a Python scalar: its operators are R's."""
    FRAME = auto()
    """A plain pandas frame, whose operators align by label."""
    FRAME_OR_OTHER = auto()
    """May be a frame, as a parameter is that some call gives one."""
    LIST = auto()
    FUNCTION = auto()


class Ending(Enum):
    """How a call ends, which decides whether R's console prints its value."""

    VISIBLE = auto()
    INVISIBLE = auto()
    NOTHING = auto()


class UserFunction(NamedTuple):
    definition: Apply
    endings: frozenset[Ending]


@dataclass(frozen=True)
class Fact:
    kind: Kind = Kind.UNKNOWN
    columns: frozenset[str] | None = None
    """All of a frame's columns, where they are known."""
    result: type[Result] | None = None
    function: UserFunction | None = None
    owned: bool = False
    """Made to be filled in, and held by nothing else, so `ix` may assign into it in place."""
    text: bool = False
    blank: bool = False
    """Filled with NA, which says nothing yet about its type."""
    unset: bool = False
    """A function has set it on some paths only; on the others R reads the script's variable."""
    many: bool = False
    """Hardly ever one value, though it is not known what it is."""

    def borrowed(self) -> "Fact":
        return replace(self, owned=False) if self.owned else self

    def vague(self) -> "Fact":
        """What is left once the variable may have been set again: it may still be a frame."""
        return FRAME_OR_OTHER if self.kind in (Kind.FRAME, Kind.FRAME_OR_OTHER) else UNKNOWN

    def computed(self) -> "Fact":
        """What holds of the same shape with other numbers in it."""
        return Fact(self.kind, many=self.many)

    def joined(self, other: "Fact") -> "Fact":
        """What holds whichever of the two a variable has."""
        if self == other:
            return self
        if self.unset or other.unset:
            return Fact(unset=True)
        if self.kind != other.kind:
            return other.vague() if self.vague() == UNKNOWN else self.vague()
        is_alike = (self.text, self.blank) == (other.text, other.blank)
        if is_alike and self.owned and other.owned:
            return replace(self, columns=None)
        return Fact(self.kind, many=self.many and other.many)


UNKNOWN, SCALAR, VECTOR = Fact(), Fact(Kind.SCALAR), Fact(Kind.VECTOR)
LIST, FUNCTION, TEXT = Fact(Kind.LIST), Fact(Kind.FUNCTION), Fact(Kind.SCALAR, text=True)
FRAME_OR_OTHER, MANY = Fact(Kind.FRAME_OR_OTHER), Fact(many=True)


def new_frame(columns: frozenset[str] | None = None) -> Fact:
    return Fact(Kind.FRAME, columns, owned=True)


class Value(NamedTuple):
    """A ported expression."""

    tree: ast.expr
    fact: Fact = UNKNOWN
    endings: frozenset[Ending] = frozenset({Ending.VISIBLE})
    is_quiet: bool = False
    """It hides its own value from a notebook, as rlike's plots do."""


class Refused(Exception):
    """The statement cannot be ported faithfully. The message says why, and what to do."""
