import pytest

nbclient = pytest.importorskip("nbclient")
nbformat = pytest.importorskip("nbformat")

FIGURES_BY_CELL = {
    'from rlike import *\ncars = data("cars")': 0,
    "plot(cars)\nabline(h=20)": 1,
    "abline(v=10)": 1,
    "par(mfrow=c(1, 2))\nhist(cars.speed)\nboxplot(cars)": 1,
    "barplot(c(1, 2))\nqqnorm(cars.dist)": 2,
    "par(mfrow=c(1, 2))": 0,
    "pdf(None)\nplot(cars)\ndevice = dev_off()": 0,
}


def test_each_figure_appears_once_and_with_no_text(monkeypatch, pytestconfig):
    monkeypatch.delenv("MPLBACKEND")
    monkeypatch.chdir(pytestconfig.rootpath)
    book = nbformat.v4.new_notebook(cells=list(map(nbformat.v4.new_code_cell, FIGURES_BY_CELL)))
    nbclient.NotebookClient(book, kernel_name="python3", timeout=120).execute()
    shown = [
        ["image/png" in output.get("data", {}) for output in cell.outputs] for cell in book.cells
    ]
    assert shown == [[True] * count for count in FIGURES_BY_CELL.values()]
