"""Run queensbench from a clone. Installed, the same program is `queensbench`."""

import sys

if sys.version_info < (3, 11):  # noqa: UP036
    sys.exit("queensbench needs Python 3.11 or later")

from queensbench.cli.main import main

if __name__ == "__main__":
    sys.exit(main())
