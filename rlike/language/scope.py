"""The user's variables, as a formula sees them."""

import sys
from collections.abc import Mapping
from types import FrameType
from typing import Any

from rlike.errors import is_inside_rlike

R_NAMES = "__r_names__"
"""A ported script's dict from R's names of its variables to their names in Python."""
R_CODE = "__r_code__"
"""A ported script's dict from an argument, as `t_test(d.age)`, to the code that R had there."""


def caller_variables() -> list[Mapping[str, Any]]:
    """The namespaces of the code that called rlike, innermost first."""
    frame = sys._getframe()
    while frame.f_back is not None and is_inside_rlike(frame):
        frame = frame.f_back
    return [*(scope.f_locals for scope in _enclosing(frame)), frame.f_globals]


def _enclosing(frame: FrameType) -> list[FrameType]:
    """The frame, then the running functions that its code is written inside.

    A name inside a formula's string makes no closure, so a lambda or comprehension would not
    otherwise see the variables around it.
    """
    frames = [frame]
    outer = frame.f_back
    while outer is not None and "<" in frames[-1].f_code.co_qualname:
        if any(constant is frames[-1].f_code for constant in outer.f_code.co_consts):
            frames.append(outer)
        outer = outer.f_back
    return frames
