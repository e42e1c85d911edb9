"""Stanza's published models: downloading them, and finding their files."""

import hashlib
import json
import os
import tempfile
from functools import cache
from importlib import metadata
from pathlib import Path
from typing import Any, NamedTuple

import posbench
from posbench.helpers import did_you_mean
from posbench_taggers.stanza import seen

INSTALL = 'pip install ".[stanza]" in a posbench checkout'
TRAINED_ON = seen.ENGLISH
_INDEX = "resources.json"
_ENGLISH, _DEFAULT = "en", "default"
_WITH_PENN_TAGS = ("combined", "ewt", "gum")
_NOT_AN_INDEX = (ValueError, KeyError, TypeError, AttributeError)


class _Part(NamedTuple):
    """The model, or a file that it was trained with."""

    name: str
    """Its path in a language's folder, here and on the server."""
    md5: str
    older_md5: str | None


class _Model(NamedTuple):
    code: str
    language: str
    name: str
    parts: dict[str, _Part]


def choice_of(language: str | None, package: str | None) -> str:
    """How a model is named here and after `stanza:`: `de`, or `de/gsd`."""
    return "/".join(filter(None, [language or _ENGLISH, package]))


def fetch_name(choice: str) -> str:
    return "stanza" if choice == _ENGLISH else f"stanza:{choice}"


def fetch(choice: str = _ENGLISH) -> Path:
    """One of Stanza's pretrained taggers, from where Stanza would get it."""
    try:
        from stanza.resources import common
    except ImportError:
        raise posbench.InputError(f"stanza is not installed: {INSTALL}") from None
    folder, version = _folder(), common.DEFAULT_RESOURCES_VERSION
    if find_files(choice):
        return folder
    # `stanza.download` never retries, and saves a server's error page as the model.
    folder.mkdir(parents=True, exist_ok=True)
    with tempfile.TemporaryDirectory(dir=folder) as scratch:
        address = f"{common.DEFAULT_RESOURCES_URL}/resources_{version}.json"
        draft = posbench.download(address, Path(scratch, _INDEX))
        try:
            index = json.loads(draft.read_bytes())
            template = common.expand_model_url(index, common.DEFAULT_MODEL_URL)
            model = _look_up(index, choice)
        except _NOT_AN_INDEX:
            problem = "what the server sent is not Stanza's list of models"
            raise posbench.InputError(f"cannot get {_INDEX}: {problem}") from None
        draft.replace(folder / _INDEX)
    for part in model.parts.values():
        address = template.format(resources_version=version, lang=model.code, filename=part.name)
        posbench.download(address, folder / model.code / part.name, f"md5:{part.md5}")
    return folder


def find_files(choice: str) -> dict[str, Path]:
    """The model and its companions under the pipeline's names, or nothing unless all are intact."""
    if not (model := _listed(choice)):
        return {}
    parts = model.parts
    files = {role: _folder() / model.code / part.name for role, part in parts.items()}
    are_intact = all(
        file.is_file()
        and _md5(file, file.stat().st_mtime_ns) in (parts[role].md5, parts[role].older_md5)
        for role, file in files.items()
    )
    return files if are_intact else {}


def declared(choice: str) -> tuple[str | None, tuple[str, ...]]:
    """The tagset of a model's XPOS if that is known, and what it was trained on."""
    if choice == _ENGLISH:
        return "ontonotes", TRAINED_ON
    if not (model := _listed(choice)):
        return None, ()
    data = model.name.partition("_")[0]
    is_penn = model.code == _ENGLISH and data in _WITH_PENN_TAGS
    return "ontonotes" if is_penn else None, seen.trained_on(model.language, data)


def _listed(choice: str) -> _Model | None:
    """By the index that an earlier download left. A newer one may list what that does not."""
    try:
        return _look_up(json.loads((_folder() / _INDEX).read_bytes()), choice)
    except (OSError, metadata.PackageNotFoundError, posbench.InputError, *_NOT_AN_INDEX):
        return None


def _look_up(index: Any, choice: str) -> _Model:
    language, _, package = choice.partition("/")
    entries = {name: each for name, each in index.items() if isinstance(each, dict)}
    code = entries.get(language.lower(), {}).get("alias", language.lower())
    if "pos" not in (listed := entries.get(code, {})):
        hint = did_you_mean(language, [name for name in entries if "pos" in entries[name]])
        raise posbench.InputError(f"Stanza has no tagger for the language '{language}'. {hint}")
    names = {name: name for name in listed["pos"]}
    names |= {name: each["pos"] for name, each in listed["packages"].items() if "pos" in each}
    if not (name := names.get(package := package or _DEFAULT)):
        hint = did_you_mean(package, names)
        raise posbench.InputError(f"Stanza has no package '{package}' for '{language}'. {hint}")

    def part(kind: str, name: str) -> _Part:
        file = listed[kind][name]
        return _Part(f"{kind}/{name}.pt", file["md5"], file.get("alternate_md5"))

    companions = listed["pos"][name].get("dependencies", [])
    parts = {"model": part("pos", name)}
    parts |= {each["model"]: part(each["model"], each["package"]) for each in companions}
    return _Model(code, str(listed.get("lang_name", code)), name, parts)


@cache
def _md5(file: Path, modified: int) -> str:
    """Once for each state of the file, since traits are asked for often."""
    with file.open("rb") as stream:
        return hashlib.file_digest(stream, "md5").hexdigest()


def _folder() -> Path:
    # Each release of Stanza has models of its own.
    default = posbench.cache_folder() / "stanza" / metadata.version("stanza")
    return Path(os.environ.get("STANZA_RESOURCES_DIR") or default).absolute()
