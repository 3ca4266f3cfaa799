"""Whether two values are the same, and stopping or warning when something does not hold."""

import sys
from typing import Any

import numpy as np

from rlike.base.classes import atomic_of, attributes, class_, mode
from rlike.base.inputs import parts_of, text_vector, texts_of
from rlike.errors import RlikeError, warn
from rlike.language.arguments import r_function
from rlike.language.calls import capture_call
from rlike.printing.numbers import format_number
from rlike.printing.undefined import is_undefined
from rlike.values.arithmetic import operate
from rlike.values.atomic import Atomic
from rlike.values.checks import one_flag, one_number
from rlike.values.coercion import to_double, to_text
from rlike.values.reading import read
from rlike.values.wrapping import wrap

_TOLERANCE = sys.float_info.epsilon**0.5


@r_function
def identical(x: Any, y: Any) -> bool:
    """R's `identical`: whether `x` and `y` have the same type, values and attributes.

    >>> identical(seq(1, 2), c(1, 2))
    False
    """
    first, second = atomic_of(x), atomic_of(y)
    if first is None or second is None:
        left, right = parts_of(x), parts_of(y)
        if left is None or right is None:
            return x is y
        same = len(left) == len(right) and all(identical(a[1], b[1]) for a, b in zip(left, right))
    else:
        same = first.kind == second.kind and first.values.shape == second.values.shape
        same = same and bool(
            np.all((first.values == second.values) | first.missing() & second.missing())
        )
        if same and first.kind == "double":
            same = np.array_equal(is_undefined(first.values), is_undefined(second.values))
    own, other = (dict(parts_of(attributes(side)) or ()) for side in (x, y))
    return same and own.keys() == other.keys() and all(_same(own[n], other[n]) for n in own)


def _same(first: Any, second: Any) -> bool:
    """`identical` for attributes, which ends the descent at plain text."""
    return first == second if type(first) is type(second) is str else identical(first, second)


@r_function
def all_equal(
    target: Any, current: Any, tolerance: float = _TOLERANCE, *, check_attributes: bool = True
) -> Any:
    """R's `all.equal`: True if `current` is within `tolerance` of `target`, or else what differs.

    The answer is text when they differ, so test it with `isTRUE`. Without `check_attributes`, names
    and dimensions do not count.

    >>> all_equal(1, 1.1)
    'Mean relative difference: 0.1'
    """
    checked = one_flag(check_attributes, "check_attributes")
    found = _differences(target, current, one_number(tolerance, "tolerance", 0), checked)
    return (found[0] if len(found) == 1 else text_vector(found)) if found else True


def _differences(target: Any, current: Any, tolerance: float, checked: bool) -> list[str]:
    if mode(target) != mode(current):
        return [f"Modes: {mode(target)}, {mode(current)}", _classes_differ(target, current)]
    found = _attribute_differences(target, current, tolerance) if checked else []
    first, second = atomic_of(target), atomic_of(current)
    if first is not None and second is not None:
        return found + _value_differences(first.bare(), second.bare(), tolerance)
    left, right = parts_of(target) or [], parts_of(current) or []
    if len(left) != len(right):
        count = min(len(left), len(right))
        found.append(f"Length mismatch: comparison on first {count} components")
    for at, ((name, one), (_, other)) in enumerate(zip(left, right), start=1):
        tag = f'"{name}"' if name else at
        found += [f"Component {tag}: {x}" for x in _differences(one, other, tolerance, checked)]
    return found


def _classes_differ(target: Any, current: Any) -> str:
    first, second = (str(texts_of(class_(x))[0]) for x in (target, current))
    return f"target is {first}, current is {second}".replace(" is integer", " is numeric")


