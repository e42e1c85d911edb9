"""A treebank's folder: the files of each split, and what its README says."""

import glob
import os
import re
from dataclasses import replace
from pathlib import Path

from posbench.core.corpus import Corpus
from posbench.core.errors import InputError
from posbench.corpora.catalog import SPLITS, TREEBANK_PREFIX, WHOLE
from posbench.corpora.files import matching_files, split_named

_METADATA = re.compile(r"^(License|Contributors|Language):[ \t]*(\S.*?)\s*$", re.MULTILINE)
# GitHub's archive of one treebank names the release in one way, and a whole release in another.
_RELEASE = re.compile(r"(?:-r|ud-treebanks-v)([0-9]+(?:\.[0-9]+)+)$")


def is_folder(path: Path) -> bool:
    return os.path.isdir(path)  # noqa: PTH112 (it may be too long for a path)


def is_named_like_one(path: Path) -> bool:
    return Path(os.path.abspath(path)).name.startswith(TREEBANK_PREFIX)  # noqa: PTH100


def folder_and_split(given: str, folder: Path) -> tuple[Path, str] | None:
    """What `path` or `path:split` stands for, if that is a folder."""
    stem, _, split = given.rpartition(":")
    for name, part in ((given, WHOLE), (stem, split)):
        if name and os.path.exists(path := folder / os.path.expanduser(name)):  # noqa: PTH110, PTH111
            return (path, part) if is_folder(path) else None
    return None


def files_by_split(treebank: Path) -> dict[str, list[Path]]:
    """The splits that it has, from the names of its files or subfolders."""
    files = _conllu_files(treebank) or matching_files(".", treebank)
    names = {file: split_named(file.relative_to(treebank).parts[0]) for file in files}
    found = {split: [file for file in files if names[file] == split] for split in SPLITS}
    return {split: paths for split, paths in found.items() if paths}


def files_in(treebank: Path, split: str, name: str) -> list[Path]:
    if split == WHOLE:
        own = _conllu_files(treebank) if is_named_like_one(treebank) else []
        return own or matching_files(".", treebank)
    if split not in (found := files_by_split(treebank)):
        others = f"It has {', '.join(found)}" if found else "No file is named train, dev or test"
        raise InputError(f"'{name.removesuffix(f':{split}')}' has no split '{split}'. {others}.")
    return found[split]


def matching_treebanks(pattern: str, folder: Path) -> list[str]:
    """The treebanks that a glob matches, each with the split that the glob ends in, if any."""
    stem, _, split = pattern.rpartition(":")
    stem, suffix = (stem, f":{split}") if split in SPLITS else (pattern, "")
    if not glob.has_magic(stem) or "**" in stem or os.path.exists(folder / stem):  # noqa: PTH110
        return []
    names = sorted(glob.glob(os.path.expanduser(stem), root_dir=folder))  # noqa: PTH111, PTH207
    folders = [name for name in names if is_folder(folder / name)]
    if len(folders) < len(names):
        folders = [name for name in folders if is_named_like_one(folder / name)]
    found = (name for name in folders if files_by_split(folder / name))
    return [Path(name).as_posix() + suffix for name in found]


def name_of(folder: str) -> str:
    """`UD_Tamil-TTB` for the folder `UD_Tamil-TTB-r2.16`."""
    return _RELEASE.sub("", folder)


def described(corpus: Corpus, treebank: Path) -> Corpus:
    """The corpus with the credit, licence, language and release of the folder that it is from."""
    if not is_named_like_one(treebank):
        return corpus
    treebank = Path(os.path.abspath(treebank))  # noqa: PTH100
    readmes = (path for path in sorted(treebank.glob("README*")) if path.is_file())
    text = "\n".join(path.read_text(encoding="utf-8", errors="replace") for path in readmes)
    facts = dict(_METADATA.findall(text.rpartition("Machine-readable metadata")[2]))
    name, licence = name_of(treebank.name), facts.get("License", "")
    release = _RELEASE.search(treebank.name) or _RELEASE.search(treebank.parent.name)
    # The metadata seldom has a language, since every treebank's name starts with it.
    language = name.removeprefix(TREEBANK_PREFIX).partition("-")[0] if "-" in name else ""
    people = f"{name} ({facts['Contributors']})" if "Contributors" in facts else ""
    return replace(
        corpus,
        credit="; ".join(filter(None, [people, licence])),
        licence=licence,
        language=facts.get("Language", language.replace("_", " ")),
        release=release[1] if release else "",
    )


def _conllu_files(treebank: Path) -> list[Path]:
    """Without the plain text that a release has beside them, or a repository's subfolders."""
    return matching_files("*.conllu", treebank) or matching_files("*.conllu.gz", treebank)
