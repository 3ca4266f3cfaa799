"""The state of one pass over a script, which every rule of porting reads and adds to."""

import ast
from collections.abc import Iterator
from contextlib import contextmanager
from typing import NamedTuple

from rlike.language.parser import Script
from rlike.language.syntax import Node
from rlike.porting import expressions, python, statements, writer
from rlike.porting.draws import Draws
from rlike.porting.facts import Fact, Refused, Value
from rlike.porting.library import public_objects
from rlike.porting.missing import Missing
from rlike.porting.names import Names
from rlike.porting.presence import Presence
from rlike.porting.remarks import LineNumbers, Remarks
from rlike.porting.scopes import Lessons, Mask, Scope
from rlike.porting.sinks import SHOW
from rlike.porting.survey import Survey
from rlike.porting.writer import Line

MAX_DEPTH = 60
"""Of expressions and blocks together. Python's own compiler gives up not far above."""


class Refusal(NamedTuple):
    line: int
    reason: str


class Porter:
    def __init__(
        self, source: str, survey: Survey, draws: Draws, presence: Presence, lessons: Lessons
    ) -> None:
        self.source = source
        self.survey = survey
        self.lessons = lessons
        self.draws = draws
        self.presence, self.missing = presence, Missing(survey)
        self.names = Names(survey, frozenset(lessons.hiding))
        self.line_numbers = LineNumbers(source)
        self.remarks = Remarks(source, Script([], {}, []))
        self.top = self.scope = Scope(survey.top)
        self.packages = ["datasets"]
        self.loaded: dict[str, str] = {}
        """The package of each data set that was loaded only because the script named it."""
        self.attached: list[Mask] = []
        self.attach_calls: list[Mask] = []
        self.refusals: list[Refusal] = []
        self.imports: set[str] = set()
        self.r_names: dict[str, str] = {}
        self.r_code: dict[str, str] = {}
        """R's code for each argument that a call prints, by its `argument_key`."""
        self.respelled: set[str] = set()
        """The keys whose code cannot be told from the Python."""
        self.loads: list[Line] = []
        """What must come before the current top-level statement."""
        self.hoisted: list[Line] = []
        """What must come before the innermost statement."""
        self.depth = 0
        self._temporaries: dict[str, str] = {}
        self._by_python_name = {
            self.names.of(name): name for name in survey.assigned | survey.parameters
        }

    def lines(self, script: Script, end: int) -> list[Line]:
        """Ports a script, or the next chunk of a page."""
        self.remarks = Remarks(self.source, script)
        lines = []
        for node in script.statements:
            lines += statements.statement(self, node, SHOW, is_top=True)
        return statements.trimmed(lines + self.remarks.before(end))

    def value(self, node: Node) -> Value:
        """An expression whose Python value behaves as R's does, whatever is done with it."""
        with self.deeper():
            return expressions.value(self, node, as_argument=False)

    def argument(self, node: Node) -> Value:
        """An expression that only rlike will read, so it may be a plain column, dict or string."""
        with self.deeper():
            return expressions.value(self, node, as_argument=True)

    @contextmanager
    def deeper(self) -> Iterator[None]:
        if self.depth >= MAX_DEPTH:
            raise Refused(f"it nests or chains more than {MAX_DEPTH} deep: split it up.")
        self.depth += 1
        try:
            yield
        finally:
            self.depth -= 1

    @contextmanager
    def masked_by(self, *added: Mask) -> Iterator[None]:
        scope, masks = self.scope, self.scope.masks
        scope.masks = [*masks, *added]
        try:
            yield
        finally:
            scope.masks = masks

    def own(self, name: str) -> ast.expr:
        """One of rlike's names or Python's, which no variable in sight may then hide."""
        variable = self._by_python_name.get(name)
        if variable is not None and any(scope.holds(variable) for scope in self.scope.chain()):
            self.lessons.hiding.add(variable)
        return python.name(name)

    def call(self, name: str, /, *values: ast.expr, **named: ast.expr) -> ast.Call:
        if name not in public_objects() and name not in ("dict", "abs", "getattr", "callable"):
            raise Refused(f"rlike has no {name}().")
        return python.call(self.own(name), *values, **named)

    def ix(self, value: ast.expr, **options: ast.expr) -> ast.expr:
        return python.call(self.own("ix"), value, **options)

    def module(self, name: str, member: str) -> ast.expr:
        self.imports.add(name)
        return python.attribute(self.own(name), member)

    def variable(self, name: str) -> ast.Name:
        return python.name(self.names.of(name))

    def bind(self, name: str, fact: Fact) -> None:
        """Notes that the variable is set from here on."""
        self.scope.facts[name] = fact.borrowed() if name in self.survey.shared else fact
        if self.scope is self.top:
            self.loaded.pop(name, None)
            for mask in self.attached:
                mask.is_stale |= mask.variable == name

    def assignment(self, name: str, value: Value) -> Line:
        self.bind(name, value.fact)
        return writer.statement(python.assignment(self.variable(name), value.tree))

    def temporary(self, stem: str) -> str:
        """A variable of the porter's own, for use within one statement."""
        if stem not in self._temporaries:
            self._temporaries[stem] = self.names.unused(stem)
        return self._temporaries[stem]

    def refuse(self, line: int, reason: str) -> None:
        self.refusals.append(Refusal(line, reason))

    def keep_r_name(self, name: str) -> None:
        """Lets formulas find the variable, and `Call:` lines print it, under R's name."""
        if self.names.of(name) != name:
            self.r_names[name] = self.names.of(name)

    def keep_apart(self, variable: str) -> None:
        """Renames the variable in the next pass, if it has the name of something of rlike's."""
        if self.names.of(variable) in public_objects():
            self.lessons.hiding.add(variable)

    def learn(self) -> None:
        """Closes the pass."""
        self.lessons.snapshots |= {
            at for at, mask in enumerate(self.attach_calls) if mask.is_used and mask.is_stale
        }
