"""Where plots go: the open devices, and the page and cell that each is filling."""

import atexit
import sys
import warnings
from dataclasses import dataclass, field
from pathlib import Path
from typing import Any

import numpy as np

from rlike.errors import RlikeError, warn
from rlike.graphics.colors import one_color
from rlike.graphics.parameters import LOOKS, MARKS

PAGE: dict[str, Any] = {"new": False, "pty": "m", "ask": False}
PAGE |= {"mar": (5.1, 4.1, 4.1, 2.1), "oma": (0, 0, 0, 0), "mgp": (3, 1, 0)}
"""Margins are accepted and kept, but each page is laid out to fit its labels."""
_PADDING = 0.08
"""Inches around each plot."""


@dataclass(repr=False, eq=False)
class Device:
    """What the screen and files share. `cells` numbers the grid's cells in the order of filling."""

    settings: dict[str, Any] = field(default_factory=lambda: MARKS | LOOKS | PAGE)
    cells: np.ndarray = field(default_factory=lambda: np.ones((1, 1), int))
    ratios: dict[str, Any] = field(default_factory=dict)
    point_size: float = 12
    figure: Any = None
    axes: Any = None
    """The plot that low-level calls add to."""
    grid: Any = None
    filled: int = 0

    def new_figure(self) -> Any:
        raise NotImplementedError

    def resume(self) -> None:
        """Readies the last plot for more drawing."""

    def close(self) -> None:
        raise NotImplementedError

    def divide(self, cells: np.ndarray, **ratios: Any) -> None:
        """The next plot starts a page of these cells. As in R, a fuller page has smaller text."""
        self.cells, self.ratios, self.grid = cells, ratios, None
        self.settings["cex"] = text_scale(*cells.shape)

    def new_page(self) -> Any:
        self.figure, self.grid = self.new_figure(), None
        self.figure.set_layout_engine("constrained", w_pad=_PADDING, h_pad=_PADDING)
        if self.settings["bg"] is not None:
            self.figure.set_facecolor(one_color(self.settings["bg"], "bg"))
        return self.figure

    def next_axes(self) -> Any:
        if self.settings["new"] and self.axes is not None and self.axes.get_subplotspec():
            self.resume()
            axes = self.axes.figure.add_subplot(self.axes.get_subplotspec(), facecolor="none")
        else:
            if self.grid is None or self.filled >= self.cells.max():
                self.grid = self.new_page().add_gridspec(*self.cells.shape, **self.ratios)
                self.filled = 0
            self.filled += 1
            rows, columns = np.nonzero(self.cells == self.filled)
            cell = self.grid[rows.min() : rows.max() + 1, columns.min() : columns.max() + 1]
            axes = self.figure.add_subplot(cell, facecolor="none")
        self.settings["new"] = False
        return axes


class Screen(Device):
    """pyplot's figures, which a notebook shows at the end of a cell and a script as it exits."""

    closed_figure: Any = None
    inches: tuple[float, float] | None = None

    def new_figure(self) -> Any:
        import matplotlib.pyplot as plt

        with warnings.catch_warnings():
            warnings.filterwarnings("ignore", "More than .* figures")
            figure = plt.figure(figsize=self.inches)
        if figure.canvas.required_interactive_framework:
            atexit.unregister(plt.show)
            if hasattr(sys, "ps1"):
                figure.show()
            else:
                atexit.register(plt.show)
        return figure

    def forget_if_closed(self) -> None:
        """Closing the figure, as a notebook does after each cell, resets `par`, as knitr does."""
        if self.figure is not None and not _is_open(self.figure):
            axes, figure = self.axes, self.figure
            self.close()
            self.axes, self.closed_figure = axes, figure

    def resume(self) -> None:
        import matplotlib.pyplot as plt

        figure = self.axes.figure
        has_window = figure.canvas.required_interactive_framework
        if has_window and _is_open(figure):
            figure.canvas.draw_idle()
        elif not has_window and figure is self.closed_figure and not _is_open(figure):
            # A notebook closed it after an earlier cell. It shows the open figures after this one
            # only if the cell made one, and older matplotlibs make none in reopening.
            plt.close(plt.figure())
            plt.figure(figure)

    def close(self) -> None:
        self.axes = self.figure = self.closed_figure = self.inches = None
        self.settings = Device().settings
        self.divide(Device().cells)


@dataclass(repr=False, eq=False)
class File(Device):
    """Its figures are no business of pyplot's, so nothing shows them."""

    path: Path = Path()
    format: str = "png"
    inches: tuple[float, float] = (7, 7)
    dpi: float = 72
    background: Any = "white"
    pages: list[Any] = field(default_factory=list)

    def new_figure(self) -> Any:
        from matplotlib.figure import Figure

        if not self.is_numbered and self.format != "pdf":
            self.pages.clear()
        self.pages.append(Figure(self.inches, self.dpi, facecolor=self.background))
        return self.pages[-1]

    @property
    def is_numbered(self) -> bool:
        """Whether the name has a place for the page number, as in `plot%03d.png`."""
        try:
            self.path.name % 1
        except (TypeError, ValueError):
            return False
        return True

    def close(self) -> None:
        with warnings.catch_warnings(record=True, action="always") as caught:
            self._write()
        # Such as that the page is too small for its labels, or that the font lacks a character.
        for message in dict.fromkeys(str(each.message) for each in caught):
            warn(f"in '{self.path.name}': {message}")

    def _write(self) -> None:
        options = {"format": self.format, "dpi": self.dpi, "facecolor": "auto"}
        try:
            if self.format == "pdf" and not self.is_numbered and self.pages:
                from matplotlib.backends.backend_pdf import PdfPages

                with PdfPages(self.path) as document:
                    for page in self.pages:
                        page.savefig(document, **options)
                return
            for number, page in enumerate(self.pages, start=1):
                name = self.path.name % number if self.is_numbered else self.path.name
                page.savefig(self.path.with_name(name), **options)
        except OSError as error:
            raise RlikeError(f"could not write '{self.path}': {error.strerror}") from None


screen = Screen()
open_files: list[File] = []


def current_device() -> Device:
    if open_files:
        return open_files[-1]
    screen.forget_if_closed()
    return screen


def text_scale(rows: int, columns: int) -> float:
    return 0.66 if max(rows, columns) > 2 else 0.83 if rows == columns == 2 else 1.0


def _is_open(figure: Any) -> bool:
    from matplotlib._pylab_helpers import Gcf

    # pyplot reuses the numbers of closed figures, so `fignum_exists` cannot tell.
    return figure.canvas.manager in Gcf.get_all_fig_managers()


@atexit.register
def close_files() -> None:
    while open_files:
        open_files.pop().close()
