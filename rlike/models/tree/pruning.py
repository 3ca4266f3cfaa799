"""Cost-complexity pruning, and choosing its price by cross-validation."""

from dataclasses import dataclass, replace
from typing import Any

import numpy as np

from rlike.errors import RlikeError, listing, warn
from rlike.language.arguments import choose, r_function
from rlike.language.calls import capture_call
from rlike.language.spelling import python_spelling
from rlike.models.tree.layout import SnipCall
from rlike.models.tree.result import TreeFit, checked_tree
from rlike.models.tree.solver import Measure, Sequence, cross_validate
from rlike.numerics.sampling import draw_with_replacement
from rlike.values.checks import numeric, numeric_matrix, numeric_vector, one_integer, one_number
from rlike.values.coercion import to_factor
from rlike.values.layout import printed_texts
from rlike.values.reading import read
from rlike.values.results import Result, list_lines
from rlike.values.wrapping import make_vector


@dataclass(repr=False, eq=False)
class TreeSequence(Result):
    """Nested trees: the `size` and cost (`dev`) of the best one at each price per leaf, `k`."""

    size: Any
    dev: Any
    k: Any
    method: str

    component_names = ("size", "dev", "k", "method")
    r_class = ("prune", "tree.sequence")

    def printed(self, digits: int | None = None) -> list[str]:
        return [
            *list_lines(self.components(), digits),
            'attr(,"class")',
            *printed_texts(self.r_class),
        ]

    @r_function
    def plot(self, order: str = "increasing", **options: Any) -> None:
        """The cost against the size, in that `order`, with the prices along the top."""
        from rlike.models.tree.plot import plot_sequence

        is_reversed = choose(order, ("increasing", "decreasing"), "order") == "decreasing"
        plot_sequence(self, is_reversed, options)


@r_function
def prune_tree(
    tree: Any,
    k: Any = None,
    best: int | None = None,
    newdata: Any = None,
    *,
    method: str = "deviance",
    loss: Any = None,
    eps: float = 1e-3,
) -> Any:
    """R's `prune.tree`: one smaller tree, or the sequence of those that are best at some price.

    Args:
        tree: A fit from `tree`.
        k: A price per leaf, for the best tree at it; or several, for their sequence.
        best: A number of leaves, for the smallest tree of the sequence that has as many.
        newdata: Rows on which the sequence reports its costs.
        method: The cost: "deviance" or "misclass".
        loss: For "misclass", the cost of each true class (rows) under each prediction.
        eps: The share of a class that a node never saw.

    >>> prune_tree(tree("mpg ~ wt + hp", data("mtcars"))).size
    [1] 4 3 2 1
    """
    fit = checked_tree(tree)
    return _prune(fit, k, best, newdata, _measure(fit, method, loss, eps))


@r_function
def prune_misclass(
    tree: Any,
    k: Any = None,
    best: int | None = None,
    newdata: Any = None,
    *,
    loss: Any = None,
    eps: float = 1e-3,
) -> Any:
    """R's `prune.misclass`: `prune_tree` by the count of wrong classes, with its other arguments.

    >>> prune_misclass(tree("Species ~ .", data("iris"))).dev
    [1]   4   4   6  50 100
    """
    fit = checked_tree(tree)
    return _prune(fit, k, best, newdata, _measure(fit, "misclass", loss, eps))


@r_function
def snip_tree(tree: Any, nodes: Any) -> TreeFit:
    """R's `snip.tree`: the fit `tree`, with the `nodes` of these numbers made leaves.

    >>> summary(snip_tree(tree("Species ~ .", data("iris")), c(6, 7))).size
    3
    """
    fit, wanted = checked_tree(tree), numeric_vector(nodes, "nodes").tolist()
    places = {number: at for at, number in enumerate(fit.grown.nodes["number"].tolist())}
    if absent := [f"{number:g}" for number in wanted if number not in places]:
        warn(f"supplied nodes {','.join(absent)} are not in this tree")
    found, is_leaf = [int(number) for number in wanted if number in places], fit.grown.is_leaf
    if leaves := [str(number) for number in found if is_leaf[places[number]]]:
        warn(f"supplied nodes {','.join(leaves)} are leaves")
    return _snipped(fit, [places[n] for n in dict.fromkeys(found) if not is_leaf[places[n]]])


