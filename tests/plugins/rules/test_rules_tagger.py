import json
import time
from dataclasses import replace
from pathlib import Path

import pytest
from hypothesis import given
from hypothesis import strategies as st

import posbench
from posbench import Change
from posbench_taggers.rules import corrector, engine
from posbench_taggers.rules.batch import Batch
from posbench_taggers.rules.lexicon import Lexicon
from posbench_taggers.rules.pack import Pack, standard_parser
from posbench_taggers.rules.patterns import ANY
from posbench_taggers.rules.rule import Rule


def rules(base, *packs, **options):
    return posbench.create_tagger("rules", base=base, packs=packs, **options)


def replayed(tags, trace):
    tags = [list(row) for row in tags]
    for change in trace:
        assert tags[change.sentence][change.token] == change.before != change.after
        tags[change.sentence][change.token] = change.after
    return tags


def test_three_stages(write_pack, given_tags):
    pack = write_pack(
        before=[
            {"name": "spelling", "match": "u", "read_as": "you"},
            {"name": "user", "match": "@*", "then": "USR", "kind": "convention"},
        ],
        corrections=[
            {"name": "second", "match": "VB <NN>", "then": "JJ"},
            {"name": "first", "match": "you <NN>", "then": "VB"},
            {"name": "locked-out", "match": "USR", "then": "NN"},
        ],
        grammar=[{"name": "no-noun", "match": "<JJ> !NN"}],
    )
    base = given_tags({"you": "PRP"})
    tagging = rules(base, pack).annotate([[], ["u", "look", "good", "@ann"]])
    assert base.seen[-1] == ["you", "look", "good", "@ann"]
    assert tagging.tags == [[], ["PRP", "VB", "JJ", "USR"]]
    assert tagging.trace == [
        Change(1, 0, "spelling", "NN", "PRP"),
        Change(1, 3, "user", "NN", "USR", "convention"),
        Change(1, 1, "first", "NN", "VB"),
        Change(1, 2, "second", "NN", "JJ"),
    ]
    assert tagging.objections == [(1, 2, "no-noun")]


def test_a_cycle_ends_and_is_named(write_pack, given_tags):
    steps = {"in": ("NN", "A"), "ab": ("A", "B"), "bc": ("B", "C"), "ca": ("C", "A")}
    cycle = [{"name": name, "match": old, "then": new} for name, (old, new) in steps.items()]
    tagging = rules(given_tags({"b": "X"}), write_pack(corrections=cycle)).annotate([["b", "a"]])
    assert tagging.tags == [["X", "A"]]
    assert tagging.objections == [(0, 1, "cycle: ab → bc → ca → ab")]


def test_a_later_pack_has_the_last_word(write_pack, given_tags):
    general = write_pack("general.yml", corrections=[{"match": "NN", "then": "NNP"}])
    domain = write_pack("domain.yml", corrections=[{"match": "NNP&gene", "then": "NN"}])
    tagging = rules(given_tags(), general, domain).annotate([["gene", "ann"]])
    assert (tagging.tags, tagging.objections) == ([["NN", "NNP"]], [])


tags = st.sampled_from("ABC")
contexts = st.sampled_from(["<{}>", "A <{}>", "<{}> !B", "C ... <{}>", "<{}> Any? A", "!C <{}> B"])


@given(
    st.lists(st.tuples(contexts, tags, tags), max_size=8),
    st.lists(st.text("ABC", max_size=10), max_size=4),
)
def test_correction_ends_where_no_rule_applies_outside_a_named_cycle(made, sentences):
    parser = standard_parser()
    compiled = tuple(
        Rule(f"r{n}", "", "corrections", parser.pattern(context.format(old)), Path(), 1, (), {})
        for n, (context, old, _) in enumerate(made)
    )
    pack = Pack(
        "p", tuple(replace(r, then=((ANY, m[2]),)) for r, m in zip(compiled, made, strict=True))
    )
    trace, cycles = engine.correct([pack], Batch(sentences, Lexicon(), sentences))
    final = replayed(sentences, trace)
    assert len({change[:3] for change in trace}) == len(trace)
    batch = Batch(sentences, Lexicon(), final)
    unsettled = {
        place
        for rule in pack.rules
        for place in batch.positions(batch.find(rule.test) & ~batch.tagged(rule.then[0][1]))
    }
    assert unsettled == {cycle[:2] for cycle in cycles}


def test_a_change_spreads_along_a_long_sentence(write_pack, given_tags):
    pack = write_pack(corrections=[{"match": "<NN> X", "then": "X"}])
    tagger = rules(given_tags({"end": "X"}), "english", pack)
    start = time.process_time()
    assert tagger.tag([["word"] * 1_599 + ["end"]]) == [["X"] * 1_600]
    assert time.process_time() - start < 2


