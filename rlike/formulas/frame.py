"""The model frame: a formula's variables on the rows that a fit uses. All models enter here."""

from dataclasses import dataclass
from functools import cached_property
from typing import Any

import numpy as np
import pandas as pd

from rlike.base.factors import with_levels
from rlike.errors import RlikeError, listing, warn
from rlike.formulas.algebra import Terms, has_dot, terms_of
from rlike.formulas.evaluator import Evaluator, Fitting, Memory, Replaying, check_known_levels
from rlike.formulas.lookup import Columns, Outside
from rlike.formulas.rewriting import Formula, as_formula
from rlike.formulas.rows import Rows
from rlike.language.arguments import choose
from rlike.language.parser import parse_expression
from rlike.language.syntax import Name
from rlike.values.atomic import Atomic, label_texts
from rlike.values.checks import check_no_stray_levels, check_no_stray_text, numeric
from rlike.values.coercion import drop_unused_levels, to_factor
from rlike.values.frames import is_frame, make_frame
from rlike.values.reading import coded_strings, read
from rlike.values.subscripts import locate
from rlike.values.wrapping import automatic_rows

_NA_ACTIONS = ("na.omit", "na.exclude", "na.fail", "na.pass")
_WEIGHTS, _OFFSET = -1, -2


@dataclass(repr=False, eq=False)
class ModelFrame:
    """Its arrays may share the user's memory: copy what a fit keeps."""

    blueprint: "Blueprint"
    variables: dict[int, Atomic]
    """By position among `terms.variables`. Text has become a factor, except in the response."""
    rows: Rows
    row_count: int
    weights: np.ndarray | None = None
    offset: np.ndarray | None = None
    """The sum of the `offset()` terms and the `offset=` argument."""
    passes_missing: bool = False
    texts: frozenset[int] = frozenset()
    """The variables that were given as text."""

    @property
    def terms(self) -> Terms:
        return self.blueprint.terms

    @property
    def response(self) -> Atomic:
        if not self.terms.has_response:
            raise RlikeError('the formula needs a response on its left, as in "y ~ x"')
        return self.variables[0]

    @property
    def response_name(self) -> str:
        return self.terms.variables[0].name

    @property
    def predictors(self) -> list[tuple[str, Atomic]]:
        """The variables that the terms hold, by name: what trees take in place of a design."""
        return [(self.terms.variables[at].name, self.variables[at]) for at in self.terms.used]

    @property
    def first_incomplete(self) -> str | None:
        """The name of a variable in which `na_pass` left a missing value."""
        kept = self.variables.items() if self.passes_missing else ()
        return next((_name_of(at, self.terms) for at, each in kept if each.missing().any()), None)

    def as_frame(self) -> pd.DataFrame:
        """A matrix term is spread over columns."""
        columns = []
        for at, (_, _, name) in enumerate(self.terms.variables):
            variable = self.variables[at]
            if variable.values.ndim == 1:
                columns.append((name, variable))
            else:
                names = [f"{name}.{suffix}" for suffix in column_suffixes(variable)]
                columns += zip(names, variable.values.T)
        extras = (("(weights)", _WEIGHTS), ("(offset)", _OFFSET))
        columns += [(name, self.variables[at]) for name, at in extras if at in self.variables]
        return make_frame(columns, self.rows.names)


def column_suffixes(matrix: Atomic) -> list[str]:
    own = matrix.names_of(1)
    return label_texts(range(1, matrix.values.shape[1] + 1) if own is None else own)


