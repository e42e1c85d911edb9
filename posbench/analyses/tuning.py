"""The grid that `tune` tried for each cell, and what it chose."""

from collections import Counter
from typing import Any

from posbench.core.grouping import grouped
from posbench.report.records import Cell
from posbench.summary.analysis import Analysis
from posbench.summary.blocks import Block, Entry, Statement, entries, table
from posbench.summary.view import View

_CHOICES_NAMED = 3


class TunedOptions(Analysis):
    def answers(self, view: View) -> list[Statement]:
        statements = []
        for tagger, cells in _tuned(view).items():
            chosen = Counter[str]()
            for point in (point for cell in cells for point in _grid(cell)):
                chosen[_label(point)] += point["chosen"]
            named = (
                f"{label} ({times} of {chosen.total()} times)"
                for label, times in (+chosen).most_common(_CHOICES_NAMED)
            )
            statements.append(Statement(tagger, f"tuning chose {'; '.join(named)}."))
        return statements

    def revise(self, view: View, sections: dict[str, list[Block]]) -> None:
        note = "Token accuracy (%) on the dev split or on held-out training text. Bold: chosen."
        for tagger, cells in _tuned(view).items():
            for labels, alike in grouped(((*map(_label, _grid(c)),), c) for c in cells).items():
                rows = [
                    entries(view.setting_label(cell.setting)) + list(map(_entry, _grid(cell)))
                    for cell in alike
                ]
                made = table(f"The grid of {tagger}", ["test set", *labels], rows, 1, note)
                sections.setdefault("Tuning", []).extend(made)


def _grid(cell: Cell) -> list[dict[str, Any]]:
    return list((cell.model_extra or {}).get("tuning", ()))


def _tuned(view: View) -> dict[str, list[Cell]]:
    return grouped((cell.tagger, cell) for cell in view.cells.values() if _grid(cell))


def _label(point: dict[str, Any]) -> str:
    return ", ".join(f"{key} {value}" for key, value in point["options"].items())


def _entry(point: dict[str, Any]) -> Entry:
    text = "failed" if point["accuracy"] is None else f"{100 * point['accuracy']:.2f}"
    return Entry(text, best=point["chosen"] > 0)
