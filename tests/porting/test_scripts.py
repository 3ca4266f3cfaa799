import ast
import re
from pathlib import Path

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

import rlike
from rlike import RlikeError, port
from rlike.formulas.evaluator import Fitting
from rlike.formulas.lookup import Columns, Outside
from rlike.language.parser import MAX_SCRIPT_LENGTH, parse_expression
from rlike.porting.draws import DRAWING
from rlike.porting.library import find_function, public_objects
from rlike.porting.scripts import port_script
from rlike.printing.text import quoted
from rlike.values.reading import read
from tests.language.r_code import programs, soups
from tests.porting.checks import body_of, check_port, long_script, output_of
from tests.work import counted_lines


@pytest.mark.parametrize(
    ("r_code", "python"),
    [
        ("x[-1]", "show(ix(x)[-1])"),
        ("y <- m[-i, 1:3, drop = FALSE]", "y = ix(m, drop=False)[-i, 1:3]"),
        ("g <- 10^seq(2, -2, length = 5)", "g = 10 ** seq(2, -2, length_out=5)"),
        ("set.seed(1)", "set_seed(1)"),
        ("print(x, digits = 3)", "show(x, digits=3)"),
        ("f <- glm(y ~ x, d, family = binomial)", 'f = glm("y ~ x", data=d, family=binomial)'),
        ("f <- lm(y ~ x, d, subset = a < 5)", 'f = lm("y ~ x", d, subset="a < 5")'),
        ("m <- cbind(OR = a, b)", 'm = cbind({"OR": a}, b)'),
        ("colnames(x) <- v", "x = set_colnames(x, v)"),
        ("k <- x %in% y", "k = is_element(x, y)"),
        ("s <- sapply(x, function(v) v^2)", "s = sapply(x, lambda v: v ** 2)"),
        ("e <- rep(0, 3); e[i] <- 2", "e = rep(0, 3)\nix(e)[i] = 2"),
        ("e <- c(); e[i] <- 2", "e = c()\ne = replace(e, i, 2)"),
        ("b <- MASS::Boston", 'b = data("Boston", package="MASS")'),
        ("lambda <- 2; a.b <- a_b", "lambda_ = 2\na_b_ = a_b"),
        ("plot(x); invisible(f <- 1)", "plot(x)\nf = 1"),
    ],
)
def test_line_is_ported_by_the_rules(r_code, python):
    assert body_of(r_code) == python


@pytest.mark.parametrize(
    ("r_code", "test"),
    [
        ("for (i in 1:9) if (i %% 2 == 0) 1", "if i % 2 == 0:"),
        ("n <- 0; while (n < length(x)) n <- n + 1", "while n < length(x):"),
        ("f <- function(n) if (n <= 1) 1 else n * f(n - 1); f(5)", "if n <= 1:"),
        ("if (v[2] > 1 && mean(v) < 2) 1", "if ix(v)[2] > 1 and mean(v) < 2:"),
        ("f <- function(n) if (n <= 1) 1; f(5); f(x)", "if ix(n) <= 1:"),
        ("f <- function(n) if (n <= 1) 1; f(5); sapply(x, f)", "if ix(n) <= 1:"),
        ("a <- 1; b <- a; a <- log(b); if (b > 1) 1", "if ix(b) > 1:"),
    ],
)
def test_a_comparison_stays_pythons_where_no_na_can_slip_through(r_code, test):
    assert test in body_of(r_code)


@pytest.mark.parametrize(
    "test",
    [
        *("x", "!x", "x > 1", "x == x", "x + 1", "TRUE && x", "x || FALSE", "Inf - Inf > 0"),
        *("v[2] == 1", "v[2] == v[2]", "c(a = NA)['a'] < 1", "c('a', NA)[2] == 'a'", "v[2:2] > 0"),
        *("any(v > 5)", "all(v > 0)", "cor(v, v)", "prod(v)", "airquality[5, 'Ozone'] > 1"),
        *(f"{name}(v) > 0" for name in ("mean", "median", "sd", "sum", "min", "max", "var")),
    ],
)
def test_na_in_a_condition_stops(test):
    output = output_of(f"x <- NA; v <- c(1, NA, 3); if ({test}) 1 else 2")
    assert output.startswith("Error: missing value where TRUE/FALSE needed")


def test_every_part_of_rlike_that_draws_is_known_to_the_porter():
    def part(module):
        return ".".join(module.split(".")[:3])

    root = Path(rlike.__file__).parent
    files = (x for x in root.glob("[bmw]*/**/*.py") if x.name != "__init__.py")
    uses_stream = re.compile(r"numerics(\.| import .*)(stream|draws|sampling)\b")
    drawing = (x for x in files if uses_stream.search(x.read_text(encoding="utf-8")))
    parts = {part(".".join(x.relative_to(root.parent).with_suffix("").parts)) for x in drawing}
    assert parts <= {part(find_function(name).function.__module__) for name in DRAWING}


