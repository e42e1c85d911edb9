"""The full report, in the order in which it is read."""

from collections.abc import Iterable, Iterator
from dataclasses import replace

from posbench.report.records import Report
from posbench.summary import charts, mistakes, scores
from posbench.summary.analysis import analyses
from posbench.summary.answer import answer
from posbench.summary.blocks import Block, Section, Table, heat_maps, section
from posbench.summary.caveats import data_notes, experiment_warnings, proviso, report_warnings
from posbench.summary.differences import difference_tables
from posbench.summary.legend import legend
from posbench.summary.provenance import provenance
from posbench.summary.published import published_tables
from posbench.summary.speed import speed_tables
from posbench.summary.view import View, views

_ERRORS = "Errors"


def outline(report: Report, by_tag: bool = True) -> list[Section]:
    """`by_tag` adds two large tables for every cell, for a format that can fold them away."""
    experiments = views(report)
    answers: list[Block] = [
        replace(block, title=f"{block.title}{',' * bool(view.adapted_settings())} in {view.title}")
        if block.title
        else block
        for view in experiments
        for block in [*answer(view), *experiment_warnings(view)]
    ]
    return [
        *section("The answer", [*answers, *report_warnings(report)]),
        *(experiment_section(view, by_tag) for view in experiments),
        Section("Provenance", provenance(report)),
    ]


def leaves(blocks: Iterable[Block]) -> Iterator[Block]:
    """Everything that the blocks hold, without the sections around it."""
    for block in blocks:
        yield from leaves(block.blocks) if isinstance(block, Section) else [block]


def is_error_analysis(block: Block) -> bool:
    return isinstance(block, Section) and block.title == _ERRORS


def score_tables(view: View, metric: str) -> list[Table]:
    note = legend(view, "Brackets hold 95% intervals", "Bold")
    return scores.score_tables(view, metric, note=note)


def paper_tables(view: View) -> list[Table]:
    """The tables that someone may want in a paper."""
    parts = [part for part in experiment_section(view, False).blocks if isinstance(part, Section)]
    later = (part for part in parts if part.title not in ("Differences", "Scores", _ERRORS))
    return [
        *(table for metric in view.metrics for table in score_tables(view, metric)),
        *published_tables(view),
        *scores.beats_tables(view),
        *difference_tables(view, view.metric),
        *mistakes.critical_errors(view),
        *(block for part in later for block in part.blocks if isinstance(block, Table)),
    ]


def experiment_section(view: View, by_tag: bool = True) -> Section:
    tests = [table for metric in view.metrics for table in difference_tables(view, metric)]
    others = [table for metric in view.metrics[1:] for table in score_tables(view, metric)]
    sections: dict[str, list[Block]] = {
        "Curves": [*charts.curve_plots(view)],
        "Differences": [*charts.forest(view), *section("Every test", tests, folded=True)],
        "Scores": [
            *heat_maps(score_tables(view, view.metric)),
            *data_notes(view),
            *published_tables(view),
            *heat_maps(scores.matrix_tables(view)),
            *section("Who beats whom", scores.beats_tables(view), folded=True),
            *section("Other metrics", heat_maps(others), folded=True),
        ],
        "Speed": [*charts.speed_plot(view), *speed_tables(view)],
        "Features": [*mistakes.feature_tables(view)],
    }
    for analysis in analyses():
        analysis.revise(view, sections)
    sections[_ERRORS] = [
        *mistakes.commonest_confusions(view),
        *mistakes.error_analysis(view, by_tag),
        *section("Critical errors", mistakes.critical_errors(view), folded=True),
    ]
    blocks = [each for title, inside in sections.items() for each in section(title, inside)]
    return Section(view.title, blocks, proviso=proviso(view))
