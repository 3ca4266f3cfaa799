import math

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

from rlike import RlikeError, matrix, seq, show
from rlike.printing.layout import matrix_lines, number_matrix_lines
from rlike.printing.notation import format_deciders, shared_notation
from rlike.printing.numbers import format_numbers, number_text
from rlike.printing.rounding import (
    round_array,
    round_number,
    round_numbers,
    signif_array,
    signif_number,
)

finite = st.floats(allow_nan=False, allow_infinity=False)
short = st.builds(
    lambda m, e: float(f"{m}e{e}"), st.integers(-99_995, 99_995), st.integers(-12, 12)
)
ordinary = st.floats(-1e300, 1e300) | short
digit_counts = st.integers(1, 15)


@given(st.lists(st.floats() | short, min_size=1), digit_counts)
def test_a_vector_shares_one_width_and_one_notation(values, digits):
    texts = format_numbers(values, digits)
    written = [text for text, value in zip(texts, values) if math.isfinite(value)]
    assert len(set(map(len, texts))) == 1
    assert len({"e" in text for text in written}) <= 1
    assert len({len(text.partition("e")[0].partition(".")[2]) for text in written}) <= 1


@given(st.lists(ordinary, min_size=1), digit_counts)
def test_every_value_keeps_its_significant_digits(values, digits):
    read_back = [float(text) for text in format_numbers(values, digits)]
    assert read_back == pytest.approx(values, rel=0.66 * 10.0 ** (1 - digits), abs=1e-320)


@given(st.lists(ordinary, min_size=1), digit_counts)
def test_fixed_notation_is_used_unless_it_is_wider(values, digits):
    chosen, fixed, scientific = (
        len(format_numbers(values, digits, scipen=penalty)[0]) for penalty in (0, 999, -999)
    )
    assert chosen == min(fixed, scientific)


@given(st.lists(finite | short, min_size=1), st.integers(1, 22))
def test_the_deciders_lead_to_the_format_of_all(values, digits):
    deciders = format_deciders(np.array(values), digits).tolist()
    assert shared_notation(deciders, digits) == shared_notation(values, digits)


@given(short)
def test_a_short_number_reads_back_from_its_text(value):
    assert float(number_text(value)) == value


@given(ordinary, st.integers(-5, 12))
def test_rounding_an_array_agrees_with_rounding_one_number(value, decimals):
    for count in (1, 100):
        assert round_array(np.full(count, value), decimals)[0] == round_number(value, decimals)


@given(ordinary | st.integers(-9999, 9999).map(lambda n: n / 200), st.integers(-5, 25))
def test_rounding_a_list_agrees_with_rounding_one_number(value, decimals):
    assert repr(round_numbers([value], decimals)[0]) == repr(round_number(value, decimals))


@given(st.lists(st.floats() | short, min_size=6, max_size=6), digit_counts)
def test_a_matrix_of_numbers_is_laid_out_as_its_written_columns_are(values, digits):
    numbers, names = np.reshape(values, (2, 3)), ["%d", "日本", "a long name for a column"]
    cells = [format_numbers(column, digits) for column in numbers.T]
    assert number_matrix_lines(numbers, None, names, digits) == matrix_lines(cells, None, names)


@pytest.mark.parametrize(
    "option", [{"max": 0}, {"max": "all"}, {"na_print": 0}, {"quote": "no"}, {"row_names": ["a"]}]
)
def test_a_bad_option_of_show_is_named(option):
    with pytest.raises(RlikeError, match=next(iter(option))):
        show([1.5, math.nan, 3], **option)


@given(st.floats(allow_nan=False) | short, st.integers(0, 12))
def test_an_array_is_cut_to_the_digits_that_one_number_is(value, digits):
    assert signif_array(np.full(100, value), digits)[0] == signif_number(value, digits)


@pytest.mark.parametrize(
    ("make", "omitted"),
    [
        (lambda: seq(1, 3e6) / 2, "2900001 entries"),
        (lambda: matrix(0.5, 200_000, 10), "190001 rows"),
        (lambda: np.zeros((100, 100, 100)), "1 row(s) and 90 matrix slice(s)"),
    ],
)
def test_printing_stops_at_max_print(make, omitted, capsys):
    show(make())
    printed = capsys.readouterr().out
    assert printed.endswith(f' [ reached getOption("max.print") -- omitted {omitted} ]\n')
    assert len(printed) < 1_500_000


@pytest.mark.parametrize("digits", [1, 3, 7, 10, 15])
@pytest.mark.parametrize("decimals", [0, 1, 4, 20])
def test_a_long_array_is_written_as_a_list_of_it_is(digits, decimals):
    rng = np.random.default_rng(digits + decimals)
    for scale in (1e-3, 1, 99.5, 1e9):
        for extras in ([], [0.0, -0.0, 0.125, 2.5], [np.nan], [np.inf, -np.inf]):
            values = np.append((rng.normal(size=300) * scale).round(decimals), extras)
            assert format_numbers(values, digits) == format_numbers(values.tolist(), digits)
