"""Runs R scripts statement by statement, in R and through the porter, and compares the output.

python -m tests.differential.porter lab.R ...          any scripts
python -m tests.differential.porter --examples lm ...  help pages' examples; with no name, all

A statement agrees, is refused, fails with an error, or differs. Only the last is silent.
Statements that R itself cannot run are not counted.
"""

import argparse
import ast
import contextlib
import io
import json
import os
import tempfile
import warnings
from collections import Counter
from pathlib import Path

from rlike.errors import RlikeError, RlikeWarning
from rlike.language.parser import parse_script
from rlike.porting.library import r_names
from rlike.porting.scripts import port_chunks
from tests.reference.cases import tidy_lines
from tests.reference.console import reset_session
from tests.reference.r import r_outputs

PACKAGES = ["stats", "base", "utils", "graphics", "MASS", "boot", "class", "cluster", "splines"]
PACKAGES += ["glmnet", "leaps", "pls", "tree", "randomForest", "gbm", "nnet", "e1071", "mclust"]
SEPARATOR = "\n--8<--\n"
EACH_STATEMENT = """
local(for (.code in c({statements})) {{
  tryCatch(
    {{ .result <- withVisible(eval(parse(text = .code), globalenv()))
       if (.result$visible) print(.result$value) }},
    error = function(e) cat("Error: R cannot run this"))
  cat({separator})
}})
"""
EXAMPLES = """
for (package in c({packages})) for (page in tools::Rd_db(package)) {{
  topics <- intersect(tools:::.Rd_get_metadata(page, "alias"), c({topics}))
  file <- tempfile()
  if (length(topics)) tools::Rd2ex(page, file, commentDonttest = TRUE)
  start <- sprintf("library(%s); set.seed(1)", package)
  if (file.exists(file)) cat(topics[1], start, readLines(file), {separator}, sep = "\\n")
}}
"""


def r_strings(texts):
    return ", ".join(json.dumps(text, ensure_ascii=False) for text in texts)


def help_examples(topics):
    names = {"packages": r_strings(PACKAGES), "topics": r_strings(topics or r_names())}
    (text,) = r_outputs([EXAMPLES.format(separator=r_strings([SEPARATOR]), **names)])
    pages = (page.strip().partition("\n") for page in text.split(SEPARATOR))
    return {topic: code + "\n" for topic, _, code in pages if code}


def statement_spans(source):
    script = parse_script(source)
    return [script.spans[node] for node in script.statements]


def r_results(sources):
    separator = r_strings([SEPARATOR])
    scripts = [
        EACH_STATEMENT.format(
            statements=r_strings(source[a:b] for a, b in statement_spans(source)),
            separator=separator,
        )
        for source in sources
    ]
    return [output.split(SEPARATOR) for output in r_outputs(scripts)]


def python_results(source):
    """What each statement printed, and the error that it ended with."""
    ported = port_chunks(source, statement_spans(source))
    scope, results = {"__name__": "__main__"}, []
    with tempfile.TemporaryDirectory() as folder, contextlib.chdir(folder):
        for number, code in enumerate([ported.header, *ported.chunks]):
            path, output, problem = Path(folder, f"{number}.py"), io.StringIO(), ""
            path.write_text(code, encoding="utf-8")
            with contextlib.redirect_stdout(output), warnings.catch_warnings():
                warnings.simplefilter("always", RlikeWarning)
                warnings.showwarning = lambda text, *_, **__: print("Warning:", *str(text).split())
                try:
                    exec(compile(ast.parse(code), path, "exec"), scope)
                except Exception as error:
                    kind = "" if isinstance(error, RlikeError) else f"{type(error).__name__}: "
                    problem = f"{kind}{error}"
            results.append((output.getvalue(), problem))
        reset_session()
    return results[1:]


def compare(name, source, wanted, shown):
    counts, is_sound = Counter(), True
    for (start, end), r_output, (output, problem) in zip(
        statement_spans(source), wanted, python_results(source)
    ):
        if "Error: R cannot run this" in r_output:
            continue
        if problem:
            verdict = "refused" if "was not ported" in problem else "fails"
        else:
            verdict = "agrees" if tidy_lines(output) == tidy_lines(r_output) else "differs"
        # A real run would have stopped at the first error.
        verdict += "" if is_sound or verdict in ("agrees", "refused") else " after an error"
        is_sound &= not problem or not any(x in source[start:end] for x in ("<-", "set.", "data("))
        counts[verdict] += 1
        if verdict in shown:
            print(f"== {name}: {verdict}: {' '.join(source[start:end].split())[:150]}")
            pairs = zip([*tidy_lines(r_output), ""], [*tidy_lines(output), ""])
            first = next((f"R:  {a}\n   py: {b}" for a, b in pairs if a != b), "")
            print("  ", problem.rpartition("not ported: ")[2][:200] or first, flush=True)
    return counts


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("names", nargs="*")
    parser.add_argument("--examples", action="store_true")
    parser.add_argument("--show", default="differs,fails,refused")
    options = parser.parse_args()
    os.environ["MPLBACKEND"] = "Agg"
    if options.examples:
        sources = help_examples(options.names)
    else:
        sources = {name: Path(name).read_text(encoding="utf-8") for name in options.names}
    counts = Counter()
    for (name, source), wanted in zip(sources.items(), r_results(sources.values())):
        counts += compare(Path(name).name, source, wanted, options.show.split(","))
    print(f"{counts.total()} statements:", ", ".join(f"{n} {k}" for k, n in counts.most_common()))
    raise SystemExit(bool(counts["differs"]))


if __name__ == "__main__":
    main()
