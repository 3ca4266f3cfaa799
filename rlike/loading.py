"""What keeps `import rlike` short."""

import gc
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass, field
from typing import TypeVar, dataclass_transform

Fields = TypeVar("Fields")
_MOST_FROZEN_AT_START = 1000  # Python 3.12 freezes a few hundred objects itself


@contextmanager
def collector_paused() -> Iterator[None]:
    """Python would search a growing heap of new objects for garbage again and again."""
    was_enabled = gc.isenabled()
    gc.disable()
    try:
        yield
    finally:
        if was_enabled:
            gc.enable()


@contextmanager
def long_lived_objects() -> Iterator[None]:
    """Spares the garbage collector from searching what modules define."""
    # A program that has set the collector up for itself is left alone.
    if not gc.isenabled() or gc.get_freeze_count() > _MOST_FROZEN_AT_START:
        yield
        return
    with collector_paused():
        yield
        # Together these move every object to the oldest generation, unsearched.
        gc.freeze()
        gc.unfreeze()


@dataclass_transform(eq_default=False, frozen_default=True, field_specifiers=(field,))
def record(fields: type[Fields]) -> type[Fields]:
    """A dataclass that only mypy holds frozen. It has one method to compile instead of six."""
    return dataclass(repr=False, eq=False)(fields)
