import itertools
import pickle

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

from rlike import (
    RlikeError,
    RlikeWarning,
    coef,
    current_axes,
    data,
    lm,
    plot,
    predict,
    regsubsets,
    summary,
)
from rlike.models.regsubsets import branching
from tests.work import counted_lines


def problem(rows, columns, seed=0):
    rng = np.random.default_rng(seed)
    x = rng.normal(size=(rows, columns)) + rng.normal(size=(rows, 1))
    return x, x @ rng.normal(size=columns) + 3 * rng.normal(size=rows)


def rss_of(x, y, columns):
    design = np.column_stack([np.ones(len(x)), x[:, list(columns)]])
    return ((y - design @ np.linalg.lstsq(design, y)[0]) ** 2).sum()


@given(st.integers(1, 9), st.integers(1, 9), st.integers(1, 4), st.integers(0, 999))
def test_exhaustive_search_agrees_with_trying_everything(columns, largest, per_size, seed):
    x, y = problem(20, columns, seed)
    expected = []
    for size in range(1, min(largest, columns) + 1):
        every = (rss_of(x, y, each) for each in itertools.combinations(range(columns), size))
        expected += sorted(every)[:per_size]
    found = summary(regsubsets(x, y, nvmax=largest, nbest=per_size))
    assert list(found.rss) == pytest.approx(expected)
    chosen = np.asarray(found.which)[:, 1:]
    assert [rss_of(x, y, row.nonzero()[0]) for row in chosen] == pytest.approx(expected)


@given(st.sampled_from(["forward", "backward"]), st.integers(0, 999))
def test_each_step_is_the_best_single_change(method, seed):
    x, y = problem(20, 6, seed)
    chosen = np.asarray(summary(regsubsets(x, y, method=method)).which)[:, 1:]
    path = [set(row.nonzero()[0]) for row in (chosen if method == "forward" else chosen[::-1])]
    for before, after in itertools.pairwise(path):
        changes = [before ^ {j} for j in range(6) if len(before ^ {j}) == len(after)]
        assert after == min(changes, key=lambda columns: rss_of(x, y, columns))


@pytest.mark.parametrize("method", ["exhaustive", "forward", "backward"])
@pytest.mark.parametrize("rows", [5, 30])
def test_no_model_holds_dependent_columns(method, rows):
    x, y = problem(rows, 7)
    x[:, 1], x[:, 3] = 2 * x[:, 0], 4
    with pytest.warns(RlikeWarning):
        fit = regsubsets(x, y, method=method, nbest=2)
    found = summary(fit)
    for row, rss in zip(np.asarray(found.which), found.rss):
        assert np.linalg.matrix_rank(np.column_stack([np.ones(rows), x])[:, row]) == row.sum()
        assert rss == pytest.approx(rss_of(x, y, row[1:].nonzero()[0]), abs=1e-9)
    assert row.sum() == min(rows, 6)


def test_predict_is_that_of_the_chosen_linear_model():
    iris = data("iris")
    fit = regsubsets("Sepal.Length ~ log(Petal.Length) + Sepal.Width + Species", iris, force_in=2)
    fit = pickle.loads(pickle.dumps(fit))
    chosen = lm("Sepal.Length ~ Sepal.Width + log(Petal.Length)", iris)
    assert np.asarray(coef(fit, 1)) == pytest.approx(np.asarray(coef(chosen)))
    new = iris.iloc[[140, 3]]
    assert dict(predict(fit, new, 1)) == pytest.approx(dict(predict(chosen, new)))


@pytest.mark.parametrize(("columns", "largest"), [(51, 9), (66, 8), (101, 5), (3000, 1)])
def test_a_search_past_the_limit_is_refused_before_any_arithmetic(columns, largest, monkeypatch):
    for step in ("_triangle", "select"):
        monkeypatch.setattr(
            f"rlike.models.regsubsets.fit.{step}", lambda *_: pytest.fail("it began")
        )
    x, y = problem(300, columns)
    with counted_lines() as work, pytest.raises(RlikeError, match=r"limit.*forward"):
        regsubsets(x, y, nvmax=largest, really_big=True)
    assert work.count < 2000 + 20 * columns


def test_a_search_that_cannot_prune_gives_up_unless_told_otherwise(monkeypatch):
    monkeypatch.setattr(branching, "_MOST_TURNS", 0)
    with pytest.raises(RlikeError, match="really_big=True"):
        regsubsets(*problem(20, 5))
    assert len(summary(regsubsets(*problem(20, 5), really_big=True)).rss) == 5


@pytest.mark.parametrize(
    ("changes", "words"),
    [
        ({"x": "Species ~ ."}, "'Species' must be numeric"),
        ({"x": "Petal.Width ~ . - 1"}, "intercept=False"),
        ({"x": "Petal.Width ~ 1"}, "no predictors"),
        ({"x": data("iris"), "y": np.ones(150), "data": None}, "Species"),
        ({"x": np.eye(4), "data": None}, "'y' is missing"),
        ({"x": problem(60, 50)[0], "y": np.arange(60), "data": None}, "really.big"),
        ({"force_in": "Petal.Lenght"}, "Petal.Length"),
        ({"force_in": 1, "force_out": 1}, "in and out"),
        ({"force_in": [1, 2], "nvmax": 2}, "no column"),
        ({"method": "seqrep"}, "not implemented"),
        ({"nbest": 0}, "nbest"),
    ],
)
def test_bad_input_is_named(changes, words):
    with pytest.raises(RlikeError, match=words):
        regsubsets(**{"x": "Petal.Width ~ .", "data": data("iris")} | changes)


def test_methods_say_where_to_look():
    fit = regsubsets(*problem(20, 10))
    with pytest.raises(RlikeError, match="nvmax"):
        coef(fit, 9)
    with pytest.raises(RlikeError, match="summary"):
        _ = fit.rss


def test_the_plot_puts_r_s_best_model_on_top():
    fit = regsubsets("Salary ~ .", data("Hitters"), nvmax=19)
    assert plot(fit, scale="Cp") is None
    axes = current_axes()
    axes.figure.canvas.draw()
    corners = np.array([path.vertices[:4].mean(axis=0) for path in axes.collections[0].get_paths()])
    names = [label.get_text() for label in axes.get_xticklabels()]
    on_top = [names[round(x) - 1] for x, y in corners if y == 19]
    assert on_top == list(coef(fit, 10).index)
    heights = [label.get_text() for label in axes.get_yticklabels()]
    assert heights[:3] + heights[-3:] == ["100", "51", "39", "6.2", "5.9", "5"]
