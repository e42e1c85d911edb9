"""The error browser: one page with the test sentences and where each tagger departs from gold."""

from collections import Counter, defaultdict
from collections.abc import Iterable, Sequence
from itertools import chain, compress, count
from operator import ne
from typing import Any

from posbench.core.corpus import UNLABELLED, Corpus
from posbench.core.tagset import COARSE
from posbench.formats.templating import fill
from posbench.report.predictions import Predictions
from posbench.report.records import Cell
from posbench.summary.wording import listed, sentences, tag_name, training_name


def render_browser(name: str, predictions: Sequence[Predictions]) -> str:
    """The page quotes the corpora, so it is no safer to publish than they are."""
    corpora = {each.gold.fingerprint: each.gold for each in predictions}
    texts = list(corpora)
    settings = {each.setting for each in predictions}
    tests = Counter(setting._replace(train="") for setting in settings)
    return fill(
        "browser.html",
        name=name,
        unlabelled=UNLABELLED,
        texts=[_text(corpus) for corpus in corpora.values()],
        sets=[
            {
                "label": _label(each, with_train=tests[each.setting._replace(train="")] > 1),
                "text": texts.index(each.gold.fingerprint),
                **_departures(each),
            }
            for each in predictions
        ],
    )


def _label(predictions: Predictions, with_train: bool) -> str:
    experiment, corpus, train, condition = predictions.setting
    gold, name = predictions.gold, training_name(train, corpus)
    is_for_all = all("+".join(cell.trained_on) == train for cell in predictions.cells.values())
    parts = [
        corpus if gold.labels == "gold" else f"{corpus} ({gold.labels})",
        condition,
        "coarse level" if gold.tagset and gold.tagset.name == COARSE else "",
        f"trained on {name}" if train and is_for_all else f"training set {name}" * with_train,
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
    for tagger, rows in predictions.tags.items():
        predicted = list(chain.from_iterable(rows))
        positions = list(compress(count(), map(ne, gold, predicted)))
        tags, tag_ids = _numbered(tag_name(predicted[position]) for position in positions)
        taggers.append({"name": tagger, "positions": positions, "tags": tags, "tagIds": tag_ids})
    about = [[tagger, _training(cell)] for tagger, cell in predictions.cells.items()]
    return {"taggers": taggers, "about": about}


def _training(cell: Cell) -> str:
    names = [training_name(name, cell.corpus) for name in cell.trained_on]
    return sentences(
        f"{cell.tagger} was {f'trained on {listed(names)}' if names else 'not trained here'}.",
        f"It is adapted to {cell.corpus} by {listed(cell.adapted_by)}." if cell.adapted_by else "",
        "It has seen this test data." * bool(cell.contaminated_by),
    )


def _numbered(items: Iterable[str]) -> tuple[list[str], list[int]]:
    """The distinct items, and each item as its place among them."""
    numbers: dict[str, int] = defaultdict(count().__next__)
    ids = list(map(numbers.__getitem__, items))
    return list(numbers), ids
