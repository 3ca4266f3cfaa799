"""`pcr` and `plsr`: R's signatures, over one checked route to the solver."""

from collections.abc import Callable, Mapping
from dataclasses import replace
from typing import Any

import numpy as np

from rlike.errors import RlikeError, warn
from rlike.formulas.design import coding_of
from rlike.formulas.fits import CODE_ARGUMENTS, Recipe
from rlike.formulas.frame import build_frame
from rlike.language.arguments import choose, r_function
from rlike.language.calls import capture_call
from rlike.models.pls.design import Design
from rlike.models.pls.result import Mvr
from rlike.models.pls.solver import Method, Reduced
from rlike.models.pls.validation import (
    Segments,
    check_scalable,
    cross_validate,
    leave_one_out,
    read_segments,
)
from rlike.numerics.limits import check_cells
from rlike.numerics.threads import one_blas_thread
from rlike.values.checks import numeric, numeric_vector, one_flag, one_integer


@r_function
def pcr(
    formula: Any,
    ncomp: int | None = None,
    *,
    data: Any = None,
    subset: Any = None,
    na_action: Any = "na.omit",
    method: str = "svdpc",
    scale: Any = False,
    center: bool = True,
    validation: str = "none",
    segments: Any = 10,
    segment_type: str = "random",
) -> Mvr:
    """R's `pcr` from pls: regression on the leading principal components of the predictors.

    Args:
        formula: Such as `"y ~ ."`; `cbind(a, b)` on the left gives several responses.
        ncomp: The most components to fit; by default, as many as the data allow.
        data, subset, na_action: As for `lm`.
        method: Only R's default is implemented.
        scale: True divides each column by its standard deviation; a vector gives the divisors.
        center: Whether the means are taken out first.
        validation: "none", "CV" or "LOO".
        segments: For "CV", how many segments to make, or a list of each one's rows.
        segment_type: "random", from R's stream; "consecutive"; or "interleaved".

    >>> explvar(pcr("mpg ~ wt + hp + qsec", data=data("mtcars"), scale=True))
       Comp 1    Comp 2    Comp 3
    68.611463 27.525768  3.862769
    """
    return _fit(pcr, locals(), "svdpc")


@r_function
def plsr(
    formula: Any,
    ncomp: int | None = None,
    *,
    data: Any = None,
    subset: Any = None,
    na_action: Any = "na.omit",
    method: str = "kernelpls",
    scale: Any = False,
    center: bool = True,
    validation: str = "none",
    segments: Any = 10,
    segment_type: str = "random",
) -> Mvr:
    """R's `plsr` from pls: partial least squares. The arguments are those of `pcr`.

    >>> RMSEP(plsr("rating ~ .", 2, data=data("attitude")))
    (Intercept)      1 comps      2 comps
         11.968        7.504        6.264
    """
    return _fit(plsr, locals(), "kernelpls")


@one_blas_thread
def _fit(function: Callable[..., Mvr], given: Mapping[str, Any], algorithm: str) -> Mvr:
    call = capture_call(CODE_ARGUMENTS)
    choose(given["method"], (algorithm,), "method")
    if hasattr(given["ncomp"], "columns"):
        raise RlikeError("the second argument is 'ncomp': name the frame, as in data=...")
    frame = build_frame(
        given["formula"], given["data"], subset=given["subset"], na_action=given["na_action"],
        drop_levels=False,
    )  # fmt: skip
    design = Design(frame, coding_of(frame))
    joint, width = design.joint(frame), len(design.variables)
    most = min(len(joint) - 1, width)
    count = most if given["ncomp"] is None else one_integer(given["ncomp"], "ncomp")
    if not 1 <= count <= most:
        raise RlikeError(f"Invalid number of components, ncomp: these data allow {most} at most")
    segments = _segments(given, len(joint))
    if segments is not None:
        count = _count_for_segments(count, segments, len(joint), given["ncomp"] is not None)
    check_cells(max(joint.shape) * count * len(design.responses), "the fit", "Lower 'ncomp'.")
    centre = one_flag(given["center"], "center")
    method = Method(algorithm, count, centre, _read_scale(given["scale"], width))
    if np.abs(joint).max() > 1e70:
        raise RlikeError("the data are too large to multiply: rescale them")
    whole = Reduced.of(joint, width, [np.empty(0, np.intp)])
    check_scalable(whole, method, design.variables)
    validated = segments and cross_validate(joint, whole, method, segments, design.variables)
    call = replace(call, function=f"pls::{call.function}")
    recipe = Recipe.of(function, **{name: given[name] for name in given if name != "formula"})
    return Mvr(design, joint, whole, method, validated, call, recipe)


def _segments(given: Mapping[str, Any], height: int) -> Segments | None:
    kind = choose(given["validation"], ("none", "CV", "LOO"), "validation")
    if kind == "CV":
        return read_segments(given["segments"], given["segment_type"], height)
    return leave_one_out(height) if kind == "LOO" else None


def _count_for_segments(count: int, segments: Segments, height: int, asked: bool) -> int:
    most = height - max(map(len, segments.rows)) - 1
    if most < 1:
        raise RlikeError("too few rows are left outside a segment to fit any component")
    if asked and count > most:
        warn(f"`ncomp' reduced to {most} due to cross-validation")
    return min(count, most)


def _read_scale(scale: Any, width: int) -> bool | np.ndarray:
    if type(scale) is bool or numeric(scale, "scale").kind == "logical":
        return one_flag(scale, "scale")
    divisors = numeric_vector(scale, "scale", width)
    if divisors.min() <= 0:
        raise RlikeError("'scale' must be True, False, or a positive number for each column")
    return divisors
