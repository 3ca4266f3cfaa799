"""`equation`: the fitted equation, in text and typeset."""

import re
from collections.abc import Sequence
from typing import Any

import numpy as np

from rlike.base import rownames
from rlike.base.generics import coef
from rlike.errors import RlikeError
from rlike.formulas.design import INTERCEPT
from rlike.language.arguments import r_function
from rlike.models.lm.linear import LinearFit
from rlike.printing.markup import latex_name
from rlike.printing.text import CONSOLE_WIDTH
from rlike.values.atomic import label_texts
from rlike.values.checks import one_integer
from rlike.values.reading import read
from rlike.values.results import Result, also_a_method, list_items
from rlike.workflows.by_class import method_for
from rlike.workflows.reading.interpretation import number, signed_sum
from rlike.workflows.reading.scales import scale_of

# Each in text and in LaTeX, with a slot for its argument.
LINKS = {
    "logit": ("log({0} / (1 - {0}))", r"\log\frac{{{0}}}{{1 - {0}}}"),
    "probit": ("qnorm({0})", r"\Phi^{{-1}}({0})"),
    "cauchit": ("tan(pi * ({0} - 0.5))", r"\tan(\pi({0} - 0.5))"),
    "cloglog": ("log(-log(1 - {0}))", r"\log(-\log(1 - {0}))"),
    "identity": ("{0}", "{0}"),
    "log": ("log({0})", r"\log({0})"),
    "sqrt": ("sqrt({0})", r"\sqrt{{{0}}}"),
    "inverse": ("1 / {0}", "1 / {0}"),
    "1/mu^2": ("1 / {0}^2", "1 / {0}^2"),
}
INVERSE_LINKS = {
    "logit": ("1 / (1 + exp(-({0})))", r"\frac{{1}}{{1 + \exp(-({0}))}}"),
    "probit": ("pnorm({0})", r"\Phi({0})"),
    "cauchit": ("0.5 + atan({0}) / pi", r"0.5 + \arctan({0}) / \pi"),
    "cloglog": ("1 - exp(-exp({0}))", r"1 - \exp(-\exp({0}))"),
    "log": ("exp({0})", r"\exp({0})"),
    "sqrt": ("({0})^2", "({0})^2"),
    "inverse": ("1 / ({0})", "1 / ({0})"),
    "1/mu^2": ("1 / sqrt({0})", r"1 / \sqrt{{{0}}}"),
}
_TERMS_PER_TYPESET_LINE = 4
Terms = Sequence[tuple[float, str]]
"""Coefficients, each with the name that it multiplies: "" for the constant."""


class Equation(Result):
    """`lines` holds the text, and `latex` what a notebook typesets."""

    r_class = ("equation",)

    def __init__(self, lines: list[str], typeset: list[str]) -> None:
        self.lines = lines
        self.latex = "\\begin{aligned}\n" + " \\\\\n".join(typeset) + "\n\\end{aligned}"

    def printed(self, digits: int | None = None) -> list[str]:
        wrapped = []
        for line in self.lines:
            first, *pieces = re.split(r" (?=[-+] \d)", line)
            wrapped.append(first)
            for piece in pieces:
                if len(wrapped[-1]) + len(piece) >= CONSOLE_WIDTH:
                    wrapped.append("   ")
                wrapped[-1] += f" {piece}"
        return wrapped

    def _repr_latex_(self) -> str:
        return f"$$\n{self.latex}\n$$"


def _sums(terms: Terms, digits: Any) -> tuple[str, str]:
    """The sum in text and in LaTeX. A coefficient of None stands for an offset's 1."""
    count = one_integer(digits, "digits", 1, 15)
    written = [("" if value is None else number(value, count), name) for value, name in terms]
    typeset = [
        (
            re.sub(r"e([-+])0*(\d+)", r" \\times 10^{\1\2}", value).replace("{+", "{"),
            name and latex_name(name),
        )
        for value, name in written
    ]
    return signed_sum(written), signed_sum(typeset, r"\,")


def _broken(typeset: str) -> str:
    pieces = re.split(r" (?=[-+] )", typeset)
    starts = range(0, len(pieces), _TERMS_PER_TYPESET_LINE)
    return " \\\\\n&\\quad ".join(
        " ".join(pieces[at : at + _TERMS_PER_TYPESET_LINE]) for at in starts
    )


