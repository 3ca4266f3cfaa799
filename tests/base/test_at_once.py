"""What is done for many values at once must equal what is done for each."""

import numpy as np
import pandas as pd
import pytest

from rlike import (
    NA,
    NaN,
    RlikeError,
    aggregate,
    anyNA,
    apply,
    as_integer,
    as_numeric,
    ave,
    c,
    data,
    data_frame,
    factor,
    gsub,
    head,
    identical,
    length,
    match,
    matrix,
    max_,
    mean,
    median,
    min_,
    paste,
    rbind,
    sapply,
    sd,
    seq,
    split,
    sprintf,
    strsplit,
    sub,
    sum_,
    tail,
    tapply,
    unlist,
    vapply,
    var,
    which_max,
    which_min,
)  # fmt: skip
from rlike.base import binding, group_statistics, patterns, simplifying
from rlike.numerics.collation import collation_order, sort_text
from rlike.printing.full_digits import number_texts
from rlike.printing.numbers import number_text
from rlike.values.scalars import Integer

RNG = np.random.default_rng(1)
GROUPS = RNG.integers(120, size=1200)
DOUBLES = RNG.normal(size=1200) * 10.0 ** RNG.integers(-3, 4, size=1200)
GAPS = np.where(RNG.random(1200) < 0.04, np.nan, 0)
VECTORS = {
    "doubles": DOUBLES,
    "doubles with gaps": DOUBLES + GAPS,
    "undefined doubles": np.where(np.isnan(GAPS), NaN, DOUBLES),
    "infinite doubles": np.where(np.isnan(GAPS), np.inf, DOUBLES),
    "integers": as_integer(DOUBLES),
    "integers with gaps": as_integer(DOUBLES + GAPS),
    "logicals": DOUBLES > 0,
    "logicals with gaps": c(DOUBLES + GAPS) > 0,
}
STATISTICS = [(each, {}) for each in (length, which_max, which_min)] + [
    (each, options)
    for each in (sum_, mean, var, sd, median, min_, max_)
    for options in ({}, {"na_rm": True})
]


@pytest.mark.parametrize("x", VECTORS.values(), ids=VECTORS)
@pytest.mark.parametrize(("statistic", "options"), STATISTICS)
def test_a_statistic_of_all_groups_is_that_of_each(x, statistic, options, monkeypatch):
    monkeypatch.setattr(group_statistics, "_BLOCK", 500)

    def disguised(values, **options):
        return statistic(values, **options)

    for run in (
        lambda f: tapply(x, GROUPS, f, **options),
        lambda f: sapply(split(x, GROUPS), f, **options),
        lambda f: aggregate(x, [GROUPS], f, **options),
        lambda f: apply(matrix(x, ncol=5), 1, f, **options),
        lambda f: apply(matrix(x, ncol=5), 2, f, **options),
        lambda f: ave(x, GROUPS, FUN=f),
    ):
        ours, theirs = run(statistic), run(disguised)
        # A lone NA has no type, so calls that all give one cannot tell that they are integers.
        assert identical(ours, theirs) or anyNA(ours)
        np.testing.assert_array_equal(as_numeric(unlist(ours)), as_numeric(unlist(theirs)))
        assert repr(ours) == repr(theirs)


@pytest.mark.parametrize(
    "values",
    [
        [1.5, 2, NA, NaN, 10**400],
        [Integer(1), 2],
        [True, False],
        ["a", ""],
        [Integer(1), which_max([1, 2])],
        [c(1, 2), c(3, NA)],
        [c("a", NA), c("b")],
        [c(True, NA), c("b", "c")],
    ],
)
def test_values_joined_at_once_are_as_if_read_one_by_one(values, monkeypatch):
    assert simplifying.joined_at_once(values) is not None
    named = dict(zip("abcde", values))
    ours = unlist(named)
    monkeypatch.setattr(simplifying, "joined_at_once", lambda values: None)
    assert identical(ours, unlist(named))
    assert repr(ours) == repr(unlist(named))


