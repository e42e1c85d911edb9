"""A report in the making, with what belongs beside it but not in it."""

from collections.abc import Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass, field
from datetime import UTC, datetime
from importlib import metadata
from itertools import groupby, islice
from pathlib import Path
from platform import python_version

import numpy as np

from posbench.core.corpus import Corpus
from posbench.core.errors import did_you_mean
from posbench.core.files import digest
from posbench.core.version import __version__
from posbench.report.per_tag import is_placeholder
from posbench.report.predictions import Predictions
from posbench.report.records import (
    Comparison,
    CorpusInfo,
    ExperimentInfo,
    Failure,
    Published,
    Report,
    Result,
    TaggerInfo,
)
from posbench.scoring.counting import CellCounter, Counted
from posbench.scoring.differences import against_baseline, among_all, results_of
from posbench.scoring.rubric import Rubric
from posbench.workflows.privacy import without_paths


@dataclass
class Evaluation:
    name: str
    counter: CellCounter
    seed: int = 0
    alpha: float = 0.05
    corpora: list[CorpusInfo] = field(default_factory=list)
    taggers: list[TaggerInfo] = field(default_factory=list)
    failures: list[Failure] = field(default_factory=list)
    published: list[Published] = field(default_factory=list)
    notices: list[str] = field(default_factory=list)
    log: dict[str, None] = field(default_factory=dict)
    """The whole cause of each distinct failure, which may quote the corpus."""
    _experiments: list[ExperimentInfo] = field(default_factory=list)
    _counted: list[Counted] = field(default_factory=list)
    _results: list[Result] = field(default_factory=list)
    _comparisons: list[Comparison] = field(default_factory=list)
    _pairs: list[Comparison] = field(default_factory=list)

    def add_corpus(self, corpus: Corpus, source: str) -> None:
        self.corpora.append(
            CorpusInfo(
                name=corpus.name,
                source=corpus.catalog or Path(source).name,
                checksum=corpus.fingerprint[:16],
                tagset=corpus.tagset.name if corpus.tagset else None,
                documents=len({sentence.document for sentence in corpus} - {None}),
                sentences=len(corpus),
                tokens=corpus.tokens,
                labels=corpus.labels,
                credit=corpus.credit,
            )
        )

    def add_experiment(
        self, info: ExperimentInfo, cells: Sequence[Counted], rubric: Rubric
    ) -> None:
        self._experiments.append(info)
        self._counted += cells
        self._results += [result for counted in cells for result in results_of(counted)]
        self._comparisons += against_baseline(cells, info.baseline, rubric, self.seed)
        self._pairs += among_all(cells, rubric, self.seed)
        self.notices += _absent_tags(info.name, cells, rubric)

    def report(self) -> Report:
        versions = {name: metadata.version(name) for name in ("numpy", "scipy")}
        return Report(
            name=self.name,
            created=datetime.now(UTC).isoformat(timespec="seconds"),
            signature=self._signature(),
            alpha=self.alpha,
            versions={"posbench": __version__, "python": python_version(), **versions},
            experiments=self._experiments,
            corpora=self.corpora,
            taggers=self.taggers,
            results=self._results,
            comparisons=self._comparisons,
            pairs=self._pairs,
            failures=self.failures,
            cells=[counted.cell for counted in self._counted],
            published=self.published,
            notices=[without_paths(notice) for notice in self.notices],
        )

    def predictions(self) -> list[Predictions]:
        labels = np.array(list(self.counter.encoder.labels), dtype=object)
        found = []
        for setting, in_setting in groupby(self._counted, key=lambda each: each.cell.setting):
            together = list(in_setting)
            pieces = [piece for piece in together[0].planned.pieces if piece.is_first]
            corpus = together[0].planned.corpus
            if len(pieces) > 1 or pieces[0].trial.test.indices is not None:
                corpus = corpus.select(at for piece in pieces for at in piece.trial.test.positions)
            for level in dict.fromkeys(counted.cell.level for counted in together):
                tags = {
                    counted.cell.tagger: _by_sentence(labels[np.concatenate(counted.shown)], corpus)
                    for counted in together
                    if counted.cell.level == level
                }
                gold = corpus.coarse() if level == "coarse" else corpus
                cells = {counted.cell.tagger: counted.cell for counted in together}
                found.append(Predictions(setting, gold, tags, cells))
        return found

    def _signature(self) -> str:
        tests = {str(each.options["significance"]) for each in self._experiments}
        cells = [counted.cell for counted in self._counted]
        parts: Mapping[str, object] = {
            "posbench": __version__,
            "suite": self.name,
            "data": digest([corpus.checksum for corpus in self.corpora])[:8],
            "taggers": digest(
                [tagger.model_dump(exclude={"cacheable"}) for tagger in self.taggers]
            )[:8],
            "scoring": digest(sorted({digest(cell.scoring) for cell in cells}))[:8],
            "test": "+".join(sorted(tests)),
            "seed": self.seed,
        }
        return "|".join(f"{key}:{value}" for key, value in parts.items())


def _absent_tags(experiment: str, cells: Sequence[Counted], rubric: Rubric) -> Iterator[str]:
    """A metric of a misspelt tag has nothing to score, and would vanish without a word."""
    named = {tag for each in cells for tag in each.cell.confusion if not is_placeholder(tag)}
    for name in rubric.metrics:
        tag = name.partition(":")[2]
        if tag and cells and not any(tag in named | each.planned.corpus.tags for each in cells):
            yield f"{name} in {experiment}: no gold token has that tag. {did_you_mean(tag, named)}"


def _by_sentence(tags: Iterable[str], corpus: Corpus) -> list[tuple[str, ...]]:
    remaining = iter(tags)
    return [tuple(islice(remaining, len(sentence.words))) for sentence in corpus]
