"""The lines that nnet prints."""

from itertools import pairwise

import numpy as np

from rlike.models.nnet.network import ENTROPY, SOFTMAX, Network
from rlike.printing.layout import named_vector_lines
from rlike.printing.numbers import format_number, format_numbers
from rlike.printing.rounding import round_array


def heading_line(count: int, free: int) -> str:
    return f"# weights:  {count}" + f" ({free} variable)" * (free < count)


def trace_lines(stage: str, count: int, value: float, most: int) -> list[str]:
    if stage == "iter":
        return [f"iter{count:4d} value {value:f}"]
    ending = "converged" if count < most else f"stopped after {count} iterations"
    return [f"{stage}  value {value:f} "] + [ending] * (stage == "final")


def shape_line(network: Network) -> str:
    shape = f"{network.inputs}-{network.hidden}-{network.outputs}"
    return f"a {shape} network with {len(network.sources)} weights"


def options_line(network: Network, skip: bool, decay: float) -> str:
    options = {
        " skip-layer connections ": skip,
        " linear output units ": network.is_linear and network.criterion != SOFTMAX,
        " entropy fitting ": network.criterion == ENTROPY,
        " softmax modelling ": network.criterion == SOFTMAX,
        f" decay={format_number(decay)}": decay > 0,
    }
    return "options were -" + "".join(text for text, holds in options.items() if holds)


def weight_names(network: Network) -> list[str]:
    counts = {"i": network.inputs, "h": network.hidden, "o": network.outputs}
    units = ["b", *(f"{kind}{at + 1}" for kind, count in counts.items() for at in range(count))]
    units[-1] = units[-1] if network.outputs > 1 else "o"
    targets = np.arange(len(units)).repeat(np.diff(network.starts)).tolist()
    return [f"{units[a]}->{units[b]}" for a, b in zip(network.sources.tolist(), targets)]


def weight_lines(network: Network, weights: np.ndarray) -> list[str]:
    """A block for each unit's incoming weights."""
    cells, names = format_numbers(round_array(weights, 2)), weight_names(network)
    starts = network.starts[1 + network.inputs :].tolist()
    return [
        line
        for start, stop in pairwise(starts)
        for line in named_vector_lines(cells[start:stop], names[start:stop])
    ]
