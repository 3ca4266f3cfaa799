"""knitr's options for a chunk, which Quarto ignores in a Python cell, in Quarto's form."""

import json
import re
from textwrap import indent
from typing import Any, NamedTuple

from rlike.errors import RlikeError
from rlike.language.deparser import deparse
from rlike.language.parser import parse_expression, parse_script
from rlike.language.syntax import Apply, Constant, Name, Node

_HEADING = re.compile(r"\s*\{\s*[rR][\s,]*(?:(?P<label>[^,=}]+)(?=[,}]))?[\s,]*(?P<rest>.*?)\}?\s*")
_OWN_LINE = re.compile(r"""#\|\s*([\w.-]+):[ \t]*["']?(.*?)["']?[ \t]*$""", re.MULTILINE)
_STATEMENT = re.compile(r"^[^#\s]", re.MULTILINE)
_FLAGS = frozenset({"echo", "error", "eval", "include", "warning"})
_TEXTS = frozenset({"label", "fig.alt", "fig.cap"})
_SIZES = {"fig.width": "width", "fig.height": "height"}
_RESULTS = {"hide": "hide", False: "hide", "asis": "asis", "markup": "markup", "hold": "markup"}
_KNITR_SIZE = {"width": 7.0, "height": 5.0}
_USUAL = {"echo": True, "error": False, "include": True, "results": "markup", "warning": True}
"""The options that `opts_chunk$set` passes on to later chunks, as they are without it."""
# Quarto's `output: false` would hide the plots and warnings too.
_UNPRINTED = "from contextlib import redirect_stdout\nwith redirect_stdout(None):\n"


class ChunkOptions(NamedTuple):
    settings: str
    """The `#|` lines."""
    opening: str
    """What must come before the chunk's own code."""
    hides_text: bool

    def around(self, code: str) -> str:
        is_hidden = self.hides_text and _STATEMENT.search(code)
        return self.opening + (_UNPRINTED + indent(code, "    ") if is_hidden else code)


def later_defaults(code: str, defaults: dict[str, Node]) -> dict[str, Node]:
    """The options that hold after a chunk, whose R `code` may call `opts_chunk$set`."""
    for statement in parse_script(code).statements if "opts_chunk" in code else ():
        if isinstance(statement, Apply) and deparse(statement.function).endswith("opts_chunk$set"):
            defaults = defaults | dict(_named(statement))
    return {
        name: node
        for name, node in defaults.items()
        if name in _USUAL and _literal(node) != _USUAL[name]
    }


def port_options(heading: str, own_lines: str, defaults: dict[str, Node]) -> ChunkOptions:
    """A setting that the chunk's `own_lines` of `#|` already make is left to them."""
    parts = _HEADING.fullmatch(heading)
    label, rest = parts.group("label", "rest") if parts else (None, heading)
    settings: dict[str, Any] = {"label": label.strip(" \t'\"")} if label else {}
    size, results, unported = {}, "markup", []
    try:
        options = defaults | dict(_named(parse_expression(f"alist({rest})")))
    except RlikeError:
        options, unported = dict(defaults), [rest]
    own = dict(_OWN_LINE.findall(own_lines))
    options |= _ignored_by_quarto(own)
    if _literal(options.get("warning")) is False:  # In Quarto, this hides the messages too.
        options.pop("message", None)
    for name, node in options.items():
        value = _literal(node)
        if name in _FLAGS and isinstance(value, bool):
            settings[name] = value
        elif name in _TEXTS and isinstance(value, str):
            settings[name.replace(".", "-")] = value
        elif name == "results" and value in _RESULTS:
            results = _RESULTS[value]
        elif name in _SIZES and isinstance(value, int | float) and 0 < value < float("inf"):
            size[_SIZES[name]] = value
        else:
            unported.append(f"{name} = {deparse(node)}")
    settings |= {"output": "asis"} if results == "asis" else {}
    lines = [
        f"#| {key}: {json.dumps(value)}\n" for key, value in settings.items() if key not in own
    ]
    return ChunkOptions("".join(lines), _opening_code(size, unported), results == "hide")


def _named(call: Node) -> list[tuple[str, Node]]:
    arguments = call.arguments if isinstance(call, Apply) else ()
    return [(name or "label", node) for name, node in arguments if node is not None]


def _ignored_by_quarto(own: dict[str, str]) -> dict[str, Node]:
    """The `#|` lines that only knitr reads."""
    options: dict[str, Node] = {}
    for key, text in own.items():
        if (name := key.replace("-", ".")) in _SIZES and re.fullmatch(r"\d+\.?\d*", text):
            options[name] = Constant(float(text))
        elif key in ("results", "fig.alt", "fig.cap"):
            options[key] = Constant(False if text == "false" else text)
    return options


def _literal(node: Node | None) -> Any:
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
