import contextlib
import io

import pandas as pd
import pytest

import rlike as r

FRAME = pd.DataFrame({"größe": [1.0, 2, 4, 3], "y": [2.0, 1, 5, 4]})


@pytest.mark.parametrize(
    "write",
    [
        lambda: r.show(FRAME),
        lambda: r.str_(FRAME),
        lambda: r.cat("größe"),
        lambda: r.writeLines("größe"),
        lambda: r.write_csv(FRAME),
        lambda: r.step(r.lm("y ~ .", FRAME)),
    ],
)
def test_a_console_that_lacks_a_character_gets_its_escape(write):
    console = io.TextIOWrapper(io.BytesIO(), "ascii", write_through=True)
    with contextlib.redirect_stdout(console):
        write()
    assert rb"gr\xf6\xdfe" in console.buffer.getvalue()
