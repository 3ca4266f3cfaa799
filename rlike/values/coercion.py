"""Changes between R's types: to text, to numbers, to a factor, and to a type that several share."""

import re
from collections.abc import Sequence

import numpy as np
import pandas as pd

from rlike.errors import warn
from rlike.numerics.collation import collation_order
from rlike.printing.full_digits import number_texts
from rlike.printing.undefined import UNDEFINED, is_undefined, marked_number
from rlike.values.atomic import Atomic, Kind, has_gaps, label_texts, labels, text_array

_BY_WIDTH: tuple[Kind, ...] = ("logical", "integer", "double", "date", "character")
_FEW = 50
_SAMPLE = 1000
_NUMBER = re.compile(
    r"\s*[-+]?(?:(?:\d+\.?\d*|\.\d+)(?:e[-+]?\d+)?|inf(?:inity)?|nan)\s*", re.IGNORECASE | re.ASCII
)


def to_text(atomic: Atomic) -> np.ndarray:
    """R's `as.character`, in the same shape, with None for missing."""
    if atomic.kind == "character":
        return atomic.values
    if atomic.kind == "factor":
        return text_array([*atomic.levels, None])[atomic.values]
    if atomic.values.size <= _FEW and not atomic.missing().any():
        texts = text_array(present_texts(atomic.values.ravel(), atomic.kind))
        return texts.reshape(atomic.values.shape)
    codes, distinct = distinct_values(atomic)
    texts = text_array([*present_texts(distinct, atomic.kind), None])
    return texts[codes].reshape(atomic.values.shape, order="F")


def present_texts(present: np.ndarray, kind: Kind) -> list[str]:
    """`to_text` of bare values, none of them NA."""
    if kind == "character":
        return present.tolist()
    if kind == "logical":
        return ["TRUE" if truth else "FALSE" for truth in present.tolist()]
    if kind == "integer":
        return list(map(str, present.astype(np.int64, copy=False).tolist()))
    if kind == "date":
        return label_texts(pd.DatetimeIndex(to_datetimes(present)))
    texts = number_texts(present)
    # Where R's count of digits is one too many, `as.character` alone drops the zeros it leaves.
    return [re.sub(r"\.?0+e", "e", text) for text in texts] if "0e" in "".join(texts) else texts


def to_datetimes(days: np.ndarray) -> np.ndarray:
    seconds = np.where(np.abs(days) < 1e12, np.rint(days * 86_400), np.nan)
    return seconds.astype("timedelta64[s]") + np.datetime64(0, "s")


def looks_like_number(text: str) -> bool:
    return _NUMBER.fullmatch(text) is not None


def to_double(atomic: Atomic) -> np.ndarray:
    """R's `as.numeric`, in the same shape: a factor gives its codes, and text is parsed."""
    if atomic.is_numeric:
        return atomic.values.astype(float, copy=False)
    if atomic.kind == "factor":
        return np.where(atomic.values < 0, np.nan, atomic.values + 1.0)
    codes, distinct = factorize(atomic.values.ravel())
    parsed = np.array([*map(_parsed, distinct.tolist()), np.nan])
    unread = distinct[np.isnan(parsed[:-1])].tolist()
    if any(not looks_like_number(text) and text.strip() for text in unread):
        warn("NAs introduced by coercion")
    return parsed[codes].reshape(atomic.values.shape)


def _parsed(text: str) -> float:
    """Python reads what R does, but for `1_000` and the digits of other scripts."""
    if not text.isascii() or "_" in text:
        return np.nan
    try:
        return marked_number(float(text))
    except ValueError:
        return np.nan


