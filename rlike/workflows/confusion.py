"""caret's `confusionMatrix`, and its printed form."""

from typing import Any

import numpy as np

from rlike.base.inputs import known_texts
from rlike.errors import RlikeError, listing, warn
from rlike.language.arguments import choose, r_function
from rlike.printing.layout import matrix_lines
from rlike.printing.numbers import (
    SUMMARY_DIGITS,
    as_floats,
    format_numbers,
    format_p_values,
    number_text,
)
from rlike.printing.rounding import round_numbers
from rlike.values.atomic import Atomic, label_texts
from rlike.values.checks import check_finite, numeric, numeric_vector
from rlike.values.coercion import to_text
from rlike.values.display import printed
from rlike.values.frames import is_frame, read_matrix
from rlike.values.reading import read
from rlike.values.results import Result
from rlike.values.wrapping import make_matrix, make_vector
from rlike.workflows.agreement import CLASS_STATISTICS, Agreement

_HIDDEN = {
    "sens_spec": CLASS_STATISTICS[4:7],
    "prec_recall": CLASS_STATISTICS[:4],
    "everything": (),
}


class ConfusionMatrix(Result):
    r_class = ("confusionMatrix",)
    component_names = ("positive", "table", "overall", "byClass", "mode")

    def __init__(
        self, agreement: Agreement, titles: Any, positive: str | None, prevalence: Any, mode: str
    ) -> None:
        levels = agreement.levels
        self.levels, self.positive, self.mode = levels, positive, mode
        self.table = make_matrix(agreement.counts, levels, levels, titles=titles, table=True)
        self.figures, self.rates = agreement.overall(), agreement.by_class(prevalence)

    @property
    def overall(self) -> Any:
        return make_vector(list(self.figures.values()), self.figures)

    @property
    def byClass(self) -> Any:
        rates = np.column_stack(list(self.rates.values()))
        if len(self.levels) == 2:
            return make_vector(rates[self.levels.index(self.positive)], self.rates)
        return make_matrix(rates, [f"Class: {level}" for level in self.levels], self.rates)

    def printed(self, digits: int = SUMMARY_DIGITS, mode: str | None = None) -> list[str]:  # type: ignore[override]
        hidden = _HIDDEN[choose(self.mode if mode is None else mode, _HIDDEN, "mode")]
        names = [name for name in CLASS_STATISTICS if name not in hidden]
        lines = ["Confusion Matrix and Statistics", "", *printed(self.table), ""]
        pairs = self._overall_pairs(digits)
        if len(self.levels) == 2:
            cells = self._cells(self.levels.index(self.positive), names, digits)
            pairs += [
                None,
                *zip(names, cells),
                None,
                ("'Positive' Class", str(self.positive)),
                None,
            ]
            return lines + _paired_lines(pairs)
        columns = [self._cells(at, names, digits) for at in range(len(self.levels))]
        lines += ["Overall Statistics", "", *_paired_lines(pairs), "", "Statistics by Class:", ""]
        return lines + matrix_lines(columns, names, [f"Class: {level}" for level in self.levels])

    def _overall_pairs(self, digits: int) -> list[tuple[str, str] | None]:
        rounded = round_numbers(as_floats(self.figures.values()), digits)
        accuracy, kappa, lower, upper, guessing = map(number_text, rounded[:5])
        chances = [self.figures["AccuracyPValue"], self.figures["McnemarPValue"]]
        better, symmetric = format_p_values(chances, digits)
        return [
            ("Accuracy", accuracy),
            ("95% CI", f"({lower}, {upper})"),
            ("No Information Rate", guessing),
            ("P-Value [Acc > NIR]", better),
            None,
            ("Kappa", kappa),
            None,
            ("Mcnemar's Test P-Value", symmetric),
        ]

    def _cells(self, at: int, names: list[str], digits: int) -> list[str]:
        return format_numbers([self.rates[name].item(at) for name in names], digits)


def _paired_lines(pairs: list[tuple[str, str] | None]) -> list[str]:
    return ["" if pair is None else f"{pair[0]:>23} : {pair[1]}" for pair in pairs]


