"""The code of the pages in vignettes/, and a run of it that shows values as a notebook does."""

import ast
import contextlib
import io
import re
from dataclasses import dataclass
from pathlib import Path

from rlike.graphics.pages import screen

PAGES = sorted((Path(__file__).parents[2] / "vignettes").glob("*.qmd"))
_CELL = re.compile(r"^(?:```r\n([^`]*)```\n\n)?```\{python\}\n([^`]*)```$", re.MULTILINE)


@dataclass
class Cell:
    r_code: str
    """The R that the cell ports; empty if R has no counterpart."""
    code: str


def read_cells(page):
    return [Cell(*found) for found in _CELL.findall(page.read_text(encoding="utf-8"))]


def run_cell(cell, scope, script):
    """What the cell prints. Its code is kept in the new file `script`, for `Call:` lines."""
    script.write_text(cell.code, encoding="utf-8")
    with contextlib.redirect_stdout(io.StringIO()) as output:
        exec(compile(ast.Interactive(ast.parse(cell.code).body), script, "single"), scope)
    screen.close()
    return output.getvalue()
