"""The readings of a neural network and of a confusion matrix."""

from typing import Any

import numpy as np

from rlike.errors import RlikeError
from rlike.language.arguments import r_function
from rlike.workflows.reading.interpretation import Interpretation, counted, number


@r_function
def read_neuralnet(fit: Any) -> Interpretation:
    if fit.weights is None:
        raise RlikeError("the network did not converge, so it has no weights")
    shapes = [np.shape(layer) for layer in fit.weights[0]]
    return _parameters([shapes[0][0] - 1, *(units for _, units in shapes)], has_skip=False)


@r_function
def read_nnet(fit: Any) -> Interpretation:
    inputs, hidden, outputs = map(int, fit.n)
    return _parameters([inputs, *[hidden] * bool(hidden), outputs], fit.has_skip and bool(hidden))


def _parameters(sizes: list[int], has_skip: bool) -> Interpretation:
    names = [
        "the input layer",
        *(f"hidden layer {at}" for at in range(1, len(sizes) - 1)),
        "the output layer",
    ]
    links = [(at, at + 1) for at in range(len(sizes) - 1)] + [(0, len(sizes) - 1)] * has_skip
    weights = [sizes[source] * sizes[target] for source, target in links]
    biases = sizes[1:] + [0] * has_skip
    said = [
        f"From {names[source]} to {names[target]}: {sizes[source]} x {sizes[target]} = "
        f"{counted(count, 'weight')}"
        + f", and {bias} {'bias' if bias == 1 else 'biases'}" * bool(bias)
        + "."
        for (source, target), count, bias in zip(links, weights, biases)
    ]
    said.append(f"That makes {counted(sum(weights) + sum(biases), 'parameter')} in all.")
    ends = {
        "from": [names[source] for source, _ in links],
        "to": [names[target] for _, target in links],
    }
    counts = {"weights": weights, "biases": biases, "parameters": np.add(weights, biases)}
    return Interpretation({"Parameters": said}, ends | counts)


@r_function
def read_confusion(fit: Any) -> Interpretation:
    counts, levels = np.asarray(fit.table, float), list(fit.levels)
    total, right = counts.sum(), counts.trace()
    rows = [("", "Accuracy", "the share of all rows predicted correctly", right, total)]
    rows.append(("", "Error rate", "the share predicted wrongly", total - right, total))
    for level in [fit.positive] if len(levels) == 2 else levels:
        at = levels.index(level)
        hits, truly, called = counts[at, at], counts[:, at].sum(), counts[at].sum()
        rejected = total - truly - called + hits
        rows += [
            (
                level,
                "Sensitivity (recall)",
                f"the share of true {level} predicted as {level}",
                hits,
                truly,
            ),
            (
                level,
                "Specificity",
                f"the share of the others not predicted as {level}",
                rejected,
                total - truly,
            ),
            (level, "Precision", f"the share of predicted {level} that truly are", hits, called),
            (
                level,
                "Negative predictive value",
                "the share of other predictions that truly are other",
                rejected,
                total - called,
            ),
            (level, "F1", "the harmonic mean of precision and recall", 2 * hits, truly + called),
        ]
    sections: dict[str, list[str]] = {}
    for level, metric, meaning, above, below in rows:
        value = f"= {number(above / below)}" if below else "and so undefined"
        said = f"{metric}, {meaning}, is {number(above, 15)}/{number(below, 15)} {value}."
        sections.setdefault(
            f"With {level} as the positive class" if level else "Overall", []
        ).append(said)
    classes, metrics, _, tops, bottoms = map(list, zip(*rows))
    values = [top / bottom if bottom else np.nan for top, bottom in zip(tops, bottoms)]
    figures = {"class": classes, "metric": metrics, "numerator": tops, "denominator": bottoms}
    return Interpretation(sections, figures | {"value": values})
