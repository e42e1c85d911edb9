"""What it takes to repeat a result."""

import json
from collections.abc import Mapping

from posbench.core.grouping import grouped
from posbench.report.records import Report
from posbench.summary.analysis import with_caveats
from posbench.summary.blocks import Block, Statement, Statements, entries, section, table
from posbench.summary.wording import distinct

_MOST_CORPORA_UNFOLDED = 30


def signature(report: Report) -> Statements:
    return Statements("", [Statement("Signature", report.signature)])


def provenance(report: Report) -> list[Block]:
    facts = [Statement("Created", report.created), Statement("Versions", _pairs(report.versions))]
    corpora = [
        entries(c.name, c.source, c.tagset or "undeclared", c.labels, c.checksum)
        + entries(*(f"{size:,}" for size in (c.documents, c.sentences, c.tokens)))
        for c in report.corpora
    ]
    credits = [Statement(corpus.name, corpus.credit) for corpus in report.corpora if corpus.credit]
    taggers = [
        entries(t.name, t.use, t.level, t.seed, _pairs(t.options), _pairs(t.versions))
        for t in report.taggers
    ]
    experiments = [
        entries(with_caveats(e.name, e), e.kind, e.baseline or "", _pairs(e.options))
        for e in report.experiments
    ]
    scoring = grouped(((c.experiment, _pairs(c.scoring)), c.corpus) for c in report.cells)
    scored = [
        entries(experiment, ", ".join(distinct(names)), choices)
        for (experiment, choices), names in scoring.items()
    ]
    described = ["corpus", "source", "tagset", "labels", "checksum"]
    data: list[Block] = [
        *table("Corpora", [*described, "documents", "sentences", "tokens"], corpora, 5),
        *([Statements("Credits", credits)] if credits else []),
    ]
    if len(corpora) > _MOST_CORPORA_UNFOLDED:
        data = [*section("Corpora and credits", data, folded=True)]
    return [
        Statements("", [*signature(report).items, *facts]),
        *data,
        *table("Taggers", ["tagger", "use", "level", "seed", "options", "versions"], taggers, 6),
        *table("Experiments", ["experiment", "kind", "baseline", "options"], experiments, 4),
        *table("Scoring", ["experiment", "corpora", "choices"], scored, 3),
    ]


def _pairs(values: Mapping[str, object]) -> str:
    return ", ".join(
        f"{key}: {value if isinstance(value, str) else json.dumps(value, ensure_ascii=False)}"
        for key, value in values.items()
    )
