"""The public corpora that posbench knows by name."""

import re
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from fnmatch import fnmatchcase
from functools import cache
from pathlib import Path, PurePosixPath
from typing import Any

from posbench.core.errors import InputError, did_you_mean
from posbench.core.yamlfile import read_yaml
from posbench.corpora.download import (
    Archive,
    RemoteFile,
    is_on_disk,
    names_on_disk,
    registered_files,
)

WHOLE = "all"
"""The split that every corpus has."""
SPLITS = ("train", "dev", "test")
"""Those that a treebank may have."""
TREEBANK_PREFIX = "UD_"

_RELEASE = "2.16"
_TREEBANK = re.compile(rf"({TREEBANK_PREFIX}[\w-]+)(?:@(.*))?", re.ASCII)
_ARCHIVE = re.compile(rf"({TREEBANK_PREFIX}.+)-r([0-9.]+)\.tar\.gz")
_ADDRESS = "https://github.com/UniversalDependencies/{}/archive/refs/tags/r{}.tar.gz"


@dataclass(frozen=True)
class Split:
    files: str = "*"
    without: Sequence[str] = ()
    documents: list[str] | None = None
    sentences: list[int] | None = None
    only: str | None = None
    tagset: str | None = None

    def has_document(self, name: str) -> bool:
        return not self.documents or self.documents[0] <= name <= self.documents[1]


@dataclass(frozen=True)
class Entry:
    """catalog.yml explains the fields. An entry with no format is a file, not a corpus."""

    name: str
    description: str
    credit: str
    labels: str = "gold"
    bundled: bool = False
    members: str | None = None
    nltk: str | None = None
    archive: Archive | None = None
    format: str | None = None
    column: str | int | None = None
    tagset: str | None = None
    genre: str | None = None
    genre_from: str | None = None
    genres: Mapping[str, str] = field(default_factory=dict)
    files_are_documents: bool = False
    splits: Mapping[str, Split] = field(default_factory=dict)
    release: str = ""
    """Only a Universal Dependencies treebank has one. Its archive says the rest about it."""


@dataclass(frozen=True)
class Reference:
    """A catalog entry, or one split of it."""

    entry: Entry
    split_name: str | None = None

    def __str__(self) -> str:
        return f"{self.entry.name}:{self.split_name}" if self.split_name else self.entry.name

    @property
    def split(self) -> Split:
        return self.entry.splits[self.split_name] if self.split_name else Split()

    @property
    def files(self) -> list[RemoteFile]:
        if release := self.entry.release:
            name = self.entry.name.partition("@")[0]
            archive, url = f"ud/{name}-r{release}.tar.gz", _ADDRESS.format(name, release)
            return [RemoteFile(archive, None, url, fetched_as=self.entry.name)]
        return [
            RemoteFile(name, checksum, url, self.entry.members, self.entry.nltk, self.entry.archive)
            for name, checksum, url in registered_files()
            if fnmatchcase(name, f"{self.entry.name}/{self.split.files}")
            and PurePosixPath(name).stem not in self.split.without
        ]


@cache
def _catalog_file() -> Any:
    return read_yaml(Path(__file__).with_suffix(".yml")).data


@cache
def entries() -> dict[str, Entry]:
    found = {}
    for name, given in _catalog_file()["corpora"].items():
        splits = {split: Split(**fields) for split, fields in given.get("splits", {}).items()}
        archive = Archive(**given["archive"]) if "archive" in given else None
        found[name] = Entry(name, **{**given, "splits": splits, "archive": archive})
    return found


def references() -> list[str]:
    """Every name, with and without each of its splits."""
    return [
        str(Reference(entry, split))
        for entry in entries().values()
        for split in (None, *entry.splits)
    ]


def treebanks_at_hand() -> list[str]:
    """The names of those in the cache, or in a mirror that is a folder."""
    found = filter(None, map(_ARCHIVE.fullmatch, names_on_disk("ud")))
    return [each[1] if each[2] == _RELEASE else f"{each[1]}@{each[2]}" for each in found]


def look_up(given: str) -> Reference | None:
    """What `name` or `name:split` stands for, and None if the name is not the catalog's."""
    name, colon, split = given.partition(":")
    if (entry := entries().get(name) or _treebank(name)) is None:
        return None
    if not colon or split == WHOLE:
        return Reference(entry)
    if split not in entry.splits:
        hint = did_you_mean(split, entry.splits) if entry.splits else "It has no splits."
        raise InputError(f"'{name}' has no split '{split}'. {hint}")
    return Reference(entry, split)


def overlaps(a: str, b: str) -> bool:
    """Whether two catalog names, each with or without a split, share documents."""
    first, second = _parts(a), _parts(b)
    return bool(first & second) or any(
        _parts(left) & one and _parts(right) & other
        for left, rights in _catalog_file()["shared"]
        for right in rights.split()
        for one, other in ((first, second), (second, first))
    )


def is_at_hand(reference: str) -> bool:
    """Whether a catalog name can be loaded with no download."""
    known = _known(reference)
    return known is not None and all(map(is_on_disk, known.files))


def plain_name(given: str) -> str:
    """One name for a treebank in any release, and for its copy in the catalog."""
    name, colon, split = given.partition(":")
    if treebank := _TREEBANK.fullmatch(name):
        name = _catalog_file()["treebanks"].get(treebank[1], treebank[1])
    return f"{name}{colon}{split}"


def _treebank(name: str) -> Entry | None:
    if not (found := _TREEBANK.fullmatch(name)):
        return None
    release = _RELEASE if found[2] is None else found[2]
    if not re.fullmatch(r"[0-9]+(\.[0-9]+)+", release):
        raise InputError(f"'{name}' names no release. Write it as in {found[1]}@{_RELEASE}")
    splits = dict.fromkeys(SPLITS, Split())
    return Entry(f"{found[1]}@{release}", "", "", format="conllu", splits=splits, release=release)


def _known(given: str) -> Reference | None:
    """An unknown split counts as the whole, so that a typo cannot hide an overlap."""
    if given in _catalog_file()["outside"]:
        return None
    try:
        return look_up(given)
    except InputError:
        return look_up(given.partition(":")[0])


def _parts(given: str) -> set[str]:
    """The smallest names that a name covers: for a whole corpus, its splits."""
    known = _known(given := plain_name(given))
    if known is None:
        return {given} & set(_catalog_file()["outside"])
    splits = [known.split_name] if known.split_name else list(known.entry.splits)
    return {str(Reference(known.entry, split)) for split in splits} or {str(known)}
