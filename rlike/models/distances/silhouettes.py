"""`silhouette`: how well each row sits in its cluster."""

from dataclasses import dataclass, replace
from typing import Any

import numpy as np

from rlike.base.generics import summary
from rlike.errors import RlikeError
from rlike.language.arguments import r_function
from rlike.language.calls import Call, capture_call
from rlike.models.distances.fit import as_dist
from rlike.models.distances.result import check_complete, checked_dist
from rlike.models.distances.solver import silhouette_widths
from rlike.numerics.sums import r_mean
from rlike.values.atomic import Atomic, label_texts, labels
from rlike.values.checks import numeric_vector, one_flag, one_integer
from rlike.values.classed import ClassedNumbers
from rlike.values.display import printed
from rlike.values.results import Result
from rlike.values.scalars import NA
from rlike.values.wrapping import make_vector, wrap_copy


@r_function
def silhouette(x: Any, dist: Any = None, dmatrix: Any = None) -> Any:
    """cluster's `silhouette`: each row's cluster, nearest other cluster and silhouette width.

    It is NA for one cluster, and for as many clusters as rows.

    Args:
        x: The cluster number of each row.
        dist: The distances between the rows.
        dmatrix: In place of `dist`, a full symmetric matrix of them.

    >>> ix(silhouette(c(1, 1, 2), dist(c(0, 1, 5))))[:, "sil_width"]
    [1] 0.80 0.75 0.00
    """
    if dist is None and dmatrix is None:
        raise RlikeError("Need either a dissimilarity 'dist' or diss.matrix 'dmatrix'")
    distances = as_dist(dmatrix) if dist is None else checked_dist(dist, "dist")
    check_complete(distances, "dist")
    if isinstance(x, Result):
        raise RlikeError("'x' must be cluster numbers, such as fit.cluster or cutree(fit, k)")
    clusters = numeric_vector(x, "x", distances.Size)
    if (clusters != np.rint(clusters)).any():
        raise RlikeError("'x' must only have integer codes")
    codes, groups = np.unique(clusters, return_inverse=True)
    if not 1 < len(codes) < len(clusters):
        return NA
    neighbours, widths = silhouette_widths(distances.packed, groups)
    call = replace(capture_call(()), function="silhouette.default")
    return Silhouette(codes, groups, neighbours, widths, call)


@dataclass(repr=False, eq=False)
class Silhouette(ClassedNumbers):
    """A matrix with the columns `cluster`, `neighbor` and `sil_width`."""

    r_class = ("silhouette",)

    codes: np.ndarray
    """The cluster numbers that the user gave, in order. `groups` are positions among them."""
    groups: np.ndarray
    neighbours: np.ndarray
    widths: np.ndarray
    call: Call

    def as_atomic(self) -> Atomic:
        values = np.column_stack(
            [self.codes[self.groups], self.codes[self.neighbours], self.widths]
        )
        return Atomic(values, "double", (None, labels(["cluster", "neighbor", "sil_width"])))

    def own_codes(self) -> Any:
        """The cluster numbers, unless they simply count from 1."""
        counted = self.codes[0] == 1 and self.codes[-1] == len(self.codes)
        return None if counted else make_vector(self.codes)

    def printed(self, digits: int | None = None) -> list[str]:
        codes = self.own_codes()
        attributes = {} if codes is None else {"codes": codes}
        attributes |= {"Ordered": False, "call": self.call, "class": "silhouette"}
        return printed(wrap_copy(self.as_atomic().but(attributes=attributes)), digits)

    @r_function
    def plot(
        self,
        nmax_lab: int = 40,
        *,
        border: Any = 0,
        do_n_k: bool = True,
        do_clus_stat: bool = True,
        **options: Any,
    ) -> None:
        """The widths as bars, numbered if there are under `nmax_lab`.

        `do_n_k` adds the counts, and `do_clus_stat` each cluster's size and mean width.
        """
        from rlike.models.distances.plot import draw_silhouette

        notes = one_flag(do_n_k, "do_n_k"), one_flag(do_clus_stat, "do_clus_stat")
        draw_silhouette(self, one_integer(nmax_lab, "nmax_lab"), border, *notes, options)

    @r_function
    def summary(self) -> "SilhouetteSummary":
        names, sizes = label_texts(self.codes.tolist()), np.bincount(self.groups)
        return SilhouetteSummary(
            summary(self.widths),
            make_vector(np.bincount(self.groups, self.widths) / sizes, names),
            make_vector(sizes, names, table=True, titles=("cl",)),
            float(r_mean(self.widths)),
            self.call,
            self.own_codes(),
        )


@dataclass(repr=False, eq=False)
class SilhouetteSummary(Result):
    r_class = ("summary.silhouette",)
    component_names = ("si.summary", "clus.avg.widths", "clus.sizes", "avg.width")
    component_names += ("call", "codes", "Ordered")  # type: ignore[assignment]

    si_summary: Any
    clus_avg_widths: Any
    clus_sizes: Any
    avg_width: float
    call: Call
    codes: Any
    Ordered: bool = False

    def printed(self, digits: int | None = None) -> list[str]:
        sizes = self.clus_sizes.tolist()
        ids = "" if self.codes is None else f", ids = ({', '.join(self.clus_sizes.index)}),"
        source = " ".join(self.call.lines(500))
        return [
            f"Silhouette of {sum(sizes)} units in {len(sizes)} clusters from {source} :",
            f" Cluster sizes{ids} and average silhouette widths:",
            *printed(make_vector(self.clus_avg_widths, label_texts(sizes)), digits),
            "Individual silhouette widths:",
            *printed(self.si_summary, digits),
        ]