def repeats_often(texts: np.ndarray) -> bool:
    """Whether a sample says that it pays to work on the distinct values of a long vector alone."""
    sample = texts[:: len(texts) // _SAMPLE + 1].tolist()
    return len(set(sample)) < 0.9 * len(sample)


def factorize(values: np.ndarray) -> tuple[np.ndarray, np.ndarray]:
    """pandas' `factorize`, made faster for a long vector that repeats a few values."""
    if len(values) < 10 * _SAMPLE:
        return pd.factorize(values)
    if values.dtype != object:
        return pd.factorize(values, size_hint=_SAMPLE)
    # Repeated text is mostly the same few objects, and their addresses hash much faster.
    addresses = np.frombuffer(np.ascontiguousarray(values).data, np.intp)
    if len(pd.unique(addresses[:: len(values) // _SAMPLE])) > _SAMPLE / 2:
        return pd.factorize(values)
    objects, distinct = pd.factorize(addresses, size_hint=_SAMPLE)
    for reach in (_SAMPLE, len(values)):
        if objects[:reach].max() == len(distinct) - 1:
            break
    examples = np.empty(len(distinct), np.intp)
    examples[objects[:reach]] = np.arange(reach)
    codes, texts = pd.factorize(values[examples])
    return objects if len(texts) == len(distinct) else codes[objects], texts


def distinct_values(atomic: Atomic) -> tuple[np.ndarray, np.ndarray]:
    """`factorize` down the columns, where NA has the code -1 and R's NaN is a value."""
    values = atomic.values.ravel(order="F")
    codes, distinct = factorize(values)
    if atomic.kind == "double" and has_gaps(codes) and (undefined := is_undefined(values)).any():
        return np.where(undefined, len(distinct), codes), np.append(distinct, UNDEFINED)
    return codes, distinct


def to_factor(atomic: Atomic) -> Atomic:
    """R's `as.factor`: the levels are the distinct values, sorted."""
    if atomic.kind == "factor":
        return atomic
    factor = sorted_factor(*distinct_values(atomic), atomic.kind)
    factor.names, factor.rows = atomic.names if atomic.values.ndim == 1 else (), atomic.rows
    return factor


def sorted_factor(codes: np.ndarray, distinct: np.ndarray, kind: Kind) -> Atomic:
    """`to_factor` of values that are already coded."""
    order = collation_order(distinct.tolist()) if kind == "character" else np.argsort(distinct)
    texts = present_texts(distinct[order], kind)
    ranks = np.full(len(texts) + 1, -1)
    ranks[order] = np.arange(len(texts))
    # Doubles that agree to 15 digits share one level.
    levels = tuple(dict.fromkeys(texts) if kind in ("double", "date") else texts)
    if len(levels) < len(texts):
        ranks = recode(ranks, texts, levels)
    return Atomic(ranks[codes], "factor", (), levels)


def as_categories(vector: Atomic) -> Atomic:
    """A factor, unless it is one, whose levels come in the order in which the values first do."""
    if vector.kind == "factor":
        return vector
    codes, distinct = factorize(to_text(vector))
    return Atomic(codes, "factor", (), tuple(distinct.tolist()))


def recode(codes: np.ndarray, levels: Sequence[str], new_levels: Sequence[str]) -> np.ndarray:
    """Codes for the same labels under `new_levels`; -1 where a label is not among them."""
    position = {level: at for at, level in enumerate(new_levels)}
    return np.array([*(position.get(level, -1) for level in levels), -1], np.intp)[codes]


def drop_unused_levels(factor: Atomic) -> Atomic:
    used = np.bincount(factor.values + 1, minlength=len(factor.levels) + 1)[1:] > 0
    if used.all():
        return factor
    levels = tuple(level for level, is_used in zip(factor.levels, used) if is_used)
    return factor.but(values=recode(factor.values, factor.levels, levels), levels=levels)


def is_bare_na(atomic: Atomic) -> bool:
    """`NA` by itself takes on the type of whatever it meets."""
    return atomic.scalar and atomic.values.dtype == float and bool(np.isnan(atomic.values[0]))


def unify(parts: Sequence[Atomic]) -> list[Atomic]:
    """The parts in the narrowest type that holds them all. Factors pool their levels."""
    typed = [part for part in parts if not is_bare_na(part)] or parts
    kinds = {part.kind for part in typed}
    if kinds == {"factor"}:
        levels = tuple(dict.fromkeys(level for part in typed for level in part.levels))
        ordered = all(part.ordered and part.levels == levels for part in typed)
        return [_under_levels(to_factor(part), levels, ordered) for part in parts]
    kind = max(("integer" if each == "factor" else each for each in kinds), key=_BY_WIDTH.index)
    return [part if part.kind == kind else convert(part, kind) for part in parts]


def _under_levels(factor: Atomic, levels: tuple[str, ...], ordered: bool) -> Atomic:
    codes = recode(factor.values, factor.levels, levels)
    return factor.but(values=codes, levels=levels, ordered=ordered)


def convert(atomic: Atomic, kind: Kind) -> Atomic:
    """Widens to `kind`. As in R's `c` and `cbind`, a factor gives its codes."""
    if atomic.kind == "factor":
        atomic = atomic.holding(to_double(atomic), "integer")
    if kind == "character":
        return atomic.holding(to_text(atomic), kind)
    whole = kind == "integer" and not atomic.missing().any()
    return atomic.holding(atomic.values.astype(np.int64 if whole else float, copy=False), kind)


def concatenate(parts: Sequence[Atomic]) -> Atomic:
    """R's `c` on values that already carry the names they should have."""
    if not parts:
        return Atomic(np.empty(0), "double")
    parts = unify(parts)
    values = np.concatenate([part.values.ravel(order="F") for part in parts])
    joined = Atomic(values, parts[0].kind, (), parts[0].levels, parts[0].ordered)
    names = [part.names_of() if part.values.ndim == 1 else None for part in parts]
    if any(each is not None for each in names):
        texts: list[str] = []
        for part, each in zip(parts, names):
            texts += [""] * part.values.size if each is None else label_texts(each)
        joined.names = (labels(texts),)
    joined.positions = all(part.positions for part in parts)
    return joined
