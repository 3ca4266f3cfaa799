"""R expressions: their parser and deparser, `Call:` lines, and argument matching."""
