"""`port`, apart from the porter itself, which loads on first use."""

from rlike.language.arguments import r_function


@r_function
def port(r_code: str) -> str:
    """The Python, with rlike, for the R script `r_code`. It may have the console's prompts.

    A statement that cannot be ported faithfully stays as a comment marked `NOT PORTED`, and
    raises when it is reached. A syntax error raises here, with its line and column.

    It has no R counterpart.

    >>> print(port("fit <- lm(dist ~ speed, data = cars[-1, ]); coef(fit)[2]"))
    from rlike import *
    <BLANKLINE>
    cars = data("cars")
    fit = lm("dist ~ speed", data=ix(cars)[-1, :])
    show(ix(coef(fit))[2])
    """
    from rlike.porting.scripts import port_script

    return port_script(r_code).code
