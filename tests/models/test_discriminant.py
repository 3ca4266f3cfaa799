import pickle
import re

import matplotlib.pyplot as plt
import numpy as np
import pytest
from scipy.special import softmax
from scipy.stats import multivariate_normal

import rlike as r

IRIS = r.data("iris")
X, Y = IRIS.iloc[:, :4].to_numpy(), IRIS.Species
BOTH = pytest.mark.parametrize("model", [r.lda, r.qda])


def by_bayes_rule(model, x, homes, new, prior):
    groups = [x[homes == home] for home in np.unique(homes)]
    spreads = [np.cov(rows.T) for rows in groups]
    if model is r.lda:
        pooled = np.average(spreads, axis=0, weights=[len(rows) - 1 for rows in groups])
        spreads = [pooled] * len(groups)
    logs = [multivariate_normal(g.mean(0), s).logpdf(new) for g, s in zip(groups, spreads)]
    return softmax(np.transpose(logs) + np.log(prior), axis=-1)


def problem(rows):
    rng = np.random.default_rng(rows)
    homes = rng.integers(3, size=rows)
    return rng.normal(size=(rows, 4)) @ rng.normal(size=(4, 4)) + homes[:, None] + 100, homes


@BOTH
@pytest.mark.parametrize("rows", [40, 20_000])
def test_posteriors_follow_bayes_rule(model, rows):
    (x, homes), prior = problem(rows), [0.2, 0.5, 0.3]
    found = r.predict(model(x, homes, prior)).posterior
    np.testing.assert_allclose(found, by_bayes_rule(model, x, homes, x, prior), rtol=1e-6)


@BOTH
def test_leaving_one_out_equals_fitting_again(model):
    (x, homes), prior = problem(45), [0.2, 0.5, 0.3]
    expected = [
        by_bayes_rule(model, np.delete(x, row, 0), np.delete(homes, row), x[row], prior)
        for row in range(len(x))
    ]
    np.testing.assert_allclose(model(x, homes, prior, CV=True).posterior, expected, rtol=1e-6)


@pytest.mark.parametrize("prior", [None, [0.8, 0.2]])
@pytest.mark.parametrize("by_formula", [True, False])
def test_the_equation_is_the_log_odds_of_the_posterior(prior, by_formula):
    pima = r.data("Pima.tr")
    x = pima[["glu", "bmi", "age"]].to_numpy(float)
    fit = r.lda(*(("type ~ glu + bmi + age", pima) if by_formula else (x, pima.type)), prior)
    boundary, meaning = r.equation(fit, digits=14).lines
    terms = re.findall(r"(-? ?[\d.]+(?:e-\d+)?)(?: \* (\w+))?", boundary.removesuffix(" = 0"))
    constant, *slopes = (float(value.replace(" ", "")) for value, _ in terms)
    no, yes = np.asarray(r.predict(fit).posterior).T
    assert constant + x @ slopes == pytest.approx(np.log(yes / no))
    assert terms[1][1] == ("glu" if by_formula else "x1")
    assert meaning.endswith("Yes against No")


def test_the_equation_counts_the_classes_that_have_rows():
    with pytest.warns(r.RlikeWarning, match="setosa is empty"):
        fit = r.lda("Species ~ .", IRIS.iloc[50:])
    assert fit.equation().lines[1].endswith("virginica against versicolor")
    with pytest.raises(r.RlikeError, match="two classes, but this fit has 3"):
        r.equation(r.lda(X, Y))


@BOTH
def test_a_fit_pickles_and_shares_nothing_with_its_user(model):
    x, frame = X.copy(), IRIS.copy()
    fits = model(x, Y), model("Species ~ .", frame)
    before = [repr(r.predict(fit).posterior) for fit in fits]
    assert (x == X).all()
    x[:], frame.iloc[:, 0] = 0, 0.0
    for fit, shown in zip(fits, before):
        twin = pickle.loads(pickle.dumps(fit))
        assert (repr(twin), repr(r.predict(twin).posterior)) == (repr(fit), shown)


@BOTH
def test_columns_and_priors_go_by_name_and_rows_keep_their_labels(model):
    x = IRIS.iloc[::-1, :4]
    fit = model(x, Y[::-1], prior={"virginica": 0.5, "setosa": 0.3, "versicolor": 0.2})
    assert list(fit.prior) == [0.3, 0.2, 0.5]
    posterior = r.predict(fit, x.iloc[:, ::-1]).posterior
    assert posterior.index.equals(x.index)
    np.testing.assert_allclose(posterior, r.predict(fit).posterior)


