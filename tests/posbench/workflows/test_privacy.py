"""The files that are safe to publish hold only what is known to be harmless."""

import sys

import pytest

import posbench

ON_SECRET = "kind: cross-domain, train: train, test: secret"
SECRETS = ("zebulon", "quixley", "hunter2")


def published(project, report):
    """All that may be published, once it is known to hold no secret."""
    files = [(project.folder / "out" / name).read_text() for name in ("report.json", "report.html")]
    formats = map(report.render, ("text", "markdown", "latex", "csv", "notebook"))
    text = "\n".join([*files, *formats, str(report.records("failures"))])
    assert [secret for secret in SECRETS if secret in text.lower()] == []
    return text


def run(project, taggers):
    sentence = posbench.Sentence(("Zebulon", "owes", "Quixley"), ("NNP", "VBZ", "NNP"))
    project.write("secret.conllu", posbench.format_conllu([sentence] * 30))
    return posbench.run(project.suite(taggers, ON_SECRET), out=project.folder / "out")


def test_a_failure_is_published_by_its_kind_alone(project):
    project.plugin("""
        class Unquoted(Nouns):
            def tag(self, sentences): raise ValueError(f"cannot handle {sentences[0][0]}")
        class Reports(Nouns):
            def tag(self, sentences): raise posbench.TaggerError(sentences[0][0])
        class Refuses(Nouns):
            def tag(self, sentences): raise posbench.InputError(sentences[0][0])
        class Exits(Nouns):
            def tag(self, sentences): raise SystemExit(sentences[0][0])
        class Explains(Nouns):
            def tag(self, sentences): raise posbench.TaggerError("Zebulon", kind="out of credit")
        class Undescribed(Nouns):
            @classmethod
            def traits(cls, options): raise ValueError("hunter2")
    """)
    project.write("mine_broken.py", "raise ValueError('hunter2')")
    project.write("quotes.py", "import sys; sys.exit(' '.join(w + '/NN' for w in input().split()))")
    report = run(
        project,
        f"quotes: {{use: command, command: [{sys.executable}, quotes.py]}}, lost: ,"
        "unquoted: , reports: , refuses: , exits: , explains: , undescribed: ,"
        "over: {use: over, base: unquoted}",
    )
    published(project, report)
    messages = {failure.tagger: failure.message for failure in report.failures}
    assert len(messages) == 9
    assert messages["quotes"] == "the command exited with status 1"
    assert (messages["unquoted"], messages["explains"]) == ("raised ValueError", "out of credit")
    assert "Zebulon/NN owes/NN" in report.failures[0].cause
    log = (project.folder / "out" / "failures.log").read_text()
    assert "cannot handle Zebulon" in log and "hunter2" in log


def test_options_are_published_only_where_they_are_choices_or_names(project):
    project.plugin("""
        class Keyed(Nouns):
            class Options(posbench.Options):
                key: str
                lexicon: dict[str, str]
                size: int = 3
    """)
    taggers = (
        "command: {command: [sh, -c, 'sed s/[^\\\\ ]*/NN/g', --api-key=hunter2]},"
        "typo: {use: command, command: ['tagger --api-key=hunter2']},"
        "keyed: {key: hunter2, lexicon: {Zebulon: NNP}},"
        "rules: {base: {use: crf, features: paper}, packs: paper, names: [Quixley],"
        " per_corpus: {secret: {concepts: [Zebulon]}}}"
    )
    published(project, report := run(project, taggers))
    command, _, keyed, rules = (tagger.options for tagger in report.taggers)
    program, arguments = command["command"]
    assert (program, keyed["size"], rules["packs"]) == ("sh", 3, ["paper"])
    assert rules["base"]["features"] == "paper"
    other = run(project, taggers.replace("hunter2", "hunter3"))
    assert other.taggers[0].options["command"][1] != arguments


def test_a_taggers_output_is_not_published_as_tags_or_rules(project):
    project.plugin("""
        class Echoes(Nouns):
            def tag(self, sentences):
                return [[f"{word.upper()}+NN" for word in words] for words in sentences]
        class Traces(Nouns):
            def annotate(self, sentences, allowed=None):
                trace = [
                    posbench.Change(0, 0, f"word:{sentences[0][0]}", "DT", "NN", sentences[0][0]),
                    posbench.Change(0, 1, "all-nouns", "DT", "NN"),
                ]
                return posbench.Tagging(self.tag(sentences), trace)
    """)
    published(project, report := run(project, "echoes: , traces: "))
    assert [rule.rule for rule in report.cells[1].rules] == ["(rule 1)", "all-nouns"]


@pytest.mark.parametrize(
    ("slip", "times"), [("nomen/Zebulon", 1), ("nomen/Zebulon", 40), ("Firm{}/Quixley", 7)]
)
@pytest.mark.parametrize("tagset", [{}, {"tagset": "penn"}])
def test_words_that_became_gold_tags_are_numbered(project, slip, times, tagset):
    lines = [f"w{n}/nomen v{n}/VBZ ,/KOMMA" for n in range(60)] + [
        f"{slip.format(n)} v/VBZ" for n in range(times)
    ]
    gold = project.write("gold.txt", "\n".join(lines))
    other = project.write("other.txt", gold.read_text().replace("w0/nomen", "w0/Hunter2"))
    report = posbench.score(gold, other, out=project.folder / "out", **tagset)
    published(project, report)
    named = slip.partition("/")[2]
    assert not posbench.score(gold, other, metrics=[f"recall:{named}"]).notices
    assert report.cells[0].confusion == {
        "nomen": {"nomen": 59, "(other)": 1},
        "VBZ": {"VBZ": 60 + times},
        "KOMMA": {"KOMMA": 60},
        "(tag 4)": {"(tag 4)": times},
    }
