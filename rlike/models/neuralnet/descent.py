"""Kernels for backpropagation, and for the rules that turn a gradient into a step.

The resilient rules read only the gradient's signs, so the order of its sums changes no weight.
`descend` also runs uncompiled, around the same kernels, when the activation is a Python function.
"""

import math
from collections.abc import Callable
from typing import Any

import numpy as np
from numba.extending import overload, register_jitable

from rlike.models.neuralnet.records import (
    BACKPROP,
    BLOCK,
    LOGISTIC,
    RPROP_MINUS,
    RPROP_PLUS,
    SMALLEST_RATE,
    Rule,
    Space,
)
from rlike.numerics.compiled import kernel, kernel_with

_DESCENT_MARGIN = 1e-6
_summing_kernel = kernel_with(fastmath={"reassoc", "contract"}, _nrt=False)


def descend(space: Space, rule: Rule, activation: Any, steps: int) -> tuple[int, float, float]:
    """Takes up to `steps` steps from the gradient in `space`; with 0, it takes that gradient.

    Returns the steps taken, the largest slope at the end, and the least such on the way.
    """
    taken, steepest, least = 0, math.inf, math.inf
    while taken < max(steps, 1) and steepest > rule.threshold:
        if steps:
            _step(space, rule)
        space.gradient.fill(0.0)
        for top in range(0, space.units.shape[1], BLOCK):
            _add_block(space, rule, activation, top)
        taken, steepest = taken + 1, _steepest(space)
        least = min(least, steepest)
    return taken, steepest, least


compiled_descend = kernel(descend)


@register_jitable
def _add_block(space: Space, rule: Rule, activation: Any, top: int) -> None:
    bottom, last = min(top + BLOCK, space.units.shape[1]), len(space.firsts) - 2
    for layer in range(1, last + 1):
        _weigh(space, layer, top, bottom)
        if layer < last or not rule.is_linear:
            for unit in range(space.firsts[layer], space.firsts[layer + 1]):
                _activate(activation, space.units[unit, top:bottom], space.slopes[unit])
    _output_errors(space, rule, top, bottom)
    for layer in range(last, 0, -1):
        _pass_back(space, layer, top, bottom)


def _activate(activation: Any, values: np.ndarray, slopes: np.ndarray) -> None:
    """Turns sums into a unit's values, and notes the activation's slope at each."""
    values[:], slopes[: len(values)] = activation(values.copy())


@overload(_activate, jit_options={"error_model": "numpy"}, strict=False)
def _activate_compiled(activation: Any, values: Any, slopes: Any) -> Callable[..., None]:
    def built_in(activation: Any, values: Any, slopes: Any) -> None:
        for row in range(len(values)):
            values[row] = (
                math.exp(-values[row]) if activation == LOGISTIC else math.tanh(values[row])
            )
        for row in range(len(values)):
            value = 1 / (1 + values[row]) if activation == LOGISTIC else values[row]
            values[row] = value
            slopes[row] = value * (1 - value) if activation == LOGISTIC else 1 - value * value

    return built_in


@_summing_kernel
def _weigh(space: Space, layer: int, top: int, bottom: int) -> None:
    at = space.weight_starts[layer]
    for unit in range(space.firsts[layer], space.firsts[layer + 1]):
        sums, bias = space.units[unit, top:bottom], space.weights[at]
        for row in range(len(sums)):
            sums[row] = bias
        for source in range(space.firsts[layer - 1], space.firsts[layer]):
            at += 1
            values, weight = space.units[source, top:bottom], space.weights[at]
            for row in range(len(sums)):
                sums[row] += weight * values[row]
        at += 1


@kernel
def _output_errors(space: Space, rule: Rule, top: int, bottom: int) -> None:
    """The slope of the error in each output's sum."""
    for at in range(len(space.targets)):
        unit = space.firsts[-2] + at
        fitted, targets = space.units[unit, top:bottom], space.targets[at, top:bottom]
        errors, slopes = space.errors[unit], space.slopes[unit]
        for row in range(len(fitted)):
            x, y = fitted[row], targets[row]
            if rule.is_entropy and rule.is_logistic and not rule.is_linear:
                errors[row] = x * (1 - y) - y * (1 - x)
            else:
                error = (1 - y) / (1 - x) - y / x if rule.is_entropy else x - y
                errors[row] = error if rule.is_linear else error * slopes[row]


@_summing_kernel
def _pass_back(space: Space, layer: int, top: int, bottom: int) -> None:
    """Adds the layer's share of the gradient, and works out the errors of the layer below."""
    first, stop, count = space.firsts[layer - 1], space.firsts[layer], bottom - top
    for unit in range(stop, space.firsts[layer + 1]):
        at = space.weight_starts[layer] + (unit - stop) * (stop - first + 1)
        errors, total = space.errors[unit], 0.0
        for row in range(count):
            total += errors[row]
        space.gradient[at] += total
        for source in range(first, stop):
            at += 1
            values, weight, total = space.units[source, top:bottom], space.weights[at], 0.0
            for row in range(count):
                total += errors[row] * values[row]
            space.gradient[at] += total
            below, slopes = space.errors[source], space.slopes[source]
            for row in range(count if layer > 1 else 0):
                below[row] = (below[row] if unit > stop else 0.0) + errors[row] * weight * slopes[
                    row
                ]


@kernel
def _steepest(space: Space) -> float:
    """The largest slope of a free weight, or NaN if any is."""
    steepest = 0.0
    for at in space.free:
        if math.isnan(space.gradient[at]):
            return math.nan
        steepest = max(steepest, abs(space.gradient[at]))
    return steepest


@kernel
def _step(space: Space, rule: Rule) -> None:
    """Riedmiller's rules: a rate grows while its slope keeps its sign, and else shrinks."""
    weights, gradient, rates, signs = space.weights, space.gradient, space.rates, space.signs
    for at in space.free:
        if rule.algorithm == BACKPROP:
            weights[at] -= gradient[at] * rates[at]
            continue
        sign = np.sign(gradient[at])
        if signs[at] * sign > 0:
            rates[at] = min(rates[at] * rule.growth, rule.highest_rate)
        elif signs[at] * sign < 0:
            if rule.algorithm == RPROP_PLUS:  # it takes the last step back, and rests for one
                weights[at], sign = weights[at] + signs[at] * rates[at], 0.0
            rates[at] = max(rates[at] * rule.decline, rule.lowest_rate)
        signs[at] = sign
    if rule.algorithm > RPROP_MINUS:
        _ensure_descent(space, rule)
    for at in space.free:
        weights[at] -= signs[at] * rates[at]


@kernel
def _ensure_descent(space: Space, rule: Rule) -> None:
    """Anastasiadis, Magoulas and Vrahatis (2005): one rate is set to balance all the others."""
    chosen, least, total = -1, math.inf, 0.0
    for at in space.free:
        size = space.rates[at] if rule.algorithm == SMALLEST_RATE else abs(space.gradient[at])
        if space.gradient[at] and size < least:
            chosen, least = at, size
    for at in space.free:
        total += space.rates[at] * space.gradient[at] * (at != chosen)
    if chosen >= 0:
        rate = -(total + _DESCENT_MARGIN) / space.gradient[chosen]
        space.rates[chosen] = min(max(rate, rule.lowest_rate), rule.highest_rate)
