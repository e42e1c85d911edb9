"""What a reader must know before trusting a score."""

from collections import defaultdict
from collections.abc import Callable, Iterator

from posbench.render.blocks import Statement, Statements
from posbench.render.view import View
from posbench.render.wording import distinct, grouped, listed, sentences, span
from posbench.report.model import Cell, Report

ORACLE = "taggers were given information from the gold tags, so real use will score lower."


def report_warnings(report: Report) -> list[Statements]:
    """Corpora whose labels are not gold, taggers that failed or did not run, and notices."""
    by_labels = grouped((corpus.labels, corpus.name) for corpus in report.corpora)
    tested = {result.corpus for result in report.results}
    items = [
        Statement(
            "Not gold", f"the tags of {listed(names)} are {labels}, so scores are only a guide."
        )
        if tested.intersection(names)
        else Statement("Training data", f"the tags of {listed(names)} are {labels}.")
        for labels, names in by_labels.items()
        if labels != "gold"
    ]
    failures = grouped(((f.tagger, f.experiment, f.message), f.corpus) for f in report.failures)
    for (tagger, experiment, message), corpora in failures.items():
        place = f" on {listed(corpora)}" if all(corpora) else ""
        items.append(Statement(f"{tagger} failed in {experiment}{place}", message))
    items += [Statement(f"{t.name} was not run", t.not_run) for t in report.taggers if t.not_run]
    items += [Statement("Notice", notice) for notice in report.notices]
    return [Statements("About this run", items, "warning")] if items else []


def proviso(view: View) -> str:
    """The warnings that must go wherever one of the experiment's tables or figures goes."""
    by_labels = grouped((view.labels_of(corpus), corpus) for corpus in view.corpora)
    return sentences(
        f"Oracle: {ORACLE}" if view.info.oracle else "",
        *(
            f"The tags of {listed(corpora)} are {labels}, not gold."
            for labels, corpora in by_labels.items()
            if labels
        ),
    )


def experiment_warnings(view: View) -> list[Statements]:
    items = [Statement("Oracle", ORACLE)] if view.info.oracle else []
    cells = view.cells.values()
    suspects = grouped((c.tagger, c.corpus) for c in cells if c.probably_misconfigured)
    items += [
        Statement(
            f"{tagger} is probably misconfigured",
            f"on {listed(corpora)} it scores below giving each word its most frequent tag.",
        )
        for tagger, corpora in suspects.items()
    ]
    for tagger, corpora in grouped(
        (c.tagger, c.corpus) for c in cells if c.contaminated_by
    ).items():
        seen = listed(name for c in cells if c.tagger == tagger for name in c.contaminated_by)
        items.append(
            Statement(
                f"{tagger} is contaminated on {listed(corpora)}",
                f"it was trained or tuned on {seen}.",
            )
        )
    return [Statements("", items, "warning")] if items else []


def data_notes(view: View) -> list[Statements]:
    """Who trained on what, and what is unusual about the test data."""
    items = list(_training(view))
    counts: dict[str, Callable[[Cell], int]] = {
        "Test tokens whose gold tag is not in the training data": lambda cell: cell.unseen_gold,
        "Unlabelled tokens, left out": lambda cell: cell.unlabelled,
        "Test sentences that are also in the training data": lambda cell: cell.shared_sentences,
    }
    for subject, count in counts.items():
        by_corpus = grouped((cell.corpus, count(cell)) for cell in view.cells.values())
        if found := [f"{name} {span(each)}" for name, each in by_corpus.items() if any(each)]:
            items.append(Statement(subject, f"{'; '.join(found)}."))
    return [Statements("", items)] if items else []


def _training(view: View) -> Iterator[Statement]:
    pretrained = {tagger.name: tagger.pretrained_on for tagger in view.report.taggers}
    taggers = defaultdict(list)
    for tagger in view.taggers:
        cells = [cell for cell in view.cells.values() if cell.tagger == tagger]
        if sets := distinct("+".join(cell.trained_on) for cell in cells if cell.trained_on):
            taggers[f"Trained on {listed(sets)}{' in turn' * (len(sets) > 1)}"].append(tagger)
        if pretrained.get(tagger):
            taggers[f"Pretrained or tuned on {listed(pretrained[tagger])}"].append(tagger)
    for subject, names in taggers.items():
        everyone = len(names) > 2 and names == view.taggers
        yield Statement(subject, "every tagger." if everyone else f"{', '.join(names)}.")
