"""The answer over all test corpora in plain words, and what it leaves out."""

from collections.abc import Iterable, Iterator
from itertools import combinations

from posbench.core.grouping import grouped
from posbench.report.records import Setting
from posbench.stats.ranks import corpora_needed
from posbench.summary.blocks import Statement, Statements
from posbench.summary.standing import Standing
from posbench.summary.view import View
from posbench.summary.wording import listed, metric_name, percent, sentences, some

_MOST_PAIRS_NAMED = 3


def overall_answer(view: View) -> Iterator[Statements]:
    standings = view.key_standings()
    adapted = [each for each in standings if each.has_adapted]
    for with_adapted, own in ((False, standings), (True, adapted)):
        who = " when adapted taggers take part" if with_adapted else " with no adapted tagger"
        who *= bool(adapted)
        here = [(each, *_on_these(view, each, with_adapted)) for each in own]
        ranked = (each for each in own if len(each.ranks(with_adapted)) > 1)
        elsewhere = [(each, *_on_others(view, each, with_adapted)) for each in ranked]
        if here:
            title = f"Who wins on these corpora by mean {metric_name(view.metric)}{who}"
            yield Statements(title, _merged(here), "answer")
        if elsewhere:
            title = f"Who wins on corpora like these by the signed-rank test{who}"
            yield Statements(title, _merged(elsewhere), "answer")
    if gaps := [(each, "", text) for each in standings if (text := left_out(view, each))]:
        yield Statements("Left out of the means and ranks", _merged(gaps), "warning")


def left_out(view: View, standing: Standing) -> str:
    """The taggers and corpora that are not in the overall figures, and why."""
    if not standing.rows:
        return ""
    corpora = set(standing.corpora)
    kept = [setting for setting in standing.settings if setting.corpus in corpora]
    absent = [tagger for tagger in view.taggers if tagger not in standing.rows]
    reasons = [f"{tagger} ({_why(view, kept, tagger)})" for tagger in absent]
    reasons += [f"{tagger} (not run)" for tagger in view.not_run]
    dropped = [setting.corpus for setting in standing.settings if setting.corpus not in corpora]
    return sentences(
        f"Not ranked: {', '.join(reasons)}." if reasons else "",
        f"Not counted, as most taggers have no score there that can be ranked: {some(dropped)}."
        if dropped
        else "",
    )


def too_few(view: View, standing: Standing, with_adapted: bool) -> str:
    taggers, corpora = len(standing.ranks(with_adapted)), len(standing.corpora)
    if corpora >= (needed := corpora_needed(taggers, view.report.alpha)):
        return ""
    need = f"the test needs {needed} corpora to find anything"
    return f"With {taggers} taggers {need}, and has {corpora}."


def _why(view: View, settings: list[Setting], tagger: str) -> str:
    reasons = []
    for setting in settings:
        result = view.results.get((setting, tagger, view.metric))
        if result is None or result.value is None:
            lack = "failed on" if view.has_failed(setting, tagger) else "has no score on"
            reasons.append((lack, setting.corpus))
        elif result.contaminated:
            reasons.append(("has seen the test data of", setting.corpus))
    found = (f"{reason} {some(corpora)}" for reason, corpora in grouped(reasons).items())
    return "; ".join(found) or "coarse level"


def _merged(verdicts: Iterable[tuple[Standing, str, str]]) -> list[Statement]:
    """What holds for several layers is said once."""
    same = grouped(((headline, text), each.label or "overall") for each, headline, text in verdicts)
    return [
        Statement("; ".join(labels), text, headline) for (headline, text), labels in same.items()
    ]


def _on_these(view: View, standing: Standing, with_adapted: bool) -> tuple[str, str]:
    if not standing.rows:
        return (
            "No overall answer.",
            "Too few corpora have scores that can be ranked from the same taggers.",
        )
    if not (order := standing.by_mean(with_adapted)):
        return "No winner.", "Every tagger is adapted."
    best, *others = (standing.rows[tagger] for tagger in order)
    name, score = view.tagger_label(best.tagger), f"{percent(best.mean)}%"
    if not others:
        return "", f"{name} scores {score}, and no other tagger can be ranked."
    close, rest = _undecided(view, standing, order, with_adapted, by_rank=False)
    if close:
        doubt = f"{name} has {score}, but its lead over {listed(close)} may be noise."
        return "No clear winner.", sentences(doubt, rest)
    lead = f"with {score}, {percent(best.mean - others[0].mean)} points ahead of {order[1]}."
    return f"{name} wins", sentences(lead, rest)


def _on_others(view: View, standing: Standing, with_adapted: bool) -> tuple[str, str]:
    if lack := too_few(view, standing, with_adapted):
        return "Too few corpora.", lack
    ranks = standing.ranks(with_adapted)
    best = next(iter(ranks))
    name, rank = view.tagger_label(best), f"a mean rank of {ranks[best]:.2f}"
    close, rest = _undecided(view, standing, list(ranks), with_adapted, by_rank=True)
    if close:
        doubt = f"{name} has {rank}, but is not shown to beat {listed(close)}."
        return "No clear winner.", sentences(doubt, rest)
    return f"{name} wins", sentences(f"with {rank}.", rest)


def _undecided(
    view: View, standing: Standing, order: list[str], with_adapted: bool, by_rank: bool
) -> tuple[list[str], str]:
    """Those that the first does not beat, and a sentence on the pairs among the others."""

    def winner(one: str, other: str) -> str:
        return standing.winner(one, other, with_adapted, by_rank, view.report.alpha)

    best, *others = order
    close = [other for other in others if winner(best, other) != best]
    ties = [listed(pair) for pair in combinations(sorted(others), 2) if not winner(*pair)]
    if len(ties) > _MOST_PAIRS_NAMED:
        return close, f"{len(ties)} other pairs cannot be told apart."
    if ties:
        return close, f"Not told apart: {'; '.join(ties)}."
    return close, "All other pairs differ." if others[1:] else ""
