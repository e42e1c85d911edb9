"""The keys of a suite file."""

from typing import Annotated, Any

from pydantic import ConfigDict, Field

from posbench.core.options import Names, Options
from posbench.report.records import Level
from posbench.scoring.rubric import Method
from posbench.taggers.options import Limits


class TaggerEntry(Limits):
    """Any further key is one of the tagger's own options."""

    model_config = ConfigDict(extra="allow")

    use: str
    optional: bool = False
    level: Level = "fine"
    extra_train: Names = ()
    tune: dict[str, Annotated[list[Any], Field(min_length=1)]] = Field(default_factory=dict)
    per_corpus: dict[str, dict[str, Any]] = Field(default_factory=dict)


class PublishedEntry(Options):
    source: str
    tagger: str
    metric: str = "token"
    condition: str = ""
    layer: str = ""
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
