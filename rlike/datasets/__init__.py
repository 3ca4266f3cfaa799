"""The data sets that ship with rlike, and R's readers of text files."""

from rlike.datasets.readers import read_csv, read_csv2, read_delim, read_table
from rlike.datasets.shipped import data

__all__ = ["data", "read_csv", "read_csv2", "read_delim", "read_table"]
