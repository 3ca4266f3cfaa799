"""broom's tables of a fit, as plain frames."""

from rlike.workflows.tidying.generics import augment, glance, tidy

__all__ = ["augment", "glance", "tidy"]
