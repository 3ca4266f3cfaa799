"""Gaussian mixtures by EM on a bare matrix, for each model and number of components."""

from collections.abc import Sequence

import numpy as np

from rlike.loading import record
from rlike.models.mclust.models import IDENTITY, constraints_of, fitted_name, parameter_count
from rlike.models.mclust.starts import starting_groups
from rlike.numerics.threads import map_in_threads

_TOLERANCE = 1e-5
_MOST_ITERATIONS = 100_000
_STALE_SHARES = 2.0**-26
_NEVER_REFRESHED = ("VEE", "EVE", "VVE", "VEV")
_PRODUCTS_FOR_THREADS = 5_000


@record
class Mixture:
    """Each array has an entry for each component."""

    shares: np.ndarray
    means: np.ndarray
    sigmas: np.ndarray

    def memberships(self, x: np.ndarray) -> np.ndarray:
        """The probability of each component, with a row for each component."""
        from rlike.models.mclust.em import fit_memberships

        z = np.empty((len(self.shares), len(x)))
        fit_memberships(np.array(x.T, order="C"), self.shares, self.means, self.sigmas, z)
        return z

    def marginal(self, columns: Sequence[int] | np.ndarray) -> "Mixture":
        return Mixture(self.shares, self.means[:, columns], self.sigmas[:, columns][:, :, columns])

    def density(self, x: np.ndarray) -> np.ndarray:
        gaps = x - self.means[:, None]
        squares = (gaps @ np.linalg.inv(self.sigmas) * gaps).sum(axis=2)
        return self.shares / np.sqrt(np.linalg.det(2 * np.pi * self.sigmas)) @ np.exp(-squares / 2)


@record
class Solution:
    name: str
    mixture: Mixture
    log_likelihood: float
    parameter_count: int
    bic: float


class _Maximizer:
    """The M-step of one model, with what it carries from one iteration to the next."""

    def __init__(self, name: str, count: int, width: int) -> None:
        from rlike.models.mclust import covariances, em

        self.fit_moments, self.fit_covariances = em.fit_moments, covariances.fit_covariances
        self.model, self.is_first = constraints_of(name), True
        self.shapes, self.axes = np.ones((count, width)), np.zeros((count + 1, width, width))
        self.axes.reshape(count + 1, -1)[:, :: width + 1] = 1
        self.sizes, self.scatters = np.empty(count), np.empty((count, width, width))
        self.spreads, self.volumes = np.empty((count, width)), np.empty(count)
        self.mixture = Mixture(
            np.empty(count), np.empty((count, width)), np.empty_like(self.scatters)
        )

    def __call__(self, columns: np.ndarray, z: np.ndarray) -> Mixture | None:
        """It overwrites its last answer. None if a component has emptied, or is singular."""
        mixture, sizes, is_first, self.is_first = self.mixture, self.sizes, self.is_first, False
        is_diagonal = self.model[2] == IDENTITY
        if not self.fit_moments(columns, z, is_diagonal, sizes, mixture.means, self.scatters):
            return None
        np.divide(sizes, columns.shape[1], out=mixture.shares)
        parts = self.spreads, self.volumes, self.shapes, self.axes
        if self.fit_covariances(self.scatters, sizes, self.model, is_first, *parts, mixture.sigmas):
            return mixture
        return None


def run_em(columns: np.ndarray, z: np.ndarray, name: str) -> Solution | None:
    """EM from the memberships `z`, which it overwrites. None if the fit fails."""
    from rlike.models.mclust.em import fit_memberships

    (width, rows), count = columns.shape, len(z)
    maximize, before = _Maximizer(name, count, width), np.inf
    for _ in range(_MOST_ITERATIONS):
        if (mixture := maximize(columns, z)) is None:
            return None
        likelihood = fit_memberships(columns, mixture.shares, mixture.means, mixture.sigmas, z)
        if not -np.inf < likelihood < np.inf:
            return None
        if count == 1 or abs(likelihood - before) <= _TOLERANCE * (1 + abs(likelihood)):
            free = parameter_count(name, width, count)
            return Solution(name, mixture, likelihood, free, 2 * likelihood - free * np.log(rows))
        before = likelihood
    return None


def search_models(
    x: np.ndarray, names: Sequence[str], counts: Sequence[int], subset: np.ndarray | None
) -> dict[tuple[int, str], Solution | None]:
    """Every model with every number of components. The start sees only the rows in `subset`."""
    sample = x if subset is None else x[subset]
    columns, sampled = np.array(x.T, order="C"), np.array(sample.T, order="C")
    groups = starting_groups(sample, counts)

    def solve(task: tuple[int, str]) -> Solution | None:
        count, name = task
        if count == 1:
            return run_em(columns, np.ones((1, len(x))), name)
        if count not in groups:
            return None
        z = (groups[count] == np.arange(count)[:, None]).astype(float)
        if subset is not None:
            if (mixture := _Maximizer(name, count, len(columns))(sampled, z)) is None:
                return None
            z = mixture.memberships(x)
        return run_em(columns, z, name)

    cells = {(count, name): (count, fitted_name(name, count)) for count in counts for name in names}
    tasks = list(dict.fromkeys(cells.values()))[::-1]  # the slowest first
    is_large = x.size * x.shape[1] >= _PRODUCTS_FOR_THREADS
    found = map_in_threads(solve, tasks) if is_large else map(solve, tasks)
    solutions = dict(zip(tasks, found))
    return {cell: solutions[task] for cell, task in cells.items()}


def refreshed(solution: Solution, x: np.ndarray, z: np.ndarray, always: bool) -> Mixture:
    """The parameters that mclust reports: one more M-step, if the shares lag behind `z`."""
    mixture = solution.mixture
    lag = np.square(mixture.shares - z.mean(axis=1)).sum()
    if (lag <= _STALE_SHARES and not always) or solution.name in _NEVER_REFRESHED:
        return mixture
    return _Maximizer(solution.name, len(z), x.shape[1])(np.array(x.T, order="C"), z) or mixture
