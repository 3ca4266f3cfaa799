"""Smoothers of bare vectors: kernel regression, lowess and kernel densities."""

from rlike.models.smoothers.bandwidths import bw_SJ, bw_bcv, bw_nrd, bw_nrd0, bw_ucv
from rlike.models.smoothers.densities import density
from rlike.models.smoothers.scatter import ksmooth, lowess, panel_smooth

__all__ = [
    "bw_SJ", "bw_bcv", "bw_nrd", "bw_nrd0", "bw_ucv", "density", "ksmooth", "lowess",
    "panel_smooth",
]  # fmt: skip
