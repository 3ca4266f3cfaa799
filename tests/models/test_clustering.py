import pickle

import numpy as np
import pandas as pd
import pytest
from hypothesis import given
from hypothesis import strategies as st
from scipy.cluster import hierarchy
from scipy.spatial.distance import pdist

import rlike as r
from rlike.models.mclust.models import MULTIVARIATE

IRIS = r.data("iris").iloc[:, :4]
ARRESTS = r.data("USArrests")
seeds = st.integers(0, 10**6)
FITS = {
    "dist": r.dist,
    "daisy": r.daisy,
    "hclust": lambda x: r.hclust(r.dist(x)),
    "silhouette": lambda x: r.silhouette(np.arange(len(x)) % 3, r.dist(x)),
    "kmeans": lambda x: r.kmeans(x, x[:3]),
    "Mclust": lambda x: r.Mclust(x, 2, "VVV"),
    "prcomp": lambda x: r.prcomp(x, center=False),
}


def normal(seed, *shape):
    return np.random.default_rng(seed).normal(size=shape)


@pytest.mark.parametrize("name", FITS)
def test_a_fit_pickles_and_shares_nothing_with_its_data(name):
    x = normal(1, 30, 3)
    untouched, fit = FITS[name](x.copy()), FITS[name](x)
    assert (x == normal(1, 30, 3)).all()
    x[:] = 0
    assert repr(pickle.loads(pickle.dumps(fit))) == repr(untouched)


@pytest.mark.parametrize(
    ("ours", "theirs"),
    [("euclidean", "euclidean"), ("manhattan", "cityblock"), ("maximum", "chebyshev")],
)
def test_distances_agree_with_scipy_across_blocks_and_threads(ours, theirs):
    x = normal(2, 1100, 7)
    assert np.allclose(r.dist(x, ours), pdist(x, theirs), rtol=1e-14)


def test_distances_are_a_vector_to_numpy_and_stay_distances_in_arithmetic():
    d = r.dist(ARRESTS)
    assert len(d) == len(list(d)) == 1225
    assert d[0] == np.asarray(r.as_matrix(d))[1, 0]
    assert repr(np.sqrt(d**2)) == repr(r.as_dist(r.as_matrix(d))) == repr(d)


def test_a_long_triangle_is_cut_short_when_printed():
    assert repr(r.dist(np.arange(400))).endswith("omitted 149 rows ]")


@given(seeds, st.sampled_from(["single", "complete", "average", "ward"]))
def test_without_ties_the_tree_is_scipys(seed, method):
    x = normal(seed, 25, 3)
    tree = r.hclust(r.dist(x), "ward.D2" if method == "ward" else method)
    theirs = hierarchy.linkage(x, method)
    assert np.allclose(tree.height, theirs[:, 2])
    assert np.allclose(r.cophenetic(tree), hierarchy.cophenet(theirs))
    assert r.adjustedRandIndex(r.cutree(tree, 4), hierarchy.fcluster(theirs, 4, "maxclust")) == 1


@pytest.mark.parametrize("method", ["single", "complete", "ward.D2", "centroid"])
def test_closing_up_the_triangle_breaks_no_tie_another_way(method, monkeypatch):
    distances, trees = r.dist(np.random.default_rng(1).integers(4, size=(300, 3))), []
    for above in (3, 10**9):
        monkeypatch.setattr("rlike.models.hclust.solver.CLOSED_UP_ABOVE", above)
        trees.append(r.hclust(distances, method))
    np.testing.assert_array_equal(*(tree.merge for tree in trees))
    np.testing.assert_array_equal(*(tree.height for tree in trees))


def test_silhouette_agrees_with_scikit_learn():
    metrics = pytest.importorskip("sklearn.metrics")
    x, groups = normal(3, 80, 2), np.arange(80) % 4
    widths = np.asarray(r.silhouette(groups, r.dist(x)))[:, 2]
    assert np.allclose(widths, metrics.silhouette_samples(x, groups))


