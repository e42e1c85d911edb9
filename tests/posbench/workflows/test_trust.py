"""The nine rules that make a comparison trustworthy, as docs/trust.md numbers them."""

import json

import pytest
from statsmodels.stats.multitest import multipletests

import posbench


def value(report, tagger, corpus="news", metric="token"):
    [row] = [
        row
        for row in report.results
        if (row.tagger, row.corpus, row.metric) == (tagger, corpus, metric)
    ]
    return row.value


def conllu(*documents):
    sentences = [
        posbench.Sentence(
            *zip(*(token.rsplit("/", 1) for token in line.split()), strict=True), f"d{n}"
        )
        for n, document in enumerate(documents)
        for line in document.splitlines()
    ]
    return posbench.format_conllu(sentences)


def test_1_no_test_label_reaches_the_taggers_process(project):
    project.write("secret.conllu", conllu("Open/SESAME now/RB"))
    project.plugin("""
        class Spy(Lookup):
            def tag(self, sentences):
                import gc
                held = [each for each in gc.get_objects() if isinstance(each, posbench.Corpus)]
                tags = {tag for corpus in held for tag in corpus.tags}
                note(("DT" in tags, "SESAME" in tags))
                return super().tag(sentences)
    """)
    posbench.run(project.suite("spy: spy", "kind: cross-domain, train: train, test: secret"))
    assert set(project.notes()) == {"(True, False)", "fit Spy"}


@pytest.mark.parametrize(
    ("returned", "cause"),
    [
        ('[["NN"] * (len(w) - 1) for w in sentences]', "tags for the"),
        ("[]", "returned tags for 0 sentences"),
        ("[[None] * len(w) for w in sentences]", "returned NoneType"),
        ('["N" * len(w) for w in sentences]', "returned str"),
        ('[[(x, "NN") for x in w] for w in sentences]', "returned tuple"),
        ('[w.pop() and ["NN"] * len(w) for w in sentences]', "tags for the"),
    ],
)
def test_2_anything_but_one_tag_per_token_is_a_failure_not_a_score(project, returned, cause):
    project.plugin(f"""
        class Bad(posbench.Tagger):
            def tag(self, sentences):
                return {returned}
    """)
    report = posbench.run(project.suite("nouns: , bad: ", "kind: cross-domain, test: news"))
    assert {row.tagger for row in report.results} == {"nouns"}
    assert cause in report.failures[0].message


WRAPPER = """
    class Wrapper(Over):
        class Options(Over.Options):
            words: Path | None = None

        def fit(self, corpora):
            note("fit Wrapper")
            super().fit(corpora)
"""


def test_3_the_cache_reruns_exactly_what_a_change_can_affect(project):
    project.plugin(WRAPPER, "mine_wrapper.py")
    project.plugin(
        "from .helper import X\nclass Packaged(Lookup): pass", "mine_package/__init__.py"
    )
    project.write("mine_package/helper.py", "X = 1")
    project.write("words.txt", "a")
    taggers = "lookup: , packaged: , wrapper: {use: wrapper, base: packaged, words: words.txt}"
    suite = project.suite(taggers, top="cache: true")

    def trained():
        assert not posbench.run(suite).failures
        return [line.removeprefix("fit ") for line in project.notes()]

    assert trained() == ["Lookup", "Packaged", "Wrapper"]
    assert trained() == []
    project.suite(taggers, top="cache: true\nmetrics: [sentence-relaxed]\nsignificance: mcnemar")
    assert trained() == []
    project.write("mine_package/helper.py", "X = 2")
    assert trained() == ["Packaged", "Wrapper"]
    project.write("words.txt", "b")
    assert trained() == ["Wrapper"]
    project.plugin("# edited")
    assert trained() == ["Lookup"]
    project.suite(taggers.replace("lookup: ", "lookup: {use: lookup, seed: 1}"), top="cache: true")
    assert trained() == ["Lookup"]
    train = project.folder / "train.conllu"
    train.write_text(train.read_text().replace("\tDT\t", "\tJJ\t", 1))
    assert trained() == ["Lookup", "Packaged", "Wrapper"]


