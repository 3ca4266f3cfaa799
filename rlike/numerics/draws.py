"""Arrays of draws from R's random stream, by Python for a few and by a kernel for many."""

import functools
import math
from collections.abc import Callable
from typing import Any

import numpy as np

from rlike.numerics import stream, variates, weighted_picks
from rlike.numerics.count_variates import POISSON_TABLE
from rlike.numerics.normal_quantile import normal_quantiles

Loop = Callable[..., None]

# NumPy draws about this many normals in the time of one step of a Python loop.
_NORMALS_A_STEP = 4
_ALIASES_ABOVE = 200
_BLOCK = 1024
_GUIDE_CELLS = 4096


def fill(loop: Loop, out: np.ndarray, *parameters: Any, steps: int = 0) -> np.ndarray:
    """`out`, filled by one of the loops of `variates` and its siblings.

    Each parameter is an array, or one number.
    """
    arrays = [np.array(each, ndmin=1, copy=None) for each in parameters]
    if stream.kernels_pay(steps or len(out)):
        stream.run_on_state(_compiled(loop), out, *arrays)
        return out
    with np.errstate(all="ignore"):
        loop(stream.next_uniform, out, *[each.tolist() for each in arrays])
    return out


@functools.cache
def _compiled(loop: Loop) -> Loop:
    from rlike.numerics.variate_kernels import compiled

    return compiled(loop)


def normals(count: int) -> np.ndarray:
    if stream.kernels_pay(count // _NORMALS_A_STEP):
        out, scratch = np.empty(count), (np.empty(_BLOCK), np.empty(_BLOCK, np.intp))
        stream.run_on_state(_compiled(variates.normals), out, *scratch)
        return out
    pairs, steps = stream.uniforms(2 * count), variates.COARSE_STEPS
    return normal_quantiles((np.floor(steps * pairs[::2]) + pairs[1::2]) / steps)


def small_poissons(count: int, mean: float) -> np.ndarray:
    """`count_variates.poissons` for one mean that it would invert, from one table for all."""
    ratios = np.concatenate([[math.exp(-mean)], mean / np.arange(1, POISSON_TABLE)])
    counts = _passed(ratios.cumprod().cumsum(), stream.uniforms(count))
    if counts.max(initial=0) < POISSON_TABLE:
        return counts
    kept = counts[counts < POISSON_TABLE]
    return np.append(kept, small_poissons(count - len(kept), mean))


def draw_weighted(weights: np.ndarray, size: int, replace: bool) -> np.ndarray:
    """R's `sample(prob=)`, as positions from 0. Enough of the weights must be positive."""
    chances = weights / weights.cumsum()[-1]  # `sum` adds in pairs, and so rounds otherwise
    if replace and np.count_nonzero(len(chances) * chances > 0.1) > _ALIASES_ABOVE:
        return fill(weighted_picks.alias_picks, np.empty(size, np.int64), *_alias_table(chances))
    items = _descending_order(chances)
    if replace or size == 1:
        return items[_passed(chances[items].cumsum()[:-1], stream.uniforms(size))]
    picks, steps = np.empty(size, np.int64), size * len(items) // 40
    return items[fill(weighted_picks.distinct_picks, picks, chances[items], steps=steps)]


def _passed(totals: np.ndarray, uniforms: np.ndarray) -> np.ndarray:
    """How many of the rising totals each uniform is above."""
    if len(uniforms) < 4 * _GUIDE_CELLS:
        return totals.searchsorted(uniforms)
    # Only the uniforms that share one of these equal cells with a total need a search.
    at_edges = totals.searchsorted(np.arange(_GUIDE_CELLS + 1) / _GUIDE_CELLS)
    guide = np.where(at_edges[:-1] == at_edges[1:], at_edges[1:], -1)
    counts = np.multiply(uniforms, _GUIDE_CELLS, np.empty(len(uniforms), np.intp), casting="unsafe")
    guide.take(counts, out=counts, mode="clip")
    unsettled = np.flatnonzero(counts < 0)
    counts[unsettled] = totals.searchsorted(uniforms[unsettled])
    return counts


def _descending_order(chances: np.ndarray) -> np.ndarray:
    items = (-chances).argsort()
    ranked = chances[items]
    if np.count_nonzero(ranked[1:] == ranked[:-1]):
        items = np.arange(len(chances))
        _rearrange(weighted_picks.sort_descending, [chances.copy(), items])
    return items


def _alias_table(chances: np.ndarray) -> tuple[np.ndarray, np.ndarray]:
    heights, aliases = chances * len(chances), np.arange(len(chances))
    short, tall = np.flatnonzero(heights < 1), np.flatnonzero(heights >= 1)
    if len(short) and len(tall):
        line = np.concatenate([short, tall[::-1]])
        _rearrange(weighted_picks.pair_aliases, [heights, line, aliases], len(short))
    return heights, aliases


def _rearrange(loop: Loop, arrays: list[np.ndarray], *numbers: int) -> None:
    """Runs a loop that draws nothing and changes `arrays` in place."""
    if stream.kernels_pay(len(arrays[0])):
        _compiled(loop)(*arrays, *numbers)
    else:
        loop(*map(memoryview, arrays), *numbers)  # type: ignore[arg-type]
