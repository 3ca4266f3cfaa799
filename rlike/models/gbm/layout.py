"""The lines that a gbm prints."""

import math

import numpy as np


def fit_lines(
    loss: str, iterations: int, best_by: dict[str, int], predictors: int, influential: int
) -> list[str]:
    return [
        f"A gradient boosted model with {loss} loss function.",
        f"{iterations} iterations were performed.",
        *(f"The best {method} iteration was {best}." for method, best in best_by.items()),
        f"There were {predictors} predictors of which {influential} had non-zero influence.",
    ]


def trace_lines(curves: np.ndarray, shrinkage: float) -> list[str]:
    """The first ten iterations, every twentieth, and the last."""
    lines = ["Iter   TrainDeviance   ValidDeviance   StepSize   Improve"]
    for count, (train, valid, gain) in enumerate(curves.T.tolist(), start=1):
        if count <= 10 or count % 20 == 0 or count == curves.shape[1]:
            cells = _cell(train, 13), _cell(valid, 15), _cell(shrinkage, 10), _cell(gain, 9)
            lines.append(f"{count:6d} {' '.join(cells)}")
    return [*lines, ""]


def _cell(number: float, width: int) -> str:
    return ("-nan" if math.isnan(number) else f"{number:.4f}").rjust(width)
