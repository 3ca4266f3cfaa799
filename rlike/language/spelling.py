"""How a name is spelled in R, and how in Python."""

import builtins
import keyword

# R names whose underscore is their own, not a dot's stand-in.
_UNDERSCORED_IN_R = frozenset({"seq_along", "seq_len", "rep_len", "initial_split"})


def r_spelling(name: str) -> str:
    """`n_trees` is `n.trees`, and `lambda_` is `lambda`."""
    if name in _UNDERSCORED_IN_R:
        return name
    stem = name.removesuffix("_")
    if keyword.iskeyword(stem) or hasattr(builtins, stem):
        return stem
    return name.replace("_", ".")


def python_spelling(name: str) -> str:
    """An R argument, component or variable name as Python spells it."""
    name = name.replace(".", "_")
    return name + "_" if keyword.iskeyword(name) else name
