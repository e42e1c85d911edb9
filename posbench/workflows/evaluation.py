"""A report in the making, with what belongs beside it but not in it."""

from collections.abc import Callable, Iterator, Mapping, Sequence
from dataclasses import dataclass, field
from datetime import UTC, datetime
from importlib import metadata
from pathlib import Path
from platform import python_version

import numpy as np

from posbench.core.corpus import Corpus
from posbench.core.errors import blaming, did_you_mean
from posbench.core.features import in_order
from posbench.core.files import digest
from posbench.core.grouping import grouped
from posbench.core.layer import Layer
from posbench.core.registry import Registry
from posbench.core.tagset import Tagset
from posbench.core.version import __version__
from posbench.corpora.options import ALL_LAYERS
from posbench.experiments.base import Selection, Trial
from posbench.formats.browser import Shown
from posbench.report.per_tag import is_placeholder
from posbench.report.records import (
    Cell,
    Comparison,
    CorpusInfo,
    ExperimentInfo,
    Failure,
    Overall,
    OverallPair,
    Published,
    Report,
    Setting,
    TaggerInfo,
)
from posbench.scoring.counting import count, runs_of
from posbench.scoring.differences import against_baseline, among_all, results_of
from posbench.scoring.encoding import Encoder
from posbench.scoring.marking import in_both, mark
from posbench.scoring.outcome import Outcome, Tally
from posbench.scoring.overall import over_corpora
from posbench.scoring.rubric import Rubric
from posbench.summary.analysis import Analysis
from posbench.workflows.privacy import without_paths


