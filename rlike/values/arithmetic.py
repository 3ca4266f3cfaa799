"""R's operators on `Atomic`s: by position, down a matrix's columns, and NA in gives NA out."""

from collections.abc import Sequence

import numpy as np

from rlike.errors import RlikeError, listing
from rlike.numerics.collation import sort_text
from rlike.numerics.threads import one_blas_thread
from rlike.printing.undefined import is_undefined, marked_undefined
from rlike.values.atomic import Atomic, Kind, has_gaps, label_texts
from rlike.values.coercion import as_categories, is_bare_na, recode, repeats_often, to_text

ARITHMETIC = {"+": np.add, "-": np.subtract, "*": np.multiply, "/": np.divide, "^": np.power}
ARITHMETIC |= {"%%": np.mod, "%/%": np.floor_divide}  # type: ignore[dict-item]
COMPARISONS = {"==": np.equal, "!=": np.not_equal, "<": np.less, "<=": np.less_equal}
COMPARISONS |= {">": np.greater, ">=": np.greater_equal}  # type: ignore[dict-item]
_WHOLE = ("integer", "logical")
_LARGEST_INTEGER = 2**31 - 1


def operate(symbol: str, left: Atomic, right: Atomic) -> Atomic:
    if symbol == "%*%":
        return matrix_product(left, right)
    if symbol in COMPARISONS:
        return _compare(symbol, left, right)
    if not (left.is_numeric and right.is_numeric):
        if "factor" in (left.kind, right.kind):
            raise RlikeError(f"'{symbol}' is not meaningful for factors")
        raise RlikeError(f"non-numeric argument to binary operator '{symbol}'")
    if symbol in ARITHMETIC:
        return _compute(symbol, left, right)
    return _combine(symbol, left, right)


def align(parts: Sequence[Atomic], symbol: str = "") -> tuple[list[np.ndarray], Atomic]:
    """The values in shapes that NumPy pairs as R would, and the part whose labels R keeps."""
    model = parts[0]
    for part in parts[1:]:
        is_alike = part.values.shape == model.values.shape and not part.table
        if not is_alike and _precedence(part) > _precedence(model):
            model = part
    shape, leader, arrays = model.values.shape, model, []
    for part in parts:
        if part.values.shape != shape:
            arrays.append(_fitted(part, shape, symbol))
            continue
        arrays.append(part.values)
        is_labelled = part.names or part.column is not None or part.rows is not None
        if part is not leader and (is_labelled or model.scalar):
            model = model.but(
                names=model.names if model.is_named else part.names,
                column=part.column if model.column is None else model.column,
                rows=part.rows if model.rows is None else model.rows,
                scalar=model.scalar and part.scalar,
            )
    return arrays, model


def _precedence(part: Atomic) -> tuple[bool, int, int, bool]:
    values = part.values
    return values.size != 1, values.ndim, values.size, part.table


def _fitted(part: Atomic, shape: tuple[int, ...], symbol: str) -> np.ndarray:
    values = part.values
    if values.size == 1:
        return values.reshape(1)
    if values.ndim == 1 and len(shape) > 1:
        if len(values) == shape[0]:
            return values.reshape(-1, *[1] * (len(shape) - 1))
        if len(values) == np.prod(shape):
            return values.reshape(shape, order="F")
    if values.ndim == len(shape) > 1 and all(n in (1, m) for n, m in zip(values.shape, shape)):
        return values
    sizes = " and ".join(" x ".join(map(str, each)) for each in (shape, values.shape))
    advice = "A vector meets a matrix down its columns; sweep() goes across." * (len(shape) > 1)
    advice = advice or "To test against several values, use %in% (is_element)." * (symbol == "==")
    raise RlikeError(f"lengths differ: {sizes}, and only length 1 recycles. {advice}".rstrip())


