"""The grid on which partial dependence is worked out."""

import math
from collections.abc import Sequence
from typing import Any, NamedTuple

import numpy as np
import pandas as pd

from rlike.errors import RlikeError, did_you_mean
from rlike.formulas.predictors import Predictor, PredictorCoding
from rlike.numerics.limits import check_cells
from rlike.values.atomic import Atomic
from rlike.values.checks import one_integer
from rlike.values.frames import make_frame
from rlike.values.reading import read


class Grid(NamedTuple):
    columns: list[Predictor]
    axes: list[np.ndarray]
    """Each predictor's own values; levels count from 0."""
    points: np.ndarray
    """Predictors by all combinations, with the first changing fastest."""


def chosen_variables(i_var: Any, coding: PredictorCoding) -> list[int]:
    names, variables = coding.names, []
    for item in read(i_var, "i_var").values.ravel().tolist():
        if isinstance(item, str) and item not in names:
            raise RlikeError(f"'i_var' names '{item}', no predictor.{did_you_mean(item, names)}")
        is_name = isinstance(item, str)
        variables.append(
            names.index(item) if is_name else one_integer(item, "i_var", 1, len(names)) - 1
        )
    if not variables or len(set(variables)) < len(variables):
        raise RlikeError("'i_var' must give one or more different predictors")
    return variables


def grid_of(
    variables: Sequence[int], coding: PredictorCoding, spans: np.ndarray, resolution: int
) -> Grid:
    columns = [coding.columns[at] for at in variables]
    sizes = [len(column.levels) or resolution for column in columns]
    check_cells(10 * math.prod(sizes) * len(sizes), "the grid", "Lower continuous_resolution.")
    axes = [
        np.arange(float(size)) if column.levels else np.linspace(spans[at, 0], spans[at, 1], size)
        for at, column, size in zip(variables, columns, sizes)
    ]
    points = np.array([each.ravel(order="F") for each in np.meshgrid(*axes, indexing="ij")])
    return Grid(columns, axes, points)


def grid_frame(grid: Grid, values: np.ndarray, classes: Sequence[str]) -> pd.DataFrame:
    columns: list[tuple[str, Any]] = []
    for column, points in zip(grid.columns, grid.points):
        factor = (
            Atomic(points.astype(np.intp), "factor", (), column.levels) if column.levels else None
        )
        columns.append((column.name, points if factor is None else factor))
    return make_frame([*columns, *zip([f"y.{name}" for name in classes] or ["y"], values)])