@dataclass(repr=False, eq=False)
class Blueprint:
    """What a fit keeps to prepare new data just as its own were prepared. It holds no rows."""

    written: Formula
    dot_columns: tuple[str, ...] | None
    memory: Memory
    prototypes: dict[int, Atomic]
    """Each variable, emptied of its rows: its type, levels and column names."""
    offset_code: str | None = None
    has_fixed_offset: bool = False

    @property
    def terms(self) -> Terms:
        return terms_of(self.written.node, self.dot_columns)

    @cached_property
    def formula(self) -> Formula:
        return self.written.without_dot(self.dot_columns or ())

    def new_frame(
        self, newdata: Any, with_response: bool = False, lenient: bool = False
    ) -> ModelFrame:
        """The predictors on every row of `newdata`, with missing values left in place.

        If `lenient`, a level that the fit never saw counts as missing.
        """
        if self.has_fixed_offset:
            raise RlikeError(
                "the fit's offset was given as values, which cannot follow 'newdata': refit with "
                'offset(...) in the formula, or with a string such as offset="log(n)"'
            )
        columns, terms = Columns(newdata, "newdata"), self.terms
        evaluator = Replaying(columns, self.memory)
        variables = {}
        for at in [0] * with_response + terms.used + terms.offsets:
            node, _, name = terms.variables[at]
            variables[at] = _conformed(
                _column(evaluator.vector(node, name)), self.prototypes[at], name, lenient
            )
        if self.offset_code is not None:
            variables[_OFFSET] = _extra(self.offset_code, "offset", evaluator)
        count = _row_count(variables, terms, None if columns.frame is None else len(columns.frame))
        rows = Rows(automatic_rows(count) if columns.frame is None else columns.frame.index)
        return ModelFrame(self, variables, rows, count, None, _total_offset(variables, terms))


def build_frame(
    formula: Any,
    data: Any = None,
    *,
    subset: Any = None,
    weights: Any = None,
    offset: Any = None,
    na_action: Any = "na.omit",
    drop_levels: bool = True,
) -> ModelFrame:
    """Computes the variables on all rows; then takes `subset`, then drops incomplete rows.

    `subset`, `weights` and `offset` are values or R code. `drop_levels` drops the unused ones.
    """
    written = Formula(formula) if type(formula) is str else as_formula(formula)
    columns = Columns(data)
    dot = tuple(columns.names) if data is not None and has_dot(written.node) else None
    terms = terms_of(written.node, dot)
    for power in terms.lone_powers:
        warn(f"in a formula {power} is no power, and adds nothing: write I({power})")
    evaluator = Fitting(columns, outside := Outside(written.local_values))
    variables, texts = _evaluated(terms, evaluator)
    for key, name, value in ((_WEIGHTS, "weights", weights), (_OFFSET, "offset", offset)):
        if value is not None:
            variables[key] = _extra(value, name, evaluator)
    frame_rows = None if columns.frame is None else len(columns.frame)
    count = _row_count(variables, terms, None if variables else frame_rows)
    memory = evaluator.remembered(count)
    rows = _all_rows(columns, variables, terms, count)
    if subset is not None:
        chooser = Fitting(columns, outside)
        key = chooser.value(parse_expression(subset)) if isinstance(subset, str) else subset
        rows.chosen = locate(read(key, "subset"), count, rows.all_names, "rows")
        variables = {at: _taken(each, rows.chosen) for at, each in variables.items()}
    action = _action_name(na_action)
    variables = _complete_rows(variables, terms, rows, action)
    count = count if rows.chosen is None and rows.complete is None else len(rows.positions)
    if not count:
        raise RlikeError("0 (non-NA) cases: the data, after 'subset', have no rows")
    _settle_levels(variables, terms, texts, drop_levels)
    blueprint = Blueprint(
        Formula(written.text, outside.local_values) if outside.local_values else written,
        dot,
        memory,
        {at: _prototype(each) for at, each in variables.items()},
        offset if isinstance(offset, str) else None,
        offset is not None and not isinstance(offset, str),
    )
    case_weights = _checked_weights(variables.get(_WEIGHTS))
    offsets, passes = _total_offset(variables, terms), action == "na.pass"
    return ModelFrame(blueprint, variables, rows, count, case_weights, offsets, passes, texts)


