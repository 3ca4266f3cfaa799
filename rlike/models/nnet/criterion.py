"""Kernels for a network's outputs, its fit criterion and the gradient of that.

One changed bit leads the optimiser elsewhere, so every sum keeps R's order. Speed comes from
working on many rows, or on several weights, side by side.
"""

import math

import numpy as np

from rlike.models.nnet.network import ENTROPY, SOFTMAX, SQUARES, Network, Sample
from rlike.numerics.compiled import inner_kernel, kernel

BLOCK = 256
_SATURATION = 15.0
_TINY = 1e-80
_LOSS_OF_NO_CHANCE = 1000.0


@kernel
def forward(network: Network, weights: np.ndarray, units: np.ndarray) -> None:
    """Fills in the hidden units and the outputs."""
    first_output = 1 + network.inputs + network.hidden
    for top in range(0, units.shape[1], BLOCK):
        for unit in range(1 + network.inputs, len(units)):
            sums, first = units[unit, top : top + BLOCK], network.starts[unit]
            bias = weights[first]
            for row in range(len(sums)):
                sums[row] = bias
            for at in range(first + 1, network.starts[unit + 1]):
                source, weight = units[network.sources[at], top:], weights[at]
                for row in range(len(sums) if weight else 0):
                    sums[row] += source[row] * weight
            for row in range(0 if network.is_linear and unit >= first_output else len(sums)):
                sums[row] = _logistic(sums[row])
        if network.criterion == SOFTMAX:
            _share_out(units, first_output, top, min(top + BLOCK, units.shape[1]))


@inner_kernel
def _logistic(x: float) -> float:
    if abs(x) > _SATURATION:
        return 1.0 if x > 0 else 0.0
    return 1 / (1 + math.exp(-x))


@inner_kernel
def _share_out(units: np.ndarray, first: int, top: int, bottom: int) -> None:
    """The softmax function, over the units from `first` on."""
    for row in range(np.uint64(top), np.uint64(bottom)):
        largest, total = -math.inf, 0.0
        for unit in range(np.uint64(first), np.uint64(len(units))):
            largest = max(largest, units[unit, row])
        for unit in range(np.uint64(first), np.uint64(len(units))):
            units[unit, row] = math.exp(units[unit, row] - largest)
            total += units[unit, row]
        for unit in range(np.uint64(first), np.uint64(len(units))):
            units[unit, row] /= total


@inner_kernel
def value_at(network: Network, sample: Sample, weights: np.ndarray) -> float:
    forward(network, weights, sample.units)
    outputs, total, penalty = sample.units[1 + network.inputs + network.hidden :], 0.0, 0.0
    for row in range(outputs.shape[1]):
        case_weight = sample.case_weights[row]
        for at in range(network.outputs):
            fitted, target = outputs[at, row], sample.targets[at, row]
            if network.criterion == SQUARES:
                total += case_weight * ((fitted - target) * (fitted - target))
            elif network.criterion == ENTROPY:
                total += case_weight * (
                    _surprise(fitted, target) + _surprise(1 - fitted, 1 - target)
                )
            elif target > 0 and fitted > 0:
                total -= case_weight * target * math.log(fitted)
            elif target > 0:
                total += case_weight * _LOSS_OF_NO_CHANCE
    for at in range(len(weights)):
        penalty += sample.decays[at] * weights[at] * weights[at]
    return total + penalty


@inner_kernel
def _surprise(chance: float, target: float) -> float:
    return -target * math.log((chance + _TINY) / target) if target > 0 else 0.0


@inner_kernel
def gradient_at(
    network: Network, sample: Sample, weights: np.ndarray, errors: np.ndarray, slopes: np.ndarray
) -> None:
    """The gradient at the weights of the last forward pass. `errors` is space for one block."""
    for at in range(len(weights)):
        slopes[at] = 2 * sample.decays[at] * weights[at]
    for top in range(0, sample.units.shape[1], BLOCK):
        count = min(BLOCK, sample.units.shape[1] - top)
        _output_errors(network, sample, top, count, errors)
        _hidden_errors(network, sample.units, weights, top, count, errors)
        case_weights = sample.case_weights[top:]
        for at in range(network.hidden + network.outputs):
            unit, own = 1 + network.inputs + at, errors[at, :count]
            for row in range(count):
                own[row] *= case_weights[row]
            first, last = network.starts[unit], network.starts[unit + 1] - 1
            while first <= last:
                is_free = sample.is_free[first]
                if is_free:
                    _add_slopes(network.sources, sample.units, top, own, first, last, slopes)
                first += 4 if is_free else 1


@inner_kernel
def _output_errors(
    network: Network, sample: Sample, top: int, count: int, errors: np.ndarray
) -> None:
    totals = errors[-1]
    for row in range(count):
        totals[row] = 0.0 if network.criterion == SOFTMAX else 1.0
    for at in range(network.outputs if network.criterion == SOFTMAX else 0):
        targets = sample.targets[at, top:]
        for row in range(count):
            totals[row] += targets[row]
    for at in range(network.outputs):
        fitted = sample.units[1 + network.inputs + network.hidden + at, top:]
        targets, own = sample.targets[at, top:], errors[network.hidden + at]
        for row in range(count):
            error = totals[row] * fitted[row] - targets[row]
            if network.criterion == SQUARES:
                error = 2 * error * (1.0 if network.is_linear else fitted[row] * (1 - fitted[row]))
            own[row] = error


@inner_kernel
def _hidden_errors(
    network: Network,
    units: np.ndarray,
    weights: np.ndarray,
    top: int,
    count: int,
    errors: np.ndarray,
) -> None:
    first_output = 1 + network.inputs + network.hidden
    for at in range(network.hidden):
        own, values = errors[at], units[1 + network.inputs + at, top:]
        for row in range(count):
            own[row] = 0.0
        for output in range(network.outputs - 1, -1, -1):
            weight = weights[network.starts[first_output + output] + 1 + at]
            passed = errors[network.hidden + output]
            for row in range(count):
                own[row] += passed[row] * weight
        for row in range(count):
            own[row] *= values[row] * (1 - values[row])


@inner_kernel
def _add_slopes(
    sources: np.ndarray,
    units: np.ndarray,
    top: int,
    errors: np.ndarray,
    first: int,
    last: int,
    slopes: np.ndarray,
) -> None:
    """Four weights at once, so that no addition waits for another. Spares repeat the `last`."""
    a, b, c, d = first, min(first + 1, last), min(first + 2, last), min(first + 3, last)
    from_a, from_b = units[sources[a], top:], units[sources[b], top:]
    from_c, from_d = units[sources[c], top:], units[sources[d], top:]
    sum_a, sum_b, sum_c, sum_d = slopes[a], slopes[b], slopes[c], slopes[d]
    for row in range(len(errors)):
        sum_a += errors[row] * from_a[row]
        sum_b += errors[row] * from_b[row]
        sum_c += errors[row] * from_c[row]
        sum_d += errors[row] * from_d[row]
    slopes[a], slopes[b], slopes[c], slopes[d] = sum_a, sum_b, sum_c, sum_d
