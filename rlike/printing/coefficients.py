"""Tables of estimates and tests with their stars: what R's `printCoefmat` prints."""

import math
from collections.abc import Collection, Sequence

import numpy as np

from rlike.printing.layout import matrix_lines
from rlike.printing.numbers import format_numbers, format_p_values
from rlike.printing.rounding import round_numbers, zap_small
from rlike.printing.text import justify
from rlike.printing.undefined import is_undefined

_STARS = ((0.001, "***"), (0.01, "**"), (0.05, "*"), (0.1, "."))
_LEGEND = ["---", "Signif. codes:  0 '***' 0.001 '**' 0.01 '*' 0.05 '.' 0.1 ' ' 1"]


def coefficient_lines(
    table: np.ndarray,
    row_names: Sequence[str],
    column_names: Sequence[str],
    digits: int,
    *,
    estimates: Sequence[int] = (0, 1),
    statistics: Collection[int] = (2,),
    zapped: Collection[int] = (),
    has_p_values: bool = True,
    signif_stars: bool = True,
    na: str = "NA",
) -> list[str]:
    """Lays out `table`, whose last column holds the p-values if it has any.

    The `estimates` columns share their decimals, `statistics` are test statistics, and `zapped`
    columns lose what is negligible beside their largest entry. A cell that is NA reads `na`.
    """
    columns = table.T.tolist()
    for at in zapped:
        columns[at] = zap_small(columns[at], digits)
    test_digits = max(1, min(5, digits - 1))
    cells = dict(zip(estimates, _estimate_cells([columns[at] for at in estimates], digits)))
    rounded = [round_numbers(columns[at], test_digits) for at in statistics]
    cells |= zip(statistics, _formatted_together(rounded, digits))
    last = len(columns) - 1
    for at in range(last + (not has_p_values)):
        if at not in cells:
            cells[at] = format_numbers(columns[at], digits)
        if at not in statistics:
            _restore_vanished(cells[at], columns[at], digits)
    if has_p_values:
        cells[last] = format_p_values(columns[last], test_digits)
    for row, at in zip(*np.nonzero(np.isnan(table))):
        cells[at][row] = "NaN" if is_undefined(table[row, at]) else na

    shown = [cells[at] for at in range(len(columns))]
    if not (has_p_values and signif_stars and any(p < 0.1 for p in columns[last])):
        return matrix_lines(shown, row_names, column_names)
    stars = justify([significance_stars(p) for p in columns[last]])
    return matrix_lines([*shown, stars], row_names, [*column_names, ""]) + _LEGEND


def significance_stars(p_value: float) -> str:
    for limit, stars in _STARS:
        if p_value <= limit:
            return stars
    return " "


def _estimate_cells(columns: list[list[float]], digits: int) -> list[list[str]]:
    values = [value for column in columns for value in column]
    smallest = min((abs(value) for value in values if 0 < abs(value) < math.inf), default=1.0)
    decimals = max(1, digits - 1 - math.floor(math.log10(smallest)))
    rounded = [round_numbers(column, decimals) for column in columns]
    return _formatted_together(rounded, digits)


def _formatted_together(columns: list[list[float]], digits: int) -> list[list[str]]:
    texts = format_numbers([value for column in columns for value in column], digits)
    rows = len(columns[0]) if columns else 0
    return [texts[at * rows : (at + 1) * rows] for at in range(len(columns))]


def _restore_vanished(cells: list[str], values: list[float], digits: int) -> None:
    """A value that is not zero but was written as zero is written again, with fewer digits."""
    vanished = [at for at, cell in enumerate(cells) if not cell.strip(" 0.") and values[at] != 0]
    if vanished:
        again = format_numbers([values[at] for at in vanished], max(1, digits - 1))
        for at, text in zip(vanished, again):
            cells[at] = text
