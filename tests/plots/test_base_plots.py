import matplotlib.pyplot as plt
import numpy as np
import pandas as pd
import pytest

import rlike as r

CARS, IRIS, MTCARS = map(r.data, ("cars", "iris", "mtcars"))


def drawn_points(axes=None):
    return np.array((axes or r.current_axes()).collections[-1].get_offsets())


def rectangles():
    """Left, bottom, right and top."""
    return np.array(
        [path.get_extents().extents for path in r.current_axes().collections[0].get_paths()]
    )


def titles():
    return r.current_axes().get_xlabel(), r.current_axes().get_ylabel()


def tick_texts():
    return [label.get_text() for label in r.current_axes().get_xticklabels()]


def test_default_labels_are_the_users_code():
    r.plot(CARS.speed, r.log(CARS["dist"]))
    assert titles() == ("CARS$speed", "log(CARS$dist)")
    r.plot(CARS.dist)
    assert titles() == ("Index", "CARS$dist")
    assert drawn_points()[:2].tolist() == [[1, 2], [2, 10]]


def test_a_formulas_subset_also_picks_the_colours():
    r.plot("Petal.Width ~ Sepal.Width", IRIS, subset="Petal.Width > 2", col=IRIS.Species)
    chosen = IRIS[IRIS["Petal.Width"] > 2]
    assert drawn_points().tolist() == chosen[["Sepal.Width", "Petal.Width"]].to_numpy().tolist()
    assert len(np.unique(r.current_axes().collections[0].get_edgecolors(), axis=0)) == 1


def test_missing_values_drop_points_and_break_lines():
    r.plot([1, 2, 3], [4, r.NA, 6], type="o")
    assert drawn_points().tolist() == [[1, 4], [3, 6]]
    assert np.isnan(r.current_axes().lines[0].get_ydata()[1])
    with pytest.warns(r.RlikeWarning, match="1 y value <= 0 omitted"):
        r.plot([1, 2, 3], [0, 5, 6], log="y")


def test_abline_of_a_fit_is_its_line():
    r.plot(CARS)
    r.abline(r.lm("dist ~ speed", CARS))
    x, y = r.current_axes().lines[0].get_data()
    assert y == pytest.approx(-17.579095 + 3.932409 * x, abs=1e-4)
    with pytest.warns(r.RlikeWarning, match="first two of 3"):
        r.abline(r.lm("mpg ~ wt + hp", MTCARS))


def test_an_added_curve_spans_the_data():
    fit = r.glm("am ~ wt", r.binomial, MTCARS)
    r.plot("am ~ wt", data=MTCARS)
    r.curve(lambda x: r.predict(fit, r.data_frame(wt=x), type="response"), add=True)
    x, y = r.current_axes().lines[0].get_data()
    assert (len(x), x[0], x[-1]) == pytest.approx((101, 1.513, 5.424))
    assert y == pytest.approx(1 / (1 + np.exp(4.02397 * x - 12.04037)), abs=1e-5)
    assert list(r.curve("x^2 + 1", 0, 2, n=3).y) == [1, 2, 5]


def test_bars_of_a_histogram():
    r.hist(CARS.speed, freq=False)
    assert rectangles()[:, [0, 3]] == pytest.approx(
        np.c_[0:25:5, [0.008, 0.028, 0.068, 0.068, 0.028]]
    )


def test_stacked_bars_and_their_key():
    r.barplot(r.table(MTCARS.am, MTCARS.cyl), legend=True)
    assert rectangles()[:, [1, 3]].tolist() == [[0, 3], [3, 11], [0, 4], [4, 7], [0, 12], [12, 14]]
    assert tick_texts() == ["4", "6", "8"]
    assert [text.get_text() for text in r.current_axes().get_legend().texts] == ["1", "0"]


def test_a_factor_and_numbers_give_boxes():
    r.plot(IRIS.Species, IRIS["Sepal.Width"])
    medians = [ends[0, 1] for ends in r.current_axes().collections[-2].get_segments()]
    assert medians == [3.4, 2.8, 3.0]
    assert drawn_points().tolist() == [[1, 2.3]]
    assert tick_texts() == ["setosa", "versicolor", "virginica"]


def test_areas_of_a_spine_plot_are_shares():
    r.plot("Species ~ Sepal.Length", data=IRIS)
    left, bottom, right, top = rectangles().T
    assert ((right - left) * (top - bottom)).reshape(-1, 3).sum(axis=0) == pytest.approx(
        [1 / 3] * 3
    )


