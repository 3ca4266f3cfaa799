"""A trained neuralnet: R's components, and its predictions and diagram."""

import math
from functools import cached_property
from itertools import pairwise
from typing import Any

import numpy as np

from rlike.errors import RlikeError
from rlike.language.arguments import r_function
from rlike.language.calls import Call
from rlike.models.neuralnet.solver import Layers, Repetition
from rlike.models.neuralnet.variables import Variables, new_inputs
from rlike.models.nnet.result import output_matrix
from rlike.printing.numbers import number_text
from rlike.values.checks import NumericMatrix, one_flag, one_integer
from rlike.values.frames import snapshot
from rlike.values.results import Result, RList
from rlike.values.wrapping import make_matrix, make_vector, wrap_copy

_ALWAYS = ("call", "response", "covariate", "model.list", "linear.output", "data")
_IF_CONVERGED = ("net.result", "weights", "generalized.weights", "startweights", "result.matrix")


class NeuralNet(Result):
    """It keeps the repetitions that converged; if none did, their components are None."""

    r_class = ("nn",)
    component_names = (*_ALWAYS, *_IF_CONVERGED)

    def __init__(
        self,
        call: Call,
        variables: Variables,
        layers: Layers,
        repetitions: list[Repetition],
        has_criteria: bool,
    ) -> None:
        self.call, self.variables, self.layers = call, variables, layers
        self.repetitions, self._has_criteria = repetitions, has_criteria
        self.linear_output = layers.is_linear

    @cached_property
    def data(self) -> Any:
        return snapshot(self.variables.data)

    @cached_property
    def response(self) -> Any:
        variables = self.variables
        names = variables.output_names, variables.row_names, variables.data.index
        return wrap_copy(output_matrix(variables.y, *names))

    @cached_property
    def covariate(self) -> Any:
        return self._by_row(self.variables.x, self.variables.input_names)

    def _by_row(self, values: np.ndarray, names: list[str] | None = None) -> Any:
        variables = self.variables
        if len(variables.input_names) == 1:  # R's one column has dropped to a plain vector
            return wrap_copy(output_matrix(values, None, None, variables.data.index))
        return wrap_copy(output_matrix(values, names, variables.row_names, variables.data.index))

    @property
    def model_list(self) -> RList:
        names = {"response": self.variables.output_names, "variables": self.variables.input_names}
        return RList({part: make_vector(each) for part, each in names.items()})

    @cached_property
    def net_result(self) -> list[Any] | None:
        outputs = (self.layers.run(each.weights, self.variables.x)[-1] for each in self.repetitions)
        return [*map(self._by_row, outputs)] or None

    @cached_property
    def generalized_weights(self) -> list[Any] | None:
        layers, x = self.layers, self.variables.x
        return [
            self._by_row(layers.generalized_weights(r.weights, x)) for r in self.repetitions
        ] or None

    @cached_property
    def weights(self) -> list[Any] | None:
        return [self._matrices(each.weights) for each in self.repetitions] or None

    @cached_property
    def startweights(self) -> list[Any] | None:
        return [self._matrices(each.start) for each in self.repetitions] or None

    def _matrices(self, weights: np.ndarray) -> list[Any]:
        return [make_matrix(matrix) for matrix in self.layers.matrices(weights)]

    @cached_property
    def result_matrix(self) -> Any:
        if not self.repetitions:
            return None
        names = ["error", "reached.threshold", "steps", *["aic", "bic"] * self._has_criteria]
        penalties = [2, math.log(len(self.variables.x))] * self._has_criteria
        columns = [
            [each.error, each.steepest, each.steps]
            + [2 * each.error + penalty * len(each.weights) for penalty in penalties]
            + each.weights.tolist()
            for each in self.repetitions
        ]
        return make_matrix(np.array(columns).T, names + self._weight_names())

    def _weight_names(self) -> list[str]:
        hidden = enumerate(self.layers.sizes[1:-1], start=1)
        units = [[f"{layer}layhid{at + 1}" for at in range(size)] for layer, size in hidden]
        units = [self.variables.input_names, *units, self.variables.output_names]
        return [
            f"{source}.to.{unit}"
            for below, layer in pairwise(units)
            for unit in layer
            for source in ["Intercept", *below]
        ]

    def _repetition(self, rep: Any) -> Repetition:
        if not self.repetitions:
            raise RlikeError(
                "weights were not calculated, since training did not converge: "
                "scale the data, or raise 'stepmax' or 'threshold'"
            )
        if isinstance(rep, str) and rep == "best":
            return min(self.repetitions, key=lambda each: each.error)
        return self.repetitions[one_integer(rep, "rep", 1, len(self.repetitions)) - 1]

    def run(self, newdata: Any, rep: Any) -> tuple[NumericMatrix, list[np.ndarray]]:
        """The new inputs, and the values of every layer."""
        weights, given = (
            self._repetition(rep).weights,
            new_inputs(newdata, self.variables.input_names),
        )
        return given, self.layers.run(weights, given.values)

    @r_function
    def predict(self, newdata: Any, rep: Any = 1, all_units: bool = False) -> Any:
        """The outputs of repetition `rep`, or with `all_units` a list of every layer's values."""
        given, values = self.run(newdata, rep)
        if not one_flag(all_units, "all_units"):
            return _labelled(values[-1], given)
        return [
            _labelled(v, given, None if at else given.column_names) for at, v in enumerate(values)
        ]

    @r_function
    def plot(
        self,
        rep: Any = None,
        *,
        intercept: bool = True,
        information: bool = True,
        show_weights: bool = True,
        **graphical: Any,
    ) -> None:
        """A diagram of repetition `rep`, of the "best", or by default one of each.

        It can leave out the biases (`intercept`), the error and steps (`information`) and weights.
        """
        from rlike.models.nnet.diagram import Diagram, Link, draw_network

        chosen = self.repetitions if rep is None and self.repetitions else [self._repetition(rep)]
        first_source = 0 if one_flag(intercept, "intercept") else 1
        for each in chosen:
            links = [
                Link((layer, source - 1) if source else None, (layer + 1, unit), weight)
                for layer, matrix in enumerate(self.layers.matrices(each.weights))
                for (source, unit), weight in np.ndenumerate(matrix)
                if source >= first_source
            ]
            note = f"Error: {number_text(round(each.error, 6))}   Steps: {each.steps}"
            inputs, outputs = self.variables.input_names, self.variables.output_meanings
            shown = note if one_flag(information, "information") else None
            diagram = Diagram(inputs, self.layers.sizes, outputs, links, shown, decimals=5)
            draw_network(diagram, show_weights, graphical)


