"""Flair's published models and encoders: downloading them, and finding them without the network."""

import os
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from uuid import uuid4

import posbench
from posbench_taggers.adapting.neural import running_torch
from posbench_taggers.flair.published import DEFAULT, MODELS

INSTALL = 'pip install ".[flair]" in a posbench checkout'
TAGGER, ENCODER = "flair:", "flair-transformer:"
"""The downloads that take a Hugging Face name."""
_MODEL_FILE = "pytorch_model.bin"


def fetch_name(model: str) -> str:
    if model not in MODELS:
        return TAGGER + model
    return "flair" if model == DEFAULT else f"flair-{model}"


def encoder_revision(name: str) -> str:
    """The commit that transformers would load: the hub's newest, or offline the one at hand."""
    from huggingface_hub import hf_hub_download

    try:
        return Path(hf_hub_download(name, "config.json")).parent.name
    except (OSError, ValueError):
        # Training will name the cause. If it works after all, its result must match no other.
        return uuid4().hex


def fetch(model: str) -> Path:
    """A pretrained tagger: one of Flair's own, or any by its Hugging Face name."""
    with _asking_the_hub(_repository(model)):
        # Flair's own function hides the hub's answer behind a fault in its cleaning up.
        from huggingface_hub import hf_hub_download

        return Path(hf_hub_download(_repository(model), _MODEL_FILE, cache_dir=_folder(model)))


def fetch_encoder(name: str) -> Path:
    """An encoder to fine-tune. Loading it gets only the files that training will read."""
    with _asking_the_hub(name), running_torch():
        from flair.embeddings import TransformerWordEmbeddings
        from transformers.utils import cached_file

        TransformerWordEmbeddings(name, use_context_separator=False)
        return Path(cached_file(name, "config.json", local_files_only=True)).parent


def find_file(model: str) -> Path | None:
    from huggingface_hub import try_to_load_from_cache

    found = try_to_load_from_cache(_repository(model), _MODEL_FILE, _folder(model))
    return Path(found) if isinstance(found, str) else None


def _repository(model: str) -> str:
    return model if "/" in model else f"flair/{model}"


def _folder(model: str) -> Path:
    """In Flair's own cache, so that an earlier download by Flair counts."""
    root = Path(os.environ.get("FLAIR_CACHE_ROOT") or Path.home() / ".flair").absolute()
    return root / "models" / model.rpartition("/")[2]


@contextmanager
def _asking_the_hub(name: str) -> Iterator[None]:
    try:
        yield
    except ImportError:
        raise posbench.InputError(f"flair is not installed: {INSTALL}") from None
    except (OSError, ValueError) as error:
        raise posbench.InputError(f"cannot get {name}: {_cause(error)}") from None


def _cause(error: BaseException) -> str:
    """The hub's answer, which its libraries wrap in errors about files that are not cached."""
    if (response := getattr(error, "response", None)) is not None:
        return f"the Hugging Face hub answered {response.status_code} {response.reason}"
    return _cause(error.__cause__) if error.__cause__ else str(error).strip().partition("\n")[0]
