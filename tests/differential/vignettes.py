"""Runs the R of each vignette in R, and compares what each block prints with its port's output."""

import tempfile
from pathlib import Path

import matplotlib

from tests.reference.cases import Case, tidy_lines
from tests.reference.r import r_outputs
from tests.reference.vignettes import PAGES, read_cells, run_cell

END = "<end of cell>"


def compare_page(page, folder):
    """For each pair of blocks, the lines of a diff against R's output."""
    cells, scope = read_cells(page), {"__name__": "__main__"}
    (printed,) = r_outputs(["".join(f'{cell.r_code}cat("{END}")\n' for cell in cells)])
    wanted = printed.split(END)
    if len(wanted) <= len(cells):
        raise SystemExit(f"{page.name}: R stopped with\n{wanted[-1]}")
    for number, (cell, in_r) in enumerate(zip(cells, wanted)):
        given = run_cell(cell, scope, folder / f"{page.stem}-{number}.py")
        if cell.r_code:
            agrees = tidy_lines(in_r) == tidy_lines(given)
            yield [] if agrees else [cell.code, *Case("", {"out": in_r}).differences(given)]


def main():
    matplotlib.use("Agg")
    with tempfile.TemporaryDirectory() as folder:
        diffs = [diff for page in PAGES for diff in compare_page(page, Path(folder))]
    for diff in filter(None, diffs):
        print(*diff, sep="\n")
    print(f"{diffs.count([])} of {len(diffs)} blocks agree with R")
    raise SystemExit(any(diffs))


if __name__ == "__main__":
    main()
