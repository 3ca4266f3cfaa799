"""A forest as text."""

from typing import TYPE_CHECKING, Any

import numpy as np

from rlike.printing.numbers import format_number
from rlike.printing.rounding import round_number
from rlike.values.atomic import Atomic
from rlike.values.display import printed

if TYPE_CHECKING:
    from rlike.models.forest.result import RandomForest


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
    is_tested = fit.test_cases is not None and fit.test_cases.response is not None
    if fit.class_names:
        lines += _class_lines("OOB estimate of  error rate", fit.grown.out_of_bag, fit.confusion)
        if is_tested:
            lines += _class_lines("Test set error rate", fit.grown.test, fit.test.confusion)
        return lines
    lines.append(_fact("Mean of squared residuals", format_number(fit.mse[-1], na="NaN")))
    lines.append(_fact("% Var explained", _two_decimals(100 * fit.rsq[-1])))
    if is_tested:
        lines.append(_fact("Test set MSE", _two_decimals(fit.test.mse[-1])))
        lines.append(_fact("% Var explained", _two_decimals(100 * fit.test.rsq[-1])))
    return lines


def _setting(title: str, text: str) -> str:
    return f"{title:>36}: {text}"


def _fact(title: str, text: str) -> str:
    return f"{title:>35}: {text}"


def _two_decimals(number: float) -> str:
    return format_number(round_number(float(number), 2), na="NaN")


def _class_lines(title: str, verdict: Any, confusion: Any) -> list[str]:
    rate = _two_decimals(100 * verdict.errors[-1, 0])
    return [_fact(title, f"{rate}%"), "Confusion matrix:", *printed(confusion)]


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
