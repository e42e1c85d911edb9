import pytest

import posbench

GUESS = """
class Guess(Lookup):
    class Options(posbench.Options):
        unknown: str = "NN"

    def fit(self, corpora):
        super().fit(corpora)
        note(f"{self.options.unknown} {sum(map(len, corpora))}")

    def tag(self, sentences):
        return [[self.table.get(w, self.options.unknown) for w in words] for words in sentences]


class WithDev(posbench.Experiment):
    def plan(self, corpora, seed):
        train, dev, test = (posbench.Selection(corpora[name]) for name in ("train", "news", "web"))
        yield posbench.Trial([train], test, dev=dev)


@posbench.hookimpl
def posbench_experiments():
    return {"with-dev": WithDev}
"""
TUNED = "guess: {tune: {unknown: [DT, NN, UH]}}"


def accuracy(project, unknown):
    report = posbench.run(project.suite(f"guess: {{unknown: {unknown}}}"))
    return {row.corpus: row.value for row in report.results if row.metric == "token"}


def test_the_best_point_on_the_dev_split_is_tested_reported_and_deployed(project, cli):
    project.plugin(GUESS)
    plain = {unknown: accuracy(project, unknown) for unknown in ("DT", "NN", "UH")}
    report = posbench.run(project.suite(f"{TUNED}, over: {{base: guess}}", "kind: with-dev"))
    assert report.cells[0].tuning == [
        {"options": {"unknown": tag}, "accuracy": found["news"], "chosen": tag == "NN"}
        for tag, found in plain.items()
    ]
    assert [row.value for row in report.results if row.metric == "token"] == [
        plain["NN"]["web"]
    ] * 2
    assert "tuning chose unknown NN" in report.render()
    assert "The grid of guess" in report.render("markdown")
    assert cli("tag", "--suite=suite.yml", "--tagger=guess", stdin="zzz\n").stdout == "zzz/NN\n"


def test_without_a_dev_split_training_text_is_held_out_and_the_test_changes_nothing(project):
    project.plugin(GUESS)
    report = posbench.run(project.suite(TUNED))
    sizes = [int(note.split()[1]) for note in project.notes() if not note.startswith("fit")]
    whole = len(posbench.load_corpus(project.folder / "train.conllu"))
    assert sorted(sizes)[3:] == [whole]
    assert 0.8 * whole < min(sizes) < whole
    news, web = report.cells
    assert news.tuning == web.tuning


@pytest.mark.parametrize(
    ("tagger", "problem"),
    [
        ("crf: {tune: {epocs: [1]}}", "Did you mean 'epochs'"),
        ("crf: {tune: {epochs: []}}", "at least 1 item"),
        ("crf: {epochs: 2, tune: {epochs: [1]}}", "set as well"),
        (f"crf: {{tune: {{epochs: {[*range(1, 202)]}}}}}", "limit of 200"),
    ],
)
def test_a_bad_grid_is_refused(project, tagger, problem):
    with pytest.raises(posbench.InputError, match=problem):
        posbench.run(project.suite(tagger))
