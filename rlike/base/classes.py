"""What kind of thing a value is, and its attributes."""

from typing import Any

import numpy as np

from rlike.base.factors import levels
from rlike.base.inputs import frame_of, items_of, one_text, parts_of, shaped, text_vector, texts_of
from rlike.base.naming import dimnames, names, rownames
from rlike.base.shapes import dim
from rlike.errors import RlikeError
from rlike.language.arguments import r_function
from rlike.language.calls import Call
from rlike.values.atomic import Atomic
from rlike.values.coercion import convert
from rlike.values.containers import Array
from rlike.values.frames import is_frame
from rlike.values.reading import read
from rlike.values.results import Result, RList
from rlike.values.wrapping import wrap_copy

_CLASSES = {"double": "numeric", "date": "Date"}
_TYPES = {"factor": "integer", "date": "double"}
_MODES = {"integer": "numeric", "double": "numeric", "closure": "function", "language": "call"}


def atomic_of(x: Any) -> Atomic | None:
    """`x` if it is a vector, matrix or table; None for NULL, code, a list or a frame."""
    if x is None or callable(x) or isinstance(x, Call):
        return None
    if frame_of(x) is not None or items_of(x) is not None:
        return None
    return shaped(read(x))


def own_classes(x: Any) -> tuple[str, ...]:
    """The class attribute, which plain vectors, matrices and lists lack."""
    if isinstance(x, Result):
        return () if x.r_class == ("list",) else x.r_class
    if (atomic := atomic_of(x)) is None:
        return ("data.frame",) if is_frame(x) else ()
    if atomic.sparse:
        return ("lgCMatrix" if atomic.kind == "logical" else "dgCMatrix",)
    attributes = atomic.attributes or {}
    if (given := attributes.get("class", attributes.get(".class"))) is not None:
        return tuple(texts_of(given))
    if atomic.kind == "factor":
        return ("ordered", "factor") if atomic.ordered else ("factor",)
    return ("table",) if atomic.table else ("Date",) if atomic.kind == "date" else ()


def _classes(x: Any) -> tuple[str, ...]:
    if found := own_classes(x):
        return found
    if (atomic := atomic_of(x)) is None:
        return (mode(x),)
    by_dimensions = {1: (_CLASSES.get(atomic.kind, atomic.kind),), 2: ("matrix", "array")}
    return by_dimensions.get(atomic.values.ndim, ("array",))


@r_function
def class_(x: Any) -> Any:
    """R's `class` of `x`.

    >>> class_(diag(2))
    [1] "matrix" "array"
    """
    found = _classes(x)
    return found[0] if len(found) == 1 else text_vector(found)


@r_function
def inherits(x: Any, what: Any) -> bool:
    """R's `inherits`: whether `x` has any of the classes in `what`.

    >>> inherits(data("cars"), "data.frame")
    True
    """
    return not set(_classes(x)).isdisjoint(texts_of(what, "what"))


@r_function
def typeof(x: Any) -> str:
    """R's `typeof`: how `x` is stored.

    >>> typeof(factor("a"))
    'integer'
    """
    if (atomic := atomic_of(x)) is None:
        if isinstance(x, Call) or "formula" in own_classes(x):
            return "language"
        return "NULL" if x is None else "closure" if callable(x) else "list"
    return "S4" if atomic.sparse else _TYPES.get(atomic.kind, atomic.kind)


@r_function
def mode(x: Any) -> str:
    """R's `mode`: the type of `x`, with integers and doubles both "numeric".

    >>> mode(seq(1, 3))
    'numeric'
    """
    stored = typeof(x)
    return _MODES.get(stored, stored)


def _kind(x: Any) -> str:
    return "" if (atomic := atomic_of(x)) is None else atomic.kind


@r_function
def is_numeric(x: Any) -> bool:
    """R's `is.numeric`: whether `x` holds integers or doubles.

    >>> is_numeric(factor(1))
    False
    """
    return _kind(x) in ("integer", "double")


@r_function
def is_integer(x: Any) -> bool:
    """R's `is.integer`: whether `x` is stored as integers. As in R, a literal such as 1 is not.

    >>> is_integer(seq(1, 3))
    True
    """
    return _kind(x) == "integer"


@r_function
def is_double(x: Any) -> bool:
    """R's `is.double`: whether `x` is stored as doubles.

    >>> is_double(c(1, 2))
    True
    """
    return typeof(x) == "double"


@r_function
def is_character(x: Any) -> bool:
    """R's `is.character`: whether `x` holds text.

    >>> is_character("a")
    True
    """
    return _kind(x) == "character"


