"""R's `invisible`: a value that can be assigned, but that a console or notebook does not show."""

import dis
import sys
from typing import Any

from rlike.errors import is_inside_rlike

_SHOWING = ("PRINT_EXPR", "CALL_INTRINSIC_1")  # in Python 3.11, and in later ones
_PRINT_INTRINSIC = 1


def invisible(value: Any) -> Any:
    """`value`, or None if the user's call stands alone where its result would be shown."""
    frame = sys._getframe()
    while frame.f_back is not None and is_inside_rlike(frame):
        frame = frame.f_back
    if frame.f_code.co_name != "<module>":
        return value
    code = frame.f_code.co_code
    at = frame.f_lasti + 2
    while dis.opname[code[at]] == "CACHE":
        at += 2
    following = dis.opname[code[at]]
    is_printed = following == _SHOWING[0] or (
        following == _SHOWING[1] and code[at + 1] == _PRINT_INTRINSIC
    )
    # A console that is built on `eval` shows what the compiled expression returns.
    return None if is_printed or following == "RETURN_VALUE" else value
