"""The response as each family reads it: its checks, starting means and likelihood."""

import numpy as np

from rlike.errors import RlikeError, listing, warn
from rlike.formulas.frame import ModelFrame
from rlike.loading import record
from rlike.models.glm.families import Family
from rlike.models.lm.fit import numeric_response
from rlike.numerics.extremes import extremes

_WHOLE_WITHIN = 1e-3
_MOST_WARNINGS = 50


@record
class Outcome:
    """Everything about the rows but the design."""

    family: Family
    y: np.ndarray
    weights: np.ndarray
    """The prior weights; for counts of successes and failures, times the trials."""
    offset: np.ndarray | None = None
    trials: np.ndarray | None = None

    def take(self, rows: np.ndarray) -> "Outcome":
        offset, trials = (
            None if each is None else each[rows] for each in (self.offset, self.trials)
        )
        return Outcome(self.family, self.y[rows], self.weights[rows], offset, trials)

    def starting_means(self) -> np.ndarray:
        y, family = self.y, self.family
        if family.family.endswith("binomial"):
            trials = self.weights if self.trials is None else self.trials
            return (trials * y + 0.5) / (trials + 1)
        if family.family.endswith("poisson"):
            return y + 0.1
        if family.varfun == "mu(1-mu)":
            return y.clip(0.001, 0.999)
        return y if family.varfun == "constant" else y + 0.1 * (y == 0)

    def misfit(self, means: np.ndarray, deviance: float) -> float:
        """The AIC before its penalty for the coefficients; NaN for a quasi family."""
        if (name := self.family.family) == "binomial":
            return self._binomial_misfit(means, deviance)
        from scipy.special import gammaln, xlogy

        y, weights, total = self.y, self.weights, self.weights.sum()
        if name == "poisson":
            if (y != np.rint(y)).any():
                return np.inf
            return deviance - 2 * float((weights * (xlogy(y, y) - y - gammaln(y + 1))).sum())
        with np.errstate(all="ignore"):
            if name == "gaussian":
                return (
                    2 + len(y) * (np.log(deviance / len(y) * 2 * np.pi) + 1) - np.log(weights).sum()
                )
            if name == "inverse.gaussian":
                spread = total * (1 + np.log(deviance / total * 2 * np.pi))
                return 2 + spread + 3 * (np.log(y) * weights).sum()
            if name == "Gamma":
                shape = total / deviance
                scaled = shape * y / means
                densities = shape * np.log(scaled) - scaled - np.log(y) - gammaln(shape)
                return 2 - 2 * (weights * densities).sum()
        return np.nan

    def _binomial_misfit(self, means: np.ndarray, deviance: float) -> float:
        y, weights = self.y, self.weights
        sizes = self.trials if self.trials is not None and (self.trials > 1).any() else weights
        if extremes(sizes) == (1, 1) and not np.count_nonzero(y * (1 - y)):
            return deviance
        from scipy.special import gammaln, xlog1py, xlogy

        wins, tries = np.rint(sizes * y), np.rint(sizes)
        ways = gammaln(tries + 1) - gammaln(wins + 1) - gammaln(tries - wins + 1)
        densities = ways + xlogy(wins, means) + xlog1py(tries - wins, -means)
        return -2 * float((weights / np.where(sizes > 0, sizes, np.inf) * densities).sum())


def read_outcome(frame: ModelFrame, family: Family) -> Outcome:
    weights = np.ones(frame.row_count) if frame.weights is None else frame.weights
    if family.family.endswith("binomial"):
        return _binomial_outcome(frame, family, weights)
    y, name = numeric_response(frame), frame.response_name
    if family.varfun == "mu" and y.min() < 0:
        title = "quasiPoisson" if family.family == "quasipoisson" else "Poisson"
        raise RlikeError(
            f"negative values not allowed for the '{title}' family, but '{name}' has some"
        )
    if family.family in ("Gamma", "inverse.gaussian") and y.min() <= 0:
        raise RlikeError(
            f"non-positive values not allowed for the '{family.family}' family, as in '{name}'"
        )
    if family.family == "poisson":
        for value in y[y != np.rint(y)][:_MOST_WARNINGS]:
            warn(f"non-integer x = {value:f}")
    return Outcome(family, y, weights, frame.offset)


def _binomial_outcome(frame: ModelFrame, family: Family, weights: np.ndarray) -> Outcome:
    response, name = frame.response, frame.response_name
    if response.kind == "character":
        raise RlikeError(
            f"y values must be 0 <= y <= 1, but '{name}' is text: write factor({name})"
        )
    if len(response.levels) > 2:
        raise RlikeError(
            f"'{name}' has {len(response.levels)} classes ({listing(response.levels)}), but "
            f'binomial has two: use multinom(), or write I({name} == "{response.levels[-1]}")'
        )
    y, trials = response.values.astype(float), None
    if y.ndim > 1:
        if y.shape[1] != 2 or y.min() < 0:
            raise RlikeError(f"'{name}' must be two columns of counts: successes, then failures")
        counts, trials = y, y.sum(axis=1)
        y, weights = y[:, 0] / np.where(trials > 0, trials, 1), weights * trials
    else:
        y[weights == 0] = 0
        counts = y * weights
        least, most = extremes(y)
        if least < 0 or most > 1:
            raise RlikeError(
                f"y values must be 0 <= y <= 1, but '{name}' runs from {least:g} to {most:g}"
            )
    if family.family == "binomial" and abs(counts - np.rint(counts)).max() > _WHOLE_WITHIN:
        warn(f"non-integer {'#successes' if trials is None else 'counts'} in a binomial glm!")
    return Outcome(family, y, weights, frame.offset, trials)
