import pickle

import numpy as np
import pandas as pd
import pytest
from scipy.special import softmax
from scipy.stats import norm

import rlike as r

IRIS = r.data("iris")
FIT = r.naiveBayes("Species ~ .", IRIS)


@pytest.mark.parametrize("rows", [60, 20_000])
def test_posteriors_follow_bayes_rule_and_skip_what_is_missing(rows):
    rng = np.random.default_rng(rows)
    y = rng.integers(2, size=rows)
    d = pd.DataFrame(
        {"x": rng.normal(y + 1000), "f": pd.Categorical(rng.random(rows) < 0.4 + y / 5)}
    )
    d.loc[3, "x"] = np.nan
    logs = [
        np.log(len(group) * group.f.value_counts(normalize=True).reindex(d.f).to_numpy())
        + np.nan_to_num(norm(group.x.mean(), group.x.std()).logpdf(d.x))
        for _, group in d.groupby(y)
    ]
    posterior = r.predict(r.naiveBayes(d, y), d, type="raw")
    np.testing.assert_allclose(posterior, softmax(logs, axis=0).T)
    assert posterior.index.equals(d.index)


def test_a_term_is_computed_on_new_data():
    by_term = r.naiveBayes("Species ~ log(Petal.Width)", IRIS)
    logged = np.log(IRIS[["Petal.Width"]])
    expected = r.predict(r.naiveBayes(logged, IRIS.Species), logged, "raw")
    np.testing.assert_allclose(r.predict(by_term, IRIS, "raw"), expected)


def test_a_fit_pickles():
    twin = pickle.loads(pickle.dumps(FIT))
    assert (repr(twin), list(twin.predict(IRIS))) == (repr(FIT), list(FIT.predict(IRIS)))


def test_an_absent_number_warns_and_gives_no_evidence():
    with pytest.warns(r.RlikeWarning, match="Sepal.Length"):
        found = r.predict(FIT, IRIS.iloc[:, 1:], "raw")
    np.testing.assert_allclose(
        found, r.predict(FIT, IRIS.assign(**{"Sepal.Length": np.nan}), "raw")
    )


@pytest.mark.parametrize(
    ("call", "words"),
    [
        (lambda: r.naiveBayes(IRIS), "give 'x' and 'y'"),
        (lambda: r.naiveBayes(IRIS, [1, 2]), "length 2"),
        (lambda: r.naiveBayes("Species ~ 1", IRIS), "at least one predictor"),
        (lambda: r.naiveBayes("Species ~ poly(Petal.Width, 2)", IRIS), "is a matrix"),
        (lambda: r.naiveBayes("Species ~ .", IRIS, laplace=-1), "'laplace'"),
        (lambda: r.naiveBayes([1, np.inf], ["a", "b"]), "Inf"),
        (lambda: r.naiveBayes("z ~ .", r.table(a=[1, 2], b=[1, 2])), "table's"),
        (lambda: r.predict(FIT), '"newdata" is missing'),
        (lambda: r.predict(FIT, data=IRIS), "newdata="),
        (lambda: r.predict(FIT, IRIS.to_numpy()), "none of the fit's variables"),
        (lambda: r.predict(FIT, IRIS.astype(str)), "Type mismatch"),
        (lambda: r.predict(FIT, IRIS, type="prob"), "'type'"),
    ],
)
def test_bad_input_is_named(call, words):
    with pytest.raises(r.RlikeError, match=words):
        call()
