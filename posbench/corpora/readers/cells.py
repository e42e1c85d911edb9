"""A table's lines as cells: the separator between them, and their quotes."""

import csv
import re
from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass

from posbench.corpora.text import BLANKS

_SEPARATORS = "\t;,| "
_QUOTED = re.compile(r'"((?:[^"]|"")++)"')
_COMMENT = re.compile(r"# *(?:newdoc|newpar)\b|# +[\w.:]+(?: id)? = ")
_FORMULA = re.compile(r"=.*\w.*|[-+@].*\w[(|!+*/^&].*")


def as_text_in_a_sheet(cell: str) -> str:
    """The cell, behind an apostrophe if a spreadsheet would run it. Reading a CSV undoes that."""
    return f"'{cell}" if _FORMULA.fullmatch(cell) else cell


@dataclass(frozen=True)
class Dialect:
    separator: str
    width: int = 0
    """How many cells most rows have."""
    quotes: str = "needed"
    """Between tabs, quotes may be text. They are quoting `never`, `always` or where `needed`."""

    def split(self, line: str) -> list[str]:
        cells = line.split(self.separator)
        if self.separator == " ":
            is_tidy = all(cells) and "\t" not in line
            return cells if is_tidy else list(filter(None, line.replace("\t", " ").split(" ")))
        if '"' in line:
            cells = self._unquote(cells) if self.separator == "\t" else self._parse(line, cells)
        if "'" in line and self.separator in ",;":
            cells = [c[1:] if c[:1] == "'" and _FORMULA.fullmatch(c, 1) else c for c in cells]
        return [cell.strip(BLANKS) for cell in cells] if " " in line or "\t" in line else cells

    def as_typed(self, line: str) -> list[str]:
        """The cells of `split`, with their quotes and padding."""
        if self.separator == " ":
            return self.split(line)
        if '"' in line and self.separator != "\t":
            mark = re.escape(self.separator)
            cells = re.findall(rf'( *"(?:[^"]|"")*" *|[^{mark}]*){mark}', line + self.separator)
            if len(cells) == len(self.split(line)):
                return cells
        return line.split(self.separator)

    def quoted(self, cell: str) -> str:
        """A cell as it has to be written."""
        needs_quotes = self.separator not in " \t" and ('"' in cell or self.separator in cell)
        return '"{}"'.format(cell.replace('"', '""')) if needs_quotes else cell

    def is_comment(self, line: str, cells: Sequence[str]) -> bool:
        """`#` and `#hashtag` are tokens, so a comment needs a space and a shape that no row has."""
        if not line.startswith("#"):
            return False
        if _COMMENT.match(line):
            return True
        if self.separator == " ":
            return cells[0] == "#" and len(cells) != self.width
        return cells[0].startswith("# ") and (len(cells) != self.width or not any(cells[1:]))

    def _parse(self, line: str, bare_cells: list[str]) -> list[str]:
        """One line at a time, so that a lone quote cannot swallow the rows below it."""
        rows = csv.reader(
            [line.rstrip(BLANKS)], delimiter=self.separator, skipinitialspace=True, strict=True
        )
        try:
            cells = next(rows)
        except csv.Error:
            cells = []
        has_lone_quote = '"' in (cell.strip(BLANKS) for cell in bare_cells)
        if len(cells) != self.width and len(bare_cells) == self.width and has_lone_quote:
            return bare_cells
        return cells or [line]

    def _unquote(self, cells: list[str]) -> list[str]:
        for index, cell in enumerate(cells):
            if self.quotes == "always" and cell == '""':
                cells[index] = ""
            elif self.quotes != "never" and (quoted := _QUOTED.fullmatch(cell.strip(" "))):
                # A spreadsheet quotes a cell only for these characters.
                is_quoting = self.quotes == "always" or any(mark in quoted[1] for mark in '",;')
                cells[index] = quoted[1].replace('""', '"') if is_quoting else cell
        return cells


def find_dialect(lines: Sequence[str], separator: str | None = None) -> Dialect | None:
    """The separator that cuts the most lines into the same number of cells, if any does."""
    lines = [line for line in lines if line.strip(BLANKS) and not _COMMENT.match(line)]
    best, most = None, 0.0
    for candidate in separator or _SEPARATORS:
        rows = [
            Dialect(candidate).split(line)
            for line in lines[:200]
            if candidate in line or candidate == " "
        ]
        widths = Counter(len(row) for row in rows if len(row) - row.count("") > 1)
        if widths:
            count, width = max((count, width) for width, count in widths.items())
            # Spaces also pad and occur inside cells, so they have to fit clearly better.
            fit = count / 1.5 if candidate == " " else count
            if fit > most:
                best, most = Dialect(candidate, width, _quoting(lines)), fit
    return best


def _quoting(lines: Sequence[str]) -> str:
    rows = [[cell.strip(" ") for cell in line.split("\t")] for line in lines if '"' in line]
    cells = [cell for row in rows for cell in row if '"' in cell and cell != '""']
    if 2 * sum(any(map(_QUOTED.fullmatch, row)) for row in rows) > len(lines):
        return "always"
    return "needed" if all(map(_QUOTED.fullmatch, cells)) else "never"
