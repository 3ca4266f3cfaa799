"""Factors: making them, and changing their levels."""

from functools import reduce
from typing import Any

import numpy as np
import pandas as pd

from rlike.base.inputs import frame_of, items_of, parts_of, texts_of
from rlike.errors import RlikeError, did_you_mean, listing
from rlike.language.arguments import r_function
from rlike.numerics.limits import check_cells
from rlike.values.atomic import Atomic, text_array
from rlike.values.checks import one_flag, one_integer
from rlike.values.coercion import drop_unused_levels, recode, to_factor
from rlike.values.frames import frame_columns, make_frame
from rlike.values.reading import read, read_factor
from rlike.values.scalars import NA, Integer
from rlike.values.wrapping import wrap, wrap_copy


def with_levels(factor: Atomic, levels: tuple[str, ...]) -> Atomic:
    """The same labels under other levels; a label that is not among them becomes missing."""
    return factor.but(values=recode(factor.values, factor.levels, levels), levels=levels)


def _texts(value: Any, what: str) -> list[str]:
    return [text for text in texts_of(value, what) if text is not None]


@r_function
def factor(
    x: Any, levels: Any = None, labels: Any = None, exclude: Any = NA, ordered: bool | None = None
) -> Any:
    """R's `factor`: the values of `x` as categories.

    Args:
        x: The values.
        levels: The categories in order; by default the distinct values, sorted.
        labels: New names for the levels. Levels given the same name merge.
        exclude: Values to treat as missing. NA must be among them if `x` has any.
        ordered: Whether the levels have an order.

    >>> factor(c(0, 1, 1), labels=c("No", "Yes"))
    [1] No  Yes Yes
    Levels: No Yes
    """
    made = read_factor(x)
    if not pd.api.types.is_string_dtype(getattr(x, "dtype", None)):
        made = drop_unused_levels(made)
    wanted = made.levels if levels is None else _texts(levels, "levels")
    if len(set(wanted)) < len(wanted):
        raise RlikeError(f"a factor level is duplicated in 'levels': {listing(wanted)}")
    excluded = {None} if exclude is NA else set(texts_of(exclude, "exclude"))
    if None not in excluded and (
        made.missing().any() if levels is None else None in texts_of(levels)
    ):
        raise RlikeError(
            "R would make NA a level, as 'exclude' lacks it, and a factor here cannot have that "
            "level: add NA to 'exclude', or name it first, as by ifelse(is_na(x), \"none\", x)"
        )
    if (kept := tuple(level for level in wanted if level not in excluded)) != made.levels:
        made = with_levels(made, kept)
    if labels is not None:
        made = relabelled(made, _texts(labels, "labels"))
    is_ordered = made.ordered if ordered is None else one_flag(ordered, "ordered")
    return wrap(made.but(ordered=is_ordered, attributes=None))


def relabelled(factor: Atomic, names: list[str]) -> Atomic:
    count = len(factor.levels)
    if len(names) == 1 < count:
        names = [f"{names[0]}{at + 1}" for at in range(count)]
    if len(names) != count:
        raise RlikeError(f"invalid 'labels'; length {len(names)} should be 1 or {count}")
    return with_levels(factor.but(levels=tuple(names)), tuple(dict.fromkeys(names)))


@r_function
def ordered(x: Any, levels: Any = None, labels: Any = None) -> Any:
    """R's `ordered`: a factor of `x` whose `levels` have an order, renamed by `labels`.

    >>> ordered(c("M", "S"), levels=c("S", "M"))
    [1] M S
    Levels: S < M
    """
    return factor(x, levels, labels, ordered=True)


@r_function
def as_factor(x: Any) -> Any:
    """R's `as.factor`: `x` as a factor. Unlike `factor`, it keeps unused levels.

    >>> as_factor(c(4, 6, 4))
    [1] 4 6 4
    Levels: 4 6
    """
    return wrap_copy(read_factor(x))


@r_function
def as_ordered(x: Any) -> Any:
    """R's `as.ordered`: `x` as a factor whose levels have an order.

    >>> as_ordered(c(2, 1))
    [1] 2 1
    Levels: 1 < 2
    """
    given = read_factor(x)
    return wrap_copy(given) if given.ordered else factor(given, ordered=True)


@r_function
def levels(x: Any) -> Any:
    """R's `levels`: the categories of the factor `x`, or None for anything else.

    >>> levels(factor(c("b", "A", "a")))
    [1] "a" "A" "b"
    """
    if frame_of(x) is not None or items_of(x) is not None or (atomic := read(x)).kind != "factor":
        return None
    return wrap(Atomic(text_array(atomic.levels), "character"))


@r_function
def nlevels(x: Any) -> int:
    """R's `nlevels`: how many levels the factor `x` has; 0 for anything else.

    >>> nlevels(data("iris").Species)
    3
    """
    return Integer(0 if (found := levels(x)) is None else len(found))


