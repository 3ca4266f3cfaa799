"""What the tests share: R's `htest` and its print, and the sides of an alternative."""

from collections.abc import Callable, Mapping
from typing import Any

import numpy as np

from rlike.language.arguments import choose
from rlike.printing.numbers import DIGITS, format_number, format_numbers, format_p_values
from rlike.printing.text import wrap_words
from rlike.values.display import printed
from rlike.values.reading import read
from rlike.values.results import RList
from rlike.values.scalars import named_float
from rlike.values.wrapping import make_vector

_RELATIONS = {"two.sided": "not equal to", "less": "less than", "greater": "greater than"}


class HypothesisTest(RList):
    r_class = ("htest",)

    def printed(self, digits: int | None = None) -> list[str]:
        digits, parts = digits or DIGITS, dict(self.components())
        figures = [
            f"{figure.name} = {format_number(figure, max(1, digits - 2))}"
            for figure in (parts["statistic"], parts.get("parameter"))
            if figure is not None
        ]
        (chance,) = format_p_values([parts["p.value"]], max(1, digits - 3))
        figures.append(f"p-value {chance}" if chance.startswith("<") else f"p-value = {chance}")
        lines = ["", *(f"\t{line}" for line in wrap_words(parts["method"])), ""]
        lines += [f"data:  {parts['data.name']}", *wrap_words(", ".join(figures))]
        if (null := parts.get("null.value")) is not None:
            relation = f"{_RELATIONS[parts['alternative']]} {format_number(null)}"
            lines.append(f"alternative hypothesis: true {null.name} is {relation}")
        if "conf.int" in parts:
            limits = read(parts["conf.int"])
            level = format_number(100 * dict(limits.attributes or {})["conf.level"])
            lines.append(f"{level} percent confidence interval:")
            lines.append(" " + " ".join(format_numbers(limits.values, digits)))
        if "estimate" in parts:
            lines += ["sample estimates:", *printed(parts["estimate"], digits)]
        return [*lines, ""]


def read_alternative(alternative: Any) -> str:
    spelled = alternative.replace("_", ".") if isinstance(alternative, str) else alternative
    return choose(spelled, _RELATIONS, "alternative")


def p_value(below: float, above: float, alternative: str) -> float:
    """From the chances of a statistic at most, and at least, as large as the one seen."""
    either = float(np.minimum(2 * np.minimum(below, above), 1))
    return {"less": float(below), "greater": float(above)}.get(alternative, either)


def reaches(quantile: Callable[[float], Any], level: float, alternative: str) -> np.ndarray:
    """How many standard errors each end of the interval lies from the estimate."""
    reach = quantile((1 + level) / 2 if alternative == "two.sided" else level)
    return np.array(
        [
            -np.inf if alternative == "less" else -reach,
            np.inf if alternative == "greater" else reach,
        ]
    )


def interval(limits: np.ndarray, level: float) -> Any:
    return make_vector(limits, attributes={"conf.level": level})


def named(figures: Mapping[str, float]) -> Any:
    if len(figures) > 1:
        return make_vector(list(figures.values()), figures)
    ((name, figure),) = figures.items()
    number = named_float(figure)
    number.name = name
    return number
