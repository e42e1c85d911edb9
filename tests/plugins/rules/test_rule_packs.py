import random
import runpy
from pathlib import Path

import pytest

import posbench
from posbench_taggers.rules.bundle import bundled_packs
from posbench_taggers.rules.examples import failed_examples
from posbench_taggers.rules.notation import read_tokens
from posbench_taggers.rules.pack import load_packs

GOOD = """\
tagset: penn
words:
  Answer: NO ON 010
shapes:
  Digits: '[0-9]+'
define:
  Pair: DT NN
corrections:
  - name: first
    reason: Because.
    match: DT <VB>
    unless:
      - <Answer>
      - Pair <Digits>
    then: NN
    examples: a/DT walk/VB>NN a/DT no/VB a/DT 010/VB
before:
  - name: second
    reason: Because.
    match: u
    read_as: you
    examples: u>you
"""


@pytest.mark.parametrize("name", bundled_packs())
def test_examples_of_bundled_packs(name):
    pack = load_packs([name])[-1]
    assert pack.rules
    assert list(map(str, failed_examples(pack))) == []


def test_bundled_packs_go_together_and_name_no_test_data():
    packs = load_packs(list(bundled_packs()))
    tuned_on = {name for pack in packs for name in pack.tuned_on}
    assert "ewt:dev" in tuned_on
    assert not [name for name in tuned_on if "test" in name or "gum" in name]


@pytest.mark.parametrize(
    "sentence",
    [
        "Wall/NNP Street/NNP posts/NNS>VBZ sharp/JJ gains/NNS ,/, fueled/VBN by/IN strong/JJ "
        "consumer/NN data/NNS",
        "An/DT accompanying/VBG>JJ record/NN of/IN paralanguage/NN factors/NNS for/IN the/DT "
        "second/JJ example/NN might/MD also/RB note/VB a/DT throaty/JJ rasp/NN ./.",
        "New/JJ>NN home/NN sales/NNS jumps/VBZ in/IN the/DT third/JJ quarter/NN and/CC "
        "exceeds/VBZ existing/VBG>NN home/NN sales/NNS ./.",
        "One/CD thing/NN 's/POS>VBZ for/IN sure/JJ :/: There/EX have/VBP been/VBN a/DT ton/NN "
        "of/IN greater/JJR beings/NNS than/IN the/DT editors/NNS of/IN the/DT Wall/NNS Street/NNS",
    ],
)
def test_worked_examples_of_the_paper(sentence, given_tags):
    tokens = read_tokens(sentence)
    base = given_tags({token.word: token.tag for token in tokens})
    tagger = posbench.create_tagger("rules", base=base, packs="paper")
    expected = [token.becomes or token.tag for token in tokens]
    assert tagger.tag([[token.word for token in tokens]]) == [expected]


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16"])
def test_words_stay_as_typed_however_the_file_is_saved(tmp_path, encoding):
    (file := tmp_path / "pack.yml").write_text(GOOD, encoding, newline="\r\n")
    assert list(failed_examples(load_packs([file])[0])) == []


@pytest.mark.parametrize(
    ("old", "new", "line", "cause"),
    [
        ("penn", "pen", 1, "Did you mean 'penn'"),
        ("tagset: penn", "needs: inglish", 1, "Did you mean 'english'"),
        ("Answer: NO", "answer: NO", 3, "cannot be a name"),
        ("Digits: ", "Answer: ", 5, "defined twice"),
        ("[0-9]+", "[0-9", 5, "not a valid regular expression"),
        ("[0-9]+", "a)(b", 5, "not a valid regular expression"),
        ("Pair: DT NN", "Pair: DT Pair", 7, "not defined above"),
        ("    reason: Because.\n    match: DT", "    match: DT", 9, "'reason' is required"),
        ("match: DT <VB>", "mach: DT <VB>", 11, "Did you mean 'match'"),
        ("DT <VB>", "DT VB", 11, "exactly one token"),
        ("DT <VB>", "<DT> <VB>", 11, "exactly one token"),
        ("DT <VB>", "DT <VBX>", 11, "not in the pack's tagset"),
        ("DT <VB>", "RB+ <VB>", 11, "a repeat as in"),
        ("DT <VB>", "DT <VB | NN>", 11, "no space around"),
        ("DT <VB>", "DT <could=VB>", 11, "unknown condition"),
        ("DT <VB>", "DT <a*b>", 11, "at its start or its end"),
        ("DT <VB>", "DT{3,1} <VB>", 11, "repeats nothing"),
        ("DT <VB>", "DT{51} <VB>", 11, "limit of 50"),
        ("DT <VB>", "Pair{50} " * 11 + "<VB>", 11, "limit of 1,000"),
        ("DT <VB>", "DT <Pair>", 11, "not a phrase"),
        ("DT <VB>", "__import__('os').system(\"x\")", 11, "cannot read"),
        ("Pair <Digits>", "Pair <Digit>", 14, "Did you mean 'Digits'"),
        ("Pair <Digits>", "Pair|DT <Digits>", 14, "is a phrase"),
        ("then: NN", "then: NX", 15, "not in the pack's tagset"),
        ("then: NN", "then: NN\n    then: VB", 16, "duplicate key"),
        ("walk/VB>NN", "walk/VB", 16, "one example must show"),
        ("name: second", "name: first", 9, "is taken"),
        ("match: u", "match: u&NN", 20, "no tags to test"),
        ("    read_as: you\n", "", 18, "does nothing"),
    ],
)
def test_a_malformed_rule_is_refused_with_its_line(tmp_path, old, new, line, cause):
    (file := tmp_path / "pack.yml").write_text(GOOD.replace(old, new))
    with pytest.raises(posbench.InputError, match=cause) as refusal:
        posbench.create_tagger("rules", packs=[file])
    assert str(refusal.value).startswith(f"{file}:{line}: ")


def test_definitions_cannot_nest_without_end(write_pack):
    chain = {f"Level{n}": f"!Level{n - 1}" if n else "a" for n in range(2_000)}
    with pytest.raises(posbench.InputError, match="nested deeper"):
        load_packs([write_pack(define=chain)])


def test_damaged_packs_raise_only_input_errors(tmp_path):
    fuzzer = runpy.run_path(str(Path(__file__).with_name("fuzz_rule_packs.py")))
    rng = random.Random(1)
    found = {fuzzer["outcome"](fuzzer["damaged"](rng), tmp_path / "p.yml") for _ in range(60)}
    assert found == {"accepted", "refused", "failed examples"}
