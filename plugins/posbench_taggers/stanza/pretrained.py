"""Stanza's default English model: downloading it, and finding its files."""

import hashlib
import json
import os
import tempfile
from functools import cache
from importlib import metadata
from pathlib import Path
from typing import Any, NamedTuple

import posbench

INSTALL = 'pip install ".[stanza]" in a posbench checkout'
# EWT's dev split picks the checkpoint.
TRAINED_ON = (
    *("ewt:train", "ewt:dev", "gum:train", "gum-2016:train"),
    *("GUMReddit", "PUD", "Pronouns"),
)
_INDEX = "resources.json"
_NOT_AN_INDEX = (ValueError, KeyError, TypeError, AttributeError)


class _Part(NamedTuple):
    """The model, or a file that it was trained with."""

    name: str
    """Its path in a language's folder, here and on the server."""
    md5: str
    older_md5: str | None


def fetch() -> Path:
    """Stanza's pretrained English tagger, from where Stanza would get it."""
    try:
        from stanza.resources import common
    except ImportError:
        raise posbench.InputError(f"stanza is not installed: {INSTALL}") from None
    folder, version = _folder(), common.DEFAULT_RESOURCES_VERSION
    if find_files():
        return folder
    # `stanza.download` never retries, and saves a server's error page as the model.
    folder.mkdir(parents=True, exist_ok=True)
    with tempfile.TemporaryDirectory(dir=folder) as scratch:
        address = f"{common.DEFAULT_RESOURCES_URL}/resources_{version}.json"
        draft = posbench.download(address, Path(scratch, _INDEX))
        try:
            index = json.loads(draft.read_bytes())
            parts, template = (
                _parts(index),
                common.expand_model_url(index, common.DEFAULT_MODEL_URL),
            )
        except _NOT_AN_INDEX:
            problem = "what the server sent is not Stanza's list of models"
            raise posbench.InputError(f"cannot get {_INDEX}: {problem}") from None
        draft.replace(folder / _INDEX)
    for part in parts.values():
        address = template.format(resources_version=version, lang="en", filename=part.name)
        posbench.download(address, folder / "en" / part.name, f"md5:{part.md5}")
    return folder


def find_files() -> dict[str, Path]:
    """The model and its companions under the pipeline's names, or nothing unless all are intact."""
    folder = _folder()
    try:
        parts = _parts(json.loads((folder / _INDEX).read_bytes()))
        files = {role: folder / "en" / part.name for role, part in parts.items()}
        are_intact = all(
            _md5(file, file.stat().st_mtime_ns) in (parts[role].md5, parts[role].older_md5)
            for role, file in files.items()
        )
    except (OSError, *_NOT_AN_INDEX):
        return {}
    return files if are_intact else {}


def _parts(index: Any) -> dict[str, _Part]:
    english = index["en"]

    def part(kind: str, package: str) -> _Part:
        listed = english[kind][package]
        return _Part(f"{kind}/{package}.pt", listed["md5"], listed.get("alternate_md5"))

    package = english["packages"]["default"]["pos"]
    companions = english["pos"][package].get("dependencies", [])
    return {"model": part("pos", package)} | {
        entry["model"]: part(entry["model"], entry["package"]) for entry in companions
    }


@cache
def _md5(file: Path, modified: int) -> str:
    """Once for each state of the file, since traits are asked for often."""
    with file.open("rb") as stream:
        return hashlib.file_digest(stream, "md5").hexdigest()


def _folder() -> Path:
    # Each release of Stanza has models of its own.
    default = posbench.cache_folder() / "stanza" / metadata.version("stanza")
    return Path(os.environ.get("STANZA_RESOURCES_DIR") or default).absolute()
