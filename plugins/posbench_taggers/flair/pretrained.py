"""Flair's English models: downloading them, and finding them without the network."""

import os
from pathlib import Path

import posbench
from posbench_taggers.flair.options import DEFAULT_PRETRAINED

INSTALL = 'pip install ".[flair]" in a posbench checkout'
TRAINED_ON = ("wsj-sample", "OntoNotes")


def fetch_name(model: str) -> str:
    return "flair" if model == DEFAULT_PRETRAINED else f"flair-{model}"


def fetch(model: str) -> Path:
    """One of Flair's pretrained English taggers."""
    try:
        from flair.file_utils import hf_download
    except ImportError:
        raise posbench.InputError(f"flair is not installed: {INSTALL}") from None
    return Path(hf_download(f"flair/{model}"))


def find_file(model: str) -> Path | None:
    """The model in Flair's own cache, so that an earlier download by Flair counts."""
    from huggingface_hub import try_to_load_from_cache

    root = Path(os.environ.get("FLAIR_CACHE_ROOT") or Path.home() / ".flair").absolute()
    found = try_to_load_from_cache(f"flair/{model}", "pytorch_model.bin", root / "models" / model)
    return Path(found) if isinstance(found, str) else None
