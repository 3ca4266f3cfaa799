import pickle
from collections import Counter

import numpy as np
import pandas as pd
import pytest
from hypothesis import given
from hypothesis import strategies as st

import rlike as r
from rlike.numerics.sums import r_sum
from rlike.values.results import Result

numbers = st.lists(st.floats(-1e6, 1e6), min_size=2, max_size=40)
keys = st.lists(st.integers(1, 5), min_size=1, max_size=40)
NUMPY_RULES = ["inverted_cdf", "averaged_inverted_cdf", "closest_observation"]
NUMPY_RULES += ["interpolated_inverted_cdf", "hazen", "weibull", "linear"]
NUMPY_RULES += ["median_unbiased", "normal_unbiased"]


@given(numbers)
def test_a_sum_adds_in_order_in_extended_precision(values):
    total = np.longdouble(0)
    for value in values:
        total += value
    assert r.sum_(values) == float(total) == r_sum(np.array([values, values]), axis=1)[1]


@given(numbers, st.integers(1, 9))
def test_quantiles_agree_with_numpy(values, rule):
    shares = [0, 0.137, 0.731, 1]
    wanted = np.quantile(values, shares, method=NUMPY_RULES[rule - 1])
    assert list(r.quantile(values, shares, type=rule)) == pytest.approx(wanted, abs=1e-6)


@given(keys, st.sampled_from(["average", "first", "min", "max"]))
def test_ranks_agree_with_pandas(values, ties):
    assert list(r.rank(values, ties_method=ties)) == pd.Series(values).rank(method=ties).tolist()


@given(keys, keys)
def test_merge_gives_each_matching_pair_once(left, right):
    a, b = r.data_frame(k=left, i=r.seq_along(left)), r.data_frame(k=right, j=r.seq_along(right))
    merged = r.merge(a, b)
    pairs = [(i, j) for i, x in enumerate(left, 1) for j, y in enumerate(right, 1) if x == y]
    assert sorted(zip(merged.i, merged.j)) == pairs
    assert merged.k.is_monotonic_increasing


@given(keys)
def test_split_and_rbind_keep_every_row(groups):
    frame = r.data_frame(g=groups, row=r.seq_along(groups))
    assert sorted(r.do_call(r.rbind, r.split(frame, frame.g)).row) == frame.row.tolist()


@pytest.mark.parametrize(
    "hold", [np.asarray, pd.Series, lambda x: pd.Series(x, dtype="string"), list]
)
@pytest.mark.parametrize("distinct", [3, 5000])
def test_a_long_text_column_is_counted_however_it_is_held(hold, distinct):
    pool = np.array([f"w{at}" for at in range(distinct)], object)
    words = pool[np.random.default_rng(2).integers(distinct, size=20_000)]
    # The same text in another object, a gap, and a value that comes only at the very end.
    words[-3:] = "".join(["w", "1"]), None, "late"
    assert r.table(hold(words)).to_dict() == Counter(filter(None, words))


@pytest.mark.parametrize("function", [r.sum_, r.mean, r.var, r.sd, r.min_, r.max_])
def test_apply_gives_the_same_bits_all_at_once_as_one_by_one(function):
    cells = np.random.default_rng(3).normal(size=(50, 4))
    cells[7, 2] = np.nan
    for margin in (1, 2):
        one_by_one = r.apply(cells, margin, lambda part: function(part))
        assert np.array_equal(r.apply(cells, margin, function), one_by_one, equal_nan=True)


def test_a_large_correlation_matrix_agrees_with_numpy():
    cells = np.random.default_rng(4).normal(5, size=(2000, 30))
    assert np.allclose(r.cor(cells), np.corrcoef(cells.T), rtol=0, atol=1e-13)


@pytest.mark.parametrize(
    "function",
    [r.as_numeric, r.as_vector, r.as_matrix, r.t, r.head, r.sort, r.rev, r.unique, r.unname, r.drop,
     r.cbind, r.matrix, r.na_omit, r.unclass, r.as_table],
)  # fmt: skip
def test_a_result_is_the_users_to_change(function):
    values = np.array([1.0, 2.0])
    assert not np.shares_memory(function(values), values)


def test_a_frame_made_from_a_frame_is_a_copy():
    cars = r.data("cars")
    for made in (r.as_data_frame(cars), r.head(cars), r.cbind(cars), r.rbind(cars), r.subset(cars),
                 r.transform(cars), r.set_names(cars, ["a", "b"]), r.data_frame(cars)):  # fmt: skip
        r.ix(made)[1, 1] = 99
        made.iloc[0, 1] = 99
    assert cars.iloc[0].tolist() == [4, 2]


