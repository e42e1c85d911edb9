"""What a reader must know before trusting a score."""

from collections import Counter, defaultdict
from collections.abc import Callable, Container, Iterable, Iterator

from posbench.core.grouping import grouped
from posbench.report.per_tag import BLANK, tag_scores
from posbench.report.records import Cell, CorpusInfo, Report, Row
from posbench.summary.analysis import caveats
from posbench.summary.blocks import Statement, Statements
from posbench.summary.view import View
from posbench.summary.wording import (
    MOST_LISTED,
    distinct,
    listed,
    sentences,
    some,
    span,
    training_name,
)


def report_warnings(report: Report, most: int | None = None) -> list[Statements]:
    """Failures and notices beyond the `most` of each are only counted."""
    items = [
        *_labels(report),
        *_first(list(_failures(report)), most, "failures"),
        *(Statement(f"{t.name} was not run", t.not_run) for t in report.taggers if t.not_run),
        *_first([Statement("Notice", notice) for notice in report.notices], most, "notices"),
        *_reuse(report),
    ]
    return [Statements("About this run", items, "warning")] if items else []


def _first(items: list[Statement], most: int | None, plural: str) -> list[Statement]:
    if most is None or len(items) <= most + 1:
        return items
    rest = Statement(f"{len(items) - most:,} more {plural}", "report.json has them all.")
    return [*items[:most], rest]


def _where(row: Row) -> str:
    return f"{row.corpus} ({row.layer})" if row.layer else row.corpus


def _labels(report: Report) -> Iterator[Statement]:
    tested = {row.corpus for row in (*report.results, *report.failures)}
    for labels, names in _by_labels(report.corpora).items():
        fact = f"the tags of {some(names)} are {labels}"
        if tested.intersection(names):
            yield Statement("Not gold", f"{fact}, so scores are only a guide.")
        else:
            yield Statement("Training data", f"{fact}.")


def _by_labels(corpora: Iterable[CorpusInfo]) -> dict[str, list[str]]:
    return grouped((corpus.labels, corpus.name) for corpus in corpora if corpus.labels != "gold")


def _failures(report: Report) -> Iterator[Statement]:
    failures = grouped(((f.tagger, f.experiment, f.message), _where(f)) for f in report.failures)
    for (tagger, experiment, message), corpora in failures.items():
        place = f" on {some(corpora)}" if all(corpora) else ""
        yield Statement(f"{tagger} failed in {experiment}{place}", message)


def _reuse(report: Report) -> Iterator[Statement]:
    timed = grouped((cell.tagger, cell.timing.cached) for cell in report.cells if cell.timing)
    if reused := [
        name + " (in part)" * (not all(each)) for name, each in timed.items() if any(each)
    ]:
        yield Statement("From the cache", f"{listed(reused)}.")
    if afresh := [
        each.name for each in report.taggers if each.name in timed and not each.cacheable
    ]:
        advice = "To reuse a tagger's results, give it `cache: true`."
        yield Statement("Run afresh every time", f"{listed(afresh)}. {advice}")


def not_gold(report: Report, tested: Container[str]) -> list[str]:
    """A sentence for each other way in which the `tested` corpora were labelled."""
    by_labels = _by_labels(corpus for corpus in report.corpora if corpus.name in tested)
    return [
        f"The tags of {some(names)} are {labels}, not gold." for labels, names in by_labels.items()
    ]


def proviso(view: View) -> str:
    """The warnings that must go wherever one of the experiment's tables or figures goes."""
    return sentences(*map(str, caveats(view.info)), *not_gold(view.report, view.corpora))


def experiment_warnings(view: View) -> list[Statements]:
    items = [
        *caveats(view.info),
        *_misconfigured(view),
        *_other_tags(view),
        *_blanks(view),
        *_contaminated(view),
    ]
    return [Statements("", items, "warning")] if items else []


def _misconfigured(view: View) -> Iterator[Statement]:
    cells = (cell for cell in view.cells.values() if cell.probably_misconfigured)
    for tagger, corpora in grouped((cell.tagger, _where(cell)) for cell in cells).items():
        yield Statement(
            f"{tagger} is probably misconfigured, or ill suited to {some(corpora)}",
            "it scores below giving each word its most frequent tag.",
        )


