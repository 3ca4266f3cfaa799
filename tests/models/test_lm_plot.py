import matplotlib.pyplot as plt
import numpy as np
import pytest

import rlike as r

MTCARS = r.data("mtcars")


@pytest.fixture
def fit():
    return r.lm("mpg ~ wt + hp", MTCARS)


def test_four_plots_by_default_with_rs_labelled_rows(fit):
    r.par(mfrow=[2, 2])
    r.plot(fit)
    captions = ["Residuals vs Fitted", "Q-Q Residuals", "Scale-Location", "Residuals vs Leverage"]
    assert [axes.get_title() for axes in plt.gcf().axes] == captions
    first, *_, last = ({text.get_text() for text in axes.texts} for axes in plt.gcf().axes)
    assert first == {"Toyota Corolla", "Fiat 128", "Chrysler Imperial"}
    assert last == {"Toyota Corolla", "Maserati Bora", "Chrysler Imperial", "0.5", "1"}


def test_cooks_distances_and_their_contours(fit):
    _, (spikes, leverage) = plt.subplots(1, 2)
    fit.plot(which=[4, 5], ax=[spikes, leverage], cook_levels=0.3)
    heights = [ends[1, 1] for ends in spikes.collections[0].get_segments()]
    assert heights == pytest.approx(list(r.cooks_distance(fit)))
    h, residual = leverage.lines[-1].get_data()
    assert residual**2 * h / (1 - h) / 3 == pytest.approx(0.3)


def test_rows_without_weight_or_with_full_leverage_are_left_out():
    with pytest.warns(r.RlikeWarning, match="leverage one:\n  29, 30"):
        r.plot(r.lm("mpg ~ factor(carb)", MTCARS, weights=np.r_[0, np.ones(31)]), which=[2, 5, 6])
    assert len(r.current_axes().collections[0].get_offsets()) == 29


@pytest.mark.parametrize("formula", ["mpg ~ 1", "mpg ~ 0", "mpg ~ 0 + am"])
def test_degenerate_models_render(formula):
    r.par(mfrow=[2, 3])
    r.plot(r.lm(formula, MTCARS), which=range(1, 7))
    plt.gcf().canvas.draw()
    assert len(plt.gcf().axes) == 6


@pytest.mark.parametrize("options", [{"which": 7}, {"id_n": 33}, {"labels_id": ["a"]}, {"ax": []}])
def test_a_bad_argument_is_named(fit, options):
    with pytest.raises(r.RlikeError, match=f"'{next(iter(options))}'"):
        r.plot(fit, **options)
