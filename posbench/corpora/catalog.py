"""The public corpora that posbench knows by name."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from fnmatch import fnmatchcase
from functools import cache
from pathlib import Path, PurePosixPath
from typing import Any

from posbench.core.errors import InputError, did_you_mean
from posbench.core.yamlfile import read_yaml
from posbench.corpora.download import Archive, RemoteFile, is_on_disk, registered_files

WHOLE = "all"
"""The split that every corpus has."""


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


def look_up(given: str) -> Reference | None:
    """What `name` or `name:split` stands for, and None if the name is not the catalog's."""
    name, colon, split = given.partition(":")
    if name not in entries():
        return None
    entry = entries()[name]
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
    known = _known(given)
    if known is None:
        return {given} & set(_catalog_file()["outside"])
    splits = [known.split_name] if known.split_name else list(known.entry.splits)
    return {str(Reference(known.entry, split)) for split in splits} or {str(known)}
