"""What `print` shows of a path, and of its cross-validation."""

from collections.abc import Iterable, Sequence

import numpy as np

from rlike.language.calls import Call
from rlike.printing.layout import number_matrix_lines
from rlike.printing.rounding import round_array, signif_array, zap_small

_TABLE_DIGITS = 5


def path_lines(
    call: Call, nonzero: np.ndarray, explained: np.ndarray, lambdas: np.ndarray, digits: int
) -> list[str]:
    columns = [nonzero, round_array(100 * explained, 2), signif_array(lambdas, digits)]
    rows = list(map(str, range(1, len(lambdas) + 1)))
    table = _table(columns, rows, ("Df", "%Dev", "Lambda"), _TABLE_DIGITS)
    return [*_call_lines(call), *table]


def choice_lines(call: Call, measure: str, choices: np.ndarray, digits: int) -> list[str]:
    headings = ("Lambda", "Index", "Measure", "SE", "Nonzero")
    table = _table(choices.T, ("min", "1se"), headings, digits)
    return [*_call_lines(call), f"Measure: {measure} ", "", *table]


def _call_lines(call: Call) -> list[str]:
    return ["", f"Call:  {' '.join(call.lines())} ", ""]


def _table(
    columns: Iterable[np.ndarray], rows: Sequence[str], headings: Sequence[str], digits: int
) -> list[str]:
    zapped = np.array([zap_small(column, digits) for column in columns])
    return number_matrix_lines(zapped.T, rows, headings, digits)
