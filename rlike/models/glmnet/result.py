"""A fitted path: R's components, and its methods."""

from dataclasses import replace
from functools import cached_property
from typing import Any

import numpy as np

from rlike.errors import RlikeError, did_you_mean, warn
from rlike.language.arguments import argument_hints, choose, r_function
from rlike.language.calls import Call
from rlike.models.glmnet import inputs
from rlike.models.glmnet.layout import path_lines
from rlike.models.glmnet.prediction import Points
from rlike.models.glmnet.problem import Path, Sample, Settings
from rlike.numerics.threads import one_blas_thread
from rlike.printing.numbers import SUMMARY_DIGITS
from rlike.values.atomic import label_texts
from rlike.values.checks import matching_matrix, numeric_vector, one_flag
from rlike.values.reading import read
from rlike.values.results import Result
from rlike.values.wrapping import make_matrix, make_number, make_vector

_CLASSES = {
    "gaussian": "elnet",
    "binomial": "lognet",
    "poisson": "fishnet",
    "multinomial": "multnet",
}
_TYPES = ("link", "response", "coefficients", "nonzero", "class")
_ORIGINALS = ("x", "y", "weights", "offset", "penalty_factor", "lower_limits", "upper_limits")
NEWX_HINTS = dict.fromkeys(("newdata", "data"), "Give the new rows as the matrix newx=.")
NEWX_HINTS |= dict.fromkeys(("lambda_", "alpha"), "Give the penalty as s=; alpha is the fit's.")


@one_blas_thread
def fitted_path(sample: Sample, settings: Settings) -> Path:
    from rlike.models.glmnet.solver import Solver

    path = Solver(sample, settings).path()
    warn_if_cut_short(path, settings)
    return path


def warn_if_cut_short(path: Path, settings: Settings) -> None:
    if not path.error_code:
        return
    point = -path.error_code % 10_000
    if path.error_code < -10_000:
        cause = (
            "Number of nonzero coefficients along the path exceeds "
            f"pmax={settings.most_active} at {point}th lambda value"
        )
    else:
        cause = (
            f"Convergence for {point}th lambda value not reached after "
            f"maxit={settings.most_passes} iterations"
        )
    warn(
        f"from glmnet C++ code (error code {path.error_code}); {cause}; "
        "solutions for larger lambdas returned"
    )
    if point == 1 and settings.family == "multinomial":
        raise RlikeError("not even the first lambda was fitted: raise 'maxit', 'pmax' or 'dfmax'")
    if point == 1:
        warn("an empty model has been returned; probably a convergence issue")


