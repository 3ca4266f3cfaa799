import pickle
import sys

import numpy as np
import pytest

from rlike import (
    RlikeError,
    current_axes,
    data,
    predict,
    xgb_cv,
    xgb_DMatrix,
    xgb_importance,
    xgb_plot_importance,
    xgb_train,
    xgboost,
)

library = pytest.importorskip("xgboost")


@pytest.fixture(scope="module")
def cars():
    return data("mtcars")


@pytest.fixture(scope="module")
def train(cars):
    return xgb_DMatrix(cars[["cyl", "disp", "hp", "wt"]], label=cars.mpg)


@pytest.fixture(scope="module")
def fit(train):
    return xgb_train({"max_depth": 3, "eta": 0.3, "nthread": 1}, train, 20)


def test_it_is_the_library_s_own_model(cars, fit):
    own = library.DMatrix(cars[["cyl", "disp", "hp", "wt"]].to_numpy(), cars.mpg)
    expected = library.train({"max_depth": 3, "nthread": 1}, own, 20).predict(own)
    np.testing.assert_array_equal(predict(fit, cars), expected)


def test_without_the_extra_the_error_says_how_to_install_it(cars, monkeypatch):
    monkeypatch.setitem(sys.modules, "xgboost", None)
    with pytest.raises(RlikeError, match=r"pip install 'rlike\[xgboost\]'"):
        xgboost(cars[["wt"]], cars.mpg)


def test_columns_and_levels_go_by_name():
    iris = data("iris").rename(columns={"Petal.Width": "width[cm]<"})
    x = iris[["width[cm]<", "Species"]]
    fit = xgboost(x, iris["Sepal.Length"], nrounds=5, nthreads=1)
    turned = x.iloc[:, ::-1].assign(
        Species=x.Species.cat.reorder_categories(x.Species.cat.categories[::-1])
    )
    np.testing.assert_array_equal(predict(fit, turned), predict(fit, x))
    np.testing.assert_array_equal(predict(fit, xgb_DMatrix(turned)), predict(fit, x))


def test_fits_and_matrices_pickle_and_keep_their_own_data(cars, train, fit):
    x = cars[["cyl", "disp", "hp", "wt"]].to_numpy(copy=True)
    matrix = xgb_DMatrix(x)
    x[:] = 0
    copies = pickle.loads(pickle.dumps((fit, train)))
    np.testing.assert_array_equal(predict(*copies), predict(fit, matrix))


def test_the_older_short_form_takes_all_that_courses_pass(cars, capsys):
    x, options = cars[["wt", "hp"]], {"nrounds": 2, "objective": "binary:logistic", "nthread": 1}
    loose = xgboost(data=x, label=cars.am, max_depth=1, eta=1, verbose=0, **options)
    assert capsys.readouterr().out == ""
    listed = xgboost(
        data=xgb_DMatrix(x, cars.am), params={"max.depth": 1, "eta": 1}, verbose=1, **options
    )
    assert capsys.readouterr().out.startswith("[1]\ttrain-logloss:")
    np.testing.assert_array_equal(predict(loose, x), predict(listed, x))


def test_the_short_form_stops_early(cars):
    options = {"eval_set": range(1, 10), "early_stopping_rounds": 1, "verbosity": 0}
    fit = xgboost(cars.iloc[:, 1:5], cars.mpg, eta=1, nthreads=1, **options)
    assert (fit.best_iteration, fit.niter) == (1, 2)


@pytest.mark.parametrize(
    ("mistake", "words"),
    [
        (lambda d: xgb_train({"maxdepth": 1}, d, 1), "Did you mean 'max_depth'"),
        (lambda d: xgb_train({"eta": 1}, d, 1, learning_rate=1), "twice"),
        (lambda d: xgb_train({"max_depth": -1}, d, 1), "^xgboost: .*max_depth"),
        (lambda d: xgb_train({"objective": "binary:logistic"}, d, 1), "^xgboost: "),
        (lambda d: xgb_train({"objective": len}, d, 1), "function"),
        (lambda d: xgb_train({}, np.ones((3, 2)), 1), "xgb_DMatrix"),
        (lambda d: xgb_train({}, d), "nrounds"),
        (lambda d: xgb_train({}, d, 1, [d]), "must have a name"),
        (lambda d: xgb_train({}, d, 1, early_stopping_rounds=1), "evals"),
        (lambda d: xgb_cv({}, d, 1, 1), "nfold"),
        (lambda d: xgb_cv({}, d, 1, folds=[[1], [99]]), "folds"),
        (lambda d: xgb_DMatrix(np.ones((3, 2)), ["a", "b", "c"]), "label"),
        (lambda d: xgb_DMatrix(np.ones((3, 2)), [1, 2]), "label"),
        (lambda d: predict(xgb_train({"nthread": 1}, d, 1), np.ones((3, 2))), "2 columns"),
    ],
)
def test_mistakes_are_named(train, mistake, words):
    with pytest.raises(RlikeError, match=words):
        mistake(train)


def test_the_bars_are_the_gains_that_r_gives(fit):
    xgb_plot_importance(xgb_importance(fit), top_n=2)
    axes = current_axes()
    lengths = [path.vertices[:, 0].max() for path in axes.collections[0].get_paths()]
    assert lengths == pytest.approx([0.72670077, 0.09745015])
    assert [label.get_text() for label in axes.get_yticklabels()] == ["cyl", "disp"]