def _on_link_scale(terms: Terms, link: str, response: str, event: str, digits: Any) -> Equation:
    text, typeset = _sums(terms, digits)
    if event:
        symbol = "p", r"\hat{p}"
    elif link == "identity":
        symbol = f"predicted {response}", rf"\widehat{{{latex_name(response)}}}"
    else:
        symbol = "mu", r"\hat{\mu}"
    lines = [f"{LINKS[link][0].format(symbol[0])} = {text}"]
    latex = [f"{LINKS[link][1].format(symbol[1])} &= {_broken(typeset)}"]
    if link != "identity":
        is_short = len(terms) <= _TERMS_PER_TYPESET_LINE
        lines.append(f"{symbol[0]} = {INVERSE_LINKS[link][0].format(text)}")
        latex = latex if is_short else [latex[0].replace("&=", r"= \eta &=", 1)]
        latex.append(
            f"{symbol[1]} &= " + INVERSE_LINKS[link][1].format(typeset if is_short else r"\eta")
        )
    if event or link != "identity":
        meaning = f"the probability of {event}" if event else f"the mean of {response}"
        lines.append(f"where {symbol[0]} is {meaning}")
        latex.append(rf"&\text{{where }} {symbol[1]} \text{{ is }} {latex_name(meaning)}")
    return Equation(lines, latex)


@r_function
def linear_equation(fit: LinearFit, digits: int = 4) -> Equation:
    names, scale = fit.coding.column_names, scale_of(fit)
    terms: list[Any] = [
        (fit.estimates[at], names[at] * bool(fit.coding.assign[at])) for at in fit.solution.kept
    ]
    terms += [
        (None, fit.model_terms.variables[at].code[len("offset(") : -1].join("()"))
        for at in fit.model_terms.offsets
    ]
    if fit.blueprint.offset_code or fit.blueprint.has_fixed_offset:
        terms.append((None, f"({fit.blueprint.offset_code or 'offset'})"))
    return _on_link_scale(terms, scale.link, scale.response, scale.event, digits)


@r_function
def penalised_equation(fit: Any, s: Any = None, digits: int = 4) -> Equation:
    path = fit.glmnet_fit if "cv.glmnet" in fit.r_class else fit
    chosen = coef(fit) if s is None else coef(fit, s=s)
    if list_items(chosen) is not None:
        raise RlikeError("a multinomial fit has an equation for each class: see coef(fit, s=)")
    column = read(chosen).as_matrix()
    if column.values.shape[1] != 1:
        raise RlikeError("a path has an equation for each lambda: choose one with s=")
    names = [name * (name != INTERCEPT) for name in label_texts(rownames(column))]
    terms: list[Any] = [(value, name) for value, name in zip(column.values[:, 0], names) if value]
    terms += [(None, "offset")] * bool(path.offset)
    link = {"lognet": "logit", "fishnet": "log"}.get(path.r_class[0], "identity")
    response = path.call.arguments.get("y", "y")
    event = f"{response} = {path.classnames[1]}" if link == "logit" else ""
    return _on_link_scale(terms, link, response, event, digits)


@r_function
def discriminant_equation(fit: Any, digits: int = 4) -> Equation:
    if len(fit.prior) != 2:
        raise RlikeError(f"an lda boundary needs two classes, but this fit has {len(fit.prior)}")
    scaling, prior = read(fit.scaling).as_matrix(), np.asarray(fit.prior)
    direction = scaling.values[:, 0]
    first, second = np.asarray(fit.means) @ direction
    constant = np.log(prior[1] / prior[0]) - (second**2 - first**2) / 2
    own = scaling.names_of(0)
    names = [f"x{at + 1}" for at in range(len(direction))] if own is None else label_texts(own)
    text, typeset = _sums([(constant, ""), *zip((second - first) * direction, names)], digits)
    side = "the left side is the log-odds of {1} against {0}".format(*label_texts(fit.prior.index))
    return Equation(
        [f"{text} = 0", f"where {side}"],
        [f"&{_broken(typeset)} = 0", f"&{latex_name('where ' + side)}"],
    )


_METHODS: dict[str, Any] = {"lm": linear_equation, "lda": discriminant_equation}
_METHODS |= {"glmnet": penalised_equation, "cv.glmnet": penalised_equation}


@also_a_method
@r_function
def equation(fit: Any, *args: Any, **options: Any) -> Equation:
    """The fitted equation, as text and typeset in a notebook. It has no R counterpart.

    Args:
        fit: An lm, glm, glmnet or cv_glmnet fit, or an lda of two classes for its boundary.
        options: `digits`, the significant digits; and for glmnet `s`, the lambda.

    >>> equation(lm("dist ~ speed", data("cars")))
    predicted dist = -17.58 + 3.932 * speed
    """
    return method_for("equation", fit, _METHODS)(fit, *args, **options)
