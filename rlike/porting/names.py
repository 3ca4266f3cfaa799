"""The Python name of each R variable: R's own as far as it can be, and never two alike."""

import builtins
import unicodedata
from collections import Counter
from collections.abc import Collection

from rlike.language.spelling import python_spelling
from rlike.porting.library import public_objects
from rlike.porting.python import is_identifier
from rlike.porting.survey import Survey

_CONSTANTS = frozenset({"NA", "NaN", "Inf", "RlikeError"})


class Names:
    def __init__(self, survey: Survey, hiding: Collection[str]) -> None:
        """`hiding` are the variables that would hide a function which the port calls."""
        self._hiding = hiding
        self._parameters_only = survey.parameters - survey.assigned
        self._names: dict[str, str] = {}
        self._taken: set[str] = set()
        self._counts: Counter[str] = Counter()
        # A name that needs no respelling gets the first claim to it.
        everything = survey.assigned | survey.parameters | survey.read
        for name in sorted(everything, key=lambda name: (not is_identifier(name), name)):
            self.of(name)

    def of(self, r_name: str) -> str:
        if r_name not in self._names:
            name = first = _spelled(r_name)
            # An unset variable must not reach one of Python's builtins, such as `open`.
            is_builtin = hasattr(builtins, name) and r_name not in self._parameters_only
            name += "_" * (is_builtin or r_name in self._hiding or name in _CONSTANTS)
            while name in self._taken or (name != first and name in public_objects()):
                name += "_"
            self._names[r_name] = name
            self._taken.add(name)
        return self._names[r_name]

    def unused(self, stem: str) -> str:
        """A name for a variable or function of the porter's own, in both languages."""
        name = stem
        while name in self._taken or name in self._names or name in public_objects():
            self._counts[stem] += 1
            name = f"{stem}_{self._counts[stem] + 1}"
        self._names[name] = name
        self._taken.add(name)
        return name


def _spelled(r_name: str) -> str:
    name = python_spelling(unicodedata.normalize("NFKC", r_name))
    if not name.strip("_"):
        return "dot"
    if is_identifier(name):
        return name
    name = "".join(x if x.isascii() and x.isalnum() else "_" for x in name).strip("_")
    return name if is_identifier(name) else f"v_{name}"
