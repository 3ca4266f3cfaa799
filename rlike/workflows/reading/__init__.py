"""Reading a fit as an exam asks: its equation, and what its numbers mean."""

from rlike.workflows.reading.equations import equation
from rlike.workflows.reading.generic import interpret

__all__ = ["equation", "interpret"]
