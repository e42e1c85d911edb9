"""One experiment's rows, indexed and named for display."""

from collections.abc import Iterable
from typing import TypeVar

from posbench.core.grouping import grouped
from posbench.report.pools import pools_of, train_varies
from posbench.report.records import (
    Cell,
    Comparison,
    ExperimentInfo,
    PooledRow,
    Published,
    Report,
    Result,
    Row,
    Setting,
)
from posbench.summary.analysis import with_caveats
from posbench.summary.standing import Standing
from posbench.summary.wording import distinct

AnyRow = TypeVar("AnyRow", bound=Row | PooledRow)
_MOST_SETTINGS_LISTED = 10
_MOST_CELLS_DETAILED = 250


class View:
    def __init__(self, report: Report, info: ExperimentInfo) -> None:
        self.report, self.info = report, info
        self.results = {(r.setting, r.tagger, r.metric): r for r in self._own(report.results)}
        self.cells = {(cell.setting, cell.tagger): cell for cell in self._own(report.cells)}
        self.comparisons = {
            (row.setting, row.tagger, row.metric): row for row in self._own(report.comparisons)
        }
        self.pairs = {
            (row.setting, frozenset((row.tagger, row.baseline))): row
            for row in self._own(report.pairs)
        }
        self.failures = self._own(report.failures)
        self.published = self._own(report.published)
        scored = distinct(row.metric for row in self.results.values() if row.value is not None)
        asked = [metric for metric in info.metrics if metric in scored]
        self.metrics = distinct([*info.metrics[:1], *asked, *scored]) or ["token"]
        self.metric = self.metrics[0]

        rows: list[Row] = [*self.results.values(), *self.failures]
        self.settings = list(dict.fromkeys(row.setting for row in rows if row.corpus))
        self.corpora = distinct(setting.corpus for setting in self.settings)
        present = distinct(row.tagger for row in rows)
        in_suite_order = [tagger.name for tagger in report.taggers if tagger.name in present]
        self.taggers = distinct([*in_suite_order, *present])
        self.not_run = [t.name for t in report.taggers if t.not_run and t.name in info.taggers]
        asked = [*info.options.get("layers", ()), *(setting.layer for setting in self.settings)]
        self.layers = [name for name in distinct(asked) if any(row.layer == name for row in rows)]
        places = grouped((cell.setting, cell.x) for cell in self.cells.values())
        self.x = {
            setting: x for setting, (x, *xs) in places.items() if x is not None and {*xs} <= {x}
        }
        """The place on the experiment's axis of each setting that has the same for every tagger."""

        self.train_varies = train_varies(self.settings)
        self._coarse = {row.tagger for row in self.results.values() if row.level == "coarse"}
        self._failed = {(failure.setting, failure.tagger) for failure in self.failures}
        self._alike = grouped(((s.corpus, s.condition, s.layer), s) for s in self.settings)

        self.standings = self._standings()
        key_settings = self.key_settings()
        self.is_crowded = bool(self.standings) and len(key_settings) > _MOST_SETTINGS_LISTED
        """There are too many test sets to give each a line, so they are summed up."""
        self.is_huge = self.is_crowded and (
            len(key_settings) * len(self.taggers) > _MOST_CELLS_DETAILED
        )
        """There are too many cells even for a page to fold away the detail of each."""

    def _standings(self) -> list[Standing]:
        # A report from before there were overall figures must not read as if none could be had.
        if "overall" not in self.report.model_fields_set:
            return []
        rows = grouped((row.pool, row) for row in self._own(self.report.overall))
        pairs = grouped((row.pool, row) for row in self._own(self.report.overall_pairs))
        found = [
            Standing(pool, settings, self.metric, rows.get(pool, []), pairs.get(pool, []))
            for pool, settings in pools_of(self.settings).items()
        ]
        return sorted(found, key=lambda each: self.layers.index(each.pool.layer))

    def key_standings(self) -> list[Standing]:
        key_settings = set(self.key_settings())
        return [each for each in self.standings if key_settings.intersection(each.settings)]

    def _own(self, rows: Iterable[AnyRow]) -> list[AnyRow]:
        return [row for row in rows if row.experiment == self.info.name]

    @property
    def title(self) -> str:
        name = f"{self.info.name}: {self.info.title}" if self.info.title else self.info.name
        return with_caveats(name, self.info)

    def tagger_label(self, tagger: str) -> str:
        return f"{tagger} (coarse)" if tagger in self._coarse else tagger

    def setting_label(self, setting: Setting) -> str:
        """What tells this setting from the experiment's others."""
        train = f"trained on {setting.train}" if self.train_varies and setting.train else ""
        return ", ".join(filter(None, [setting.corpus, train, setting.condition, setting.layer]))

    def cell_label(self, cell: Cell) -> str:
        return f"{self.tagger_label(cell.tagger)} on {self.setting_label(cell.setting)}"

    def curve_label(self, curve: list[Setting]) -> str:
        return self.setting_label(curve[0]._replace(condition=""))

    def settings_for(self, figure: Published) -> list[Setting]:
        """Where a published figure belongs. It need not name its training set."""
        layer = figure.layer or next(iter(self.layers), "")
        alike = self._alike.get((figure.corpus, figure.condition, layer), [])
        return [setting for setting in alike if figure.train in ("", setting.train)]

    def scores(self, setting: Setting, metric: str) -> list[Result]:
        found = (self.results.get((setting, tagger, metric)) for tagger in self.taggers)
        return [result for result in found if result and result.value is not None]

    def scored(self, settings: Iterable[Setting], tagger: str) -> list[Result]:
        """The tagger's results on the first metric, in those of the settings where it has one."""
        found = (self.results.get((setting, tagger, self.metric)) for setting in settings)
        return [result for result in found if result and result.value is not None]

    def has_failed(self, setting: Setting, tagger: str) -> bool:
        return (setting, tagger) in self._failed

    def cells_of(self, setting: Setting) -> list[Cell]:
        return [self.cells[setting, t] for t in self.taggers if (setting, t) in self.cells]

    def ranking(self, setting: Setting, metric: str, with_adapted: bool = False) -> list[Result]:
        """The scores that may win, best first: uncontaminated, and measured on one task."""
        scores = self.scores(setting, metric)
        if metric != "token-coarse" and any(score.level == "fine" for score in scores):
            scores = [score for score in scores if score.level == "fine"]
        clean = [score for score in scores if not score.contaminated]
        ranked = (score for score in clean if with_adapted or not score.adapted)
        return sorted(ranked, key=lambda score: -(score.value or 0))

    def adapted_settings(self) -> list[Setting]:
        """The key settings in which an adapted tagger could win."""
        return [
            setting
            for setting in self.key_settings()
            if any(score.adapted for score in self.ranking(setting, self.metric, True))
        ]

    def is_significant(self, comparison: Comparison) -> bool:
        return comparison.p_adjusted <= self.report.alpha and comparison.difference != 0

    def beats(self, test: Comparison | None, tagger: str) -> bool:
        """Whether the test shows this one of its two taggers to be better at the same task."""
        if test is None or not self.is_significant(test):
            return False
        levels = {name in self._coarse for name in (test.tagger, test.baseline)}
        same_task = test.metric == "token-coarse" or len(levels) == 1
        return same_task and (test.difference > 0) == (test.tagger == tagger)

    def curves(self) -> list[list[Setting]]:
        """The settings of each test corpus, training set and layer, in the order of their `x`."""
        groups = grouped((setting._replace(condition=""), setting) for setting in self.settings)
        return [
            sorted(group, key=lambda setting: self.x.get(setting, float("-inf")))
            for group in groups.values()
        ]

    def key_settings(self) -> list[Setting]:
        """Every setting, except that those on a curve's axis are summed up by its far end."""
        if self.info.axis is None:
            return self.settings
        return [
            setting
            for curve in self.curves()
            for setting in curve
            if setting is curve[-1] or (setting not in self.x and self.cells_of(setting))
        ]


def views(report: Report) -> list[View]:
    return [View(report, info) for info in report.experiments]
