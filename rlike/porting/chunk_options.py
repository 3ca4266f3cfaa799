"""knitr's options in a chunk's heading, which Quarto ignores in a Python cell, in Quarto's form."""

import json
import re
from typing import Any, NamedTuple

from rlike.errors import RlikeError
from rlike.language.deparser import deparse
from rlike.language.parser import parse_expression
from rlike.language.syntax import Apply, Constant, Name, Node

_HEADING = re.compile(r"\s*\{\s*[rR][\s,]*(?:(?P<label>[^,=}]+)(?=[,}]))?[\s,]*(?P<rest>.*?)\}?\s*")
_FLAGS = frozenset({"echo", "error", "eval", "include", "warning"})
_TEXTS = frozenset({"label", "fig.alt", "fig.cap"})
_SIZES = {"fig.width": "width", "fig.height": "height"}
_OUTPUTS = {"hide": False, "asis": "asis"}
_KNITR_SIZE = {"width": 7.0, "height": 5.0}


class ChunkOptions(NamedTuple):
    settings: str
    """The `#|` lines."""
    code: str
    """What must come before the chunk's own code."""


def port_options(heading: str, own_lines: str) -> ChunkOptions:
    """A setting that the chunk's `own_lines` of `#|` already make is left to them."""
    parts = _HEADING.fullmatch(heading)
    label, rest = parts.group("label", "rest") if parts else (None, heading)
    settings: dict[str, Any] = {"label": label.strip(" \t'\"")} if label else {}
    size, unported = {}, []
    try:
        options = _options(rest)
    except RlikeError:
        options, unported = [], [rest]
    for name, node in options:
        value = _literal(node)
        if name in _FLAGS and isinstance(value, bool):
            settings[name] = value
        elif name in _TEXTS and isinstance(value, str):
            settings[name.replace(".", "-")] = value
        elif name == "results" and value in _OUTPUTS:
            settings["output"] = _OUTPUTS[value]
        elif name in _SIZES and isinstance(value, int | float) and 0 < value < float("inf"):
            size[_SIZES[name]] = value
        else:
            unported.append(f"{name} = {deparse(node)}")
    made = re.findall(r"#\|\s*([\w-]+):", own_lines)
    lines = [
        f"#| {key}: {json.dumps(value)}\n" for key, value in settings.items() if key not in made
    ]
    return ChunkOptions("".join(lines), _opening_code(size, unported))


def _options(text: str) -> list[tuple[str, Node]]:
    tree = parse_expression(f"alist({text})")
    arguments = tree.arguments if isinstance(tree, Apply) else ()
    return [(name or "label", node) for name, node in arguments if node is not None]


def _literal(node: Node) -> Any:
    if isinstance(node, Name):
        return {"T": True, "F": False}.get(node.text)
    return node.value if isinstance(node, Constant) else None


def _opening_code(size: dict[str, float], unported: list[str]) -> str:
    code = ""
    if unported:
        code += f"# Chunk options that were left out: {' '.join(', '.join(unported).split())}\n"
    if size:
        code += "dev_new(width={width:g}, height={height:g})\n".format_map(_KNITR_SIZE | size)
    return code
