"""What each variable of an lm or glm fit means, in sentences."""

import math
from typing import Any

import numpy as np

from rlike.language.deparser import deparse
from rlike.language.syntax import Apply
from rlike.models.glm.result import GlmFit
from rlike.models.lm.linear import LinearFit
from rlike.printing.numbers import EPSILON
from rlike.workflows.reading.effects import Effect, Setting, Structure, logarithm_of
from rlike.workflows.reading.interpretation import number, p_value, percent, series, signed_sum
from rlike.workflows.reading.scales import Scale


class CoefficientReader:
    """Each call of `said` or `baseline_said` also records its effects, for the frame of figures."""

    def __init__(self, fit: LinearFit, scale: Scale, level: float) -> None:
        from scipy.special import ndtri, stdtrit

        self.fit, self.scale, self.level, self.structure = fit, scale, level, Structure(fit)
        tail = (1 + level) / 2
        self.quantile = float(ndtri(tail) if fit.test_df is None else stdtrit(fit.test_df, tail))
        self.effects: list[Effect] = []

    def sentences(self) -> list[str]:
        structure, said, done = self.structure, self.intercept_said(), set()
        for at in structure.terms.used:
            if at in done:
                continue
            if not structure.is_free(at):
                done.update(structure.tied[at])
                said.append(self.curve_said(structure.tied[at]))
            else:
                said += self.interaction_said(at) + [self.said(e) for e in structure.effects_of(at)]
        return said

    def said(self, effect: Effect) -> str:
        self.effects.append(effect)
        assert effect.variable is not None
        others = set(self.structure.terms.used) - {effect.variable, *effect.condition}
        held = ["with the other predictors held fixed"] if others else []
        lead = ", ".join([*self.condition_said(effect.condition), *held, self.move_said(effect)])
        lead = lead[0].upper() + lead[1:]
        if math.isnan(effect.estimate):
            return f"{lead} cannot be told apart from other terms in these data."
        change = self.scale.change(effect.estimate)
        return f"{lead} is associated with {change}.{self.test_said(effect)}"

    def move_said(self, effect: Effect) -> str:
        ((at, value),) = effect.after.items()
        node, _, name = self.structure.terms.variables[at]
        if levels := self.structure.levels(at):
            return f"having {name} = {levels[int(value)]} rather than the baseline {levels[0]}"
        if logarithm := logarithm_of(node):
            return f"a 1% increase in {logarithm[0]}"
        if isinstance(node, Apply) and node.head == "scale" and len(node.arguments) == 1:
            return f"an increase of one standard deviation in {deparse(node.operands[0])}"
        is_date = self.fit.blueprint.prototypes[at].kind == "date"
        return f"a one-{'day' if is_date else 'unit'} increase in {name}"

    def condition_said(self, condition: Setting) -> list[str]:
        parts = []
        for at, value in condition.items():
            levels = self.structure.levels(at)
            shown = levels[int(value)] if levels else f"its mean, {number(value)}" if value else "0"
            parts.append(f"{self.structure.name(at)} is {shown}")
        return [f"when {series(parts)}"] if parts else []

    def inference(self, effect: Effect) -> tuple[float, float, float]:
        """The Wald interval's ends, and the p-value."""
        from scipy.special import ndtr, stdtr

        reach, df = self.quantile * effect.error, self.fit.test_df
        size = abs(effect.estimate) / effect.error if effect.error > 0 else math.nan
        tail = ndtr(-size) if df is None else stdtr(df, -size)
        return effect.estimate - reach, effect.estimate + reach, float(2 * tail)

    def test_said(self, effect: Effect) -> str:
        low, high, tail = self.inference(effect)
        if math.isnan(tail):
            return ""
        what = "the change"
        if self.scale.has_ratio:
            low, high = self.scale.ratio(low), self.scale.ratio(high)
            what = {"odds": "the odds ratio", "rate": "the rate ratio"}.get(
                self.scale.kind, "the factor"
            )
        wald = " Wald" * isinstance(self.fit, GlmFit)
        interval = f"the {percent(self.level)}{wald} interval for {what}"
        return f" This is {self.verdict(tail)}; {interval} is {number(low)} to {number(high)}."

    def verdict(self, tail: float) -> str:
        negation = "" if tail < 1 - self.level else "not "
        return f"{negation}significant at the {percent(1 - self.level)} level ({p_value(tail)})"

    def intercept_said(self) -> list[str]:
        structure, used = self.structure, self.structure.terms.used
        if not structure.terms.has_intercept:
            return ["The model has no intercept."]
        intercept = number(self.fit.estimates[0])
        is_plain = all(structure.is_free(at) for at in used) or self.is_zero_at_zero()
        if not is_plain or structure.row({})[1:].any():
            return [f"The intercept, {intercept}, is not the prediction at any simple baseline."]
        self.effects.append(effect := structure.baseline({}))
        numbers = [at for at in used if not structure.levels(at)]
        parts = [
            f"{structure.name(at)} is {structure.levels(at)[0]}" for at in used if at not in numbers
        ]
        parts += [
            f"{series(map(structure.name, numbers))} {'are' if numbers[1:] else 'is'} 0"
        ] * bool(numbers)
        parts += ["the offset is 0"] * (self.fit.offset_values is not None)
        where = f" when {series(parts)}" if parts else ""
        outside = [structure.name(at) for at in numbers if not self.reaches_zero(at)]
        caution = f" Zero is outside the data for {series(outside)}, so this is an extrapolation."
        value = self.value_said(effect.estimate, where)
        return [f"The intercept, {intercept}, is {value}.{caution * bool(outside)}"]

    def is_zero_at_zero(self) -> bool:
        """Whether the tied variables are a column and its powers, which are all 0 together."""
        structure = self.structure
        tied = [structure.tied[at] for at in structure.terms.used if not structure.is_free(at)]
        return all(self.powers(group) is not None for group in tied)

    def powers(self, group: list[int]) -> list[int] | None:
        """For `x` and `I(x^k)`, the exponents in the order of `group`."""
        codes = [self.structure.terms.variables[at].code for at in group]
        base = min(codes, key=len)
        known = {base: 1} | {f"I({base}^{power})": power for power in range(2, 10)}
        is_vector = all(self.fit.blueprint.prototypes[at].values.ndim == 1 for at in group)
        is_numeric = not any(map(self.structure.levels, group))
        return (
            [known[code] for code in codes]
            if is_vector and is_numeric and set(codes) <= known.keys()
            else None
        )

    def reaches_zero(self, at: int) -> bool:
        values = self.structure.values(at)
        return bool(values.min() <= 0 <= values.max())

    def value_said(self, eta: float, where: str) -> str:
        scale = self.scale
        if scale.kind == "mean":
            return f"the estimate of {scale.subject}{where}"
        if isinstance(self.fit, GlmFit) and scale.link != "identity":
            with np.errstate(all="ignore"):
                mean = self.fit.family.link_rule.inverse(np.array([eta]))[0][0]
        else:
            mean = scale.ratio(eta)
        what = f"the log-odds of {scale.event}" if scale.kind == "odds" else "the linear predictor"
        shown = "almost 0" if 0 < mean <= EPSILON else number(mean)
        return f"{what}{where}" + f"; {scale.subject} is then {shown}" * math.isfinite(mean)

    def interaction_said(self, at: int) -> list[str]:
        structure = self.structure
        if not (partners := structure.partners(at)):
            return []
        name, conditions = structure.name(at), structure.conditions(at)
        said = f"The association with {name} depends on {series(map(structure.name, partners))}, "
        said += "so no one coefficient gives it."
        if conditions is None:
            return [f"{said} Compare predictions at chosen values.{self.joint_said([at])}"]
        if structure.levels(at):
            return [said]
        if len(partners) == 1 and not structure.levels(partners[0]):
            slopes = [structure.effect("slope", at, {partners[0]: z}, 1.0).estimate for z in (0, 1)]
            line = signed_sum(
                [
                    (number(slopes[0]), ""),
                    (number(slopes[1] - slopes[0]), structure.name(partners[0])),
                ]
            )
            return (
                [f"{said} The slope of {name} in the linear predictor is {line}."]
                if all(map(math.isfinite, slopes))
                else [said]
            )
        if not all(map(structure.levels, partners)) or set(structure.terms.used) != {at, *partners}:
            return [said]
        return [said, *filter(None, (self.line_said(at, condition) for condition in conditions))]

    def line_said(self, at: int, group: Setting) -> str:
        start, slope = (
            self.structure.baseline(group),
            self.structure.effect("slope", at, group, 1.0),
        )
        if math.isnan(start.estimate + slope.estimate):
            return ""
        self.effects.append(start)
        line = signed_sum(
            [(number(start.estimate), ""), (number(slope.estimate), self.structure.name(at))]
        )
        plain = self.scale.link == "identity" and self.fit.offset_values is None
        what = f"the fitted line is {self.scale.response} =" if plain else "the terms add up to"
        return f"W{self.condition_said(group)[0][1:]}, {what} {line}."

    def curve_said(self, group: list[int]) -> str:
        structure = self.structure
        names, terms = [structure.name(at) for at in group], structure.terms
        sources = sorted({s for at in group for s in structure.sources(terms.variables[at].node)})
        if names == sources:
            said = f"The variable {names[0]} has several columns or also enters the offset"
        else:
            said = f"The model holds {series(sources)} through {series(names)}"
        said += ", so none of those coefficients is a slope by itself."
        powers = self.powers(group)
        alone = not any(structure.partners(at) for at in group) and not self.fit.aliased_names
        if powers and sorted(powers) == [1, 2] and alone:
            said += self.parabola_said(*(group[powers.index(power)] for power in (1, 2)))
        return said + self.joint_said(group)

    def parabola_said(self, plain: int, squared: int) -> str:
        linear, quadratic = (
            self.fit.estimates[self.structure.columns_of([at])[0]] for at in (plain, squared)
        )
        name = self.structure.name(plain)
        slope = signed_sum([(number(linear), ""), (number(2 * quadratic), name)])
        turn = f", which is 0 at {name} = {number(-linear / (2 * quadratic))}" if quadratic else ""
        return f" The slope of the linear predictor is {slope}{turn}."

    def joint_said(self, variables: list[int]) -> str:
        tail = self.structure.joint_p_value(variables)
        return "" if math.isnan(tail) else f" Together those terms are {self.verdict(tail)}."

    def figures(self) -> dict[str, Any]:
        effects, structure = self.effects, self.structure
        low, high, tails = np.array([self.inference(each) for each in effects]).reshape(-1, 3).T
        return {
            "variable": [
                "(Intercept)" if e.variable is None else structure.name(e.variable) for e in effects
            ],
            "kind": [each.kind for each in effects],
            "level": [
                "".join(
                    structure.levels(at)[int(to)] for at, to in e.after.items() if e.kind == "level"
                )
                for e in effects
            ],
            "condition": ["".join(self.condition_said(each.condition)) for each in effects],
            "estimate": [each.estimate for each in effects],
            "std.error": [each.error for each in effects],
            "conf.low": low,
            "conf.high": high,
            "p.value": tails,
            "ratio": [self.scale.ratio(each.estimate) for each in effects],
        }
