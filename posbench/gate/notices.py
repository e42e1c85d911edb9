"""What a reviewer should know about two reports, though it fails no gate."""

from collections.abc import Iterator, Sequence

from posbench.core.grouping import grouped
from posbench.gate.pairing import Pair
from posbench.report.records import Cell, Report, TaggerInfo
from posbench.summary.analysis import caveats
from posbench.summary.caveats import not_gold
from posbench.summary.wording import listed


def notices(base: Report, head: Report, pairs: Sequence[Pair]) -> Iterator[str]:
    yield from _changed_taggers(base, head)
    yield from _changed_training(pairs)
    yield from _ungated(head, pairs)
    yield from _caveats(head)


def _changed_taggers(base: Report, head: Report) -> Iterator[str]:
    earlier = {tagger.name: tagger for tagger in base.taggers if not tagger.not_run}
    for tagger in head.taggers:
        before, after = _recipe(earlier.get(tagger.name, tagger)), _recipe(tagger)
        if tagger.not_run:
            # One that had a score fails its checks, which give the reason.
            if tagger.name not in earlier:
                yield f"{tagger.name} was not run: {tagger.not_run}"
        elif changed := [key for key in before | after if before.get(key) != after.get(key)]:
            yield f"{tagger.name} differs in {listed(changed)}."


def _recipe(tagger: TaggerInfo) -> dict[str, object]:
    versions = {f"the version of {name}": version for name, version in tagger.versions.items()}
    return {"use": tagger.use, "seed": tagger.seed, **tagger.options, **versions}


def _changed_training(pairs: Sequence[Pair]) -> Iterator[str]:
    changes = grouped(
        (f"was {_training(old)}, and is now {_training(new)}", old.tagger)
        for _, old, new, *_ in pairs
        if new is not None and new.trained_on != old.trained_on
    )
    for change, taggers in changes.items():
        yield f"The training data of {listed(taggers)} {change}."


def _training(cell: Cell) -> str:
    return "+".join(cell.trained_on) or "nothing"


def _ungated(head: Report, pairs: Sequence[Pair]) -> Iterator[str]:
    gated = {(pair.setting, pair.old.tagger) for pair in pairs}
    for state, rows in (("is new", head.cells), ("failed", head.failures)):
        corpora = grouped(
            (f"{row.tagger} {state} in {row.experiment}", row.corpus)
            for row in rows
            if (row.setting, row.tagger) not in gated
        )
        for subject, names in corpora.items():
            yield f"{subject} on {listed(names)}. With no score in the base, it is not gated."


def _caveats(head: Report) -> Iterator[str]:
    seen = grouped((cell.tagger, cell.corpus) for cell in head.cells if cell.contaminated_by)
    for tagger, corpora in seen.items():
        yield f"{tagger} is contaminated on {listed(corpora)}: it has seen that test data."
    adapted = (cell for cell in head.cells if cell.adapted_by and not cell.contaminated_by)
    for tagger, corpora in grouped((cell.tagger, cell.corpus) for cell in adapted).items():
        yield f"{tagger} is adapted to {listed(corpora)}: it had other data from the same corpus."
    yield from not_gold(head, {cell.corpus for cell in head.cells})
    warned = grouped((caveat, info.name) for info in head.experiments for caveat in caveats(info))
    for caveat, names in warned.items():
        yield f"{caveat.subject} conditions in {listed(names)}: {caveat.text}"
