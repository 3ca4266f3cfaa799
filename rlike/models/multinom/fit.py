"""multinom(): codes the classes, and trains a network whose first class is held at zero."""

from typing import Any

import numpy as np

from rlike.errors import RlikeError
from rlike.formulas.design import coding_of
from rlike.formulas.fits import CODE_ARGUMENTS, Recipe
from rlike.formulas.frame import ModelFrame, build_frame
from rlike.language.arguments import argument_hints, r_function
from rlike.language.calls import capture_call
from rlike.models.multinom.result import Multinom, inputs_of
from rlike.models.nnet.control import Control, indicators, occupied_classes
from rlike.models.nnet.network import ENTROPY, SOFTMAX, connect
from rlike.models.nnet.result import Targets
from rlike.models.nnet.solver import Training
from rlike.numerics.sums import r_sum
from rlike.values.atomic import label_texts
from rlike.values.checks import check_finite, numeric_matrix, one_flag

_PASSED_ON = ("decay", "maxit", "trace", "MaxNWts", "abstol", "reltol")


@r_function
@argument_hints(family="It is always multinomial.")
def multinom(
    formula: Any,
    data: Any = None,
    weights: Any = None,
    subset: Any = None,
    na_action: Any = "na.omit",
    contrasts: Any = None,
    Hess: bool = False,
    *,
    model: bool = False,
    decay: Any = 0,
    maxit: int = 100,
    trace: bool = True,
    MaxNWts: int = 1000,
    abstol: float = 1e-4,
    reltol: float = 1e-8,
) -> Multinom:
    """R's `nnet::multinom`: the log odds of each class against the first, linear in the terms.

    Args:
        formula: Its response holds classes, or is a matrix with a column of counts for each.
        data, weights, subset, na_action, contrasts: As for `lm`.
        Hess, model: They change nothing: `Hessian` and `model_frame(fit)` are always there.
        decay, maxit, trace, MaxNWts, abstol, reltol: As for `nnet`.

    >>> coef(multinom("Species ~ Sepal.Width", data("iris"), trace=False))
               (Intercept) Sepal.Width
    versicolor    18.85837   -6.118941
    virginica     12.99728   -4.079084
    """
    call = capture_call(CODE_ARGUMENTS, passed_on=_PASSED_ON)
    given = {name: value for name, value in locals().items() if name in call.arguments}
    one_flag(Hess, "Hess"), one_flag(model, "model")
    frame = build_frame(
        formula, data, subset=subset, weights=weights, na_action=na_action, drop_levels=False
    )
    coding, (targets, case_weights) = coding_of(frame, contrasts), _targets(frame)
    x, outputs = inputs_of(frame, coding), targets.values.shape[1]
    check_finite(x, [*coding.column_names, "offset"])
    if not coding.column_names:
        raise RlikeError("the formula has no coefficient to fit")
    if frame.offset is not None and outputs > 1:
        raise RlikeError("an offset needs a response with two classes")
    control = Control(decay, maxit, trace, MaxNWts, abstol, reltol)
    count = control.checked_count(x.shape[1], 0, outputs, True)
    network = connect(
        x.shape[1], 0, outputs, True, SOFTMAX if outputs > 1 else ENTROPY, outputs > 1
    )
    # The design has its own intercept, so the biases stay at 0, and an offset's weight at 1.
    start, is_free = np.zeros((outputs, 1 + x.shape[1])), np.zeros((outputs, 1 + x.shape[1]), bool)
    is_free[int(outputs > 1) :, 1 : 1 + len(coding.column_names)] = True
    start[:, 1 + len(coding.column_names) :] = 1
    decays = control.decays(count)
    training = Training(x, targets.values, case_weights, start.ravel(), is_free.ravel(), decays)
    fit = Multinom(network, training, control.run(network, training), targets, coding, frame.rows)
    del given["formula"]
    fit.call, fit.blueprint, fit.recipe = call, frame.blueprint, Recipe.of(multinom, **given)
    return fit


def _targets(frame: ModelFrame) -> tuple[Targets, np.ndarray]:
    """The targets and the case weights. Two classes need only one output."""
    weights = np.ones(frame.row_count) if frame.weights is None else frame.weights
    if frame.response.values.ndim == 1:
        classes = occupied_classes(frame.response, frame.response_name)
        levels, is_binary = list(classes.levels), len(classes.levels) == 2
        y = indicators(classes)[:, int(is_binary) :]
        return Targets(y, None if is_binary else levels, levels), weights
    counts = numeric_matrix(frame.response, frame.response_name)
    totals = r_sum(counts.values, axis=1)
    if counts.values.min() < 0 or not totals.all():
        raise RlikeError(
            f"some case has no observations, or a negative count, in '{frame.response_name}'"
        )
    levels = counts.column_names or label_texts(range(1, counts.values.shape[1] + 1))
    return Targets(counts.values / totals[:, None], levels, levels), weights * totals
