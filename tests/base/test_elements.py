import pandas as pd
import pytest

from rlike import RlikeError, c, data, getElement, ix, list_, lm, replace, set_element


def test_the_original_is_left_as_it_was():
    vector, frame, items = c(1, 2), data("women"), list_(a=1)
    replace(vector, 1, 9), replace(frame, (1, ...), 0), set_element(frame, "height", None)
    set_element(items, "a", 2)
    assert list(vector) == [1, 2] and frame.equals(data("women")) and items.a == 1


def test_a_column_through_ix_is_a_copy_that_goes_by_position():
    first, second = pd.DataFrame({"x": [1.0, 2.0]}), pd.DataFrame({"x": [5.0, 7.0]}, index=[8, 9])
    assert list(ix(second).x - first.x) == [4, 5]
    assert list((ix(second) - first).x) == [4, 5]
    ix(ix(first).x)[1] = 0
    assert first.x[0] == 1


def test_a_fits_component_is_found_before_its_method():
    fit = lm("dist ~ speed", data("cars"))
    assert ix(fit).coef.equals(fit.coefficients)
    assert getElement(fit.call, 2) == "dist ~ speed"


@pytest.mark.parametrize(
    ("attempt", "words"),
    [
        (lambda: ix(data("cars")).sped, "Did you mean 'speed'"),
        (lambda: ix(c(a=1)).a, "invalid for atomic vectors"),
        (lambda: ix(list_({"a.b": 1}, a_b=2)).a_b, "use getElement"),
        (lambda: getElement(c(1, 2), c(1, 2)), "exactly one"),
        (lambda: getElement(lm("dist ~ speed", data("cars")), 3), "by its name"),
        (lambda: ix(lm("dist ~ speed", data("cars")))[1:3], "by their names"),
        (lambda: set_element(list_(a=1), c("a", "b"), 2), "exactly one"),
        (lambda: replace(c(1), 1e12, 0), "the limit is"),
        (lambda: replace(c(1, 2, 3), c(1, 2, 3), c(1, 2)), "2 values for 3 places"),
    ],
)
def test_mistakes_are_named(attempt, words):
    with pytest.raises(RlikeError, match=words):
        attempt()