@np.errstate(all="ignore", invalid="raise")
def _calculated(symbol: str, first: np.ndarray, second: np.ndarray) -> np.ndarray:
    if symbol == "^" and second.size == 1 and second.item() == 2:
        return np.square(first, dtype=float)
    try:
        return ARITHMETIC[symbol](first, second, dtype=float)
    except FloatingPointError:
        with np.errstate(invalid="ignore"):
            return marked_undefined(ARITHMETIC[symbol](first, second, dtype=float), first, second)


def _compute(symbol: str, left: Atomic, right: Atomic) -> Atomic:
    (first, second), model = align((left, right), symbol)
    values = _calculated(symbol, first, second)
    kind: Kind = "double"
    if symbol not in "/^" and left.kind in _WHOLE and right.kind in _WHOLE:
        if not np.count_nonzero(np.abs(values) > _LARGEST_INTEGER):
            kind = "integer"
    elif symbol in "+-" and (left.kind == "date") != (right.kind == "date"):
        kind = "date"
    return model.holding(values, kind)


def _compare(symbol: str, left: Atomic, right: Atomic) -> Atomic:
    if "date" in (left.kind, right.kind):
        left, right = _as_date(left), _as_date(right)
    if not (left.is_numeric and right.is_numeric) and not _compare_as_objects(symbol, left, right):
        left, right = _ranks(symbol, left, right)
    (first, second), model = align((left, right), symbol)
    truth = COMPARISONS[symbol](first, second)
    for operand in (first, second):
        if operand.dtype == float and np.count_nonzero(absent := np.isnan(operand)):
            truth = np.where(absent, np.nan, truth)
    result = model.holding(truth, "logical")
    result.attributes, result.table = None, False
    return result


def _compare_as_objects(symbol: str, *sides: Atomic) -> bool:
    """Text without gaps needs no ranks to be found equal, and they pay only where it repeats."""
    if symbol not in ("==", "!=") or any(side.kind != "character" for side in sides):
        return False
    texts = [side.values.ravel() for side in sides]
    return all(not repeats_often(each) and all(each.tolist()) for each in texts)


def _as_date(operand: Atomic) -> Atomic:
    if operand.kind != "character":
        return operand
    try:
        times = operand.values.astype("datetime64[s]") - np.datetime64(0, "s")
    except ValueError:
        raise RlikeError('text compared with a date must read like "2024-03-31"') from None
    return operand.holding(times / np.timedelta64(1, "D"), "date")


def _ranks(symbol: str, left: Atomic, right: Atomic) -> list[Atomic]:
    """Text and factors as numbers that compare as they do."""
    is_label = right.kind == "character" and right.scalar and right.values.item() in left.levels
    if is_label and symbol in ("==", "!=") and not has_gaps(left.values.ravel()):
        code = np.array([left.levels.index(right.values.item())])
        return [
            left.holding(left.values, "integer").but(names=()),
            Atomic(code, "integer", scalar=True),
        ]
    factors = [as_categories(side.bare()) for side in (left, right)]
    levels = list(dict.fromkeys(factors[0].levels + factors[1].levels))
    if symbol not in ("==", "!="):
        scale = next((side for side in (left, right) if side.kind == "factor"), None)
        if scale is not None and not scale.ordered:
            raise RlikeError(f"'{symbol}' is not meaningful for factors that are not ordered")
        if scale is not None and (unknown := [x for x in levels if x not in scale.levels]):
            raise RlikeError(f"{listing(unknown)} is not among the levels {listing(scale.levels)}")
        levels = sort_text(levels) if scale is None else list(scale.levels)
    ranks = []
    for side, factor in zip((left, right), factors):
        codes = recode(factor.values, factor.levels, levels).reshape(side.values.shape, order="F")
        ranked = side.holding(np.where(codes < 0, np.nan, codes), "double")
        # R's factor comparisons drop the names.
        ranks.append(ranked.but(names=()) if "factor" in (left.kind, right.kind) else ranked)
    return ranks


