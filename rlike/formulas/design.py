"""The design matrix: R's columns for a model frame, in R's order and under R's names."""

import itertools
import math
from collections.abc import Mapping
from typing import Any, NamedTuple

import numpy as np

from rlike.errors import RlikeError, did_you_mean, warn
from rlike.formulas.algebra import Terms
from rlike.formulas.coding import Contrast, as_coded_factor, contrast_of
from rlike.formulas.frame import ModelFrame, column_suffixes
from rlike.loading import record
from rlike.numerics.limits import check_cells
from rlike.values.atomic import Atomic, labels
from rlike.values.results import RList, list_items
from rlike.values.wrapping import make_vector, wrap

MAX_COLUMNS = 20_000
INTERCEPT = "(Intercept)"


class Piece(NamedTuple):
    """One factor of the product that is a design's column."""

    variable: int
    column: int | None = None
    """The column of a matrix variable, or of a factor's contrast matrix."""
    level: int | None = None
    """The level that the piece indicates."""


@record
class Coding:
    """How a model frame becomes a design. A fit keeps it for new data."""

    column_names: list[str]
    assign: list[int]
    """For each column, its term's number from 1; the intercept has 0."""
    pieces: list[tuple[Piece, ...]]
    contrasts: dict[int, Contrast]
    """By variable, for each factor and logical."""

    def matrix(self, frame: ModelFrame) -> np.ndarray:
        """A fresh design in column order. Where a variable is missing, its columns are NaN."""
        design = np.empty((frame.row_count, len(self.pieces)), order="F")
        variables = frame.variables | {
            at: as_coded_factor(frame.variables[at]) for at in self.contrasts
        }
        for column, pieces in zip(design.T, self.pieces):
            column[:] = self._values(pieces[0], variables) if pieces else 1.0
            for piece in pieces[1:]:
                with np.errstate(all="ignore"):
                    column *= self._values(piece, variables)
        return design

    def _values(self, piece: Piece, variables: dict[int, Atomic]) -> np.ndarray:
        variable = variables[piece.variable]
        if piece.variable not in self.contrasts:
            return variable.values if piece.column is None else variable.values[:, piece.column]
        # The code -1 of a missing value reaches the last entry.
        by_level = np.zeros(len(variable.levels) + 1)
        by_level[-1] = np.nan
        if (matrix := self.contrasts[piece.variable].matrix) is None or piece.level is not None:
            by_level[piece.level] = 1
        else:
            by_level[:-1] = matrix[:, piece.column]
        return by_level[variable.values]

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
    pieces: list[tuple[Piece, ...]] = [()] * terms.has_intercept
    full = _fully_coded(terms, codings) if codings else set()
    for number, term in enumerate(terms.members, start=1):
        if term == (0,) and terms.has_response:
            warn("the response appeared on the right-hand side and was dropped")
            warn(f"problem with term {number} in model.matrix: no columns are assigned")
            continue
        choices = [
            _columns_of(
                at, terms.variables[at].code, variables[at], codings.get(at), (number, at) in full
            )
            for at in term
        ]
        _check_size(frame, len(names) + math.prod(map(len, choices)), most_columns, number)
        # The first variable's columns vary fastest.
        for backwards in itertools.product(*choices[::-1]):
            parts, factors = zip(*backwards[::-1])
            names.append(":".join(parts))
            pieces.append(factors)
            assign.append(number)
    return Coding(names, assign, pieces, codings)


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


def _columns_of(
    at: int, code: str, variable: Atomic, contrast: Contrast | None, every_level: bool
) -> list[tuple[str, Piece]]:
    if contrast is None and variable.values.ndim == 1:
        return [(code, Piece(at))]
    if contrast is None:
        suffixes = column_suffixes(variable)
        return [(code + suffix, Piece(at, column)) for column, suffix in enumerate(suffixes)]
    if every_level or contrast.matrix is None:
        levels = list(enumerate(variable.levels or ("FALSE", "TRUE")))
        return [(code + name, Piece(at, level=level)) for level, name in levels[not every_level :]]
    return [(code + suffix, Piece(at, column)) for column, suffix in enumerate(contrast.suffixes)]


def _check_size(frame: ModelFrame, column_count: int, most: int, number: int) -> None:
    if column_count > most or column_count * frame.row_count > 1e8:
        advice = f"Is an id column used as a factor in the term '{frame.terms.labels[number - 1]}'?"
        check_cells(column_count * frame.row_count, "the design matrix", advice)
        if column_count > most:
            raise RlikeError(f"the design would pass the limit of {most:,} columns. {advice}")