def _other_tags(view: View) -> Iterator[Statement]:
    """The usual cause of a score near zero."""
    strays = ((cell, _tags_not_in_gold(cell)) for cell in view.cells.values())
    by_tagger = grouped(
        (cell.tagger, (_where(cell), tags))
        for cell, tags in strays
        if 2 * tags.total() > sum(sum(row.values()) for row in cell.confusion.values())
    )
    for tagger, found in by_tagger.items():
        commonest = sum((tags for _, tags in found), Counter[str]()).most_common(3)
        yield Statement(
            f"Most tags from {tagger} never occur in {some(corpus for corpus, _ in found)}",
            f"above all {listed(tag for tag, _ in commonest)}. Check its tagset, and the column "
            "that its tags are read from.",
        )


def _tags_not_in_gold(cell: Cell) -> Counter[str]:
    scores = (
        score for score in tag_scores(cell) if score.tag not in ("", BLANK) and not score.gold
    )
    return Counter({score.tag: score.predicted for score in scores})


def _blanks(view: View) -> Iterator[Statement]:
    cells = (cell for cell in view.cells.values() if cell.blank)
    for tagger, own in grouped((cell.tagger, cell) for cell in cells).items():
        counts = grouped((_where(cell), cell.blank) for cell in own)
        where = some(f"{span(each)} in {corpus}" for corpus, each in counts.items())
        yield Statement(f"{tagger} has blank tags, which count as errors", f"{where}.")


def _contaminated(view: View) -> Iterator[Statement]:
    by_tagger = grouped((cell.tagger, cell) for cell in view.cells.values() if cell.contaminated_by)
    for tagger, cells in by_tagger.items():
        seen = (some if view.is_crowded else listed)(
            name for cell in cells for name in cell.contaminated_by
        )
        yield Statement(
            f"{tagger} is contaminated on {some(cell.corpus for cell in cells)}",
            f"it was trained or tuned on {seen}.",
        )


def data_notes(view: View) -> list[Statements]:
    """Who trained on what, and what is unusual about the test data."""
    items = [*_training(view), *_adapted(view)]
    counts: dict[str, Callable[[Cell], int]] = {
        "Test tokens whose gold tag is not in the training data": lambda cell: cell.unseen_gold,
        "Unlabelled tokens, left out": lambda cell: cell.unlabelled,
        "Test sentences that are also in the training data": lambda cell: cell.shared_sentences,
    }
    for subject, count in counts.items():
        by_corpus = grouped((_where(cell), count(cell)) for cell in view.cells.values())
        if found := [f"{name} {span(each)}" for name, each in by_corpus.items() if any(each)]:
            text = "; ".join(found)
            if view.is_crowded and len(found) > MOST_LISTED:
                counted = [number for each in by_corpus.values() for number in each if number]
                text = f"{span(counted)} in each of {len(found):,} test sets"
            items.append(Statement(subject, f"{text}."))
    return [Statements("", items)] if items else []


def _training(view: View) -> Iterator[Statement]:
    pretrained = {tagger.name: tagger.pretrained_on for tagger in view.report.taggers}
    has_own = not view.train_varies and len({setting.train for setting in view.settings}) > 1
    join = some if view.is_crowded else listed
    taggers = defaultdict(list)
    for tagger in view.taggers:
        cells = [cell for cell in view.cells.values() if cell.tagger == tagger]
        pools = ("+".join(_source(name, c, has_own) for name in c.trained_on) for c in cells)
        if sets := distinct(filter(None, pools)):
            taggers[f"Trained on {join(sets)}{' in turn' * (len(sets) > 1)}"].append(tagger)
        if pretrained.get(tagger):
            taggers[f"Pretrained or tuned on {join(pretrained[tagger])}"].append(tagger)
    for subject, names in taggers.items():
        everyone = len(names) > 2 and names == view.taggers
        yield Statement(subject, "every tagger." if everyone else f"{', '.join(names)}.")


def _source(name: str, cell: Cell, has_own: bool) -> str:
    """Where each test corpus has a training set of its own, they all go by one name."""
    if has_own and name != cell.corpus and name in cell.train.split("+"):
        return "each corpus's own training set"
    return training_name(name, cell.corpus)


def _adapted(view: View) -> Iterator[Statement]:
    cells = (cell for cell in view.cells.values() if cell.adapted_by and not cell.contaminated_by)
    by_tagger = grouped((c.tagger, f"{c.corpus} by {listed(c.adapted_by)}") for c in cells)
    join = some if view.is_crowded else "; ".join
    uses = grouped((join(distinct(each)), tagger) for tagger, each in by_tagger.items())
    for data, taggers in uses.items():
        yield Statement(f"Adapted to {data}", f"{', '.join(taggers)}.")
