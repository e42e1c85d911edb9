"""The `nltk-tnt` tagger."""

from collections import Counter, defaultdict
from typing import Any

from posbench_taggers.baselines.base import PlainDataTagger, Tagged


class Tnt(PlainDataTagger):
    """NLTK's trigram hidden Markov model, with a suffix model for unknown words (Brants 2000)."""

    cacheable = True
    requires = ("nltk",)

    def learn(self, sentences: Tagged) -> Any:
        """NLTK cannot save a TnT, so keep all that it counts, but not the text.

        That is the sequences of states (a tag and whether its word is capitalised) and the
        words of each state.
        """
        numbers: dict[tuple[str, bool], int] = {}
        words: dict[int, Counter[str]] = defaultdict(Counter)
        sequences = []
        for sentence in sentences:
            states = [numbers.setdefault((t, w[:1].isupper()), len(numbers)) for w, t in sentence]
            sequences.append(states)
            for (word, _), state in zip(sentence, states, strict=True):
                words[state][word] += 1
        emitted = [(tag, dict(sorted(words[state].items()))) for (tag, _), state in numbers.items()]
        return {"states": emitted, "sequences": sorted(sequences)}

    def build(self, learnt: Any) -> Any:
        from nltk.tag.tnt import TnT

        tags = [tag for tag, _ in learnt["states"]]
        words = [Counter(counts).elements() for _, counts in learnt["states"]]
        tagger = TnT(C=True)
        tagger.train(
            [[(next(words[s]), tags[s]) for s in states] for states in learnt["sequences"]]
        )
        return tagger
