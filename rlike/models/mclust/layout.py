"""The printed summary of a Gaussian mixture."""

from typing import TYPE_CHECKING

import numpy as np

from rlike.models.mclust.models import DESCRIPTIONS
from rlike.printing.layout import matrix_lines, named_vector_lines
from rlike.printing.numbers import DIGITS, format_number
from rlike.printing.text import wrap_words
from rlike.values.atomic import label_texts
from rlike.values.display import printed
from rlike.values.wrapping import make_matrix

if TYPE_CHECKING:
    from rlike.models.mclust.result import MclustSummary


def summary_lines(summary: "MclustSummary", digits: int | None) -> list[str]:
    fit, rule = summary.fit, "-" * len(summary.title)
    model = f"Mclust {fit.modelName} ({DESCRIPTIONS[fit.modelName]}) model"
    figures = (fit.loglik, fit.n, fit.df, fit.bic, fit.icl)
    cells = [
        [str(x) if isinstance(x, int) else format_number(x, digits or DIGITS)] for x in figures
    ]
    lines = [rule, summary.title, rule, ""]
    lines += wrap_words(f"{model} with {fit.G} component{'s' * (fit.G > 1)}:", 80)
    lines += ["", *matrix_lines(cells, [""], ["log-likelihood", "n", "df", "BIC", "ICL"])]
    if summary.printClassification:
        sizes = label_texts(np.bincount(fit.homes, minlength=fit.G).tolist())
        lines += ["", "Clustering table:", *named_vector_lines(sizes, fit.component_numbers)]
    if summary.printParameters:
        lines += ["", "Mixing probabilities:", *printed(summary.pro, digits)]
        lines += ["", "Means:", *printed(summary.mean, digits)]
        lines += ["", "Variances:", *_variance_lines(summary, digits)]
    return lines


def _variance_lines(summary: "MclustSummary", digits: int | None) -> list[str]:
    if summary.d == 1:
        return printed(summary.variance, digits)
    names, lines = summary.fit.variables, []
    for number, sigma in enumerate(summary.fit.mixture.sigmas, start=1):
        lines += [f"[,,{number}]", *printed(make_matrix(sigma, names, names), digits)]
    return lines
