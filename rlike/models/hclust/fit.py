"""`hclust`, `cutree`, `cophenetic` and `rect_hclust`."""

import sys
from typing import Any

import numpy as np

from rlike.errors import RlikeError
from rlike.language.arguments import choose, r_function
from rlike.language.calls import capture_call
from rlike.language.visibility import invisible
from rlike.models.distances.result import Dist, check_complete, checked_dist
from rlike.models.hclust.result import Hclust, checked_tree
from rlike.models.hclust.solver import Linkage, cut_into, grow_tree
from rlike.numerics.limits import check_cells
from rlike.printing.numbers import number_text
from rlike.values.checks import numeric_vector
from rlike.values.results import RList
from rlike.values.wrapping import make_matrix, make_vector

_METHODS = ("ward.D", "single", "complete", "average", "mcquitty", "median", "centroid", "ward.D2")
_MOST_MEMBERS = 1e12


@r_function
def hclust(d: Any, method: str = "complete", members: Any = None) -> Hclust:
    """R's `hclust`: joins the two nearest clusters again and again, breaking ties as R does.

    Args:
        d: Distances from `dist`, `daisy` or `as_dist`.
        method: The linkage: "complete", "single", "average", "mcquitty", "ward.D", "ward.D2",
            "centroid" or "median". The last two are meant for squared distances.
        members: The size of the cluster that each row of `d` stands for.

    >>> hclust(dist(c(1, 2, 4, 8)), "single").height
    [1] 1 2 4
    """
    if isinstance(method, str) and method == "ward":
        print('The "ward" method has been renamed to "ward.D"; note new "ward.D2"', file=sys.stderr)
        method = "ward.D"
    method, distances = choose(method, _METHODS, "method"), checked_dist(d, "d")
    if distances.Size < 2:
        raise RlikeError("must have n >= 2 objects to cluster")
    sizes = np.ones(distances.Size)
    if members is not None:
        sizes = numeric_vector(members, "members", distances.Size)
        if sizes.min() <= 0 or sizes.max() > _MOST_MEMBERS:
            raise RlikeError(f"'members' must be positive, and at most {_MOST_MEMBERS:g}")
    tree = grow_tree(distances.packed, sizes, Linkage[method.upper().replace(".", "_")])
    if tree is None:
        check_complete(distances, "d")
        raise RlikeError("the distances in 'd' are too large to compute with: rescale the data")
    return Hclust(tree, distances.row_names, method, capture_call(()), distances.method)


@r_function
def cutree(tree: Any, k: Any = None, h: Any = None) -> Any:
    """R's `cutree`: each row's group when `tree` is cut into `k` groups, or at the height `h`.

    Several values of `k` or `h` give a matrix, with a column for each.

    >>> cutree(hclust(dist(c(1, 2, 4, 8))), k=2)
    [1] 1 1 1 2
    """
    fit = checked_tree(tree, "tree")
    counts = fit.group_counts(k, h)
    check_cells(len(counts) * len(fit.tree.order), "the matrix of groups")
    groups = [cut_into(fit.tree.pairs, count) + 1 for count in counts.tolist()]
    if len(groups) == 1:
        return make_vector(groups[0], fit.row_names)
    cuts = numeric_vector(h, "h") if k is None else counts
    return make_matrix(np.transpose(groups), fit.row_names, map(number_text, cuts.tolist()))


@r_function
def cophenetic(x: Any) -> Dist:
    """R's `cophenetic`: for each pair of rows, the height at which the tree `x` joins them.

    >>> cophenetic(hclust(dist(c(1, 2, 4))))
      1 2
    2 1
    3 3 3
    """
    fit = checked_tree(x, "x")
    return Dist(fit.tree.cophenetic(), len(fit.tree.order), fit.row_names)


@r_function
def rect_hclust(
    tree: Any,
    k: int | None = None,
    which: Any = None,
    x: Any = None,
    h: float | None = None,
    border: Any = 2,
    **options: Any,
) -> Any:
    """R's `rect.hclust`: boxes around the clusters of a plotted `tree`. Gives each box's rows.

    Args:
        tree: The result of `hclust` that was plotted last.
        k, h: The number of clusters, or the height of the cut.
        which, x: The clusters to box, counted from the left or by a place along the bottom.
        border: The boxes' colours.
        options: `lty`, `lwd` and `ax`.

    >>> tree = hclust(dist(data("USArrests"))); plot(tree); rect_hclust(tree, k=3)
    """
    from rlike.models.hclust.plot import draw_boxes

    fit = checked_tree(tree, "tree")
    if (k is None) == (h is None) or len(counts := fit.group_counts(k, h)) > 1:
        raise RlikeError("specify exactly one of 'k' and 'h', as one number")
    count = int(counts[0]) if h is None else max(int(counts[0]), 2)
    if not 2 <= count <= len(fit.tree.heights):
        raise RlikeError(f"k must be between 2 and {len(fit.tree.heights)}")
    groups = cut_into(fit.tree.pairs, count)
    along = groups[fit.tree.order]
    edges = np.flatnonzero(np.diff(along, prepend=-1, append=-1))
    chosen = _chosen_boxes(edges, which, x)
    draw_boxes(fit.tree, edges[chosen] + 1, edges[chosen + 1], count, border, options)
    members = [np.flatnonzero(groups == along[edges[at]]) for at in chosen]
    return invisible(RList(("", _row_numbers(rows, fit)) for rows in members))


def _chosen_boxes(edges: np.ndarray, which: Any, x: Any) -> np.ndarray:
    if which is not None and x is not None:
        raise RlikeError("specify exactly one of 'which' and 'x'")
    count = len(edges) - 1
    if x is not None:
        chosen = np.searchsorted(edges, numeric_vector(x, "x")) - 1.0
    else:
        chosen = np.arange(float(count)) if which is None else numeric_vector(which, "which") - 1
    if ((chosen < 0) | (chosen >= count)).any():
        raise RlikeError(
            f"all elements of 'which' must be between 1 and {count}, and 'x' on a leaf"
        )
    return chosen.astype(np.intp)


def _row_numbers(rows: np.ndarray, fit: Hclust) -> Any:
    names = None if fit.row_names is None else fit.row_names[rows]
    return make_vector(rows + 1, names, positions=True)
