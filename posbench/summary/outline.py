"""The full report, in the order in which it is read."""

from collections.abc import Iterable, Iterator
from dataclasses import replace

from posbench.report.records import Report
from posbench.summary import charts, mistakes, overall, scores
from posbench.summary.analysis import analyses
from posbench.summary.answer import answer, verdicts
from posbench.summary.blocks import Block, Section, Statement, Statements, Table, heat_maps, section
from posbench.summary.caveats import data_notes, experiment_warnings, proviso, report_warnings
from posbench.summary.differences import difference_tables
from posbench.summary.legend import legend
from posbench.summary.overall_answer import left_out
from posbench.summary.provenance import provenance
from posbench.summary.published import published_tables
from posbench.summary.ranks import rank_diagrams
from posbench.summary.speed import speed_tables
from posbench.summary.view import View, views
from posbench.summary.wording import distinct, sentences

_ERRORS = "Errors"
_MOST_WARNINGS = 20
_MOST_CORPORA_UNFOLDED = 30
_LEFT_OUT = Statement(
    "Left out",
    "with so many test sets, the tests and the error analysis of each are only in report.json. "
    "To see them here, run an experiment on fewer corpora.",
)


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
        *section("The answer", [*answers, *report_warnings(report, _MOST_WARNINGS)]),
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
    return scores.score_tables(view, metric, note=_legend(view))


def _mean_tables(view: View) -> list[Table]:
    gaps = distinct(left_out(view, standing) for standing in view.standings)
    note = sentences("Brackets hold 95% intervals. Bold: the top mean.", *gaps)
    return overall.mean_tables(view, scores.bounds, note)


def _legend(view: View) -> str:
    return legend(view, "Brackets hold 95% intervals", "Bold")


def paper_tables(view: View) -> list[Table]:
    """The tables that someone may want in a paper."""
    parts = [part for part in experiment_section(view, False).blocks if isinstance(part, Section)]
    later = (p for p in parts if p.title not in ("Overall", "Differences", "Scores", _ERRORS))
    by_layer = overall.layer_tables(view, scores.bounds, _legend(view), on_each_corpus=False)
    tables = [
        *(by_layer or _mean_tables(view)),
        *overall.pair_tables(view),
    ]
    if view.is_crowded:
        tables += [] if by_layer else score_tables(view, view.metric)
        tables += [*overall.other_means(view), *published_tables(view)]
    else:
        tables += [table for metric in view.metrics for table in score_tables(view, metric)]
        tables += [*published_tables(view), *scores.beats_tables(view)]
        tables += [*difference_tables(view, view.metric), *mistakes.critical_errors(view)]
    return [
        *tables,
        *(block for part in later for block in part.blocks if isinstance(block, Table)),
    ]


def experiment_section(view: View, by_tag: bool = True) -> Section:
    detailed = not view.is_huge
    sections: dict[str, list[Block]] = {
        "Overall": _overall(view),
        "Curves": [*charts.curve_plots(view)],
        "Differences": _differences(view) if detailed else [],
        "Scores": _scores(view),
        "Speed": [*charts.speed_plot(view), *speed_tables(view)],
        "Features": _tucked(view, "Each feature", mistakes.feature_tables(view))
        if detailed
        else [],
    }
    for analysis in analyses():
        analysis.revise(view, sections)
    sections[_ERRORS] = _errors(view, by_tag) if detailed else [Statements("", [_LEFT_OUT])]
    blocks = [each for title, inside in sections.items() for each in section(title, inside)]
    return Section(view.title, blocks, proviso=proviso(view))


def _tucked(view: View, title: str, blocks: Iterable[Block]) -> list[Block]:
    """The blocks, folded away if there are many test sets."""
    return [*section(title, blocks, folded=True)] if view.is_crowded else list(blocks)


def _overall(view: View) -> list[Block]:
    by_layer = overall.layer_tables(view, scores.bounds, _legend(view))
    tables: list[Block] = [*heat_maps(by_layer)]
    if not by_layer or len(view.corpora) > _MOST_CORPORA_UNFOLDED:
        tables = [*_mean_tables(view)]
        tables += [part for each in by_layer for part in section(each.title, [each], folded=True)]
    pairs = section("Who beats whom overall", overall.pair_tables(view), folded=True)
    return [*tables, *rank_diagrams(view), *pairs]


def _differences(view: View) -> list[Block]:
    tests = [table for metric in view.metrics for table in difference_tables(view, metric)]
    each = verdicts(view) if view.is_crowded else []
    return [
        *_tucked(view, "On each test set", [*each, *charts.forest(view)]),
        *section("Every test", tests, folded=True),
    ]


def _scores(view: View) -> list[Block]:
    first = [] if overall.is_by_layer(view) else score_tables(view, view.metric)
    if view.is_huge:
        rest: list[Block] = [*data_notes(view), *published_tables(view), *overall.other_means(view)]
        return [*_tucked(view, "On each test set", first), *rest]
    others = [table for metric in view.metrics[1:] for table in score_tables(view, metric)]
    return [
        *heat_maps(first),
        *data_notes(view),
        *published_tables(view),
        *heat_maps(scores.matrix_tables(view)),
        *section("Who beats whom", scores.beats_tables(view), folded=True),
        *section("Other metrics", [*overall.other_means(view), *heat_maps(others)], folded=True),
    ]


def _errors(view: View, by_tag: bool) -> list[Block]:
    each: list[Block] = [
        *mistakes.commonest_confusions(view),
        *mistakes.error_analysis(view, by_tag),
    ]
    return [
        *_tucked(view, "On each test set", each),
        *section("Critical errors", mistakes.critical_errors(view), folded=True),
    ]
