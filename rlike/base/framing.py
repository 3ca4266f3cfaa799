"""Making data frames: from columns, and from matrices, tables and lists."""

from typing import Any, NamedTuple

import numpy as np
import pandas as pd

from rlike.base.conversion import matrix_of
from rlike.base.generics import own_method
from rlike.base.inputs import (
    Items,
    frame_of,
    items_of,
    named_arguments,
    parts_of,
    shaped,
    written_names,
)
from rlike.base.matrices import lettered
from rlike.base.naming import frame_row_names
from rlike.errors import RlikeError, warn
from rlike.language.arguments import r_function
from rlike.language.calls import capture_call
from rlike.numerics.limits import check_cells
from rlike.values.atomic import Atomic, label_texts, labels, text_array
from rlike.values.checks import one_flag
from rlike.values.coercion import as_categories, concatenate, recode, to_factor, to_text
from rlike.values.frames import frame_columns, has_row_names, make_frame
from rlike.values.naming import make_names
from rlike.values.reading import ROW_NAMES, read
from rlike.values.subscripts import locate

Columns = list[tuple[str, Atomic]]
_GIVEN_NAMES: Any = ()


class Block(NamedTuple):
    """What one argument brings to a frame. A column's name is "" where it has none."""

    columns: Columns
    row_names: pd.Index | None = None
    rows: pd.Index | None = None
    """The labels of a frame whose rows are only counted, perhaps from pandas' 0."""


def block_of(value: Any, what: str = "x") -> Block:
    if method := own_method("as_data_frame", value):
        value = method()
    if (frame := frame_of(value)) is not None:
        return Block(
            frame_columns(frame), frame.index if has_row_names(frame) else None, frame.index
        )
    if (items := items_of(value)) is not None:
        return joined_blocks(items, [f"V{at + 1}" for at in range(len(items))])
    given = shaped(read(value, what))
    if given.table:
        return Block(_table_columns(given, "Freq"))
    names = given.names_of()
    if given.values.ndim == 1:
        usable = names is not None and names.is_unique and not names.hasnans and "" not in names
        return Block([("", given)], names if usable else None)
    if given.values.ndim > 2:
        raise RlikeError(f"'{what}' has more than two dimensions: make it a table, with as_table()")
    if names is not None and (not names.is_unique or "" in names):
        names = labels(make_names(label_texts(names), unique=True))
    own = given.names_of(1)
    headings = [""] * given.values.shape[1] if own is None else label_texts(own)
    return Block([(n, Atomic(v, given.kind)) for n, v in zip(headings, given.values.T)], names)


def _table_columns(table: Atomic, response: str) -> Columns:
    shape, table = table.values.shape, lettered(table)
    places = np.unravel_index(np.arange(table.values.size), shape, order="F")
    columns = []
    for axis, title in enumerate(table.titles or [""] * len(shape)):
        names: Any = table.names_of(axis)
        texts = label_texts(names)
        levels = tuple(dict.fromkeys(text for text, gap in zip(texts, names.isna()) if not gap))
        factor = Atomic(recode(places[axis], texts, levels), "factor", (), levels)
        columns.append((title or f"Var{axis + 1}", factor))
    return [*columns, (response, table.bare())]


def joined_blocks(pairs: Items, codes: list[str], as_factors: bool = False) -> Block:
    """The arguments side by side. `codes` name the vectors that have no name of their own."""
    blocks = [
        (name, code, _argument_block(v, name or code, as_factors))
        for (name, v), code in zip(pairs, codes)
    ]
    columns = [column for name, code, block in blocks for column in _headed(name, code, block)]
    height = max((len(column) for _, column in columns), default=None)

    def first_fitting(indexes: list[pd.Index | None]) -> pd.Index | None:
        return next((x for x in indexes if x is not None and height in (None, len(x))), None)

    offered = [block.row_names for _, _, block in blocks]
    row_names = first_fitting(offered)
    if row_names is None and any(each is not None for each in offered):
        warn("row names were found from a short variable and have been discarded")
    return Block(columns, row_names, first_fitting([block.rows for _, _, block in blocks]))


