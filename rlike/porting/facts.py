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
    """A parameter that some call gives a frame."""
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

    def borrowed(self) -> "Fact":
        return replace(self, owned=False) if self.owned else self

    def joined(self, other: "Fact") -> "Fact":
        """What holds whichever of the two a variable has."""
        if self == other:
            return self
        if self.kind != other.kind:
            return UNKNOWN
        owned = self.owned and other.owned and self.text == other.text
        return Fact(self.kind, owned=owned, text=self.text and other.text)


UNKNOWN, SCALAR, VECTOR = Fact(), Fact(Kind.SCALAR), Fact(Kind.VECTOR)
LIST, FUNCTION, TEXT = Fact(Kind.LIST), Fact(Kind.FUNCTION), Fact(Kind.SCALAR, text=True)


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
