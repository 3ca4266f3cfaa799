"""R's `read.table` and its variants for comma, semicolon and tab files."""

import re
from typing import Any

import pandas as pd

from rlike.base.inputs import one_text
from rlike.datasets.columns import Spelling
from rlike.datasets.dialects import Dialect, is_spaced, likely_decimal_mark, likely_separator
from rlike.datasets.labelling import UNSAID, frame_of, texts
from rlike.datasets.sources import text_of
from rlike.datasets.tables import Table
from rlike.errors import RlikeError
from rlike.language.arguments import argument_hints, r_function
from rlike.values.checks import one_flag, one_integer


class Usual(str):
    """A default that the file itself may overrule."""


_COMMA, _SEMICOLON, _TAB, _POINT = map(Usual, ",;\t.")
_pandas_hints = argument_hints(
    na_values="R calls it na_strings.",
    index_col="R calls it row_names, and counts from 1.",
    skiprows="R calls it skip.",
    names="R calls it col_names.",
    decimal="R calls it dec.",
    delimiter="R calls it sep.",
    dtype="R calls it colClasses.",
)


@r_function
@_pandas_hints
def read_table(
    file: Any = None,
    header: bool | None = None,
    sep: str = "",
    quote: str = "\"'",
    dec: str = ".",
    *,
    row_names: Any = UNSAID,
    col_names: Any = None,
    as_is: bool | None = None,
    na_strings: Any = "NA",
    colClasses: Any = None,
    nrows: int = -1,
    skip: int = 0,
    check_names: bool = True,
    fill: bool = False,
    strip_white: bool | None = None,
    blank_lines_skip: bool = True,
    comment_char: str = "#",
    stringsAsFactors: bool = False,
    fileEncoding: str = "",
    encoding: str = "unknown",
    text: Any = None,
) -> pd.DataFrame:
    r"""R's `read.table`: a data frame from a text file.

    Args:
        file: A path, a URL or an open file. It may end in .gz, .bz2 or .xz.
        header: Whether the first row names the columns; by default, if it is one field short.
        sep: The character between fields; "" is any run of blanks.
        quote: The characters that can enclose a field.
        dec: The decimal mark.
        row_names: The position or name of the column that holds them, the names, or None.
        col_names: Names to use in place of the header's.
        as_is: The opposite of `stringsAsFactors`.
        na_strings: What stands for a missing value. So does a blank, except in a text column.
        colClasses: The class of every column, or of some by name: "logical", "integer",
            "numeric", "character", "factor", "Date", "NULL" to leave it out, or NA.
        nrows: The most rows to read.
        skip: How many lines to pass over first.
        check_names: Whether to make the names valid in R, and unique.
        fill: Whether to pad short rows, which are otherwise refused.
        strip_white: Whether to trim blanks from text that is not quoted. By default, only if
            the first line has a blank after every separator.
        blank_lines_skip: Whether to pass over empty lines.
        comment_char: The character that starts a comment, or "".
        stringsAsFactors: Whether text becomes factors.
        fileEncoding: Needed for anything but UTF-8, UTF-16 and Western Windows text.
        encoding: The same as `fileEncoding`.
        text: The data itself, as one string or a vector of lines, in place of `file`.

    >>> show(read_table(text="x  y\n1 2.5\n3   4", header=True))
      x   y
    1 1 2.5
    2 3 4.0
    """
    _check_marks(sep=sep, dec=dec, comment_char=comment_char, quote=quote)
    encoding = one_text(encoding, "encoding")
    named_encoding = one_text(fileEncoding, "fileEncoding") or encoding.replace("unknown", "")
    content = _content(file, text, named_encoding, one_integer(skip, "skip", 0))
    if isinstance(sep, Usual):
        content, sep, dec = _as_the_file_has_it(content, sep, dec)
    if strip_white is None:
        strip_white = is_spaced(content, str(sep))
    dialect = Dialect(str(sep), quote, comment_char, one_flag(strip_white, "strip_white"))
    dialect = dialect.simplest_for(content)
    skips_blank_lines = one_flag(blank_lines_skip, "blank_lines_skip")
    table = Table(
        dialect.plain(content),
        dialect.delimiter,
        None if header is None else one_flag(header, "header"),
        None if col_names is None else texts(col_names, "col_names"),
        None if (count := one_integer(nrows, "nrows")) <= 0 else count,
        one_flag(fill, "fill") or not skips_blank_lines,
        skips_blank_lines,
    )
    as_factors = (
        one_flag(stringsAsFactors, "stringsAsFactors")
        if as_is is None
        else not one_flag(as_is, "as_is")
    )
    spelling = Spelling(str(dec), tuple(texts(na_strings, "na_strings")))
    return frame_of(
        table, spelling, colClasses, row_names, one_flag(check_names, "check_names"), as_factors
    )


