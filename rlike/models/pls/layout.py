"""What pls prints: a fit, its summary, its error estimates and its loadings."""

from collections.abc import Sequence

import numpy as np

from rlike.language.calls import Call
from rlike.models.pls.validation import Segments
from rlike.printing.layout import matrix_lines, named_vector_lines, number_matrix_lines
from rlike.printing.numbers import format_number, format_numbers
from rlike.printing.rounding import round_array
from rlike.values.atomic import Atomic, label_texts

_HEADINGS = {
    "svdpc": "Principal component regression, fitted with the singular value decomposition",
    "kernelpls": "Partial least squares regression, fitted with the kernel",
}
_GAP = 2
_LOADING_DECIMALS = 3
_LEAST_LOADING = 0.1


def fit_lines(method: str, segments: Segments | None, call: Call) -> list[str]:
    validated = [] if segments is None else [segments_line(segments)]
    return [f"{_HEADINGS[method]} algorithm.", *validated, "Call:", "".join(call.lines())]


def segments_line(segments: Segments) -> str:
    return f"Cross-validated using {len(segments.rows)} {segments.kind} segments."


def overview_lines(height: int, width: int, responses: int, method: str, count: int) -> list[str]:
    return [
        f"Data: \tX dimension: {height} {width} ",
        f"\tY dimension: {height} {responses}",
        f"Fit method: {method}",
        f"Number of components considered: {count}",
    ]


def table_lines(
    table: np.ndarray, rows: Sequence[str], columns: Sequence[str], digits: int
) -> list[str]:
    return number_matrix_lines(table, rows, columns, digits, gap=_GAP)


def estimate_lines(
    values: np.ndarray,
    estimates: Sequence[str],
    responses: Sequence[str],
    models: Sequence[str],
    digits: int,
) -> list[str]:
    """`values` is by estimate, response and model. As in R, a dimension of one entry is dropped."""
    lines = []
    for at, response in enumerate(responses):
        table = values[:, at]
        lines += ["", f"Response: {response} "] * (len(responses) > 1)
        if table.size == 1:
            lines.append(f"[1]  {format_number(table.item(), digits)}")
        elif 1 in table.shape:
            names = models if len(table) == 1 else estimates
            lines += named_vector_lines(format_numbers(table, digits), names, _GAP)
        else:
            lines += table_lines(table, estimates, models, digits)
    return lines


def loading_lines(loadings: Atomic, digits: int | None) -> list[str]:
    """R's print of loadings: small ones are blank, and sums of squares follow."""
    values, decimals = loadings.values, _LOADING_DECIMALS if digits is None else digits
    rows, columns = (label_texts(names) for names in loadings.names if names is not None)
    cells, height = format_numbers(round_array(values.T, decimals)), len(values)
    blank, are_small = " " * len(cells[0]), (np.abs(values.T) < _LEAST_LOADING).ravel().tolist()
    cells = [blank if is_small else cell for cell, is_small in zip(cells, are_small)]
    shown = [cells[start : start + height] for start in range(0, len(cells), height)]
    squares = (values**2).sum(axis=0)
    shares = np.array([squares, squares / height, squares.cumsum() / height])
    titles = ["SS loadings", "Proportion Var", "Cumulative Var"][: 2 + (len(columns) > 1)]
    totals = number_matrix_lines(round_array(shares[: len(titles)], decimals), titles, columns)
    return ["", "Loadings:", *matrix_lines(shown, rows, columns, right=False), "", *totals]