@r_function
def set_levels(x: Any, value: Any) -> Any:
    """R's `levels(x) <- value`: a copy of the factor `x` with its levels renamed, in their order.

    Levels given the same name merge. A dict maps each new name to the old ones that it replaces.

    >>> set_levels(factor(c(0, 1)), c("No", "Yes"))
    [1] No  Yes
    Levels: No Yes
    """
    if (given := read(x)).kind != "factor":
        raise RlikeError("only a factor has levels: make one with factor(x, labels=...)")
    if (groups := items_of(value)) is not None:
        renamed = {old: new for new, olds in groups for old in _texts(olds, "value")}
        names, wanted = [renamed.get(old) for old in given.levels], [new for new, _ in groups]
    elif len(names := texts_of(value, "value")) < len(given.levels):
        raise RlikeError(f"number of levels differs: {len(names)} names for {len(given.levels)}")
    else:
        wanted = [name for name in names if name is not None]
    return wrap(with_levels(given.but(levels=tuple(names)), tuple(dict.fromkeys(wanted))))


@r_function
def droplevels(x: Any) -> Any:
    """R's `droplevels`: the factor `x`, or each factor of a frame, without its unused levels.

    >>> droplevels(factor("a", levels=c("a", "b")))
    [1] a
    Levels: a
    """
    if (frame := frame_of(x)) is not None:
        columns = frame_columns(frame)
        dropped = [(n, factor(v) if v.kind == "factor" else v) for n, v in columns]
        return make_frame(dropped, frame.index)
    if read(x).kind != "factor":
        raise RlikeError("droplevels() needs a factor or a frame")
    return factor(x)


@r_function
def gl(n: int, k: int, length: int | None = None, labels: Any = None, ordered: bool = False) -> Any:
    """R's `gl`: a factor of `n` levels, each `k` times in turn, repeated up to `length`.

    `labels` names the levels, and `ordered` gives them an order.

    >>> gl(2, 2, labels=c("lo", "hi"))
    [1] lo lo hi hi
    Levels: lo hi
    """
    count, run = one_integer(n, "n", 1), one_integer(k, "k", 1)
    size = count * run if length is None else one_integer(length, "length", 0)
    check_cells(max(size, 100.0 * count), "the factor")
    numbers = tuple(map(str, range(1, count + 1)))
    made = Atomic(
        np.arange(size) // run % count, "factor", (), numbers, one_flag(ordered, "ordered")
    )
    return wrap(made if labels is None else relabelled(made, _texts(labels, "labels")))


@r_function
def relevel(x: Any, ref: Any) -> Any:
    """R's `relevel`: makes `ref`, a level or its position, the first level of the factor `x`.

    >>> levels(relevel(factor(c("a", "b")), ref="b"))
    [1] "b" "a"
    """
    given, wanted = read(x), read(ref, "ref")
    if given.kind != "factor" or given.ordered:
        raise RlikeError("'relevel' only for (unordered) factors: wrap text or numbers in factor()")
    if wanted.is_numeric:
        first = given.levels[one_integer(ref, "ref", 1, len(given.levels)) - 1]
    elif (first := " ".join(_texts(ref, "ref"))) not in given.levels:
        hint = did_you_mean(first, given.levels) or f" They are: {listing(given.levels)}."
        raise RlikeError(f"'{first}' must be an existing level.{hint}")
    others = (level for level in given.levels if level != first)
    return wrap(with_levels(given, (first, *others)).but(attributes=None))


@r_function
def interaction(*factors: Any, drop: bool = False, sep: str = ".") -> Any:
    """R's `interaction`: a level for each combination of `factors`, their names joined by `sep`.

    `drop` leaves out the combinations that do not occur.

    >>> interaction(c("a", "b"), c(1, 1))
    [1] a.1 b.1
    Levels: a.1 b.1
    """
    if len(factors) == 1 and (listed := parts_of(factors[0])) is not None:
        factors = tuple(each for _, each in listed)
    return wrap_copy(crossing([read(each).bare() for each in factors], drop, sep))


def crossing(vectors: list[Atomic], drop: Any = False, sep: str = ".") -> Atomic:
    """`interaction` before it is wrapped."""
    parts = [to_factor(vector) for vector in vectors]
    if len({len(part) for part in parts}) != 1:
        raise RlikeError("interaction() needs one or more factors of the same length")

    def crossed(fast: Atomic, slow: Atomic) -> Atomic:
        check_cells(100.0 * len(fast.levels) * len(slow.levels), "the levels of interaction()")
        names = tuple(f"{first}{sep}{second}" for second in slow.levels for first in fast.levels)
        codes = fast.values + len(fast.levels) * slow.values
        both = Atomic(np.where(fast.missing() | slow.missing(), -1, codes), "factor", (), names)
        return with_levels(both, tuple(dict.fromkeys(names)))

    made = reduce(crossed, parts)
    return drop_unused_levels(made) if one_flag(drop, "drop") else made
