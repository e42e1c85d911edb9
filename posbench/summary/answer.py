"""The answer in plain words: who wins where, and which differences are noise."""

from collections import Counter
from collections.abc import Iterator

from posbench.core.grouping import grouped
from posbench.report.records import Comparison, Result, Setting
from posbench.summary.analysis import analyses
from posbench.summary.blocks import Statement, Statements
from posbench.summary.overall_answer import overall_answer
from posbench.summary.view import View
from posbench.summary.wording import counted, listed, metric_name, percent, sentences


def answer(view: View) -> list[Statements]:
    """The answer over all test corpora, if there are several, and then that on each."""
    return [*overall_answer(view), *verdicts(view, summed=view.is_crowded)]


def verdicts(view: View, summed: bool = False) -> list[Statements]:
    def on(settings: list[Setting], with_adapted: bool) -> list[Statement]:
        if summed:
            return list(_tallies(view, settings, with_adapted))
        return [_verdict(view, setting, with_adapted) for setting in settings]

    items = on(view.key_settings(), False)
    items += [each for analysis in analyses() for each in analysis.answers(view)]
    title = f"Who wins on {metric_name(view.metric)}" + " corpus by corpus" * summed
    if adapted := on(view.adapted_settings(), True):
        return [
            Statements(f"{title} with no extra data from the test corpus", items, "answer"),
            Statements(f"{title} when taggers adapted to the corpus take part", adapted, "answer"),
        ]
    return [Statements(title, items, "answer")] if items else []


def _tallies(view: View, settings: list[Setting], with_adapted: bool) -> Iterator[Statement]:
    """How often each tagger wins, in place of a verdict on each corpus."""
    alike = grouped((view.setting_label(each._replace(corpus="")), each) for each in settings)
    for label, own in alike.items():
        rankings = (view.ranking(setting, view.metric, with_adapted) for setting in own)
        wins = Counter(each[0].tagger for each in rankings if each[1:] and not _close(view, each))
        parts = [f"{view.tagger_label(name)} wins on {n:,}" for name, n in wins.most_common()]
        if undecided := len(own) - wins.total():
            parts.append(f"no clear winner on {undecided:,}")
        yield Statement(label or counted(len(own), "test set"), f"{'; '.join(parts)}.")


def _close(view: View, ranking: list[Result]) -> list[Result]:
    """Those that the top tagger does not significantly beat."""
    best, *others = ranking
    return [
        each for each in others if not view.beats(_deciding_test(view, best, each), best.tagger)
    ]


def _verdict(view: View, setting: Setting, with_adapted: bool) -> Statement:
    ranking = view.ranking(setting, view.metric, with_adapted)
    can_win = view.ranking(setting, view.metric, with_adapted=True)
    reasons = [
        f"{score.tagger} ({'has seen this data' if score.contaminated else 'coarse level'})"
        for score in view.scores(setting, view.metric)
        if score not in can_win
    ]
    aside = f"Not ranked: {', '.join(reasons)}." if reasons else ""
    subject = view.setting_label(setting)
    if not ranking:
        lack = "Every tagger is adapted." if can_win else "No tagger has a score."
        return Statement(subject, aside or lack, "No winner.")
    best, *others = ranking
    close = _close(view, ranking)
    headline, lead = _lead(view, best, others, close)
    return Statement(
        subject, sentences(lead, *_against_baseline(view, ranking, close), aside), headline
    )


def _lead(view: View, best: Result, others: list[Result], close: list[Result]) -> tuple[str, str]:
    name, score = view.tagger_label(best.tagger), f"{percent(best.value)}%"
    if not others:
        return "", f"{name} scores {score}."
    if not close:
        gap = percent((best.value or 0) - (others[0].value or 0))
        return f"{name} wins", f"with {score}, {gap} points ahead of {others[0].tagger}."
    rivals = listed(other.tagger for other in close)
    if all(other.value == best.value for other in close):
        return "No clear winner.", f"{name} ties with {rivals} at {score}."
    tested = all(_deciding_test(view, best, other) for other in close)
    doubt = "may be noise" if tested else "was not tested"
    return "No clear winner.", f"{name} has {score}, but its lead over {rivals} {doubt}."


def _against_baseline(view: View, ranking: list[Result], close: list[Result]) -> Iterator[str]:
    """What the sentence about the lead has left unsaid about the baseline."""
    best, baseline = ranking[0], view.info.baseline
    if baseline in [score.tagger for score in (best, *close)]:
        return
    tests = [view.comparisons.get((best.setting, score.tagger, view.metric)) for score in ranking]
    is_runner_up = not close and baseline in [score.tagger for score in ranking[1:2]]
    if tests[0] and view.beats(tests[0], best.tagger) and not is_runner_up:
        yield f"It is {percent(tests[0].difference)} points clear of the baseline."
    if noise := [test.tagger for test in tests if test and not view.is_significant(test)]:
        yield f"Within noise of the baseline: {', '.join(noise)}."


def _deciding_test(view: View, one: Result, other: Result) -> Comparison | None:
    """A test against the baseline comes first, so that the answer agrees with the arrows."""
    for score, rival in ((one, other), (other, one)):
        test = view.comparisons.get((score.setting, score.tagger, view.metric))
        if test and test.baseline == rival.tagger:
            return test
    return view.pairs.get((one.setting, frozenset((one.tagger, other.tagger))))
