"""A saved model: one zip file with a manifest, the tagger's own files and those of its options."""

import json
import shutil
import tempfile
import weakref
import zipfile
from collections.abc import Callable, Collection, Iterator, Mapping, Sequence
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
from posbench.taggers.tagging import PerLayer
from posbench.taggers.trust import code_in

MODEL_FORMAT = 1
_MANIFEST = "manifest.json"


def save_model(tagger: Tagger, path: str | PathLike[str]) -> None:
    """Save a tagger from `create_tagger`, with the taggers it wraps and the files it names."""
    with writing(Path(path)) as draft:
        pack(tagger, draft)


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
        manifest = _unpack(Path(path), folder)
        if manifest["format"] > MODEL_FORMAT:
            raise InputError(f"model format {manifest['format']} needs a newer posbench", path)
        entries = [manifest, *manifest.get("beside", ())]
        if not trust and (code := _code_in(entries, folder, registry)):
            listed = "".join(f"\n  - {each}" for each in dict.fromkeys(code))
            raise InputError(
                f"this model would run code with your rights:{listed}\n"
                "If you trust whoever made it, add --trust (trust=True in Python).",
                path,
            )
        tagger = PerLayer.of([_load(entry, folder, registry) for entry in entries])
    except (OSError, EOFError, zipfile.BadZipFile, LookupError, TypeError, ValueError) as error:
        remove_folder()
        raise InputError(f"not a whole posbench model: {error}", path) from None
    except BaseException:
        remove_folder()
        raise
    weakref.finalize(tagger, remove_folder)
    return tagger


def pack(
    tagger: Tagger, archive: Path, shared: Collection[Tagger] | None = None, **notes: Any
) -> None:
    """Given `shared`, the options and those wrapped taggers are left out, for `restore`."""
    with tempfile.TemporaryDirectory() as scratch:
        folder, numbers = Path(scratch), count()
        parts = tagger.options.taggers if isinstance(tagger, PerLayer) else [tagger]
        first, *others = (_save(part, folder, numbers, shared) for part in parts)
        manifest = {"format": MODEL_FORMAT, **first, "beside": others, **notes}
        (folder / _MANIFEST).write_text(json.dumps(manifest, indent=1), encoding="utf-8")
        with zipfile.ZipFile(archive, "w", strict_timestamps=False) as packed:
            for file in sorted(folder.rglob("*")):
                packed.write(file, file.relative_to(folder))


def restore(tagger: Tagger, archive: Path, folder: Path, shared: Collection[Tagger]) -> Any:
    """Load what was learnt into a tagger that has its options. This returns the manifest."""
    parts = family(tagger, without=shared)

    def fill(entry: dict[str, Any]) -> Tagger:
        part = next(parts)
        _restored(entry["options"], folder, fill)
        if entry["state"] is not None:
            part.load(folder / entry["state"])
        return part

    fill(manifest := _unpack(archive, folder))
    return manifest


def _unpack(archive: Path, folder: Path) -> Any:
    with zipfile.ZipFile(archive) as packed:
        size = sum(member.file_size for member in packed.infolist())
        if size > max(limits.UNPACKED_BYTES, archive.stat().st_size):
            message = f"unpacks to more than the limit of {limits.UNPACKED_BYTES:,} bytes"
            raise InputError(message, archive)
        packed.extractall(folder)
    return json.loads((folder / _MANIFEST).read_bytes())


def close(tagger: Tagger) -> None:
    """Close a tagger and those that it wraps."""
    for part in family(tagger):
        part.close()


def _save(
    tagger: Tagger, root: Path, numbers: Iterator[int], shared: Collection[Tagger] | None
) -> dict[str, Any]:
    traits = tagger.traits(tagger.options)
    if tagger.registered_as is None:
        raise TaggerError("only a tagger that was created by its plugin's name can be saved")
    if traits.trainable and not traits.saves:
        raise TaggerError(f"tagger '{tagger.registered_as}' has no save and load methods")

    def new_folder() -> Path:
        (folder := root / str(next(numbers))).mkdir()
        return folder

    def store(value: Any) -> Any:
        if isinstance(value, Tagger) and value not in (shared or ()):
            return {"$tagger": _save(value, root, numbers, shared)}
        if shared is not None:
            return None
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
        "layers": tagger.wanted_layers,
        "keeps_escapes": tagger.keeps_escapes,
        "state": state.name if state else None,
        "options": map_leaves(tagger.options, store),
    }


def _load(entry: dict[str, Any], root: Path, registry: Registry) -> Tagger:
    options = _restored(entry["options"], root, lambda inner: _load(inner, root, registry))
    factory = Factory(registry, seed=entry["seed"], layers=tuple(entry.get("layers", ())))
    tagger = factory.create(entry["use"], options)
    tagger.keeps_escapes = entry.get("keeps_escapes", False)
    if entry["state"] is not None:
        tagger.load(_inside(root, entry["state"]))
    return tagger


def _code_in(entries: Sequence[dict[str, Any]], root: Path, registry: Registry) -> list[str]:
    """All that loading the model and tagging with it would run, found without creating it."""
    inspector = _Inspector(registry)

    def inspect(entry: dict[str, Any]) -> Tagger:
        options = _restored(entry["options"], root, inspect)
        state = [] if entry["state"] is None else [_inside(root, entry["state"])]
        return inspector.create(entry["use"], options, state)

    for entry in entries:
        inspect(entry)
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
