"""`python -m rlike` is the `rlike` command."""

import sys

from rlike.porting.command import main

if __name__ == "__main__":
    sys.exit(main())
