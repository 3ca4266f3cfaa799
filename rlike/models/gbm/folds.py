"""gbm's cross-validation, which gives each fold a seed of its own."""

from typing import NamedTuple

import numpy as np

from rlike.errors import RlikeError
from rlike.models.gbm.records import MULTINOMIAL, Data, Settings
from rlike.models.gbm.solver import Booster, Ensemble, run
from rlike.numerics import stream
from rlike.numerics.sampling import draw_without_replacement
from rlike.numerics.threads import thread_count

_LARGEST_SEED = 2**31 - 1


class Validation(NamedTuple):
    errors: np.ndarray
    """For each iteration."""
    links: np.ndarray
    """Classes by training rows: the held-out fit at the best iteration."""
    last_state: np.ndarray
    """Where the last fold left its stream."""


def draw_folds(data: Data, settings: Settings, count: int, by_class: bool) -> np.ndarray:
    y = data.y[:, : settings.train_count]
    classes = y.argmax(axis=0) if settings.loss == MULTINOMIAL else y[0]
    strata = classes * by_class
    members = [np.flatnonzero(strata == stratum) for stratum in np.unique(strata)]
    if (smallest := min(map(len, members))) < count:
        raise RlikeError(
            f"The smallest class has only {smallest} objects in the training set. "
            f"Can't do {count} fold cross-validation."
        )
    folds = np.empty(len(strata), np.int64)
    for rows in members:
        folds[rows] = draw_without_replacement(len(rows), len(rows)) % count
    return folds


def cross_validate(
    data: Data, folds: np.ndarray, settings: list[Settings], iterations: int
) -> Validation:
    """`settings` has those of each fold. The main stream gives one draw for each."""
    states = _seeded_states(len(settings))
    errors, ensembles = np.zeros(iterations), list[Ensemble]()
    for first in range(0, len(settings), thread_count()):
        boosters = [
            Booster(_fold_last(data, folds == fold), settings[fold], iterations, states[fold])
            for fold in range(first, min(first + thread_count(), len(settings)))
        ]
        run(boosters, f"gbm, fold {first + 1} of {len(settings)}")
        for booster in boosters:
            errors += booster.curves()[1] * (len(folds) - booster.settings.train_count)
            ensembles.append(booster.ensemble)
    errors /= len(folds)
    if np.isnan(errors).all():
        raise RlikeError(
            "cross-validation failed, since a fold was left to train on one value of the "
            "response: for a rare class, give class_stratify_cv=True or fewer cv_folds"
        )
    links = np.empty((len(data.y), len(folds)))
    for fold, ensemble in enumerate(ensembles):
        rows = np.flatnonzero(folds == fold)
        links[:, rows] = ensemble.links(data.x.take(rows, axis=1), [best_iteration(errors)])[0]
    return Validation(errors, links, states[-1])


def best_iteration(errors: np.ndarray) -> int:
    """The first minimum, counted from 1."""
    return int(np.where(np.isnan(errors), np.inf, errors).argmin()) + 1


def _seeded_states(count: int) -> list[np.ndarray]:
    seeds = -_LARGEST_SEED + (2 * _LARGEST_SEED + 1) * stream.uniforms(count)
    states = []
    with stream.borrowed_state():
        for seed in seeds.tolist():
            stream.seed(int(seed))
            states.append(stream.get_state())
    return states


def _fold_last(data: Data, held_out: np.ndarray) -> Data:
    return data.of_rows(np.argsort(held_out, kind="stable"))
