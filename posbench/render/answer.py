"""The answer in plain words: who wins where, and which differences are noise."""

from statistics import linear_regression

from posbench.render.blocks import Statement, Statements
from posbench.render.view import NO_ORACLE, View
from posbench.render.wording import listed, metric_name, percent, sentences
from posbench.report.model import Result, Setting


def answer(view: View) -> list[Statements]:
    items = [
        Statement(view.setting_label(setting), _verdict(view, setting))
        for setting in view.key_settings()
    ]
    if view.info.oracle:
        items += [
            Statement(
                view.setting_label(curve[0]._replace(condition="")),
                f"{view.tagger_label(tagger)} gains {fit[0]:.2f} points "
                f"for each point of {view.info.axis}.",
            )
            for curve in view.curves()
            for tagger in view.taggers
            if (fit := oracle_fit(view, curve, tagger))
        ]
    title = f"Who wins on {metric_name(view.metric)}"
    return [Statements(title, items, "answer")] if items else []


def oracle_fit(view: View, curve: list[Setting], tagger: str) -> tuple[float, float] | None:
    """The least-squares slope and intercept of a tagger's score against the oracle's accuracy."""
    known = {
        cell.x: result.value
        for setting in curve
        if setting.condition != NO_ORACLE
        and (cell := view.cells.get((setting, tagger)))
        and (result := view.results.get((setting, tagger, view.metric)))
        and cell.x is not None
        and result.value is not None
    }
    return linear_regression(list(known), list(known.values())) if len(known) > 1 else None


def _verdict(view: View, setting: Setting) -> str:
    ranking = view.ranking(setting, view.metric)
    unranked = [score for score in view.scores(setting, view.metric) if score not in ranking]
    reasons = [
        f"{score.tagger} ({'has seen this data' if score.contaminated else 'coarse level'})"
        for score in unranked
    ]
    aside = f"Not ranked: {', '.join(reasons)}." if reasons else ""
    if not ranking:
        return sentences("no winner." if unranked else "no tagger has a score.", aside)
    return sentences(_lead(view, ranking), _against_baseline(view, ranking), aside)


def _lead(view: View, ranking: list[Result]) -> str:
    best, *others = ranking
    name, score = view.tagger_label(best.tagger), f"{percent(best.value)}%"
    if not others:
        return f"{name} scores {score}, with no rival to rank it against."
    close = [other for other in others if not view.beats(best.setting, best.tagger, other.tagger)]
    if not close:
        gap = percent((best.value or 0) - (others[0].value or 0))
        return f"{name} wins with {score}, {gap} points ahead of {others[0].tagger}."
    rivals = listed(other.tagger for other in close)
    if all(other.value == best.value for other in close):
        return f"no clear winner. {name} ties with {rivals} at {score}."
    tested = all(view.test_between(best.setting, best.tagger, other.tagger) for other in close)
    doubt = "may be noise" if tested else "was not tested"
    return f"no clear winner. {name} has {score}, but its lead over {rivals} {doubt}."


def _against_baseline(view: View, ranking: list[Result]) -> str:
    """What the lead leaves unsaid: that the top tagger is clear of a baseline further down."""
    best, baseline = ranking[0], view.info.baseline
    test = view.comparisons.get((best.setting, best.tagger, view.metric))
    if test is None or baseline not in [score.tagger for score in ranking[2:]]:
        return ""
    if not view.beats(best.setting, best.tagger, test.baseline):
        return ""
    return f"It beats the baseline by {percent(test.difference)}."
