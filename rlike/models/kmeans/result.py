"""The result of `kmeans`."""

from dataclasses import dataclass
from functools import cached_property
from typing import Any

import numpy as np

from rlike.language.arguments import choose, r_function
from rlike.models.kmeans.partitions import Fault, Partition
from rlike.numerics.sums import r_column_means, r_sum
from rlike.values.atomic import Atomic, labels, text_array
from rlike.values.checks import NumericMatrix, check_squarable, matching_matrix
from rlike.values.display import printed
from rlike.values.layout import printed_matrix, printed_texts
from rlike.values.results import Result
from rlike.values.scalars import Integer
from rlike.values.wrapping import make_vector, wrap

_UNFINISHED = "Warning: did *not* converge in specified number of iterations"
# Past this, the last bit of totss shows only with one cluster, whose betweenss is rounding noise.
_MOST_CELLS_AS_IN_R = 100_000


@dataclass(repr=False, eq=False)
class Kmeans(Result):
    r_class = ("kmeans",)
    component_names = (
        *("cluster", "centers", "totss", "withinss", "tot.withinss"),
        *("betweenss", "size", "iter", "ifault"),
    )

    partition: Partition
    training: NumericMatrix
    ifault: int | None

    @cached_property
    def cluster(self) -> Any:
        return make_vector(self.partition.homes + 1, self.training.row_names)

    @cached_property
    def centers(self) -> Any:
        return wrap(self._centres_of(np.arange(len(self.partition.sizes))))

    def _centres_of(self, clusters: np.ndarray) -> Atomic:
        numbers = text_array([str(at + 1) for at in range(len(self.partition.sizes))])
        columns = self.training.column_names
        names = (labels(numbers[clusters]), None if columns is None else labels(columns))
        return Atomic(self.partition.centres[clusters], "double", names)

    @cached_property
    def totss(self) -> float:
        points = self.training.values
        if points.size > _MOST_CELLS_AS_IN_R and len(self.partition.sizes) > 1:
            gaps = points - np.einsum("ij->j", points) / len(points)
            return float(np.square(gaps, out=gaps).sum())
        gaps = np.array(points, order="F")
        gaps -= r_column_means(gaps)
        return float(r_sum(np.square(gaps, out=gaps).ravel(order="F")))

    @cached_property
    def withinss(self) -> Any:
        return make_vector(self.partition.within)

    @property
    def tot_withinss(self) -> float:
        return self.partition.total_within

    @property
    def betweenss(self) -> float:
        return self.totss - self.tot_withinss

    @cached_property
    def size(self) -> Any:
        return make_vector(self.partition.sizes)

    @property
    def iter(self) -> int:
        return Integer(self.partition.iterations)

    @r_function
    def coef(self) -> Any:
        """The centres."""
        return self.centers

    @r_function
    def fitted(self, method: str = "centers") -> Any:
        """Each row's centre, or for "classes" its cluster."""
        if choose(method, ("centers", "classes"), "method") == "classes":
            return self.cluster
        return wrap(self._centres_of(self.partition.homes))

    @r_function
    def predict(self, newdata: Any = None) -> Any:
        """The cluster whose centre is nearest to each row; NA for a row with a missing value."""
        if newdata is None:
            return self.cluster
        from rlike.models.kmeans.solver import nearest_centres

        centres, names = self.partition.centres, self.training.column_names
        rows = matching_matrix(newdata, names, centres.shape[1], "newdata", scans=False)
        clusters = nearest_centres(rows.values, centres)
        if np.count_nonzero(clusters) < len(clusters):
            check_squarable(rows.values, names or "newdata", allow_missing=True)
            clusters = np.where(clusters, clusters, np.nan)
        return wrap(Atomic(clusters, "integer", (rows.row_names,)))

    @r_function
    def plot(self, dimens: Any = None, **options: Any) -> None:
        """The rows by cluster, and the centres, on the columns `dimens`.

        By default, more than two columns are shown on their first two principal components.
        """
        from rlike.models.kmeans.plot import draw_clusters

        draw_clusters(self, dimens, options)

    def printed(self, digits: int | None = None) -> list[str]:
        sizes = [str(size) for size in self.partition.sizes.tolist()]
        numbers, names = [str(at + 1) for at in range(len(sizes))], self.training.column_names
        share = f"{100 * self.betweenss / self.totss:5.1f}" if self.totss else "  NaN"
        return [
            f"K-means clustering with {len(sizes)} clusters of sizes {', '.join(sizes)}",
            "",
            "Cluster means:",
            *printed_matrix(self.partition.centres, numbers, names, digits, na="NaN"),
            "",
            "Clustering vector:",
            *printed(Atomic(self.partition.homes + 1, "integer", (self.training.row_names,))),
            "",
            "Within cluster sum of squares by cluster:",
            *printed(self.partition.within, digits),
            f" (between_SS / total_SS = {share} %)",
            "",
            "Available components:",
            "",
            *printed_texts(self.names()),
            *([_UNFINISHED] if self.ifault == Fault.NOT_CONVERGED else []),
        ]
