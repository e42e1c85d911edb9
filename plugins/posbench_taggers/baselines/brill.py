"""The `nltk-brill` tagger."""

from typing import Any

from pydantic import PositiveInt

import posbench
from posbench_taggers.baselines.base import PlainDataTagger, Tagged
from posbench_taggers.baselines.most_frequent import Lookup


class Brill(PlainDataTagger):
    """NLTK's transformation-based tagger, over the most frequent tag of each word or ending."""

    cacheable = True

    class Options(posbench.Options):
        max_rules: PositiveInt = 200
        """The most transformations to learn."""

    requires = ("nltk",)

    def learn(self, sentences: Tagged) -> Any:
        from nltk.tag import BrillTaggerTrainer, brill

        initial = Lookup.learn(sentences, endings=True)
        trainer = BrillTaggerTrainer(initial, brill.brill24(), deterministic=True)
        rules = trainer.train(sentences, self.options.max_rules).rules()
        return {"initial": vars(initial), "rules": [_plain(**r.encode_json_obj()) for r in rules]}

    def build(self, learnt: Any) -> Any:
        from nltk.tag import brill
        from nltk.tbl import Rule

        kinds = {"Word": brill.Word, "Pos": brill.Pos}
        rules = [
            Rule(template, old, new, [(kinds[kind](at), value) for kind, at, value in conditions])
            for template, old, new, conditions in learnt["rules"]
        ]
        return brill.BrillTagger(Lookup(**learnt["initial"]), rules)


def _plain(templateid: str, original: str, replacement: str, conditions: Any) -> list[Any]:
    tests = [[type(feature).__name__, feature.positions, value] for feature, value in conditions]
    return [templateid, original, replacement, tests]
