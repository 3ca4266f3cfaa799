"""Fits paths to a sample, or to all but one of its folds: scales, walks, and scales back."""

from collections.abc import Callable, Sequence

import numpy as np

from rlike.errors import RlikeError
from rlike.models.glmnet.course import Course, gaussian_path
from rlike.models.glmnet.descent import TALLY, Descent
from rlike.models.glmnet.multinomial import multinomial_path
from rlike.models.glmnet.newton import newton_path
from rlike.models.glmnet.null_model import null_model
from rlike.models.glmnet.problem import Path, Sample, Settings
from rlike.models.glmnet.scaling import (
    Products,
    Response,
    Scaled,
    response_mean,
    scale_columns,
    scale_response,
)
from rlike.models.glmnet.screening import Screen
from rlike.numerics.threads import Done, Piece, map_in_threads

_FEW_COLUMNS = 500
_MOST_KEPT_PRODUCTS = 20_000_000
_THREADS_FROM_CELLS = 20_000
_LEAST_GAIN = 1e-5
_ROUNDING = 1e-13
_LEAST_RATIO = 1e-6


class Solver:
    """Holds what the fits to one sample share. `folds` lists the rows of each fold."""

    def __init__(self, sample: Sample, settings: Settings, folds: Sequence[np.ndarray] = ()):
        self.sample, self.settings, self.folds = sample, settings, folds
        height, width = sample.x.shape
        self.products: Products | None = None
        self.parts: list[np.ndarray] = []
        if settings.family != "gaussian" or width >= max(_FEW_COLUMNS, height / 2):
            self.by_column = np.require(sample.x.T, requirements=["C", "W", "A"])
            return
        with np.errstate(all="ignore"):
            self.products = Products.about_means(sample)
            if len(folds) * width**2 <= _MOST_KEPT_PRODUCTS:
                self.parts = self.each(self.products.of, folds)
            self.whole = np.sum(self.parts or [self.products.of(np.arange(height))], axis=0)

    def each(self, work: Callable[[Piece], Done], pieces: Sequence[Piece]) -> list[Done]:
        """`work` on each piece: in threads, unless the sample is too small to repay them."""
        if self.sample.x.size < _THREADS_FROM_CELLS:
            return [work(piece) for piece in pieces]
        return map_in_threads(work, pieces)

    def path(self, without: int | None = None) -> Path:
        """The path of the whole sample, or of the rows outside one fold."""
        used, count = self.sample.weights > 0, len(self.sample.x)
        if without is not None:
            used[self.folds[without]] = False
            count -= len(self.folds[without])
        rows = used.nonzero()[0]
        if not len(rows):
            raise RlikeError("'weights' are 0 in all the rows outside one fold")
        weights = self.sample.weights[rows]
        total = float(weights.sum())
        with np.errstate(all="ignore"):
            if self.settings.family == "gaussian":
                return self._gaussian(without, rows, weights / total, total, count)
            return self._likelihood(rows, weights / total, total, count)

    def _gaussian(
        self, without: int | None, rows: np.ndarray, weights: np.ndarray, total: float, count: int
    ) -> Path:
        sample, settings = self.sample, self.settings
        if self.products is None:
            response = scale_response(sample.y_less_offset[rows], weights, settings.intercept)
            scaled = scale_columns(self.by_column, rows, weights, settings)
        elif without is None:
            scaled, response = self.products.scaled(self.whole, None, rows, settings)
        else:
            part = self.parts[without] if self.parts else self.products.of(self.folds[without])
            scaled, response = self.products.scaled(self.whole - part, self.whole, rows, settings)
        if without is None and settings.intercept:
            response = response._replace(centre=response_mean(sample.y_less_offset, sample.weights))
        walk = _Walk(scaled, response, settings, count, self.products is not None)
        outcome = gaussian_path(walk.fit, walk.screen, walk.course)
        return walk.path(*outcome, total * response.scale**2)

    def _likelihood(self, rows: np.ndarray, weights: np.ndarray, total: float, count: int) -> Path:
        family = self.settings.family
        model, intercepts = null_model(self.sample, rows, weights, self.settings)
        scaled = scale_columns(self.by_column, rows, weights, self.settings)
        walk = _Walk(scaled, Response(np.zeros(model.y.shape), 0, 1), self.settings, count, False)
        walk.fit.slopes[:, -1] = intercepts
        if family == "multinomial":
            outcome = multinomial_path(walk.fit, walk.screen, walk.course, model)
        else:
            outcome = newton_path(walk.fit, walk.screen, walk.course, model, family == "binomial")
        return walk.path(*outcome, 2 * total * model.null_excess)


