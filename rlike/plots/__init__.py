"""R's base graphics: the plots of vectors, frames and formulas, and the generics that draw fits."""

from rlike.plots.additions import arrows, axis, box, grid, plot_new, polygon, rect, rug, segments
from rlike.plots.bars import barplot, pie
from rlike.plots.boxes import boxplot, boxplot_stats
from rlike.plots.captions import legend, mtext, title
from rlike.plots.columns import matlines, matplot, matpoints, pairs
from rlike.plots.curves import curve
from rlike.plots.generics import abline, lines, plot, points, text
from rlike.plots.histograms import hist, pretty
from rlike.plots.mosaics import mosaicplot
from rlike.plots.palettes import (
    adjustcolor, cm_colors, colorRampPalette, gray, gray_colors, grey, grey_colors, heat_colors,
    palette, rainbow, rgb, terrain_colors, topo_colors,
)  # fmt: skip
from rlike.plots.quantile_plots import ppoints, qqline, qqnorm, qqplot
from rlike.plots.surfaces import contour, image, persp

__all__ = [
    "abline", "adjustcolor", "arrows", "axis", "barplot", "box", "boxplot", "boxplot_stats",
    "cm_colors", "colorRampPalette", "contour", "curve", "gray", "gray_colors", "grey",
    "grey_colors", "grid", "heat_colors", "hist", "image", "legend", "lines", "matlines", "matplot",
    "matpoints", "mosaicplot", "mtext", "pairs", "palette", "persp", "pie", "plot", "plot_new",
    "points", "polygon", "ppoints", "pretty", "qqline", "qqnorm", "qqplot", "rainbow", "rect",
    "rgb", "rug", "segments", "terrain_colors", "text", "title", "topo_colors",
]  # fmt: skip
