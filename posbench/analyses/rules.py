"""What each rule fixed and broke, from the trace of a tagger's changes."""

from collections import Counter
from collections.abc import Callable, Iterator, Sequence
from typing import Any

from posbench.analyses.change import Change
from posbench.report.records import Cell, ExperimentInfo, RuleCount
from posbench.scoring.outcome import Outcome
from posbench.summary.analysis import Analysis
from posbench.summary.blocks import Block, Entry, entries, section, table
from posbench.summary.view import View
from posbench.summary.wording import NOTHING, points

_KINDS = ("grammar", "convention")


class RuleGains(Analysis):
    def figures(
        self,
        cell: Cell,
        experiment: ExperimentInfo,
        outcomes: Sequence[Outcome],
        is_public: Callable[[str], bool],
    ) -> dict[str, Any]:
        fired, fixed, broke = (Counter[tuple[str, str]]() for _ in range(3))
        for outcome in outcomes:
            for change, was_right, is_right in _judged(outcome):
                fired[key := (str(change.rule), change.kind)] += 1
                fixed[key] += is_right and not was_right
                broke[key] += was_right and not is_right
        # A trace is a tagger's output, so a rule is named only if its author wrote the name.
        rules = [
            RuleCount(
                rule=rule if is_public(rule) else f"(rule {number})",
                kind=kind if kind in _KINDS else _KINDS[0],
                fired=times,
                fixed=fixed[rule, kind],
                broke=broke[rule, kind],
            )
            for number, ((rule, kind), times) in enumerate(fired.most_common(), start=1)
        ]
        objections = sum(len(outcome.notes.get("objections", ())) for outcome in outcomes)
        return {"rules": rules, "inconsistent": objections} if rules or objections else {}

    def revise(self, view: View, sections: dict[str, list[Block]]) -> None:
        cells = [cell for setting in view.key_settings() for cell in view.cells_of(setting)]
        rows = [
            entries(view.setting_label(cell.setting), view.tagger_label(cell.tagger))
            + [_gain(cell, kind) for kind in _KINDS]
            + entries(NOTHING if cell.inconsistent is None else f"{cell.inconsistent:,}")
            for cell in cells
            if cell.rules or cell.inconsistent is not None
        ]
        note = (
            "Points of token accuracy, with the tags fixed and broken. A convention rule follows a "
            "corpus's way of labelling, such as a tag for hashtags, and says nothing about grammar."
        )
        header = ["test set", "tagger", *_KINDS, "inconsistencies left"]
        sections["Rules"] = [*table("Gains from rules", header, rows, 2, note)]
        for cell in cells:
            rows = [
                entries(
                    each.rule, each.kind, *(f"{n:,}" for n in (each.fired, each.fixed, each.broke))
                )
                for each in sorted(cell.rules, key=lambda rule: rule.broke - rule.fixed)
            ]
            tables = table("Each rule", ["rule", "kind", "fired", "fixed", "broke"], rows, 2)
            sections["Rules"] += section(view.cell_label(cell), tables, folded=True)


def _judged(outcome: Outcome) -> Iterator[tuple[Change, bool, bool]]:
    """Each change, with whether the tag was right before it and is right after it."""
    trace = [Change(*note) for note in outcome.notes.get("trace", ())]
    if trace and (judge := outcome.would_be_right):
        places = [change[:2] for change in trace]
        before = judge(places, [str(change.before) for change in trace]).tolist()
        after = judge(places, [str(change.after) for change in trace]).tolist()
        yield from zip(trace, before, after, strict=True)


def _gain(cell: Cell, kind: str) -> Entry:
    fixed = sum(rule.fixed for rule in cell.rules if rule.kind == kind)
    broke = sum(rule.broke for rule in cell.rules if rule.kind == kind)
    tokens = sum(sum(row.values()) for row in cell.confusion.values())
    return Entry(points((fixed - broke) / (tokens or 1)), f"({fixed:,} fixed, {broke:,} broken)")
