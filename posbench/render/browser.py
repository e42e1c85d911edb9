"""The error browser: one page with the test sentences and where each tagger departs from gold."""

from collections import defaultdict
from collections.abc import Iterable, Sequence
from itertools import chain, compress, count
from operator import ne
from typing import Any

from posbench.core.corpus import UNLABELLED, Corpus
from posbench.core.tagset import COARSE
from posbench.render.templating import fill
from posbench.render.wording import tag_name, training_name
from posbench.report.predictions import Predictions


def render_browser(name: str, predictions: Sequence[Predictions]) -> str:
    """The page quotes the corpora, so it is no safer to publish than they are."""
    corpora = {each.gold.fingerprint: each.gold for each in predictions}
    texts = list(corpora)
    return fill(
        "browser.html",
        name=name,
        unlabelled=UNLABELLED,
        texts=[_text(corpus) for corpus in corpora.values()],
        sets=[
            {"label": _label(each), "text": texts.index(each.gold.fingerprint), **_departures(each)}
            for each in predictions
        ],
    )


def _label(predictions: Predictions) -> str:
    experiment, corpus, train, condition = predictions.setting
    gold = predictions.gold
    parts = [
        corpus if gold.labels == "gold" else f"{corpus} ({gold.labels})",
        condition,
        "coarse level" if gold.tagset and gold.tagset.name == COARSE else "",
        train and f"trained on {training_name(train, corpus)}",
    ]
    return f"{experiment}: {', '.join(filter(None, parts))}"


def _text(corpus: Corpus) -> dict[str, Any]:
    words, word_ids = _numbered(chain.from_iterable(sentence.words for sentence in corpus))
    tags, tag_ids = _numbered(chain.from_iterable(sentence.tags for sentence in corpus))
    return {
        "credit": corpus.credit,
        "lengths": [len(sentence.words) for sentence in corpus],
        "words": words,
        "wordIds": word_ids,
        "tags": tags,
        "tagIds": tag_ids,
    }


def _departures(predictions: Predictions) -> dict[str, Any]:
    """Only the tokens where a tagger differs from gold, which keeps the page small."""
    gold = list(chain.from_iterable(sentence.tags for sentence in predictions.gold))
    taggers = []
    for tagger, sentences in predictions.tags.items():
        predicted = list(chain.from_iterable(sentences))
        positions = list(compress(count(), map(ne, gold, predicted)))
        tags, tag_ids = _numbered(tag_name(predicted[position]) for position in positions)
        taggers.append({"name": tagger, "positions": positions, "tags": tags, "tagIds": tag_ids})
    return {"taggers": taggers}


def _numbered(items: Iterable[str]) -> tuple[list[str], list[int]]:
    """The distinct items, and each item as its place among them."""
    numbers: dict[str, int] = defaultdict(count().__next__)
    ids = list(map(numbers.__getitem__, items))
    return list(numbers), ids
