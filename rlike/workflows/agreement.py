"""What a table of predicted by true classes says. caret's and MLmetrics' figures all rest on it."""

import numpy as np

from rlike.errors import RlikeError
from rlike.loading import record
from rlike.printing.undefined import marked_number, marked_undefined
from rlike.values.atomic import Atomic
from rlike.values.coercion import recode

CLASS_STATISTICS = (
    "Sensitivity", "Specificity", "Pos Pred Value", "Neg Pred Value", "Precision", "Recall", "F1",
    "Prevalence", "Detection Rate", "Detection Prevalence", "Balanced Accuracy",
)  # fmt: skip


def check_paired(predicted: Atomic, truth: Atomic) -> None:
    if len(predicted) != len(truth):
        raise RlikeError(
            f"all arguments must have the same length: there are {len(predicted)} predictions "
            f"for {len(truth)} observations"
        )
    if not len(truth):
        raise RlikeError("there are no observations to score")


@record
class Agreement:
    counts: np.ndarray
    """Predictions down the rows, the truth across the columns."""
    levels: tuple[str, ...]

    @classmethod
    def of(cls, predicted: Atomic, truth: Atomic, levels: tuple[str, ...]) -> "Agreement":
        """Two factors, matched by label. A pair with a missing value is left out."""
        check_paired(predicted, truth)
        if len(levels) > 5000:
            raise RlikeError(f"there are {len(levels):,} classes: give classes, not probabilities")
        rows, columns = (recode(each.values, each.levels, levels) for each in (predicted, truth))
        cells = (rows * len(levels) + columns)[(rows >= 0) & (columns >= 0)]
        return cls(np.bincount(cells, minlength=len(levels) ** 2).reshape(len(levels), -1), levels)

    @property
    @np.errstate(all="ignore")
    def accuracy(self) -> float:
        return float(self.counts.trace() / self.counts.sum())

    @property
    @np.errstate(all="ignore")
    def kappa(self) -> float:
        total = self.counts.sum()
        by_chance = (self.counts.sum(axis=0) / total) @ (self.counts.sum(axis=1) / total)
        return marked_number((self.accuracy - by_chance) / (1 - by_chance))

    @np.errstate(all="ignore")
    def overall(self) -> dict[str, float]:
        """With the exact binomial interval, and the tests against guessing and of symmetry."""
        from scipy.special import betainc, betaincinv

        right, wrong = self.counts.trace(), self.counts.sum() - self.counts.trace()
        guessing = self.counts.sum(axis=0).max() / self.counts.sum()
        return {
            "Accuracy": self.accuracy,
            "Kappa": self.kappa,
            "AccuracyLower": betaincinv(right, wrong + 1, 0.025) if right else 0.0,
            "AccuracyUpper": betaincinv(right + 1, wrong, 0.975) if wrong else 1.0,
            "AccuracyNull": guessing,
            "AccuracyPValue": betainc(right, wrong + 1, guessing) if right else 1.0,
            "McnemarPValue": self._mcnemar(),
        }

    def _mcnemar(self) -> float:
        from scipy.special import chdtrc

        pairs = np.triu_indices(len(self.levels), 1)
        above, below = self.counts[pairs], self.counts.T[pairs]
        gaps = np.abs(above - below)
        corrected = gaps - 1 if len(gaps) == 1 and gaps.any() else gaps
        return marked_number(chdtrc(len(gaps), (corrected**2 / (above + below)).sum()))

    @np.errstate(all="ignore")
    def by_class(self, prevalence: np.ndarray | None = None) -> dict[str, np.ndarray]:
        """Each of `CLASS_STATISTICS`, with each class in turn as the positive one."""
        total, hits = self.counts.sum(), self.counts.diagonal()
        actual, called = self.counts.sum(axis=0), self.counts.sum(axis=1)
        recall, precision = hits / actual, hits / called
        specificity = (total - actual - called + hits) / (total - actual)
        share = actual / total if prevalence is None else prevalence
        caught, cleared = recall * share, specificity * (1 - share)
        balanced = (recall + specificity) / 2
        # caret gives NA where a rate that a figure rests on is missing, but NaN for its own 0/0.
        columns = (
            recall,
            specificity,
            marked_undefined(caught / (caught + (1 - specificity) * (1 - share)), balanced),
            marked_undefined(cleared / ((1 - recall) * share + cleared), balanced),
            precision,
            recall,
            marked_undefined(2 * precision * recall / (precision + recall), precision, recall),
            share,
            hits / total,
            called / total,
            balanced,
        )
        return dict(zip(CLASS_STATISTICS, columns))
