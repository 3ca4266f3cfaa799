import platform
import re
import sys

import pytest

from tests.reference.vignettes import PAGES, read_cells, run_cell

# Elsewhere the last bit of `exp` may differ, which a network's training magnifies.
RENDERED_HERE = (sys.platform, platform.machine()) == ("linux", "x86_64")


def rendered(page):
    return (page.parent / "pages" / f"{page.stem}.md").read_text(encoding="utf-8")


def words(text):
    return " ".join(text.split())


@pytest.mark.parametrize("page", PAGES, ids=lambda page: page.stem)
def test_a_page_prints_what_its_rendered_form_shows(page, tmp_path):
    cells, shown, scope = read_cells(page), words(rendered(page)), {"__name__": "__main__"}
    assert len(cells) == page.read_text(encoding="utf-8").count("```{python}")
    for number, cell in enumerate(cells):
        if "xgboost(" in cell.code:
            pytest.importorskip("xgboost")
        output = run_cell(cell, scope, tmp_path / f"cell_{number}.py")
        assert words(re.sub(r"#\|.*", "", cell.code)) in shown
        if cell.r_code and RENDERED_HERE:
            assert words(output) in shown


@pytest.mark.parametrize("page", PAGES, ids=lambda page: page.stem)
def test_a_page_is_listed_and_its_links_lead_somewhere(page):
    assert f"(pages/{page.stem}.md)" in (page.parent / "README.md").read_text(encoding="utf-8")
    targets = re.findall(r"[(\"]((?:\.\./|\S+_files/)[\w./-]+)", rendered(page))
    assert targets
    assert [path for path in targets if not (page.parent / "pages" / path).exists()] == []
