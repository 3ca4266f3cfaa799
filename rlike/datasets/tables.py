"""From the text of a file to its named columns: the header, the width and the row names."""

import itertools
from collections.abc import Iterator
from dataclasses import dataclass

import numpy as np
import pandas as pd

from rlike.datasets.columns import Body, Spelling, is_word, read_columns
from rlike.datasets.records import (
    OPENING_ROWS,
    Record,
    check_no_title,
    check_widths,
    open_quote,
    records,
)
from rlike.errors import RlikeError
from rlike.values.atomic import Atomic


@dataclass(repr=False, eq=False)
class Table:
    """Plain CSV `text`, whose lines keep their numbers in the file."""

    text: str
    delimiter: str
    header: bool | None
    names: list[str] | None
    count: int | None
    fills: bool
    skips_blank_lines: bool

    def __post_init__(self) -> None:
        opening = list(itertools.islice(records(self.text, self.delimiter), OPENING_ROWS))
        if not opening:
            raise RlikeError(
                "no lines available in input: the file is empty, or skip= is too large"
            )
        if self.header is None:
            self.header = len(opening) > 1 and len(opening[0].fields) == len(opening[1].fields) - 1
        if self.header and self.names is None:
            check_no_title(opening[: None if self.count is None else self.count + 1])
        self.lines_above = opening[0].last_line if self.header else opening[0].line - 1
        self.opening = opening[self.header :][: self.count]
        self.column_names = self.names or self._names_in(opening[0])
        # As in R, one name too few means that the rows start with their own names.
        widths = {len(row.fields) for row in self.opening}
        has_extra = bool(self.header) and widths == {len(self.column_names) + 1}
        self.width = len(self.column_names) + has_extra
        self.ends_in_separator = has_extra and not any(row.fields[-1] for row in self.opening)
        self.starts_with_names = has_extra and not self.ends_in_separator

    def _names_in(self, first: Record) -> list[str]:
        if self.header:
            return [field.strip(" \t") for field in first.fields]
        rows = self.opening if self.fills else []
        return [f"V{at + 1}" for at in range(max(len(row.fields) for row in [first, *rows]))]

    def rows(self) -> Iterator[Record]:
        rows = records(self.text, self.delimiter, not self.skips_blank_lines)
        return itertools.islice((row for row in rows if row.line > self.lines_above), self.count)

    def columns(self, spelling: Spelling, as_text: set[int]) -> list[Atomic]:
        """Numbers, or else the fields as they stand."""
        self._check_widths(self.opening)
        wordy = {
            at
            for row in self.opening[:3]
            for at, field in enumerate(row.fields)
            if is_word(field, spelling)
        }
        content = self.text.split("\n", self.lines_above)[-1].encode(errors="replace")
        body = Body(content, self.delimiter, self.width, self.count, self.skips_blank_lines)
        try:
            columns = read_columns(body, spelling, as_text | wordy)
        except pd.errors.ParserError:
            raise self._fault() from None
        # pandas pads a short row in silence, which leaves a gap in the last column.
        last = columns[-1]
        gaps = last.missing() if last.is_numeric else last.values == ""
        if not self.fills and gaps.any() and not _is_full(body, columns, spelling):
            self._check_widths(self.rows())
        if self.ends_in_separator and not gaps.all():
            check_widths((row for row in self.rows() if row.fields[-1]), 0, self.width - 1)
        return columns[: self.width - self.ends_in_separator]

    def _check_widths(self, rows: Iterator[Record] | list[Record]) -> None:
        # A header may end in a separator that the rows lack.
        unnamed = len(list(itertools.takewhile("".__eq__, reversed(self.column_names))))
        check_widths(rows, 0 if self.fills else self.width - unnamed, self.width)

    def _fault(self) -> RlikeError:
        """pandas stops at a row that is too long, or at the end of the file inside a quote."""
        *rows, last = self.rows()
        self._check_widths(rows)
        if len(last.fields) > self.width:
            self._check_widths([last])
        return open_quote(last.line)


def _is_full(body: Body, columns: list[Atomic], spelling: Spelling) -> bool:
    """Whether the count of separators proves that no row is short, which spares reading them."""
    if body.count is not None or body.delimiter in "".join(
        [spelling.decimal_mark, *spelling.missing]
    ):
        return False
    texts = ("".join(column.values.tolist()) for column in columns if not column.is_numeric)
    everywhere = np.count_nonzero(np.frombuffer(body.content, np.uint8) == ord(body.delimiter))
    between = int(everywhere) - sum(text.count(body.delimiter) for text in texts)
    return between == len(columns[0]) * (body.width - 1)