@r_function
def cv_tree(
    object: Any,
    rand: Any = None,
    FUN: Any = prune_tree,
    K: int = 10,
    *,
    method: str | None = None,
    k: Any = None,
    loss: Any = None,
    eps: float = 1e-3,
) -> TreeSequence:
    """R's `cv.tree`: the sequence of `prune_tree`, with cross-validated costs in `dev`.

    Args:
        object: A fit from `tree`. As in R, the refits take the default controls.
        rand: Each row's fold. By default each draws one of `K`.
        FUN: `prune_tree` or `prune_misclass`.
        method, k, loss, eps: As for `prune_tree`.

    >>> set_seed(1); cv_tree(tree("Species ~ .", data("iris")), FUN=prune_misclass).size
    [1] 6 4 3 2 1
    """
    fit, name = checked_tree(object), python_spelling(str(getattr(FUN, "__name__", FUN)))
    if choose(name, ("prune_tree", "prune_misclass"), "FUN") == "prune_misclass":
        method = choose("misclass" if method is None else method, ["misclass"], "method")
    measure = _measure(fit, method or "deviance", loss, eps)
    steps = fit.grown.sequence(measure)
    prices = _prices(steps, k)
    costs = cross_validate(fit.task, _folds(rand, K, len(fit.task.response)), measure, prices)
    return _reported(steps.sizes[steps.last_steps(prices)], costs, prices, measure)


def _folds(rand: Any, count: Any, row_count: int) -> np.ndarray:
    if rand is None:
        folds = draw_with_replacement(one_integer(count, "K", 2, 2**31 - 1), row_count)
    elif len(folds := to_factor(read(rand, "rand")).values) != row_count or folds.min() < 0:
        raise RlikeError(f"'rand' must give a fold for each of the {row_count} rows")
    if folds.min() == folds.max():
        raise RlikeError(
            "all rows fell in one fold, but cross-validation needs two: see 'rand', 'K'"
        )
    return folds


def _measure(fit: TreeFit, method: str, loss: Any, eps: float) -> Measure:
    if choose(method, ("deviance", "misclass"), "method") == "deviance":
        if loss is not None:
            raise RlikeError("'loss' is only for method=\"misclass\"")
        return Measure(None, one_number(eps, "eps", 1e-300, 1))
    measure = fit.wrong_classes()
    if loss is None:
        return measure
    matrix = numeric_matrix(loss, "loss").values
    if matrix.shape != (len(fit.classes),) * 2 or np.abs(matrix).max() > 1e100:
        raise RlikeError(
            f"'loss' needs a row and a column of costs for each of {listing(fit.classes)}"
        )
    return Measure(matrix)


def _prices(steps: Sequence, k: Any) -> np.ndarray:
    if k is None:
        return np.unique(steps.prices)
    prices = numeric(k, "k").values.astype(float).ravel()
    if not len(prices) or np.isnan(prices).any():
        raise RlikeError("'k' must hold numbers, and none may be missing")
    return prices


def _prune(fit: TreeFit, k: Any, best: Any, newdata: Any, measure: Measure) -> Any:
    if k is not None and best is not None:
        raise RlikeError("give 'k' or 'best', not both")
    scored = None if newdata is None else fit.grown.costs(measure, *fit.located(newdata)[:2])
    steps = fit.grown.sequence(measure, scored)
    last = steps.last_steps(prices := _prices(steps, k))
    if best is not None:
        last = last[steps.sizes[last] >= one_number(best, "best")][-1:]
        if not len(last):
            warn("best is bigger than tree size")
            return fit
    elif k is None or len(prices) > 1:
        return _reported(steps.sizes[last], steps.costs[last], prices, measure)
    return _snipped(fit, steps.nodes[1 : last[0] + 1].tolist())


def _reported(
    sizes: np.ndarray, costs: np.ndarray, prices: np.ndarray, measure: Measure
) -> TreeSequence:
    method = "deviance" if measure.loss is None else "misclass"
    return TreeSequence(make_vector(sizes), make_vector(costs), make_vector(prices), method)


def _snipped(fit: TreeFit, chosen: list[int]) -> TreeFit:
    if not chosen:
        return fit
    smaller, tops = fit.grown.collapsed(chosen)
    numbers = tuple(fit.grown.nodes["number"][tops].tolist())
    call = SnipCall("snip.tree", {"tree": capture_call().arguments["tree"]}, nodes=numbers)
    return replace(fit, call=call, grown=smaller)
