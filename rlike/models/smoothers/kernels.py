"""The loops of ksmooth, lowess and density."""

import math

import numpy as np

from rlike.numerics.compiled import kernel, kernel_with
from rlike.numerics.elementary import quick_exp


@kernel
def windows(x: np.ndarray, at: np.ndarray, reach: float) -> tuple[np.ndarray, np.ndarray, int]:
    """The span of the sorted `x` within reach of each sorted point, and their total length."""
    starts, ends = np.empty(len(at), np.intp), np.empty(len(at), np.intp)
    start = end = total = 0
    for point, centre in enumerate(at):
        while start < len(x) and x[start] < centre - reach:
            start += 1
        while end < len(x) and x[end] <= centre + reach:
            end += 1
        starts[point], ends[point], total = start, end, total + end - start
    return starts, ends, total


@kernel
def kernel_means(
    x: np.ndarray, y: np.ndarray, at: np.ndarray, starts: np.ndarray, ends: np.ndarray, sd: float
) -> np.ndarray:
    """The mean of `y` in each window, under a normal kernel, or a box if `sd` is infinite.

    Each row is added to all the windows that hold it: that vectorises, yet keeps R's order of sums.
    """
    totals, masses = np.zeros(len(at)), np.zeros(len(at))
    first, last, rate = 0, 0, 1 / sd
    for row in range(starts[0], ends[-1]):
        while last < len(at) and starts[last] <= row:
            last += 1
        while ends[first] <= row:
            first += 1
        place, value = x[row], y[row]
        if rate == 0:
            for point in range(np.uintp(first), np.uintp(last)):
                totals[point] += value
        else:
            for point in range(np.uintp(first), np.uintp(last)):
                z = (place - at[point]) * rate
                weight = quick_exp(-0.5 * z * z)
                totals[point] += weight * value
                masses[point] += weight
    for point in range(len(at)):
        totals[point] /= masses[point] if rate else ends[point] - starts[point]
    return totals


@kernel_with(fastmath={"reassoc", "contract"})
def _local_line(
    x: np.ndarray, y: np.ndarray, trust: np.ndarray, centre: float, radius: float, spread: float
) -> float:
    """The tricube-weighted line's height at `centre`; NaN if no row has weight."""
    mass = sum_x = sum_xx = sum_y = sum_xy = 0.0
    rate = 1 / radius if radius > 0 else 0.0
    for row in range(len(x)):
        offset = x[row] - centre
        distance = abs(offset)
        share = distance * rate
        weight = 1 - share * share * share
        weight = 1.0 if distance <= 0.001 * radius else weight * weight * weight
        weight = weight * trust[row] if distance <= 0.999 * radius else 0.0
        mass += weight
        sum_x += weight * offset
        sum_xx += weight * offset * offset
        sum_y += weight * y[row]
        sum_xy += weight * offset * y[row]
    mean_x, mean_y = sum_x / mass, sum_y / mass
    variance = sum_xx / mass - mean_x * mean_x
    if variance > (0.001 * spread) ** 2:
        return mean_y - mean_x * (sum_xy / mass - mean_x * mean_y) / variance
    return mean_y


@kernel
def lowess_pass(
    x: np.ndarray, y: np.ndarray, trust: np.ndarray, width: int, delta: float
) -> np.ndarray:
    """Local lines on `width` neighbours at points about `delta` apart, joined by straight lines."""
    count, smooth = len(x), np.empty(len(x))
    start, done, row = 0, -1, 0
    while done < count - 1:
        while start + width < count and x[row] - x[start] > x[start + width] - x[row]:
            start += 1
        end = start + width
        radius = max(x[row] - x[start], x[end - 1] - x[row])
        while end < count and x[end] - x[row] <= 0.999 * radius:
            end += 1
        height = _local_line(
            x[start:end], y[start:end], trust[start:end], x[row], radius, x[count - 1] - x[0]
        )
        smooth[row] = y[row] if math.isnan(height) else height
        for skipped in range(done + 1, row):
            share = (x[skipped] - x[done]) / (x[row] - x[done])
            smooth[skipped] = share * smooth[row] + (1 - share) * smooth[done]
        done, reach = row, x[row] + delta
        while row + 1 < count and x[row + 1] <= reach:
            row += 1
            if x[row] == x[done]:
                smooth[row], done = smooth[done], row
        row = max(row, done + 1)
    return smooth


@kernel
def binned_mass(
    x: np.ndarray, weights: np.ndarray, low: float, step: float, count: int
) -> np.ndarray:
    """Each weight shared between the two nearest of `count` points. One weight may serve all."""
    mass, stride = np.zeros(count + 2), len(weights) > 1
    for row in range(len(x)):
        place = (x[row] - low) / step
        if -1 <= place < count:
            below, weight = np.floor(place), weights[row * stride]
            mass[np.uintp(below + 1)] += weight * (1 - (place - below))
            mass[np.uintp(below + 2)] += weight * (place - below)
    return mass[1:-1]


@kernel
def convolved(mass: np.ndarray, heights: np.ndarray) -> np.ndarray:
    """`mass` spread by the symmetric kernel that has `heights` at lags from 0."""
    reach = len(heights) - 1
    whole, spread = np.empty(2 * reach + 1), np.zeros(len(mass) + 2 * reach)
    for lag in range(reach + 1):
        whole[reach - lag] = whole[reach + lag] = heights[lag]
    for point, weight in enumerate(mass):
        if weight:
            for lag in range(len(whole)):
                spread[np.uintp(point + lag)] += weight * whole[lag]
    return spread[reach : reach + len(mass)]
