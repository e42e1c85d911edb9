"""The two-step paper without posbench: sklearn-crfsuite, scikit-learn and SciPy, used well.

Each file is a list of sentences, and each sentence is its words, its fine tags and its coarse tags.
"""

import json
import time
from collections import Counter
from functools import cache
from itertools import chain
from multiprocessing import Pool
from pathlib import Path

import numpy as np
from scipy.stats import binomtest
from sklearn.feature_extraction import DictVectorizer
from sklearn.svm import LinearSVC
from sklearn_crfsuite import CRF

FOLDS = 10
FINE, COARSE = 1, 2
ALGORITHMS = {
    "L-BFGS": {"algorithm": "lbfgs", "c2": 0.1, "max_iterations": 100},
    "perceptron": {"algorithm": "ap", "max_iterations": 10},
}


@cache
def ngrams(word):
    text = f"^{word.lower()}$"
    return [text[at : at + size] for size in (2, 3, 4) for at in range(len(text) - size + 1)]


def feature_function(train):
    """The paper's features, worked out once for each word type."""
    counts = Counter()
    for word, count in Counter(chain.from_iterable(each[0] for each in train)).items():
        for ngram in ngrams(word):
            counts[ngram] += count
    frequent = {ngram for ngram, _ in counts.most_common(1000)}

    @cache
    def inside(word):
        flags = {
            "bias": True,
            "capital": any(map(str.isupper, word)),
            "digit": any(map(str.isdigit, word)),
            "special": not word.isalnum(),
        }
        found = [f"ngram={ngram}" for ngram in ngrams(word) if ngram in frequent]
        return found + [name for name, holds in flags.items() if holds]

    @cache
    def around(word):
        return [f"{place}={word.lower()}" for place in range(5)]

    def features(words):
        window = [around(word) for word in ("", "", *words, "", "")]
        return [
            inside(word) + [window[at + place][place] for place in range(5)]
            for at, word in enumerate(words)
        ]

    return features


def two_step(train, test, algorithm):
    """The fine tags of the test sentences, in one array."""
    features = feature_function(train)
    seen, unseen = ([features(each[0]) for each in part] for part in (train, test))
    crf = CRF(**ALGORITHMS[algorithm]).fit(seen, [each[COARSE] for each in train])
    predicted = np.array(list(chain.from_iterable(map(crf.predict_single, unseen))))

    vectoriser = DictVectorizer(sort=False)
    matrix = vectoriser.fit_transform(_dictionaries(seen))
    matrix.indices, matrix.indptr = matrix.indices.astype(np.int32), matrix.indptr.astype(np.int32)
    test_matrix = vectoriser.transform(_dictionaries(unseen))
    fine, coarse = column(train, FINE), column(train, COARSE)
    tags = np.empty(len(predicted), fine.dtype)
    for name in np.unique(predicted):
        examples, wanted = coarse == name, predicted == name
        if len(set(fine[examples])) == 1:
            tags[wanted] = fine[examples][0]
            continue
        # The settings of `two-step`, which train several times faster than LinearSVC's defaults.
        svm = LinearSVC(multi_class="crammer_singer", C=0.05, tol=0.5, fit_intercept=False)
        tags[wanted] = svm.fit(matrix[examples], fine[examples]).predict(test_matrix[wanted])
    return tags


def train_and_tag(train, test, algorithm):
    """The seconds that it takes once the files are read, and the accuracy."""
    train, test = _read(train), _read(test)
    started = time.perf_counter()
    tags = two_step(train, test, algorithm)
    return time.perf_counter() - started, np.mean(tags == column(test, FINE))


def column(sentences, level):
    return np.array(list(chain.from_iterable(each[level] for each in sentences)))


def _dictionaries(sentences):
    return (dict.fromkeys(token, 1) for token in chain.from_iterable(sentences))


@cache
def _read(path):
    return json.loads(Path(path).read_bytes())


def _fold(path, number):
    """Which test tokens the fine and the coarse tagger get right."""
    sentences = _read(path)
    start, end = (len(sentences) * cut // FOLDS for cut in (number, number + 1))
    train, test = sentences[:start] + sentences[end:], sentences[start:end]
    features = feature_function(train)
    seen, unseen = ([features(each[0]) for each in part] for part in (train, test))
    verdicts = []
    for level in (FINE, COARSE):
        crf = CRF(**ALGORITHMS["L-BFGS"]).fit(seen, [each[level] for each in train])
        tags = list(chain.from_iterable(map(crf.predict_single, unseen)))
        verdicts.append(np.array(tags) == column(test, level))
    return verdicts


def table1(jobs, paths):
    """Print the table, and return the seconds that it took."""
    started = time.perf_counter()
    with Pool(jobs) as pool:
        folds = [[(path, number) for number in range(FOLDS)] for path in paths]
        pending = [pool.starmap_async(_fold, each, chunksize=1) for each in folds]
        for path, result in zip(paths, pending, strict=True):
            fine, coarse = np.hstack(result.get())
            p = binomtest(int((coarse & ~fine).sum()), int((coarse != fine).sum())).pvalue
            print(
                f"{Path(path).stem}: fine {fine.mean():.2%}, coarse {coarse.mean():.2%}, p {p:.2g}"
            )
    return time.perf_counter() - started
