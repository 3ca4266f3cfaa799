"""Calls that look inside a value, which cannot show the workings of R's that a fit lacks."""

from rlike.language.syntax import Apply, Node
from rlike.porting.facts import Fact, Kind, Refused
from rlike.porting.library import Function
from rlike.porting.sugar import bare, is_call, is_form

_INCOMPLETE = frozenset(
    {"gbm", "regsubsets", "mvr", "nnet", "multinom", "boot", "loess", "smooth.spline", "family"}
    | {"terms"}
)
"""The classes that have fewer components than in R."""


def classes_of(fact: Fact) -> set[str]:
    classes = fact.result.r_class if fact.result else ()
    return set(classes) if isinstance(classes, tuple) else set()


def _assigned(node: Node) -> Node:
    """The value of `x <- value`; anything else as it is."""
    node = bare(node)
    return node.operands[1] if isinstance(node, Apply) and is_form(node, "<-") else node


def check_inspection(function: Function, node: Apply, given: list[Fact]) -> None:
    name = function.r_name
    if not given or name not in ("names", "length", "attributes", "unclass", "as.list", "str"):
        return
    fact, first = given[0], node.operands[0]
    if classes := classes_of(fact) & _INCOMPLETE:
        raise Refused(
            f"rlike's {min(classes)} lacks some of the inner parts of R's, so {name}() would show "
            "others: take the components that you need by name."
        )
    if name == "str" and (fact.kind == Kind.FUNCTION or is_call(_assigned(first), "model.frame")):
        raise Refused("str() would show R code here, which rlike does not keep.")
