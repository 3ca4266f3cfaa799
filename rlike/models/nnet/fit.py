"""nnet(), by formula or by matrix."""

from dataclasses import replace
from typing import Any, NamedTuple

import numpy as np

from rlike.errors import RlikeError
from rlike.formulas.design import coding_of
from rlike.formulas.fits import CODE_ARGUMENTS, Recipe
from rlike.formulas.frame import ModelFrame, build_frame
from rlike.formulas.rewriting import is_formula
from rlike.language.arguments import r_function
from rlike.language.calls import Call, capture_call
from rlike.models.nnet.control import Control, indicators, occupied_classes
from rlike.models.nnet.network import ENTROPY, SOFTMAX, SQUARES, connect
from rlike.models.nnet.result import Nnet, NnetFormula, Targets
from rlike.models.nnet.solver import Training
from rlike.numerics import stream
from rlike.values.checks import (
    NumericMatrix,
    check_finite,
    numeric_matrix,
    numeric_vector,
    one_flag,
    one_integer,
    one_number,
)
from rlike.values.coercion import to_factor
from rlike.values.frames import is_frame
from rlike.values.reading import read
from rlike.values.wrapping import make_matrix

_LEADING = ("formula", "data", "weights")


class _Shape(NamedTuple):
    hidden: int
    skip: bool
    linout: bool
    entropy: bool
    softmax: bool


@r_function
def nnet(
    x: Any = None,
    y: Any = None,
    weights: Any = None,
    size: int | None = None,
    Wts: Any = None,
    mask: Any = None,
    linout: bool = False,
    entropy: bool = False,
    softmax: bool = False,
    *,
    skip: bool = False,
    rang: float = 0.7,
    decay: Any = 0,
    maxit: int = 100,
    trace: bool = True,
    MaxNWts: int = 1000,
    abstol: float = 1e-4,
    reltol: float = 1e-8,
    formula: Any = None,
    data: Any = None,
    subset: Any = None,
    na_action: Any = "na.omit",
    contrasts: Any = None,
) -> Nnet:
    """R's `nnet::nnet`: a network with one hidden layer of logistic units.

    Args:
        x, y: A formula and its `data`, or the inputs and the targets as numbers. A formula's
            factor response is fitted by `entropy` if it has two levels, and else by `softmax`.
        weights: Case weights.
        size: The number of hidden units; it can be 0 with `skip`.
        Wts: The starting weights. By default they are drawn within ±`rang`.
        mask: For each weight, whether it may change.
        linout: Whether the outputs are linear, as regression needs, rather than logistic.
        entropy, softmax: Fit by likelihood, not least squares: each output by itself, or as shares.
        skip: Whether the inputs also feed the outputs directly.
        decay: The penalty on squared weights: one number, or one for each weight.
        maxit, abstol, reltol: Stop at this many iterations, this value or this relative change.
        trace: Whether to print the value at every tenth iteration.
        MaxNWts: The most weights allowed.
        subset, na_action, contrasts: As for `lm`, with a formula.

    >>> set_seed(1)
    >>> nnet("Species ~ Petal.Width", data("iris"), size=2, decay=0.1, trace=False)
    a 1-2-3 network with 13 weights
    inputs: Petal.Width
    output(s): Species
    options were - softmax modelling  decay=0.1
    """
    call = capture_call(("x", *CODE_ARGUMENTS))
    given = {name: value for name, value in locals().items() if name in call.arguments}
    if size is None:
        raise RlikeError('argument "size" is missing, with no default')
    names = ("skip", "linout", "entropy", "softmax")
    flags = map(one_flag, (skip, linout, entropy, softmax), names)
    shape = _Shape(one_integer(size, "size", 0), *flags)
    control = Control(decay, maxit, trace, MaxNWts, abstol, reltol)
    start = (Wts, mask, one_number(rang, "rang", 0, 1e100))
    if formula is None and not is_formula(x):
        if stray := [
            name for name in ("data", "subset", "na_action", "contrasts") if name in given
        ]:
            raise RlikeError(f"'{stray[0]}' needs a formula")
        inputs, targets, case_weights = _matrices(x, y, weights, shape)
        fit = Nnet(*_trained(inputs.values, targets, case_weights, shape, start, control), targets)
        fit.call, fit.input_names = replace(call, function="nnet.default"), inputs.column_names
        fit.row_names, fit.row_index = inputs.row_names, inputs.rows
        return fit
    renamed = {"x": "formula", "y": "data"} if formula is None else {"x": "data"}
    given = {renamed.get(name, name): value for name, value in given.items()}
    if len(given) < len(call.arguments) or "y" in given:
        raise RlikeError("with a formula, give 'data' once and name the other arguments")
    options = {"subset": subset, "weights": weights, "na_action": na_action, "drop_levels": False}
    frame = build_frame(given.pop("formula"), given.get("data"), **options)
    fit = _by_formula(frame, contrasts, shape, start, control)
    codes = {renamed.get(name, name): code for name, code in call.arguments.items()}
    fit.call = Call(
        "nnet.formula", {name: codes[name] for name in _LEADING if name in codes} | codes
    )
    fit.recipe = Recipe.of(nnet, **given)
    return fit


