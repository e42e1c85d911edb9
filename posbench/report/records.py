"""What report.json holds. Every output format, and the gate, reads this and nothing else.

It holds no corpus text and no absolute path. Accuracies and differences run from 0 to 1.
"""

from typing import Any, Literal, NamedTuple

from pydantic import BaseModel, ConfigDict, Field, NonNegativeInt
from pydantic.json_schema import SkipJsonSchema

from posbench.core.registry import installed

FORMAT = 1

Level = Literal["fine", "coarse"]


class Record(BaseModel):
    model_config = ConfigDict(
        frozen=True, use_attribute_docstrings=True, allow_inf_nan=False, defer_build=True
    )


class Setting(NamedTuple):
    """One set of test tokens under one kind of training, within which taggers are compared."""

    experiment: str
    corpus: str
    train: str
    condition: str
    layer: str = ""


class Pool(NamedTuple):
    """What the settings have in common that are averaged over test corpora."""

    experiment: str
    train: str
    condition: str
    layer: str


class Row(Record):
    experiment: str
    corpus: str
    train: str = ""
    """The training corpora, joined by `+`."""
    condition: str = ""
    """A curve size, an oracle level or the like."""
    layer: str = ""
    """Empty where no `layers` were asked for, and `all` where every one must be right."""
    tagger: str

    @property
    def setting(self) -> Setting:
        return Setting(self.experiment, self.corpus, self.train, self.condition, self.layer)


class Result(Row):
    metric: str
    value: float | None
    """None when there was nothing to score."""
    correct: int
    total: int
    """`correct` and `total` are summed over seeds or random splits."""
    low: float | None
    high: float | None
    """`low` and `high` bound the 95% interval."""
    level: Level = "fine"
    """`coarse` where the tagger was scored on coarse classes."""
    contaminated: bool = False
    """The tagger has seen this test data, and is never named the winner."""
    adapted: bool = False
    """The tagger had data from this corpus that the experiment does not give everyone."""
    blank: int = 0
    """Tokens that it gave no tag, which count as errors."""


class Comparison(Row):
    metric: str
    baseline: str
    difference: float
    """The tagger's value minus the baseline's."""
    low: float | None
    high: float | None
    p: float
    p_adjusted: float
    """Holm's adjustment, within one experiment, test corpus, layer and metric."""
    unit: str
    """What the test treats as independent: `document`, `block`, `sentence`, `token` or `split`."""
    test: str


class PooledRow(Record):
    experiment: str
    train: str = ""
    """The training set, in a train-by-test matrix. Otherwise it is empty."""
    condition: str = ""
    layer: str = ""
    metric: str
    tagger: str

    @property
    def pool(self) -> Pool:
        return Pool(self.experiment, self.train, self.condition, self.layer)


class Overall(PooledRow):
    mean: float
    """The macro-average: the mean of its scores on `corpora`."""
    low: float
    high: float
    """`low` and `high` bound the 95% interval, for more text from the same corpora."""
    mean_rank: float | None
    """Its mean place, from 1, among the taggers that are not adapted. None if it is adapted."""
    mean_rank_with_adapted: float | None = None
    """Its mean place among all the taggers, if any is adapted."""
    adapted: bool = False
    """Its result on at least one of the corpora is adapted."""
    corpora: list[str]
    """The same for every tagger with this experiment, train, condition, layer and metric."""


class OverallPair(PooledRow):
    baseline: str
    """The other tagger."""
    with_adapted: bool = False
    """Whether the family of pairs, within which Holm's adjustment is made, has adapted taggers."""
    difference: float
    """The tagger's macro-average minus the other's."""
    low: float
    high: float
    p: float
    """On these corpora: from the paired t-test, stratified by corpus."""
    p_adjusted: float
    ahead: int
    behind: int
    """`ahead` and `behind` count the corpora on which the tagger's score is higher and lower."""
    signed_ranks: float
    """Their sum, which is positive if they favour the tagger."""
    rank_p: float
    """On corpora like these: from Wilcoxon's signed-rank test over the corpora."""
    rank_p_adjusted: float


class Failure(Row):
    message: str
    """The kind of failure."""
    cause: SkipJsonSchema[str] = Field("", exclude=True, repr=False)
    """The tagger's own words, which may quote the corpus. They are never stored or rendered."""


class UnitCounts(Record):
    """One list per run (a seed or a random split), with one count per unit."""

    correct: list[list[NonNegativeInt]]
    total: list[list[NonNegativeInt]]


class Timing(Record):
    """Summed over the folds and runs of a cell."""

    train_seconds: float | None
    load_seconds: float
    """Creating the tagger, loading its model, and its first call."""
    tag_seconds: float
    tokens_per_second: float | None
    peak_memory_mb: float | None
    cached: bool
    """Measured in an earlier run."""
    contended: bool
    """Measured while other tasks were running."""


class RuleCount(Record):
    rule: str
    kind: str
    """`grammar` or `convention`."""
    fired: int
    fixed: int
    broke: int


class TagScore(Record):
    """The figures of one tag or feature. A share is None where it has no token to go by."""

    tag: str
    precision: float | None
    recall: float | None
    f1: float
    gold: int
    predicted: int
    correct: int

    @classmethod
    def of(cls, tag: str, gold: int, predicted: int, correct: int) -> "TagScore":
        return cls(
            tag=tag,
            precision=correct / predicted if predicted else None,
            recall=correct / gold if gold else None,
            f1=2 * correct / (gold + predicted),
            gold=gold,
            predicted=predicted,
            correct=correct,
        )


