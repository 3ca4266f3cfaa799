from itertools import combinations

import numpy as np
import pytest

import rlike as r

IRIS, CARS = r.data("iris"), r.data("mtcars")
R_ACROSS = [4.1875, 2.25, 1.5, 1, 2, 3, 6.125, 5.25, 4.5, 4, 5, 6, 7]
R_HEIGHTS = [102.16833, 39.49191, 33.64903, 31.29592, 31.29592, 33.64903, 39.49191, 27.04709]


def test_the_nodes_are_where_r_draws_them():
    r.plot(r.tree("Sepal.Length ~ .", IRIS))
    x, y = np.array(r.current_axes().collections[0].get_segments())[:13, 1].T
    assert x.tolist() == R_ACROSS
    np.testing.assert_allclose(y[:8], R_HEIGHTS, atol=1e-5)


@pytest.mark.parametrize(("pretty", "split"), [(0, "spray: C,D,E"), (None, "spray:cde")])
def test_the_labels_are_the_left_conditions_and_the_leaf_values(pretty, split):
    fit = r.tree("count ~ spray", r.data("InsectSprays"))
    r.plot(fit)
    r.text(fit, pretty=pretty)
    assert [each.get_text() for each in r.current_axes().texts] == [split, "3.5", "15.5"]


def test_no_labels_touch_on_a_tree_of_more_than_25_leaves():
    fit = r.tree("factor(Sales > 8) ~ .", r.data("Carseats"))
    assert r.summary(fit).size == 27
    r.plot(fit)
    r.text(fit, pretty=0)
    r.current_axes().figure.draw_without_rendering()
    boxes = [each.get_window_extent() for each in r.current_axes().texts]
    assert len(boxes) == 53
    assert not any(first.overlaps(second) for first, second in combinations(boxes, 2))


def test_text_needs_the_tree_to_be_drawn():
    r.plot(CARS.wt, CARS.mpg)
    with pytest.raises(r.RlikeError, match="plot"):
        r.text(r.tree("mpg ~ wt", CARS))


def test_a_sequence_plots_its_costs_against_its_sizes():
    steps = r.prune_misclass(r.tree("Species ~ .", IRIS))
    r.plot(steps)
    drawn = r.current_axes().lines[0].get_xydata().tolist()
    assert drawn == [[6, 4], [4, 4], [3, 6], [2, 50], [1, 100]]
    assert r.current_axes().get_ylabel() == "misclass"


def test_a_forest_plots_its_error_and_its_importance():
    r.set_seed(1)
    fit = r.randomForest("mpg ~ .", CARS)
    r.plot(fit)
    assert r.current_axes().lines[0].get_xydata()[-1] == pytest.approx([500, 5.619621])
    r.varImpPlot(fit, n_var=3)
    axes = r.current_axes()
    assert [label.get_text() for label in axes.get_yticklabels()] == ["disp", "wt", "hp"]
    dots = np.asarray(axes.collections[-1].get_offsets())
    np.testing.assert_allclose(dots, [[262.67312, 3], [239.71347, 2], [200.18724, 1]])


def test_partial_dependence_draws_the_mean_predictions():
    fit = r.randomForest("mpg ~ .", CARS, ntree=20)
    r.partialPlot(fit, CARS, "hp", n_pt=3)
    expected = [[hp, r.predict(fit, CARS.assign(hp=hp)).mean()] for hp in (52, 193.5, 335)]
    np.testing.assert_allclose(r.current_axes().lines[0].get_xydata(), expected)
