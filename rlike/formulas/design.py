"""The design matrix: R's columns for a model frame, in R's order and under R's names."""

import functools
import math
from collections.abc import Mapping, Sequence
from typing import Any, NamedTuple

import numpy as np

from rlike.errors import RlikeError, did_you_mean, warn
from rlike.formulas.algebra import Terms
from rlike.formulas.coding import Contrast, as_coded_factor, contrast_of
from rlike.formulas.frame import ModelFrame, column_suffixes
from rlike.loading import record
from rlike.numerics.limits import check_cells
from rlike.values.atomic import Atomic, has_gaps, labels
from rlike.values.results import RList, list_items
from rlike.values.wrapping import make_vector, wrap

MAX_COLUMNS = 20_000
INTERCEPT = "(Intercept)"


class Piece(NamedTuple):
    """One variable of the product that is a term."""

    variable: int
    first_level: int | None = None
    """If the columns indicate a factor's levels, the first that has one."""


@record
class Coding:
    """How a model frame becomes a design. A fit keeps it for new data."""

    column_names: list[str]
    assign: list[int]
    """For each column, its term's number from 1; the intercept has 0."""
    products: list[list[Piece]]
    """One for each term that has columns."""
    contrasts: dict[int, Contrast]
    """By variable, for each factor and logical."""

    @np.errstate(all="ignore")
    def matrix(self, frame: ModelFrame) -> np.ndarray:
        """A fresh design in column order. Where a variable is missing, its columns are NaN."""
        columns = np.empty((len(self.assign), frame.row_count))
        columns[: (filled := self.assign.count(0))] = 1
        for first, *others in self.products:
            term = self._columns(first, frame)
            for piece in others:
                crossed = np.multiply(self._columns(piece, frame)[:, None], term, dtype=float)
                term = crossed.reshape(len(crossed) * len(term), frame.row_count)
            columns[filled : (filled := filled + len(term))] = term
        return columns.T

    def _columns(self, piece: Piece, frame: ModelFrame) -> np.ndarray:
        """The variable's columns, as the rows of an array."""
        variable = frame.variables[piece.variable]
        if (contrast := self.contrasts.get(piece.variable)) is None:
            return variable.values[None] if variable.values.ndim == 1 else variable.values.T
        factor = as_coded_factor(variable)
        if piece.first_level is None and contrast.matrix is not None:
            columns = contrast.matrix.T.take(factor.values, 1)
        else:
            columns = (
                np.arange(piece.first_level or 0, len(factor.levels))[:, None] == factor.values
            )
        return np.where(factor.values < 0, np.nan, columns) if has_gaps(factor.values) else columns

    def labelled(self, design: np.ndarray, terms: Terms, row_names: Any) -> Any:
        """The design as `model.matrix` returns it. It takes over the array."""
        attributes = {"assign": make_vector(self.assign)}
        if self.contrasts:
            attributes["contrasts"] = self.described(terms)
        names = (row_names, labels(self.column_names))
        return wrap(Atomic(design, "double", names, attributes=attributes))

    def described(self, terms: Terms) -> RList:
        return RList(
            (terms.variables[at].name, shown if isinstance(shown, str) else wrap(shown))
            for at, (_, _, shown) in self.contrasts.items()
        )


def coding_of(frame: ModelFrame, contrasts: Any = None, most_columns: int = MAX_COLUMNS) -> Coding:
    """`contrasts` maps a factor's name to a matrix, a function or a function's name."""
    terms, variables = frame.terms, frame.variables
    codings = _contrasts(frame, contrasts)
    names, assign = [INTERCEPT] * terms.has_intercept, [0] * terms.has_intercept
    products = []
    full = _fully_coded(terms, codings) if codings else set()
    for number, term in enumerate(terms.members, start=1):
        if term == (0,) and terms.has_response:
            warn("the response appeared on the right-hand side and was dropped")
            warn(f"problem with term {number} in model.matrix: no columns are assigned")
            continue
        pieces, choices = [], []
        for at in term:
            piece, suffixes = _piece(at, variables[at], codings.get(at), (number, at) in full)
            pieces.append(piece)
            choices.append([terms.variables[at].code + suffix for suffix in suffixes])
        width = math.prod(map(len, choices))
        _check_size(frame, len(names) + width, most_columns, number)
        names += functools.reduce(_crossed, choices)
        assign += [number] * width
        products.append(pieces)
    return Coding(names, assign, products, codings)


def _contrasts(frame: ModelFrame, contrasts: Any) -> dict[int, Contrast]:
    if contrasts is not None and not isinstance(contrasts, Mapping | RList):
        raise RlikeError('contrasts are given by factor, as in dict(group="contr.sum")')
    wanted, terms = dict(list_items(contrasts) or ()), frame.terms
    codings, names = {}, []
    for at in terms.used:
        variable = frame.variables[at]
        if variable.kind in ("factor", "logical") and variable.values.ndim == 1:
            names.append(name := terms.variables[at].name)
            choice = (
                wanted.pop(name, None)
                if name in wanted
                else wanted.pop(name.replace(".", "_"), None)
            )
            codings[at] = contrast_of(
                as_coded_factor(variable), choice, name, complete=callable(choice)
            )
    for name in wanted:
        raise RlikeError(
            f"'{name}' has contrasts but is no factor here.{did_you_mean(name, names)}"
        )
    return codings


def _fully_coded(terms: Terms, factors: Mapping[int, Contrast]) -> set[tuple[int, int]]:
    """The factors, by term number, that get a column for every level instead of contrasts."""
    full: set[tuple[int, int]] = set()
    earlier: set[frozenset[int]] = {frozenset()}
    lacks_constant = not terms.has_intercept
    for number, term in enumerate(terms.members, start=1):
        for at in term:
            if at in factors:
                rest = frozenset(term) - {at}
                if lacks_constant or not (rest in earlier or any(rest <= each for each in earlier)):
                    full.add((number, at))
                lacks_constant = False
        earlier.add(frozenset(term))
    return full


def _piece(
    at: int, variable: Atomic, contrast: Contrast | None, every_level: bool
) -> tuple[Piece, Sequence[str]]:
    """With it, what follows the variable's name in each of its columns'."""
    if contrast is None:
        return Piece(at), [""] if variable.values.ndim == 1 else column_suffixes(variable)
    if every_level:
        return Piece(at, 0), variable.levels or ("FALSE", "TRUE")
    return Piece(at, 1 if contrast.matrix is None else None), contrast.suffixes


def _crossed(first: list[str], second: list[str]) -> list[str]:
    """The columns of `first` vary fastest."""
    return [f"{left}:{right}" for right in second for left in first]


def _check_size(frame: ModelFrame, column_count: int, most: int, number: int) -> None:
    if column_count > most or column_count * frame.row_count > 1e8:
        advice = f"Is an id column used as a factor in the term '{frame.terms.labels[number - 1]}'?"
        check_cells(column_count * frame.row_count, "the design matrix", advice)
        if column_count > most:
            raise RlikeError(f"the design would pass the limit of {most:,} columns. {advice}")
