"""A forest as text."""

from typing import TYPE_CHECKING

import numpy as np

from rlike.models.forest.components import confusion_table, explained_shares
from rlike.printing.numbers import format_number
from rlike.printing.rounding import round_number
from rlike.values.atomic import Atomic
from rlike.values.layout import printed_matrix

if TYPE_CHECKING:
    from rlike.models.forest.result import RandomForest
    from rlike.models.forest.solver import Verdict


def forest_lines(fit: "RandomForest") -> list[str]:
    lines = [
        "",
        "Call:",
        " " + " ".join(fit.call.lines()),
        _setting("Type of random forest", fit.type),
        _setting("Number of trees", format_number(fit.ntree)),
        _setting("No. of variables tried at each split", format_number(fit.mtry)),
        "",
    ]
    lines += _verdict_lines(fit, fit.response, fit.grown.out_of_bag, is_test=False)
    if fit.grown.test and fit.test_cases and (truth := fit.test_cases.response) is not None:
        lines += _verdict_lines(fit, truth, fit.grown.test, is_test=True)
    return lines


def _verdict_lines(
    fit: "RandomForest", truth: Atomic, verdict: "Verdict", is_test: bool
) -> list[str]:
    error = verdict.errors[-1, 0]
    if fit.class_names:
        title = "Test set error rate" if is_test else "OOB estimate of  error rate"
        table = printed_matrix(*confusion_table(truth, verdict.predicted))
        return [_fact(title, f"{_two_decimals(100 * error)}%"), "Confusion matrix:", *table]
    explained = explained_shares(error, truth, len(fit.response))
    return [
        _fact("Test set MSE", _two_decimals(error))
        if is_test
        else _fact("Mean of squared residuals", format_number(error, na="NaN")),
        _fact("% Var explained", _two_decimals(100 * explained)),
    ]


def _setting(title: str, text: str) -> str:
    return f"{title:>36}: {text}"


def _fact(title: str, text: str) -> str:
    return f"{title:>35}: {text}"


def _two_decimals(number: float) -> str:
    return format_number(round_number(float(number), 2), na="NaN")


def trace_heading(responses: list[Atomic]) -> list[str]:
    """`responses` are those of the training rows and, if it has any, of the test set."""
    if classes := responses[0].levels:
        numbers = "".join(f"{at:7d}" for at in range(1, len(classes) + 1))
        return ["|".join([f"ntree      OOB{numbers}", f"    Test{numbers}"][: len(responses)])]
    titles = ["      Out-of-bag   |", "       Test set    |"][: len(responses)]
    return ["     |" + "".join(titles), "Tree |" + "      MSE  %Var(y) |" * len(responses)]


def trace_line(trees: int, responses: list[Atomic], errors: list[np.ndarray]) -> str:
    if responses[0].levels:
        rates = ["".join(f"{100 * rate:6.2f}%" for rate in each) for each in errors]
        return f"{trees:5d}:" + "|".join(f" {text}" for text in rates[: len(responses)])
    with np.errstate(all="ignore"):
        shares = [each[0] / response.values.var() for response, each in zip(responses, errors)]
    cells = (f" {each[0]:8.4g} {100 * share:8.2f} |" for each, share in zip(errors, shares))
    return f"{trees:4d} |" + "".join(cells)
