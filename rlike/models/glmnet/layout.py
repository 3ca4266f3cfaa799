"""What `print` shows of a path, and of its cross-validation."""

from collections.abc import Sequence

import numpy as np

from rlike.language.calls import Call
from rlike.printing.layout import matrix_lines
from rlike.printing.numbers import format_numbers
from rlike.printing.rounding import round_array, signif_array, zap_array

_TABLE_DIGITS = 5


def path_lines(
    call: Call, nonzero: np.ndarray, explained: np.ndarray, lambdas: np.ndarray, digits: int
) -> list[str]:
    columns = [nonzero, round_array(100 * explained, 2), signif_array(lambdas, digits)]
    rows = [str(point) for point in range(1, len(lambdas) + 1)]
    table = _table(np.column_stack(columns), rows, ("Df", "%Dev", "Lambda"), _TABLE_DIGITS)
    return [*_call_lines(call), *table]


def choice_lines(call: Call, measure: str, choices: np.ndarray, digits: int) -> list[str]:
    headings = ("Lambda", "Index", "Measure", "SE", "Nonzero")
    table = _table(choices, ("min", "1se"), headings, digits)
    return [*_call_lines(call), f"Measure: {measure} ", "", *table]


def _call_lines(call: Call) -> list[str]:
    return ["", f"Call:  {' '.join(call.lines())} ", ""]


def _table(
    table: np.ndarray, rows: Sequence[str], headings: Sequence[str], digits: int
) -> list[str]:
    columns = [format_numbers(zap_array(column, digits), digits) for column in table.T]
    return matrix_lines(columns, rows, headings)
