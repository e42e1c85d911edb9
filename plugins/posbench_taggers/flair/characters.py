"""Flair's character embeddings, computed for a whole batch at once."""

from typing import Any

import flair
import torch
from flair.embeddings import CharacterEmbeddings
from torch.nn.utils import rnn


class BatchedCharacterEmbeddings(CharacterEmbeddings):  # type: ignore[misc]
    """The same layers and vectors, but each distinct word of a batch is read once.

    Flair's own loop is quadratic in a sentence's length, and where a word occurs twice in a
    sentence it gives the first occurrence the vector of another word.
    """

    def _add_embeddings_internal(self, sentences: list[Any]) -> None:
        tokens = [token for sentence in sentences for token in sentence.tokens]
        words = list(dict.fromkeys(token.text for token in tokens))
        index = self.char_dictionary.get_idx_for_item
        spellings = [torch.tensor([index(character) for character in word]) for word in words]
        lengths = torch.tensor([len(word) for word in words])
        characters = self.char_embedding(rnn.pad_sequence(spellings).to(flair.device))
        packed = rnn.pack_padded_sequence(characters, lengths, enforce_sorted=False)
        states, _ = rnn.pad_packed_sequence(self.char_rnn(packed)[0])
        vectors = dict(zip(words, states[lengths - 1, torch.arange(len(words))], strict=True))
        for token in tokens:
            token.set_embedding(self.name, vectors[token.text])
