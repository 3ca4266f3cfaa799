"""What leaps prints of a search."""

from collections.abc import Sequence

from rlike.language.calls import Call
from rlike.printing.layout import matrix_lines
from rlike.printing.text import escape


def search_lines(
    call: Call | None,
    names: Sequence[str],
    forced: Sequence[Sequence[bool]],
    intercept: bool,
    per_size: int,
    largest: int,
    method: str,
) -> list[str]:
    """`forced` holds the flags for in and out, in the order of the design's own columns."""
    # R takes the table's first row for the intercept's, even if there is none.
    first = int(not intercept)
    flags = [["TRUE" if flag else "FALSE" for flag in each[first:]] for each in forced]
    return [
        "Subset selection object",
        *([] if call is None else f"Call: {call!r}".splitlines()),
        f"{len(names)} Variables {' (and intercept)' * intercept}",
        *matrix_lines(flags, [escape(name) for name in names[first:]], ["Forced in", "Forced out"]),
        f"{per_size} subsets of each size up to {largest}",
        f"Selection Algorithm: {method}",
    ]


def star_lines(chosen: list[list[bool]], rows: Sequence[str], names: Sequence[str]) -> list[str]:
    """`chosen` has a list for each column."""
    columns = [['"*"' if flag else '" "' for flag in column] for column in chosen]
    return matrix_lines(columns, rows, [escape(name) for name in names], right=False)
