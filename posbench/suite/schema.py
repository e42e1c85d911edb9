"""The keys of a suite file."""

from typing import Any, Literal

from pydantic import ConfigDict, Field, NonNegativeInt, PositiveFloat, PositiveInt

from posbench.core.options import Options
from posbench.experiments.base import Names
from posbench.report.records import Level


class Method(Options):
    """How to run and score. Set for the whole suite, and again in any experiment."""

    baseline: str | None = None
    """The tagger that the others are tested against. The default is the first."""
    metrics: Names = Field(("token", "sentence", "unknown-words", "token-coarse"), min_length=1)
    significance: Literal["permutation", "bootstrap", "mcnemar"] = "permutation"
    normalise: bool = True
    score: Level = "fine"
    unknown_tags: Literal["error", "correct"] = "error"
    relaxations: str | None = None
    seeds: PositiveInt = 1
    per_document: bool = False


class Limits(Options):
    """What one task may use. Set for the whole suite, and again for any tagger."""

    timeout: PositiveFloat | None = None
    """Seconds."""
    memory_gb: PositiveFloat | None = None
    threads: PositiveInt = 1
    seed: NonNegativeInt = Field(0, lt=2**31)
    cache: bool | None = None
    """Whether to reuse its results. By default, only where posbench knows all that they rest on."""


class TaggerEntry(Limits):
    """Any further key is one of the tagger's own options."""

    model_config = ConfigDict(extra="allow")

    use: str
    optional: bool = False
    level: Level = "fine"
    extra_train: Names = ()
    per_corpus: dict[str, dict[str, Any]] = Field(default_factory=dict)


class PublishedEntry(Options):
    source: str
    tagger: str
    metric: str = "token"
    condition: str = ""
    percent: dict[str, float]
    """By corpus."""


class ExperimentEntry(Method):
    """Any further key belongs to the experiment's kind."""

    model_config = ConfigDict(extra="allow")

    name: str
    kind: str
    title: str = ""
    taggers: Names = ()
    published: tuple[PublishedEntry, ...] = ()


class SuiteFile(Method, Limits):
    name: str | None = None
    plugins: Names = ()
    corpora: dict[str, Any] = Field(min_length=1)
    taggers: dict[str, Any] = Field(min_length=1)
    experiments: tuple[ExperimentEntry, ...] = Field(min_length=1)
    alpha: float = Field(0.05, gt=0, lt=1)


def inherited(model: type[Options], *entries: Options) -> dict[str, Any]:
    """The model's keys that the entries set, a later entry overriding an earlier one."""
    return {
        key: getattr(entry, key)
        for entry in entries
        for key in model.model_fields.keys() & entry.model_fields_set
    }
