"""The files that a run leaves in its folder."""

import os
import re
from collections.abc import Sequence
from dataclasses import dataclass
from pathlib import Path

from posbench.core.errors import InputError
from posbench.core.files import digest, write_text
from posbench.core.terminal import printable
from posbench.corpora.writers import format_conllu
from posbench.pipeline.evaluation import Evaluation
from posbench.render.browser import render_browser
from posbench.render.page import render_page
from posbench.report.model import Report
from posbench.report.predictions import Predictions
from posbench.report.storage import save_report

DEFAULT_FOLDER = Path("posbench-out")
_BROWSER = "errors.html"
_LOG = "failures.log"


@dataclass(frozen=True)
class Outputs:
    folder: Path
    predictions: bool = False

    def __post_init__(self) -> None:
        existing = next(path for path in (self.folder, *self.folder.parents) if path.exists())
        if not (existing.is_dir() and os.access(existing, os.W_OK)):
            raise InputError("is not a folder that can be written to", existing)

    def write(self, evaluation: Evaluation, report: Report) -> None:
        save_report(report, self.folder / "report.json")
        write_text(self.folder / "report.html", render_page(report, _BROWSER))
        predictions = evaluation.predictions()
        write_text(self.folder / _BROWSER, render_browser(report.name, predictions))
        if evaluation.log:
            write_text(self.folder / _LOG, printable("".join(evaluation.log)))
        else:
            (self.folder / _LOG).unlink(missing_ok=True)
        if self.predictions:
            self._write_conllu(predictions)

    def _write_conllu(self, predictions: Sequence[Predictions]) -> None:
        for each in predictions:
            is_upos = each.gold.tagset is not None and each.gold.tagset.family == "upos"
            for tagger, tags in each.tags.items():
                tagged = (
                    sentence._replace(tags=tuple(tag or "_" for tag in row))
                    for sentence, row in zip(each.gold, tags, strict=True)
                )
                gold = [sentence.tags for sentence in each.gold]
                name = ".".join(file_name(part) for part in (*each.setting, tagger) if part)
                text = format_conllu(tagged, "upos" if is_upos else "xpos", gold)
                write_text(self.folder / "predictions" / f"{name}.conllu", text)


def file_name(name: str) -> str:
    """A user's name as one harmless part of a path, still distinct from other names."""
    plain = re.sub(r"[^\w+-]", "_", name.replace(" ", "-"))[:40]
    return plain if plain == name else f"{plain}-{digest(name)[:4]}"
