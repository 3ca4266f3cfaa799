"""Runs Python as R's console runs R: the value of each top-level expression is shown."""

import ast
import contextlib
import io
import sys
import tempfile
import warnings
from pathlib import Path

import rlike
from rlike.base.search_path import attached_frames
from rlike.graphics import colors, pages


def python_output(code):
    """What the script prints, with one line for each warning or error."""
    output = io.StringIO()
    with (
        tempfile.TemporaryDirectory() as folder,
        contextlib.chdir(folder),
        contextlib.redirect_stdout(output),
        warnings.catch_warnings(),
    ):
        warnings.simplefilter("always")
        warnings.showwarning = lambda message, *_, **__: _report("Warning", message)
        try:
            _run(code, Path(folder, "case.py"))
        except rlike.RlikeError as error:
            _report("Error", error)
        finally:
            reset_session()
    return output.getvalue()


def reset_session():
    attached_frames.clear()
    pages.open_files.clear()
    pages.screen.close()
    colors.current_palette[:] = colors.DEFAULT_PALETTE
    if "matplotlib.pyplot" in sys.modules:
        sys.modules["matplotlib.pyplot"].close("all")


def _run(code, script):
    script.write_text(code, encoding="utf-8")
    scope = {"__name__": "__main__"}
    exec("from rlike import *\nimport numpy as np\nimport pandas as pd", scope)
    for statement in ast.parse(code).body:
        if isinstance(statement, ast.Expr):
            value = eval(compile(ast.Expression(statement.value), script, "eval"), scope)
            if value is not None and not _is_drawing(value):
                rlike.show(value)
        else:
            exec(compile(ast.Module([statement], []), script, "exec"), scope)


def _is_drawing(value):
    first = value[0] if isinstance(value, list) and value else value
    return type(first).__module__.startswith("matplotlib")


def _report(kind, problem):
    ours = isinstance(problem, rlike.RlikeError | rlike.RlikeWarning)
    print(f"{kind if ours else type(problem).__name__}: {' '.join(str(problem).split())}")
