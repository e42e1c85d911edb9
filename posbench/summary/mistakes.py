"""Error analysis: where each tagger goes wrong."""

from collections import Counter
from collections.abc import Iterator

from posbench.report.per_tag import tag_scores
from posbench.report.records import Cell, TagScore
from posbench.summary.blocks import Block, Entry, Section, Table, entries, heat_maps, section, table
from posbench.summary.marks import data_marks
from posbench.summary.view import View
from posbench.summary.wording import distinct, percent, span, tag_name

COMMONEST_CONFUSIONS = 5
MOST_CONFUSED_TAGS = 12
MOST_SHADED_BUCKETS = 25
MOST_TAG_ROWS = 100
_FIGURES = ("precision", "recall", "F1", "gold", "predicted")


def error_analysis(view: View, by_tag: bool) -> Iterator[Section]:
    for setting in view.key_settings():
        if not (cells := view.cells_of(setting)):
            continue
        blocks: list[Block] = [*_buckets(view, cells), *_relaxations(view, cells)]
        for cell in cells:
            tags = [*_confusion(view, cell), *_per_tag(cell)] if by_tag else []
            blocks += section(view.cell_label(cell), tags, folded=True)
        title = "Breakdown and confusion matrices" if by_tag else "Breakdown"
        yield from section(f"{title}: {view.setting_label(setting)}", blocks, folded=True)


def commonest_confusions(view: View) -> list[Table]:
    """What is left to fix: the errors that the top tagger on each test set makes most."""
    rows = []
    for setting in view.key_settings():
        for best in view.ranking(setting, view.metric, with_adapted=True)[:1]:
            cell = view.cells.get((setting, best.tagger))
            top = _errors(cell).most_common(COMMONEST_CONFUSIONS) if cell else []
            found = [
                Entry(f"{gold} → {tag_name(tag)}", f"({count:,})") for (gold, tag), count in top
            ]
            blanks = [Entry("")] * (COMMONEST_CONFUSIONS - len(found))
            labels = entries(
                view.setting_label(setting), view.tagger_label(best.tagger) + data_marks(best)
            )
            rows += [labels + found + blanks] if found else []
    places = [f"no. {place + 1}" for place in range(COMMONEST_CONFUSIONS)]
    title = "The top tagger's commonest errors, as gold → predicted"
    return table(title, ["test set", "tagger", *places], rows, 2)


def feature_tables(view: View) -> Iterator[Table]:
    for setting in view.key_settings():
        rows = [
            entries(score.tag, view.tagger_label(cell.tagger)) + _figures(score)
            for cell in view.cells_of(setting)
            for score in cell.features
        ]
        order = distinct(row[0].text for row in rows)
        rows.sort(key=lambda row: order.index(row[0].text))
        title = f"Each feature (%) on {view.setting_label(setting)}"
        note = "A feature is right where it has the gold value. Those outside UD's list count too."
        yield from table(title, ["feature", "tagger", *_FIGURES], rows, 2, note)


def critical_errors(view: View) -> list[Table]:
    rows = [
        entries(
            view.setting_label(setting),
            view.tagger_label(cell.tagger),
            f"{cell.critical_errors:,}",
            f"{sum(cell.relaxations.values()):,}",
        )
        for setting in view.key_settings()
        for cell in view.cells_of(setting)
        if cell.critical_errors is not None
    ]
    header = ["test set", "tagger", "critical", "non-critical"]
    note = "An error is non-critical if a relaxation forgives it."
    return table("Critical and non-critical errors", header, rows, 2, note)


def _errors(cell: Cell) -> Counter[tuple[str, str]]:
    return Counter(
        {
            (gold, predicted): count
            for gold, row in cell.confusion.items()
            for predicted, count in row.items()
            if predicted != gold and count
        }
    )


def _buckets(view: View, cells: list[Cell]) -> Iterator[Block]:
    """One heat map for all dimensions, except those with very many buckets, such as documents."""
    where = view.setting_label(cells[0].setting)
    header = ["by", "bucket", "tokens", *(view.tagger_label(cell.tagger) for cell in cells)]
    together, apart = [], []
    for dimension in distinct(dimension for cell in cells for dimension in cell.buckets):
        rows = list(_bucket_rows(dimension, [cell.buckets.get(dimension, {}) for cell in cells]))
        if len(rows) > MOST_SHADED_BUCKETS:
            tables = table(f"Token accuracy (%) on {where}", header, rows, 2)
            apart += section(f"By {dimension}", tables, folded=True)
        elif len(rows) > 1:
            together += rows
    title = f"Token accuracy (%) on {where}, by kind of token"
    yield from heat_maps(table(title, header, together, 3))
    yield from apart


def _bucket_rows(
    dimension: str, columns: list[dict[str, tuple[int, int]]]
) -> Iterator[list[Entry]]:
    for bucket in distinct(bucket for column in columns for bucket in column):
        counts = [column.get(bucket, (0, 0)) for column in columns]
        shares = [correct / total if total else None for correct, total in counts]
        # What is known or ambiguous depends on each tagger's training data.
        size = span([total for _, total in counts if total] or [0])
        yield entries(dimension, bucket, size) + [Entry(percent(s, 1), value=s) for s in shares]


def _relaxations(view: View, cells: list[Cell]) -> list[Table]:
    used: Counter[str] = Counter()
    for cell in cells:
        used.update(cell.relaxations)
    rows = [
        entries(name, *(f"{cell.relaxations.get(name, 0):,}" for cell in cells))
        for name, _ in used.most_common()
    ]
    header = ["gold>predicted", *(view.tagger_label(cell.tagger) for cell in cells)]
    return table("Errors that each relaxation forgave", header, rows, 1)


def _confusion(view: View, cell: Cell) -> list[Table]:
    involved: Counter[str] = Counter()
    for (gold, predicted), count in _errors(cell).items():
        involved[gold] += count
        involved[predicted] += count
    tags = sorted(tag for tag, _ in involved.most_common(MOST_CONFUSED_TAGS))

    def entry(gold: str, predicted: str) -> Entry:
        count = cell.confusion.get(gold, {}).get(predicted, 0)
        if gold == predicted or not count:
            return Entry(f"{count:,}" if count else "·", tone="quiet")
        return Entry(f"{count:,}", value=count)

    rows = [
        [Entry(tag_name(gold)), *(entry(gold, predicted) for predicted in tags)] for gold in tags
    ]
    note = "Rows are gold tags and columns are predicted ones."
    if len(involved) > len(tags):
        note += f" These are the {len(tags)} tags in the most errors; report.json has them all."
    title = f"Confusion matrix of {view.cell_label(cell)}"
    return heat_maps(table(title, ["gold", *map(tag_name, tags)], rows, 1, note), "errors")


def _per_tag(cell: Cell) -> list[Table]:
    scores = tag_scores(cell)
    rows = [[Entry(tag_name(score.tag)), *_figures(score)] for score in scores[:MOST_TAG_ROWS]]
    note = f"The {len(rows)} commonest of {len(scores):,} tags." * (len(scores) > len(rows))
    return table("Each tag (%)", ["tag", *_FIGURES], rows, 1, note)


def _figures(score: TagScore) -> list[Entry]:
    shares = (percent(share, 1) for share in (score.precision, score.recall, score.f1))
    return entries(*shares, f"{score.gold:,}", f"{score.predicted:,}")
