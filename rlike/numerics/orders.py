"""The order of rows by one key or several. Ties keep their order.

NumPy sorts plain integers several times faster than it finds any order. So each row becomes one
integer: the leading bits of its keys, and then its position.
"""

from functools import reduce

import numpy as np
import pandas as pd

_FEW = 400
_ALL_BUT_SIGN = 2**63 - 1


def stable_order(key: np.ndarray) -> np.ndarray:
    """Positions from 0 that sort `key`, with NaN last."""
    return key.argsort(kind="stable") if len(key) < _FEW else ordering([key])


def ordering(keys: list[np.ndarray], na_last: bool | None = True) -> np.ndarray:
    """Positions from 0 that sort by the first key, with ties going to the next.

    NaN goes last, or first, or with None is left out.
    """
    numbers, gaps = [], []
    for key in keys:
        if key.dtype == float and np.count_nonzero(absent := np.isnan(key)):
            numbers += [absent == bool(na_last), np.where(absent, 0, key)]
            gaps.append(absent)
        else:
            numbers.append(key)
    positions = np.lexsort(numbers[::-1]) if len(keys[0]) < _FEW else _by_bits(numbers)
    if na_last is None and gaps:
        return positions[~reduce(np.logical_or, gaps)[positions]]
    return positions


def _by_bits(keys: list[np.ndarray]) -> np.ndarray:
    """Rows that the leading bits leave tied are sorted again, by their run and the other bits."""
    positions, leading, rest = _by_leading_bits(keys)
    places, step = None, positions
    while rest and np.count_nonzero(same := leading[1:] == leading[:-1]):
        ranked = rest[0][step]
        if not np.count_nonzero(same & (ranked[1:] != ranked[:-1])):
            del rest[0]  # This key parts none of them, as when doubles simply repeat.
            continue
        follows = np.append(False, same)
        tied = (follows | np.append(same, False)).nonzero()[0]
        runs, rows = (~follows[tied]).astype(np.int64).cumsum(), step[tied]
        places = tied if places is None else places[tied]
        step, leading, rest = _by_leading_bits([runs, *(key[rows] for key in rest)])
        positions[places] = positions[places][step]
    return positions


def _by_leading_bits(keys: list[np.ndarray]) -> tuple[np.ndarray, np.ndarray, list[np.ndarray]]:
    """The order by as many bits as fit, those bits in that order, and the keys' other bits."""
    packed, position_bits = np.arange(len(keys[0]), dtype=np.uint64), len(keys[0]).bit_length()
    room, rest = 64 - position_bits, []
    for at, key in enumerate(keys):
        codes = _from_zero(key)
        room -= int(codes.max()).bit_length()
        if room < 0:
            rest = [codes & (2**-room - 1), *keys[at + 1 :]]
            codes >>= -room
        codes <<= position_bits + max(room, 0)
        packed |= codes
        if rest:
            break
    packed.sort()
    positions = (packed & (2**position_bits - 1)).view(np.int64)
    return positions, np.right_shift(packed, position_bits, out=packed), rest


def _from_zero(key: np.ndarray) -> np.ndarray:
    """New unsigned integers that sort as `key` does."""
    if key.dtype != float or _is_whole(key):
        key = key if key.dtype == np.uint64 else key.astype(np.int64, copy=False)
    elif len(set(key[:_FEW].tolist())) < _FEW / 2:  # The ranks of a few values take few bits.
        codes, distinct = pd.factorize(key)
        key = distinct.argsort().argsort()[codes]
    else:
        key = (key + 0.0).view(np.int64)  # The sum turns -0 into 0.
        flips = key >> 63
        flips &= _ALL_BUT_SIGN
        key ^= flips
    return (key - key.min()).view(np.uint64)


def _is_whole(key: np.ndarray) -> bool:
    """Most keys that are not whole show it at their start."""
    parts = key[:_FEW], key
    return all((np.floor(part) == part).all() for part in parts) and np.abs(key).max() < 2**62
