"""Random R code for property tests: well-formed programs, and soups of tokens."""

from hypothesis import strategies as st

NAMES = ["x", "y", "f", "a.b", "a_b", "c", "t", "data", "lambda", "T", "pi", "cars", "dist", "..."]
NAMES += ["`odd name`", "`if`", "`+`", "exec", "..import..", ".", "ix", "show", "None", "ﬁ", "é"]
FUNCTIONS = ["c", "f", "mean", "lm", "list", "print", "return", "with", "subset", "switch", "rm"]
FUNCTIONS += ["sapply", "replicate", "attach", "detach", "data", "library", "invisible", "names"]
FUNCTIONS += ["stop", "is.null", "missing", "suppressWarnings", "transform", "cbind", "rep", "abs"]
FUNCTIONS += ["data.frame", "local", "curve", "plot", "base::c", "exec", "`(`", "`[`", "`{`", "`$`"]
FUNCTIONS += ["`for`", "`function`", "`<-`", "`~`", "`::`", "`[[`", "`-`", "`!`", "predict", "I"]
CONSTANTS = ["1", "2.5", "1e5", "3L", "0", "TRUE", "NULL", "NA", "Inf", '"a"', "'\\''", '"\\n\\""']
OPERATORS = ["+", "-", "*", "/", "^", ":", "%%", "%in%", "%*%", "<", "==", "&", "||", "~", "|>"]
OPERATORS += ["<-", "<<-", "->", "=", "%>%"]
PUNCTUATION = ["(", ")", "[", "]", "[[", "{", "}", ",", ";", "\n", "$", "@", "::", "!", "?", "\\"]
WORDS = ["if", "else", "for", "in", "while", "repeat", "function", "break", "next", "_", "# c\n"]
TOKENS = [*NAMES, *FUNCTIONS, *CONSTANTS, *OPERATORS, *PUNCTUATION, *WORDS, '"', "r'(", "1i", "%"]
FORMS = [
    "({})", "-{}", "!{}", "~{}", "{}$x", "{}$`a b`", "{}[{}]", "{}[{}, ]", "{}[[{}]]", "x <- {}",
    "x[{}] <- {}", "x$y <- {}", "names(x)[{}] <- {}", "f <- function(x, y = {}) {}", "\\(...) {}",
    "if ({}) {}", "if ({}) {} else {}", "for (x in {}) {}", "while ({}) {}", "repeat {}", "break",
    "{{{}; {}}}", "{{\n{} # note\n{}\n}}", "{{}}",
]  # fmt: skip


def expression(rng, depth=4):
    if depth == 0 or rng.random() < 0.15:
        return rng.choice(NAMES + CONSTANTS)
    choice = rng.random()
    if choice < 0.35:
        labels = [rng.choice(["", "", "", "x = ", "data = "]) for _ in range(rng.randint(0, 3))]
        arguments = (label + expression(rng, depth - 1) for label in labels)
        return f"{rng.choice(FUNCTIONS)}({', '.join(arguments)})"
    form = f"({{}} {rng.choice(OPERATORS)} {{}})" if choice < 0.55 else rng.choice(FORMS)
    form = form[1:-1] if choice < 0.5 and " = " not in form else form
    return form.format(*(expression(rng, depth - 1) for _ in range(4)))


def program(rng):
    return "\n".join(expression(rng) for _ in range(rng.randint(1, 4)))


def soup(rng):
    return "".join(rng.choice(TOKENS) + rng.choice(["", " "]) for _ in range(rng.randint(1, 14)))


_GENERATORS = st.randoms(use_true_random=True)
programs, soups = _GENERATORS.map(program), _GENERATORS.map(soup)
