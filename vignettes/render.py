"""Renders the vignettes with Quarto: Markdown to pages/, and self-contained HTML to html/."""

import argparse
import os
import shutil
import subprocess
import sys
from pathlib import Path

HERE = Path(__file__).resolve().parent
FOLDERS = {"gfm": "pages", "html": "html"}
README_FIGURE = "pages/10-your-own-report_files/figure-commonmark/course-output-1.png"


def render(source, format):
    command = ["quarto", "render", source, "--to", format, "--output-dir", FOLDERS[format]]
    subprocess.run(command, check=True, env=os.environ | {"QUARTO_PYTHON": sys.executable})


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("sources", nargs="*", type=Path, default=[HERE], help="by default, all")
    parser.add_argument("--to", choices=FOLDERS, help="by default, both")
    options = parser.parse_args()
    for format in [options.to] if options.to else FOLDERS:
        for source in options.sources:
            render(source, format)
    shutil.copyfile(HERE / README_FIGURE, HERE.parent / "docs" / "images" / "course.png")


if __name__ == "__main__":
    main()