@dataclass
class Evaluation:
    """Begin an experiment, add each of its cells, and end it."""

    name: str
    registry: Registry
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
    _cells: list[Cell] = field(default_factory=list)
    _comparisons: list[Comparison] = field(default_factory=list)
    _pairs: list[Comparison] = field(default_factory=list)
    _overall: list[Overall] = field(default_factory=list)
    _overall_pairs: list[OverallPair] = field(default_factory=list)
    _shown: list[tuple[Cell, Sequence[Trial], Layer, Rubric]] = field(default_factory=list)

    def __post_init__(self) -> None:
        self._encoder = Encoder(self.registry.all("tagsets", Tagset).values())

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
                release=corpus.release,
                language=corpus.language,
                licence=corpus.licence,
            )
        )

    def begin(self, experiment: ExperimentInfo, rubric: Rubric) -> None:
        self._experiments.append(experiment)
        self._rubric = rubric
        self._verdicts: dict[tuple[Setting, str, str], Tally] = {}
        self._so_far: dict[tuple[Setting, str], list[Outcome]] = {}
        self._gold_tags: set[str] = set()

    def add_cell(
        self,
        cell: Cell,
        trials: Sequence[Trial],
        predicted: Sequence[Layer] = (),
        learnt: Sequence[Sequence[Selection]] = (),
        is_public: Callable[[str], bool] = lambda _: False,
    ) -> None:
        """Count a cell, from its tags and training data in each trial. `all` follows its layers."""
        rubric, across_layers = self._rubric, (cell.setting._replace(layer=""), cell.tagger)
        if cell.layer == ALL_LAYERS:
            outcomes = self._so_far.pop(across_layers)
        else:
            marked = zip(trials, predicted, learnt or [()] * len(trials), strict=True)
            outcomes = [
                mark(t, tags, rubric, self._encoder, cell.level, own) for t, tags, own in marked
            ]
            self._keep_first_run(cell, trials, outcomes)
            if len(rubric.method.layers) > 1:
                earlier = self._so_far.get(across_layers)
                self._so_far[across_layers] = list(map(in_both, earlier or outcomes, outcomes))
        cell = count(cell, trials, outcomes, rubric, self._encoder)
        for name, analysis in self.registry.all("analyses", Analysis).items():
            with blaming(f"analysis '{name}'"):
                figures = analysis.figures(cell, self._experiments[-1], outcomes, is_public)
                cell = cell.model_copy(update=figures)
        self._cells.append(cell)
        for metric in cell.counts if rubric.method.significance == "mcnemar" else ():
            tallies = filter(None, (rubric.tally(metric, outcome) for outcome in outcomes))
            self._verdicts[cell.setting, cell.tagger, metric] = Tally(*np.hstack([*tallies]))

    def end(self) -> None:
        experiment, rubric, verdicts = self._experiments[-1], self._rubric, self._verdicts
        cells = [cell for cell in self._cells if cell.experiment == experiment.name]
        self._comparisons += against_baseline(
            cells, experiment.baseline, rubric, verdicts, self.seed
        )
        self._pairs += among_all(cells, rubric, verdicts, self.seed)
        failed = [f.setting for f in self.failures if f.experiment == experiment.name and f.corpus]
        overall, pairs = over_corpora(cells, list(rubric.metrics), failed)
        self._overall += overall
        self._overall_pairs += pairs
        self.notices += _absent_tags(experiment, cells, self._gold_tags)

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
            results=[result for cell in self._cells for result in results_of(cell)],
            comparisons=self._comparisons,
            pairs=self._pairs,
            overall=self._overall,
            overall_pairs=self._overall_pairs,
            failures=self.failures,
            cells=self._cells,
            published=self.published,
            notices=[without_paths(notice) for notice in dict.fromkeys(self.notices)],
        )

    def shown(self) -> Iterator[Shown]:
        """The first run of each setting and level, with every tag as it was scored."""
        for together in grouped((each[0].setting, each) for each in self._shown).values():
            (_, trials, _, rubric), cells = together[0], [each[0] for each in together]
            gold = trials[0].test.corpus
            if which := rubric.features(gold):
                layer = _in_order(gold.tag_layer, which == "universal")
                gold = gold.with_layers({gold.layer: layer}).on(gold.layer)
            if trials[1:] or trials[0].test.indices is not None:
                gold = gold.select(at for trial in trials for at in trial.test.positions)
            for level in dict.fromkeys(cell.level for cell in cells):
                tags = {cell.tagger: layer for cell, _, layer, _ in together if cell.level == level}
                yield gold.coarse() if level == "coarse" else gold, cells, tags

    def _keep_first_run(
        self, cell: Cell, trials: Sequence[Trial], outcomes: Sequence[Outcome]
    ) -> None:
        first = [at for at, run in enumerate(runs_of(trials)) if run == trials[at].seed == 0]
        numbers = np.concatenate([outcomes[at].shown for at in first])
        layer = Layer(outcomes[-1].labels, numbers)
        self._shown.append((cell, [trials[at] for at in first], layer, self._rubric))
        if any(metric.takes_tag for metric in self._rubric.metrics.values()):
            self._gold_tags |= trials[0].test.corpus.tags

    def _signature(self) -> str:
        tests = {str(each.options["significance"]) for each in self._experiments}
        parts: Mapping[str, object] = {
            "posbench": __version__,
            "suite": self.name,
            "data": digest([corpus.checksum for corpus in self.corpora])[:8],
            "taggers": digest(
                [tagger.model_dump(exclude={"cacheable"}) for tagger in self.taggers]
            )[:8],
            "scoring": digest(sorted({digest(cell.scoring) for cell in self._cells}))[:8],
            "test": "+".join(sorted(tests)),
            "seed": self.seed,
        }
        return "|".join(f"{key}:{value}" for key, value in parts.items())


def _in_order(features: Layer, universal_only: bool) -> Layer:
    return features.relabel(lambda label: label and in_order(label, universal_only))


def _absent_tags(
    experiment: ExperimentInfo, cells: Sequence[Cell], gold: set[str]
) -> Iterator[str]:
    """A metric of a misspelt tag has nothing to score, and would vanish without a word."""
    named = {tag for cell in cells for tag in cell.confusion if not is_placeholder(tag)}
    for name in experiment.metrics if cells else ():
        if (tag := name.partition(":")[2]) and tag not in named | gold:
            hint = did_you_mean(tag, named)
            yield f"{name} in {experiment.name}: no gold token has that tag. {hint}"
