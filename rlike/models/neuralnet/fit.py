"""neuralnet(): checks the arguments, draws the starting weights, and trains each repetition."""

import math
from collections.abc import Iterator
from typing import Any

import numpy as np

from rlike.errors import RlikeError, warn
from rlike.language.arguments import choose, r_function
from rlike.language.calls import capture_call
from rlike.models.neuralnet.lifesign import Lifesign
from rlike.models.neuralnet.records import ACTIVATIONS, ALGORITHMS, BACKPROP, Rule
from rlike.models.neuralnet.result import NeuralNet
from rlike.models.neuralnet.solver import Layers, train
from rlike.models.neuralnet.variables import read_variables
from rlike.numerics.draws import normals
from rlike.numerics.limits import check_cells
from rlike.values.checks import numeric, numeric_vector, one_flag, one_integer, one_number
from rlike.values.results import list_items

_FIRST_RATE = 0.1


@r_function
def neuralnet(
    formula: Any,
    data: Any,
    hidden: Any = 1,
    threshold: float = 0.01,
    stepmax: float = 1e5,
    rep: int = 1,
    startweights: Any = None,
    learningrate_limit: Any = None,
    learningrate_factor: Any = None,
    learningrate: float | None = None,
    lifesign: str = "none",
    lifesign_step: int = 1000,
    algorithm: str = "rprop+",
    err_fct: str = "sse",
    act_fct: Any = "logistic",
    linear_output: bool = True,
    exclude: Any = None,
    constant_weights: Any = None,
    likelihood: bool = False,
) -> NeuralNet:
    """R's `neuralnet::neuralnet`: a network with any number of hidden layers.

    Args:
        formula: Numeric columns of `data` on the right. On the left, one response or several
            joined by `+`; a factor gives an output for each of its values, in sorted order.
        hidden: The number of units in each hidden layer.
        threshold: Training ends once no slope of the error is steeper than this.
        stepmax: A repetition that needs more steps is dropped, with a warning.
        rep: How many times to train, each from new weights.
        startweights: The weights that each repetition starts from, one after another. Those that
            it does not cover start from standard normal draws.
        learningrate_limit: The `min` and `max` of the resilient rates; 1e-10 and 0.1 by default.
        learningrate_factor: Their factors `minus` and `plus`; 0.5 and 1.2 by default.
        learningrate: The fixed rate of "backprop".
        lifesign: "none", "minimal", or "full" for a note at every `lifesign_step` steps.
        algorithm: "rprop+", "rprop-", "sag", "slr" or "backprop".
        err_fct: "sse" for half the sum of squares, or "ce" for cross-entropy.
        act_fct: "logistic", "tanh", or a smooth function that works on an array.
        linear_output: Whether the outputs skip `act_fct`, as regression needs.
        exclude: Weights that do not train: positions, or rows of layer, source and unit.
        constant_weights: Their values, which are otherwise 0.
        likelihood: Whether `result_matrix` has AIC and BIC.

    >>> set_seed(6)
    >>> nn = neuralnet("dist ~ speed", as_data_frame(scale(data("cars"))))
    >>> predict(nn, data_frame(speed=c(-1, 1)))
               [,1]
    [1,] -0.8075445
    [2,]  0.8194554
    """
    call, variables = capture_call(), read_variables(formula, data)
    sample = x, y = variables.x, variables.y
    activation = act_fct if callable(act_fct) else choose(act_fct, ACTIVATIONS, "act_fct")
    sizes = (x.shape[1], *_hidden_sizes(hidden), y.shape[1])
    layers = Layers(sizes, activation, one_flag(linear_output, "linear_output"))
    check_cells(8 * sum(layers.weight_counts), "the network", "Ask for fewer 'hidden' units.")
    stepping = _stepping(algorithm, learningrate, learningrate_factor, learningrate_limit)
    threshold = one_number(threshold, "threshold", 0)
    rule = Rule(
        _is_entropy(err_fct, y), activation == "logistic", layers.is_linear, threshold, *stepping
    )
    count = one_integer(rep, "rep", 1)
    most_steps = math.ceil(min(one_number(stepmax, "stepmax", 1), 2**53))
    lifesign = choose(lifesign, ("none", "minimal", "full"), "lifesign")
    every, likelihood = (
        one_integer(lifesign_step, "lifesign_step", 1),
        one_flag(likelihood, "likelihood"),
    )
    free, constants = _free_weights(layers, exclude, constant_weights)
    kept = []
    for number, start in enumerate(_starts(startweights, count, free, constants), start=1):
        sign = None if lifesign == "none" else Lifesign(sizes[1:-1], threshold, number, count)
        report = (every, sign.note) if sign and lifesign == "full" else None
        repetition = train(layers, rule, sample, start, free, most_steps, report)
        if math.isnan(repetition.steepest):
            raise RlikeError(
                "the error derivative contains a NA: training has diverged. Scale the data, "
                "or lower 'learningrate'"
            )
        kept += [repetition] * (repetition.steepest <= threshold)
        if sign:
            sign.finish(repetition, repetition.steepest <= threshold)
    if len(kept) < count:
        warn(
            f"Algorithm did not converge in {count - len(kept)} of {count} repetition(s) "
            "within the stepmax."
        )
    return NeuralNet(call, variables, layers, kept, likelihood)


