"""Measures work without a clock, so that a busy machine fails no test."""

import sys
from contextlib import contextmanager
from types import SimpleNamespace


@contextmanager
def counted_lines():
    """Counts the lines of Python that run in this thread, as `.count`."""
    work = SimpleNamespace(count=0)

    def trace(frame, event, argument):
        work.count += event == "line"
        return trace

    earlier = sys.gettrace()
    sys.settrace(trace)
    try:
        yield work
    finally:
        sys.settrace(earlier)