@r_function
def is_logical(x: Any) -> bool:
    """R's `is.logical`: whether `x` holds truth values.

    >>> is_logical(c(1, 2) > 1)
    True
    """
    return _kind(x) == "logical"


@r_function
def is_factor(x: Any) -> bool:
    """R's `is.factor`: whether `x` is a factor.

    >>> is_factor(data("iris").Species)
    True
    """
    return _kind(x) == "factor"


@r_function
def is_ordered(x: Any) -> bool:
    """R's `is.ordered`: whether `x` is a factor whose levels have an order.

    >>> is_ordered(factor("a"))
    False
    """
    return "ordered" in own_classes(x)


@r_function
def is_matrix(x: Any) -> bool:
    """R's `is.matrix`: whether `x` is a matrix or a two-way table.

    >>> is_matrix(data("cars"))
    False
    """
    return (atomic := atomic_of(x)) is not None and atomic.values.ndim == 2


@r_function
def is_data_frame(x: Any) -> bool:
    """R's `is.data.frame`: whether `x` is a data frame.

    >>> is_data_frame(data("cars"))
    True
    """
    return frame_of(x) is not None


@r_function
def is_list(x: Any) -> bool:
    """R's `is.list`: whether `x` is a list, a fit or a frame.

    >>> is_list(dict(a=1))
    True
    """
    return typeof(x) == "list"


@r_function
def is_vector(x: Any) -> bool:
    """R's `is.vector`: whether `x` is a vector or list with no attribute but names.

    >>> is_vector(factor("a"))
    False
    """
    return mode(x) not in ("NULL", "function") and not {name for name, _ in _attributes(x)} - {
        "names"
    }


@r_function
def is_function(x: Any) -> bool:
    """R's `is.function`: whether `x` can be called.

    >>> is_function(mean)
    True
    """
    return callable(x)


@r_function
def is_null(x: Any) -> bool:
    """R's `is.null`: whether `x` is None.

    >>> is_null(names(c(1, 2)))
    True
    """
    return x is None


def _attributes(x: Any) -> list[tuple[str, Any]]:
    if x is None or callable(x):
        return []
    atomic, classes = atomic_of(x), own_classes(x)
    if atomic is None:
        frame = frame_of(x)
        is_counted = frame is not None and frame.index.dtype.kind == "i"
        rows = (
            np.array(frame.index).view(Array) if frame is not None and is_counted else rownames(x)
        )
        found = {"names": names(x), "row.names": rows, "class": class_(x) if classes else None}
    else:
        found = (
            {"dim": dim(x), "dimnames": dimnames(x)} if dim(x) is not None else {"names": names(x)}
        )
        found |= {"levels": levels(x), "class": class_(x) if classes else None}
        found |= {name: v for name, v in (atomic.attributes or {}).items() if name[0] != "."}
    found |= {name: x[name] for name in getattr(type(x), "attribute_names", ())}
    return [(name, value) for name, value in found.items() if value is not None]


@r_function
def attributes(x: Any) -> Any:
    """R's `attributes`: a list of all that `x` carries beside its values, or None.

    >>> attributes(diag(2)).dim
    [1] 2 2
    """
    return RList(found) if (found := _attributes(x)) else None


@r_function
def attr(x: Any, which: str) -> Any:
    """R's `attr`: the attribute of `x` that `which` names or uniquely begins, or None.

    >>> attr(scale(c(2, 4, 9)), "scaled:center")
    [1] 5
    """
    wanted = one_text(which, "which")
    known = dict(_attributes(x))
    found = [wanted] if wanted in known else [name for name in known if name.startswith(wanted)]
    if not found and wanted in getattr(type(x), "attributes_left_out", ()):
        raise RlikeError(f"R's {x.r_class[0]} has the attribute '{wanted}', but rlike's does not")
    return known[found[0]] if len(found) == 1 else None


@r_function
def unclass(x: Any) -> Any:
    """R's `unclass`: a fit or frame `x` as a plain list, a factor as its codes, a table as counts.

    >>> unclass(factor(c("b", "a")))
    [1] 2 1
    attr(,"levels")
    [1] "a" "b"
    """
    if (atomic := atomic_of(x)) is None:
        return x if (parts := parts_of(x)) is None else RList(parts)
    hidden = ("class", ".class", ".printer")
    kept = {name: value for name, value in (atomic.attributes or {}).items() if name not in hidden}
    if atomic.kind == "factor":
        atomic, kept = convert(atomic, "integer"), {"levels": levels(x)} | kept
    kind = "double" if atomic.kind == "date" else atomic.kind
    return wrap_copy(atomic.but(kind=kind, table=False, attributes=kept or None))
