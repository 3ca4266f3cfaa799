"""Tables of random types, names and quoting, through each reader."""

import json

from tests.reference.compare import compare_with_r

NAMES = ["x", "y", "x", "a b", "2024", "rate (%)", "if", "_u", ".5", "é", "m²", "a.b", "NA", "x.1"]
POOLS = [
    ["1", "-20", "007", "+3", "NA", ""],
    ["1.5", "2", "1e3", "-.25", "Inf", "0.000000000000000000012345", "NA", ""],
    ["3000000000", "1", "?"],
    ["T", "FALSE", "NA", "", "TRUE"],
    ["true", "False", "T"],
    ["None", "null", "N/A", "a b", "", "NA", "it's", "ü", "x,y", "p;q", 'say "hi"', "#1", "1"],
    ["NA", ""],
    ["two\nlines", " padded ", "z"],
]
READERS = {"read.csv": ",", "read.csv2": ";", "read.delim": "\t", "read.table": "  "}
OPTIONS = [
    "stringsAsFactors = TRUE", "check.names = FALSE", 'na.strings = c("?", "")', "nrows = 2",
    'na.strings = "1"', 'colClasses = "character"', "strip.white = TRUE", "row.names = 1",
]  # fmt: skip


def written(field, reader, always):
    marks = (READERS[reader][0], '"', "\n") + ("'", "#") * (reader == "read.table")
    if always or any(mark in field for mark in marks) or (not field and reader == "read.table"):
        return '"' + field.replace('"', '\\"' if reader == "read.table" else '""') + '"'
    return field


def scripts(rng):
    reader, always = rng.choice(list(READERS)), rng.random() < 0.2
    pools = [rng.choice(POOLS) for _ in range(rng.randint(1, 4))]
    rows = [["id", *(rng.choice(NAMES) for _ in pools)]]
    rows += [[f"r{at}", *map(rng.choice, pools)] for at in range(rng.randint(1, 8))]
    if reader == "read.csv2":
        rows[1:] = [[field.replace(".", ",") for field in row] for row in rows[1:]]
    lines = [READERS[reader].join(written(field, reader, always) for field in row) for row in rows]
    text = json.dumps("\n".join(lines), ensure_ascii=False)
    options = ", ".join(
        ["header = TRUE", *rng.sample(OPTIONS[:5], 1), *rng.sample(OPTIONS[5:], rng.randint(0, 1))]
    )
    port = f"{options.replace('.', '_').replace('TRUE', 'True').replace('FALSE', 'False')}"
    return (
        f"d <- {reader}(text = {text}, {options})\nd\nstr(d)",
        f"d = {reader.replace('.', '_')}(text={text}, {port})\nd\nstr_(d)",
    )


if __name__ == "__main__":
    compare_with_r(scripts, 1000)