@pytest.mark.parametrize("form", ["%f", "%.0f", "%.2f", "%3.1f", "%12.3f", "%30.2f", "%.20f"])
def test_a_fixed_field_of_many_numbers_is_that_of_each(form):
    values = c(DOUBLES, DOUBLES.round(3), seq(-4, 4, 0.125), -0.0, -1e-9, NA, NaN, -np.inf)
    assert list(sprintf(form, values)) == [sprintf(form, value) for value in values]


@pytest.mark.parametrize("more", [[], [None], ["7"], ["NA", "nan", "2020-01-01"]])
def test_many_texts_are_matched_as_a_few_are(more):
    pool = [*map(str, range(0, 3000, 7)), *more]
    texts = [None, "NA", "2020-01-01", *map(str, RNG.permutation(1997))]
    assert identical(match(texts, pool), c(match(texts[:1000], pool), match(texts[1000:], pool)))


@pytest.mark.parametrize("x", VECTORS.values(), ids=VECTORS)
@pytest.mark.parametrize("na_rm", [False, True])
def test_the_variance_of_a_vector_is_that_of_a_column(x, na_rm):
    assert identical(var(x, na_rm=na_rm), as_numeric(var(matrix(x), na_rm=na_rm)))


def test_many_doubles_are_written_as_each_is():
    scales = 10.0 ** RNG.integers(-6, 17, size=20_000)
    rounded = np.rint(RNG.normal(size=20_000) * 1000) * scales / 1000
    powers = 10.0 ** np.arange(-5, 17)
    near_powers = np.outer(powers, 1 + np.arange(-30, 30) * 2.0**-52).ravel()
    ties = (RNG.integers(10**13, 10**14, size=5000) * 10 + 9.5) / 1e12
    odd = [0.0, -0.0, np.inf, -np.inf, 5e-324, 1e308]
    values = np.concatenate([RNG.normal(size=20_000) * scales, rounded, near_powers, ties, odd])
    assert number_texts(values) == [number_text(value) for value in values.tolist()]


@pytest.mark.parametrize("letters", ["ab_1 -", "aAbB", "aé\0b"])
def test_the_order_of_all_texts_is_that_of_their_keys(letters):
    words = (RNG.integers(len(letters), size=size) for size in RNG.integers(5, size=300))
    texts = list({"".join(letters[at] for at in word) for word in words})
    assert [texts[at] for at in collation_order(texts)] == sort_text(texts)


@pytest.mark.parametrize(
    "pattern", ["a", "a+", "^a", "b$", "[^a]", "(a)(b)?", "a|ab|b ", " +", "ab", r"\.a"]
)
def test_pythons_own_matching_serves_only_where_it_is_rs(pattern, monkeypatch):
    texts = paste(*RNG.choice(["a", "b", " ", ".", ""], size=(6, 100)), sep="")

    def results():
        replaced = [
            gsub(pattern, r"<\1%\\>", texts),
            gsub(pattern, "b", texts),
            sub(pattern, "", texts),
        ]
        return list(map(list, [*replaced, *strsplit(texts, pattern)]))

    ours = results()
    monkeypatch.setattr(patterns, "_LOOKS_AROUND", patterns.re.compile(""))
    monkeypatch.setattr(patterns, "_WORDS", patterns.re.compile(""))
    monkeypatch.setattr(patterns, "_LITERAL", patterns.re.compile(""))
    assert ours == results()


@pytest.mark.parametrize("name", ["airquality", "mtcars", "esoph", "iris"])
def test_pandas_stacks_frames_that_are_alike_as_r_does(name, monkeypatch):
    whole = data(name)
    recoded = [data_frame(f=factor(["a", "b"], levels)) for levels in (["b", "a"], ["a", "b"])]

    def results():
        return rbind(whole, whole), rbind(p=head(whole, 2), q=tail(whole, 3)), rbind(*recoded)

    assert binding._are_alike([whole, whole])
    ours = results()
    monkeypatch.setattr(binding, "_are_alike", lambda values: False)
    for one, other in zip(ours, results()):
        # A nullable column stays so even where the rows taken have no gap.
        pd.testing.assert_frame_equal(one, other, check_dtype=name != "airquality")


def test_vapply_refuses_a_factor_among_numbers():
    with pytest.raises(RlikeError, match="type"):
        vapply(c(1, 2), lambda v: factor(c("a")) if v == 1 else 2.0, 0.0)
