"""Runs code in the reference R, for recording, comparing and timing. No test needs it."""

import functools
import os
import subprocess
import tempfile
from pathlib import Path

HERE = Path(__file__).parent
ENGLISH = {"LANG": "en_US.UTF-8", "LC_ALL": "en_US.UTF-8"}


@functools.cache
def rscript():
    return subprocess.check_output([HERE / "install"], text=True).strip()


def run_r(script, *arguments, **environment):
    """Runs an R file in the English locale and returns what it printed."""
    settings = os.environ | ENGLISH | environment
    return subprocess.check_output([rscript(), script, *arguments], env=settings, text=True)


def r_outputs(scripts):
    """What R's console prints for each script, with one line for each warning or error."""
    with tempfile.TemporaryDirectory() as folder:
        paths = [Path(folder, f"{number}.R") for number in range(len(scripts))]
        for path, script in zip(paths, scripts):
            path.write_text(script, encoding="utf-8")
        run_r(HERE / "console.R", *paths, OPENBLAS_NUM_THREADS="1")
        return [Path(f"{path}.out").read_text(encoding="utf-8") for path in paths]
