"""Corpora and files, from the ways that users name them."""

import os
from collections.abc import Collection, Mapping
from contextlib import suppress
from dataclasses import replace
from pathlib import Path
from typing import Any

from posbench.core.corpus import Corpus
from posbench.core.errors import InputError, did_you_mean
from posbench.core.memory import garbage_collection_paused
from posbench.core.options import OptionError
from posbench.core.registry import Registry, installed
from posbench.core.tagset import Tagset
from posbench.corpora import catalog, treebanks
from posbench.corpora.download import obtain
from posbench.corpora.files import matching_files, read_files
from posbench.corpora.options import FileOptions
from posbench.corpora.published import read_published, treebank_folder
from posbench.corpora.readers.base import Reader
from posbench.corpora.text import STANDARD_INPUT, TextFile
from posbench.corpora.untagged import PLAIN_READERS

Source = str | os.PathLike[str]


def load_corpus(source: Source, *, normalise: bool = True, **file_options: Any) -> Corpus:
    """A corpus by its catalog name, such as `wsj-sample:test`, or from a file, folder or glob.

    `file_options` are those of a suite, such as `column="xpos"`. With `normalise`, a corpus that
    declares its tagset comes in the one spelling of that tagset's family.
    """
    corpus = read_corpus({"path": source, **file_options}, Path(), installed())
    return corpus.normalised() if normalise else corpus


def read_corpus(given: object, folder: Path, registry: Registry) -> Corpus:
    """A corpus as it is spelt, from a name, a path, or a mapping of `path` and file options."""
    return read_with_details(given, folder, registry)[0]


@garbage_collection_paused()
def read_with_details(
    given: object, folder: Path, registry: Registry, needs_tags: bool = True
) -> tuple[Corpus, list[TextFile]]:
    """The corpus, and how each of its files was read.

    Text that is to be tagged needs no tags. It may also be plain text, or `-` for standard input.
    """
    source, options = _parse(given, registry, () if needs_tags else PLAIN_READERS)
    name, reference = os.fspath(source), _catalog_reference(source, folder)
    if reference and not reference.entry.release:
        return read_published(reference, options, registry, needs_tags)
    place = _place(name, reference, folder)
    try:
        is_piped = name == "-" and not needs_tags
        paths = [STANDARD_INPUT] if is_piped else _paths(name, place, folder)
    except (OSError, RuntimeError, ValueError) as error:
        raise InputError(f"cannot look for '{name}': {error}") from None
    if not paths:
        raise _not_found(name, folder, "corpus")
    # Not the whole path, since the name goes into reports.
    corpus, texts = read_files(Path(name).name or "corpus", paths, options, registry, needs_tags)
    corpus = treebanks.described(corpus, place[0]) if place else corpus
    if reference:
        return replace(corpus, catalog=str(reference)), texts
    return replace(corpus, path=os.path.abspath(folder / Path(name).expanduser())), texts  # noqa: PTH100


def splits_of(given: object, folder: Path) -> list[str]:
    """Which of train, dev and test a corpus comes with. One with no test split is refused."""
    name = str(given.get("path") if isinstance(given, Mapping) else given)
    reference, splits = _catalog_reference(name, folder), list[str]()
    if place := _place(name, reference, folder):
        splits += treebanks.files_by_split(place[0]) if place[1] == catalog.WHOLE else ()
    elif reference:
        splits += () if reference.split_name else reference.entry.splits
    elif not files_of(given, folder):
        raise _not_found(name, folder, "corpus")
    if "test" not in splits:
        raise InputError(
            f"'{name}' has no test split. Name a whole treebank, or a folder whose files are "
            "named train, dev and test"
        )
    return [split for split in catalog.SPLITS if split in splits]


def has_split(given: object, split: str, folder: Path) -> bool:
    with suppress(InputError):
        return split in splits_of(given, folder)
    return False