@given(seeds, st.integers(2, 11))
def test_no_single_move_improves_a_finished_kmeans_fit(seed, count):
    x = normal(seed, 200, 2)
    r.set_seed(seed)
    fit = r.kmeans(x, count, iter_max=100)
    homes, sizes, rows = np.asarray(fit.cluster) - 1, np.asarray(fit.size), np.arange(200)
    squares = ((x[:, None] - np.asarray(fit.centers)) ** 2).sum(axis=2)
    savings = squares[rows, homes] * sizes[homes] / np.maximum(sizes[homes] - 1, 1)
    costs = squares * sizes / (sizes + 1)
    costs[rows, homes] = np.inf
    assert (costs.min(axis=1) >= savings - 1e-12).all()
    assert list(r.predict(fit, x)) == list(fit.cluster)


def test_results_do_not_depend_on_the_thread_count(monkeypatch):
    x, results = normal(4, 6000, 4) + np.arange(6000)[:, None] % 3 * 3, []
    for threads in "13":
        monkeypatch.setenv("RLIKE_NUM_THREADS", threads)
        r.set_seed(1)
        fits = r.kmeans(x, 3, nstart=5), r.hclust(r.dist(x[:1500])), r.Mclust(x[:400], [2, 3])
        results.append([list(fits[0].withinss), list(fits[1].height), fits[2].bic])
    assert results[0] == results[1]


def test_new_rows_are_matched_by_name_and_keep_their_gaps():
    new = IRIS.iloc[[0, 60], ::-1].copy()
    new.iloc[1, 0] = np.nan
    clusters, mixture, components = r.kmeans(IRIS, 3), r.Mclust(IRIS, 2, "VEV"), r.prcomp(IRIS)
    for predicted, own in [
        (r.predict(clusters, new), clusters.cluster),
        (r.predict(mixture, new).classification, mixture.classification),
        (r.predict(components, new)["PC1"], components.x["PC1"]),
    ]:
        assert np.allclose(predicted, [np.asarray(own)[0], np.nan], equal_nan=True)


@pytest.mark.parametrize(("value", "says"), [(np.inf, "infinite"), (1e200, "too large")])
def test_a_new_row_too_far_from_every_centre_is_refused(value, says):
    with pytest.raises(r.RlikeError, match=f"'Petal.Width'.* {says}"):
        r.predict(r.kmeans(IRIS, 3), IRIS.assign(**{"Petal.Width": value}))


def test_coef_gives_centres_and_loadings():
    assert r.dim(r.coef(r.kmeans(IRIS, 3))).tolist() == [3, 4]
    assert r.dim(r.coef(r.Mclust(IRIS, 2, "EII"))).tolist() == [4, 2]
    assert r.coef(r.prcomp(IRIS)).columns[0] == "PC1"


@pytest.mark.parametrize("name", MULTIVARIATE)
def test_a_mixture_has_its_models_structure_and_its_own_likelihood(name):
    fit = r.Mclust(IRIS, 3, name)
    sigmas = np.moveaxis(np.asarray(fit.parameters.variance.sigma), 2, 0)
    volumes = np.linalg.det(sigmas) ** 0.25
    shapes = np.linalg.eigvalsh(sigmas) / volumes[:, None]
    assert np.allclose(volumes, volumes[0]) == (name[0] == "E")
    assert np.allclose(shapes, shapes[0]) == (name[1] != "V")
    commutes = np.allclose(sigmas[0] @ sigmas[1], sigmas[1] @ sigmas[0])
    assert commutes == (name[2] != "V")
    assert np.log(fit.mixture.density(IRIS.to_numpy())).sum() == pytest.approx(fit.loglik, abs=0.01)


@pytest.mark.parametrize("shape", [(600, 1), (3000, 12), (40_000, 6)])
def test_tall_components_are_those_of_the_full_svd(shape):
    x = normal(5, *shape) * 10.0 ** np.linspace(-2, 2, shape[1]) + 7
    fit, centred = r.prcomp(x), x - x.mean(axis=0)
    _, lengths, axes = np.linalg.svd(centred, full_matrices=False)
    assert np.allclose(fit.sdev, lengths / np.sqrt(len(x) - 1), rtol=1e-11)
    assert np.allclose(np.asarray(fit.x), centred @ axes.T)


@given(seeds)
def test_scaling_recovers_euclidean_distances(seed):
    d = r.dist(normal(seed, 12, 3))
    assert np.allclose(r.dist(r.cmdscale(d, 3)), d)


TREE = "hclust(dist(USArrests))"