def _attribute_differences(target: Any, current: Any, tolerance: float) -> list[str]:
    own, other = (dict(parts_of(attributes(side)) or ()) for side in (target, current))
    names, found = [side.pop("names", None) for side in (own, other)], []
    if (names[0] is None) != (names[1] is None):
        sides = ("current", "target") if names[0] is None else ("target", "current")
        found.append("names for {} but not for {}".format(*sides))
    elif names[0] is not None:
        found += [f"Names: {text}" for text in _differences(names[0], names[1], tolerance, False)]
    if own.keys() != other.keys():
        return [*found, f"Attributes differ: {_classes_differ(target, current)}"]
    inner = _differences(own, {name: other[name] for name in own}, tolerance, False)
    return found + [f"Attributes: < {text} >" for text in inner]


def _value_differences(target: Atomic, current: Atomic, tolerance: float) -> list[str]:
    if len(target) != len(current):
        sizes = f"({len(target)}, {len(current)}) differ"
        return [f"Numeric: lengths {sizes}" if target.is_numeric else f"Lengths {sizes}"]
    gaps = target.missing(), current.missing()
    if (gaps[0] != gaps[1]).any():
        return [f"'is.NA' value mismatch: {gaps[1].sum()} in current {gaps[0].sum()} in target"]
    if target.kind in ("character", "factor", "logical"):
        count = int((to_text(target) != to_text(current)).sum())
        what = "element" if target.kind == "logical" else "string"
        return [f"{count} {what} mismatch{'es' * (count > 1)}"] if count else []
    first, second = to_double(target), to_double(current)
    if not (unequal := (first != second) & ~gaps[0]).any():
        return []
    with np.errstate(all="ignore"):
        gap, size = np.abs(first - second)[unequal].mean(), np.abs(first[unequal]).mean()
    how = "relative" if np.isfinite(size) and size > tolerance else "absolute"
    gap = gap / size if how == "relative" else gap
    return [] if gap <= tolerance else [f"Mean {how} difference: {format_number(gap)}"]


@r_function
def isTRUE(x: Any) -> bool:
    """R's `isTRUE`: whether `x` is one logical value, and true.

    >>> isTRUE(all_equal(1, 1.1))
    False
    """
    atomic = atomic_of(x)
    return atomic is not None and atomic.kind == "logical" and atomic.bare().values.tolist() == [1]


@r_function
def xor(x: Any, y: Any) -> Any:
    """R's `xor`: where just one of `x` and `y` is true.

    >>> xor(c(True, True), c(True, False))
    [1] FALSE  TRUE
    """
    return wrap(operate("xor", *(operate("!=", read(side), read(0)) for side in (x, y))))


def _joined(values: tuple[Any, ...]) -> str:
    return "".join("NA" if text is None else text for value in values for text in texts_of(value))


@r_function
def stop(*values: Any) -> None:
    """R's `stop`: raises an RlikeError with `values` as its message.

    >>> stop("k is ", 0)
    Traceback (most recent call last):
    rlike.errors.RlikeError: k is 0
    """
    raise RlikeError(_joined(values))


@r_function
def warning(*values: Any) -> None:
    """R's `warning`: gives an RlikeWarning with `values` as its message.

    >>> import warnings
    >>> with warnings.catch_warnings(record=True, action="always") as caught:
    ...     warning("k is ", 0)
    >>> str(caught[0].message)
    'k is 0'
    """
    warn(_joined(values))


@r_function
def message(*values: Any) -> None:
    """R's `message`: writes `values` and a newline to standard error.

    >>> message("fold ", 1)
    """
    print(_joined(values), file=sys.stderr)


@r_function
def stopifnot(*conditions: Any) -> None:
    """R's `stopifnot`: raises an RlikeError unless all of each of `conditions` is true.

    The key of a dict gives its condition's message.

    >>> stopifnot({"k must be positive": 0 > 1})
    Traceback (most recent call last):
    rlike.errors.RlikeError: k must be positive
    """
    for at, condition in enumerate(conditions):
        for text, value in condition.items() if type(condition) is dict else [("", condition)]:
            truth = read(value)
            if truth.kind != "logical" or not (truth.values == 1).all():
                code = capture_call(()).dots[at] or f"condition {at + 1}"
                fault = "are not all TRUE" if truth.values.size > 1 else "is not TRUE"
                raise RlikeError(text or f"{code} {fault}")
