import sys

import pytest

from rlike.printing import progress


@pytest.mark.parametrize("in_quarto", [False, True])
def test_a_notebook_shows_a_bar_and_a_rendered_report_does_not(in_quarto, monkeypatch, capsys):
    monkeypatch.setattr(progress, "_QUIET_SECONDS", -1)
    monkeypatch.setitem(sys.modules, "ipykernel", None)
    if in_quarto:
        monkeypatch.setenv("QUARTO_FIG_FORMAT", "png")
    assert list(progress.with_progress(range(3), "trees")) == [0, 1, 2]
    assert ("trees" in capsys.readouterr().err) != in_quarto