def _evaluated(terms: Terms, evaluator: Evaluator) -> tuple[dict[int, Atomic], frozenset[int]]:
    """The variables, and which were text. A predictor's text is coded at once, and only once."""
    strings, variables, texts = evaluator.columns.long_strings(), {}, []
    for at, (node, _, name) in enumerate(terms.variables):
        if isinstance(node, Name) and node.text in strings and at in terms.used:
            variables[at] = coded_strings(strings[node.text])
            texts.append(at)
            continue
        variables[at] = variable = _column(evaluator.vector(node, name))
        if variable.kind == "character":
            variables[at] = to_factor(variable) if at in terms.used else variable
            texts.append(at)
    return variables, frozenset(texts)


def _column(value: Atomic) -> Atomic:
    """A matrix of one column counts as a vector."""
    if value.values.ndim == 1:
        return value
    if value.values.ndim > 2 or not value.is_numeric:
        raise RlikeError("a matrix in a formula must hold numbers, in two dimensions")
    if value.values.shape[1] != 1:
        return value
    return value.but(values=value.values[:, 0], names=value.names[:1])


def _extra(value: Any, what: str, evaluator: Evaluator) -> Atomic:
    if isinstance(value, str):
        value = evaluator.vector(parse_expression(value), what)
    return numeric(
        value.iloc[:, 0] if is_frame(value) and value.shape[1] == 1 else value, what
    ).bare()


def _name_of(at: int, terms: Terms) -> str:
    return {_WEIGHTS: "weights", _OFFSET: "offset"}.get(at) or terms.variables[at].name


def _row_count(variables: dict[int, Atomic], terms: Terms, count: int | None) -> int:
    for at, variable in variables.items():
        count = len(variable.values) if count is None else count
        if len(variable.values) != count:
            raise RlikeError(
                f"variable lengths differ (found for '{_name_of(at, terms)}'): "
                f"its length is {len(variable)}, not {count}"
            )
    return count or 0


def _all_rows(columns: Columns, variables: dict[int, Atomic], terms: Terms, count: int) -> Rows:
    if columns.frame is not None and len(columns.frame) == count:
        return Rows(columns.frame.index)
    names = variables[0].names_of() if terms.has_response else None
    index = next((each.rows for each in variables.values() if each.rows is not None), None)
    return Rows(automatic_rows(count), index) if names is None else Rows(names)


def _taken(variable: Atomic, positions: np.ndarray) -> Atomic:
    names = (None, variable.names_of(1)) if variable.values.ndim > 1 else ()
    values, kind = variable.values_at(positions), variable.kind
    return Atomic(
        values, kind, names, variable.levels, variable.ordered, attributes=variable.attributes
    )


def _prototype(variable: Atomic) -> Atomic:
    names = (None, variable.names_of(1)) if variable.values.ndim > 1 else ()
    return Atomic(
        variable.values[:0].copy(), variable.kind, names, variable.levels, variable.ordered
    )


def _action_name(na_action: Any) -> str:
    if type(na_action) is str and na_action in _NA_ACTIONS:
        return na_action
    name = getattr(na_action, "__name__", "na.pass" if na_action is None else na_action)
    return choose(name.replace("_", ".") if type(name) is str else name, _NA_ACTIONS, "na_action")


