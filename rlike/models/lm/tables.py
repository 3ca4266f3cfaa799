"""The table that `anova`, `drop1` and `step` print."""

import re
from collections.abc import Mapping, Sequence
from typing import Any

import numpy as np
import pandas as pd

from rlike.language.arguments import r_function
from rlike.printing.coefficients import coefficient_lines
from rlike.values.frames import make_frame
from rlike.values.indexing import subscript
from rlike.values.results import RList
from rlike.values.wrapping import make_vector

ANOVA_DIGITS = 5
_TEST_STATISTICS = ("F", "F value", "Cp", "Chisq")


class AnovaTable(RList):
    """A frame with a heading. Its columns are its components: `table["Pr(>F)"]`."""

    r_class = ("anova", "data.frame")

    def __init__(
        self,
        columns: Mapping[str, Any],
        row_names: Sequence[str],
        heading: Sequence[str] = (),
        footing: Sequence[str] = (),
        digits: int = ANOVA_DIGITS,
    ) -> None:
        super().__init__({name: make_vector(column) for name, column in columns.items()})
        vars(self).update(_rows=list(row_names), _heading=heading, _footing=footing, _digits=digits)

    @r_function
    def terms(self) -> list[str]:
        """What each row stands for: a term, or the formula of a model that is compared."""
        models = re.split(r"^Model +\d+: ", "\n".join(self._heading), flags=re.MULTILINE)[1:]
        return [" ".join(each.split()) for each in models or self._rows]

    def as_frame(self) -> pd.DataFrame:
        return make_frame(self.components(), self._rows)

    def subscript(self, keys: tuple[Any, ...], drop: bool) -> Any:
        return subscript(self.as_frame(), keys, drop)

    def printed(self, digits: int | None = None, signif_stars: bool = True) -> list[str]:
        columns = {name: np.asarray(column) for name, column in self.components()}
        body = anova_lines(columns, self._rows, digits or self._digits, signif_stars)
        return [*self._heading, *body, *self._footing]


def anova_lines(
    columns: Mapping[str, np.ndarray],
    row_names: Sequence[str],
    digits: int = ANOVA_DIGITS,
    signif_stars: bool = True,
) -> list[str]:
    names = list(columns)
    has_p_values = names[-1].startswith("Pr(")
    statistics = [at for at, name in enumerate(names) if name in _TEST_STATISTICS]
    others = [at for at in range(len(names) - has_p_values) if at not in statistics]
    return coefficient_lines(
        np.array(list(columns.values()), float).T,
        row_names,
        names,
        digits,
        estimates=(),
        statistics=statistics,
        zapped=[at for at in others if not names[at].endswith("Df")],
        has_p_values=has_p_values,
        signif_stars=signif_stars,
        na="",
    )
