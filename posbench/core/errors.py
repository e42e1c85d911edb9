"""The two errors that users meet. Anything else that escapes is a bug in posbench."""

import difflib
from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from os import PathLike

_MOST_CHOICES_LISTED = 30


class InputError(Exception):
    """A file, option or name that cannot be used. The command line exits with status 2."""

    def __init__(
        self, message: str, path: str | PathLike[str] | None = None, line: int | None = None
    ) -> None:
        super().__init__(message, path, line)
        self.message, self.path, self.line = message, path, line

    def __str__(self) -> str:
        if self.path is None:
            return self.message
        place = f"{self.path}:{self.line}" if self.line else self.path
        return f"{place}: {self.message}"


class TaggerError(Exception):
    """A tagger could not do its job. The command line exits with status 1."""


@contextmanager
def blaming(part: str) -> Iterator[None]:
    """Report a fault in a plugin's metric, kind or format as that plugin's, not as a traceback."""
    try:
        yield
    except InputError:
        raise
    except Exception as error:
        raise InputError(f"{part} is broken: {type(error).__name__}: {error}") from error


def did_you_mean(name: str, choices: Iterable[str]) -> str:
    """A sentence that names the closest valid choice, or else all of them."""
    by_lower_case = {choice.lower(): choice for choice in choices}
    if close := difflib.get_close_matches(name.lower(), by_lower_case, n=1):
        return f"Did you mean '{by_lower_case[close[0]]}'?"
    listed = sorted(by_lower_case.values())
    if not listed:
        return "There is none to choose from."
    more = ", …" if len(listed) > _MOST_CHOICES_LISTED else "."
    return f"Choose from: {', '.join(listed[:_MOST_CHOICES_LISTED])}{more}"