class Computation(Result):
    """What `compute` returns."""

    component_names = ("neurons", "net.result")

    def __init__(self, given: NumericMatrix, values: list[np.ndarray]) -> None:
        self._given, self._values = given, [values[0].copy(), *values[1:]]

    @cached_property
    def net_result(self) -> Any:
        return _labelled(self._values[-1], self._given)

    @cached_property
    def neurons(self) -> list[Any]:
        given = self._given
        names = given.column_names and ["", *given.column_names]
        return [
            _labelled(np.insert(values, 0, 1, axis=1), given, None if at else names)
            for at, values in enumerate(self._values[:-1])
        ]


def _labelled(values: np.ndarray, given: NumericMatrix, names: list[str] | None = None) -> Any:
    return wrap_copy(output_matrix(values, names, given.row_names, given.rows))


@r_function
def compute(x: Any, covariate: Any, rep: Any = 1) -> Computation:
    """R's `neuralnet::compute`: runs repetition `rep` of the network `x` on the rows `covariate`.

    `net_result` has the outputs, and `neurons` the values of each earlier layer, behind a 1.

    >>> set_seed(6)
    >>> nn = neuralnet("dist ~ speed", as_data_frame(scale(data("cars"))))
    >>> compute(nn, data_frame(speed=0)).net_result
               [,1]
    [1,] -0.1201355
    """
    if not isinstance(x, NeuralNet):
        raise RlikeError(f"'x' must be a fit from neuralnet(), not a {type(x).__name__}")
    return Computation(*x.run(covariate, rep))
