"""The one layer between R's graphical arguments and matplotlib, which loads at the first plot.

A plot method takes its own arguments by name and the graphical ones as `**options`:

    @r_function
    def plot(self, label: bool = False, **options: Any) -> None:
        panel = new_panel(options, xlab="Log(λ)", ylab="Error", col="red", pch=20)
        panel.segments(x, low, x, high, col="darkgrey")
        panel.draw(x, y)
        panel.abline(v=best, lty=3)
        panel.axis(3, at=x, labels=counts)

`frames.new_panel(options, **defaults)` starts a figure, fills the next `mfrow` cell, or takes the
user's `ax=`. The user's options override the defaults, and an unknown one raises. It sets titles,
scales and axes; limits that are not given follow what is drawn, with R's 4% margin.
`frames.current_panel(options, **defaults)` is for calls that add to a plot, such as `text(fit)`.
`frames.panel_for(add, options, **defaults)` chooses between the two.
`frames.new_grid(rows, columns)` gives a fresh page of axes, each to be passed on as `ax=`.

A `panel.Panel`'s methods bear R's names and take R's arguments and values:
`points`, `lines`, `segments`, `arrows`, `rect`, `polygon`, `text`, `abline`, `axis`, `mtext` and
`title`; `legends.draw_legend(panel, ...)` adds a legend. They use only the marks (`col`, `pch`,
`cex`, `lwd`, `lty`, `bg`) that they are handed. The user's own are in `panel.marks`, and
`panel.draw(x, y)` applies them, with `type`. For anything else `panel.ax` is matplotlib's axes,
`panel.font_size(cex)` is in points, and `colors.read_colors(col)` gives RGBA rows. Text given to
`panel.ax` needs `**panel.font()`, which keeps a `$` a `$`.

A plot returns None, so that a notebook shows no stray text, or else `invisible(value)`, from
`language.visibility`. `frames.name_of(fit)` is the user's name for a fit, for a default title.
`crowding.label_points` labels a few points without collisions.
The public plots of plain values are in `rlike.plots`.
"""

from rlike.graphics.devices import (
    current_axes, dev_new, dev_off, graphics_off, jpeg, layout, par, pdf, png, svg,
)  # fmt: skip

__all__ = [
    "current_axes", "dev_new", "dev_off", "graphics_off", "jpeg", "layout", "par", "pdf", "png",
    "svg",
]  # fmt: skip