def _combine(symbol: str, left: Atomic, right: Atomic) -> Atomic:
    if symbol == "xor" and not all(x.kind == "logical" or is_bare_na(x) for x in (left, right)):
        raise RlikeError("in Python ^ is not a power: write **")
    (first, second), model = align((left, right), symbol)
    if first.dtype == bool and second.dtype == bool:
        combine = {"&": np.logical_and, "|": np.logical_or, "xor": np.logical_xor}[symbol]
        return model.holding(combine(first, second), "logical")
    first, second = np.abs(np.sign(first + 0.0)), np.abs(np.sign(second + 0.0))
    if symbol == "xor":
        return model.holding(np.abs(first - second), "logical")
    # One side settles the answer even if the other is missing.
    settling = float(symbol == "|")
    settled = (first == settling) | (second == settling)
    return model.holding(np.where(settled, settling, first * second), "logical")


def operate_unary(symbol: str, operand: Atomic) -> Atomic:
    if not operand.is_numeric:
        raise RlikeError(f"invalid argument to unary operator '{symbol}': it is text or a factor")
    values = operand.values
    if symbol == "!":
        negated = ~values if values.dtype == bool else 1.0 - np.abs(np.sign(values))
        return operand.holding(negated, "logical")
    if values.dtype == bool:
        values = values.astype(np.int64)
    changed = {"-": np.negative, "+": np.positive, "abs": np.abs}[symbol](values)
    return operand.but(values=changed, kind="integer" if operand.kind in _WHOLE else "double")


def matrix_product(left: Atomic, right: Atomic) -> Atomic:
    """A product with a vector on the right is one column, which behaves as a vector."""
    if not (left.is_numeric and right.is_numeric):
        raise RlikeError("%*% requires numeric matrix or vector arguments")
    first, second = left.as_matrix(), right.as_matrix()
    if left.values.ndim == 1 and len(left) == len(second) and len(left) > 1:
        first = transpose(first)
    elif right.values.ndim == 1 and first.values.shape[1] == 1:
        second = transpose(second)
    if first.values.shape[1] != len(second):
        shapes = " and ".join("{} x {}".format(*side.values.shape) for side in (first, second))
        raise RlikeError(f"non-conformable arguments: {shapes}")
    with np.errstate(all="ignore"), one_blas_thread:
        values = first.values.astype(float, copy=False) @ second.values.astype(float, copy=False)
    rows, columns = first.names_of(0), second.names_of(1)
    if right.values.ndim == 1 and values.shape[1] == 1:
        header = "" if columns is None else label_texts(columns)[0]
        return Atomic(values[:, 0], "double", (rows,), rows=first.rows, column=header)
    return Atomic(values, "double", (rows, columns), rows=first.rows)


def transpose(matrix: Atomic) -> Atomic:
    matrix = matrix.but(attributes=None) if matrix.sparse else matrix.as_matrix()
    titles = matrix.titles and matrix.titles[::-1]
    return matrix.but(values=matrix.values.T, names=matrix.names[::-1], titles=titles, rows=None)


def is_among(items: Atomic, pool: Atomic) -> Atomic:
    """R's `%in%`."""
    if items.is_numeric and pool.is_numeric:
        found = np.isin(items.values, pool.values)
        if (gaps := pool.missing()).any():  # NA matches NA, and NaN matches NaN.
            sorts = is_undefined(pool.values[gaps])
            found |= items.missing() & np.where(
                is_undefined(items.values), sorts.any(), ~sorts.all()
            )
    else:
        is_wanted, flat = set(to_text(pool).ravel().tolist()).__contains__, items.bare()
        if flat.kind == "character" and not repeats_often(flat.values):
            found = np.fromiter(map(is_wanted, flat.values.tolist()), bool, len(flat))
        else:
            factor = as_categories(flat)
            found = np.array(list(map(is_wanted, (*factor.levels, None))))[factor.values]
    return Atomic(found.ravel(order="F"), "logical", scalar=items.scalar)
