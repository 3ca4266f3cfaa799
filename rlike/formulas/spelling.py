"""A formula or a fit's call as text."""

from typing import Any

from rlike.base.inputs import text_vector
from rlike.errors import RlikeError
from rlike.formulas.rewriting import Formula
from rlike.language.arguments import r_function
from rlike.language.calls import Call
from rlike.language.deparser import deparse_lines
from rlike.values.checks import one_integer


@r_function
def deparse(expr: Any, width_cutoff: int = 60) -> Any:
    """R's `deparse`: the formula or call `expr` as text, in lines of about `width_cutoff`.

    >>> deparse(as_formula("y~a+b"))
    [1] "y ~ a + b"
    """
    cutoff = one_integer(width_cutoff, "width_cutoff", 20, 500)
    if isinstance(expr, Formula):
        return text_vector(deparse_lines(expr.node, cutoff))
    if isinstance(expr, Call):
        return text_vector(expr.lines(cutoff))
    raise RlikeError(f"deparse() takes a formula or a fit's call, not a {type(expr).__name__}")
