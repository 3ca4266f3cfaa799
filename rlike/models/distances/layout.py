"""The printed forms of distances."""

from collections.abc import Sequence

import numpy as np

from rlike.printing.layout import matrix_lines
from rlike.printing.numbers import DIGITS, format_numbers
from rlike.printing.text import MAX_PRINT, escape


def triangle_lines(
    packed: np.ndarray, names: Sequence[str], digits: int | None, diag: bool, upper: bool
) -> list[str]:
    """The lower triangle, with the diagonal and the upper one if asked for."""
    size, is_trimmed = len(names), not (diag or upper)
    height = width = size - is_trimmed
    shown = min(height, MAX_PRINT // width)
    rows, columns = np.ogrid[is_trimmed : shown + is_trimmed, :width]
    low, high = np.minimum(rows, columns), np.maximum(rows, columns)
    values = np.where(low == high, 0, packed[low * size - low * (low + 3) // 2 + high - 1])
    visible = (rows > columns) | (diag & (rows == columns)) | (upper & (rows < columns))
    cells = np.full(values.shape, "", object)
    # All cells share one format, which rows too far down to be printed also decide.
    deciding = np.concatenate([values[visible], [0.0], _extremes(packed)])
    cells[visible] = format_numbers(deciding, digits or DIGITS)[: visible.sum()]
    names = [escape(name) for name in names]
    lines = matrix_lines(cells.T.tolist(), names[is_trimmed:][:shown], names[:width])
    if omitted := height - shown:
        lines.append(
            f' [ reached getOption("max.print") -- omitted {omitted} row{"s" * (omitted > 1)} ]'
        )
    return lines


def _extremes(packed: np.ndarray) -> list[float]:
    """The values that need the most places before the point, and the most after it."""
    sizes = packed[np.isfinite(packed) & (packed != 0)]
    return [sizes.min(), sizes.max(), np.abs(sizes).min()] if len(sizes) else []


def metric_lines(metric: str, types: Sequence[str], size: int) -> list[str]:
    listed = f" ;  Types = {', '.join(types)}" if types else ""
    return [f"Metric :  {metric}{listed}", f"Number of objects : {size}"]
