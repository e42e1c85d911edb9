"""Columns that number a table's sentences or tokens, where no header says so."""

from collections.abc import Mapping, Sequence
from itertools import groupby, pairwise

from posbench.corpora.text import TextFile

_ROWS_TO_TELL_SORTING = 100


def find_numbering(
    columns: Mapping[int, Sequence[str]], breaks: set[int]
) -> tuple[tuple[int, ...], int | None]:
    """Columns of sentence ids, or else one of token numbers. `breaks` are the rows after blanks."""
    ids = []
    for index, column in columns.items():
        if _counts_tokens(column) and _says_more(restarts(column), breaks):
            return (), index
        if is_id(column) and _says_more(changes(column), breaks):
            ids.append(index)
    return tuple(ids), None


def restarts(column: Sequence[str]) -> set[int]:
    """The later rows that have the first row's value."""
    return {row for row in range(1, len(column)) if column[row] == column[0]}


def changes(column: Sequence[str]) -> set[int]:
    """The rows with a new value. An empty cell continues the one above."""
    filled = [row for row, cell in enumerate(column) if cell]
    return {row for before, row in pairwise(filled) if column[before] != column[row]}


def refuse_sorted_rows(
    text: TextFile, ids: Sequence[str], columns: Mapping[str, Sequence[str]]
) -> None:
    """Annotators sort a sheet by word or tag to check it, which scatters every sentence."""
    if len(ids) < _ROWS_TO_TELL_SORTING or _is_grouped(ids):
        return
    for name, column in columns.items():
        if _is_grouped(column) and 1 < len(set(column)) < len(column):
            raise text.error(
                f"the rows seem to be sorted by {name}, since the same sentence ids keep coming "
                "back. Put them in the order of the text"
            )


def _is_grouped(column: Sequence[str]) -> bool:
    """Whether each value has one run of rows. A spreadsheet sorts without regard to case."""
    runs = [value for value, _ in groupby(filter(None, column), key=str.casefold)]
    return len(runs) == len(set(runs))


def _says_more(starts: set[int], breaks: set[int]) -> bool:
    """Whether these starts account for the blank rows, but for a stray one now and then."""
    return len(starts) > len(breaks) and len(breaks - starts) <= (len(starts) + 7) // 10


def is_id(column: Sequence[str]) -> bool:
    """Whether it has runs of a numbered value, or one such value at the top of each run."""
    runs = [value for value, _ in groupby(filter(None, column))]
    # Ids may start again in each document. A column of 0 and 1 is a flag.
    recurs = len(set(runs)) > 2 and 3 * len(runs) <= len(column)
    return (
        bool(column[0])
        and len(runs) < len(column)
        and (len(set(runs)) == len(runs) or recurs)
        and all(any(map(str.isdecimal, value)) for value in runs)
    )


def _counts_tokens(column: Sequence[str]) -> bool:
    """Whether it counts up from 0 or 1, starting again at times, and is more than a flag."""
    if column[0] not in ("0", "1") or not all(cell.isdecimal() for cell in column):
        return False
    if len(set(column)) < 3 or max(map(len, column)) > 9:
        return False
    steps = list(pairwise(map(int, column)))
    is_counting = all(number in (int(column[0]), before + 1) for before, number in steps)
    return is_counting and any(number < before for before, number in steps)
