"""What `interpret` returns, and the wording that all its readings share."""

from collections.abc import Iterable, Mapping, Sequence
from typing import Any

import pandas as pd

from rlike.printing.markup import markdown_text
from rlike.printing.numbers import EPSILON, format_numbers
from rlike.printing.text import CONSOLE_WIDTH, wrap_words
from rlike.values.atomic import make_unique
from rlike.values.frames import make_frame
from rlike.values.results import Result

MOST_WORKED_ROWS = 20
Sections = Mapping[str, Sequence[str]]


class Interpretation(Result):
    """Sentences under headings, and in `figures`, the numbers behind them as a frame."""

    r_class = ("interpretation",)
    component_names = ("sentences", "figures")

    def __init__(self, sections: Sections, figures: Mapping[str, Any]) -> None:
        self.sections = {heading: list(said) for heading, said in sections.items() if said}
        self.figures: pd.DataFrame = make_frame(figures)

    @property
    def sentences(self) -> list[str]:
        return [sentence for said in self.sections.values() for sentence in said]

    def as_frame(self) -> pd.DataFrame:
        return self.figures

    def printed(self, digits: int | None = None) -> list[str]:
        lines = []
        for heading, said in self.sections.items():
            wrapped = (wrap_words(f"- {sentence}", CONSOLE_WIDTH, exdent=2) for sentence in said)
            lines += [heading, *(line for each in wrapped for line in each), ""]
        return lines[:-1]

    def _repr_markdown_(self) -> str:
        return "\n\n".join(
            f"**{markdown_text(heading)}**\n\n" + "\n".join(f"- {markdown_text(s)}" for s in said)
            for heading, said in self.sections.items()
        )


def number(value: float, digits: int = 4) -> str:
    """Written out in full unless that would take many more digits."""
    return format_numbers([float(value)], digits, scipen=3)[0].strip()


def percent(share: float, digits: int = 4) -> str:
    return f"{number(100 * share, digits)}%"


def p_value(value: float) -> str:
    return "p < 2.2e-16" if value < EPSILON else f"p = {format_numbers([value], 3)[0]}"


def counted(count: int, noun: str) -> str:
    return f"{count} {noun}{'s' * (count != 1)}"


def series(items: Iterable[str], most: int = 30) -> str:
    """`a, b and c`."""
    words = list(items)
    if len(words) > most:
        words = [*words[:most], f"{len(words) - most} more"]
    return " and ".join(filter(None, [", ".join(words[:-1]), *words[-1:]]))


def signed_sum(terms: Iterable[tuple[str, str]], times: str = " * ") -> str:
    """`1.5 - 2 * x`, from written coefficients and the names they multiply ("" for none)."""
    text = ""
    for coefficient, name in terms:
        negative = coefficient.startswith("-")
        sign = (" - " if negative else " + ") if text else "-" * negative
        text += sign + times.join(filter(None, [coefficient.removeprefix("-"), name]))
    return text or "0"


def row_headings(names: Sequence[str]) -> list[str]:
    """Headings for the rows that are worked out in words; the figures hold them all."""
    shown = make_unique(names[:MOST_WORKED_ROWS])
    headings = [f"Prediction for row {name}" for name in shown]
    if len(names) > len(shown):
        headings[-1] += f" (the last of {len(names)} rows to be worked out here)"
    return headings