def test_crowded_names_are_turned_and_kept():
    names = [f"a long name {at}" for at in range(15)]
    r.barplot(range(15), names_arg=names)
    assert tick_texts() == names


def test_pairs_sets_each_column_against_each():
    r.plot(MTCARS[["mpg", "hp", "wt"]])
    assert drawn_points(plt.gcf().axes[2]).tolist() == MTCARS[["wt", "mpg"]].to_numpy().tolist()
    assert [axes.texts[0].get_text() for axes in plt.gcf().axes[::4]] == ["mpg", "hp", "wt"]


def test_matplot_draws_each_column_in_its_own_style():
    r.matplot([1, 2], [[3, 4], [5, 6]], type="l")
    first, second = r.current_axes().lines
    assert second.get_xydata().tolist() == [[1, 4], [2, 6]]
    assert (first.get_linestyle(), second.get_linestyle()) == ("-", "--")


def test_rows_of_a_surface_run_along_x():
    z = np.array([[0, 0], [1, 1], [2, 2]])
    r.image([1, 2, 3], [1, 2], z, col=r.gray_colors(3))
    r.contour([1, 2, 3], [1, 2], z, levels=0.5, add=True, drawlabels=False)
    cells, lines = r.current_axes().collections
    assert cells.get_array().tolist() == [[0, 1, 2]] * 2
    assert set(lines.get_paths()[0].vertices[:, 0]) == {1.5}


def test_qqline_passes_through_the_quartiles():
    r.qqnorm(CARS.dist)
    r.qqline(CARS.dist)
    assert np.interp(
        [-0.6744898, 0.6744898], *r.current_axes().lines[0].get_data()
    ) == pytest.approx([26, 56])


@pytest.mark.parametrize(
    "draw",
    [
        lambda: r.plot(pd.date_range("2020", periods=9), range(9), type="s"),
        lambda: r.plot(r.density(CARS.dist)),
        lambda: r.plot(r.table(MTCARS.am, MTCARS.vs)),
        lambda: r.plot(r.table(MTCARS.carb)),
        lambda: r.plot(["a", "b", "a"], ["u", "v", "v"]),
        lambda: r.plot(r.sin, 0, 3),
        lambda: r.plot(None, xlim=[0, 1], ylim=[0, 1]),
        lambda: r.boxplot({"a": range(1, 40), "b": [r.NA]}, notch=True, horizontal=True, log="x"),
        lambda: r.barplot([1, 10, r.NA], log="y"),
        lambda: r.barplot("y ~ g", pd.DataFrame({"g": ["b", "a"], "y": [1, -2]})),
        lambda: r.hist([3, 3]),
        lambda: r.pie({"a": 1, "b": 2}),
        lambda: r.persp(np.arange(6).reshape(2, 3), col=[2, 3], shade=0.5, ticktype="detailed"),
        lambda: r.pairs("~ mpg + hp", MTCARS, lower_panel=r.panel_smooth, upper_panel=None),
    ],
)
def test_it_renders_without_a_warning(draw):
    draw()
    plt.gcf().canvas.draw()
    assert np.asarray(plt.gcf().canvas.buffer_rgba())[..., :3].std() > 0


@pytest.mark.parametrize(
    ("call", "says"),
    [
        (lambda: r.plot([1, 2], [1, 2, 3]), "lengths differ"),
        (lambda: r.plot([r.NA, r.NA]), "finite 'ylim'"),
        (lambda: r.plot([]), "finite 'xlim'"),
        (lambda: r.plot({"a": 1}), "components 'x' and 'y'"),
        (lambda: r.plot("dist ~ sped", CARS), "speed"),
        (lambda: r.hist(IRIS.Species), "must be numeric"),
        (lambda: r.hist([1, 2], breaks=1e9), "'breaks'"),
        (lambda: r.boxplot([1, 2], names=["a", "b"]), "'names'"),
        (lambda: r.boxplot([1, 2], colour=2), "no argument 'colour'"),
        (lambda: r.barplot([1, 2], names_arg=["a"] * 3), "number of names"),
        (lambda: r.barplot(np.ones(6000)), "6,000 groups"),
        (lambda: r.pairs(np.ones((3, 40))), "2 to 25 columns"),
        (lambda: r.matplot([1, 2], [1, 2, 3]), "same number of rows"),
        (lambda: r.contour([2, 1], [1, 2], np.eye(2)), "increasing"),
        (lambda: r.curve(lambda x: 1), "length 'n'"),
        (lambda: r.curve(3), "must be a function"),
    ],
)
def test_bad_input_is_named(call, says):
    with pytest.raises(r.RlikeError, match=says):
        call()
