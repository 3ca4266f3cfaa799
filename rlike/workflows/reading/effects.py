"""The comparisons that a linear predictor truly supports, each as a contrast of two design rows.

Working from rows rather than from single coefficients keeps every figure right under any
contrasts, without an intercept, and inside an interaction.
"""

import itertools
import math
from collections.abc import Iterator
from dataclasses import field
from functools import cached_property

import numpy as np

from rlike.formulas.frame import ModelFrame
from rlike.language.deparser import deparse
from rlike.language.parser import parse_expression
from rlike.language.syntax import Apply, Name, Node, variable_names
from rlike.loading import record
from rlike.models.lm.linear import LinearFit
from rlike.models.lm.prediction import doubtful_rows
from rlike.values.atomic import Atomic

MOST_CONDITIONS = 24
LOG_BASES = {"log": math.e, "log2": 2.0, "log10": 10.0}
Setting = dict[int, float]
"""Values by variable: a number, or the position of a level. Those left out are 0."""


@record
class Effect:
    """The change in the linear predictor from `before` to `after`; with no `before`, its value."""

    kind: str
    """"baseline", "slope", "percent" or "level"."""
    variable: int | None
    condition: Setting
    after: Setting = field(default_factory=dict)
    estimate: float = math.nan
    error: float = math.nan


def logarithm_of(node: Node) -> tuple[str, float] | None:
    """The name and the base, if this is the logarithm of a plain variable."""
    if isinstance(node, Apply) and node.head in LOG_BASES and len(node.arguments) == 1:
        inner = node.operands[0]
        return (inner.text, LOG_BASES[node.head]) if isinstance(inner, Name) else None
    return None


class Structure:
    """How the variables of a fit depend on one another."""

    def __init__(self, fit: LinearFit) -> None:
        self.fit, self.terms = fit, fit.model_terms
        self.assign = np.array(fit.coding.assign)

    def name(self, at: int) -> str:
        return self.terms.variables[at].name

    def levels(self, at: int) -> tuple[str, ...]:
        """Empty for a number."""
        is_coded = at in self.fit.coding.contrasts
        return (self.fit.blueprint.prototypes[at].levels or ("FALSE", "TRUE")) * is_coded

    def sources(self, node: Node) -> set[str]:
        """The data columns that an expression reads; `d$x` counts as one of its own."""
        if isinstance(node, Apply) and node.head in ("$", "[", "[["):
            return {deparse(node)}
        if isinstance(node, Apply):
            return {name for operand in node.operands for name in self.sources(operand)}
        return set(variable_names(node)) - self.fit.blueprint.memory.constants.keys()

    @cached_property
    def tied(self) -> dict[int, list[int]]:
        """For each variable, all that read one of its columns, and so cannot be held fixed."""
        used = [*self.terms.used, *self.terms.offsets]
        sources = {at: self.sources(self.terms.variables[at].node) for at in used}
        return {
            at: [other for other in used if other == at or sources[at] & sources[other]]
            for at in used
        }

    def is_free(self, at: int) -> bool:
        """Whether one number or level describes the variable, and it can move alone."""
        code = self.fit.blueprint.offset_code
        in_offset = code is not None and self.sources(parse_expression(code)) & self.sources(
            self.terms.variables[at].node
        )
        return (
            self.fit.blueprint.prototypes[at].values.ndim == 1
            and self.tied[at] == [at]
            and not in_offset
        )

    def partners(self, at: int) -> list[int]:
        return sorted({other for term in self.terms.members if at in term for other in term} - {at})

    def columns_of(self, variables: list[int]) -> np.ndarray:
        numbers = [n for n, term in enumerate(self.terms.members, 1) if set(term) & set(variables)]
        return np.flatnonzero(np.isin(self.assign, numbers))

    @cached_property
    def frame(self) -> ModelFrame:
        return self.fit.frame_for()

    def values(self, at: int) -> np.ndarray:
        """A numeric variable on the fit's rows."""
        if (at,) in self.terms.members:
            return self.fit.design[:, self.assign == self.terms.members.index((at,)) + 1][:, 0]
        codes = [variable.code for variable in self.frame.terms.variables]
        return self.frame.variables[codes.index(self.terms.variables[at].code)].values

    def conditions(self, at: int) -> list[Setting] | None:
        """Settings of the variables that `at` interacts with; None if no few would be truthful."""
        partners = self.partners(at)
        tangled = any(set(self.tied[each]) & set(partners) != {each} for each in partners)
        if tangled or any(self.fit.blueprint.prototypes[each].values.ndim > 1 for each in partners):
            return None
        choices = [
            range(len(self.levels(p))) or (0.0, float(self.values(p).mean())) for p in partners
        ]
        if math.prod(map(len, choices)) > MOST_CONDITIONS:
            return None
        return [dict(zip(partners, chosen)) for chosen in itertools.product(*choices)]

    def effects_of(self, at: int) -> Iterator[Effect]:
        logarithm = logarithm_of(self.terms.variables[at].node)
        for condition in self.conditions(at) or ():
            if levels := self.levels(at):
                yield from (
                    self.effect("level", at, condition, level) for level in range(1, len(levels))
                )
            elif logarithm:
                yield self.effect("percent", at, condition, math.log(1.01, logarithm[1]))
            else:
                yield self.effect("slope", at, condition, 1.0)

    def effect(self, kind: str, at: int, condition: Setting, value: float) -> Effect:
        contrast = self.row(condition | {at: value}) - self.row(condition)
        return Effect(kind, at, condition, {at: value}, *self.measure(contrast))

    def baseline(self, condition: Setting) -> Effect:
        return Effect("baseline", None, condition, {}, *self.measure(self.row(condition)))

    def row(self, setting: Setting) -> np.ndarray:
        variables = {}
        for at in self.terms.used:
            prototype, value = self.fit.blueprint.prototypes[at], setting.get(at, 0)
            if levels := self.levels(at):
                variables[at] = Atomic(np.array([int(value)]), "factor", (), levels)
            else:
                variables[at] = Atomic(
                    np.full((1, *prototype.values.shape[1:]), float(value)), "double"
                )
        return self.fit.coding.matrix(ModelFrame(self.fit.blueprint, variables, self.fit.rows, 1))[
            0
        ]

    def measure(self, contrast: np.ndarray) -> tuple[float, float]:
        """The estimate and its standard error; NaN where aliasing leaves it undetermined."""
        if self.fit.aliased_names and len(doubtful_rows(self.fit, contrast[None])):
            return math.nan, math.nan
        spread = np.linalg.norm(self.fit.solution.whitened(contrast)) * self.fit.dispersion**0.5
        return float(contrast @ self.fit.estimates), float(spread)

    def joint_p_value(self, variables: list[int]) -> float:
        """Tests the fit against the one without any term that holds these variables."""
        from scipy.special import chdtrc, fdtrc

        fit = self.fit
        ((deviance, rank),) = fit.deviances_without([self.columns_of(variables)])
        count = fit.solution.rank - rank
        if not count or not fit.dispersion > 0:
            return math.nan
        statistic = max(deviance - fit.residual_deviance, 0) / fit.dispersion
        if fit.test_df is None:
            return float(chdtrc(count, statistic))
        return float(fdtrc(count, fit.test_df, statistic / count))
