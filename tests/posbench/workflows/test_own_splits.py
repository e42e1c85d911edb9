import pytest

import posbench
from posbench.suite.load import load_suite
from posbench.suite.plan import plan_suite

TRAIN, DEV, TEST = "cats/NOUN eat/VERB fish/NOUN", "birds/NOUN sing/VERB", "dogs/NOUN eat/VERB"
USUAL = {"train": TRAIN, "dev": DEV, "test": f"{TEST} sing/VERB well/ADV"}


def add_treebank(project, name, splits=USUAL, xpos="_"):
    for split, text in splits.items():
        tokens = enumerate((token.split("/") for token in text.split()), 1)
        rows = [f"{n}\t{word}\t_\t{tag}\t{xpos}\t_\t0\tdep\t_\t_\n" for n, (word, tag) in tokens]
        project.write(f"{name}/xx-ud-{split}.conllu", "".join(rows) + "\n")


def suite(project, corpora, taggers="most-frequent: ", keys="layers: [upos]", more=""):
    text = f"plugins: [mine.py]\ncorpora: {{{corpora}}}\ntaggers: {{{taggers}}}\nexperiments:\n"
    return project.write("suite.yml", f"{text}- {{name: e, kind: treebanks, {keys}}}\n{more}")


def scores(report):
    rows = (row for row in report.results if row.metric == "token")
    return {(row.corpus, row.tagger): row.value for row in rows}


def test_a_tagger_learns_from_the_train_split_alone(project, cli):
    add_treebank(project, "banks/UD_Mine")
    path = suite(project, "mine: banks/UD_Mine", "lookup: {cache: true}")
    cli("run", path, "--jobs", "1", "--out", "out")
    report = posbench.load_report(project.folder / "out/report.json")
    assert scores(report) == {("mine", "lookup"): 0.25}
    sizes = {corpus.name: (corpus.source, corpus.tokens) for corpus in report.corpora}
    assert sizes["mine"] == ("UD_Mine:test", 4)
    assert sizes["mine:train"] == ("UD_Mine:train", 3)
    assert project.notes() == ["fit Lookup"]
    chosen = "--suite", path, "--tagger", "lookup", "--corpus", "mine"
    tagged = cli("tag", *chosen, stdin="cats sing dogs\n").stdout
    assert (tagged.count("NOUN"), tagged.count("NN"), project.notes()) == (1, 2, [])


def test_a_trial_has_the_dev_split_where_there_is_one(project):
    add_treebank(project, "a", xpos="X")
    add_treebank(project, "b", {"train": TRAIN, "test": TEST})
    loaded = load_suite(suite(project, "a: a, b: b", keys="layers: [upos, xpos]"))
    trials = {plan.cell.corpus: plan.trials[0] for plan in plan_suite(loaded)["e"]}
    dev = trials["a"].dev.load()
    assert (dev.words, list(dev.layers)) == ([["birds", "sing"]], ["upos", "xpos"])
    assert loaded.shelf.trial_on(trials["a"], ("xpos",)).dev.corpus.tags == {"X"}
    assert trials["b"].dev is None


def test_a_treebank_that_cannot_be_used_fails_only_its_own_cells(project):
    add_treebank(project, "all/UD_Fine")
    add_treebank(project, "all/UD_Small", {"test": TEST})
    add_treebank(project, "all/UD_Blank", dict.fromkeys(USUAL, "_/NOUN _/VERB _/NOUN"))
    add_treebank(project, "all/UD_Same", dict.fromkeys(USUAL, TRAIN))
    report = posbench.run(suite(project, "ud: all/UD_*", "most-frequent: , nouns: "), jobs=1)
    assert {(each.corpus, each.tagger): each.message for each in report.failures} == {
        ("UD_Small", "most-frequent"): "the treebank has no train split",
        ("UD_Blank", "most-frequent"): "the treebank's words are withheld",
        ("UD_Blank", "nouns"): "the treebank's words are withheld",
    }
    assert len(scores(report)) == 5
    assert scores(report)["UD_Same", "most-frequent"] == 1
    assert {cell.corpus for cell in report.cells if cell.shared_sentences} == {"UD_Same"}
    assert "by training and test set" not in report.render()


def test_extra_training_data_must_not_be_the_test_split(project):
    add_treebank(project, "a")
    taggers = ", ".join(
        f"{split}: {{use: most-frequent, extra_train: 'a:{split}'}}" for split in ("dev", "test")
    )
    report = posbench.run(suite(project, "a: a", taggers), jobs=1)
    assert [failure.tagger for failure in report.failures] == ["test"]
    assert [(cell.tagger, cell.adapted_by) for cell in report.cells] == [("dev", ["a:dev"])]


@pytest.mark.parametrize(
    ("seen", "is_contaminated", "is_adapted"),
    [("UD_A-B:train", False, False), ("UD_A-B@2.8:dev", False, True), ("UD_A-B", True, True)],
)
def test_trained_on_may_name_a_treebank(project, seen, is_contaminated, is_adapted):
    add_treebank(project, "banks/UD_A-B")
    project.plugin(f"class Ready(Nouns):\n    trained_on = ({seen!r},)")
    [plan] = plan_suite(load_suite(suite(project, "a: banks/UD_A-B", "ready: ")))["e"]
    assert bool(plan.cell.contaminated_by) == is_contaminated
    assert bool(plan.cell.adapted_by) == is_adapted


def test_one_notice_covers_every_treebank_that_lacks_a_layer(project):
    for number in range(10):
        add_treebank(project, f"all/UD_{number}")
    path = suite(project, "ud: all/UD_*", keys="corpora: [ud], layers: [upos, xpos]")
    plan_suite(load_suite(path), (notices := []).append)
    names = ", ".join(f"UD_{number}" for number in range(7))
    assert notices == [f"{names} and 3 more have no xpos, so they are left out of that layer."]


def test_another_kind_still_gets_the_whole_treebank(project):
    add_treebank(project, "a")
    more = "- {name: whole, kind: cross-domain, train: news, test: a}"
    loaded = load_suite(suite(project, "a: a, news: news.conllu", keys="corpora: a", more=more))
    assert [loaded.corpora_of(entry)["a"].tokens for entry in loaded.experiments] == [4, 9]


def test_a_corpus_with_no_test_split_is_refused_at_its_line(project):
    with pytest.raises(posbench.InputError, match=r"suite.yml:2: 'news.conllu' has no test split"):
        load_suite(suite(project, "news: news.conllu"))


def test_treebanks_run_with_no_suite_and_the_suite_can_be_kept(project, cli, monkeypatch):
    for name in ("UD_A-One", "UD_B-Two"):
        add_treebank(project, f"ud-treebanks-v2.15/{name}", xpos="X")
    only = "--taggers", "most-frequent", "--jobs", "1"
    cli("run", "ud-treebanks-v2.15/UD_*", *only, "--save-suite", "kept/suite.yml")
    report = posbench.run(project.folder / "kept/suite.yml", taggers=["most-frequent"], jobs=1)
    assert {cell.corpus for cell in report.cells} == {"UD_A-One", "UD_B-Two"}
    assert {cell.layer for cell in report.cells} == {"upos", "xpos", "all"}
    assert {corpus.release for corpus in report.corpora} == {"2.15"}
    monkeypatch.chdir(project.folder / "ud-treebanks-v2.15")
    for given in ("UD_A-One", ["UD_A-One", "UD_B-Two"]):
        report = posbench.run(given, taggers=["most-frequent"], jobs=1)
        assert report.experiments[0].kind == "treebanks"
