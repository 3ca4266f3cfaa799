"""The lines that a multinom fit and its summary print."""

from collections.abc import Mapping, Sequence
from typing import Any

import numpy as np

from rlike.language.calls import Call
from rlike.printing.layout import matrix_lines
from rlike.printing.numbers import format_number, format_numbers
from rlike.printing.rounding import round_array


def fit_lines(
    call: Call, tables: Mapping[str, list[str]], deviance: float, aic: float
) -> list[str]:
    lines = ["Call:", *call.lines()]
    for title, table in tables.items():
        lines += ["", f"{title}:", *table]
    return [
        *lines,
        "",
        f"Residual Deviance: {format_number(deviance)} ",
        f"AIC: {format_number(aic)} ",
    ]


def correlation_lines(correlation: np.ndarray, names: Sequence[str], digits: int) -> list[str]:
    """The lower triangle."""
    if len(names) < 2:
        return []
    cells: Any = np.full(correlation.shape, "", object)
    below = np.tril_indices(len(names), -1)
    cells[below] = format_numbers(round_array(correlation[below], digits))
    table = matrix_lines(cells[1:, :-1].T.tolist(), names[1:], names[:-1], right=False)
    return ["", "Correlation of Coefficients:", *table]
