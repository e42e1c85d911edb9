"""One experiment's rows, indexed and named for display."""

from collections.abc import Iterable
from typing import TypeVar

from posbench.core.grouping import grouped
from posbench.report.records import (
    Cell,
    Comparison,
    ExperimentInfo,
    Published,
    Report,
    Result,
    Row,
    Setting,
)
from posbench.summary.analysis import with_caveats
from posbench.summary.wording import distinct

AnyRow = TypeVar("AnyRow", bound=Row)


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
        asked = [*info.options.get("layers", ()), *(setting.layer for setting in self.settings)]
        self.layers = [name for name in distinct(asked) if any(row.layer == name for row in rows)]
        places = grouped((cell.setting, cell.x) for cell in self.cells.values())
        self.x = {
            setting: x for setting, (x, *xs) in places.items() if x is not None and {*xs} <= {x}
        }
        """The place on the experiment's axis of each setting that has the same for every tagger."""

        self.train_varies = len({(s.corpus, s.train) for s in self.settings}) > len(self.corpora)
        self._coarse = {row.tagger for row in self.results.values() if row.level == "coarse"}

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
        return [
            setting
            for setting in self.settings
            if (setting.corpus, setting.condition) == (figure.corpus, figure.condition)
            and figure.train in ("", setting.train)
            and setting.layer == (figure.layer or self.layers[0])
        ]

    def scores(self, setting: Setting, metric: str) -> list[Result]:
        found = (self.results.get((setting, tagger, metric)) for tagger in self.taggers)
        return [result for result in found if result and result.value is not None]

    def scored(self, settings: Iterable[Setting], tagger: str) -> list[Result]:
        """The tagger's results on the first metric, in those of the settings where it has one."""
        found = (self.results.get((setting, tagger, self.metric)) for setting in settings)
        return [result for result in found if result and result.value is not None]

    def has_failed(self, setting: Setting, tagger: str) -> bool:
        return any(each.tagger == tagger and each.setting == setting for each in self.failures)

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