class _Walk:
    """The arrays in which the kernels walk one path."""

    def __init__(
        self, scaled: Scaled, response: Response, settings: Settings, rows: int, by_products: bool
    ) -> None:
        self.scaled, self.response, self.settings = scaled, response, settings
        if not np.isfinite(scaled.curvatures.sum() + response.scale) or response.scale == 0:
            raise RlikeError("'x' or 'y' is too large or too small to square: rescale it")
        usable = (scaled.curvatures > 0) & ~settings.excluded
        if not usable.any():
            raise RlikeError("All used predictors have zero variance: no column of 'x' varies")
        width = len(usable)
        self.fit = self._descent(usable, by_products)
        self.course = self._course(0.01 if rows < width else 1e-4)
        seen = np.zeros(response.residuals.shape)
        self.screen = Screen(usable, np.zeros(width), np.zeros(width, bool), scaled.lengths, seen)

    def _descent(self, usable: np.ndarray, by_products: bool) -> Descent:
        scaled, settings, width = self.scaled, self.settings, len(usable)
        curvatures, factors, lower, upper = np.zeros((4, width + 1))
        curvatures[:-1] = scaled.curvatures / 4 if settings.bounds_curvature else scaled.curvatures
        factors[:-1] = settings.factors
        stretch = scaled.scales / self.response.scale
        lower[:-1], lower[-1] = settings.lower * stretch, -np.inf
        upper[:-1], upper[-1] = settings.upper * stretch, np.inf
        is_active, tally = np.zeros(width + 1, bool), np.zeros(1, TALLY)
        is_active[-1] = True  # so that the intercept never joins the list
        strong = np.zeros(width, np.intp) if settings.screens else usable.nonzero()[0]
        tally["strong"] = 0 if settings.screens else len(strong)
        return Descent(
            columns=scaled.columns,
            residuals=self.response.residuals,
            slopes=np.zeros((len(self.response.residuals), width + 1)),
            curvatures=curvatures,
            factors=factors,
            lower=lower,
            upper=upper,
            active=np.zeros(width, np.intp),
            is_active=is_active,
            strong=strong,
            tally=tally,
            width=width,
            alpha=settings.alpha,
            by_products=by_products,
            moves_intercept=settings.intercept and settings.family != "gaussian",
            bounds_curvature=settings.bounds_curvature,
            most_passes=settings.most_passes,
            most_active=settings.most_active,
        )

    def _course(self, default_ratio: float) -> Course:
        settings, count, classes = self.settings, self.settings.lambda_count, len(self.fit.slopes)
        if settings.lambdas is None:
            least = default_ratio if settings.least_ratio is None else settings.least_ratio
            lambdas, ratio = np.zeros(count), max(least, _LEAST_RATIO) ** (1 / max(count - 1, 1))
        else:
            lambdas, ratio = settings.lambdas / self.response.scale, 0.0
        counts = settings.family == "poisson"
        # A coefficient held at a limit of 0 can stall the path for a while, so only a loss ends it.
        may_stall = not (settings.lower.all() and settings.upper.all())
        return Course(
            lambdas=lambdas,
            explained=np.zeros(count),
            intercepts=np.zeros((count, classes)),
            slopes=np.zeros((count, classes, min(settings.most_active, self.fit.width))),
            ratio=ratio,
            screens=settings.screens,
            tolerance=settings.tolerance,
            most_nonzero=settings.most_nonzero,
            least_gain=-_ROUNDING if may_stall else _LEAST_GAIN * (10 if counts else 1),
            gain_span=4 if counts else 1,
            gain_is_relative=counts or settings.family == "gaussian",
        )

    def path(self, points: int, cut_short: bool, null_deviance: float) -> Path:
        course, tally, (_, centre, scale) = self.course, self.fit.tally[0], self.response
        too_many = tally["active"] > self.settings.most_active
        code = -(points + 1) - 10_000 * bool(too_many) if cut_short else 0
        lambdas = course.lambdas[:points] * scale
        if course.ratio and points > 2 and lambdas[2] > 0:
            lambdas[0] = np.exp(2 * np.log(lambdas[1]) - np.log(lambdas[2]))
        elif not course.ratio and self.settings.lambdas is not None:
            lambdas = self.settings.lambdas[:points]
        if not points:
            # R's empty model: one point, at an infinite lambda.
            points, lambdas, centre = 1, np.array([np.inf]), 0
        columns = self.fit.active[: min(tally["active"], course.slopes.shape[2])].copy()
        slopes = course.slopes[:points, :, : len(columns)] * (scale / self.scaled.scales[columns])
        intercepts = course.intercepts[:points] + centre - slopes @ self.scaled.centres[columns]
        if self.settings.family == "multinomial":
            intercepts -= intercepts.mean(axis=1, keepdims=True)
        explained, passes = course.explained[:points], int(tally["passes"])
        return Path(lambdas, intercepts, columns, slopes, explained, null_deviance, passes, code)