def _argument_block(value: Any, what: str, as_factors: bool) -> Block:
    """The text of an argument that is a frame already stays text."""
    block = block_of(value, what)
    return _with_factors(block) if as_factors and frame_of(value) is None else block


def _with_factors(block: Block) -> Block:
    columns = [(n, to_factor(v) if v.kind == "character" else v) for n, v in block.columns]
    return block._replace(columns=columns)


def _headed(name: str, code: str, block: Block) -> Columns:
    if len(block.columns) == 1:
        return [(own or name or code, column) for own, column in block.columns]
    has_names, prefix = any(own for own, _ in block.columns), f"{name}." if name else ""
    return [
        (prefix + (own or f"{'V' * has_names}{at}"), column)
        for at, (own, column) in enumerate(block.columns, start=1)
    ]


def frame_of_block(block: Block, strings_as_factors: Any = False, row_names: Any = None) -> Any:
    if one_flag(strings_as_factors, "stringsAsFactors"):
        block = _with_factors(block)
    columns = block.columns
    frame = make_frame(columns, block.rows if block.row_names is None else block.row_names)
    if row_names is not None:
        frame.index = frame_row_names(row_names, len(frame) if columns else len(read(row_names)))
    elif block.row_names is not None and not has_row_names(frame):
        frame.index = frame.index.rename(ROW_NAMES)
    return frame


def arguments_block(
    values: tuple[Any, ...], named: dict[str, Any], strings_as_factors: Any = False
) -> Block:
    """The running call's `...` side by side, with the user's code for missing names."""
    pairs, codes = [], []
    for value, code in zip((*values, named), (*written_names(values, 2), "")):
        for pair in named_arguments((value,), {}):
            if pair[1] is not None:
                pairs.append(pair)
                codes.append(code or f"V{len(pairs)}")
    return joined_blocks(pairs, codes, one_flag(strings_as_factors, "stringsAsFactors"))


def _checked(block: Block) -> Block:
    names = make_names([name for name, _ in block.columns], unique=True)
    return block._replace(columns=[(name, pair[1]) for name, pair in zip(names, block.columns)])


@r_function
def data_frame(
    *values: Any,
    row_names: Any = _GIVEN_NAMES,
    check_names: bool = True,
    stringsAsFactors: bool = False,
    **named: Any,
) -> pd.DataFrame:
    """R's `data.frame`: a pandas frame, with rows labelled from 1 or by the first names given.

    Args:
        values: Vectors, matrices, tables, lists and frames. Keywords, the keys of a dict, or else
            the code written name their columns.
        row_names: The names of the rows, the column that holds them, or None to count from 1.
        check_names: Whether column names are made unique, and fit to write in a formula.
        stringsAsFactors: Whether text becomes factors.

    >>> show(data_frame(x=c(1.5, 2), g="a"))
        x g
    1 1.5 a
    2 2.0 a
    """
    block = arguments_block(values, named, stringsAsFactors)
    if row_names is _GIVEN_NAMES:
        row_names = None
    else:
        block, row_names = _split_off_row_names(Block(block.columns), row_names)
    if one_flag(check_names, "check_names"):
        block = _checked(block)
    return frame_of_block(block, row_names=row_names)


def _split_off_row_names(block: Block, row_names: Any) -> tuple[Block, Any]:
    """A single name or position, for several rows, picks the column that holds the row names."""
    if len(read(row_names, "row_names")) != 1 or all(len(v) == 1 for _, v in block.columns):
        return block, row_names
    found = locate(row_names, len(block.columns), labels(n for n, _ in block.columns), "columns")
    if len(found) != 1:
        raise RlikeError("'row_names' must pick one column, or give a name for each row")
    at = found[0]
    return Block(block.columns[:at] + block.columns[at + 1 :]), block.columns[at][1]


