"""Training and tagging as a plain script would: CRFsuite on `crf`'s features, found once per type.

It imports nothing else, so as a whole process it starts sooner than posbench's `crfsuite` tagger.
"""

import json
import sys
from collections import Counter
from functools import cache
from itertools import chain, groupby, pairwise
from pathlib import Path

import pycrfsuite

ALGORITHMS = {
    "lbfgs": ("lbfgs", {"c2": 0.1, "max_iterations": 100}),
    "perceptron": ("ap", {"max_iterations": 10}),
}


def kind(character):
    if character.isalpha():
        return "X" if character.isupper() else "x"
    return "9" if character.isdigit() else character


@cache
def properties(word):
    """Those that are seen from a distance of 0, 1 and 2 tokens."""
    lower, shape = word.lower(), "".join(each for each, _ in groupby(map(kind, word)))
    far = [f"l={lower}"]
    near = [*far, f"h={shape}", *([f"s={lower[-3:]}"] if len(lower) >= 3 else [])]
    own = [*near, "bias", f"w={word}", f"a={shape[:2]}", f"z={shape[-2:]}"]
    own += [f"s={lower[-size:]}" for size in (1, 2, 4, 5) if size <= len(lower)]
    own += [f"p={lower[:size]}" for size in (1, 2, 3) if size <= len(lower)]
    own += {f"b={a}{b}" for a, b in pairwise(f"^{shape}$")} if shape[1:] else []
    return own, near, far


def feature_function(rare=frozenset()):
    @cache
    def window(word):
        if word is None:
            return [[b"%d" % place] for place in range(5)]
        own, near, far = properties(word)
        near, far = ([each for each in seen if each not in rare] for seen in (near, far))
        by_place = enumerate((far, near, own, near, far))
        return [[f"{place}{each}".encode() for each in seen] for place, seen in by_place]

    def features(words):
        padded = list(map(window, (None, None, *words, None, None)))
        shifted = zip(*(padded[place:] for place in range(5)), strict=False)
        return [a[0] + b[1] + c[2] + d[3] + e[4] for a, b, c, d, e in shifted]

    return features


def training_features(sentences):
    """What occurs once is no feature of its neighbours."""
    counts = Counter()
    for word, count in Counter(chain.from_iterable(sentences)).items():
        counts.update(dict.fromkeys(properties(word)[1], count))
    return feature_function({each for each, count in counts.items() if count == 1})


def train(corpus, model, algorithm):
    sentences = json.loads(Path(corpus).read_bytes())
    features = training_features([words for words, *_ in sentences])
    trainer = pycrfsuite.Trainer(*ALGORITHMS[algorithm], verbose=False)
    for words, tags, _ in sentences:
        trainer.append(features(words), tags)
    trainer.train(model)


def tag(text, model):
    tagger, features = pycrfsuite.Tagger(), feature_function()
    tagger.open(model)
    for words in map(str.split, Path(text).read_text(encoding="utf-8").splitlines()):
        print(" ".join(map("{}/{}".format, words, tagger.tag(features(words)))))


if __name__ == "__main__":
    {"train": train, "tag": tag}[sys.argv[1]](*sys.argv[2:])
