"""The options of `two-step`."""

from collections.abc import Mapping
from typing import Annotated, Any, Self, TypeVar

from pydantic import BeforeValidator, Field, ValidationInfo, field_validator, model_validator

import posbench
from posbench_taggers.crf.options import Cues, FeatureOptions

Features = TypeVar("Features", bound=FeatureOptions)
Tags = Annotated[
    tuple[str, ...], BeforeValidator(lambda row: row.split() if isinstance(row, str) else row)
]


class Target(FeatureOptions):
    tag: str
    cues: Annotated[Cues, Field(default="auxiliaries")]


class TwoStepOptions(FeatureOptions):
    """The feature options are those of the second step, and of the default first step."""

    first: Annotated[posbench.TaggerOption, Field(default={"use": "crf"})]
    """The tagger that finds the word class. It may emit classes or fine tags."""
    classes: dict[str, Tags] = Field(default_factory=dict)
    """The tags of each class, in place of the tagset's own classes."""
    classes_from: posbench.CorpusOption | None = None
    """The training sentences with their classes as tags, such as a treebank's UPOS column."""
    per_class: dict[str, FeatureOptions] = Field(default_factory=dict)
    """Feature options that differ for a class."""
    target: Target | None = None
    """A tag that gets a balanced one-against-all classifier, and that classifier's features."""

    @model_validator(mode="before")
    @classmethod
    def _default_first_step(cls, given: Any) -> Any:
        if not isinstance(given, Mapping) or "first" in given:
            return given
        return {**given, "first": {"use": "crf", **_feature_keys(given)}}

    @field_validator("classes")
    @classmethod
    def _one_class_each(cls, classes: dict[str, Tags]) -> dict[str, Tags]:
        owners: dict[str, str] = {}
        for name, tags in classes.items():
            for tag in tags:
                if owners.setdefault(tag, name) != name:
                    raise ValueError(
                        f"the tag '{tag}' is in both '{owners[tag]}' and '{name}'. "
                        "List each class with its own tags, as in {noun: [NN, NNS]}"
                    )
        return classes

    @field_validator("per_class")
    @classmethod
    def _complete_classes(
        cls, entries: dict[str, FeatureOptions], info: ValidationInfo
    ) -> dict[str, FeatureOptions]:
        return {name: _completed(entry, info.data) for name, entry in entries.items()}

    @field_validator("target", mode="before")
    @classmethod
    def _bare_tag(cls, given: Any) -> Any:
        return {"tag": given} if isinstance(given, str | int) else given

    @field_validator("target")
    @classmethod
    def _complete_target(cls, target: Target | None, info: ValidationInfo) -> Target | None:
        return target and _completed(target, info.data)

    @model_validator(mode="after")
    def _one_source_of_classes(self) -> Self:
        if self.classes and self.classes_from is not None:
            raise ValueError("give `classes` or `classes_from`, not both")
        return self

    def feature_sets(self) -> list[FeatureOptions]:
        """Every group of feature options, in the order by which a saved model numbers them."""
        return [self, *self.per_class.values(), *filter(None, [self.target])]

    def number_of(self, features: FeatureOptions) -> int:
        """The first of the feature sets that is equal to this one, so that they share the work."""
        sets = [_feature_keys(dict(each)) for each in self.feature_sets()]
        return sets.index(_feature_keys(dict(features)))


def _feature_keys(options: Mapping[str, Any]) -> dict[str, Any]:
    return {key: options[key] for key in FeatureOptions.model_fields if key in options}


def _completed(entry: Features, outer: Mapping[str, Any]) -> Features:
    """The entry, with the tagger's own feature options wherever it has none."""
    unset = _feature_keys(outer).keys() - entry.model_fields_set
    return entry.model_copy(update={key: outer[key] for key in unset if outer[key]})
