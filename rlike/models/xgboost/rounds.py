"""The rounds of boosting, with R's log and early stopping, for one fit or several folds."""

import math
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from typing import Any, NamedTuple

import numpy as np
import pandas as pd

from rlike.errors import RlikeError
from rlike.models.xgboost.layout import round_line, stopping_notice
from rlike.models.xgboost.library import library
from rlike.models.xgboost.matrix import DMatrix
from rlike.printing.files import say
from rlike.printing.progress import with_progress
from rlike.values.checks import one_flag, one_integer
from rlike.values.frames import make_frame
from rlike.values.results import RList
from rlike.values.wrapping import make_number

_RISING_METRICS = ("auc", "map", "ndcg", "pre")


class Watch(NamedTuple):
    """What to print, and when to stop."""

    every: int
    """0 prints nothing."""
    patience: int | None
    maximize: bool | None
    shows_spread: bool = False

    @classmethod
    def of(cls, verbose: Any, every: Any, patience: Any, maximize: Any = None) -> "Watch":
        return cls(
            one_integer(every, "print_every_n", 1) * one_flag(verbose, "verbose"),
            None if patience is None else one_integer(patience, "early_stopping_rounds", 1),
            None if maximize is None else one_flag(maximize, "maximize"),
        )


class Run(NamedTuple):
    train: DMatrix
    evals: Mapping[str, DMatrix]


@dataclass(repr=False, eq=False)
class History:
    """The scores of each round, as their mean and their spread over the runs."""

    first: int
    """The number of the first round; above 1 if an earlier model was carried on."""
    names: list[str] = field(default_factory=list)
    means: list[np.ndarray] = field(default_factory=list)
    spreads: list[np.ndarray] = field(default_factory=list)
    best: int | None = None
    """Under early stopping, the best round's place in these lists."""
    stopped_early: bool = False

    def columns(self, with_spread: bool) -> dict[str, np.ndarray]:
        columns = {"iter": np.arange(len(self.means)) + self.first}
        for name, means, spreads in zip(
            self.names, np.array(self.means).T, np.array(self.spreads).T
        ):
            name = name.replace("-", "_")
            columns |= (
                {f"{name}_mean": means, f"{name}_std": spreads} if with_spread else {name: means}
            )
        return columns

    def log(self, with_spread: bool) -> pd.DataFrame | None:
        return make_frame(self.columns(with_spread)) if self.names else None

    def early_stop(self) -> RList | None:
        if self.best is None:
            return None
        return RList(
            {
                "best_iteration": make_number(self.first + self.best),
                "best_score": make_number(self.means[self.best][-1], self.names[-1]),
                "stopped_by_max_rounds": self.stopped_early,  # R's name says the opposite
            }
        )


def boost(
    parameters: Mapping[str, Any],
    runs: Sequence[Run],
    rounds: Any,
    watch: Watch,
    earlier: Any = None,
) -> tuple[list[Any], History]:
    """The library's booster for each run, and their history. `earlier` is one to carry on."""
    count = one_integer(rounds, "nrounds", 1)
    if watch.patience and not runs[0].evals:
        raise RlikeError("For early stopping, 'evals' must have at least one element")
    trains = [run.train.native for run in runs]
    watched = [[(data.native, "") for data in run.evals.values()] for run in runs]
    with library() as xgb:
        boosters = [
            xgb.Booster(dict(parameters), [train, *(data for data, _ in evals)], earlier)
            for train, evals in zip(trains, watched)
        ]
        history = History(boosters[0].num_boosted_rounds() + 1)
        for done in with_progress(range(count), "xgboost"):
            for booster, train in zip(boosters, trains):
                booster.update(train, history.first - 1 + done)
            if runs[0].evals:
                reports = [each.eval_set(evals) for each, evals in zip(boosters, watched)]
                _record(history, list(runs[0].evals), reports)
                if _judge(history, watch, done + 1 == count):
                    break
    return boosters, history


def _record(history: History, sets: list[str], reports: list[str]) -> None:
    """A report is the round, then a tab and `-metric:score` for each set and metric."""
    entries = [[entry.rpartition(":") for entry in each.split("\t")[1:]] for each in reports]
    if not entries[0]:
        raise RlikeError("there is no metric to watch: give 'eval_metric'")
    per_set = len(entries[0]) // len(sets)
    history.names = [sets[at // per_set] + entry[0] for at, entry in enumerate(entries[0])]
    scores = np.array([[float(entry[2]) for entry in each] for each in entries])
    history.means.append(scores.mean(axis=0))
    history.spreads.append(scores.std(axis=0, ddof=min(1, len(scores) - 1)))


def _judge(history: History, watch: Watch, is_last: bool) -> bool:
    """Prints what is due, and says whether to stop. The last metric of the last set decides."""
    now = len(history.means) - 1
    spreads = history.spreads[now] if watch.shows_spread else None
    line = round_line(history.first + now, history.names, history.means[now], spreads)
    lines = []
    if watch.patience:
        rises = history.names[-1].rpartition("-")[2].startswith(_RISING_METRICS)
        rises = rises and not history.names[-1].endswith("mape")
        sign = -1 if (rises if watch.maximize is None else watch.maximize) else 1
        if history.best is None:
            history.best, lines = now, stopping_notice(history.names, watch.patience)
        best, score = history.means[history.best][-1], history.means[now][-1]
        if sign * score < sign * best or math.isnan(best):
            history.best = now
        history.stopped_early = now - history.best >= watch.patience
        # R announces the best iteration, but then shows the last.
        lines += ["Stopping. Best iteration:", line, ""] * history.stopped_early
    if watch.every:
        lines += [f"{line} "] * (now % watch.every == 0 or is_last or history.stopped_early)
        say("".join(f"{each}\n" for each in lines), end="")
    return history.stopped_early
