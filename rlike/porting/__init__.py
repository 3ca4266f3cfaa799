"""R scripts and Quarto pages as Python, line by line; the `rlike` command."""

from rlike.porting.scripts import port

__all__ = ["port"]
