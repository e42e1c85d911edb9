"""Our figures, with the published ones that a suite quotes beside them."""

from collections import defaultdict

from posbench.summary.blocks import Entry, Table, entries, table
from posbench.summary.marks import data_marks
from posbench.summary.view import View
from posbench.summary.wording import NOTHING, distinct, percent


def published_tables(view: View) -> list[Table]:
    corpora = distinct(figure.corpus for figure in view.published)
    sources = distinct(figure.source for figure in view.published)
    cells: dict[tuple[str, ...], dict[str, Entry]] = defaultdict(dict)
    for figure in view.published:
        for setting in view.settings_for(figure) or [figure.setting]:
            ours = view.results.get((setting, figure.tagger, figure.metric))
            key = (
                figure.source if len(sources) > 1 else "",
                setting.train if view.train_varies else "",
                figure.condition,
                setting.layer,
                view.tagger_label(figure.tagger),
                figure.metric,
            )
            cells[key][figure.corpus] = Entry(
                percent(ours.value if ours else None),
                f"({round(100 * figure.value, 2)})",
                data_marks(ours),
            )
    rows = [
        [*entries(*key), *(by_corpus.get(corpus, Entry(NOTHING)) for corpus in corpora)]
        for key, by_corpus in cells.items()
    ]
    header = ["source", "trained on", "condition", "layer", "tagger", "metric", *corpora]
    note = f"Published in {sources[0].rstrip('.')}." if len(sources) == 1 else ""
    return table("Ours (%), with the published figure in parentheses", header, rows, 6, note)
