import pytest
from hypothesis import given
from hypothesis import strategies as st

from rlike import RlikeError
from rlike.language.deparser import deparse
from rlike.language.parser import MAX_NESTING, MAX_SCRIPT_LENGTH, parse_expression, parse_script
from rlike.language.syntax import Apply, Constant, Name, call
from tests.language.r_code import programs, soups
from tests.porting.checks import check_round_trip
from tests.work import counted_lines


def prefix_form(node):
    """The tree with every call spelled out, and without the parentheses that only group."""
    if not isinstance(node, Apply):
        return "" if node is None else deparse(node)
    if node.head == "(":
        return prefix_form(node.operands[0])
    parts = [f"{name}=" * bool(name) + prefix_form(value) for name, value in node.arguments]
    return f"{node.head or prefix_form(node.function)}({' '.join(parts)})"


@pytest.mark.parametrize(
    ("source", "trees"),
    [
        ("a +\nb", ["+(a b)"]),
        ("a\n+ b", ["a", "+(b)"]),
        ("(a\n+ b)", ["+(a b)"]),
        ("f({a\n-b})", ["f({(a -(b)))"]),
        ("{if (a) b\n\nelse c}", ["{(if(a b c))"]),
        ("if (a) if (b) c else d", ["if(a if(b c d))"]),
        ("if (a)\n  b = 1", ["if(a =(b 1))"]),
        ("f <- function(x, n = 2) x + n; f", ["<-(f function(x= n=2 +(x n)))", "f"]),
        ("\\(x) x", ["function(x= x)"]),
        ("x[[a[1]]]", ["[[(x [(a 1))"]),
        ("f(a\n= 1)", ["f(a=1)"]),
        ("-2^2; -1:3; !a == b", ["-(^(2 2))", ":(-(1) 3)", "!(==(a b))"]),
        ("a |> f(x = _) -> b", ["->(|>(a f(x=`_`)) b)"]),
        ('r"-(a\\")b)-" # "', ['"a\\\\\\")b"']),
        ("?lm", ["help(lm)"]),
        ("for (i in x)\n{\nnext\n}", ["for(i x {(next()))"]),
    ],
)
def test_statements_end_and_group_as_in_r(source, trees):
    assert [prefix_form(node) for node in parse_script(source).statements] == trees


@pytest.mark.parametrize(
    ("source", "place"),
    [
        ("x <- 1\ny <- (2 + ]", "line 2, column 11"),
        ("if (a) b\nelse c", "line 2, column 1"),
        ("a b", "line 1, column 3"),
        ("f(1,\n2", "line 2, column 2"),
        ('x <- "open', "line 1, column 6"),
        ("function(x, x) 1", "line 1, column 13"),
        ('\n"\\U{110000}"', "line 2, column 1"),
        ("x <- 1\0", "line 1, column 7"),
    ],
)
def test_syntax_error_gives_line_and_column(source, place):
    with pytest.raises(RlikeError, match=place):
        parse_script(source)


@pytest.mark.parametrize("opening", ["(", "{", "f(", "x[", "-", "if (a) ", "function() ", "x <- "])
def test_nesting_is_limited(opening):
    with pytest.raises(RlikeError, match=f"nested more than {MAX_NESTING} deep"):
        parse_script(opening * 5000 + "1")


def work_to_refuse(source, words):
    with pytest.raises(RlikeError, match=words), counted_lines() as work:
        parse_script(source)
    return work.count


@pytest.mark.parametrize("piece", ["x", "r'(", '"\\', "%"])
def test_huge_input_is_refused_unread(piece):
    assert work_to_refuse(piece * (MAX_SCRIPT_LENGTH + 1), f"limit is {MAX_SCRIPT_LENGTH:,}") < 50


@pytest.mark.parametrize(
    ("piece", "place"), [("x", "line 2"), ("r'(", "line 1"), ('"\\', "line 1")]
)
def test_one_endless_token_is_scanned_once(piece, place):
    """To try again from each later character would take a time that grows with the square."""
    sizes = (10, MAX_SCRIPT_LENGTH // 4)
    short, long = (work_to_refuse(piece * n + "\n)", f"{place}, column 1:") for n in sizes)
    assert long == short


def test_many_tokens_take_a_few_steps_each():
    assert work_to_refuse("%" * 100_000 + "\n)", "line 1, column 1:") < 20 * 50_000


@pytest.mark.parametrize(
    "source",
    ["`::`(a, if (x) 1)", "`(`(x = repeat a)", "`function`(a = 1, a = 2, b)", "f((a = 1))"],
)
def test_syntax_that_is_called_like_a_function_deparses_to_valid_code(source):
    check_round_trip(source)


@given(programs | soups | st.text(max_size=30))
def test_any_text_parses_and_deparses_stably_or_is_refused(source):
    check_round_trip(source)


OPERATORS = st.sampled_from(["+", "-", "*", "/", "^", ":", "%in%", "==", "&", "|", "~", "<-", "="])
LEAVES = st.text(min_size=1, max_size=4).map(Name) | st.text(max_size=4).map(Constant)
TREES = st.recursive(
    LEAVES,
    lambda trees: st.builds(call, OPERATORS, trees, trees) | st.builds(call, st.just("f"), trees),
    max_leaves=8,
)


@given(TREES)
def test_deparsing_keeps_the_grouping_and_the_text_of_any_tree(tree):
    assert prefix_form(parse_expression(deparse(tree))) == prefix_form(tree)
