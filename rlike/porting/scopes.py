"""Where the porter stands: the variables in sight, and the frames whose columns are."""

from collections.abc import Iterator
from dataclasses import dataclass, field

from rlike.language.syntax import Apply, Node
from rlike.porting.facts import Ending, Fact
from rlike.porting.survey import Assignments
from rlike.porting.writer import Line


@dataclass(eq=False)
class Mask:
    """A frame whose columns can be named bare, after `attach` or inside `with`."""

    variable: str
    fact: Fact
    scope: "Scope"
    written: str = ""
    """How `attach` was given the frame, which is how `detach` names it."""
    is_used: bool = False
    is_stale: bool = False
    """The variable has been assigned since, but R's attached columns stay as they were."""

    def may_hold(self, name: str) -> bool:
        return self.fact.columns is None or name in self.fact.columns


@dataclass(eq=False)
class Scope:
    """The script's top level, or the body of one function."""

    assignments: Assignments
    parent: "Scope | None" = None
    parameters: frozenset[str] = frozenset()
    defaults: dict[str, Node] = field(default_factory=dict)
    facts: dict[str, Fact] = field(default_factory=dict)
    """The variables that may have been set by this point."""
    masks: list[Mask] = field(default_factory=list)
    loops: list[Assignments] = field(default_factory=list)
    nesting: int = 0
    opening: list[Line] = field(default_factory=list)
    """What must come first in the function's body."""
    captured: set[str] = field(default_factory=set)
    """The variables that a function inside this one sets with `<<-`."""
    inherited: set[str] = field(default_factory=set)
    endings: set[Ending] = field(default_factory=set)
    value_is_used: bool = True
    is_anonymous: bool = False
    values: set[Node] = field(default_factory=set)
    """The expressions that the function may end with."""
    outlives_parent: bool = False
    """The function is the value of the one around it."""

    def chain(self) -> Iterator["Scope"]:
        scope: Scope | None = self
        while scope is not None:
            yield scope
            scope = scope.parent

    def holds(self, name: str) -> bool:
        """Whether `name` is ever one of this scope's own variables."""
        return name in self.facts or self.defines(name)

    def defines(self, name: str) -> bool:
        return name in self.assignments.counts or name in self.parameters

    def merge(self, other: dict[str, Fact]) -> None:
        """Keeps what holds after either this path or the one that led to `other`."""
        facts = other | self.facts
        for name, fact in other.items():
            if facts[name] is not fact:
                facts[name] = fact.joined(facts[name])
        *inner, top = self.chain()
        for name in other.keys() ^ self.facts.keys() if inner else ():
            if top.holds(name):
                facts[name] = Fact(unset=True)
        self.facts = facts


@dataclass
class Lessons:
    """What one pass finds out too late to act on. The script is then ported again."""

    hiding: set[str] = field(default_factory=set)
    """Variables named like a function that the port calls."""
    snapshots: set[int] = field(default_factory=set)
    """Which calls of `attach`, counted from 0, are of a frame that changes afterwards."""
    frame_parameters: set[tuple[Apply, str]] = field(default_factory=set)
    literal_arguments: set[str] = field(default_factory=set)
    """The arguments that must print as the Python reads, though another R code gives them too."""
    expects_frames: bool = False
    """Any parameter may be a frame. This ends the passes where frames are handed far down."""

    def __len__(self) -> int:
        learnt = self.hiding, self.snapshots, self.frame_parameters, self.literal_arguments
        return sum(len(each) for each in learnt)
