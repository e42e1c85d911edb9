"""How a score follows the accuracy of an oracle, which gives taggers hints from the gold tags."""

from collections.abc import Callable, Iterator, Sequence
from statistics import linear_regression
from typing import Any

from posbench.experiments.oracle import NO_ORACLE
from posbench.report.records import Cell, ExperimentInfo, Setting
from posbench.scoring.outcome import Outcome
from posbench.summary import charts
from posbench.summary.analysis import Analysis
from posbench.summary.blocks import Block, Plot, Point, Series, Statement
from posbench.summary.view import View


class OracleCurves(Analysis):
    def figures(
        self,
        cell: Cell,
        experiment: ExperimentInfo,
        outcomes: Sequence[Outcome],
        is_public: Callable[[str], bool],
    ) -> dict[str, Any]:
        """A tagger with no oracle stands on the oracle's axis at its own coarse accuracy."""
        if not experiment.oracle or cell.x is not None or cell.tagger == experiment.baseline:
            return {}
        verdicts = [outcome.coarse for outcome in outcomes if outcome.coarse is not None]
        tokens = sum(map(len, verdicts))
        return {"x": sum(int(each.sum()) for each in verdicts) / tokens} if tokens else {}

    def caveat(self, experiment: ExperimentInfo) -> Statement | None:
        text = "taggers were given information from the gold tags, so real use will score lower."
        return Statement("Oracle", text) if experiment.oracle else None

    def answers(self, view: View) -> list[Statement]:
        return [
            Statement(
                view.curve_label(curve),
                f"{view.tagger_label(tagger)} gains {fit[0]:.2f} points "
                f"for each point of {view.info.axis}.",
            )
            for curve in (view.curves() if view.info.oracle else ())
            for tagger in view.taggers
            if (fit := oracle_fit(view, curve, tagger))
        ]

    def revise(self, view: View, sections: dict[str, list[Block]]) -> None:
        if view.info.oracle:
            sections["Curves"] = [
                *charts.curve_plots(view, _series, f"{view.info.axis} (%)", False)
            ]
            sections["Speed"] = [each for each in sections["Speed"] if not isinstance(each, Plot)]


def oracle_fit(view: View, curve: list[Setting], tagger: str) -> tuple[float, float] | None:
    """The least-squares slope and intercept of a tagger's score against the oracle's accuracy."""
    helped = view.scored([setting for setting in curve if _is_helped(view, setting)], tagger)
    known = {view.x[result.setting]: result.value or 0 for result in helped}
    return linear_regression(list(known), list(known.values())) if len(known) > 1 else None


def _is_helped(view: View, setting: Setting) -> bool:
    return setting in view.x and setting.condition != NO_ORACLE


def _series(view: View, curve: list[Setting]) -> Iterator[Series]:
    xs = [100 * cell.x for each in curve for cell in view.cells_of(each) if cell.x is not None]
    ends = min(xs), max(xs)
    for colour, tagger in enumerate(view.taggers):
        results = view.scored(curve, tagger)
        if helped := [result for result in results if _is_helped(view, result.setting)]:
            label = f"{charts.label(view, helped)}, oracle"
            yield Series(label, colour, "points", charts.points(view, helped, 100))
        if fit := oracle_fit(view, curve, tagger):
            line = [Point(x, fit[0] * x + 100 * fit[1]) for x in ends]
            yield Series(f"{tagger}, slope {fit[0]:.2f}", colour, "dashes", line)
        for real in (result for result in results if not _is_helped(view, result.setting)):
            label = f"{charts.label(view, [real])}, {real.condition}"
            if point := charts.points(view, [real], 100):
                yield Series(label, colour, "ring", point)
            else:
                yield Series(
                    label, colour, "dashes", [Point(x, 100 * (real.value or 0)) for x in ends]
                )
