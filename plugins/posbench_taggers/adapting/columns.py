"""CoNLL-U's three columns of tags, and how they carry whichever layers are wanted."""

import re
from collections.abc import Collection, Mapping, Sequence
from dataclasses import replace
from typing import Literal, NamedTuple
from urllib.parse import unquote

import posbench
from posbench.helpers import Allowed, within
from posbench_taggers.adapting.text import escape_tag

Column = Literal["xpos", "upos"]
BLANK = "_"
_FEATURE = r"[\w\[\]]+=[\w,+-]+"
_FEATURES = re.compile(rf"{_FEATURE}(\|{_FEATURE})*")


class Tags(NamedTuple):
    """Those of one word."""

    upos: str
    xpos: str
    feats: str

    @classmethod
    def of(cls, upos: str | None, xpos: str | None, feats: str | None) -> "Tags":
        return cls(upos or BLANK, xpos or BLANK, feats or BLANK)


COLUMNS = Tags._fields


class Packing:
    """Puts any layers into the three columns for training, and takes them out of an answer.

    A library builds on UPOS, so that is never empty. A layer with no column of its own becomes
    one more feature.
    """

    def __init__(self, layers: Sequence[str]) -> None:
        # A single layer may be named only after training, so its place cannot depend on its name.
        self.layers = tuple(layers) or ("",)
        self._lead = min(self.layers, key=lambda name: (name != "upos", name == "feats"))
        self._keys = {name: f"Layer{number}=" for number, name in enumerate(self.layers)}

    def pack(self, labels: Sequence[str]) -> Tags:
        upos, xpos, features = "", "", []
        for name, label in zip(self.layers, labels, strict=True):
            if name == self._lead:
                upos = escape_tag(label)
            elif label == BLANK:
                continue
            elif name == "xpos":
                xpos = escape_tag(label)
            elif name == "feats" and _FEATURES.fullmatch(label):
                features.append(label)
            else:
                value = escape_tag(label).replace("|", "%7C").replace("=", "%3D")
                features.append(self._keys[name] + value)
        return Tags.of(upos, xpos, "|".join(features))

    def unpack(self, tags: Tags, name: str) -> str:
        if name == self._lead:
            return unquote(tags.upos)
        if name == "xpos":
            return unquote(tags.xpos)
        features = tags.feats.split("|")
        for feature in features:
            if feature.startswith(self._keys[name]):
                return unquote(feature.removeprefix(self._keys[name]))
        keys = tuple(self._keys.values())
        own = [each for each in features if name == "feats" and not each.startswith(keys)]
        return "|".join(own) or BLANK


def giving_columns(
    traits: posbench.Traits, xpos_tagset: str | None, columns: Collection[str] = COLUMNS
) -> posbench.Traits:
    """The traits of a ready model that fills these columns."""
    tagsets = {"upos": "upos", "xpos": xpos_tagset, "feats": None}
    return replace(traits, layers={name: tagsets[name] for name in COLUMNS if name in columns})


def wanted_columns(layers: Sequence[str], column: str) -> list[str]:
    """What to read from a ready model. `column` serves for no layer, or one of another name."""
    return [name for name in layers if name in COLUMNS] or [column]


def as_tagging(layers: Mapping[str, list[list[str]]], allowed: Allowed | None) -> posbench.Tagging:
    first, *others = layers
    return posbench.Tagging(
        within(layers[first], allowed),
        layers={name: posbench.Tagging(layers[name]) for name in others},
    )
