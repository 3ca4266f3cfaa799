"""Users' text made safe for LaTeX and Markdown, where it must stay text."""

import re

_ALWAYS = {mark: "\\" + mark for mark in "&%$#_{}"}
_IN_TEXT = _ALWAYS | {"\\": r"\textbackslash{}", "^": r"\textasciicircum{}", "|": r"\textbar{}"}
_IN_TEXT |= {"~": r"\textasciitilde{}", "<": r"\textless{}", ">": r"\textgreater{}"}
# After a row's closing `\\`, a bracket or a star would be read as its option.
_IN_TEXT |= {"[": "{[}", "*": "{*}", "\n": " ", "\r": " "}
_IN_MATH = _ALWAYS | {"\\": r"{\backslash}", "^": r"{\wedge}", "~": r"{\sim}", " ": "\\ "}
_IN_MATH |= {mark: f"{{{mark}}}" for mark in "<>-+=:*,`[]"} | {"\n": "\\ ", "\r": "\\ "}
_MARKDOWN_MARKS = re.compile(r"[\\`*_\[\]<|&$~^@]")


def latex_text(text: str) -> str:
    return text.translate(str.maketrans(_IN_TEXT))


def latex_name(text: str) -> str:
    """For a formula. MathJax does not undo escapes inside `\\text`, so this stays in math mode."""
    return rf"\mathrm{{{text.translate(str.maketrans(_IN_MATH))}}}"


def markdown_text(text: str) -> str:
    return _MARKDOWN_MARKS.sub(r"\\\g<0>", " ".join(text.splitlines()))
