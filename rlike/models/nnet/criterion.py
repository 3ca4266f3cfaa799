"""Kernels for a network's outputs, its fit criterion and the gradient of that.

One changed bit leads the optimiser elsewhere, so every sum keeps R's order. Speed comes from
working on many rows, or on several weights, side by side.
"""

import math

import numpy as np

from rlike.models.nnet.network import BLOCK, ENTROPY, SOFTMAX, SQUARES, Network, Sample
from rlike.numerics.compiled import inner_kernel, kernel

_SATURATION = 15.0
_TINY = 1e-80
_LOSS_OF_NO_CHANCE = 1000.0


@kernel
def forward(network: Network, weights: np.ndarray, units: np.ndarray, spare: np.ndarray) -> None:
    """Fills in the hidden units and the outputs. `spare` is space for one block of rows."""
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
            if unit < first_output or not network.is_linear:
                _logistic(sums, spare)
        if network.criterion == SOFTMAX:
            _share_out(units, first_output, top, spare)


@inner_kernel
def _logistic(sums: np.ndarray, odds: np.ndarray) -> None:
    for row in range(len(sums)):
        odds[row] = math.exp(-min(max(sums[row], -_SATURATION), _SATURATION))
    for row in range(len(sums)):
        saturated = 1.0 * (sums[row] > 0)
        sums[row] = saturated if abs(sums[row]) > _SATURATION else 1 / (1 + odds[row])


@inner_kernel
def _share_out(units: np.ndarray, first: int, top: int, spare: np.ndarray) -> None:
    """The softmax function over the units from `first` on, for one block of rows."""
    count = min(BLOCK, units.shape[1] - top)
    for unit in range(first, len(units)):
        sums = units[unit, top:]
        for row in range(count):
            spare[row] = max(spare[row], sums[row]) if unit > first else sums[row]
    for unit in range(first, len(units)):
        _exponentiate(units[unit, top : top + count], spare)
    for unit in range(first, len(units)):
        shares = units[unit, top:]
        for row in range(count):
            spare[row] = spare[row] + shares[row] if unit > first else shares[row]
    for unit in range(first, len(units)):
        shares = units[unit, top:]
        for row in range(count):
            shares[row] /= spare[row]


@inner_kernel
def _exponentiate(sums: np.ndarray, largest: np.ndarray) -> None:
    """The C library takes a branch of its own for 0, which would be guessed wrongly: avoid it."""
    for row in range(len(sums)):
        is_top = sums[row] == largest[row]
        sums[row] = math.exp(sums[row] - largest[row] - is_top) * (1 - is_top) + is_top


@inner_kernel
def value_at(network: Network, sample: Sample, weights: np.ndarray) -> float:
    forward(network, weights, sample.units, sample.spare)
    outputs, total, penalty = sample.units[1 + network.inputs + network.hidden :], 0.0, 0.0
    for row in range(outputs.shape[1]):
        case_weight = sample.case_weights[row]
        sole = sample.sole_classes[row]
        for at in range(max(sole, 0), sole + 1 if sole >= 0 else network.outputs):
            fitted, target = outputs[at, row], sample.targets[at, row]
            if network.criterion == SQUARES:
                total += case_weight * ((fitted - target) * (fitted - target))
            elif network.criterion == ENTROPY:
                total += case_weight * _cross_entropy(fitted, target)
            elif target > 0 and fitted > 0:
                total -= case_weight * target * math.log(fitted)
            elif target > 0:
                total += case_weight * _LOSS_OF_NO_CHANCE
    for at in range(len(weights)):
        penalty += sample.decays[at] * weights[at] * weights[at]
    return total + penalty


@inner_kernel
def _cross_entropy(chance: float, target: float) -> float:
    """Less the target's own entropy."""
    if not target * (1 - target):
        return -math.log(target * chance + (1 - target) * (1 - chance) + _TINY)
    loss = -target * math.log((chance + _TINY) / target) if target > 0 else 0.0
    if target < 1:
        loss -= (1 - target) * math.log((1 - chance + _TINY) / (1 - target))
    return loss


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
