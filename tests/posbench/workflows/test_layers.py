import random
from collections import Counter

import pytest

import posbench

LAYERS = ["upos", "xpos", "feats"]
LANGUAGES = [
    "Afrikaans",
    "Chinese",
    "French",
    "Hungarian",
    "Latin",
    "Maltese",
    "Tamil",
    "Turkish",
    "Wolof",
]
LACKS = {"French": "xpos", "Hungarian": "xpos", "Maltese": "feats"}
SHEET = """\
sentence,word,lemma,POS,Morph
1,Dogs,dog,N,pl
1,bark,bark,V,pres
2,It,it,P,sg
2,barked,bark,V,past
"""


def scores(report, tagger, metric="token"):
    return {r.layer: r.value for r in report.results if (r.tagger, r.metric) == (tagger, metric)}


def words_of(path):
    rows = (line.split("\t") for line in path.read_text("utf-8").splitlines())
    return [row for row in rows if row[0].isdigit()]


def spoilt(gold, path):
    """A copy in which some labels are another word's, and features are in any order."""
    generator, words, lines = random.Random(0), words_of(gold), []
    for line in gold.read_text("utf-8").splitlines():
        if (row := line.split("\t"))[0].isdigit():
            for at in (3, 4, 5):
                row[at] = generator.choice(words)[at] if generator.random() < 0.2 else row[at]
            row[5] = "|".join(generator.sample(parts := row[5].split("|"), len(parts)))
        lines.append("\t".join(row) + "\n")
    path.write_text("".join(lines), "utf-8")
    return path


@pytest.mark.parametrize("language", LANGUAGES)
def test_scores_of_files_equal_udeval_s(treebank, udeval, tmp_path, language):
    gold = treebank(language, "test")
    predicted = spoilt(gold, tmp_path / "theirs.conllu")
    report, expected = posbench.score(gold, predicted, layers=LAYERS), udeval(gold, predicted)
    expected.pop(lacking := LACKS.get(language), None)
    assert scores(report, "theirs") == pytest.approx(expected)
    assert any(f"has no {lacking}" in notice for notice in report.notices) == bool(lacking)


def test_a_run_equals_udeval_and_its_model_is_the_one_that_tag_trains(
    treebank, udeval, cli, tmp_path
):
    train, test = treebank("Tamil", "train"), treebank("Tamil", "test")
    (tmp_path / "suite.yml").write_text(
        f"corpora: {{train: {train}, test: {test}}}\ntaggers: {{crf: }}\n"
        "layers: [upos, xpos, feats]\n"
        "experiments: [{name: e, kind: cross-domain, train: train, test: test}]"
    )
    cli("run", "suite.yml", "--out", "out", "--predictions")
    ours = scores(posbench.load_report(tmp_path / "out/report.json"), "crf")
    [written] = (tmp_path / "out/predictions").iterdir()
    assert ours == pytest.approx(udeval(test, written))
    new = ["--tagger", "crf", "--train", train, "--layers", "upos,xpos,feats", "--no-cache"]
    cli("tag", test, *new, "--out", "new.conllu", "--save", "model.zip")
    cli("tag", test, "--model", "model.zip", "--out", "saved.conllu")
    assert ours == pytest.approx(udeval(test, tmp_path / "new.conllu"))
    assert (tmp_path / "new.conllu").read_bytes() == (tmp_path / "saved.conllu").read_bytes()
    assert posbench.load_model(tmp_path / "model.zip").wanted_layers == tuple(LAYERS)


def test_junk_in_place_of_no_features_is_wrong(treebank, udeval, tmp_path):
    gold = treebank("Hungarian", "test")
    rows = (line.split("\t") for line in gold.read_text("utf-8").splitlines())
    lines = ([*r[:5], "Case=Junk", *r[6:]] if r[5:6] == ["_"] else r for r in rows)
    (junk := tmp_path / "junk.conllu").write_text(
        "".join("\t".join(r) + "\n" for r in lines), "utf-8"
    )
    expected = udeval(gold, junk)["feats"]
    assert scores(posbench.score(gold, junk, column="feats"), "junk") == {
        "": pytest.approx(expected)
    }
    assert expected < 0.8


def test_each_feature_s_figures_equal_a_plain_count(treebank, tmp_path):
    gold = treebank("Hungarian", "test")
    predicted, counts = spoilt(gold, tmp_path / "theirs.conllu"), Counter()
    for right, given in zip(words_of(gold), words_of(predicted), strict=True):
        ours, theirs = ({*row[5].split("|")} - {"_"} for row in (right, given))
        for side, pairs in (("gold", ours), ("predicted", theirs), ("both", ours & theirs)):
            counts.update((pair.partition("=")[0], side) for pair in pairs)
    report = posbench.score(gold, predicted, layers=["feats"])
    rows = {row["tag"]: row for row in posbench.per_tag_records(report, features=True)}
    for name in ("Case", "Number", "Number[psor]", "Tense"):
        assert rows[name]["precision"] == counts[name, "both"] / counts[name, "predicted"]
        assert rows[name]["recall"] == counts[name, "both"] / counts[name, "gold"]


