"""Stanza's default English model: downloading it, and finding its files."""

import json
import os
from importlib import metadata
from pathlib import Path

import posbench

INSTALL = 'pip install ".[stanza]" in a posbench checkout'
# Most documents of gum-2016 are in GUM's training split.
TRAINED_ON = ("ewt:train", "gum-2016", "GUM's training split", "PUD")


def fetch() -> Path:
    """Stanza's pretrained English tagger."""
    try:
        import stanza
    except ImportError:
        raise posbench.InputError(f"stanza is not installed: {INSTALL}") from None
    stanza.download("en", str(_folder()), package=None, processors={"pos": "default"})
    return _folder()


def find_files() -> dict[str, Path]:
    """The model and its companions under the pipeline's names, or nothing if one is missing."""
    folder = _folder()
    try:
        english = json.loads((folder / "resources.json").read_bytes())["en"]
        package = english["packages"]["default"]["pos"]
        companions = english["pos"][package].get("dependencies", [])
    except (OSError, ValueError, KeyError):
        return {}
    files = {"model": folder / "en" / "pos" / f"{package}.pt"} | {
        entry["model"]: folder / "en" / entry["model"] / f"{entry['package']}.pt"
        for entry in companions
    }
    return files if all(file.is_file() for file in files.values()) else {}


def _folder() -> Path:
    # Each release of Stanza has models of its own.
    default = posbench.cache_folder() / "stanza" / metadata.version("stanza")
    return Path(os.environ.get("STANZA_RESOURCES_DIR") or default).absolute()
