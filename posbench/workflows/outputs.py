"""The files that a run leaves in its folder."""

import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from itertools import count, filterfalse
from pathlib import Path

from posbench.core.files import digest
from posbench.core.grouping import grouped
from posbench.core.guard import claim, write_text
from posbench.core.own_files import LOG_HEADING, is_own, require_replaceable, would_lose_content
from posbench.core.terminal import printable
from posbench.corpora.layers import usual_name
from posbench.corpora.writers import GOLD, format_conllu
from posbench.formats.browser import Shown, render_browser
from posbench.formats.page import render_page
from posbench.report.records import Report
from posbench.report.storage import save_report
from posbench.workflows.evaluation import Evaluation

_REPORT, _PAGE, _BROWSER = "report.json", "report.html", "errors.html"


@dataclass(frozen=True)
class Outputs:
    folder: Path
    predictions: bool = False

    def __post_init__(self) -> None:
        _claim(*(self.folder / name for name in (_REPORT, _PAGE, _BROWSER)))

    @property
    def log(self) -> Path:
        """failures.log, unless another program keeps a log of that name here."""
        names = (f"failures-{number}.log" if number else "failures.log" for number in count())
        return next(filterfalse(would_lose_content, (self.folder / name for name in names)))

    def write(self, evaluation: Evaluation, report: Report) -> None:
        shown = list(evaluation.shown())
        save_report(report, self.folder / _REPORT)
        write_text(self.folder / _PAGE, render_page(report, _BROWSER))
        write_text(self.folder / _BROWSER, render_browser(report.name, shown))
        if evaluation.log:
            write_text(self.log, LOG_HEADING + printable("".join(evaluation.log)))
        elif is_own(log := self.log):
            claim(log)
            log.unlink()
        for name, text in _as_conllu(shown) if self.predictions else ():
            _claim(file := self.folder / "predictions" / f"{name}.conllu")
            write_text(file, text)


def _claim(*files: Path) -> None:
    claim(*files)
    require_replaceable(*files)


def _as_conllu(shown: Sequence[Shown]) -> Iterator[tuple[str, str]]:
    """A file for each tagger and test set, with all of its layers and the gold ones."""
    files = grouped(
        ((*cells[0].setting._replace(layer=""), tagger), (cells[0].layer, gold, layer))
        for gold, cells, tags in shown
        for tagger, layer in tags.items()
    )
    for parts, found in files.items():
        layers = {name or usual_name(gold.tags, gold.tagset): layer for name, gold, layer in found}
        layers |= {GOLD + name.capitalize(): gold.tag_layer for name, gold, _ in found}
        name = ".".join(file_name(part) for part in parts if part)
        yield name, format_conllu(replace(found[0][1], layers=layers))


def file_name(name: str) -> str:
    """A user's name as one harmless part of a path, still distinct from other names."""
    plain = re.sub(r"[^\w+-]", "_", name.replace(" ", "-"))[:40]
    return plain if plain == name else f"{plain}-{digest(name)[:4]}"