def _check_marks(quote: Any, **marks: Any) -> None:
    for name, mark in marks.items():
        is_short = isinstance(mark, str) and mark.isascii() and (name == "dec") <= len(mark) <= 1
        if not is_short or mark in ("\n", "\r", "\0", '"') or mark.isalnum():
            raise RlikeError(
                f"invalid '{name}' value: it must be one punctuation mark, not {mark!r}"
            )
    if not isinstance(quote, str):
        raise RlikeError("invalid 'quote' value: give the quoting characters as one string")


def _content(file: Any, text: Any, encoding: str, skip: int) -> str:
    """Lines that each end in a newline. Skipped ones stay, empty, to keep the others' numbers."""
    if (file is None) == (text is None):
        raise RlikeError("give either 'file' or 'text'")
    content = text_of(file, encoding) if text is None else "\n".join(texts(text, "text"))
    if "\0" in content:
        raise RlikeError(
            "the file holds binary data. Save a workbook as CSV first, or pass fileEncoding="
        )
    if "\r" in content:
        content = content.replace("\r\n", "\n").replace("\r", "\n")
    content = content.lstrip("\ufeff").removesuffix("\x1a")
    *skipped, rest = (content if content.endswith("\n") else content + "\n").split("\n", skip)
    return "\n" * len(skipped) + rest


def _as_the_file_has_it(content: str, usual: str, dec: str) -> tuple[str, str, str]:
    """The content, separator and decimal mark of a file that may come from another locale."""
    if stated := re.match(r'"?sep=([,;|\t])"?(?=\n)', content):  # Excel's own first line
        content, sep = content[stated.end() :], stated[1]
    else:
        sep = likely_separator(content, usual)
    if sep != usual and isinstance(dec, Usual):
        dec = likely_decimal_mark(content, sep)
    return content, sep, dec


@r_function
@_pandas_hints
def read_csv(
    file: Any = None,
    header: bool = True,
    sep: str = _COMMA,
    quote: str = '"',
    dec: str = _POINT,
    fill: bool = False,
    comment_char: str = "",
    **options: Any,
) -> pd.DataFrame:
    r"""R's `read.csv`: `read_table` for commas and a header. It takes the same `options`.

    Unless `sep` is given, a file with semicolons, tabs or bars is read too, with its own decimal
    mark. Unlike R, it refuses a short row unless `fill` is True.

    >>> show(read_csv(text="town,price (k)\nVernon,410\nNone,"))
        town price..k.
    1 Vernon       410
    2   None        NA
    """
    return read_table(
        file, header, sep, quote, dec, fill=fill, comment_char=comment_char, **options
    )


@r_function
@_pandas_hints
def read_csv2(
    file: Any = None,
    header: bool = True,
    sep: str = _SEMICOLON,
    quote: str = '"',
    dec: str = _COMMA,
    fill: bool = False,
    comment_char: str = "",
    **options: Any,
) -> pd.DataFrame:
    r"""R's `read.csv2`: `read_csv` for semicolons and decimal commas.

    The arguments are those of `read_table`.

    >>> read_csv2(text="a;b\n1,5;2").a.tolist()
    [1.5]
    """
    return read_csv(file, header, sep, quote, dec, fill, comment_char, **options)


@r_function
@_pandas_hints
def read_delim(
    file: Any = None,
    header: bool = True,
    sep: str = _TAB,
    quote: str = '"',
    dec: str = _POINT,
    fill: bool = False,
    comment_char: str = "",
    **options: Any,
) -> pd.DataFrame:
    r"""R's `read.delim`: `read_csv` for tabs.

    The arguments are those of `read_table`.

    >>> read_delim(text="a\tb\n1.5\t2").a.tolist()
    [1.5]
    """
    return read_csv(file, header, sep, quote, dec, fill, comment_char, **options)