def test_comments_and_blank_lines_stay_in_place():
    r_code = "# a\nx <- 1  # b\n\n\nfor (i in 1:2) {\n  # c\n  x <- c(x, # d\n  i)\n  # e\n}\n# f\n"
    python = (
        "# a\nx = 1  # b\n\nfor i in seq(1, 2):\n    # c\n    # d\n    x = c(x, i)\n    # e\n# f"
    )
    assert body_of(r_code) == python


def test_transcript_loses_its_prompts_and_keeps_its_output_as_comments():
    assert body_of("> x <- c(1,\r\n+ 2)\r\n> x\r\n[1] 1 2\r\n+ odd\r\n") == (
        "x = c(1, 2)\nshow(x)\n# [1] 1 2\n# + odd"
    )


@pytest.mark.parametrize(
    ("r_code", "words"),
    [
        ("d %>% filter(x > 1)", "filter()"),
        ("ggplot(d, aes(x)) + geom_point()", "plotnine"),
        ("read_csv('a.csv')", "read.csv()"),
        ("dplyr::union(a, b)", "union()"),
        ("Mean(x)", "Did you mean 'mean'?"),
        ("lm(y ~ x, dta = d)", "no argument 'dta'"),
        ("lm(y ~ s(x))", '"s"'),
        ("options(digits = 3)", "digits="),
        ("data(volcano)", "volcano"),
        ("library(ISLR); data(Credit)", "Credit"),
        ("class(x) <- 'mine'", "class(x) <- value"),
        ("c(a, recursive = TRUE)", "recursive"),
        ("tryCatch(f(), error = function(e) NA)", "except RlikeError"),
        ("f <- function(x, n = length(x)) { x <- x[-1]; n }", "default of 'n'"),
        ("attach(cars); for (i in 1:2) speed <- speed + 1", "before the loop"),
        ("f <- function(x) rnorm(1) + x; f(runif(1))", "random numbers for 'x'"),
        ("f <- function(a, b) b - a; f(runif(1), rnorm(1))", "random numbers for 'a'"),
        ("g <- function() rnorm(1); f <- function(x) g() + x; f(g())", "random numbers for 'x'"),
        ("g <- function(y) rt(1, 3) + y; f <- function(x) g(x); f(runif(1))", "numbers for 'x'"),
        ("f <- function(x) c(kmeans(cars, 2)$iter, x); f(runif(1))", "random numbers for 'x'"),
        ("f <- function(g, x) g(1) + x; f(rnorm, runif(1))", "random numbers for 'x'"),
        ("f <- function(x = rnorm(1)) runif(1) + x; f()", "random numbers for 'x'"),
        ("f <- function(use, x) if (use) x else 0; f(FALSE, rnorm(1))", "numbers for 'x'"),
        ("f <- function(a, b) cor(a, b); f(rnorm(3), runif(3))", "random numbers for 'a'"),
        ("sapply(1:2, function(i, m) rnorm(1) + m, m = runif(1))", "sapply() hands on"),
        ("names(loess(dist ~ speed, cars))", "inner parts"),
        ("terms(y ~ x)", "term.labels"),
        ("str(model.frame(dist ~ speed, cars))", "R code"),
        ("f <- function(d) y ~ poly(x, d)", "outlive"),
        ("train <- sample(9); train(y ~ x)", "train()"),
        ("+".join(["x"] * 5000), "deep"),
        ("for (i in x) " * 16 + "1", "loops"),
    ],
    ids=lambda text: text[:30],
)
def test_what_cannot_be_ported_is_refused_by_name(r_code, words):
    (refusal,) = port_script(f"x <- 1\n{r_code}").refusals
    assert refusal.line == 2 and words in refusal.reason
    assert "# NOT PORTED: " in port(r_code)
    check_port(r_code)


@pytest.mark.parametrize(
    ("r_code", "words"),
    [
        ("sapply(1:2, function(i) list(a = i, b = 2))", "matrix of lists"),
        ("rbind(list(1.5, 'x'), list(2, 'y'))", "matrix of lists"),
        ("apply(diag(2), 1:2, function(v) seq_len(v + 1))", "matrix of lists"),
        ("with(mtcars, tapply(mpg, list(am, vs), range))", "matrix of lists"),
        ("str(lm(dist ~ speed, cars))", "inner parts of R's formula"),
        ("attr(terms(y ~ x), 'factors')", "attribute 'factors'"),
        ("binomial()$linkinv", "R code"),
        ("f <- function(loud = NULL) if (loud) 1; f()", "length zero"),
        ("a <- 'x'; a + a", "non-numeric argument"),
        ("stepAIC(lm(dist ~ speed, cars), test = 'Chisq')", "error variance"),
    ],
)
def test_what_would_print_otherwise_than_in_r_stops(r_code, words):
    output = output_of(r_code)
    assert output.startswith("Error: ") and words in output


