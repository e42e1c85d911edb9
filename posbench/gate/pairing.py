"""Which cell of the head report stands for a cell of the base, and whether they compare."""

from collections import defaultdict
from collections.abc import Iterator
from typing import NamedTuple

from posbench.report.records import Cell, Failure, Report, Row, Setting


class Pair(NamedTuple):
    """A cell of the base, and what became of it in the head."""

    setting: Setting
    """The head's, or the base's if the head has none for it."""
    old: Cell
    new: Cell | None
    failure: Failure | None
    redrawn: bool
    """A seed or the training data changed, so the luck of training was drawn afresh."""


def pair_cells(base: Report, head: Report) -> list[Pair]:
    matches = _match_settings(base, head)
    cells = {(cell.setting, cell.tagger): cell for cell in head.cells}
    failures = {(failure.setting, failure.tagger): failure for failure in head.failures}
    seeds = {tagger.name: tagger.seed for tagger in base.taggers}
    # Any tagger's seed counts, because one tagger can be built on another.
    reseeded = any(seeds.get(tagger.name, tagger.seed) != tagger.seed for tagger in head.taggers)
    pairs = []
    for old in base.cells:
        setting = matches.get(old.setting, old.setting)
        new, failure = cells.get((setting, old.tagger)), failures.get((setting, old.tagger))
        redrawn = reseeded or _training(old) != _training(new or old)
        pairs.append(Pair(setting, old, new, failure, redrawn))
    return pairs


def _training(cell: Cell) -> tuple[list[str], int]:
    return cell.trained_on, cell.train_tokens


def _match_settings(base: Report, head: Report) -> dict[Setting, Setting]:
    """The head's setting for each of the base's that has one.

    Settings match on experiment, corpus and condition, and then on training data. If that
    leaves just one on each side, its training data has changed, and they match too.
    """
    ours, theirs = _settings_by_test(base), _settings_by_test(head)
    matches: dict[Setting, Setting] = {}
    for test, settings in ours.items():
        matches |= {setting: setting for setting in settings & theirs[test]}
        old, new = settings - theirs[test], theirs[test] - settings
        if len(old) == len(new) == 1:
            matches[old.pop()] = new.pop()
    return matches


def _settings_by_test(report: Report) -> defaultdict[Setting, set[Setting]]:
    settings = defaultdict(set)
    rows: list[Row] = [*report.cells, *report.failures]
    for row in rows:
        settings[row.setting._replace(train="")].add(row.setting)
    return settings


def obstacles(old: Cell, new: Cell, base: Report, head: Report) -> Iterator[str]:
    """Each difference in test data or scoring that keeps two cells from being compared."""
    if old.test_fingerprint != new.test_fingerprint:
        was, now = _size(old, base), _size(new, head)
        detail = f"was {was}, now {now}" if was != now else "words, gold tags or units"
        yield f"the test data differs ({detail})"
    elif _units(old) != _units(new):
        detail = f"was by {old.unit}, now by {new.unit}"
        detail = detail if old.unit != new.unit else "units or random splits"
        yield f"the test data is divided differently ({detail})"
    before, after = _scoring(old, base), _scoring(new, head)
    for choice in sorted(before | after):
        was, now = before.get(choice, "not set"), after.get(choice, "not set")
        if was != now:
            yield f"the scoring differs ({choice} was {was}, now {now})"


def _size(cell: Cell, report: Report) -> str:
    sizes = {corpus.name: f"{corpus.tokens:,} tokens" for corpus in report.corpora}
    return sizes.get(cell.corpus, "")


def _units(cell: Cell) -> tuple[object, ...]:
    """What must agree for counts to line up. The number of seeds need not."""
    lengths = {len(counts.total[0]) for counts in cell.counts.values()}
    tokens = cell.counts.get("token")
    sizes = tokens and (tokens.total if cell.runs == "splits" else tokens.total[0])
    return cell.unit, lengths, cell.runs, sizes


def _scoring(cell: Cell, report: Report) -> dict[str, str]:
    oracle = any(info.oracle for info in report.experiments if info.name == cell.experiment)
    return {"level": cell.level, "oracle": "on" if oracle else "off", **cell.scoring}
