"""The two errors that users meet. Anything else that escapes is a bug in posbench."""

import contextlib
import difflib
import os
import traceback
from collections.abc import Iterable, Iterator
from pathlib import Path

_MOST_CHOICES_LISTED = 30


class InputError(Exception):
    """A file, option or name that cannot be used. The command line exits with status 2."""

    def __init__(
        self, message: str, path: str | os.PathLike[str] | None = None, line: int | None = None
    ) -> None:
        super().__init__(message, path, line)
        self.message, self.path, self.line = message, path, line

    def __str__(self) -> str:
        if self.path is None:
            return self.message
        place = f"{self.path}:{self.line}" if self.line else self.path
        return f"{place}: {self.message}"


class TaggerError(Exception):
    """A tagger could not do its job. The command line exits with status 1.

    Only `kind` goes into reports, so it must quote no corpus, option or other program.
    """

    def __init__(self, *private: object, kind: str = "") -> None:
        super().__init__(*private)
        self.kind = kind

    def __str__(self) -> str:
        return ". ".join(filter(None, [self.kind, super().__str__()]))


@contextlib.contextmanager
def blaming(part: str) -> Iterator[None]:
    """Report a fault in a plugin's metric, kind or format as that plugin's, not as a traceback."""
    try:
        yield
    except InputError:
        raise
    except Exception as error:
        raise InputError(f"{part} is broken: {describe_fault(error)}") from error


def describe_fault(error: BaseException) -> str:
    """A plugin's exception, with the last line that it passed in the user's own code, if any."""
    others = ("<", f"{Path(__file__).parents[1]}{os.sep}", contextlib.__file__)
    frames = traceback.extract_tb(error.__traceback__)
    outside = [frame for frame in frames if not frame.filename.startswith(others)]
    own = [frame for frame in outside if "site-packages" not in frame.filename] or outside
    place = f" ({Path(own[-1].filename).name}, line {own[-1].lineno})" if own else ""
    return f"{type(error).__name__}: {error}{place}"


def did_you_mean(name: str, choices: Iterable[str]) -> str:
    """A sentence that names the closest valid choice, or else all of them."""
    by_lower_case = {choice.lower(): choice for choice in choices}
    ending_so = [choice for choice in by_lower_case if choice.endswith(f"-{name.lower()}")]
    if close := ending_so or difflib.get_close_matches(name.lower(), by_lower_case, n=1):
        return f"Did you mean '{by_lower_case[close[0]]}'?"
    listed = sorted(by_lower_case.values())
    if not listed:
        return "There is none to choose from."
    more = ", …" if len(listed) > _MOST_CHOICES_LISTED else "."
    return f"Choose from: {', '.join(listed[:_MOST_CHOICES_LISTED])}{more}"