def test_each_file_may_have_options_of_its_own(cli, tmp_path):
    (tmp_path / "gold.csv").write_text(SHEET)
    (tmp_path / "a.tsv").write_text("Dogs\tpl\tN\nbark\tpres\tN\n\nIt\tsg\tP\nbarked\tpres\tV\n")
    (tmp_path / "b.csv").write_text(SHEET.replace("POS", "Class").replace("past", "pres"), "utf-16")
    files = ["a.tsv:word-column=1,POS=3,Morph=2", "b.csv:encoding=utf-16,POS=Class"]
    cli("score", "gold.csv", *files, "--layers", "POS,Morph", "--out", "out")
    report = posbench.load_report(tmp_path / "out/report.json")
    assert scores(report, "a") == {"POS": 0.75, "Morph": 0.75, "all": 0.5}
    assert scores(report, "b") == {"POS": 1, "Morph": 0.75, "all": 0.75}
    one = posbench.score(
        tmp_path / "gold.csv",
        {"path": tmp_path / "a.tsv", "column": 3, "word_column": 1},
        column="POS",
    )
    assert scores(one, "a") == {"": 0.75}


@pytest.mark.parametrize(
    "experiment",
    [
        "kind: cross-domain, train: [a], test: [b, french]",
        "kind: cross-validation, corpora: [b], folds: 2, seeds: 2",
        "kind: random-splits, corpora: [b], splits: 2",
        "kind: learning-curve, train: a, test: b, sizes: [300, 900], significance: mcnemar",
        "kind: oracle, train: a, test: b, accuracies: [1, 0.8]",
    ],
)
def test_every_kind_of_experiment_takes_layers(treebank, tmp_path, experiment):
    corpora = {"a": ("Tamil", "dev"), "b": ("Tamil", "test"), "french": ("French", "test")}
    listed = ", ".join(f"{name}: {treebank(*split)}" for name, split in corpora.items())
    (suite := tmp_path / "suite.yml").write_text(
        f"corpora: {{{listed}}}\ntaggers: {{plain: most-frequent, other: nltk-tnt}}\n"
        f"experiments: [{{name: e, layers: [upos, xpos], {experiment}}}]"
    )
    report = posbench.run(suite, out=tmp_path / "out")
    assert not report.failures
    found = {}
    for row in (row for row in report.results if row.metric == "token"):
        found.setdefault((row.corpus, row.condition, row.tagger), {})[row.layer] = row.value
    for (corpus, *_), by_layer in found.items():
        assert [*by_layer] == ["upos", *["xpos"] * (corpus != "french"), "all"]
        assert 0 < by_layer["all"] == min(by_layer.values())
    assert {row.layer for row in report.comparisons} == {"upos", "xpos", "all"}
    assert posbench.compare(report, report).passed
    for name in ("text", "markdown", "latex", "csv"):
        assert "xpos" in report.render(name)


def test_a_tagger_may_give_its_layers_in_one_pass_or_only_some(project):
    project.write("sheet.csv", SHEET + "3,Cats,cat,N,pl\n3,purred,purr,V,past\n")
    project.plugin(
        """
        class Both(posbench.Tagger):
            @classmethod
            def traits(cls, options):
                return posbench.Traits(trainable=True, saves=False, any_layers=True)

            def fit(self, corpora):
                note(f"fit {self.wanted_layers}")
                self.first = [corpora[0].on(n).sentences[0].tags[0] for n in self.wanted_layers]

            def annotate(self, sentences, allowed=None):
                pos, morph = ([[tag] * len(words) for words in sentences] for tag in self.first)
                return posbench.Tagging(pos, layers={"Morph": posbench.Tagging(morph)})
        """
    )
    suite = project.write(
        "suite.yml",
        """
        plugins: [mine.py]
        corpora: {sheet: sheet.csv}
        taggers: {both: , nouns: , file: {use: predictions, files: sheet.csv}}
        layers: [POS, Morph]
        experiments: [{name: e, kind: cross-validation, corpora: sheet, folds: 3}]
        """,
    )
    report = posbench.run(suite)
    assert not report.failures
    assert project.notes() == ["fit ('POS', 'Morph')"] * 3
    assert scores(report, "file") == {"POS": 1, "Morph": 1, "all": 1}
    assert scores(report, "both") == pytest.approx({"POS": 1 / 6, "Morph": 1 / 6, "all": 1 / 6})
    assert [*scores(report, "nouns")] == ["POS"]
    assert "nouns does not give Morph, so it is left out of that layer." in report.notices