def _complete_rows(
    variables: dict[int, Atomic], terms: Terms, rows: Rows, action: str
) -> dict[int, Atomic]:
    suspects = [at for at, variable in variables.items() if not _is_clean(variable)]
    if not suspects:
        return variables
    gaps: dict[int, Any] = {at: variables[at].missing() for at in suspects}
    gaps = {at: gap if gap.ndim == 1 else gap.any(axis=1) for at, gap in gaps.items() if gap.any()}
    if gaps and action != "na.pass":
        holders = listing(f"'{_name_of(at, terms)}'" for at in gaps)
        if action == "na.fail":
            raise RlikeError(f"missing values in object: in {holders}. Give na_action=na_omit")
        rows.complete, rows.pads = ~np.any(list(gaps.values()), axis=0), action == "na.exclude"
        if not len(kept := rows.complete.nonzero()[0]):
            if empty := [f"'{_name_of(at, terms)}'" for at, gap in gaps.items() if gap.all()]:
                raise RlikeError(f"0 (non-NA) cases: {listing(empty)} is all NA, so leave it out")
            raise RlikeError(f"0 (non-NA) cases: every row has a missing value, in {holders}")
        variables = {at: _taken(each, kept) for at, each in variables.items()}
    for at in suspects:
        matters = at <= 0 or at in terms.used or at in terms.offsets
        if matters and variables[at].is_numeric and (bad := np.isinf(variables[at].values)).any():
            row = rows.names[bad.nonzero()[0][0]]
            raise RlikeError(f"NA/NaN/Inf in '{_name_of(at, terms)}': it is Inf in row {row}")
    return variables


def _is_clean(variable: Atomic) -> bool:
    if variable.values.dtype == float:
        return np.count_nonzero(np.isfinite(variable.values)) == variable.values.size
    return variable.is_numeric or not np.count_nonzero(variable.missing())


def _settle_levels(
    variables: dict[int, Atomic], terms: Terms, texts: frozenset[int], drop_levels: bool
) -> None:
    for at, variable in variables.items():
        if at in texts and variable.kind == "factor":
            variables[at] = used = drop_unused_levels(variable)
            check_no_stray_levels(used.values, used.levels, terms.variables[at].name)
        elif at in texts and at == 0 and terms.has_response:
            check_no_stray_text(variable, terms.variables[at].name)
        elif variable.kind == "factor" and drop_levels:
            variables[at] = used = drop_unused_levels(variable)
            if used is not variable and "contrasts" in (variable.attributes or {}):
                warn(f"contrasts dropped from factor {_name_of(at, terms)} due to missing levels")
                used.attributes = None


def _checked_weights(weights: Atomic | None) -> np.ndarray | None:
    if weights is None:
        return None
    if not (weights.values >= 0).all() or not weights.values.any():
        raise RlikeError("missing or negative weights not allowed, and some must be positive")
    return weights.values.astype(float)


def _total_offset(variables: dict[int, Atomic], terms: Terms) -> np.ndarray | None:
    if not (keys := terms.offsets + [_OFFSET] * (_OFFSET in variables)):
        return None
    parts = [numeric(variables[at], "offset").values for at in keys]
    if any(part.ndim > 1 for part in parts):
        raise RlikeError("an offset must be a vector, not a matrix")
    return np.sum(parts, axis=0, dtype=float)


def _conformed(given: Atomic, prototype: Atomic, name: str, lenient: bool) -> Atomic:
    """A new variable in the type, levels and columns of the fit's."""
    differs = _type_name(given) != _type_name(prototype)
    if differs and not given.missing().all():
        raise RlikeError(
            f"variable '{name}' was fitted with type \"{_type_name(prototype)}\" "
            f'but type "{_type_name(given)}" was supplied'
        )
    if prototype.kind == "factor":
        given = to_factor(given)
        if not lenient:
            check_known_levels(given, prototype.levels, name)
        return with_levels(given, prototype.levels).but(ordered=prototype.ordered)
    if differs:
        return prototype.take(np.full(len(given), -1))
    if given.values.ndim == 1:
        return given
    own, wanted = given.names_of(1), prototype.names_of(1)
    if own is not None and wanted is not None and own.is_unique and not own.equals(wanted):
        if set(own) != set(wanted):
            raise RlikeError(f"'{name}' needs the columns {listing(wanted)}, not {listing(own)}")
        return given.take(own.get_indexer(wanted), 1)
    return given


def _type_name(variable: Atomic) -> str:
    if variable.values.ndim > 1:
        return f"nmatrix.{variable.values.shape[1]}"
    kinds = {"integer": "numeric", "double": "numeric", "character": "factor"}
    return kinds.get(variable.kind, variable.kind)
