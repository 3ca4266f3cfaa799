"""The readings of principal components and of clusterings."""

from typing import Any

import numpy as np

from rlike.language.arguments import r_function
from rlike.models.hclust import cutree
from rlike.models.mclust.models import DESCRIPTIONS
from rlike.values.atomic import label_texts
from rlike.values.checks import one_number
from rlike.values.reading import read
from rlike.workflows.reading.interpretation import Interpretation, counted, number, percent, series

_MOST_DESCRIBED = 5
_MOST_LOADINGS = 8
_ROUNDING = 1e-12


@r_function
def read_components(fit: Any, threshold: float = 0.8) -> Interpretation:
    variances, wanted = np.asarray(fit.sdev) ** 2, one_number(threshold, "threshold", 0, 1)
    rotation = read(fit.rotation).as_matrix()
    # A fit with `tol` lists fewer deviations than it has variables, but only negligible ones go.
    shares, average = variances / variances.sum(), variances.sum() / len(rotation)
    enough, kaiser = (
        int((shares.cumsum() < wanted - _ROUNDING).sum()) + 1,
        int((variances > average).sum()),
    )
    limit = (
        "1"
        if fit.scale is not False and abs(average - 1) < 1e-9
        else f"the average, {number(average)}"
    )
    how_many = [
        f"Reaching {percent(wanted)} of the variance takes {counted(enough, 'component')}, which "
        f"together hold {percent(shares.cumsum()[enough - 1])}.",
        f"Kaiser's criterion keeps {counted(kaiser, 'component')}: "
        f"those whose variance exceeds {limit}.",
    ]
    if fit.scale is False:
        how_many.append("The variables were not scaled, so those with large variances weigh most.")
    own = rotation.names_of(0)
    names = [f"column {at + 1}" for at in range(len(rotation))] if own is None else label_texts(own)
    described = rotation.values.T[: min(max(enough, kaiser), _MOST_DESCRIBED)]
    loadings = [
        _loadings_said(at, column, names, shares[at]) for at, column in enumerate(described)
    ]
    loadings.append("A component's overall sign is arbitrary; only the contrast of signs counts.")
    figures = {"PC": np.arange(1, len(shares) + 1), "variance": variances, "share": shares}
    return Interpretation(
        {"How many components": how_many, "Loadings": loadings},
        figures | {"cumulative": shares.cumsum()},
    )


def _loadings_said(at: int, loadings: np.ndarray, names: list[str], share: float) -> str:
    """Names the variables that load at least as much as if all loaded equally."""
    order = np.argsort(-abs(loadings), kind="stable")[:_MOST_LOADINGS]
    large = order[loadings[order] ** 2 * len(loadings) >= 1 - _ROUNDING]
    listed = series(f"{names[each]} ({number(loadings[each], 3)})" for each in large)
    return f"PC{at + 1} holds {percent(share)} of the variance, and loads most on {listed}."


@r_function
def read_dendrogram(fit: Any) -> Interpretation:
    heights = np.asarray(fit.height, float).ravel()
    jumps, count = np.diff(heights), len(heights) + 1
    said = [f"The tree joins {count} observations by {fit.method} linkage."]
    if len(jumps) and jumps.min() < 0:
        said.append("Some merges lie below earlier ones, so a cut by height is not well defined.")
    if len(jumps) and jumps.max() > 0:
        at = int(jumps.argmax())
        groups = count - at - 1
        sizes = np.bincount(np.asarray(cutree(fit, k=groups)))[1:]
        said += [
            f"The largest jump between successive merges is {number(jumps[at])}, from height "
            f"{number(heights[at])} to {number(heights[at + 1])}.",
            f"Cutting in that gap leaves {groups} groups, of sizes {series(map(str, sizes))}.",
        ]
    figures = {"groups": np.arange(count - 1, 1, -1), "height": heights[:-1], "jump": jumps}
    return Interpretation(
        {"Hierarchical clustering": said}, {key: each[::-1] for key, each in figures.items()}
    )


@r_function
def read_kmeans(fit: Any) -> Interpretation:
    sizes, within = np.asarray(fit.size).ravel(), np.asarray(fit.withinss).ravel()
    said = [f"It finds {counted(len(sizes), 'cluster')}, of sizes {series(map(str, sizes))}."]
    if fit.totss > 0:
        said.append(
            f"The clusters account for {percent(max(fit.betweenss, 0) / fit.totss)} of the total "
            f"sum of squares; {number(fit.tot_withinss)} is left within them."
        )
        said.append(
            "That share tends to grow with more clusters, so it cannot choose their number."
        )
    figures = {"cluster": np.arange(1, len(sizes) + 1), "size": sizes, "withinss": within}
    return Interpretation({"k-means": said}, figures)


@r_function
def read_mixture(fit: Any) -> Interpretation:
    sizes = np.bincount(np.asarray(fit.classification).astype(np.intp) - 1, minlength=fit.G)
    shares = np.asarray(fit.parameters.pro).ravel()
    said = [
        f"Of the models tried, BIC prefers {fit.modelName} ({DESCRIPTIONS[fit.modelName]}) "
        f"with {counted(fit.G, 'component')}. Its BIC is {number(fit.bic, 7)}; higher is better.",
        f"The mixing proportions are {series(number(share, 3) for share in shares)}, and giving "
        f"each row to its likeliest component makes groups of {series(map(str, sizes))}.",
        f"A row's probability of its own group averages {number(1 - np.mean(fit.uncertainty), 3)}.",
    ]
    figures = {"component": np.arange(1, fit.G + 1), "size": sizes, "proportion": shares}
    return Interpretation({"Gaussian mixture": said}, figures)
