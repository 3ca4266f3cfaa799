"""The rows of plain CSV text with their line numbers, and the checks that they form a table."""

import csv
import re
from collections import Counter
from collections.abc import Iterable, Iterator
from typing import NamedTuple

from rlike.errors import RlikeError
from rlike.values.coercion import looks_like_number

OPENING_ROWS = 30


class Record(NamedTuple):
    line: int
    last_line: int
    fields: list[str]

    def shown(self) -> str:
        text = ", ".join(filter(None, self.fields))
        return f"line {self.line} ({text[:50]}{'...' * (len(text) > 50)})"


def records(text: str, delimiter: str, keep_blank: bool = False) -> Iterator[Record]:
    lines = (found[0] for found in re.finditer(r".*\n", text))
    reader, last_line = csv.reader(lines, delimiter=delimiter), 0
    try:
        for fields in reader:
            if fields or keep_blank:
                yield Record(last_line + 1, reader.line_num, fields)
            last_line = reader.line_num
    except csv.Error:
        raise open_quote(last_line + 1) from None


def open_quote(line: int) -> RlikeError:
    return RlikeError(
        f'line {line} opens a quote that is not closed: mend it, or pass quote="" to read '
        "quotation marks as text"
    )


def check_no_title(opening: list[Record]) -> None:
    """Refuses a first row that is much narrower or emptier than the table under it."""
    first = opening[0]
    width = Counter(len(row.fields) for row in reversed(opening)).most_common(1)[0][0]
    filled = [sum(bool(field.strip()) for field in row.fields) for row in opening]
    fullest = max(count for count, row in zip(filled, opening) if len(row.fields) == width)
    start = next((row for row, count in zip(opening, filled) if 2 * count > fullest), first)
    if start is first:
        return
    # One name over two columns is how R writes row names; an empty name is how others do.
    if fullest > 2 or _is_header(start, opening[opening.index(start) + 1 :]):
        raise RlikeError(
            f"{first.shown()} looks like a title, and the table seems to start at "
            f"{start.shown()}: pass skip={start.line - 1}"
        )


def _is_header(row: Record, below: list[Record]) -> bool:
    """Whether it is all words, though some column under it is all numbers."""

    def is_number(field: str) -> bool:
        return looks_like_number(field.replace(",", "."))

    columns = zip(*(each.fields for each in below))
    return not any(map(is_number, row.fields)) and any(all(map(is_number, c)) for c in columns)


def check_widths(rows: Iterable[Record], least: int, most: int) -> None:
    for row in rows:
        if not least <= len(row.fields) <= most:
            advice = (
                "fill=True to pad short rows with NA, or nrows= to stop before it"
                if len(row.fields) < least
                else "sep= if the separator is another; quote text that holds the separator"
            )
            raise RlikeError(
                f"line {row.line} did not have {most} elements: {row.shown()} has "
                f"{len(row.fields)}. Mend the row, or pass skip= to pass over lines above the "
                f"header, {advice}"
            )