def _matrices(x: Any, y: Any, weights: Any, shape: _Shape) -> tuple[NumericMatrix, Targets, Any]:
    if x is None or y is None:
        raise RlikeError("nnet needs a formula, or both 'x' and 'y'")
    if not is_frame(y) and read(y, "y").kind == "factor":
        raise RlikeError("'y' is a factor: give class_ind(y) with softmax=True, or use a formula")
    inputs, outputs = numeric_matrix(x, "x"), numeric_matrix(y, "y")
    if len(inputs.values) != len(outputs.values):
        raise RlikeError("nrows of 'x' and 'y' must match")
    if weights is not None:
        weights = numeric_vector(weights, "weights", len(inputs.values))
        if weights.min() < 0:
            raise RlikeError("invalid weights vector: 'weights' must not be negative")
    return inputs, _numeric_targets(outputs, shape), weights


def _numeric_targets(outputs: NumericMatrix, shape: _Shape) -> Targets:
    names = outputs.column_names
    levels = names if shape.softmax else ["0", "1"] if shape.entropy else None
    return Targets(outputs.values.copy(), names, levels)


def _by_formula(
    frame: ModelFrame,
    contrasts: Any,
    shape: _Shape,
    start: tuple[Any, Any, float],
    control: Control,
) -> NnetFormula:
    if frame.offset is not None:
        raise RlikeError("nnet takes no offset: drop offset() from the formula")
    coding, first = coding_of(frame, contrasts), int(frame.terms.has_intercept)
    x, input_names = coding.matrix(frame)[:, first:], coding.column_names[first:]
    check_finite(x, input_names)
    if frame.response.is_numeric:
        targets = _numeric_targets(numeric_matrix(frame.response, frame.response_name), shape)
    else:
        classes = occupied_classes(frame.response, frame.response_name)
        levels, is_binary = list(classes.levels), len(to_factor(frame.response).levels) == 2
        y = indicators(classes)[:, int(is_binary) :]
        targets = Targets(y, None if is_binary else levels, levels)
        shape = shape._replace(entropy=is_binary, softmax=not is_binary)
    fit = NnetFormula(*_trained(x, targets, frame.weights, shape, start, control), targets)
    fit.blueprint, fit.coding, fit.rows = frame.blueprint, coding, frame.rows
    fit.input_names = input_names
    return fit


def _trained(
    x: np.ndarray,
    targets: Targets,
    case_weights: np.ndarray | None,
    shape: _Shape,
    start: tuple[Any, Any, float],
    control: Control,
) -> tuple[Any, Any, np.ndarray]:
    """The network, its training's outcome, and the decays."""
    y, (given, mask, spread) = targets.values, start
    if shape.linout and shape.entropy:
        raise RlikeError("entropy fit only for logistic units: drop linout=True")
    if shape.softmax and y.shape[1] < 2:
        raise RlikeError("'softmax = TRUE' requires at least two response categories")
    criterion = SOFTMAX if shape.softmax else ENTROPY if shape.entropy else SQUARES
    sizes = x.shape[1], shape.hidden, y.shape[1], shape.skip
    count = control.checked_count(*sizes)
    network = connect(*sizes, criterion, shape.linout or shape.softmax)
    if given is not None:
        weights = numeric_vector(given, "Wts", count)
    else:
        weights = -spread + 2 * spread * stream.uniforms(count) if spread else np.zeros(count)
    is_free = np.ones(count, bool) if mask is None else numeric_vector(mask, "mask", count) != 0
    case_weights = np.ones(len(x)) if case_weights is None else case_weights
    training = Training(x, y, case_weights, weights, is_free, control.decays(count))
    return network, control.run(network, training), training.decays


@r_function
def class_ind(cl: Any) -> Any:
    """R's `nnet::class.ind`: a column of zeros and ones for each class of `cl`.

    >>> class_ind(c("b", "a"))
         a b
    [1,] 0 1
    [2,] 1 0
    """
    classes = to_factor(read(cl, "cl"))
    return make_matrix(indicators(classes), classes.names_of(), classes.levels, rows=classes.rows)