def test_3_a_neighbouring_module_and_a_librarys_version_are_in_the_key(project, monkeypatch):
    site = project.folder / "site"
    project.write("site/fakelib.py", "")
    project.write("site/fakelib-1.dist-info/RECORD", "fakelib.py,,\n")
    about = project.write("site/fakelib-1.dist-info/METADATA", "Name: fakelib\nVersion: 1\n")
    monkeypatch.syspath_prepend(site)
    project.write("neighbour.py", "import fakelib")
    project.plugin("import neighbour")
    suite = project.suite("lookup: {use: lookup, cache: true}")
    posbench.run(suite)
    project.write("neighbour.py", "import fakelib  # edited")
    posbench.run(suite)
    about.write_text("Name: fakelib\nVersion: 2\n")
    report = posbench.run(suite)
    assert project.notes() == ["fit Lookup"] * 3
    assert report.taggers[0].versions["fakelib"] == "2"


def test_4_documents_are_the_unit_and_holm_runs_within_a_corpus_and_metric(project):
    report = posbench.run(project.suite("lookup: , twin: lookup, nouns: , mf: most-frequent"))
    for family in (report.comparisons, report.pairs):
        rows = [row for row in family if (row.corpus, row.metric) == ("news", "token")]
        expected = multipletests([row.p for row in rows], method="holm")[1]
        assert [row.p_adjusted for row in rows] == pytest.approx(expected)
        assert len(rows) == (3 if family is report.comparisons else 6)
    by_tagger = {row.tagger: row for row in report.comparisons if row.metric == "token"}
    assert (by_tagger["twin"].p, by_tagger["twin"].difference) == (1, 0)
    assert by_tagger["nouns"].p == pytest.approx(2 / 2**10)
    assert {row.unit for row in report.comparisons} == {"document"}


def test_5_spellings_are_forgiven_and_nothing_else(project):
    project.write("tiny.conllu", conllu("-LRB-/-LRB- to/TO it/^PRP 's/BES -/HYPH @ann/USR of/IN"))
    project.plugin("""
        class Dialect(posbench.Tagger):
            def tag(self, sentences):
                note(sentences[0][0])
                return [["(", "IN", "PP", "VHZ", ":", "NNP", "TO"]]
    """)
    experiment = "kind: cross-domain, test: tiny"
    assert value(posbench.run(project.suite("dialect: ", experiment)), "dialect", "tiny") == 5 / 7
    assert set(project.notes()) == {"("}
    strict = posbench.run(project.suite("dialect: ", experiment, "normalise: false"))
    assert value(strict, "dialect", "tiny") == 0


def test_5_another_tagset_is_refused_unless_classes_are_scored(project):
    project.plugin("""
        class Universal(posbench.Tagger):
            tagset = "upos"
            def tag(self, sentences):
                return [["NOUN"] * len(words) for words in sentences]
    """)
    with pytest.raises(posbench.InputError, match=r"suite\.yml:\d+: .*upos.*score: coarse"):
        posbench.run(project.suite("lookup: , universal: "))
    assert project.notes() == []
    report = posbench.run(project.suite("nouns: , universal: ", top="score: coarse"))
    assert value(report, "universal") == value(report, "nouns") > 0.2


def test_6_unseen_gold_tags_are_errors_and_counted(project):
    project.write("tiny.conllu", conllu("@ann/USR the/DT #fun/HT ??/_"))
    experiment = "kind: cross-domain, train: train, test: tiny"
    report = posbench.run(project.suite("lookup: , nouns: ", experiment))
    assert (value(report, "lookup", "tiny"), value(report, "nouns", "tiny")) == (1 / 3, 0)
    assert {(cell.unseen_gold, cell.unlabelled) for cell in report.cells} == {(2, 1)}
    lenient = posbench.run(project.suite("lookup: , nouns: ", experiment, "unknown_tags: correct"))
    assert (value(lenient, "lookup", "tiny"), value(lenient, "nouns", "tiny")) == (1, 2 / 3)