@pytest.mark.parametrize(
    ("code", "says"),
    [
        ("dist(np.zeros(100_000))", "limit"),
        ("daisy(np.arange(100_000))", "limit"),
        ("dist([1, np.inf])", "Inf"),
        ("dist([1, 2], 'minkowski', p=0)", "invalid p"),
        ("as_dist(USArrests)", "square"),
        ("daisy(pd.DataFrame({'name': ['a', 'b']}))", "name.*factor"),
        ("daisy(USArrests, type=dict(asymm='Murder'))", "Murder"),
        ("daisy(USArrests, type=dict(asymm='Arson'))", "Arson"),
        ("daisy(USArrests, type=dict(factor=1))", "convert"),
        ("daisy(USArrests, 'gower', weights=[1, 2])", "weights"),
        ("mahalanobis([1, 2], [0, 0], np.ones((2, 2)))", "singular"),
        ("mahalanobis(USArrests, [0, 0], np.eye(2))", "4 columns"),
        ("cmdscale(dist([1, 2, 3]), 3)", "'k'"),
        ("cmdscale(USArrests)", "square"),
        ("hclust(USArrests)", r"dist\(x\)"),
        ("hclust(dist([1]))", "n >= 2"),
        ("hclust(dist([[1, NA], [0, 0], [NA, 1]]))", "rows 1 and 3"),
        ("hclust(dist([0, 1e150], 'manhattan'))", "too large"),
        (f"cutree({TREE})", "either"),
        (f"predict({TREE})", "cutree"),
        (f"coef({TREE})", "no meaning"),
        (f"silhouette({TREE}, dist(USArrests))", "cluster numbers"),
        ("silhouette([1, 2], dist([1, 2, 3]))", "length"),
        ("kmeans(iris, 3)", "Species"),
        ("kmeans([1, 1, 2], 3)", "'centers'"),
        ("kmeans([1, 1, 1, 2], 3)", "2 distinct"),
        ("kmeans([1, 2, 3], [1, 1])", "not distinct"),
        ("kmeans(USArrests, [1, 2])", "same number of columns"),
        ("kmeans([0, 1e200, 5], 2)", "too large"),
        ("predict(kmeans(USArrests, 2), data=USArrests)", "newdata"),
        ("Mclust(USArrests.assign(year=1973))", "year"),
        ("Mclust(USArrests, 0)", "'G'"),
        ("Mclust(USArrests, 2, 'E')", "VVV"),
        ("Mclust(USArrests, x=mclustBIC([1, 2, 4], 1))", "same data"),
        ("Mclust(USArrests, prior=1)", "prior"),
        ("adjustedRandIndex([1, 2], [1])", "same length"),
        ("prcomp('Murder ~ .', USArrests)", "response"),
        ("prcomp('~ .', iris)", "Species"),
        ("prcomp(USArrests, subset=[1, 2])", "formula"),
        ("prcomp(USArrests, center=[1, 2])", "length"),
        ("prcomp(USArrests * 1e200)", "too large"),
        ("prcomp(pd.DataFrame({'a': np.arange(2e5), 'flat': 0.1}), scale_=True)", "flat"),
        ("predict(prcomp(USArrests, retx=False))", "retx"),
    ],
)
def test_a_mistake_is_named(code, says):
    scope = vars(r) | {"np": np, "pd": pd, "USArrests": ARRESTS, "iris": r.data("iris")}
    with pytest.raises(r.RlikeError, match=says):
        eval(code, scope)


@given(seeds, st.integers(2, 9), st.integers(1, 4))
def test_tiny_tied_data_fit_or_are_refused(seed, rows, columns):
    x = np.rint(normal(seed, rows, columns))
    for fit in (r.Mclust, r.prcomp, FITS["hclust"], lambda x: r.kmeans(x, 2)):
        try:
            shown = repr(r.summary(fit(x)))
        except r.RlikeError as error:
            shown = str(error)
        assert shown


def test_assigned_components_are_used_as_in_r():
    tree = r.hclust(r.dist([1, 2, 6]))
    tree.height, tree.labels = tree.height**2, ["a", "b", "c"]
    assert r.cutree(tree, h=10).to_dict() == {"a": 1, "b": 1, "c": 2}
    fit = r.prcomp(ARRESTS)
    fit.rotation = -fit.rotation
    assert np.allclose(r.predict(fit, ARRESTS), -fit.x)
