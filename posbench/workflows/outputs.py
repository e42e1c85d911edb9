"""The files that a run leaves in its folder."""

import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from itertools import count, filterfalse
from pathlib import Path

from posbench.core.files import digest
from posbench.core.guard import claim, write_text
from posbench.core.own_files import LOG_HEADING, is_own, require_replaceable, would_lose_content
from posbench.core.terminal import printable
from posbench.corpora.writers import format_conllu
from posbench.formats.browser import render_browser
from posbench.formats.page import render_page
from posbench.report.predictions import Predictions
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
        predictions = evaluation.predictions()
        save_report(report, self.folder / _REPORT)
        write_text(self.folder / _PAGE, render_page(report, _BROWSER))
        write_text(self.folder / _BROWSER, render_browser(report.name, predictions))
        if evaluation.log:
            write_text(self.log, LOG_HEADING + printable("".join(evaluation.log)))
        elif is_own(log := self.log):
            claim(log)
            log.unlink()
        for name, text in _as_conllu(predictions) if self.predictions else ():
            _claim(file := self.folder / "predictions" / f"{name}.conllu")
            write_text(file, text)


def _claim(*files: Path) -> None:
    claim(*files)
    require_replaceable(*files)


def _as_conllu(predictions: Sequence[Predictions]) -> Iterator[tuple[str, str]]:
    for each in predictions:
        is_upos = each.gold.tagset is not None and each.gold.tagset.family == "upos"
        gold = [sentence.tags for sentence in each.gold]
        for tagger, tags in each.tags.items():
            tagged = (
                sentence._replace(tags=tuple(tag or "_" for tag in row))
                for sentence, row in zip(each.gold, tags, strict=True)
            )
            name = ".".join(file_name(part) for part in (*each.setting, tagger) if part)
            yield name, format_conllu(tagged, "upos" if is_upos else "xpos", gold)


def file_name(name: str) -> str:
    """A user's name as one harmless part of a path, still distinct from other names."""
    plain = re.sub(r"[^\w+-]", "_", name.replace(" ", "-"))[:40]
    return plain if plain == name else f"{plain}-{digest(name)[:4]}"