def test_allowed_tags_bind_the_rules(write_pack, given_tags):
    pack = write_pack(
        before=[{"match": "a", "then": "X"}], corrections=[{"match": "b", "then": "X"}]
    )
    only = frozenset(["NN"])
    tagging = rules(given_tags(), pack).annotate([list("aabb")], [[only, None, only, None]])
    assert tagging.tags == [["NN", "X", "NN", "X"]]


@pytest.fixture(scope="module")
def trained():
    tagger = posbench.create_tagger("rules", packs=["english", "social"])
    tagger.fit([posbench.load_corpus("sample:train")])
    return tagger


def test_the_trace_accounts_for_every_difference_whatever_the_batches(trained, monkeypatch):
    words = posbench.load_corpus("sample:tweets").words
    tagging = trained.annotate(words)
    assert {change.kind for change in tagging.trace} == {"grammar", "convention"}
    assert replayed(trained.options.base.tag(words), tagging.trace) == tagging.tags
    monkeypatch.setattr(corrector, "_BATCH_TOKENS", 100)
    in_pieces = trained.annotate(words)
    assert (in_pieces.tags, in_pieces.objections) == (tagging.tags, tagging.objections)
    assert sorted(in_pieces.trace) == sorted(tagging.trace)


def test_a_saved_model_keeps_its_pack_and_lists(write_pack, tmp_path):
    pack = write_pack(corrections=[{"match": ["Concept", "KnownName", "can=DT"], "then": "X"}])
    (concepts := tmp_path / "concepts.txt").write_bytes(b"\xef\xbb\xbfhome  sales\r\n\r\n")
    tagger = rules("most-frequent", pack, concepts=concepts, names=["Acme", 7])
    tagger.fit([posbench.load_corpus("sample:train")])
    posbench.save_model(tagger, tmp_path / "model.zip")
    pack.unlink(), concepts.unlink()
    (row,) = posbench.load_model(tmp_path / "model.zip").tag(
        [["the", "home", "sales", "acme", "7", "home"]]
    )
    assert [tag == "X" for tag in row] == [True] * 5 + [False]


def test_traits_declare_what_packs_were_tuned_on():
    tagger = rules("most-frequent", "chat")
    traits = tagger.traits(tagger.options)
    assert traits.keeps_inner_tagset
    assert {"nps-chat:dev", "ritter:dev"} <= set(traits.trained_on)


PLEASE = [["please", "call", "the", "dog", "!!!"]]


@pytest.mark.parametrize("declared", [True, False])
def test_the_default_pack_is_only_for_penn_tags(declared):
    penn = posbench.load_corpus("sample:train")
    corpora = [c if declared else replace(c, tagset=None) for c in (penn, penn.coarse())]
    tagger = posbench.create_tagger("rules", base="most-frequent")
    tagger.fit(corpora[:1])
    assert tagger.annotate(PLEASE).trace
    with pytest.warns(UserWarning, match="no rule was applied"):
        tagger.fit(corpora[1:])
        assert tagger.tag(PLEASE) == tagger.options.base.tag(PLEASE)
    with pytest.raises(posbench.InputError, match="'english' is for penn tags"):
        rules("most-frequent", "english").fit(corpora[1:])


def test_the_default_pack_spares_a_pretrained_tagger_of_another_tagset(given_tags):
    tagger = posbench.create_tagger("rules", base=given_tags({"the": "AT"}))
    tagger.fit([posbench.load_corpus("sample:train")])
    with pytest.warns(UserWarning, match="no rule was applied"):
        assert tagger.tag(PLEASE) == [["NN", "NN", "AT", "NN", "NN"]]


def test_undeclared_brown_tags_are_not_taken_for_penn(mirror):
    brown = replace(posbench.load_corpus("brown").select(range(500)), tagset=None)
    with pytest.warns(UserWarning, match="no rule was applied"):
        posbench.create_tagger("rules", base="most-frequent").fit([brown])


def test_stored_predictions_are_corrected_without_respelling(tmp_path):
    record = {"tokens": ["please", "do", "n’t"], "tags": ["VB", "VB", "RB"]}
    (file := tmp_path / "made.jsonl").write_text(json.dumps(record))
    tagger = posbench.create_tagger("rules", base={"use": "predictions", "files": file})
    with pytest.warns(UserWarning, match="refused respelt words"):
        assert tagger.tag([record["tokens"]]) == [["UH", "VB", "RB"]]


def test_the_general_pack_removes_errors_on_real_text(mirror):
    tagger = posbench.create_tagger("rules")
    tagger.fit([posbench.load_corpus("wsj-sample:train")])
    dev = posbench.load_corpus("ewt:dev")
    gold = [tag for sentence in dev for tag in sentence.tags]
    before, after = (
        sum(map(str.__ne__, gold, (tag for row in one.tag(dev.words) for tag in row)))
        for one in (tagger.options.base, tagger)
    )
    assert after < 0.9 * before
