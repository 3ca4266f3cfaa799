"""A fitted nnet: R's components, and its summary, predictions and diagram."""

from functools import cached_property
from typing import Any, ClassVar, NamedTuple

import numpy as np
import pandas as pd

from rlike.errors import RlikeError
from rlike.formulas.design import Coding
from rlike.formulas.fits import FormulaFit
from rlike.formulas.rows import Rows
from rlike.language.arguments import choose, r_function
from rlike.language.calls import Call
from rlike.models.nnet import layout
from rlike.models.nnet.network import ENTROPY, SOFTMAX, Network, weight_count
from rlike.models.nnet.solver import Trained, outputs_of
from rlike.numerics.leaders import leading_columns
from rlike.values.atomic import Atomic, labels, text_array
from rlike.values.checks import matching_matrix
from rlike.values.frames import read_matrix
from rlike.values.results import Result
from rlike.values.wrapping import make_vector, wrap, wrap_copy


class Targets(NamedTuple):
    values: np.ndarray
    names: list[str] | None
    levels: list[str] | None
    """The classes that the outputs stand for, if they do."""


def output_matrix(
    values: np.ndarray, names: Any, row_names: pd.Index | None = None, index: pd.Index | None = None
) -> Atomic:
    """Rows by outputs, of which a single one behaves as a vector."""
    if values.shape[1] == 1:
        column = names[0] if names else ""
        return Atomic(values[:, 0], "double", (row_names,), rows=index, column=column)
    return Atomic(values, "double", (row_names, labels(names) if names else None), rows=index)


def predicted_classes(outputs: np.ndarray) -> np.ndarray:
    """Codes from 0, with -1 for missing. A single output is the chance of the second class."""
    if outputs.shape[1] > 1:
        return leading_columns(outputs)
    return np.where(np.isnan(outputs[:, 0]), -1, outputs[:, 0] > 0.5)