def test_a_users_own_frame_keeps_its_labels():
    frame = pd.DataFrame({"a": [1.0, 2.0], "b": [3.0, 4.0]})
    frame["total"] = r.rowSums(frame)
    assert frame.total.tolist() == [4, 6]
    assert r.cbind(frame, z=0).index.tolist() == r.transform(frame, z="a").index.tolist() == [0, 1]


def test_dates_are_summarised_as_dates(capsys):
    frame = pd.DataFrame({"d": pd.to_datetime(["2020-01-01", "2020-03-05", None])})
    assert " 1st Qu.:2020-01-17" in repr(r.summary(frame))
    r.str_(frame)
    assert ' $ d: Date, format: "2020-01-01" "2020-03-05" ...' in capsys.readouterr().out


def test_summaries_and_tables_print_alike_after_pickling():
    cars = r.data("mtcars")
    three_way = r.table(cars.am, cars.vs, cars.cyl)
    for value in (r.summary(cars.mpg), r.summary(cars), three_way, r.by(cars.mpg, cars.am, r.mean)):
        assert repr(pickle.loads(pickle.dumps(value))) == repr(value)


class Distances(Result):
    def as_atomic(self):
        return r.values.reading.read([3.0, 1.0, 2.0])

    def as_matrix(self):
        return "its own"


class Tests(Result):
    __test__ = False

    def as_frame(self):
        return r.data_frame(p=r.c(0.5, 0.25))


def test_a_result_supplies_its_own_method_or_its_values():
    assert r.as_matrix(Distances()) == "its own"
    assert (r.length(Distances()), r.mean(Distances())) == (3, 2)
    assert (list(r.dim(Tests())), list(r.names(Tests())), r.sum_(Tests())) == ([2, 1], ["p"], 0.75)


@pytest.mark.parametrize(
    ("call", "words"),
    [
        (lambda: r.mean(r.data("cars")), "pick one column"),
        (lambda: r.colMeans(r.data("iris")), "'Species' must be numeric"),
        (lambda: r.mean([1, 2], na_remove=True), "na_rm"),
        (lambda: r.matrix([1, 2, 3], 2), "does not fill"),
        (lambda: r.matrix(0, 1e6, 1e6), "the limit is"),
        (lambda: r.table(range(50_000), range(50_000)), "the limit is"),
        (lambda: r.combn(100, 50), "the limit is"),
        (lambda: r.expand_grid(range(10**5), range(10**5)), "the limit is"),
        (lambda: r.cbind([1, 2], [1, 2, 3, 4]), "only length 1 recycles"),
        (lambda: r.rbind(r.data("cars"), r.data("women")), "names do not match.*height"),
        (lambda: r.set_rownames(r.data_frame(a=[1, 2]), ["x", "x"]), "duplicate 'row.names'"),
        (lambda: r.sweep(r.diag(3), 2, [1, 2]), "MARGIN needs 3"),
        (lambda: r.apply(r.diag(3), 3, r.mean), "'MARGIN'"),
        (lambda: r.replicate(3, r.rnorm(1)), "lambda"),
        (lambda: r.sapply([1], "mean"), "'FUN' must be a function"),
        (lambda: r.tapply([1, 2], [1], r.mean), "same length"),
        (lambda: r.with_(r.data("cars"), lambda sped: sped), "Did you mean 'speed'"),
        (lambda: r.subset(r.data("cars"), "speed"), "must be logical"),
        (lambda: r.merge(r.data("cars"), r.data("women"), by="speed"), "'speed'"),
        (lambda: r.gsub("(", "", "a"), "invalid regular expression"),
        (lambda: r.sprintf("%d", 1.5), "invalid format '%d'"),
        (lambda: r.sqrt({"a": [1, 2]}), "unlist"),
        (lambda: r.summary([1, 2], digit_count=2), "no argument 'digit_count'"),
    ],
)
def test_a_mistake_is_named(call, words):
    with pytest.raises(r.RlikeError, match=words):
        call()


def test_merge_refuses_a_missing_key():
    cars = r.data("cars")
    with pytest.raises(r.RlikeError, match="'by' must pick columns"):
        r.merge(cars, cars, by=r.NA)


def test_a_distribution_with_an_empty_parameter_gives_nothing():
    assert len(r.qbinom(2, -1, [])) == 0
