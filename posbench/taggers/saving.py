"""A saved model: one zip file with a manifest, the tagger's own files and those of its options."""

import json
import shutil
import tempfile
import weakref
import zipfile
from collections.abc import Callable, Iterator, Mapping, Sequence
from dataclasses import dataclass, field
from functools import partial
from itertools import count
from os import PathLike
from pathlib import Path
from typing import Any

from pydantic_core import to_jsonable_python

from posbench.core import limits
from posbench.core.corpus import Corpus
from posbench.core.errors import InputError, TaggerError
from posbench.core.guard import reading, writing
from posbench.core.registry import Registry, installed
from posbench.core.tagger import Tagger
from posbench.taggers.create import Factory
from posbench.taggers.options import family, leaves, map_leaves
from posbench.taggers.trust import code_in

MODEL_FORMAT = 1
_MANIFEST = "manifest.json"


def save_model(tagger: Tagger, path: str | PathLike[str]) -> None:
    """Save a tagger from `create_tagger`, with the taggers it wraps and the files it names."""
    with tempfile.TemporaryDirectory() as scratch:
        folder = Path(scratch)
        manifest = {"format": MODEL_FORMAT, **_save(tagger, folder, count())}
        (folder / _MANIFEST).write_text(json.dumps(manifest, indent=1), encoding="utf-8")
        with writing(Path(path)) as draft:
            pack(folder, draft)


def load_model(
    path: str | PathLike[str], registry: Registry | None = None, *, trust: bool = False
) -> Tagger:
    """The tagger that `save_model` wrote, ready to tag.

    A model that holds code, such as a command or a pickle, is refused unless you `trust` it.
    """
    registry = registry or installed()
    reading(Path(path))
    folder = Path(tempfile.mkdtemp(prefix="posbench-model-"))
    remove_folder = partial(shutil.rmtree, folder, ignore_errors=True)
    try:
        unpack(Path(path), folder)
        manifest = json.loads((folder / _MANIFEST).read_bytes())
        if manifest["format"] > MODEL_FORMAT:
            raise InputError(f"model format {manifest['format']} needs a newer posbench", path)
        if not trust and (code := _code_in(manifest, folder, registry)):
            listed = "".join(f"\n  - {each}" for each in dict.fromkeys(code))
            raise InputError(
                f"this model would run code with your rights:{listed}\n"
                "If you trust whoever made it, add --trust (trust=True in Python).",
                path,
            )
        tagger = _load(manifest, folder, registry)
    except (OSError, EOFError, zipfile.BadZipFile, LookupError, TypeError, ValueError) as error:
        remove_folder()
        raise InputError(f"not a whole posbench model: {error}", path) from None
    except BaseException:
        remove_folder()
        raise
    weakref.finalize(tagger, remove_folder)
    return tagger


def pack(folder: Path, archive: Path) -> None:
    with zipfile.ZipFile(archive, "w", strict_timestamps=False) as packed:
        for file in sorted(folder.rglob("*")):
            packed.write(file, file.relative_to(folder))


def unpack(archive: Path, folder: Path) -> None:
    with zipfile.ZipFile(archive) as packed:
        size = sum(member.file_size for member in packed.infolist())
        if size > max(limits.UNPACKED_BYTES, archive.stat().st_size):
            message = f"unpacks to more than the limit of {limits.UNPACKED_BYTES:,} bytes"
            raise InputError(message, archive)
        packed.extractall(folder)


def close(tagger: Tagger) -> None:
    """Close a tagger and those that it wraps."""
    for part in family(tagger):
        part.close()


def _save(tagger: Tagger, root: Path, numbers: Iterator[int]) -> dict[str, Any]:
    traits = tagger.traits(tagger.options)
    if tagger.registered_as is None:
        raise TaggerError("only a tagger that was created by its plugin's name can be saved")
    if traits.trainable and not traits.saves:
        raise TaggerError(f"tagger '{tagger.registered_as}' has no save and load methods")

    def new_folder() -> Path:
        (folder := root / str(next(numbers))).mkdir()
        return folder

    def store(value: Any) -> Any:
        if isinstance(value, Tagger):
            return {"$tagger": _save(value, root, numbers)}
        if isinstance(value, Corpus):
            return {"$corpus": value.name}
        if isinstance(value, Path):
            copy: Callable[..., object] = shutil.copytree if value.is_dir() else shutil.copyfile
            copy(value, target := new_folder() / value.name)
            return {"$file": target.relative_to(root).as_posix()}
        return to_jsonable_python(value)

    state = new_folder() if traits.trainable else None
    if state:
        tagger.save(state)
    return {
        "use": tagger.registered_as,
        "seed": tagger.seed,
        "state": state.name if state else None,
        "options": map_leaves(tagger.options, store),
    }


def _load(entry: dict[str, Any], root: Path, registry: Registry) -> Tagger:
    options = _restored(entry["options"], root, lambda inner: _load(inner, root, registry))
    tagger = Factory(registry, seed=entry["seed"]).create(entry["use"], options)
    if entry["state"] is not None:
        tagger.load(_inside(root, entry["state"]))
    return tagger


def _code_in(manifest: dict[str, Any], root: Path, registry: Registry) -> list[str]:
    """All that loading the model and tagging with it would run, found without creating it."""
    inspector = _Inspector(registry)

    def inspect(entry: dict[str, Any]) -> Tagger:
        options = _restored(entry["options"], root, inspect)
        state = [] if entry["state"] is None else [_inside(root, entry["state"])]
        return inspector.create(entry["use"], options, state)

    inspect(manifest)
    return inspector.code


@dataclass
class _Inspector(Factory):
    """As a factory it also meets the taggers that a manifest names in any other way."""

    code: list[str] = field(default_factory=list)

    def create(
        self, use: str | type[Tagger], given: Mapping[str, Any], state: Sequence[Path] = ()
    ) -> Tagger:
        cls, options = self.validate(use, given)
        files = [*state, *(leaf for leaf in leaves(options) if isinstance(leaf, Path))]
        declared = cls.traits(options).runs
        self.code += code_in(files) if declared is None else declared
        return Tagger()


def _restored(value: Any, root: Path, tagger: Callable[[Any], Tagger]) -> Any:
    match value:
        case {"$tagger": inner}:
            return tagger(inner)
        case {"$corpus": name}:
            return Corpus(name, ())
        case {"$file": name}:
            return _inside(root, name)
        case dict():
            return {key: _restored(item, root, tagger) for key, item in value.items()}
        case list():
            return [_restored(item, root, tagger) for item in value]
    return value


def _inside(root: Path, name: str) -> Path:
    if not (root / name).resolve().is_relative_to(root.resolve()):
        raise ValueError(f"it names the file {name}, which is outside it")
    return root / name