def with_split(given: object, split: str) -> dict[str, Any]:
    """One split of a corpus, with the same options."""
    fields = given if isinstance(given, Mapping) else {"path": given}
    return {
        **fields,
        "path": f"{str(fields.get('path')).removesuffix(f':{catalog.WHOLE}')}:{split}",
    }


def files_of(given: object, folder: Path) -> list[Path]:
    """The user's files behind a corpus, without reading them."""
    with suppress(InputError, OSError, RuntimeError, ValueError):
        if source := given.get("path") if isinstance(given, Mapping) else given:
            return _paths(str(source), _place(str(source), None, folder), folder)
    return []


def find_file(given: Source, folder: Path) -> Path:
    """An existing file or folder, or a catalog file such as `ark-clusters`."""
    name = os.fspath(given)
    if name and os.path.exists(path := folder / os.path.expanduser(name)):  # noqa: PTH110, PTH111
        return path.absolute()
    reference = catalog.look_up(name)
    if reference is None:
        raise _not_found(name, folder, "file")
    if reference.entry.format:
        raise InputError(f"'{name}' is a corpus, but a file is needed here")
    return obtain(reference.files[0])


def _parse(given: object, registry: Registry, plain: Collection[str]) -> tuple[Source, FileOptions]:
    fields = dict(given) if isinstance(given, Mapping) else {"path": given}
    source = fields.pop("path", None)
    if isinstance(source, int | float):
        source = str(source)
    if not isinstance(source, str | os.PathLike) or not os.fspath(source):
        raise InputError("expected a catalog name, a path, or a mapping such as {path: my.conllu}")
    options = FileOptions.parse(fields)
    for key, kind, expected in (("format", "readers", Reader), ("tagset", "tagsets", Tagset)):
        if (name := getattr(options, key)) is not None and not (key == "format" and name in plain):
            try:
                registry.get(kind, name, expected, also=plain if key == "format" else ())
            except InputError as error:
                raise OptionError(error.message, (key,)) from None
    return source, options


def _catalog_reference(source: Source, folder: Path) -> catalog.Reference | None:
    if not isinstance(source, str):
        return None
    if source in catalog.entries() and (folder / source).exists():
        raise InputError(
            f"'{source}' is both a catalog name and a path here. Write './{source}' for your own, "
            f"or '{source}:{catalog.WHOLE}' for the catalog's"
        )
    is_treebank = source.startswith(catalog.TREEBANK_PREFIX)
    if is_treebank and os.path.exists(folder / source.partition(":")[0]):  # noqa: PTH110
        return None
    return catalog.look_up(source)


def _place(name: str, reference: catalog.Reference | None, folder: Path) -> tuple[Path, str] | None:
    """The folder and split that a name stands for, if it is a treebank's or a folder's."""
    if reference is None:
        return treebanks.folder_and_split(name, folder)
    if not reference.entry.release:
        return None
    nearby = (path.name for path in folder.glob(f"{catalog.TREEBANK_PREFIX}*"))
    return treebank_folder(reference, nearby), reference.split_name or catalog.WHOLE


def _paths(name: str, place: tuple[Path, str] | None, folder: Path) -> list[Path]:
    return treebanks.files_in(*place, name) if place else matching_files(name, folder)


def _not_found(name: str, folder: Path, what: str) -> InputError:
    path = folder / name
    if os.path.isdir(path):  # noqa: PTH112
        return InputError("there is no corpus file in this folder", path)
    choices = [
        reference
        for reference in catalog.references()
        if (what == "corpus") == bool(catalog.entries()[reference.partition(":")[0]].format)
    ]
    choices += catalog.treebanks_at_hand() if what == "corpus" else []
    if os.path.isdir(path.parent) and os.access(path.parent, os.R_OK):  # noqa: PTH112
        choices += [str(Path(name).parent / file.name) for file in path.parent.iterdir()]
    hint = did_you_mean(name, choices)
    if not hint.startswith("Did you mean"):
        hint = f"Paths are relative to {folder.absolute()}; `posbench corpora` lists the catalog."
    return InputError(f"there is no {what} '{name}'. {hint}")
