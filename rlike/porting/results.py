"""What is known in advance about the value of one of rlike's functions."""

from rlike.language.syntax import Apply, Constant, Name
from rlike.porting.facts import LIST, SCALAR, UNKNOWN, VECTOR, Fact, Kind, new_frame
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
_SUMMARIES = frozenset(
    {"mean", "median", "sum", "min", "max", "nrow", "ncol", "which.min", "which.max"}
)
_KEEPING_COLUMNS = frozenset({"na.omit", "head", "tail", "droplevels", "unique", "as.data.frame"})


def fact_of(function: Function, node: Apply, given: list[Fact]) -> Fact:
    """`given` holds the facts of the arguments, in their order."""
    name, first = function.r_name, given[0] if given else UNKNOWN
    if name in _KEEPING_COLUMNS and first.kind in (Kind.FRAME, Kind.FRAME_OR_OTHER):
        return rows_of(first, keeps_columns=True)
    if name == "data.frame":
        return new_frame(_columns(node, given))
    if name in ("cbind", "rbind") and any(fact.kind == Kind.FRAME for fact in given):
        return new_frame(_columns(node, given) if name == "cbind" else None)
    if name in ("rep", "matrix", "numeric") and _is_blank(node, name):
        return Fact(Kind.VECTOR, owned=True, text=first.text)
    if name == "c" and given and all(fact.kind in (Kind.SCALAR, Kind.VECTOR) for fact in given):
        return Fact(Kind.VECTOR, text=any(fact.text for fact in given))
    if name in NEVER_SCALAR or (name in ELEMENTWISE and first.kind == Kind.VECTOR):
        return VECTOR
    if name in ("lapply", "split"):
        return LIST
    return SCALAR if name in _SUMMARIES else function.returns


def rows_of(fact: Fact, keeps_columns: bool) -> Fact:
    if fact.kind == Kind.FRAME:
        return new_frame(fact.columns if keeps_columns else None)
    return Fact(Kind.FRAME_OR_OTHER) if fact.kind == Kind.FRAME_OR_OTHER else UNKNOWN


def _is_blank(node: Apply, name: str) -> bool:
    """Whether this makes room to be filled in later, as `rep(0, n)` does."""
    fill = next((value for key, value in node.arguments if key in (None, "x", "data")), None)
    sizes = node.operands if name == "numeric" else [x for x in node.operands if x is not fill]
    is_tiny = any(isinstance(x, Constant) and x.value in (0, 1) for x in sizes) and name != "matrix"
    is_plain = isinstance(fill, Constant) and isinstance(fill.value, float | str)
    is_plain |= name == "matrix" and is_call(fill, "rnorm", "runif")
    return bool(sizes) and not is_tiny and (is_plain or fill is None or name == "numeric")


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