class Glmnet(Result):
    """What `glmnet` returns. It keeps none of the data."""

    grouped = False

    def __init__(
        self, path: Path, sample: Sample, settings: Settings, labels: inputs.Labels, call: Call
    ) -> None:
        self.path, self.settings, self.call = path, settings, call
        self._column_names, self._classes = labels.columns, labels.classes or ()
        self._width, self._was_weighted = sample.x.shape[1], labels.has_weights
        self.nulldev, self.offset = path.null_deviance, sample.offset is not None
        self.npasses, self.jerr, self.nobs = path.passes, path.error_code, len(sample.x)

    @property
    def r_class(self) -> tuple[str, ...]:  # type: ignore[override]
        return _CLASSES[self.settings.family], "glmnet"

    @property
    def _is_multinomial(self) -> bool:
        return self.settings.family == "multinomial"

    def names(self) -> list[str]:
        several = self._is_multinomial
        names = ["a0", "beta", *["dfmat"] * several, "df", "dim", "lambda", "dev.ratio", "nulldev"]
        names += ["npasses", "jerr", "offset", *["classnames"] * bool(self._classes)]
        return [*names, *["grouped"] * several, "call", "nobs"]

    @cached_property
    def _variables(self) -> list[str]:
        return self._column_names or [f"V{at}" for at in range(1, self._width + 1)]

    @cached_property
    def _steps(self) -> list[str]:
        return [f"s{at}" for at in range(len(self.path.lambdas))]

    @cached_property
    def a0(self) -> Any:
        if self._is_multinomial:
            return make_matrix(self.path.intercepts.T, self._classes, self._steps)
        return make_vector(self.path.intercepts[:, 0], self._steps)

    @cached_property
    def beta(self) -> Any:
        return self.points().coefficients(None, on_path=True)

    @cached_property
    def df(self) -> Any:
        return make_vector(self.path.nonzero)

    @cached_property
    def dfmat(self) -> Any:
        return make_matrix(
            np.count_nonzero(self.path.slopes, axis=2).T, self._classes or None, self._steps
        )

    @cached_property
    def dim(self) -> Any:
        return make_vector([self._width, len(self._steps)])

    @cached_property
    def lambda_(self) -> Any:
        return make_vector(self.path.lambdas)

    @cached_property
    def dev_ratio(self) -> Any:
        return make_vector(self.path.explained)

    @cached_property
    def classnames(self) -> Any:
        return make_vector(self._classes) if self._classes else None

    def printed(self, digits: int | None = None) -> list[str]:
        path, digits = self.path, SUMMARY_DIGITS if digits is None else digits
        return path_lines(self.call, path.nonzero, path.explained, path.lambdas, digits)

    @r_function
    def get_nobs(self) -> Any:
        return make_number(self.nobs)

    @r_function
    def deviance(self) -> Any:
        """The deviance at each lambda."""
        return make_vector((1 - self.path.explained) * self.nulldev)

    @r_function
    @argument_hints(**NEWX_HINTS)
    def coef(self, s: Any = None, exact: bool = False, **originals: Any) -> Any:
        """The coefficients at the penalties `s`; by default, along the whole path."""
        return self.predict(None, s, "coefficients", exact, **originals)

    @r_function
    @argument_hints(**NEWX_HINTS)
    def predict(
        self,
        newx: Any = None,
        s: Any = None,
        type: str = "link",
        exact: bool = False,
        newoffset: Any = None,
        **originals: Any,
    ) -> Any:
        """Predictions for the rows of `newx`, with a column for each penalty in `s`.

        `type` is "link", "response", "class", "coefficients" or "nonzero". Between fitted lambdas
        the coefficients are interpolated, unless `exact`: that refits with `s` on the path, and
        needs the `x` and `y` of the fit again, with its `weights` and `offset` if it had any.
        """
        type = choose(type, _TYPES if self._classes else _TYPES[:-1], "type")
        for name in originals.keys() - set(_ORIGINALS):
            hint = did_you_mean(name, ("newx", "newoffset", "exact", "type", *_ORIGINALS))
            raise RlikeError(f"predict() and coef() of a glmnet have no argument '{name}'.{hint}")
        points = self.points(s, originals if one_flag(exact, "exact") else None)
        if type == "coefficients":
            # R leaves a multinomial path's intercepts unnamed until it interpolates.
            name = "" if self._is_multinomial and s is None else "(Intercept)"
            return points.coefficients(name, on_path=s is None)
        if type == "nonzero":
            return points.nonzero()
        if newx is None:
            raise RlikeError("You need to supply a value for 'newx'")
        new = matching_matrix(newx, self._column_names, self._width, "newx")
        return points.predictions(new, self._new_offset(newoffset, len(new.values)), type)

    def _new_offset(self, newoffset: Any, height: int) -> np.ndarray | None:
        if newoffset is None:
            if self.offset:
                raise RlikeError(
                    "No newoffset provided for prediction, yet offset used in fit of glmnet"
                )
            return None
        if not self.offset:
            raise RlikeError("'newoffset' was given, but the fit has no offset")
        return inputs.read_offset(newoffset, "newoffset", (height, self.path.slopes.shape[1]))

    @r_function
    def points(self, s: Any = None, originals: dict[str, Any] | None = None) -> Points:
        """The path's own points, or those at `s`: interpolated, or refitted to `originals`."""
        path, names = self.path, self._steps
        intercepts, slopes = path.intercepts, path.slopes
        if s is not None:
            if isinstance(s, str):
                raise RlikeError(f"s=\"{s}\" needs a cv_glmnet fit; here 's' must be numbers")
            wanted, own = numeric_vector(s, "s"), read(s, "s").names_of()
            if not len(wanted):
                raise RlikeError("'s' is empty")
            if originals is not None and not np.isin(wanted, path.lambdas).all():
                path = self._refitted(inputs.read_lambdas(wanted, "s"), originals)
            intercepts, slopes = path.at(wanted)
            names = ["s" * (not self._is_multinomial) + str(at + 1) for at in range(len(wanted))]
            names = names if own is None or self._is_multinomial else label_texts(own)
        family = self.settings.family
        return Points(
            family, self._classes, self._variables, names, path.columns, intercepts, slopes
        )

    def _refitted(self, wanted: np.ndarray, given: dict[str, Any]) -> Path:
        needed = ["x", "y", *["weights"] * self._was_weighted, *["offset"] * self.offset]
        if absent := [name for name in needed if given.get(name) is None]:
            raise RlikeError(
                "used coef.glmnet() or predict.glmnet() with `exact=TRUE` so must in addition "
                f"supply original argument(s)  {' and '.join(absent)}  "
                "in order to safely rerun glmnet"
            )
        x = matching_matrix(given["x"], self._column_names, self._width, "x").values
        family, weights, offset = self.settings.family, given.get("weights"), given.get("offset")
        sample, labels = inputs.read_sample(x, given["y"], family, weights, offset)
        if (labels.classes or ()) != self._classes:
            raise RlikeError("'y' has other classes than the fit")
        lambdas = np.unique(np.append(wanted, self.path.lambdas))[::-1].copy()
        settings = replace(self.settings, lambdas=lambdas, lambda_count=len(lambdas))
        return fitted_path(sample, inputs.with_penalties(settings, given))

    @r_function
    def plot(
        self, xvar: str = "norm", label: bool = False, type_coef: str = "coef", **options: Any
    ) -> None:
        """Draws each coefficient against `xvar`: "norm", "lambda" or "dev"."""
        from rlike.models.glmnet.plot import plot_path

        plot_path(self.path, self._classes, xvar, label, type_coef, options)
