"""What takes a fit or refits one."""

from rlike.workflows.stepwise import step
from rlike.workflows.term_changes import add1, drop1

__all__ = ["add1", "drop1", "step"]
