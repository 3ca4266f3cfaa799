import re
from xml.etree import ElementTree

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

import rlike as r

TEXT = st.text("ab<>&|\\{}$%_*[]#\"'", min_size=1, max_size=8)


@given(TEXT)
def test_html_gives_back_the_users_text(text):
    table = ElementTree.fromstring(
        str(r.kable(r.data_frame({text: text}, check_names=False), "html", caption=text))
    )
    assert [table.find(f".//{tag}").text.strip() for tag in ("caption", "th", "td")] == [text] * 3


@given(TEXT)
def test_text_adds_no_column_and_no_command(text):
    frame = r.data_frame(a=text, b=1.5)
    row = str(r.kable(frame)).splitlines()[-1]
    assert re.sub(r"\\.", "", row).count("|") == 3
    row = str(r.kable(frame, "latex")).splitlines()[4].removesuffix(r"\\")
    assert re.sub(r"\\text[a-z]+\{\}|\\[&%$#_{}]|\{[\[*]\}|[ab\]\"' 1.5]", "", row) == "&"


def test_a_coefficient_table_keeps_its_row_names():
    lines = str(
        r.kable(r.coef(r.summary(r.lm("dist ~ speed", r.data("cars")))), digits=2)
    ).splitlines()
    assert r"Pr(>\|t\|)" in lines[0]
    assert lines[3].split("|")[1:3] == [" speed       ", "       3.93 "]


@pytest.mark.parametrize(
    "fit_of",
    [
        lambda d: r.lm("mpg ~ wt + I(2 * wt) + offset(qsec)", d, weights="gear - 3"),
        lambda d: r.glm("cbind(carb, 8 - carb) ~ wt", r.binomial("probit"), d),
        lambda d: r.glm("carb ~ wt + offset(log(hp))", r.quasipoisson, d),
        lambda d: r.glm("mpg ~ wt", r.Gamma, d),
    ],
)
def test_statsmodels_receives_the_same_model(fit_of):
    fit = fit_of(r.data("mtcars"))
    handed, table = r.to_statsmodels(fit), np.asarray(r.coef(r.summary(fit)))
    assert handed.params.to_numpy() == pytest.approx(table[:, 0], rel=1e-4)
    assert handed.bse.to_numpy() == pytest.approx(table[:, 1], rel=1e-3)
