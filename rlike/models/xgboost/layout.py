"""The lines that XGBoost's fits print."""

from collections.abc import Mapping, Sequence

import numpy as np

from rlike.printing.layout import matrix_lines
from rlike.printing.numbers import format_numbers

_LONGEST_TABLE = 100
_LONGEST_WITHOUT_FOOT = 20


def round_line(
    number: int, names: Sequence[str], means: np.ndarray, spreads: np.ndarray | None
) -> str:
    tails = [""] * len(names) if spreads is None else [f"±{spread:f}" for spread in spreads]
    scores = (f"{name}:{mean:f}{tail}" for name, mean, tail in zip(names, means, tails))
    return "\t".join([f"[{number}]", *scores])


def stopping_notice(names: Sequence[str], patience: int) -> list[str]:
    name = names[-1].replace("-", "_")
    several = [f"Multiple eval metrics are present. Will use {name} for early stopping."]
    return [
        *several * (len(names) > 1),
        f"Will train until {name} hasn't improved in {patience} rounds.",
        "",
    ]


def log_lines(
    columns: Mapping[str, np.ndarray], counter: str, ends: int | None = None
) -> list[str]:
    """As R prints a data.table: types under the names, and of a long one only the two `ends`."""
    count = len(columns["iter"])
    is_cut, ends = count > (2 * ends + 1 if ends else _LONGEST_TABLE), ends or 5
    table = []
    for name, values in columns.items():
        cells = format_numbers(np.r_[values[:ends], values[-ends:]] if is_cut else values)
        cells[ends:ends] = ["---"] * is_cut
        kind = counter if name == "iter" else "<num>"
        foot = [name, kind] * (count > _LONGEST_WITHOUT_FOOT and not is_cut)
        table.append([kind, *cells, *foot])
    return matrix_lines(table, [""] * len(table[0]), list(columns))
