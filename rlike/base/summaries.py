"""`summary` of vectors, factors, matrices, frames, tables and plain lists."""

import math
from collections.abc import Callable
from typing import Any

import numpy as np

from rlike.base.averages import QUARTILES, quantiles
from rlike.base.classes import atomic_of, mode, own_classes
from rlike.base.framing import Columns, block_of
from rlike.base.inputs import Items, frame_of, items_of
from rlike.base.shapes import length
from rlike.language.arguments import r_function
from rlike.language.calls import Call
from rlike.numerics.sums import r_mean
from rlike.numerics.threads import map_in_threads
from rlike.printing.layout import named_vector_lines
from rlike.printing.numbers import SUMMARY_DIGITS, format_number, format_numbers, format_p_values
from rlike.printing.rounding import round_numbers, signif_number, zap_decimals
from rlike.printing.text import display_width, justify, quoted, widest
from rlike.values.atomic import Atomic, Kind, label_texts, labels, text_array
from rlike.values.checks import numeric, one_integer
from rlike.values.coercion import to_text
from rlike.values.display import atomic_lines
from rlike.values.layout import Style
from rlike.values.results import Result
from rlike.values.wrapping import wrap

SIX_NUMBERS = ["Min.", "1st Qu.", "Median", "Mean", "3rd Qu.", "Max."]
_QUARTILES = np.array(QUARTILES)
_WORTH_TWO_THREADS = 100_000
_MISSING = "NA's"

Entries = tuple[list[str], Atomic]
"""The names of a summary's entries, and their values."""


@r_function
def summary(
    object: Any, maxsum: int | None = None, digits: int | None = None, quantile_type: int = 7
) -> Any:
    """What the generic does for a value with no method of its own."""
    most = None if maxsum is None else one_integer(maxsum, "maxsum", 1)
    digits = None if digits is None else one_integer(digits, "digits", 1, 22)
    rule, atomic = one_integer(quantile_type, "quantile_type", 1, 9), atomic_of(object)
    if atomic is not None and atomic.table:
        return TableSummary(
            numeric(atomic, "object").values, (atomic.attributes or {}).get(".call")
        )
    if frame_of(object) is not None or (atomic is not None and atomic.values.ndim == 2):
        columns = block_of(object).columns
        return wrap(_of_columns(columns, most or 7, digits or SUMMARY_DIGITS, rule))
    if (items := items_of(object)) is not None:
        return wrap(_of_list(items))
    if atomic is None:
        return _labelled(*_outline(object))
    return _labelled(*_of_vector(atomic.bare(), most or 100, digits, rule))


def _labelled(names: list[str], entries: Atomic) -> Any:
    """A factor's counts are a plain vector; any other summary has its own way of printing."""
    attributes = {".class": ("summaryDefault", "table"), ".printer": _summary_lines}
    is_counts = entries.kind == "integer"
    return wrap(entries.but(names=(labels(names),), attributes=None if is_counts else attributes))


def _outline(value: Any) -> Entries:
    texts = [str(length(value)), (own_classes(value) or [mode(value)])[0], mode(value)]
    return ["Length", "Class", "Mode"], Atomic(text_array(texts), "character")


def _of_vector(vector: Atomic, most: int, digits: int | None, rule: int) -> Entries:
    if vector.kind == "character":
        return _outline(vector)
    if vector.kind == "factor":
        return _of_factor(vector, most)
    gaps = int(np.count_nonzero(absent := vector.missing()))
    known = vector.values[~absent] if gaps else vector.values
    if vector.kind == "logical":
        true = int(np.count_nonzero(known))
        counts = {"FALSE": len(known) - true, "TRUE": true, _MISSING: gaps}
        shown = {"Mode": "logical"} | {name: str(n) for name, n in counts.items() if n}
        return list(shown), Atomic(text_array(list(shown.values())), "character")
    ranked, mean = _sorted_and_mean(known)
    quartiles = quantiles(ranked, _QUARTILES, rule).tolist()
    values = [*quartiles[:3], float(mean), *quartiles[3:]]
    if digits is not None and vector.kind != "date":
        values = [signif_number(value, digits) for value in values]
    kind: Kind = "date" if vector.kind == "date" else "double"
    if gaps:
        return [*SIX_NUMBERS, _MISSING], Atomic(np.array([*values, gaps]), kind)
    return SIX_NUMBERS, Atomic(np.array(values), kind)


def _sorted_and_mean(numbers: np.ndarray) -> list[Any]:
    if len(numbers) < _WORTH_TWO_THREADS:
        return [np.sort(numbers), r_mean(numbers)]
    steps: list[Callable[[np.ndarray], Any]] = [np.sort, r_mean]
    return map_in_threads(lambda step: step(numbers), steps)


