"""The error browser: one page with the test sentences and where each tagger departs from gold."""

from collections import Counter
from collections.abc import Mapping, Sequence
from typing import Any

import numpy as np

from posbench.core.corpus import UNLABELLED, Corpus
from posbench.core.layer import Layer
from posbench.core.numbering import Numbering
from posbench.core.tagset import COARSE
from posbench.formats.templating import fill
from posbench.report.records import Cell
from posbench.summary.wording import listed, sentences, tag_name, training_name

Shown = tuple[Corpus, Sequence[Cell], Mapping[str, Layer]]
"""The gold text of a setting, its cells, and the tags of each tagger."""


def render_browser(name: str, shown: Sequence[Shown]) -> str:
    """The page quotes the corpora, so it is no safer to publish than they are."""
    corpora = {gold.fingerprint: gold for gold, *_ in shown}
    texts = list(corpora)
    # The layers of a corpus share its words.
    words = {key: hash(tuple(each.words for each in gold)) for key, gold in corpora.items()}
    first = {words[key]: number for number, key in reversed(list(enumerate(texts)))}
    tests = Counter(
        setting._replace(train="") for setting in {cells[0].setting for _, cells, _ in shown}
    )
    return fill(
        "browser.html",
        name=name,
        texts=(
            _tags(gold) | (_words(gold) if first[words[key]] == number else {})
            for number, (key, gold) in enumerate(corpora.items())
        ),
        sets=[
            {
                "label": _label(gold, cells, tests[cells[0].setting._replace(train="")] > 1),
                "text": texts.index(gold.fingerprint),
                "words": first[words[gold.fingerprint]],
                "taggers": [_departures(gold, *each) for each in tags.items()],
                "about": [[cell.tagger, _training(cell)] for cell in cells],
            }
            for gold, cells, tags in shown
        ],
    )


def _label(gold: Corpus, cells: Sequence[Cell], with_train: bool) -> str:
    experiment, corpus, train, condition, layer = cells[0].setting
    name = training_name(train, corpus)
    is_for_all = all("+".join(cell.trained_on) == train for cell in cells)
    parts = [
        corpus if gold.labels == "gold" else f"{corpus} ({gold.labels})",
        condition,
        layer,
        "coarse level" if gold.tagset and gold.tagset.name == COARSE else "",
        f"trained on {name}" if train and is_for_all else f"training set {name}" * with_train,
    ]
    return f"{experiment}: {', '.join(filter(None, parts))}"


def _words(corpus: Corpus) -> dict[str, Any]:
    words = Layer.of(sentence.words for sentence in corpus)
    numbers = np.array(range(len(words.labels)), object)[words.numbers].tolist()
    return {"lengths": corpus.lengths.tolist(), "words": words.labels, "wordIds": numbers}


def _tags(corpus: Corpus) -> dict[str, Any]:
    tags = corpus.tag_layer
    return {
        "credit": corpus.credit,
        "unlabelled": corpus.no_label,
        "tags": [corpus.no_label if label is None else label for label in tags.labels],
        "tagIds": tags.numbers.tolist(),
    }


def _departures(gold: Corpus, tagger: str, layer: Layer) -> dict[str, Any]:
    """Only the tokens where a tagger differs from gold, which keeps the page small."""
    numbers = Numbering[str | None]()
    spelt = gold.tag_layer.relabel(lambda label: label or UNLABELLED)
    ours, theirs = (numbers.encode([each.labels])[each.numbers] for each in (spelt, layer))
    positions = np.flatnonzero(ours != theirs)
    used, places = np.unique(layer.numbers[positions], return_inverse=True)
    tags = [tag_name(layer.labels[number] or "") for number in used]
    return {
        "name": tagger,
        "positions": positions.tolist(),
        "tags": tags,
        "tagIds": places.tolist(),
    }


def _training(cell: Cell) -> str:
    names = [training_name(name, cell.corpus) for name in cell.trained_on]
    return sentences(
        f"{cell.tagger} was {f'trained on {listed(names)}' if names else 'not trained here'}.",
        f"It is adapted to {cell.corpus} by {listed(cell.adapted_by)}." if cell.adapted_by else "",
        "It has seen this test data." * bool(cell.contaminated_by),
    )
