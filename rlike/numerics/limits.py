"""The one limit on memory: no single array past it is ever allocated."""

from rlike.errors import RlikeError

MAX_CELLS = 1_000_000_000


def check_cells(cells: float, what: str, advice: str = "") -> None:
    """Refuses `what`, before it is built, if it would hold more numbers than the limit."""
    if cells > MAX_CELLS:
        raise RlikeError(
            f"{what} would hold {cells:,.0f} numbers ({cells * 8e-9:,.0f} GB); "
            f"the limit is {MAX_CELLS:,}. {advice}".rstrip()
        )