def _of_factor(factor: Atomic, most: int) -> Entries:
    tally = np.bincount(factor.values + 1, minlength=len(factor.levels) + 1)
    gaps, counts, names = tally.item(0), tally[1:], list(factor.levels)
    if len(names) > (most := max(most - (gaps > 0), 1)):
        commonest = np.argsort(-counts, kind="stable")[: most - 1]
        names, kept = [*(names[at] for at in commonest.tolist()), "(Other)"], counts[commonest]
        counts = np.append(kept, counts.sum() - kept.sum())
    if gaps:
        names, counts = [*names, _MISSING], np.append(counts, gaps)
    return names, Atomic(counts, "integer")


def _formatted(entries: Atomic, digits: int, na: str) -> list[str]:
    """The statistics share one format, from which the count of missing values stands apart."""
    if entries.kind in ("character", "integer", "logical"):
        return justify([text or na for text in to_text(entries)], right=entries.is_numeric)
    numbers = entries.values.tolist()
    if entries.kind == "date":
        texts = [text or na for text in to_text(Atomic(np.floor(numbers[:6]), "date"))]
    else:
        texts = format_numbers(_zapped(numbers)[:6], digits, na=na)
        if na and math.isnan(numbers[3]):
            texts = justify([*texts[:3], "NaN", *texts[4:]], right=True)
    return texts + [format_number(count, 15, na=na) for count in numbers[6:]]


def _zapped(numbers: list[float]) -> list[float]:
    largest = max([0.0, *map(abs, filter(math.isfinite, numbers))])
    return round_numbers(numbers, zap_decimals(largest))


def _summary_lines(entries: Atomic, digits: int | None) -> list[str]:
    if (names := entries.names_of()) is None or len(entries) != entries.values.size:
        return atomic_lines(entries.but(attributes=None), Style(digits))
    texts = [text.strip() for text in _formatted(entries, digits or SUMMARY_DIGITS, "")]
    texts = [quoted(text) for text in texts] if entries.kind == "date" else texts
    return named_vector_lines(texts, label_texts(names))


def _of_columns(columns: Columns, most: int, digits: int, rule: int) -> Atomic:
    """A table of text with a column for each, under its name centred on the colons."""
    headings, stacks = [], []
    for at, (name, column) in enumerate(columns, start=1):
        names, entries = _of_vector(column, most, 12, rule)
        names, name = justify(names), name or f"V{at}"
        stacks.append(
            [f"{n}:{text}  " for n, text in zip(names, _formatted(entries, digits, "NA"))]
        )
        headings.append(" " * math.floor(widest(names) - display_width(name) / 2) + name)
    cells = np.full((max(map(len, stacks), default=0), len(stacks)), None)
    for at, stack in enumerate(stacks):
        cells[: len(stack), at] = stack
    return Atomic(cells, "character", (labels([""] * len(cells)), labels(headings)), table=True)


def _of_list(items: Items) -> Atomic:
    values, names = [value for _, value in items], labels(name for name, _ in items)
    sizes = justify([str(length(value)) for value in values], right=True)
    classes = [(own_classes(value) or ["-none-"])[0] for value in values]
    cells = np.array([sizes, classes, list(map(mode, values))], object).T
    return Atomic(cells, "character", (names, labels(["Length", "Class", "Mode"])), table=True)


class TableSummary(Result):
    """The size of a table, and Pearson's test that its factors are independent."""

    r_class = ("summary.table",)
    component_names = ("n.vars", "n.cases", "statistic", "parameter", "approx.ok", "p.value")

    def __init__(self, counts: np.ndarray, call: Call | None) -> None:
        self.call = call
        self.n_vars, self.n_cases = counts.ndim, float(counts.sum())
        if counts.ndim > 1:
            from scipy.special import chdtrc

            axes, expected = set(range(counts.ndim)), np.array(self.n_cases)
            with np.errstate(all="ignore"):
                for axis in axes:
                    expected = (
                        expected * counts.sum(tuple(axes - {axis}), keepdims=True) / self.n_cases
                    )
                self.statistic = float(((counts - expected) ** 2 / expected).sum())
            self.parameter = float(counts.size - 1 - sum(counts.shape) + counts.ndim)
            self.approx_ok = bool((expected >= 5).all())
            self.p_value = float(chdtrc(self.parameter, self.statistic))

    def names(self) -> list[str]:
        return list(self.component_names[: 2 if self.n_vars == 1 else None])

    def printed(self, digits: int | None = None) -> list[str]:
        digits = digits or SUMMARY_DIGITS
        lines = [] if self.call is None else f"Call: {self.call}".splitlines()
        lines += [f"Number of cases in table: {format_number(self.n_cases)}"]
        lines.append(f"Number of factors: {self.n_vars}")
        if self.n_vars == 1:
            return lines
        decimals = max(0, 7 - math.log10(self.statistic)) if self.statistic > 0 else 0
        statistic = format_number(round(self.statistic, round(decimals)), digits, na="NaN")
        (p_value,) = format_p_values([self.p_value], digits, floor=0)
        lines.append("Test for independence of all factors:")
        lines.append(f"\tChisq = {statistic}, df = {self.parameter:.0f}, p-value = {p_value}")
        return lines + ["\tChi-squared approximation may be incorrect"] * (not self.approx_ok)
