import io
import random
from itertools import accumulate, pairwise

import pytest
from hypothesis import given
from hypothesis import strategies as st
from udtools import udeval

import posbench
from posbench import Corpus, Sentence
from posbench.corpora.align import align


def corpus(*sentences, name="corpus"):
    """Tokens are parted by | and each is its own tag."""
    return Corpus(name, tuple(Sentence(*[tuple(text.split("|"))] * 2) for text in sentences))


def aligned(gold, predicted):
    """Each gold sentence's tags, with None for no token, and its number of predicted tokens."""
    [layer] = align(gold, predicted).values()
    rows = list(layer.rows(gold.lengths.tolist(), None))
    return rows, None if layer.own_tokens is None else layer.own_tokens.tolist()


def test_the_same_tokens_with_other_sentence_breaks():
    assert aligned(corpus("a|b", "c"), corpus("a", "b|c")) == ([("a", "b"), ("c",)], None)


def test_only_tokens_with_the_same_span_match():
    rows, own_tokens = aligned(
        corpus("New York|do|n't", "go|\xa0|.|x y"), corpus("New|York|don'tgo|.|\xa0|xy")
    )
    assert rows == [(None, None, None), (None, None, ".", "xy")]
    assert own_tokens == [3, 3]


@pytest.mark.parametrize(
    ("predicted", "place"),
    [
        (
            ["It|is", "a|big|cat"],
            "has 'dog' at sentence 2, token 3, in 'a big dog'.*'cat' at sentence 2",
        ),
        (["It|is|a|dog"], "has 'big' at sentence 2, token 2.*'dog' at sentence 1, token 4"),
        (["It|is"], "has 'a' at sentence 2, token 1.*mine ends after sentence 1"),
        (["It|is|a|big|dog|!"], "ends after sentence 2, but mine has '!'"),
    ],
)
def test_the_first_difference_in_the_text_is_named(predicted, place):
    with pytest.raises(posbench.InputError, match=place):
        align(corpus("It|is", "a|big|dog"), corpus(*predicted, name="mine"))


@pytest.mark.parametrize(
    ("predicted", "tags"),
    [("du|bon|vin", (None, None, "bon", "vin")), ("de|le|bonvin", ("de", "le", None, None))],
)
def test_a_multiword_token_may_be_predicted_whole_or_as_its_words(predicted, tags):
    (sentence,) = corpus("de|le|bon|vin")
    gold = Corpus("gold", (sentence._replace(multiwords=((0, 2, "du"),)),))
    assert aligned(gold, corpus(predicted))[0] == [tags]


@given(st.text("ab", min_size=2, max_size=12), st.data())
def test_matches_equal_the_intersection_of_the_spans(text, data):
    cuts = st.sets(st.integers(1, len(text) - 1)).map(lambda cuts: [0, *sorted(cuts), len(text)])
    ours, theirs = (list(pairwise(data.draw(cuts))) for _ in range(2))
    gold, predicted = (
        Corpus("c", (Sentence(tuple(text[a:b] for a, b in spans), tuple(map(str, spans))),))
        for spans in (ours, theirs)
    )
    rows, own_tokens = aligned(gold, predicted)
    assert rows == [tuple(str(span) if span in theirs else None for span in ours)]
    assert own_tokens == (None if ours == theirs else [len(theirs)])


def surface_tokens(text):
    """Each token's form, and the form, UPOS and XPOS of each of its words."""
    tokens, inside = [], 0
    for cells in (line.split("\t") for line in text.split("\n") if line[:1].isdigit()):
        if "-" in cells[0]:
            first, last = map(int, cells[0].split("-"))
            tokens.append((cells[1], []))
            inside = last - first + 1
        elif "." not in cells[0]:
            if not inside:
                tokens.append((cells[1], []))
            inside = max(inside - 1, 0)
            tokens[-1][1].append((cells[1], cells[3], cells[4]))
    return tokens


def altered(tokens, rate, generator):
    """Tokens joined, cut, and made into or out of multiword tokens."""
    result = []
    for form, words in tokens:
        tags, action = words[0][1:], generator.randrange(4) if generator.random() < rate else None
        cut = generator.randrange(1, len(form)) if len(form) > 1 else 0
        halves = [(half, *tags) for half in (form[:cut], form[cut:])]
        if action == 0 and result:
            before, its_words = result.pop()
            is_multiword = generator.random() < 0.5
            result.append(
                (before + form, its_words + words if is_multiword else [(before + form, *tags)])
            )
        elif action == 1 and cut:
            result += [(half[0], [half]) for half in halves]
        elif action == 2 and cut:
            result.append((form, halves))
        elif action == 3 and "".join(word[0] for word in words) == form:
            result += [(word[0], [word]) for word in words]
        else:
            result.append((form, words))
    return result


def as_conllu(tokens, generator):
    """With other sentence breaks, wrong tags, and the flat trees that udeval insists on."""
    breaks = [at for at in accumulate(generator.randint(1, 30) for _ in tokens) if at < len(tokens)]
    lines = []
    for start, end in pairwise([0, *breaks, len(tokens)]):
        number = 0
        for form, words in tokens[start:end]:
            if len(words) > 1:
                lines.append(f"{number + 1}-{number + len(words)}\t{form}" + "\t_" * 8)
            for word, upos, xpos in words:
                upos = "NOUN" if generator.random() < 0.1 else upos
                xpos = "NN" if generator.random() < 0.1 else xpos
                number += 1
                lines.append(
                    f"{number}\t{word}\t_\t{upos}\t{xpos}\t_\t{int(number > 1)}\tdep\t_\t_"
                )
        lines.append("")
    return "\n".join(lines) + "\n"


@pytest.fixture(scope="module")
def ewt_test(mirror):
    text = (mirror / "ewt/en_ewt-ud-test.conllu").read_text(encoding="utf-8")
    return surface_tokens(text), udeval.load_conllu(io.StringIO(text), "gold", {})


@pytest.mark.parametrize("rate", [0, 0.3])
def test_counts_equal_udeval_s(ewt_test, read, rate):
    tokens, their_gold = ewt_test
    generator = random.Random(0)
    text = as_conllu(altered(tokens, rate, generator), generator)
    theirs = udeval.evaluate(their_gold, udeval.load_conllu(io.StringIO(text), "system", {}))
    for column in ("upos", "xpos"):
        gold = posbench.load_corpus("ewt:test", column=column, normalise=False)
        rows, own_tokens = aligned(gold, read(text, column=column))
        pairs = [
            pair
            for sentence, tags in zip(gold, rows, strict=True)
            for pair in zip(sentence.tags, tags, strict=True)
        ]
        assert (own_tokens is None) == (rate == 0)
        assert len(pairs) == theirs["Words"].gold_total
        assert sum(own_tokens or gold.lengths) == theirs["Words"].system_total
        assert sum(tag is not None for _, tag in pairs) == theirs["Words"].correct
        assert sum(right == tag for right, tag in pairs) == theirs[column.upper()].correct
