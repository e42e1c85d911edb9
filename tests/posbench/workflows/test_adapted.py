"""A tagger that had other data from the test corpus is marked, and ranked apart."""

import csv

import pytest

import posbench

ON_NEWS = "kind: cross-domain, train: train, test: news"
PACK = "tuned_on: [{}]\ncorrections: []"


@pytest.fixture
def report(project):
    chat = posbench.load_corpus("sample:chat").sentences
    # Like text in other sentences, so that the dev split helps a great deal.
    project.write(
        "chat-dev.conllu",
        posbench.format_conllu(
            each._replace(words=(*each.words, "dev"), tags=(*each.tags, "NN")) for each in chat
        ),
    )
    project.write("chat-test.conllu", posbench.format_conllu(chat))
    project.write("by-name.yml", PACK.format("chat-dev"))
    project.write("by-file.yml", PACK.format("chat-dev.conllu"))
    project.write("common.yml", PACK.format("train"))
    suite = project.suite(
        "lookup: , nouns: , extra: {use: lookup, extra_train: chat-dev},"
        "common: {use: rules, base: nouns, packs: common.yml},"
        "tuned: {use: rules, base: nouns, packs: by-file.yml},"
        "variant: {use: rules, base: nouns, packs: [],"
        " per_corpus: {chat-test: {packs: by-name.yml}}},"
        "wraps: {use: rules, base: tuned, packs: []}",
        "kind: cross-domain, train: train, test: [chat-test, web]",
    )
    return posbench.run(suite, out=project.folder / "out")


def test_the_results_that_had_data_from_the_corpus_are_marked_in_every_format(project, report):
    adapted = {(name, "chat-test") for name in ("extra", "tuned", "variant", "wraps")}
    assert {(row.tagger, row.corpus) for row in report.results if row.adapted} == adapted
    rows = csv.DictReader(report.render("csv").splitlines())
    assert {(row["tagger"], row["corpus"]) for row in rows if row["adapted"] == "True"} == adapted
    for format in ("text", "markdown", "html", "notebook"):
        assert "‡: adapted" in report.render(format)
    assert r"\ddagger" in report.render("latex")
    errors = (project.folder / "out" / "errors.html").read_text()
    assert "extra was trained on train and chat-dev. It is adapted to chat-test" in errors
    assert "nouns was not trained here." in errors and "test, trained on" not in errors

    without, with_adapted = report.render().split("Who wins on token")[1:]
    assert "chat-test: lookup wins" in without and "web:" in without
    assert "chat-test: extra wins" in with_adapted and "web:" not in with_adapted

    overall = {row.tagger: row for row in report.overall if row.metric == "token"}
    own = [r.value for r in report.results if (r.tagger, r.metric) == ("extra", "token")]
    assert overall["extra"].mean == pytest.approx(sum(own) / len(own))
    assert (overall["extra"].adapted, overall["extra"].mean_rank) == (True, None)


def test_a_pack_is_adapted_only_by_splits_that_the_experiment_withholds(mirror, tmp_path):
    (suite := tmp_path / "suite.yml").write_text("""
corpora: {wsj: "wsj-sample:train", news: "wsj-sample:test", twitter: "ritter:test"}
taggers:
  most-frequent:
  rules: {base: most-frequent, packs: [newswire, social]}
  dev: {use: most-frequent, extra_train: "ritter:dev"}
experiments:
  - {name: all, kind: cross-domain, train: wsj, test: [news, twitter]}
  - {name: some, kind: learning-curve, train: wsj, test: news, sizes: [5000]}
""")
    marked = {(c.experiment, c.corpus, c.tagger): c.adapted_by for c in posbench.run(suite).cells}
    assert {key: names for key, names in marked.items() if names} == {
        ("all", "twitter", "rules"): ["ritter:dev"],
        ("all", "twitter", "dev"): ["ritter:dev"],
        ("some", "news", "rules"): ["wsj-sample:train"],
    }


def test_files_with_unrelated_names_are_one_corpus_if_given_one_genre(project):
    suite = project.suite("lookup: , extra: {use: lookup, extra_train: web}", ON_NEWS)
    assert not any(row.adapted for row in posbench.run(suite).results)
    suite.write_text(suite.read_text().replace("tagset: penn", "tagset: penn, genre: ours"))
    assert {row.tagger for row in posbench.run(suite).results if row.adapted} == {"extra"}
