"""The silhouette plot."""

from typing import TYPE_CHECKING, Any

import numpy as np

from rlike.graphics.frames import new_panel
from rlike.printing.numbers import format_numbers, number_text
from rlike.printing.rounding import round_number
from rlike.values.atomic import label_texts
from rlike.values.reading import read

if TYPE_CHECKING:
    from rlike.models.distances.silhouettes import Silhouette

_LONGEST_TITLE = 55


def draw_silhouette(
    fit: "Silhouette", nmax_lab: int, border: Any, has_counts: bool, has_means: bool, options: Any
) -> None:
    """A bar for each row, by cluster and then by falling width, from the top down."""
    order, size = np.lexsort((-fit.widths, fit.groups)), len(fit.widths)
    groups, widths = fit.groups[order], fit.widths[order]
    gap = max(1, size / 60)
    middles = -(np.arange(size) + gap * groups)
    title = f"Silhouette plot of {' '.join(fit.call.lines(500)).removeprefix(fit.call.function)}"
    panel = new_panel(
        options,
        main=title if len(title) <= _LONGEST_TITLE else "Silhouette plot",
        sub=f"Average silhouette width :  {number_text(round_number(widths.mean(), 2))}",
        xlab="Silhouette width sᵢ",
        xlim=(min(0, widths.min()), 1),
        yaxt="n",
        bty="n",
        col="gray",
    )
    colors = read(panel.marks["col"], "col").bare()
    # As in R, there is a colour for each cluster, or else for each row.
    colors = colors.take(groups if len(colors) == len(fit.codes) else order % max(len(colors), 1))
    panel.rect(0, middles - 0.5, widths, middles + 0.5, border, col=colors)
    # Smoothed edges would leave pale seams between thin bars.
    panel.ax.collections[-1].set_antialiased(False)
    panel.ax.spines["bottom"].set_visible(True)
    if size < nmax_lab:
        panel.axis(2, middles, label_texts((order + 1).tolist()), tick=False)
    sizes = np.bincount(groups)
    if has_counts:
        panel.mtext(f"n = {size},  {len(sizes)} clusters", adj=0, cex=0.9)
    if has_means:
        means = format_numbers(np.bincount(groups, widths) / sizes, 1, nsmall=2)
        numbers = label_texts(fit.codes.tolist())
        notes = [f"{j} :  {n}  |  {mean.strip()}" for j, n, mean in zip(numbers, sizes, means)]
        panel.text(1, np.bincount(groups, middles) / sizes, notes, adj=0, cex=0.9, xpd=True)
        panel.text(1, 0.5, "j :  nⱼ  |  mean sᵢ", adj=(0, 0), cex=0.9, xpd=True)
