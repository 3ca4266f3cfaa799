from itertools import pairwise

import matplotlib.pyplot as plt
import numpy as np
import pytest

import rlike as r

ARRESTS = r.data("USArrests")
FAITHFUL = r.data("faithful")


def drawn():
    plt.gcf().canvas.draw()
    return r.current_axes()


def places(axes):
    return {text.get_text(): text.xy for text in axes.texts}


def test_dendrogram_has_rs_heights_and_order():
    r.plot(r.hclust(r.dist(ARRESTS[:8])), hang=-1)
    axes = drawn()
    brackets = axes.lines[0].get_xydata().reshape(7, 5, 2)
    heights = [16.80625, 23.19418, 36.73486, 45.18296, 63.00833, 98.08119, 185.15953]
    assert brackets[:, 1, 1] == pytest.approx(heights)
    assert brackets[0, :4] == pytest.approx(np.c_[[4, 4, 5, 5], [0, 16.80625, 16.80625, 0]])
    assert [places(axes)[name][0] for name in ("Arizona", "Alaska", "Colorado")] == [1, 3, 8]


def test_fifty_labels_neither_touch_nor_leave_the_plot():
    r.plot(r.hclust(r.dist(ARRESTS)))
    axes = drawn()
    boxes = [text.get_window_extent() for text in axes.texts if text.get_text() in ARRESTS.index]
    assert len(boxes) == 50
    assert not any(left.overlaps(right) for left, right in pairwise(boxes))
    assert min(box.y0 for box in boxes) >= axes.get_window_extent().y0


def test_boxes_enclose_the_clusters_from_the_left():
    tree = r.hclust(r.dist(ARRESTS[:8]))
    r.plot(tree, labels=False)
    groups = r.rect_hclust(tree, k=3)
    assert [list(rows) for rows in groups] == [[1, 2, 3, 5, 8], [7], [4, 6]]
    corners = np.array([path.vertices[:4] for path in drawn().collections[-1].get_paths()])
    assert np.rint(corners[:, :2, 0]).tolist() == [[1, 5], [6, 6], [7, 8]]
    assert corners[:, 2, 1] == pytest.approx((63.00833 + 98.08119) / 2)
    assert [list(rows) for rows in r.rect_hclust(tree, h=70, x=6)] == [[7]]


def test_kmeans_shows_every_row_and_the_centres():
    r.plot(r.kmeans(FAITHFUL, [[2, 50], [3, 70], [4.5, 85]]))
    rows, centres = (each.get_offsets() for each in drawn().collections)
    assert np.array_equal(rows, FAITHFUL)
    assert centres[0].tolist() == pytest.approx([2.011299, 53.28736])


def test_silhouette_bars_fall_within_each_cluster():
    r.plot(r.silhouette([1, 1, 2, 2, 5], r.dist([1, 2, 4, 8, 9])))
    axes = drawn()
    widths = [path.vertices[1, 0] for path in axes.collections[0].get_paths()]
    assert widths == [0.8, 0.75, -0.375, -0.75, 0]
    assert "2 :  2  |  -0.56" in places(axes)


def test_mixture_plots_show_the_bic_and_the_ellipses():
    fit = r.Mclust(FAITHFUL, [2, 3], ["EII", "EEE"])
    r.plot(fit, what="BIC")
    assert drawn().lines[1].get_ydata() == pytest.approx([-2325.220, -2314.316])
    r.plot(fit, "classification")
    outline = drawn().lines[0].get_xydata()
    sigma = fit.parameters.variance.Sigma
    assert np.allclose(r.mahalanobis(outline, r.ix(fit.parameters.mean)[:, 1], sigma), 1)


@pytest.mark.parametrize(("columns", "count"), [(1, 1), (2, 1), (3, 9)])
def test_every_mixture_plot_draws_in_any_dimension(columns, count):
    r.plot(r.Mclust(ARRESTS.iloc[:, :columns], 2), main=True)
    drawn()
    assert [len(plt.figure(n).axes) for n in plt.get_fignums()] == [1, count, count, count]


def test_screeplot_and_biplot_have_rs_numbers():
    fit = r.prcomp(ARRESTS, scale_=True)
    r.screeplot(fit, 2, "lines")
    assert drawn().lines[0].get_ydata() == pytest.approx([1.5748783**2, 0.9948694**2])
    r.biplot(fit, scale=0)
    labels = places(drawn())
    assert labels["Alabama"] == pytest.approx((-0.9756604, -1.1220012))
    assert labels["Murder"][1] / labels["Murder"][0] == pytest.approx(0.4181809 / 0.5358995)


def test_mistakes_are_named():
    tree, components = r.hclust(r.dist(ARRESTS)), r.prcomp(ARRESTS)
    for says, mistake in {
        "50 leaves": lambda: r.plot(tree, labels=["a"]),
        "exactly one": lambda: r.rect_hclust(tree),
        "'which'": lambda: r.rect_hclust(tree, 2, which=3),
        "4 components": lambda: r.biplot(components, [1, 5]),
        "prcomp": lambda: r.screeplot(tree),
        "dimens": lambda: r.plot(r.kmeans(ARRESTS, 2), dimens=[1, 2, 3]),
    }.items():
        with pytest.raises(r.RlikeError, match=says):
            mistake()


def test_the_names_of_neighbouring_states_move_apart_in_a_biplot():
    r.dev_new(7, 7)
    r.biplot(r.prcomp(ARRESTS, scale_=True), scale=0)
    drawn().figure.draw_without_rendering()
    boxes = {text.get_text(): text.get_window_extent().padded(-1) for text in drawn().texts}
    assert not boxes["Massachusetts"].overlaps(boxes["Rhode Island"])
    assert not boxes["Arizona"].overlaps(boxes["New York"])
    assert not boxes["Vermont"].overlaps(boxes["West Virginia"])
