"""Names that R code can use without backticks."""

import re
from collections.abc import Sequence

from rlike.language.deparser import RESERVED_WORDS
from rlike.values.atomic import make_unique


def make_names(names: Sequence[str], unique: bool = False) -> list[str]:
    """R's `make.names`. Among repeats, a name that was valid already has the first claim."""
    mended = {name: _valid_name(name) for name in set(names)}
    valid = [mended[name] for name in names]
    if not unique or len(set(valid)) == len(valid):
        return valid
    order = sorted(range(len(names)), key=lambda at: valid[at] != names[at])
    return [name for _, name in sorted(zip(order, make_unique([valid[at] for at in order])))]


def _valid_name(name: str) -> str:
    prefix = "" if name[:1].isalpha() or re.match(r"\.(?!\d)", name) else "X"
    if not (name.isascii() and name.isidentifier()):
        name = "".join(c if c.isalpha() or c.isdecimal() or c == "_" else "." for c in name)
    name = prefix + name
    return name + "." if name in RESERVED_WORDS else name
