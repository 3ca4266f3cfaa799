"""The data sets that ship with rlike, and R's readers of text files."""

from rlike.datasets.readers import read_csv, read_csv2, read_delim, read_table
from rlike.datasets.shipped import data
from rlike.datasets.writers import file_exists, write_csv

__all__ = [
    "data", "file_exists", "read_csv", "read_csv2", "read_delim", "read_table", "write_csv",
]  # fmt: skip
