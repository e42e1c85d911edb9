"""Building a Flair tagger, and keeping it as data where Flair's own files are pickles."""

import json
from collections import Counter
from collections.abc import Iterable, Sequence
from dataclasses import asdict, dataclass
from pathlib import Path
from typing import Any, Self

import torch
from flair.data import Dictionary
from flair.embeddings import OneHotEmbeddings, StackedEmbeddings, TransformerWordEmbeddings
from flair.models import SequenceTagger
from transformers import AutoConfig

import posbench
from posbench_taggers.flair.characters import BatchedCharacterEmbeddings
from posbench_taggers.flair.options import FlairOptions

LABEL_TYPE = "pos"
_VOCABULARY, _WEIGHTS, _ENCODER = "vocabulary.json", "weights.pt", "encoder"
# Rarer words are left out, so that training sees what an unknown word looks like.
_LEAST_WORD_COUNT = 3


@dataclass(frozen=True)
class Vocabulary:
    tags: list[str]
    words: list[str]
    characters: list[str]

    @classmethod
    def of(cls, sentences: Sequence[posbench.Sentence]) -> Self:
        counts = Counter(word for sentence in sentences for word in sentence.words)
        return cls(
            tags=sorted({tag for sentence in sentences for tag in sentence.tags}),
            words=[word for word, count in counts.items() if count >= _LEAST_WORD_COUNT],
            characters=sorted(set("".join(counts))),
        )


def build(vocabulary: Vocabulary, options: FlairOptions, saved: Path | None = None) -> Any:
    """An untrained tagger. With `saved`, its transformer has that shape and nothing downloads."""
    if options.transformer:
        embeddings = _transformer(options.transformer, saved)
    else:
        words = OneHotEmbeddings(_dictionary(vocabulary.words), embedding_length=100)
        characters = BatchedCharacterEmbeddings(_dictionary(vocabulary.characters), 25, 50)
        # Flair joins embeddings in the order of their names, and would rename them.
        embeddings = StackedEmbeddings([words, characters], overwrite_names=False)
    network = SequenceTagger(
        embeddings,
        _dictionary(vocabulary.tags, add_unk=False),
        LABEL_TYPE,
        hidden_size=options.hidden_size,
        use_rnn=not options.transformer,
        use_crf=False,
        reproject_embeddings=False,
        locked_dropout=0.1 if options.transformer else 0.3,
    )
    # One tag such as B-X or S-X would make Flair treat them all as spans.
    network.predict_spans = False
    return network


def save(network: Any, vocabulary: Vocabulary, folder: Path) -> None:
    (folder / _VOCABULARY).write_text(json.dumps(asdict(vocabulary)), encoding="utf-8")
    torch.save(network.state_dict(), folder / _WEIGHTS)
    if isinstance(network.embeddings, TransformerWordEmbeddings):
        network.embeddings.model.config.save_pretrained(folder / _ENCODER)
        network.embeddings.tokenizer.save_pretrained(folder / _ENCODER)


def load(folder: Path, options: FlairOptions) -> tuple[Any, Vocabulary]:
    vocabulary = Vocabulary(**json.loads((folder / _VOCABULARY).read_bytes()))
    network = build(vocabulary, options, folder / _ENCODER)
    network.load_state_dict(torch.load(folder / _WEIGHTS, map_location="cpu", weights_only=True))
    return network, vocabulary


def _transformer(source: str | Path, saved: Path | None) -> Any:
    try:
        return TransformerWordEmbeddings(
            str(saved or source),
            saved_config=saved and AutoConfig.from_pretrained(saved, trust_remote_code=False),
            transformers_tokenizer_kwargs={"trust_remote_code": False},
            use_context_separator=False,
        )
    except (OSError, ValueError) as error:
        cause = str(error).strip().splitlines()[0]
        raise posbench.TaggerError(cause, kind="cannot load the `transformer`") from error


def _dictionary(items: Iterable[str], add_unk: bool = True) -> Any:
    dictionary = Dictionary(add_unk)
    for item in items:
        dictionary.add_item(item)
    return dictionary
