"""An example of each kind of bad argument that once gave a raw error or a stray warning."""

import math

import numpy as np
import pytest

import rlike as r
from tests.robustness.models import for_each

CARS = r.data("cars")
VECTOR, CUBE = np.arange(3.0), np.ones((2, 2, 2))
ENDLESS = [1]
ENDLESS.append(ENDLESS)
REFUSED = {
    "unknown keyword": (lambda: r.sqrt(2, base=3), "no argument 'base'"),
    "too many by position": (lambda: r.nrow(CARS, 1), "unused argument"),
    "none at all": (r.predict, '"object" is missing'),
    "extra argument of a method": (lambda: r.dist(VECTOR).as_matrix(1, 2, 3), "unused argument"),
    "option in printing a list": (lambda: r.show({"a": 1}, colour=2), "colour"),
    "list that holds itself": (lambda: r.mean(ENDLESS), "nested too deeply"),
    "integer past every double": (lambda: r.seq_len(10**400), "length_out"),
    "array as a flag": (lambda: r.as_data_frame(CARS, stringsAsFactors=VECTOR), "stringsAsFactors"),
    "array as a printing flag": (
        lambda: r.show(r.summary(r.lm("dist ~ speed", CARS)), signif_stars=VECTOR),
        "signif_stars",
    ),
    "array as a format": (lambda: r.formatC(1.5, format=VECTOR), "format"),
    "array as a response": (lambda: r.reformulate("x", VECTOR), "response"),
    "array as an encoding": (lambda: r.read_csv(text="a\n1", encoding=VECTOR), "encoding"),
    "flag as row names": (lambda: r.data_frame(a=VECTOR, b=VECTOR, row_names=True), "row_names"),
    "array as a choice": (lambda: r.dist(VECTOR, method=VECTOR), "method"),
    "NA among labels": (lambda: r.add1(r.lm("dist ~ 1", CARS), ["speed", None]), "scope"),
    "label that is no term": (lambda: r.add1(r.lm("dist ~ 1", CARS), "-1"), "scope"),
    "NA among headings": (lambda: r.kable(CARS, col_names=["a", None]), "col_names"),
    "no headings": (lambda: r.confusionMatrix(*[r.factor([1, 2])] * 2, dnn=None), "dnn"),
    "powers that overflow": (lambda: r.bw_SJ(CARS.dist * 1e160), "rescale"),
    "powers that underflow": (lambda: r.bw_ucv(CARS.dist * 1e-310), "rescale"),
    "range past a drawing's": (lambda: r.persp(z=np.eye(2) * 1.7e308), "too large"),
    "no shade of gray": (lambda: r.gray(None), "level"),
    "cube in poly": (lambda: r.poly(CUBE, 1), "array"),
    "cube as contrasts": (lambda: r.set_contrasts(r.factor(["a", "b"]), CUBE), "array"),
}


@for_each("example", REFUSED)
def test_refusal_names_the_cause(example):
    call, cause = example
    with pytest.raises(r.RlikeError, match=cause):
        call()


def test_integer_past_every_double_is_infinite():
    assert r.max_([1, 10**400]) == r.mean(10**400) == math.inf
    assert r.min_(np.array([1, -(10**400)], object)) == -math.inf


def test_overflow_is_silent():
    assert r.var([1.7e308, -1.7e308]) == math.inf


def test_printing_options_reach_the_components_of_a_list(capsys):
    r.show({"a": "x"}, quote=False)
    assert capsys.readouterr().out == "$a\n[1] x\n\n"


def test_warning_points_at_the_callers_line():
    with pytest.warns(r.RlikeWarning) as caught:
        r.pcr("dist ~ speed + speed^2", data=CARS)
    assert caught[0].filename == __file__
