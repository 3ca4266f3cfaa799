"""`naiveBayes`."""

from typing import Any

import numpy as np

from rlike.errors import RlikeError
from rlike.formulas.algebra import terms_of
from rlike.formulas.coding import as_coded_factor
from rlike.formulas.frame import build_frame
from rlike.formulas.rewriting import as_formula, is_formula
from rlike.language.arguments import r_function
from rlike.language.calls import Call, capture_call
from rlike.models.naive_bayes import solver
from rlike.models.naive_bayes.result import Columns, NaiveBayes, columns_of, is_measured
from rlike.values.atomic import Atomic, label_texts
from rlike.values.checks import check_no_stray_text, check_squarable, class_labels, one_number
from rlike.values.coercion import to_factor
from rlike.values.containers import RValue
from rlike.values.reading import read

_MOST_CLASSES = 2000
_INNER_CALL = Call("naiveBayes.default", {"x": "X", "y": "Y", "laplace": "laplace"})
"""What R prints for a formula on a frame, whatever the user wrote."""


@r_function
def naiveBayes(
    x: Any = None,
    y: Any = None,
    laplace: float = 0,
    *,
    formula: Any = None,
    data: Any = None,
    subset: Any = None,
    na_action: Any = None,
) -> NaiveBayes:
    """R's `e1071::naiveBayes`: the predictors are taken as independent within each class.

    A numeric one is normal there; a factor, text or logical one has a table of shares.

    Args:
        x: A frame or matrix; or a formula, in which case the second argument is `data`.
        y: The class of each row of `x`.
        laplace: What is added to every count of a table.
        formula, subset: As for `lm`, without interactions.
        data: A frame, or a table of counts.
        na_action: By default a missing value is skipped, and the rest of its row is used.

    >>> iris = data("iris")
    >>> predict(naiveBayes("Species ~ .", iris), ix(iris)[c(1, 51), :])
    [1] setosa     versicolor
    Levels: setosa versicolor virginica
    """
    call, extra = capture_call(("x", "formula")), one_number(laplace, "laplace", 0, 1e100)
    if formula is None and not is_formula(x):
        if x is None or y is None or not (data is None and subset is None and na_action is None):
            raise RlikeError("give 'x' and 'y', or a formula with 'data', 'subset' and 'na_action'")
        call = Call(_INNER_CALL.function, call.arguments)
        return _from_columns(call, columns_of(x, "x"), y, call.arguments["y"], extra)
    values = [each for each in (formula, x, y, data) if each is not None]
    if len(values) > 2:
        raise RlikeError("with a formula, give the other arguments by name: data=, laplace=")
    formula, data, *_ = (*values, None)
    if isinstance(data, RValue) and (table := read(data, "data")).table:
        if subset is not None or na_action is not None:
            raise RlikeError("'subset' and 'na_action' need 'data' to be a frame, not a table")
        return _from_table(_formula_call(call), formula, table, extra)
    frame = build_frame(formula, data, subset=subset, na_action=na_action, drop_levels=False)
    _check_additive(frame.terms)
    texts = {frame.terms.variables[at].name for at in frame.texts}
    fit = _from_columns(_INNER_CALL, frame.predictors, frame.response, "Y", extra, texts)
    fit.blueprint = frame.blueprint
    return fit


def _check_additive(terms: Any) -> None:
    if terms.offsets or any(len(term) > 1 for term in terms.members):
        raise RlikeError("naiveBayes cannot handle interaction terms, or offsets")


def _from_columns(
    call: Call, columns: Columns, y: Any, title: str, laplace: float, texts: Any = ()
) -> NaiveBayes:
    classes = class_labels(y, "y")
    homes, count = classes.values, len(classes.levels)
    _check_columns(columns, classes)
    numeric = {name: each.values for name, each in columns if is_measured(each)}
    found: dict[str, Any] = {}
    with np.errstate(all="ignore"):
        if numeric:
            stacked = np.array(list(numeric.values()), float)
            check_squarable(stacked.T, list(numeric), allow_missing=True)
            found.update(zip(numeric, solver.normals(stacked, homes, count)))
        for name, column in columns:
            if name not in numeric:
                check_no_stray_text(column, name)
                factor = as_coded_factor(column) if column.kind == "logical" else to_factor(column)
                levels = factor.levels or ("FALSE", "TRUE") * (column.kind == "logical")
                cells = solver.cross_counts(homes, factor.values, (count, len(levels)))
                # R finds no levels in text, so there `laplace` does not reach the denominator.
                is_text = column.kind == "character" or name in texts
                shares = solver.smoothed(cells, laplace, 0 if is_text else len(levels))
                found[name] = solver.Discrete(levels, shares)
    sizes = np.bincount(homes + 1, minlength=count + 1)[1:]
    return NaiveBayes(
        call, title, classes.levels, sizes, {name: found[name] for name, _ in columns}
    )


def _check_columns(columns: Columns, classes: Atomic) -> None:
    if not columns or len(dict(columns)) < len(columns):
        raise RlikeError("naiveBayes needs at least one predictor, and a different name for each")
    if classes.missing().all():
        raise RlikeError("naiveBayes has no rows whose class is known")
    if len(classes.levels) > _MOST_CLASSES:
        raise RlikeError(
            f"the response must hold from 1 to {_MOST_CLASSES:,} classes, "
            f"not {len(classes.levels):,}"
        )
    for name, column in columns:
        if column.values.ndim > 1:
            raise RlikeError(f"'{name}' is a matrix, but naiveBayes takes one column to a term")
        if len(column) != len(classes):
            raise RlikeError(f"'y' has length {len(classes)}, but 'x' has {len(column)} rows")


def _formula_call(call: Call) -> Call:
    codes = call.arguments
    leading = [codes[name] for name in ("formula", "x", "y", "data") if name in codes]
    rest = {name: code for name, code in codes.items() if name == "laplace"}
    return Call("naiveBayes.formula", dict(zip(("formula", "data"), leading)) | rest)


def _from_table(call: Call, formula: Any, table: Atomic, laplace: float) -> NaiveBayes:
    titles = table.titles or ()
    terms = terms_of(as_formula(formula).node, titles)
    _check_additive(terms)
    names = [terms.variables[at].name for at in (0, *terms.used)]
    if not terms.has_response or not set(names) <= set(titles) or len(set(names)) < len(names):
        raise RlikeError(f"the formula must set one of the table's {titles} against others")
    if not (np.isfinite(table.values) & (table.values >= 0)).all():
        raise RlikeError("the table 'data' must hold counts, none of them missing or negative")
    response, *predictors = (titles.index(name) for name in names)
    levels = [tuple(label_texts(() if each is None else each)) for each in table.names]
    axes, found = list(range(len(titles))), {}
    with np.errstate(all="ignore"):
        for axis in sorted(predictors):
            cells = np.einsum(table.values, axes, [response, axis])
            shares = solver.smoothed(cells, laplace, cells.shape[1])
            found[titles[axis]] = solver.Discrete(levels[axis], shares)
    sizes = np.einsum(table.values, axes, [response])
    return NaiveBayes(call, names[0], levels[response], sizes, found)  # type: ignore[arg-type]