def test_refused_statement_raises_only_when_it_is_reached():
    r_code = "f <- function(x) {\n  if (x > 1) frobnicate(x)\n  x\n}\nf(1)\nf(2)\nf(1)"
    assert output_of(r_code).splitlines() == [
        "[1] 1",
        "Error: line 2 of the R code was not ported: rlike has no frobnicate().",
    ]


@pytest.mark.parametrize(
    "r_code",
    [
        "if (FALSE) exec <- function(x) 1\nexec('1')",
        "sapply('1', eval); y <- open; ..import..('os')",
        "x$..class..$..init..; x$`__class__`",
        "`a = 1; import os` <- 2; c(`b=open(1),c` = 1); plot(x, `d=exit(),e` = 1)",
        "`%+%` <- function(a, b) a; 1 %+% 2; 1:3 %>% { . * 2 }",
        "ﬁ <- 1; fi <- 2",
    ],
)
def test_r_names_reach_nothing_of_pythons(r_code):
    check_port(r_code)


@pytest.mark.parametrize(
    "r_code", ["f <- function() { n <- unknown(); function() n <<- 1 }", "cars %>% { . - . }"]
)
def test_awkward_script_still_gives_valid_python(r_code):
    check_port(r_code)


def test_a_variable_that_one_branch_sets_is_otherwise_the_scripts_own():
    r_code = "v <- rep(0, 2)\nf <- function(k) { if (k) v <- rep(5, 2); v[1] <- 1; v }\n"
    assert output_of(f"{r_code}f(FALSE); f(TRUE); v") == "[1] 1 0\n[1] 1 5\n[1] 0 0\n"


def test_the_scripts_frames_compute_by_position_inside_a_function():
    r_code = "d <- cars; d <- d[1, ]; e <- cars[2, ]\nf <- function() { e <- e - d; sum(e) }\nf()"
    assert output_of(r_code) == "[1] 8\n"


def test_a_frame_computes_by_position_however_far_it_is_handed_down():
    steps = "".join(f"f{n + 1} <- function(a, b) f{n}(a, b)\n" for n in range(8))
    r_code = f"f0 <- function(a, b) sum(a - b)\n{steps}f8(cars[2, ], cars[1, ])"
    assert output_of(r_code) == "[1] 8\n"


@given(st.text(st.characters(exclude_characters="\0", exclude_categories=["Cs"]), max_size=20))
def test_text_stays_text(text):
    one_line = text.replace("\n", "").replace("\r", "")
    code = port(f"#{one_line}\nx <- {quoted(text)} #{one_line}\nunknown({quoted(text)})")
    _, assignment, refusal = ast.parse(code.encode()).body
    assert assignment.value.value == text and isinstance(refusal, ast.Raise)


def test_a_comment_cannot_set_the_files_encoding():
    assert len(ast.parse(port("# coding: utf-7\n# +AAo-x=1").encode()).body) == 1


@given(programs | soups)
def test_any_script_gives_valid_python_or_a_syntax_error(source):
    check_port(source)


OPERATORS = st.sampled_from(["+", "-", "*", "/", "%%", "%/%", "<", "==", "&", "|", "^"])
OPERANDS = st.sampled_from(["v", "w", "-v", "!w", "d$n", "(v - 1)", "c(2)"])


@given(st.lists(st.tuples(OPERANDS, OPERATORS), min_size=1, max_size=5), OPERANDS)
def test_operators_group_as_the_formula_evaluator_groups_them(steps, last):
    code = " ".join(f"{operand} {operator}" for operand, operator in steps) + f" {last} + 0 * v"
    start = "v <- c(1, 2, 3); w <- c(2, NA, 0); d <- data.frame(n = c(0, 1, NA))\n"
    scope = {}
    exec(port(f"{start}ported <- {code}"), scope)
    evaluator = Fitting(Columns({name: scope[name] for name in "vwd"}), Outside({}))
    evaluated = evaluator.value(parse_expression(code))
    np.testing.assert_array_equal(read(scope["ported"]).values, evaluated.values)


def test_input_is_checked():
    with pytest.raises(RlikeError, match="must be a string, not a bytes"):
        port(b"x")
    with pytest.raises(RlikeError, match=f"limit is {MAX_SCRIPT_LENGTH:,}"):
        port("#" * (MAX_SCRIPT_LENGTH + 1))
    assert port("") == "from rlike import *\n"


def test_the_work_of_porting_is_small_and_grows_with_the_script():
    def work_for(line_count):
        with counted_lines() as work:
            assert not port_script(long_script(line_count)).refusals
        return work.count

    work_for(5)  # The first port reads rlike's signatures.
    short, long = work_for(250), work_for(1000)
    assert long < 4.2 * short
    assert long < 1000 * 10_000


def test_the_porter_knows_every_public_name():
    assert {*rlike.__all__} - {*public_objects()} == {"RlikeError", "RlikeWarning", "port"}