class Cell(Row):
    """One tagger's counts in one setting. Its error analysis is summed over runs."""

    # An analysis may add fields of its own.
    model_config = ConfigDict(extra="allow")

    level: Level = "fine"
    baseline_condition: str | None = None
    """The condition in which the baseline is taken for its tests, if that is not its own."""
    test_fingerprint: str
    """Names the test words, gold tags and units."""
    scoring: dict[str, str]
    """Each choice that decides what counts as correct."""
    unit: str
    runs: Literal["seeds", "splits"] = "seeds"
    test_to_train: float | None = None
    """For random splits, the size of a test set over that of its training set."""
    counts: dict[str, UnitCounts]
    """By metric."""
    confusion: dict[str, dict[str, int]]
    """Tokens by gold tag, then predicted tag. A label in parentheses stands for an unnamed one."""
    buckets: dict[str, dict[str, tuple[int, int]]]
    """Correct and total tokens by dimension (word class, genre and so on), then by bucket."""
    features: list[TagScore] = []
    """In a layer of features, the figures of each, such as Case."""
    trained_on: list[str] = []
    """The corpora that this run trained it on, extra ones included."""
    train_tokens: int = 0
    x: float | None = None
    """The condition as a number, on the axis that its experiment names."""
    unseen_gold: int = 0
    """Tokens whose gold tag is not in the training data."""
    unlabelled: int = 0
    """Tokens left out for having no gold tag."""
    shared_sentences: int = 0
    """Test sentences that also occur in its training data."""
    contaminated_by: list[str] = []
    """What it declares to have been trained or tuned on that overlaps the test data."""
    adapted_by: list[str] = []
    """The parts of the test corpus that it had, and that the experiment does not give everyone."""
    blank: int = 0
    """Tokens that it gave no tag."""
    most_frequent: float | None = None
    """Token accuracy of giving each word its most frequent training tag."""
    probably_misconfigured: bool = False
    """It scored below `most_frequent`."""
    timing: Timing | None = None
    rules: list[RuleCount] = []
    inconsistent: int | None = None
    """Objections of grammar rules that remain after correction."""
    relaxations: dict[str, int] = {}
    """Non-critical errors, by the relaxation (`GOLD>PREDICTED`) that forgave them."""
    critical_errors: int | None = None
    """Errors that no relaxation forgives."""

    @classmethod
    def planned(cls, setting: Setting, tagger: str, **facts: Any) -> "Cell":
        """A cell that is still to be counted."""
        empty: dict[str, Any] = {name: {} for name in ("scoring", "counts", "confusion", "buckets")}
        return cls(
            **setting._asdict(), tagger=tagger, test_fingerprint="", unit="", **empty, **facts
        )

    def has_score(self, metric: str) -> bool:
        return metric in self.counts and any(map(any, self.counts[metric].total))


class Published(Row):
    """A figure from elsewhere, to show beside the result with the same key."""

    metric: str
    value: float
    source: str


class ExperimentInfo(Record):
    name: str
    kind: str
    title: str = ""
    taggers: list[str] = []
    """Those that take part, optional ones that did not run included."""
    baseline: str | None
    metrics: list[str]
    """The first one decides who wins."""
    options: dict[str, Any] = {}
    oracle: bool = False
    """Taggers were given information from the gold tags, which every output must say."""
    axis: str | None = None
    """What the cells' `x` measures, if the experiment makes curves."""


class CorpusInfo(Record):
    name: str
    source: str
    """A catalog name, or a file's name without its folder."""
    checksum: str
    tagset: str | None
    documents: int
    sentences: int
    tokens: int
    labels: str
    """`gold`, `model-labelled` or `machine-assigned`. Every output shows one that is not gold."""
    credit: str
    release: str = ""
    """A treebank's, such as `2.16`. Only treebanks have this and the next two."""
    language: str = ""
    licence: str = ""


class TaggerInfo(Record):
    name: str
    use: str
    options: dict[str, Any] = {}
    seed: int = 0
    level: Level = "fine"
    trainable: bool = False
    pretrained_on: list[str] = []
    versions: dict[str, str] = {}
    optional: bool = False
    not_run: str | None = None
    """Why an optional tagger did not run, and the command that enables it."""
    cacheable: bool = True
    """Its results may be reused by a later run."""


class Report(Record):
    format: int = FORMAT
    name: str
    created: str
    signature: str
    """One line to quote beside a figure."""
    alpha: float = 0.05
    versions: dict[str, str] = {}
    experiments: list[ExperimentInfo]
    corpora: list[CorpusInfo]
    taggers: list[TaggerInfo]
    results: list[Result]
    comparisons: list[Comparison]
    """Each tagger against the baseline."""
    pairs: list[Comparison] = []
    """All pairs of taggers, each once, on the first metric: a family of its own."""
    overall: list[Overall] = []
    """Each tagger over all the test corpora of an experiment that has several."""
    overall_pairs: list[OverallPair] = []
    """All pairs of those taggers, on the first metric."""
    failures: list[Failure]
    cells: list[Cell]
    published: list[Published] = []
    notices: list[str] = []

    def records(self, table: str = "results") -> list[dict[str, Any]]:
        """One of the report's lists as plain dictionaries, ready for a data frame."""
        return [row.model_dump() for row in getattr(self, table)]

    def render(self, format: str = "text") -> str:
        """The report as `text`, `markdown`, `latex`, `csv`, `html` or a plugin's format."""
        return str(installed().get("formats", format)(self))

    def __str__(self) -> str:
        return self.render()

    def __repr__(self) -> str:
        return f"<Report {self.name}: {len(self.results)} results, {len(self.failures)} failures>"

    def _repr_html_(self) -> str:
        return self.render("notebook")