@pytest.mark.parametrize("copied", [slice(None), slice(0, 8), slice(None, None, -1)])
def test_7_the_same_documents_under_another_name_are_refused(project, copied):
    sentences = posbench.load_corpus("sample:train").sentences[copied]
    renamed = [sentence._replace(document="mine") for sentence in sentences]
    project.write("copy.conllu", posbench.format_conllu(renamed))
    with pytest.raises(posbench.InputError, match="same documents"):
        posbench.run(project.suite("lookup: ", "kind: cross-domain, train: train, test: copy"))


def test_7_extra_training_data_and_dictionaries_cannot_be_the_test_data(project):
    for tagger in ("{use: lookup, extra_train: news}", "{use: crf, dictionary: news}"):
        with pytest.raises(posbench.InputError, match="same documents"):
            posbench.run(project.suite(f"t: {tagger}"))


def test_7_shared_sentences_are_counted_and_a_declared_overlap_never_wins(project):
    train, web = (posbench.load_corpus(f"sample:{name}").sentences for name in ("train", "web"))
    project.write("web.conllu", posbench.format_conllu([*web, train[0], train[50]]))
    project.plugin("""
        class Crammer(posbench.Tagger):
            trained_on = ["sample:news"]
            def tag(self, sentences):
                seen = {s.words: s.tags for s in posbench.load_corpus("sample:news")}
                return [seen.get(tuple(words), ["NN"] * len(words)) for words in sentences]
    """)
    report = posbench.run(project.suite("lookup: , crammer: "))
    cells = {(cell.tagger, cell.corpus): cell for cell in report.cells}
    assert cells["lookup", "web"].shared_sentences == 2
    assert [key for key, cell in cells.items() if cell.contaminated_by] == [("crammer", "news")]
    assert value(report, "crammer") == 1
    [verdict] = [line for line in report.render().splitlines() if line.startswith("  news: ")]
    assert verdict.startswith("  news: lookup")


def test_8_a_seed_gives_the_same_result_with_any_number_of_jobs(project):
    project.plugin("""
        import random
        class Dice(Lookup):
            def tag(self, sentences):
                tags = list(set(self.table.values()))
                return [[random.choice(tags) for _ in words] for words in sentences]
    """)
    folds = "kind: cross-validation, corpora: train, folds: 3"
    suite = project.suite("dice: , other: {use: dice, seed: 1}", folds)
    one, two = (posbench.run(suite, jobs=jobs, cache=False) for jobs in (1, 2))
    assert [cell.confusion for cell in one.cells] == [cell.confusion for cell in two.cells]
    assert one.cells[0].confusion != one.cells[1].confusion
    assert one.signature == two.signature
    assert [tagger.seed for tagger in one.taggers] == [0, 1]


def test_9_the_report_holds_no_corpus_text_and_no_absolute_path(project):
    project.write("tiny.conllu", conllu("Zebulon/NNP owes/VBZ Quixley/NNP ninety/CD groats/NNS"))
    project.plugin("""
        class Echo(posbench.Tagger):
            class Options(posbench.Options):
                file: Path
                text: str
            def tag(self, sentences):
                return sentences
        class Missing(posbench.Tagger):
            def tag(self, sentences):
                return {}[sentences[0][0]]
        class Chatty(posbench.Tagger):
            def tag(self, sentences):
                raise ValueError(f"{__file__} choked on {' '.join(sentences[0])}")
    """)
    path = project.folder / "tiny.conllu"
    taggers = f"echo: {{use: echo, file: {path}, text: {path}}}, missing: , chatty: "
    out = project.folder / "out"
    posbench.run(project.suite(taggers, "kind: cross-domain, test: tiny"), out=out)
    for name in ("report.json", "report.html"):
        text = (out / name).read_text()
        assert not any(secret in text for secret in ("Zebulon", "groats", str(project.folder)))
    messages = [row["message"] for row in json.loads((out / "report.json").read_text())["failures"]]
    assert messages == ["raised KeyError", "raised ValueError"]
    assert "Zebulon" in (out / "failures.log").read_text()
