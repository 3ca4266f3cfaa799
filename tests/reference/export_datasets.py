"""Exports the shipped data sets from R: python -m tests.reference.export_datasets"""

import json
import lzma

from rlike.datasets.catalogue import CATALOGUE, file_of
from tests.reference.r import HERE, run_r

PARSERS = {"double": float.fromhex, "integer": int, "character": str}
PARSERS["factor"] = lambda code: int(code) - 1


def export():
    wanted = [(package, name) for package, names in CATALOGUE.items() for name in names]
    lines = run_r(HERE / "export_datasets.R", *("::".join(pair) for pair in wanted)).splitlines()
    for (package, name), line in zip(wanted, lines, strict=True):
        stored = json.loads(line)
        for column in stored["columns"].values():
            parse = PARSERS[column["kind"]]
            column["values"] = [None if text is None else parse(text) for text in column["values"]]
        # Python writes the shortest digits that read back as the same double.
        text = json.dumps(stored, separators=(",", ":"))
        file_of(package, name).write_bytes(lzma.compress(text.encode()))


if __name__ == "__main__":
    export()
