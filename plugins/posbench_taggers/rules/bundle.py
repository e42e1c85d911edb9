"""The text of the bundled packs and definitions, as installed or as a saved model kept it."""

import gzip
import json
import tempfile
from collections.abc import Collection
from dataclasses import dataclass
from functools import cache
from pathlib import Path, PurePosixPath

from posbench import helpers
from posbench.helpers import YamlFile

DEFINITIONS = "definitions.yml"
_HERE = Path(__file__).parent
_SAVED = "packs.json"
# Models of 0.2.0 only name their packs. This is every file of that release, and never changes.
_RELEASE_0_2_0 = _HERE / "packs-0.2.0.json.gz"


@dataclass(frozen=True)
class Bundle:
    files: tuple[tuple[str, str], ...]
    """Each file's path, such as `packs/english/0-words.yml`, and its text."""

    def only(self, packs: Collection[str]) -> "Bundle":
        """These packs, and the definitions that every pack can use."""
        kept = (file for file in self.files if file[0] == DEFINITIONS or _pack_of(file[0]) in packs)
        return Bundle(tuple(kept))

    def read_definitions(self) -> YamlFile:
        return _parsed(DEFINITIONS, dict(self.files)[DEFINITIONS])

    def read_pack(self, pack: str) -> list[YamlFile]:
        files = [_parsed(name, text) for name, text in self.files if _pack_of(name) == pack]
        if not files:
            raise ValueError(f"it lacks the pack '{pack}'")
        return files

    def save(self, folder: Path) -> None:
        (folder / _SAVED).write_text(json.dumps(dict(self.files)), encoding="utf-8")


def bundled_packs() -> dict[str, Path]:
    return {path.stem: path for path in sorted((_HERE / "packs").iterdir())}


def pack_files(path: Path) -> list[Path]:
    return sorted(path.glob("[!.]*.y*ml")) if path.is_dir() else [path]


@cache
def installed_bundle() -> Bundle:
    packs = (file for pack in bundled_packs().values() for file in pack_files(pack))
    paths = {path.relative_to(_HERE).as_posix(): path for path in (_HERE / DEFINITIONS, *packs)}
    return Bundle(tuple((name, path.read_text(encoding="utf-8")) for name, path in paths.items()))


def saved_bundle(folder: Path) -> Bundle:
    """The bundle that the model in this folder was saved with."""
    kept = folder / _SAVED
    stored = kept.read_bytes() if kept.exists() else gzip.decompress(_RELEASE_0_2_0.read_bytes())
    return Bundle(tuple(dict(json.loads(stored)).items()))


def _pack_of(name: str) -> str | None:
    folder, *inside = name.split("/")
    return PurePosixPath(inside[0]).stem if folder == "packs" else None


def _parsed(name: str, text: str) -> YamlFile:
    if (name, text) in installed_bundle().files:
        return helpers.read_yaml(_HERE / name, all_text=True)
    # The reader, with its limits and its line numbers, takes only files.
    with tempfile.TemporaryDirectory() as folder:
        (path := Path(folder, Path(name).name)).write_text(text, encoding="utf-8")
        return helpers.read_yaml(path, all_text=True)
