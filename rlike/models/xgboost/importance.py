"""Which predictors an XGBoost model leans on, as a table and as bars."""

from typing import Any

import numpy as np
import pandas as pd

from rlike.errors import RlikeError
from rlike.graphics.parameters import label_list
from rlike.graphics.ranked_bars import draw_ranked_bars
from rlike.language.arguments import r_function
from rlike.language.visibility import invisible
from rlike.models.xgboost.library import library
from rlike.models.xgboost.result import XgbBooster
from rlike.values.checks import numeric_vector, one_flag, one_integer
from rlike.values.frames import column_named, make_frame, read_frame
from rlike.values.wrapping import automatic_rows

_MEASURES = {"Gain": "total_gain", "Cover": "total_cover", "Frequency": "weight"}


@r_function
def xgb_importance(model: Any = None, feature_names: Any = None) -> pd.DataFrame:
    """R's `xgb.importance`: the predictors that `model` uses, the most important first.

    Each has its share of the gain, of the rows covered and of the splits; in a linear booster,
    its weight. `feature_names` replaces their names.

    >>> mtcars = data("mtcars")
    >>> fit = xgboost(mtcars[["wt", "hp"]], mtcars.mpg, nrounds=5)
    >>> show(xgb_importance(fit))
      Feature      Gain     Cover Frequency
    1      wt 0.7252703 0.5599343      0.56
    2      hp 0.2747297 0.4400657      0.44
    """
    if not isinstance(model, XgbBooster):
        raise RlikeError("'model' must be a fit from xgb_train() or xgboost()")
    names = (
        model.coding.names if model.coding.is_named else [f"f{at}" for at in range(model.nfeatures)]
    )
    names = names if feature_names is None else label_list(feature_names, "feature_names")
    if len(names) != model.nfeatures:
        raise RlikeError(f"'feature_names' must hold {model.nfeatures} names, not {len(names)}")
    measures = {"Weight": "weight"} if model.is_linear else _MEASURES
    with library():
        scores = [model.booster.get_score(importance_type=kind) for kind in measures.values()]
    used = [names[int(key[1:])] for key in scores[0]]
    table = np.array([[each[key] for key in scores[0]] for each in scores], float)
    if table.ndim > 2:
        raise RlikeError("a linear booster for several classes has no single table of weights")
    table = table if model.is_linear else table / table.sum(axis=1, keepdims=True)
    order = np.argsort(-np.abs(table[0]), kind="stable")
    features = np.array(used, object)[order]
    return make_frame({"Feature": features} | dict(zip(measures, table[:, order])))


@r_function
def xgb_plot_importance(
    importance_matrix: Any,
    top_n: int | None = None,
    measure: str | None = None,
    rel_to_first: bool = False,
    *,
    plot: bool = True,
    **graphical: Any,
) -> Any:
    """R's `xgb.plot.importance`: bars for the table that `xgb_importance` gives.

    Args:
        importance_matrix: That table. It comes back, invisibly, with an `Importance` column.
        top_n: How many of the predictors to keep.
        measure: The column to draw; by default "Gain".
        rel_to_first: Whether to scale the bars so that the longest is 1.
        plot: Whether to draw.
        graphical: `main`, `xlab`, `col`, `ax` and so on.

    >>> mtcars = data("mtcars")
    >>> xgb_plot_importance(xgb_importance(xgboost(mtcars[["wt", "hp"]], mtcars.mpg)))
    """
    table = read_frame(importance_matrix, "importance_matrix")
    measure = measure or ("Weight" if "Weight" in table.columns else "Gain")
    sizes = numeric_vector(column_named(table, measure), measure)
    names = label_list(column_named(table, "Feature"))
    if not names:
        raise RlikeError("the table is empty: the model has made no split")
    count = len(names) if top_n is None else one_integer(top_n, "top_n", 1)
    order = np.argsort(-np.abs(sizes), kind="stable")[:count]
    sizes = sizes[order] / (abs(sizes[order[0]]) if one_flag(rel_to_first, "rel_to_first") else 1)
    if one_flag(plot, "plot"):
        draw_ranked_bars([names[at] for at in order], sizes, graphical, xlab=measure, col="grey")
    return invisible(
        table.iloc[order].assign(Importance=sizes).set_axis(automatic_rows(len(order)))
    )
