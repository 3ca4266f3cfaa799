"""R scripts and Quarto pages as Python, line by line; the `rlike` command."""

from rlike.porting.entry import port

__all__ = ["port"]