class Nnet(Result):
    """What `nnet` returns for `x` and `y`."""

    r_class: ClassVar[tuple[str, ...]] = ("nnet",)
    component_names: ClassVar[tuple[str, ...]] = (
        *("n", "nunits", "nconn", "conn", "decay", "entropy", "softmax", "value", "wts"),
        *("convergence", "fitted.values", "residuals", "lev", "call"),
    )
    call: Call
    input_names: list[str] | None
    row_names: pd.Index | None
    row_index: pd.Index | None

    def __init__(
        self, network: Network, trained: Trained, decays: np.ndarray, targets: Targets
    ) -> None:
        self.network, self.trained, self.decays, self.targets = network, trained, decays, targets
        self.value, self.convergence = trained.value, int(trained.ran_out)
        self.entropy, self.softmax = network.criterion == ENTROPY, network.criterion == SOFTMAX
        self.nunits = 1 + sum(network[:3])
        self.has_skip = len(network.sources) > weight_count(*network[:3], skip=False)

    @property
    def n(self) -> Any:
        return make_vector(self.network[:3])

    @property
    def nconn(self) -> Any:
        return make_vector(self.network.starts)

    @property
    def conn(self) -> Any:
        return make_vector(self.network.sources)

    @property
    def decay(self) -> Any:
        return make_vector(self.decays) if np.ptp(self.decays) else float(self.decays[0])

    @cached_property
    def wts(self) -> Any:
        return make_vector(self.trained.weights)

    @property
    def lev(self) -> Any:
        return None if self.targets.levels is None else make_vector(self.targets.levels)

    @cached_property
    def fitted_values(self) -> Any:
        return self._by_row(self.trained.fitted)

    @cached_property
    def residuals(self) -> Any:
        return self._by_row(self.targets.values - self.trained.fitted)

    def _by_row(self, values: np.ndarray) -> Any:
        return wrap_copy(output_matrix(values, self.targets.names, self.row_names, self.row_index))

    @r_function
    def coef(self) -> Any:
        return make_vector(self.trained.weights, layout.weight_names(self.network))

    def printed(self, digits: int | None = None) -> list[str]:
        options = layout.options_line(self.network, self.has_skip, self.decays[0])
        return [layout.shape_line(self.network), options]

    @r_function
    def summary(self) -> Any:
        return NnetSummary(self)

    @r_function
    def predict(self, newdata: Any = None, type: str = "raw") -> Any:
        """The outputs, or for `type="class"` the name of the likeliest class."""
        wants_class = choose(type, ("raw", "class"), "type") == "class"
        if wants_class and self.targets.levels is None:
            raise RlikeError("inappropriate fit for class: the response was no factor")
        if newdata is None:
            outputs = read_matrix(self.fitted_values).values
        else:
            x, row_names, index = self._new_inputs(newdata)
            outputs = outputs_of(self.network, self.trained.weights, x)
        if wants_class:
            names = text_array([*(self.targets.levels or ()), None])
            return wrap(Atomic(names[predicted_classes(outputs)], "character"))
        if newdata is None:
            return self._by_row(self.trained.fitted)
        return wrap(output_matrix(outputs, self.targets.names, row_names, index))

    def _new_inputs(self, newdata: Any) -> tuple[np.ndarray, pd.Index | None, pd.Index | None]:
        given = matching_matrix(newdata, self.input_names, self.network.inputs, "newdata", False)
        return given.values, given.row_names, given.rows

    def _output_names(self) -> list[str] | None:
        return self.targets.names

    @r_function
    def plot(self, show_weights: bool = True, **graphical: Any) -> None:
        """The network as a diagram, with its weights on the arrows."""
        from rlike.models.nnet.diagram import Diagram, Link, draw_network

        network, first_output = self.network, self.nunits - self.network.outputs
        sizes = [size for size in network[:3] if size]
        places = [(layer, at) for layer, size in enumerate(sizes) for at in range(size)]
        units = np.arange(self.nunits).repeat(np.diff(network.starts))
        links = [
            Link(places[source - 1] if source else None, places[unit - 1], weight)
            for source, unit, weight in zip(network.sources, units, self.trained.weights)
        ]
        inputs = self.input_names or [f"i{at + 1}" for at in range(network.inputs)]
        outputs = self._output_names() or [f"o{at + 1}" for at in range(self.nunits - first_output)]
        draw_network(Diagram(inputs, sizes, outputs, links), show_weights, graphical)


class NnetFormula(Nnet, FormulaFit):
    """What `nnet` returns for a formula."""

    r_class = ("nnet.formula", "nnet")
    component_names = (*Nnet.component_names, "coefnames")
    coding: Coding
    rows: Rows

    @property
    def coefnames(self) -> Any:
        return make_vector(self.input_names)

    def _by_row(self, values: np.ndarray) -> Any:
        return wrap_copy(self.rows.label(output_matrix(values, self.targets.names)))

    def _new_inputs(self, newdata: Any) -> tuple[np.ndarray, pd.Index | None, pd.Index | None]:
        frame = self.blueprint.new_frame(newdata)
        x = self.coding.matrix(frame)
        return x[:, x.shape[1] - self.network.inputs :], frame.rows.names, None

    def _output_names(self) -> list[str]:
        name = self.blueprint.terms.variables[0].name
        return self.targets.names or ([name] if self.network.outputs == 1 else [])

    def printed(self, digits: int | None = None) -> list[str]:
        shape, options = super().printed()
        inputs, output = " ".join(self.input_names or ()), self.blueprint.terms.variables[0].code
        return [shape, f"inputs: {inputs} ", f"output(s): {output} ", options]


class NnetSummary(Result):
    """It has the fit's components, and prints the weights too."""

    r_class = ("summary.nnet",)

    def __init__(self, fit: Nnet) -> None:
        self._fit = fit

    def names(self) -> list[str]:
        return self._fit.names()

    def __getattr__(self, name: str) -> Any:
        return super().__getattr__(name) if name.startswith("_") else getattr(self._fit, name)

    def printed(self, digits: int | None = None) -> list[str]:
        fit = self._fit
        return [*Nnet.printed(fit), *layout.weight_lines(fit.network, fit.trained.weights)]
