"""xgb_cv: R's folds, boosted in step."""

from typing import Any

import numpy as np

from rlike.base.intervals import cut
from rlike.errors import RlikeError, warn
from rlike.language.arguments import r_function
from rlike.language.calls import Call, capture_call
from rlike.models.xgboost.layout import log_lines
from rlike.models.xgboost.library import library, read_parameters
from rlike.models.xgboost.matrix import DMatrix, checked_matrix
from rlike.models.xgboost.rounds import History, Run, Watch, boost
from rlike.numerics.sampling import draw_without_replacement
from rlike.values.atomic import Atomic
from rlike.values.checks import numeric_vector, one_flag, one_integer
from rlike.values.coercion import to_factor, to_text
from rlike.values.reading import read
from rlike.values.results import Result, RList, list_items
from rlike.values.wrapping import make_matrix, make_vector


class XgbCv(Result):
    r_class = ("xgb.cv.synchronous",)
    component_names = (
        *("call", "niter", "nfeatures", "folds", "evaluation_log", "early_stop"),
        *("best_iteration", "cv_predict"),
    )

    def __init__(self, call: Call, history: History, folds: list[np.ndarray], width: int) -> None:
        self.call, self.history, self.nfeatures = call, history, width
        self.niter, self.folds = (
            len(history.means),
            [make_vector(f + 1, positions=True) for f in folds],
        )
        self.evaluation_log, self.early_stop = history.log(with_spread=True), history.early_stop()
        self.best_iteration = None if history.best is None else history.best + 1
        self.cv_predict: RList | None = None

    def printed(self, digits: int | None = None) -> list[str]:
        columns = self.history.columns(with_spread=True)
        lines = [f"##### xgb.cv {len(self.folds)}-folds", *log_lines(columns, "<int>")]
        if self.history.best is not None:
            best = {name: values[[self.history.best]] for name, values in columns.items()}
            lines += ["Best iteration:", *log_lines(best, "<int>")]
        return lines


@r_function
def xgb_cv(
    params: Any = None,
    data: Any = None,
    nrounds: int | None = None,
    nfold: int | None = None,
    prediction: bool = False,
    showsd: bool = True,
    metrics: Any = None,
    *,
    stratified: Any = "auto",
    folds: Any = None,
    verbose: bool = True,
    print_every_n: int = 1,
    early_stopping_rounds: int | None = None,
    maximize: bool | None = None,
    **more: Any,
) -> XgbCv:
    """R's `xgb.cv`: cross-validated scores for each round. It needs `rlike[xgboost]`.

    Args:
        nfold: How many folds to draw.
        prediction: Whether to keep the held-out predictions, as `cv_predict.pred`.
        showsd: Whether the printed scores have their standard deviations.
        metrics: The scores to take, if not the objective's own.
        stratified: Whether each fold has its share of each class; by default, for classification.
        folds: In place of `nfold`, a list of each fold's rows.

    The other arguments are those of `xgb_train`.

    >>> mtcars = data("mtcars")
    >>> set_seed(1)
    >>> cv = xgb_cv(dict(), xgb_DMatrix(mtcars[["wt"]], mtcars.mpg), 20, 4, verbose=False)
    >>> which_min(cv.evaluation_log.test_rmse_mean)
    6
    """
    call, whole = capture_call(()), checked_matrix(data, "data")
    parameters = read_parameters(params, more)
    if asked := read_parameters({"eval_metric": metrics}, {}):
        parameters["eval_metric"] = parameters.get("eval_metric", []) + asked["eval_metric"]
    watch = Watch.of(verbose, print_every_n, early_stopping_rounds, maximize)
    watch, predicts = (
        watch._replace(shows_spread=one_flag(showsd, "showsd")),
        one_flag(prediction, "prediction"),
    )
    if folds is None:
        count = one_integer(nfold, "nfold", 2, whole.shape[0])
        held = _drawn_folds(whole.fields["label"], count, stratified, parameters.get("objective"))
    else:
        held = _given_folds(folds, whole.shape[0])
    runs = []
    for at, rows in enumerate(held):
        train = whole.of_rows(np.concatenate(held[:at] + held[at + 1 :]))
        runs.append(Run(train, {"train": train, "test": whole.of_rows(rows)}))
    boosters, history = boost(parameters, runs, nrounds, watch)
    result = XgbCv(call, history, held, whole.shape[1])
    if predicts:
        tests = [run.evals["test"] for run in runs]
        pred = _held_out_predictions(boosters, tests, held, whole.shape[0], result.best_iteration)
        result.cv_predict = RList({"pred": make_matrix(pred)})
    return result


def _drawn_folds(
    label: np.ndarray, count: int, stratified: Any, objective: str | None
) -> list[np.ndarray]:
    classifies = (objective or "").startswith(("binary:", "multi:"))
    is_auto = isinstance(stratified, str) and stratified == "auto"
    by_stratum = classifies if is_auto else one_flag(stratified, "stratified")
    if by_stratum and objective is None:
        warn("Will use unstratified splitting (custom objective used)")
    shuffled = draw_without_replacement(len(label), len(label))
    if not by_stratum or objective is None:
        return np.split(shuffled, len(label) // count * np.arange(1, count))
    # R stratifies the labels in their shuffled order, and then applies the folds to the rows.
    groups = label[shuffled] if classifies else _quantile_groups(label[shuffled], count)
    strata = to_factor(Atomic(to_text(read(groups)), "character")).values  # in order as text
    fold_of = np.empty(len(label), int)
    for stratum in np.unique(strata):
        rows = np.flatnonzero(strata == stratum)
        whole_turns = np.tile(np.arange(count), len(rows) // count)
        turns = np.r_[whole_turns, draw_without_replacement(count, len(rows) % count)]
        fold_of[rows] = turns[draw_without_replacement(len(rows), len(rows))]
    return [np.flatnonzero(fold_of == fold) for fold in np.unique(fold_of)]


def _quantile_groups(label: np.ndarray, fold_count: int) -> np.ndarray:
    edges = np.unique(
        np.quantile(label, np.linspace(0, 1, np.clip(len(label) // fold_count, 2, 5)))
    )
    return cut(label, edges, include_lowest=True) if len(edges) > 1 else label


def _given_folds(folds: Any, row_count: int) -> list[np.ndarray]:
    held = [numeric_vector(rows, "folds").astype(int) - 1 for _, rows in list_items(folds) or ()]
    if len(held) < 2 or not all(len(f) and f.min() >= 0 and f.max() < row_count for f in held):
        raise RlikeError(
            f"'folds' must be a list of 2 or more vectors of rows, from 1 to {row_count}"
        )
    return held


def _held_out_predictions(
    boosters: list[Any], tests: list[DMatrix], held: list[np.ndarray], count: int, best: int | None
) -> np.ndarray:
    with library():
        parts = [
            b.predict(t.native, iteration_range=(0, best or 0)) for b, t in zip(boosters, tests)
        ]
    values = np.concatenate(parts)
    predictions = np.full((count, values.size // len(values)), np.nan)
    predictions[np.concatenate(held)] = values.reshape(len(values), -1)
    return predictions
