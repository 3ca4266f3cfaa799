"""R's base graphics: the plots of vectors, frames and formulas, and the generics that draw fits."""

from rlike.plots.generics import abline, lines, plot, points, text

__all__ = ["abline", "lines", "plot", "points", "text"]
