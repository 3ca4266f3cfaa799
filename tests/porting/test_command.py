import subprocess
import sys
from pathlib import Path

import pytest

import rlike
from rlike.porting.command import main

PAGE = """---
title: "A lab"
---

Prose with `code`.

```{r setup, include=FALSE}
#| label: setup
knitr::opts_chunk$set(echo = TRUE)
x <- c(1, 2)
```

```r
left <- alone
```

```{r, eval=FALSE}
x <- cars
```

- A list

    ```{r}
    for (i in x) print(i)
    nrow(cars)
    ```
"""
PORTED_PAGE = """---
title: "A lab"
---

Prose with `code`.

```{python}
#| label: setup
#| include: false
from rlike import *

# Not needed in Python: knitr::opts_chunk$set(echo = TRUE)
x = c(1, 2)
```

```r
left <- alone
```

```{python}
#| eval: false
cars = data("cars")
x = cars
```

- A list

    ```{python}
    for i in each_of(x):
        show(i)
    cars = data("cars")
    show(nrow(cars))
    ```
"""


@pytest.fixture
def command(tmp_path, monkeypatch, capsys):
    monkeypatch.chdir(tmp_path)

    def run(verb, name, content, *options):
        Path(name).write_bytes(content if isinstance(content, bytes) else content.encode())
        return main([verb, name, *options]), *capsys.readouterr()

    return run


def test_port_prints_the_python(command):
    assert command("port", "a.R", "x <- 1") == (0, "from rlike import *\n\nx = 1\n", "")


def test_refusals_are_listed_and_fail_the_command(command):
    status, out, err = command("port", "a.R", "x <- 1\nmutate(d)\n\nggplot(d)")
    assert status == 1 and "x = 1" in out
    assert [line.split(": ")[0] for line in err.splitlines()] == ["a.R:2", "a.R:4"]


def test_output_is_overwritten_only_when_asked(command):
    assert command("port", "a.R", "x <- 1", "-o", "a.py")[0] == 0
    status, _, err = command("port", "a.R", "x <- 2", "-o", "a.py")
    assert status == 2 and "--force" in err and "x = 1" in Path("a.py").read_text()
    assert command("port", "a.R", "x <- 2", "-o", "a.py", "--force")[0] == 0
    assert "x = 2" in Path("a.py").read_text()


@pytest.mark.parametrize(
    ("name", "content", "words"),
    [
        ("a.R", "x <- 1\ny <- )", "a.R: R syntax, line 2, column 6"),
        ("a.Rmd", "text\n\n```{r}\ny <- )\n```\n", "line 4, column 6"),
        ("a.qmd", "text\n```{r}\ny <- 1\n", "starts on line 2 is never closed"),
        ("a.R", bytes(range(256)) * 4, "not UTF-8"),
    ],
    ids=["script", "page", "fence", "binary"],
)
def test_bad_input_writes_nothing(command, name, content, words):
    status, out, err = command("port", name, content, "-o", "a.py")
    assert (status, out) == (2, "") and words in err and not Path("a.py").exists()


def test_a_missing_file_is_named(tmp_path, capsys):
    assert main(["run", str(tmp_path / "absent.R")]) == 2
    assert "absent.R: No such file" in capsys.readouterr().err


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "cp1252"])
def test_the_usual_encodings_are_read(command, encoding):
    content = '# Données du café\r\nx <- "année"\r\nx\r\n'.encode(encoding)
    assert command("run", "a.R", content) == (0, '[1] "année"\n', "")


def test_run_prints_call_lines_and_stops_at_an_error(command):
    status, out, err = command(
        "run", "a.R", "my.cars <- cars\nlm(dist ~ speed, my.cars)\nc(1)[2]\n3"
    )
    assert "lm(formula = dist ~ speed, data = my.cars)" in out and "[1] 3" not in out
    assert status == 1 and "out of bounds" in err and "in: show(ix(c(1))[2])" in err


def test_a_page_keeps_all_but_its_r_code(command):
    assert command("port", "a.Rmd", PAGE) == (0, PORTED_PAGE, "")
    assert command("run", "a.qmd", PAGE) == (0, "[1] 1\n[1] 2\n[1] 50\n", "")


@pytest.mark.parametrize(
    ("heading", "lines"),
    [
        ("r my-plot, echo=F", ['#| label: "my-plot"', "#| echo: false"]),
        ("r results='asis', fig.cap='a: \"b\"'", [r'#| fig-cap: "a: \"b\""', '#| output: "asis"']),
        ("r message=FALSE, warning=FALSE, results='hold'", ["#| warning: false"]),
        ("r, fig.width=4.5", ["dev_new(width=4.5, height=5)"]),
        ("r cache=TRUE, echo=-1", ["# Chunk options that were left out: cache = TRUE, echo = -1"]),
        ("r echo=)", ["# Chunk options that were left out: echo=)"]),
    ],
)
def test_chunk_options_take_the_form_that_quarto_reads(command, heading, lines):
    status, out, _ = command("port", "a.Rmd", f"```{{r}}\n```\n```{{{heading}}}\nx <- 1\n```\n")
    assert (status, out.rpartition("{python}\n")[2].splitlines()) == (0, [*lines, "x = 1", "```"])


@pytest.mark.parametrize(
    "start", ["{r results='hide'}", "{r results=FALSE}", "{r}\n#| results: hide"]
)
def test_hidden_results_keep_their_plots(command, capsys, start):
    _, out, _ = command("port", "a.Rmd", f"```{start}\nsummary(cars)\nplot(cars)\n```\n")
    assert "output:" not in out
    scope = {}
    exec(out.removeprefix("```{python}").removesuffix("```\n"), scope)
    assert (capsys.readouterr().out, scope["current_axes"]().get_xlabel()) == ("", "speed")
    scope["graphics_off"]()


def test_knitr_settings_hold_for_later_chunks(command):
    setup = "```{r}\nknitr::opts_chunk$set(echo = FALSE, warning = TRUE)\n```\n"
    _, out, _ = command("port", "a.Rmd", setup + "```{r}\n1\n```\n```{r echo=T}\n2\n```\n")
    assert [x for x in out.splitlines() if "#|" in x] == ["#| echo: false", "#| echo: true"]


def test_inline_code_is_listed(command):
    status, out, err = command("port", "a.Rmd", "One\nand `r 1 + 1`.\n")
    assert (status, out) == (1, "One\nand `r 1 + 1`.\n") and err.startswith("a.Rmd:2: ")


def test_standard_input_is_ported_by_the_module():
    done = subprocess.run(
        [sys.executable, "-m", "rlike", "run", "-"],
        input=b"> sum(1:4)\n[1] 10\n",
        capture_output=True,
        cwd=Path(rlike.__file__).parents[1],
    )
    assert (done.returncode, done.stdout) == (0, b"[1] 10\n")