@r_function
def as_data_frame(
    x: Any, row_names: Any = None, *, responseName: str = "Freq", stringsAsFactors: Any = None
) -> pd.DataFrame:
    """R's `as.data.frame`: a matrix, list or vector as a frame; a table with a row for each cell.

    Args:
        x: The value.
        row_names: The names of the rows.
        responseName: The name of a table's column of counts.
        stringsAsFactors: Whether text becomes factors; by default only a table's categories do.

    >>> show(as_data_frame(diag(2)))
      V1 V2
    1  1  0
    2  0  1
    """
    block = block_of(x)
    if items_of(x) is not None:
        block = _checked(block)
    elif frame_of(x) is None and (given := shaped(read(x))).table:
        columns = _table_columns(given, responseName)
        if stringsAsFactors is not None and not one_flag(stringsAsFactors, "stringsAsFactors"):
            columns[:-1] = [(n, Atomic(to_text(v), "character")) for n, v in columns[:-1]]
        block = Block(columns)
    elif frame_of(x) is None and given.values.ndim == 1:
        block = block._replace(columns=[(capture_call(()).arguments["x"], given)])
    else:
        columns = [(name or f"V{at}", v) for at, (name, v) in enumerate(block.columns, start=1)]
        block = block._replace(columns=columns)
    return frame_of_block(block, False if stringsAsFactors is None else stringsAsFactors, row_names)


@r_function
def as_data_frame_matrix(x: Any) -> pd.DataFrame:
    """R's `as.data.frame.matrix`: the two-way table `x` as a frame of the same shape.

    >>> show(as_data_frame_matrix(table(c("a", "b"), c("u", "u"))))
      u
    a 1
    b 1
    """
    return as_data_frame(matrix_of(x).but(table=False))


@r_function
def stack(x: Any) -> pd.DataFrame:
    """R's `stack`: the vectors of the list or frame `x` in one column, beside their names.

    >>> show(stack(dict(a=c(1, 2), b=3)))
      values ind
    1      1   a
    2      2   a
    3      3   b
    """
    parts = [(name, read(value, name).bare()) for name, value in parts_of(x) or ()]
    vectors = [(name, part) for name, part in parts if part.kind != "factor"]
    if not vectors or not all(name for name, _ in vectors):
        raise RlikeError("stack() needs a frame, or a list of vectors with names")
    if len(vectors) < len(parts):
        warn("non-vector columns will be ignored")
    names = text_array([name for name, _ in vectors]).repeat([len(part) for _, part in vectors])
    values = concatenate([part for _, part in vectors])
    return make_frame({"values": values, "ind": as_categories(Atomic(names, "character"))})


@r_function
def expand_grid(*values: Any, stringsAsFactors: bool = True, **named: Any) -> pd.DataFrame:
    """R's `expand.grid`: a row for each combination of `values`, the first changing fastest.

    Keywords name the columns. With `stringsAsFactors`, text becomes factors in the order given.

    >>> show(expand_grid(k=c(1, 2), g="a"))
      k g
    1 1 a
    2 2 a
    """
    pairs = named_arguments(values, named)
    if len(pairs) == 1 and (items := items_of(pairs[0][1])) is not None:
        pairs = items
    vectors = [read(value, name or "x").bare() for name, value in pairs]
    if one_flag(stringsAsFactors, "stringsAsFactors"):
        vectors = [as_categories(v) if v.kind == "character" else v for v in vectors]
    shape = [len(vector) for vector in vectors]
    check_cells(np.prod(shape, dtype=float) * len(shape), "the grid")
    places = np.unravel_index(np.arange(np.prod(shape)), shape, order="F") if shape else ()
    names = [name or f"Var{at}" for at, (name, _) in enumerate(pairs, start=1)]
    return make_frame(zip(names, (vector.take(at) for vector, at in zip(vectors, places))))
