"""What the solver is given and what it gives back: bare arrays, with positions from 0."""

import numpy as np

from rlike.loading import record


@record
class Sample:
    """`y` and `offset` have a column for each linear predictor: one, but for multinomial fits.

    For classes, `y` holds shares, and `weights` includes each row's count.
    """

    x: np.ndarray
    y: np.ndarray
    weights: np.ndarray
    offset: np.ndarray | None

    @property
    def y_less_offset(self) -> np.ndarray:
        return (self.y if self.offset is None else self.y - self.offset)[:, 0]

    def x_at(self, rows: np.ndarray) -> np.ndarray:
        """A copy of some rows, read in the order in which they lie in memory."""
        return self.x.T.take(rows, axis=1).T if self.x.flags.f_contiguous else self.x[rows]


@record
class Settings:
    family: str
    alpha: float
    lambdas: np.ndarray | None
    """The user's own, from largest to smallest."""
    lambda_count: int
    least_ratio: float | None
    standardize: bool
    intercept: bool
    tolerance: float
    most_nonzero: int
    most_active: int
    most_passes: int
    excluded: np.ndarray
    factors: np.ndarray
    """The penalty factors, scaled to a mean of 1."""
    lower: np.ndarray
    upper: np.ndarray
    screens: bool
    """Whether wide sweeps keep to a strong set: all but the gaussian covariance type."""
    bounds_curvature: bool
    """R's `modified.Newton`."""


@record
class Path:
    """Coefficients on the data's scale. Only the columns that ever moved are held."""

    lambdas: np.ndarray
    intercepts: np.ndarray
    """By lambda and class."""
    columns: np.ndarray
    slopes: np.ndarray
    """By lambda, class and position in `columns`."""
    explained: np.ndarray
    null_deviance: float
    passes: int
    error_code: int

    @property
    def nonzero(self) -> np.ndarray:
        """At each lambda, how many variables have a coefficient in any class."""
        return self.slopes.any(axis=1).sum(axis=1)

    def at(self, wanted: np.ndarray) -> tuple[np.ndarray, np.ndarray]:
        """Intercepts and slopes, linear in lambda between fitted points and constant beyond."""
        rising = self.lambdas[::-1]
        wanted = np.minimum(np.maximum(wanted, rising[0]), rising[-1])
        above = len(rising) - 1 - rising.searchsorted(wanted)
        below = np.minimum(above + 1, len(rising) - 1)
        with np.errstate(invalid="ignore", divide="ignore"):
            share = (self.lambdas[above] - wanted) / (self.lambdas[above] - self.lambdas[below])
        # A lambda that is a fitted one but for rounding must not let a new variable in.
        share = np.where(share > 1e-13, np.where(share < 1 - 1e-13, share, 1), 0)[:, None]
        intercepts = self.intercepts[above] * (1 - share) + self.intercepts[below] * share
        share = share[:, :, None]
        return intercepts, self.slopes[above] * (1 - share) + self.slopes[below] * share


def linear_predictors(
    x: np.ndarray, columns: np.ndarray, intercepts: np.ndarray, slopes: np.ndarray
) -> np.ndarray:
    """By lambda, class and row, from coefficients laid out as in `Path`."""
    slopes = slopes.reshape(intercepts.size, len(columns))
    with np.errstate(over="ignore", invalid="ignore"):
        if 4 * len(columns) < x.shape[1]:
            links = slopes @ x[:, columns].T
        else:
            # Multiplying by some zeros is quicker than copying most of x.
            spread = np.zeros((len(slopes), x.shape[1]))
            spread[:, columns] = slopes
            links = spread @ x.T
    links += intercepts.reshape(-1, 1)
    return links.reshape(*intercepts.shape, len(x))


def means_of(links: np.ndarray, family: str) -> np.ndarray:
    """The inverse link, for `links` by lambda, class and row."""
    with np.errstate(over="ignore", invalid="ignore"):
        if family == "binomial":
            return 1 / (1 + np.exp(-links))
        if family == "multinomial":
            odds = np.exp(links - links.max(axis=1, keepdims=True))
            return odds / odds.sum(axis=1, keepdims=True)
        return np.exp(links) if family == "poisson" else links
