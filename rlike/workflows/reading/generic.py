"""`interpret`."""

from typing import Any

from rlike.language.arguments import r_function
from rlike.values.results import also_a_method
from rlike.workflows.by_class import method_for
from rlike.workflows.reading.interpretation import Interpretation


@also_a_method
@r_function
def interpret(fit: Any, *args: Any, **options: Any) -> Interpretation:
    """What a fit says, in plain sentences with its own numbers. It has no R counterpart.

    The result prints the sentences, and holds their numbers as the frame `figures`.

    Args:
        fit: A fitted model, or a confusion matrix.
        options: `newdata` works out the predictions of an lm, glm or tree step by step. `level`
            sets the confidence of an lm's or glm's intervals and tests, `s` the lambda of a
            glmnet path, and `threshold` the share of variance that prcomp should reach.

    >>> interpret(lm("dist ~ speed", data("cars")), newdata=data_frame(speed=10))
    Prediction for row 1
    - The values are speed = 10.
    - The predicted dist is -17.57909 + 3.932409 * 10 = 21.74499.
    """
    from rlike.workflows.reading.readers import READERS

    return method_for("interpret", fit, READERS)(fit, *args, **options)