@r_function
def confusionMatrix(
    data: Any,
    reference: Any = None,
    positive: Any = None,
    dnn: Any = ("Prediction", "Reference"),
    prevalence: Any = None,
    mode: str = "sens_spec",
) -> ConfusionMatrix:
    """caret's `confusionMatrix`: predicted against true classes, with the usual statistics.

    Args:
        data: The predictions as a factor, or a table with the predictions down its rows.
        reference: The true classes, as a factor.
        positive: Of two classes, the one that counts as positive; by default the first.
        dnn: The headings of the table.
        prevalence: The positive class's share of the population, or one share for each class.
        mode: Which statistics to print: "sens_spec", "prec_recall" or "everything".

    >>> confusionMatrix(factor(c("a", "b", "b")), factor(c("a", "a", "b"))).table
              Reference
    Prediction a b
             a 1 0
             b 1 1
    """
    given = read_matrix(data, "data") if is_frame(data) else read(data, "data")
    if given.values.ndim == 2:
        agreement, titles = _from_table(given), given.titles
        positive = reference if positive is None else positive  # R's second argument for a table
    else:
        agreement, titles = (
            _from_factors(given, read(reference, "reference")),
            tuple(known_texts(dnn, "dnn")),
        )
        if len(titles) != 2:
            raise RlikeError("'dnn' must hold two headings")
    levels = agreement.levels
    if len(levels) < 2:
        raise RlikeError("there must be at least 2 factors levels in the data")
    if not agreement.counts.any():
        raise RlikeError("there are no complete observations to score")
    if positive is not None or len(levels) == 2:
        positive = positive_level(positive, levels)
    shares = None if prevalence is None else _prevalence(prevalence, levels)
    return ConfusionMatrix(agreement, titles, positive, shares, choose(mode, _HIDDEN, "mode"))


def positive_level(positive: Any, levels: tuple[str, ...]) -> str:
    named = [levels[0]] if positive is None else to_text(read(positive, "positive")).tolist()
    if len(named) != 1 or named[0] not in levels:
        raise RlikeError(
            f"'positive' must be one of the levels {listing(levels)}, not {listing(named)}"
        )
    return named[0]


def _from_factors(predicted: Atomic, truth: Atomic) -> Agreement:
    if predicted.kind != "factor" or truth.kind != "factor":
        raise RlikeError(
            "`data` and `reference` should be factors with the same levels. Wrap each in factor()"
        )
    both = f"The data have {listing(predicted.levels)}; the reference has {listing(truth.levels)}"
    if len(predicted.levels) > len(truth.levels):
        raise RlikeError(f"the data cannot have more levels than the reference. {both}")
    if not set(predicted.levels) & set(truth.levels):
        raise RlikeError(f"The data must contain some levels that overlap the reference. {both}")
    if strangers := [at for at, level in enumerate(predicted.levels) if level not in truth.levels]:
        if np.isin(predicted.values, strangers).any():
            raise RlikeError(f"The data contain levels not found in the reference. {both}")
        warn(
            "The data contains levels not found in the data, "
            "but they are empty and will be dropped."
        )
    if predicted.levels != truth.levels:
        warn("Levels are not in the same order for reference and data. Refactoring data to match.")
    return Agreement.of(predicted, truth, truth.levels)


def _from_table(table: Atomic) -> Agreement:
    counts = numeric(table, "data").values
    check_finite(counts, "data")
    if counts.shape[0] != counts.shape[1]:
        raise RlikeError(
            "the table must nrow = ncol: give both factors the same levels, with factor(levels=)"
        )
    rows, columns = (
        [chr(ord("A") + at) for at in range(len(counts))] if names is None else label_texts(names)
        for names in (table.names_of(0), table.names_of(1))
    )
    if rows != columns:
        raise RlikeError(
            "the table must the same classes in the same order: "
            f"its rows are {listing(rows)}, and its columns {listing(columns)}"
        )
    if (counts < 0).any() or (counts % 1).any():
        raise RlikeError("the table must hold counts")
    return Agreement(counts.astype(np.int64), tuple(rows))


def _prevalence(prevalence: Any, levels: tuple[str, ...]) -> np.ndarray:
    shares = numeric_vector(prevalence, "prevalence", 1 if len(levels) == 2 else len(levels))
    if ((shares < 0) | (shares > 1)).any():
        raise RlikeError("'prevalence' must lie between 0 and 1")
    if len(levels) == 2:
        return shares.repeat(2)
    names = read(prevalence).names_of()
    if names is None or set(names) != set(levels):
        raise RlikeError(f"with >2 levels, 'prevalence' must be named by them: {listing(levels)}")
    return shares[names.get_indexer(levels)]
