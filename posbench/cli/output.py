"""Printing for commands: results to standard output, everything else to standard error."""

import sys

from posbench.core.terminal import printable


def show(text: str) -> None:
    print(printable(text.rstrip("\n")))


def tell(text: str) -> None:
    print(printable(text), file=sys.stderr)