@BOTH
@pytest.mark.parametrize(
    ("arguments", "options", "words"),
    [
        ((X,), {}, '"grouping" is missing'),
        ((X, Y[1:]), {}, "150 and 149"),
        ((IRIS, Y), {}, "'Species' must be numeric"),
        ((X * np.nan, Y), {}, "missing values"),
        ((X * 1e200, Y), {}, "too large"),
        ((X, Y.where(Y != "setosa")), {}, "'grouping' has missing"),
        ((X, np.zeros(150)), {}, "holds 1 in"),
        ((X, np.arange(150)), {}, "holds 150 in"),
        ((X, X), {}, "only one column"),
        ((X, Y), {"prior": [0.5, 0.5]}, "incorrect length"),
        ((X, Y), {"prior": [1.5, -0.5, 0]}, "invalid 'prior'"),
        ((X, Y), {"method": "mve"}, "'method'"),
        ((X, Y), {"data": IRIS}, "need a formula"),
        ((X, Y), {"subset": np.zeros(150, bool)}, "'subset'"),
        (("Species ~ 1", IRIS), {}, "at least one predictor"),
        (("~ .", IRIS), {}, "needs a response"),
        (("Species ~ .", Y), {"data": IRIS}, "by name"),
    ],
)
def test_bad_input_is_named(model, arguments, options, words):
    with pytest.raises(r.RlikeError, match=words):
        model(*arguments, **options)


@BOTH
def test_bad_requests_of_a_fit_are_named(model):
    fit = model(X, Y)
    for request, words in [
        (lambda: r.predict(fit, data=X), "newdata="),
        (lambda: r.predict(fit, X[:, :2]), "2 columns"),
        (lambda: r.predict(fit, X * np.inf), "Inf"),
        (lambda: r.update(fit, ". ~ 1"), "without a formula"),
    ]:
        with pytest.raises(r.RlikeError, match=words):
            request()


def test_equal_means_have_no_discriminant():
    with pytest.raises(r.RlikeError, match="numerically identical"):
        r.lda([1, 2, 1, 2], [1, 1, 2, 2])


def bars(axes):
    return np.array([path.vertices[[0, 2]].ravel() for path in axes.collections[0].get_paths()])


def test_one_discriminant_gives_rs_histograms():
    r.plot(r.lda("Species ~ .", IRIS), dimen=1)
    setosa, _, virginica = plt.gcf().axes
    left, _, right, heights = bars(setosa).T
    assert (left[0], right[-1], len(left)) == pytest.approx((-10.001, 9.999, 20))
    assert heights[heights > 0] == pytest.approx([0.02, 0.24, 0.44, 0.22, 0.08])
    assert virginica.get_xlabel() == "group virginica"


def test_bins_are_closed_on_the_right():
    r.ldahist([1, 2, 2, 3, 4, 4], [1, 2] * 3, breaks=range(6))
    assert bars(plt.gcf().axes[0])[:, 3] * 3 == pytest.approx([1, 1, 0, 1, 0])


def test_two_discriminants_give_labels_on_equal_scales():
    r.plot(r.lda("Species ~ .", IRIS))
    axes = r.current_axes()
    assert (len(axes.texts), axes.texts[0].get_text(), axes.get_aspect()) == (150, "setosa", 1)
    assert axes.texts[0].xy == pytest.approx((8.0617998, -0.3004206))


def test_more_discriminants_give_pairs():
    crabs, seen = r.data("crabs"), []
    fit = r.lda(crabs.iloc[:, 3:], r.interaction(crabs.sp, crabs.sex))
    r.plot(fit, lambda x, y, **marks: seen.append(np.asarray(y)))
    assert len(seen) == 6
    assert seen[0] == pytest.approx(np.asarray(r.predict(fit).x)[:, 0])


def test_a_qdas_boundaries_lie_where_two_posteriors_meet():
    r.plot(r.qda("Species ~ .", IRIS), dimens=["Petal.Width", "Sepal.Length"])
    outlines = [each for each in r.current_axes().collections if not getattr(each, "filled", True)]
    points = np.vstack([path.vertices for each in outlines for path in each.get_paths()])
    posterior = np.sort(np.asarray(r.predict(r.qda(X[:, [3, 0]], Y), points).posterior))
    assert np.median(posterior[:, 2] - posterior[:, 1]) < 0.01


@pytest.mark.parametrize("shift", [3, 1e7])
def test_many_rows_score_as_a_few_do(shift):
    rng = np.random.default_rng(1)
    x = rng.normal(size=(30_000, 4)) + shift
    fit = r.lda(x, rng.integers(3, size=len(x)))
    many, few = (np.asarray(r.predict(fit, rows).x)[:50] for rows in (x, x[:50]))
    np.testing.assert_allclose(many, few, atol=1e-13)


@pytest.mark.parametrize("function", [r.lda, r.qda])
def test_an_infinite_new_value_is_named(function):
    iris = r.data("iris")
    with pytest.raises(r.RlikeError, match=r"'Petal.Width' has infinite"):
        r.predict(function("Species ~ .", iris), iris.assign(**{"Petal.Width": np.inf}))
