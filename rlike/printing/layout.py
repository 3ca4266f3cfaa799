"""Where formatted cells go on an 80-column console: vectors, named vectors and matrices."""

from collections.abc import Sequence

from rlike.printing.text import CONSOLE_WIDTH, display_width, justify, widest


def vector_lines(cells: Sequence[str], right: bool = True) -> list[str]:
    """Rows of cells, each led by the position of its first."""
    cells = justify(cells, right)
    label_width = len(str(len(cells))) + 2
    per_line = (CONSOLE_WIDTH - label_width) // (display_width(cells[0]) + 1) or 1
    return [
        f"[{start + 1}] ".rjust(label_width + 1) + " ".join(cells[start : start + per_line])
        for start in range(0, len(cells), per_line)
    ]


def named_vector_lines(cells: Sequence[str], names: Sequence[str], gap: int = 1) -> list[str]:
    """Rows of names, each over its row of cells."""
    texts, space = justify([*names, *cells], right=True), " " * gap
    names, cells = texts[: len(names)], texts[len(names) :]
    per_line = (texts and CONSOLE_WIDTH // (display_width(texts[0]) + gap)) or 1
    lines: list[str] = []
    for start in range(0, len(cells), per_line):
        stop = start + per_line
        lines += space.join(names[start:stop]), space.join(cells[start:stop])
    return lines


def matrix_lines(
    columns: Sequence[Sequence[str]],
    row_names: Sequence[str] | None,
    column_names: Sequence[str] | None,
    right: bool = True,
    titles: Sequence[str] | None = None,
    gap: int = 1,
    least_stub: int = 0,
    are_numbers: bool = False,
) -> list[str]:
    """Columns of cells under their names, in as many blocks as the console's width asks for.

    Missing names print as `[1,]` and `[,1]`. `titles` name the two dimensions, as in a table.
    `least_stub` is the least width of the row names. If the cells `are_numbers`, those of a column
    were formatted together, and so need no measuring.
    """
    if row_names is None:
        row_names = position_labels(1, len(columns[0]) if columns else 0)
    if column_names is None:
        column_names = [f"[,{at + 1}]" for at in range(len(columns))]
    stub = _stub(row_names, titles[0] if titles else None, least_stub)
    if are_numbers:
        filled = list(map(_headed_numbers, column_names, columns))
    else:
        filled = [justify([name, *cells], right) for name, cells in zip(column_names, columns)]
    stub_width, lines = display_width(stub[0]), []
    for block in _blocks(filled, stub_width, gap):
        if titles:
            lines.append(" " * stub_width + titles[1])
        lines += map((" " * gap).join, zip(stub, *block))
    return lines


def _headed_numbers(name: str, cells: Sequence[str]) -> list[str]:
    spare = len(cells[0]) - display_width(name) if cells else 0
    if spare >= 0:
        return [" " * spare + name, *cells]
    return [name, *map((" " * -spare).__add__, cells)]


def position_width(height: int) -> int:
    # R sizes the labels for one row more than there are.
    return len(str(height + 1)) + 3


def position_labels(first: int, last: int, height: int | None = None) -> list[str]:
    """The labels of some rows of a matrix that has `height` rows, or else ends at `last`."""
    width = position_width(last if height is None else height)
    return [f"[{row},]".rjust(width) for row in range(first, last + 1)]


def _stub(row_names: Sequence[str], title: str | None, least: int) -> list[str]:
    if title is None:
        return justify(["", *row_names], width=least)
    indent = " " * max(2, display_width(title) - widest(row_names))
    return justify([title, *(indent + name for name in row_names)], width=max(least, len(indent)))


def _blocks(columns: list[list[str]], stub_width: int, gap: int) -> list[list[list[str]]]:
    blocks: list[list[list[str]]] = [[]]
    used = stub_width
    for column in columns:
        width = display_width(column[0]) + gap
        if blocks[-1] and used + width >= CONSOLE_WIDTH:
            blocks.append([])
            used = stub_width
        blocks[-1].append(column)
        used += width
    return blocks


def levels_line(levels: Sequence[str], ordered: bool) -> str:
    """The line under a factor, with the middle left out where it would not fit."""
    separator = " < " if ordered else " "
    room = CONSOLE_WIDTH - len("Levels: ") - len(" ... ") - 3
    ends, end = [], 0
    for level in levels[:CONSOLE_WIDTH]:
        end += display_width(level) + len(separator)
        ends.append(end)
    if len(levels) <= 1 or end <= room:
        return "Levels: " + separator.join(levels)
    kept = max(1, sum(end <= room for end in ends))
    shown = [*levels[: max(1, kept - 1)], "...", *(levels[-1:] if kept > 1 else [])]
    return f"{len(levels)} Levels: " + separator.join(shown)
