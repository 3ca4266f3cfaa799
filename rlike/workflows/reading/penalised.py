"""The reading of a glmnet path: what the penalty keeps, and what it drops."""

from typing import Any

import numpy as np

from rlike.base import rownames
from rlike.base.generics import coef
from rlike.errors import RlikeError
from rlike.language.arguments import r_function
from rlike.values.atomic import label_texts
from rlike.values.checks import one_number
from rlike.values.reading import read
from rlike.values.results import list_items
from rlike.workflows.reading.interpretation import Interpretation, counted, number, series

_SHRUNK = (
    "The penalty shrinks the coefficients toward 0, so they carry no p-values. A dropped predictor "
    "may still be associated with the response, through one that is kept."
)


@r_function
def read_path(fit: Any, s: float | None = None) -> Interpretation:
    if s is None and len(fit.lambda_) > 1:
        raise RlikeError("a path has a fit for each lambda: choose one with s=, or use cv_glmnet()")
    value = float(fit.lambda_[0]) if s is None else one_number(s, "s", 0)
    said, figures = _selection(fit, value)
    return Interpretation({f"At lambda = {number(value)}": said, "Cautions": [_SHRUNK]}, figures)


@r_function
def read_cross_validation(fit: Any) -> Interpretation:
    measure, lambdas = str(np.asarray(fit.name)[0]), np.asarray(fit.lambda_)
    reasons = {
        "lambda.min": "has the best cross-validated score",
        "lambda.1se": "is the largest whose score is within one standard error of the best",
    }
    sections, tables = {}, []
    for name, reason in reasons.items():
        at = int((lambdas == fit[name]).argmax())
        score = f"{measure} {number(fit.cvm[at])}, with standard error {number(fit.cvsd[at])}"
        said, figures = _selection(fit.glmnet_fit, fit[name])
        sections[f"At {name} = {number(fit[name])}"] = [f"This lambda {reason}: {score}.", *said]
        tables.append({"choice": [name] * len(figures["term"])} | figures)
    stacked = {key: [*tables[0][key], *tables[1][key]] for key in tables[0]}
    return Interpretation(sections | {"Cautions": [_SHRUNK]}, stacked)


def _selection(path: Any, value: float) -> tuple[list[str], dict[str, Any]]:
    chosen = coef(path, s=value)
    by_class = list_items(chosen) or [("", chosen)]
    names = label_texts(rownames(by_class[0][1]))[1:]
    slopes = np.array([read(column).values.ravel()[1:] for _, column in by_class])
    is_kept = [column.any() for column in slopes.T]
    shown = [f" ({number(slope)})" * (len(by_class) == 1) for slope in slopes[0]]
    kept = [name + figure for name, figure, keep in zip(names, shown, is_kept) if keep]
    dropped = [name for name, keep in zip(names, is_kept) if not keep]
    listed = f": {series(kept)}" if kept else ""
    said = [f"It keeps {len(kept)} of {counted(len(names), 'predictor')}{listed}."]
    said += [f"It drops {series(dropped)}." if dropped else "It drops none."]
    figures = {
        "term": names * len(by_class),
        "lambda": [value] * slopes.size,
        "estimate": slopes.ravel(),
    }
    classes = [name for name, _ in by_class for _ in names]
    return said, ({"class": classes} if len(by_class) > 1 else {}) | figures
