import numpy as np
import pandas as pd
import pytest

from rlike import RlikeError
from rlike.formulas.frame import build_frame
from rlike.formulas.predictors import frame_predictors, plain_predictors

FRAME = pd.DataFrame(
    {
        "y": [1.0, 2, 3],
        "x": [0.5, np.nan, 2],
        "f": pd.Categorical(["b", "a", None], ["b", "a", "z"]),
        "o": pd.Categorical(["lo", "hi", "lo"], ["lo", "hi"], ordered=True),
        "t": ["q", "p", "q"],
    }
)


@pytest.fixture(params=["formula", "plain"])
def predictors(request):
    if request.param == "plain":
        return plain_predictors(FRAME.drop(columns="y"))
    return frame_predictors(build_frame("y ~ .", FRAME, na_action="na.pass", drop_levels=False))


def test_levels_become_codes_and_missing_becomes_nan(predictors):
    expected = [[0.5, np.nan, 2], [0, 1, np.nan], [0, 1, 0], [1, 0, 1]]
    np.testing.assert_array_equal(predictors.values, expected)
    assert predictors.coding.level_counts().tolist() == [0, 3, 0, 2]
    assert predictors.coding.columns[3].kind == "character"


def test_new_data_are_matched_by_name_and_label(predictors):
    new = pd.DataFrame({"t": ["q"], "o": ["hi"], "f": ["a"], "x": [7]})
    assert predictors.coding.new(new).values.ravel().tolist() == [7, 1, 1, 1]


def test_a_new_level_is_refused_or_missing(predictors):
    new = FRAME.assign(t="r")
    with pytest.raises(RlikeError, match="new level"):
        predictors.coding.new(new)
    assert np.isnan(predictors.coding.new(new, lenient=True).values[3]).all()


def test_a_matrix_is_copied():
    x = np.asfortranarray(np.eye(3))
    predictors = plain_predictors(x)
    assert not np.shares_memory(predictors.values, x)
    assert predictors.coding.names == ["1", "2", "3"]
    with pytest.raises(RlikeError, match="2 columns"):
        predictors.coding.new(x[:, :2])
