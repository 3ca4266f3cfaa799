"""However the same numbers are stored or labelled, every model gives the same answer.

The cases tie the answer on plain float64 columns to R's.
"""

import datetime
import decimal
from functools import cache

import numpy as np
import pandas as pd
import polars as pl
import pyarrow as pa
import pytest

import rlike as r
from tests.robustness.models import BY_NAME, ROWS, assert_same, for_each, for_models

SHUFFLED = np.random.default_rng(2).permutation(ROWS)
EPOCH = datetime.date(1970, 1, 1)


@cache
def plain_result(name):
    return BY_NAME[name].result(BY_NAME[name].data())


def numbers_as(dtype):
    return lambda frame: frame.astype(dict.fromkeys(frame.select_dtypes("number"), dtype))


def days(frame):
    return pd.to_datetime(frame.a, unit="D")


def around_an_awkward_array(frame):
    """Read-only, and strided backwards."""
    column = np.repeat(frame.a.to_numpy()[::-1], 2)[::-2]
    column.flags.writeable = False
    return pd.DataFrame(dict(frame) | {"a": column}, copy=False)


TYPES = {
    **{name: numbers_as(name) for name in ("float32", "float16", "int8", "uint8", "uint64")},
    **{name: numbers_as(name) for name in ("Int64", "Float32", "object", "Sparse[float]")},
    "arrow": numbers_as("double[pyarrow]"),
    "arrow integers": numbers_as("int16[pyarrow]"),
    "decimals": lambda frame: frame.assign(a=[decimal.Decimal(x) for x in frame.a]),
    "awkward array": around_an_awkward_array,
    "date": lambda frame: frame.assign(a=days(frame)),
    "date in a zone": lambda frame: frame.assign(a=days(frame).dt.tz_localize("Asia/Tokyo")),
    "date objects": lambda frame: frame.assign(a=[EPOCH + datetime.timedelta(x) for x in frame.a]),
    "arrow date": lambda frame: frame.assign(a=days(frame).astype("date32[pyarrow]")),
    "duration": lambda frame: frame.assign(a=pd.to_timedelta(frame.a, unit="D")),
    "polars": pl.from_pandas,
    "arrow table": pa.Table.from_pandas,
}
TEXT_TYPES = {
    "object": object,
    "string": "string[python]",
    "arrow string": "string[pyarrow]",
    "arrow type": pd.ArrowDtype(pa.string()),
    "arrow dictionary": pd.ArrowDtype(pa.dictionary(pa.int8(), pa.string())),
}
INDEXES = {
    "duplicate": pd.Index(np.arange(ROWS) // 3),
    "shuffled": pd.Index(SHUFFLED),
    "text": pd.Index([f"row {at % 50}" for at in SHUFFLED]),
    "multi-level": pd.MultiIndex.from_arrays(
        [SHUFFLED % 2, SHUFFLED.astype(str)], names=["a", "y"]
    ),
    "dates": pd.date_range("2020-01-01", periods=ROWS),
    "with gaps": pd.Index(np.where(SHUFFLED < 5, np.nan, SHUFFLED / 2)),
    "categorical": pd.CategoricalIndex((SHUFFLED % 4).astype(str)),
}
NAMES = {
    "spaces and signs": {"a": "net income ($)", "b": "a:b", "flag": "x^2", "g": "1st"},
    "quotes": {"a": "a`b", "b": 'say "b"', "flag": "back\\slash", "g": "it's"},
    "reserved words": {"a": "if", "b": "TRUE", "flag": "lambda", "g": "NA"},
    "markup": {"a": "größe", "b": "日本語", "flag": "[a<b]", "g": "two\nlines"},
    "numbers": {"a": 0, "b": 1, "flag": 2.5, "g": 3},
    "tuples": {"a": ("a", "mean"), "b": ("a", "sd")},
    "names of ours": {"a": "weights", "b": "(Intercept)", "flag": "offset", "g": "data"},
}


@for_models()
@for_each("convert", TYPES)
def test_type_of_numbers(model, convert):
    assert_same(model.result(convert(model.data())), plain_result(model.name))


@for_models()
@pytest.mark.parametrize("dtype", [bool, "boolean", "bool[pyarrow]"])
def test_logical_column_counts_as_zero_and_one(model, dtype):
    frame = model.data().astype({"flag": bool}).astype({"flag": dtype})
    if model.name in ("gbm", "gbm_fit", "prcomp"):  # as in R
        with pytest.raises(r.RlikeError, match="flag"):
            model.fit(frame)
        return
    expected = plain_result(model.name)
    if model.name.startswith("naiveBayes"):  # R tabulates a logical, as it does a factor
        expected = model.result(frame.astype({"flag": bool}).astype({"flag": "category"}))
    assert_same(model.result(frame), expected)


@for_models(lambda model: model.takes_factors and not model.name.startswith("gbm"))
@for_each("dtype", TEXT_TYPES)
def test_text_predictor_is_a_factor(model, dtype):
    frame = model.data()
    text = frame.astype({"g": object}).astype({"g": dtype})
    if model.name.startswith("randomForest"):  # R splits text by its place in the alphabet
        frame["g"] = frame.g.cat.as_ordered()
    assert_same(model.result(text), model.result(frame))


def test_only_an_enum_of_polars_keeps_its_order():
    texts = ["b", "C", "a"]
    table = pl.DataFrame({"x": texts, "y": texts}, {"x": pl.Categorical, "y": pl.Enum(texts)})
    for columns in (table, r.as_data_frame(table)):
        assert list(r.levels(columns["x"])) == ["a", "b", "C"]
        assert list(r.levels(columns["y"])) == texts


@for_models(lambda model: model.predictor)
@for_each("convert", {name: TYPES[name] for name in ("int8", "Int64", "object", "polars")})
def test_new_data_may_have_another_type(model, convert):
    frame = model.data()
    assert_same(model.answer(model.fit(frame), convert(frame)), plain_result(model.name))


@for_models()
@for_each("index", INDEXES)
def test_index_changes_nothing(model, index):
    frame = model.data().set_axis(index)
    fit = model.fit(frame)
    assert_same(model.answer(fit, frame), plain_result(model.name))
    assert repr(fit)
    if model.predictor:
        predicted = model.predict(fit, frame)
        assert repr(predicted)
        if isinstance(predicted, pd.Series | pd.DataFrame):
            assert predicted.index.equals(index)


@for_models()
@for_each("names", NAMES)
def test_column_names_change_nothing(model, names):
    frame = model.data().rename(columns=names)
    fit = model.fit(frame)
    assert_same(model.answer(fit, frame), plain_result(model.name))
    assert repr(fit)


@for_models(lambda model: model.response and not model.by_formula)
def test_an_outside_response_pairs_by_position(model):
    frame = model.data()
    r.set_seed(1)
    fit = model.function(frame.drop(columns="y"), frame.y.set_axis(SHUFFLED), **model.options)
    assert_same(model.answer(fit, frame), plain_result(model.name))


@for_models(lambda model: not model.by_formula and not model.takes_factors)
@for_each(
    "convert",
    {
        "rows": np.ascontiguousarray,
        "columns": np.asfortranarray,
        "big-endian": lambda x: x.astype(">f8"),
        "lists": np.ndarray.tolist,
    },
)
def test_bare_matrix(model, convert):
    frame = model.data()
    x = convert(frame[["a", "b", "flag"]].to_numpy())
    r.set_seed(1)
    fit = model.function(x, *([frame.y] if model.response else []), **model.options)
    assert_same(model.answer(fit, frame), plain_result(model.name))
