import pytest

import posbench
from posbench.core.registry import installed
from posbench.experiments.base import Selection
from posbench.suite.load import BUNDLED, load_suite
from posbench.suite.overlap import Overlaps
from posbench.suite.parsed import read_cached
from posbench.suite.plan import plan_suite

SUITE = """\
name: example
corpora:
  news: sample:train
  web: sample:web
taggers:
  crf:
    use: crf
    features: paper
  floor: most-frequent
baseline: crf
experiments:
  - name: transfer
    kind: cross-domain
    train: [news]
    test: [web]
"""


@pytest.mark.parametrize(
    ("old", "new", "line", "message"),
    [
        ("corpora:", "corpra:", 2, "Did you mean 'corpora'?"),
        ("sample:web", "sampel:web", 4, "Did you mean 'sample:web'?"),
        ("use: crf", "use: cfr", 7, "Did you mean 'crf'?"),
        ("use: crf", "use: tnt", 7, "Did you mean 'nltk-tnt'?"),
        ("features:", "featurs:", 8, "Did you mean 'features'?"),
        ("paper", "papr", 8, "Did you mean 'paper'?"),
        ("features: paper", "clusters: absent.txt", 8, "absent.txt"),
        ("features: paper", "timeout: soon", 8, "number"),
        ("features: paper", "per_corpus: {wbe: {features: rich}}", 8, "Did you mean 'web'?"),
        ("most-frequent", "{use: rules, base: floor}", 9, "wrap each other"),
        ("baseline: crf", "baseline: CRF", 10, "Did you mean 'crf'?"),
        ("baseline: crf", "metrics: [tokens]", 10, "Did you mean 'token'?"),
        ("baseline: crf", "metrics: [recall]", 10, "needs a tag"),
        ("baseline: crf", "plugins: [absent.py]", 10, "no plugin file"),
        ("cross-domain", "cross_domain", 13, "Did you mean 'cross-domain'?"),
        ("[news]", "[new]", 14, "Did you mean 'news'?"),
        ("test:", "tests:", 15, "Did you mean 'test'?"),
        ("    test: [web]\n", "", 12, "'test' is required"),
        ("    train: [news]\n", "", 12, "needs training data"),
        ("[web]", "[news]", 12, "same documents"),
        ("test: [web]", "test: [web]\n    seeds: 1000000", 12, "limit of 100,000 tasks"),
    ],
)
def test_a_mistake_is_refused_with_its_line_before_any_work(tmp_path, old, new, line, message):
    path = tmp_path / "suite.yml"
    path.write_text(SUITE.replace(old, new))
    with pytest.raises(posbench.InputError) as refusal:
        posbench.run(path)
    assert (refusal.value.path, refusal.value.line) == (path, line)
    assert message in refusal.value.message


def test_narrowing_to_some_taggers_moves_the_baseline(tmp_path):
    (tmp_path / "suite.yml").write_text(SUITE)
    suite = load_suite(tmp_path / "suite.yml", ["floor"])
    [plans] = plan_suite(suite).values()
    assert (suite.baseline(suite.experiments[0]), len(plans)) == ("floor", 1)
    with pytest.raises(posbench.InputError, match="Did you mean 'floor'"):
        load_suite(tmp_path / "suite.yml", ["flor"])


@pytest.mark.parametrize("name", sorted(path.stem for path in BUNDLED.glob("*.yml")))
def test_every_bundled_suite_plans(mirror, name):
    plans = plan_suite(suite := load_suite(name))
    assert next(iter(plans.values()))
    for entry in (each for each in suite.experiments if plans[each.name]):
        cells = {(c.tagger, c.corpus, c.condition) for c, *_ in plans[entry.name]}
        for figures in entry.published:
            assert figures.metric in entry.metrics
            # A figure may be that of a tagger which is not in the suite.
            tagger = figures.tagger if figures.tagger in suite.taggers else entry.taggers[0]
            assert {(tagger, name, figures.condition) for name in figures.percent} <= cells


@pytest.mark.parametrize(
    ("train", "test", "overlap"),
    [
        ("ewt:train", "ewt:test", False),
        ("ewt:train", "ewt:dev", False),
        ("wsj-sample:train", "wsj-sample:test", False),
        ("conll2000", "wsj-sample", False),
        ("nps-chat:dev", "nps-chat:test", False),
        ("ark", "tweebank:test", False),
        ("gum:dev", "gum-2016", True),
        ("wsj-sample:paper", "wsj-sample:train", True),
        ("ritter:dev", "ritter", True),
    ],
)
def test_published_splits_pass_and_real_overlaps_do_not(mirror, train, test, overlap):
    sides = [Selection(posbench.load_corpus(name)) for name in (train, test)]
    assert Overlaps().has_same_text(sides[:1], sides[1]) == overlap


def test_a_parsed_corpus_comes_back_whole_or_is_read_again(mirror, tmp_path, monkeypatch):
    monkeypatch.setenv("POSBENCH_CACHE", str(tmp_path))
    first, second = (read_cached("ewt:dev", tmp_path, installed()) for _ in range(2))
    [entry] = (tmp_path / "parsed").iterdir()
    entry.write_bytes(entry.read_bytes()[:5000])
    assert vars(second) == vars(first) == vars(read_cached("ewt:dev", tmp_path, installed()))


def test_a_tagger_that_is_named_after_its_plugin_needs_no_use(tmp_path):
    (tmp_path / "suite.yml").write_text(SUITE.replace("    use: crf\n", ""))
    recipe = load_suite(tmp_path / "suite.yml").taggers["crf"]
    assert (recipe.use, recipe.options["features"]) == ("crf", "paper")


def test_a_misspelt_suite_file_is_suggested(tmp_path):
    (tmp_path / "mine.yml").write_text(SUITE)
    with pytest.raises(posbench.InputError, match=r"Did you mean '.*mine\.yml'"):
        load_suite(tmp_path / "mine.yaml")


def test_training_on_one_undeclared_tagset_and_testing_on_another_is_refused(tmp_path):
    (tmp_path / "fine.txt").write_text("Dogs/NNS bark/VBP\nCats/NNS purr/VBP\n")
    (tmp_path / "universal.txt").write_text("Birds/NOUN sing/VERB\nFish/NOUN swim/VERB\n")
    suite = SUITE.replace("sample:train", "fine.txt").replace("sample:web", "universal.txt")
    (tmp_path / "suite.yml").write_text(suite)
    with pytest.raises(posbench.InputError, match="'news' has NNS, VBP, but 'web' has NOUN, VERB"):
        posbench.run(tmp_path / "suite.yml")
