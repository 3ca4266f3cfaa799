"""A tree as text."""

import math
import string
from collections.abc import Sequence
from dataclasses import dataclass
from typing import Any

import numpy as np

from rlike.base.summaries import SIX_NUMBERS
from rlike.formulas.predictors import PredictorCoding
from rlike.language.calls import Call
from rlike.models.tree.records import LEAF
from rlike.models.tree.solver import Tree
from rlike.printing.abbreviation import abbreviate
from rlike.printing.layout import named_vector_lines, vector_lines
from rlike.printing.numbers import SUMMARY_DIGITS, format_number, format_numbers, number_text
from rlike.printing.rounding import signif_array, zap_small
from rlike.printing.text import quoted
from rlike.values.checks import one_integer

_LEVEL_LETTERS = string.ascii_lowercase + "012345"


def chosen_levels(names: Sequence[str], levels: int) -> list[str]:
    return [name for at, name in enumerate(names) if levels >> at & 1]


def _splits(nodes: np.ndarray) -> list[tuple[int, float, int, int]]:
    fields = ("variable", "cut", "left_levels", "right_levels")
    return list(zip(*(nodes[field].tolist() for field in fields)))


def cut_codes(nodes: np.ndarray) -> tuple[list[str], list[str]]:
    """The `splits` of R's frame, such as `<2.45` and `:ac`."""
    lefts, rights = list[str](), list[str]()
    for variable, cut, left, right in _splits(nodes):
        for codes, sign, levels in ((lefts, "<", left), (rights, ">", right)):
            code = (
                ":" + "".join(chosen_levels(_LEVEL_LETTERS, levels)) if left else f"{sign}{cut:g}"
            )
            codes.append("" if variable == LEAF else code)
    return lefts, rights


def split_labels(nodes: np.ndarray, coding: PredictorCoding, pretty: Any) -> list[str]:
    """For each node, the condition that leads to it."""
    length = None if pretty is None else one_integer(pretty, "pretty", 0)
    labels, right_children = ["root"] * len(nodes), nodes["right"].tolist()
    for at, (variable, cut, left, right) in enumerate(_splits(nodes)):
        if variable == LEAF:
            continue
        name, _, levels, _ = coding.columns[variable]
        for child, sign, side in ((at + 1, "<", left), (right_children[at], ">", right)):
            if not left:
                labels[child] = f"{name} {sign} {cut:g}"
            elif length is None:
                labels[child] = f"{name}:{''.join(chosen_levels(_LEVEL_LETTERS, side))}"
            else:
                shown = abbreviate(levels, length) if length else levels
                labels[child] = f"{name}: {','.join(chosen_levels(shown, side))}"
    return labels


def _rounded_column(numbers: np.ndarray, digits: int) -> list[str]:
    return format_numbers(signif_array(numbers, digits))


def node_labels(tree: Tree, column: str, classes: Sequence[str], digits: int) -> list[str]:
    """What `text` writes under the nodes."""
    if column == "yprob":
        texts = np.reshape(_rounded_column(tree.shares.ravel(), digits), tree.shares.shape)
        return ["\n".join(row) for row in texts.tolist()]
    if column == "yval" and classes:
        return [classes[int(value)] for value in tree.nodes["value"]]
    numbers = tree.nodes[{"yval": "value", "n": "count", "dev": "deviance"}[column]]
    return [text.strip() for text in _rounded_column(numbers.astype(float), digits)]


def tree_lines(
    tree: Tree, splits: list[str], classes: Sequence[str], digits: int | None, spaces: int
) -> list[str]:
    nodes, digits, width = tree.nodes, digits or SUMMARY_DIGITS, len(classes)
    if classes:
        shares = format_numbers(tree.shares, digits)
        values = [
            f"{classes[int(value)]} ( {' '.join(shares[at * width : (at + 1) * width])} )"
            for at, value in enumerate(nodes["value"].tolist())
        ]
    else:
        values = _rounded_column(nodes["value"], digits)
    numbers, counts = nodes["number"].tolist(), nodes["count"].tolist()
    number_width = len(str(max(numbers)))
    columns = zip(
        # R's depth, which is one too many near 2³⁰.
        [number_width + spaces * int(math.log2(number) + 1e-7) for number in numbers],
        numbers,
        splits,
        [count if count % 100_000 else number_text(count) for count in counts],
        _rounded_column(nodes["deviance"], digits),
        values,
        [" *" * is_leaf for is_leaf in tree.is_leaf.tolist()],
    )
    heading = "node), split, n, deviance, yval" + ", (yprob)" * bool(classes)
    body = map("%*d) %s %s %s %s%s".__mod__, columns)
    return [heading, "      * denotes terminal node", "", *body]


def fit_lines(used: list[str] | None, size: int, deviance: float, residual_df: float) -> list[str]:
    lines = []
    if used is not None:
        lines.append("Variables actually used in tree construction:")
        lines += vector_lines([quoted(name) for name in used], False) if used else ["character(0)"]
    lines.append(f"Number of terminal nodes:  {size}")
    mean, total = _rounded([deviance / residual_df if residual_df else math.nan, deviance])
    return [*lines, f"Residual mean deviance:  {mean} = {total} / {number_text(residual_df)}"]


def misclassification_line(wrong: float, count: int) -> str:
    counts = f"{number_text(wrong)} / {number_text(count)}"
    return f"Misclassification error rate: {_rounded([wrong / count])[0]} = {counts}"


def spread_lines(six_numbers: list[float]) -> list[str]:
    rounded = zap_small(signif_array(np.array(six_numbers), SUMMARY_DIGITS))
    return named_vector_lines(format_numbers(rounded, SUMMARY_DIGITS), SIX_NUMBERS)


def _rounded(numbers: list[float]) -> list[str]:
    rounded = signif_array(np.array(numbers), SUMMARY_DIGITS)
    return [format_number(number, na="NaN") for number in rounded.tolist()]


@dataclass(repr=False)
class SnipCall(Call):
    """The call of a pruned tree. It holds its nodes as a vector, which R wraps unlike code."""

    nodes: tuple[int, ...] = ()

    def lines(self, cutoff: int = 60, respells: bool = True) -> list[str]:
        *lines, line = Call(self.function, self.arguments | {"nodes": "x"}).lines(cutoff)
        line, steps = line.removesuffix("x)"), set(np.diff(self.nodes).tolist())
        if steps in ({1}, {-1}):
            return [*lines, f"{line}{self.nodes[0]}:{self.nodes[-1]})"]
        if not steps:
            return [*lines, f"{line}{self.nodes[0]}L)"]
        indent = line[: len(line) - len(line.lstrip())]
        line += "c("
        for at, node in enumerate(self.nodes, start=1):
            line += f"{node}L" + ", " * (at < len(self.nodes))
            if len(line) > cutoff:
                lines, line = [*lines, line], indent
        return [*lines, line + "))"]
