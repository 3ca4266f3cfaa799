"""What the porter takes for granted about rlike's functions."""

import contextlib
import warnings

import numpy as np
import pytest

import rlike
from rlike import c, data, lm, matrix, rep
from rlike.porting.library import find_function, own_function, public_objects
from rlike.porting.results import ELEMENTWISE, NEVER_SCALAR
from rlike.porting.survey import KEEPING


def smallest_arguments(name):
    fit = lm("dist ~ 1", rlike.head(data("cars"), 1))
    special = {"cut": (1, 2), "model.matrix": ("~ 1", rlike.head(data("cars"), 1))}
    special |= dict.fromkeys(("fitted", "residuals", "resid", "predict"), (fit,))
    return special.get(name, (1,))


@pytest.mark.parametrize("name", sorted(NEVER_SCALAR))
def test_one_value_still_comes_as_a_vector(name):
    assert not np.isscalar(find_function(name).function(*smallest_arguments(name)))


@pytest.mark.parametrize("name", sorted(ELEMENTWISE))
def test_a_vector_of_one_value_gives_a_vector(name):
    others = {"ifelse": (1, 2), "is.element": (1,)}.get(name, ())
    assert not np.isscalar(find_function(name).function(c(1), *others))


def test_no_helper_hands_back_the_value_that_it_was_given(capsys):
    """The port changes a variable in place once it is sure that nothing else holds the value."""
    sharing = []
    functions = filter(None, map(own_function, public_objects()))
    for function in (each for each in functions if each.is_helper and each.r_name not in KEEPING):
        for value in (rep(2.5, 3), matrix(2.5, 2, 2), data("women")):
            with contextlib.suppress(Exception), warnings.catch_warnings(action="ignore"):
                result = function.function(value)
                is_view = isinstance(value, np.ndarray) and np.shares_memory(
                    value, np.asarray(result)
                )
                sharing += [function.name] * (result is value or is_view)
    assert " ".join(sharing) == ""