def _hidden_sizes(hidden: Any) -> list[int]:
    sizes = [one_integer(size, "hidden", 0) for size in numeric_vector(hidden, "hidden").tolist()]
    if 0 in sizes and len(sizes) > 1:
        raise RlikeError("'hidden' contains at least one 0")
    return [size for size in sizes if size]


def _is_entropy(err_fct: Any, y: np.ndarray) -> bool:
    is_entropy = choose(err_fct, ("sse", "ce"), "err_fct") == "ce"
    if is_entropy and not np.isin(y, (0, 1)).all():
        raise RlikeError("Error function 'ce' only implemented for binary response.")
    return is_entropy


def _stepping(
    algorithm: Any, rate: Any, factors: Any, limits: Any
) -> tuple[int, float, float, float, float, float]:
    code = ALGORITHMS.index(choose(algorithm, ALGORITHMS, "algorithm"))
    if code == BACKPROP and rate is None:
        raise RlikeError("Argument 'learningrate' must be a numeric value for \"backprop\"")
    return (
        code,
        one_number(rate, "learningrate", 0) if code == BACKPROP else _FIRST_RATE,
        *_pair(factors, "learningrate_factor", {"minus": 0.5, "plus": 1.2}),
        *_pair(limits, "learningrate_limit", {"min": 1e-10, "max": _FIRST_RATE}),
    )


def _pair(value: Any, what: str, defaults: dict[str, float]) -> tuple[float, float]:
    """Two numbers, by their names or in order."""
    items = list_items(defaults if value is None else value)
    if items is not None and {name for name, _ in items} == defaults.keys():
        value = [dict(items)[name] for name in defaults]
    first, second = numeric_vector(value, what, 2).tolist()
    return first, second


def _free_weights(layers: Layers, exclude: Any, values: Any) -> tuple[np.ndarray, np.ndarray]:
    """The positions of the weights that train, and all weights with the others filled in."""
    constants = np.zeros(sum(layers.weight_counts))
    places = np.empty(0) if exclude is None else numeric(exclude, "exclude").values
    if places.ndim == 2 and places.shape[1] == 3:
        numbers = layers.matrices(np.arange(1, len(constants) + 1))
        places = np.array([_weight_number(numbers, place) for place in places])
    fixed = [one_integer(at, "exclude", 1, len(constants)) - 1 for at in places.ravel().tolist()]
    if len(set(fixed)) == len(constants):
        raise RlikeError("all weights are excluded")
    if values is not None:
        constants[fixed] = numeric_vector(values, "constant_weights", len(fixed))
    return np.delete(np.arange(len(constants)), fixed), constants


def _weight_number(numbers: list[np.ndarray], place: Any) -> int:
    layer, source, unit = place
    matrix = numbers[one_integer(layer, "exclude", 1, len(numbers)) - 1]
    row, column = (
        one_integer(at, "exclude", 1, most) for at, most in zip((source, unit), matrix.shape)
    )
    return matrix[row - 1, column - 1]


def _starts(
    given: Any, count: int, free: np.ndarray, constants: np.ndarray
) -> Iterator[np.ndarray]:
    """Each repetition's starting weights, drawn only when its turn comes."""
    supply = np.empty(0) if given is None else _flattened(given)
    for number in range(count):
        start, own = constants.copy(), supply[number * len(free) : (number + 1) * len(free)]
        start[free] = own if len(own) == len(free) else normals(len(free))
        yield start


def _flattened(weights: Any) -> np.ndarray:
    """R's `unlist`, so that a fit's own `weights` can start another."""
    if (items := list_items(weights)) is None:
        return numeric_vector(weights, "startweights")
    return np.concatenate([np.empty(0), *(_flattened(item) for _, item in items)])
