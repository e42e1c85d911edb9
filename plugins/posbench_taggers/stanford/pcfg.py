"""The tags in the best parse of CoreNLP's PCFG parser."""

from collections.abc import Iterator, Sequence
from itertools import chain, islice

from pydantic import Field

from posbench_taggers.adapting.text import Sentences, skipping_empty
from posbench_taggers.stanford import corenlp
from posbench_taggers.stanford.base import JavaOptions, JavaTagger

_CUTS = (frozenset(".!?"), frozenset({";", ":", "--", "..."}), frozenset(","))


class PcfgOptions(JavaOptions):
    max_length: int = Field(80, ge=2)
    """A longer sentence is parsed in pieces, since parsing takes cubic time."""

    @property
    def is_pretrained(self) -> bool:
        return self.model is None


class Pcfg(JavaTagger):
    """Tags from CoreNLP's PCFG parser. It learns from trees, so it is never trained here."""

    cacheable = True
    Options = PcfgOptions
    options: PcfgOptions
    main_class = "edu.stanford.nlp.parser.lexparser.LexicalizedParser"
    english_model = corenlp.PARSER_MODEL

    def tag(self, sentences: Sentences) -> list[list[str]]:
        cut = [list(pieces(words, self.options.max_length)) for words in sentences]
        rows = iter(skipping_empty(self.ask, list(chain.from_iterable(cut))))
        return [list(chain.from_iterable(islice(rows, len(parts)))) for parts in cut]

    def serving_arguments(self) -> list[str]:
        return [
            *("-tokenized", "-sentences", "newline", "-outputFormat", "wordsAndTags"),
            # It counts a full stop that it may add.
            *("-encoding", "UTF-8", "-maxLength", str(self.options.max_length + 1)),
            *(str(self.options.model or self.english_model), "-"),
        ]


def pieces(words: Sequence[str], most: int) -> Iterator[Sequence[str]]:
    """The sentence in pieces of at most so many words, cut at the strongest punctuation."""
    start = 0
    while len(words) - start > most:
        ends = range(start + most, start + most // 4, -1)
        end = next((end for marks in _CUTS for end in ends if words[end - 1] in marks), ends[0])
        yield words[start:end]
        start = end
    yield words[start:]
