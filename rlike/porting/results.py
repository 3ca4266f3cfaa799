"""What is known in advance about the value of one of rlike's functions."""

from rlike.language.syntax import Apply, Constant, Name, Node
from rlike.porting.facts import (
    FRAME_OR_OTHER,
    LIST,
    MANY,
    SCALAR,
    UNKNOWN,
    VECTOR,
    Fact,
    Kind,
    new_frame,
)
from rlike.porting.library import Function
from rlike.porting.sugar import is_call

NEVER_SCALAR = frozenset(
    {"seq", "seq_len", "seq_along", "rep", "matrix", "numeric", "table", "factor", "as.matrix"}
    | {"model.matrix", "complete.cases", "fitted", "residuals", "resid", "predict", "cut", "scale"}
)
ELEMENTWISE = frozenset(
    {"is.na", "log", "exp", "sqrt", "round", "as.numeric", "as.factor", "ifelse", "duplicated"}
    | {"rev", "sort", "cumsum", "t", "is.element"}
)
"""These give a vector for a vector."""
SUMMARIES = frozenset(
    {"mean", "median", "sum", "min", "max", "nrow", "ncol", "which.min", "which.max"}
)
_OFTEN_SCALAR = frozenset({"cor", "var", "cov", "as.integer", "as.character", "getElement", "prod"})
_FRAME_MAKERS = frozenset({"merge", "aggregate", "na.omit", "training", "testing", "do.call"})
_EMPTY_MAKERS = ("numeric", "character", "integer", "double", "logical")
_KEEPING_COLUMNS = frozenset({"na.omit", "head", "tail", "droplevels", "unique", "as.data.frame"})


def fact_of(function: Function, node: Apply, given: list[Fact]) -> Fact:
    """`given` holds the facts of the arguments, in their order."""
    name, first = function.r_name, given[0] if given else UNKNOWN
    if name in _KEEPING_COLUMNS and first.kind in (Kind.FRAME, Kind.FRAME_OR_OTHER):
        return rows_of(first, keeps_columns=True)
    if name == "data.frame":
        frame = new_frame(_columns(node, given))
        has_rows = node.operands and not any(is_call(x, *_EMPTY_MAKERS) for x in node.operands)
        return frame if has_rows else frame.borrowed()
    if name in ("cbind", "rbind") and any(fact.kind == Kind.FRAME for fact in given):
        return new_frame(_columns(node, given) if name == "cbind" else None)
    if name in ("rep", "matrix", "numeric") and _makes_room(node, name):
        return Fact(Kind.VECTOR, owned=True, text=first.text, blank=_is_all_na(node, name))
    if name == "c" and given and all(fact.kind in (Kind.SCALAR, Kind.VECTOR) for fact in given):
        return Fact(Kind.VECTOR, text=any(fact.text for fact in given))
    if name in NEVER_SCALAR or (name in ELEMENTWISE and first.kind == Kind.VECTOR):
        return VECTOR
    if name in ("lapply", "split"):
        return LIST
    if name in SUMMARIES or function.returns != UNKNOWN:
        return SCALAR if name in SUMMARIES else function.returns
    if name in _FRAME_MAKERS:
        return FRAME_OR_OTHER
    return Fact(many=first.many) if name in ELEMENTWISE or name in _OFTEN_SCALAR else MANY


def rows_of(fact: Fact, keeps_columns: bool) -> Fact:
    if fact.kind == Kind.FRAME:
        return new_frame(fact.columns if keeps_columns else None)
    return FRAME_OR_OTHER if fact.kind == Kind.FRAME_OR_OTHER else UNKNOWN


def _makes_room(node: Apply, name: str) -> bool:
    """Whether this makes room to be filled in later, as `rep(0, n)` does."""
    fill = _fill(node)
    sizes = node.operands if name == "numeric" else [x for x in node.operands if x is not fill]
    is_tiny = any(isinstance(x, Constant) and x.value in (0, 1) for x in sizes) and name != "matrix"
    is_plain = isinstance(fill, Constant) and isinstance(fill.value, float | str)
    is_plain |= name == "matrix" and is_call(fill, "rnorm", "runif")
    return bool(sizes) and not is_tiny and (is_plain or fill is None or name == "numeric")


def _fill(node: Apply) -> Node | None:
    return next((value for key, value in node.arguments if key in (None, "x", "data")), None)


def _is_all_na(node: Apply, name: str) -> bool:
    fill = _fill(node)
    is_na = fill is None or (isinstance(fill, Constant) and fill.value != fill.value)
    return is_na and name != "numeric"


def _columns(node: Apply, given: list[Fact]) -> frozenset[str] | None:
    columns: set[str] = set()
    for (name, value), fact in zip(node.arguments, given):
        is_word = name is not None and name.replace(".", "_").isidentifier()
        if fact.kind == Kind.FRAME and fact.columns is not None and name is None:
            added = set(fact.columns)
        elif is_word and name not in ("row.names", "check.names", "stringsAsFactors"):
            # A matrix would give several columns, under longer names.
            added = {str(name)}
        elif name is None and isinstance(value, Name) and fact.kind == Kind.SCALAR:
            added = {value.text}
        else:
            return None
        if columns & added:
            return None
        columns |= added
    return frozenset(columns)
