"""A result is reused only where posbench knows, or the user vouches for, all that it rests on."""

import sys

import pytest

import posbench

ON_NEWS = "kind: cross-domain, train: train, test: news"
PROGRAM = "import sys\nfor line in sys.stdin: print(*[TAG] * len(line.split()))\n"
# Programs leave no bytecode, which Python would trust after an edit within the same second.
PYTHON = f"{sys.executable} -B"
PLUGIN = """
    import posbench_taggers.baselines.most_frequent as built_in
    def constant(tag, sentences):
        return [[tag] * len(words) for words in sentences]
    class Opens(Nouns):
        def tag(self, sentences):
            return constant(Path("lib/model.py").read_text().split("'")[1], sentences)
    class Inherits(built_in.MostFrequent):
        tag = Opens.tag
    class Asks(Nouns):
        def tag(self, sentences):
            return constant(os.environ["TAG"], sentences)
    class Imports(Nouns):
        def tag(self, sentences):
            import theirs
            return constant(theirs.TAG, sentences)
"""


@pytest.mark.parametrize(
    "tagger",
    [
        "{use: command, command: [./run.sh]}",
        f'{{use: command, command: [sh, -c, "{PYTHON} main.py"]}}',
        f"{{use: command, command: [{sys.executable}, -B, -m, pkg.cli.main]}}",
        f"{{use: command, command: [{sys.executable}, -B, main.py]}}",
        "{use: rules, base: {use: command, command: [./run.sh]}, packs: []}",
        "opens",
        "inherits",
        "asks",
        "imports",
    ],
)
def test_an_edit_that_posbench_cannot_see_still_fails_the_gate(project, monkeypatch, tagger):
    project.plugin(PLUGIN)
    project.write("run.sh", f"#!/bin/sh\nexec {PYTHON} main.py\n").chmod(0o755)
    for script in ("main.py", "pkg/cli/main.py"):
        project.write(script, f"from lib.model import TAG\n{PROGRAM}")
    project.write("site/theirs-1.dist-info/RECORD", "theirs.py,,\n")
    project.write("site/theirs-1.dist-info/METADATA", "Name: theirs\nVersion: 1\n")
    monkeypatch.syspath_prepend(project.folder / "site")

    def report_with(tag):
        monkeypatch.setenv("TAG", tag)
        for module in ("lib/model.py", "site/theirs.py"):
            project.write(module, f"TAG = '{tag}'")
        report = posbench.run(project.suite(f"mine: {tagger}", ON_NEWS))
        assert not report.failures
        return report

    assert posbench.compare(report_with("NN"), report_with("SYM")).exit_status == 1


def test_built_in_and_vouched_taggers_are_reused_and_the_summary_says_which(project):
    project.plugin("class Declares(Lookup):\n    cacheable = True")
    suite = project.suite(
        "most-frequent: , lookup: , vouched: {use: lookup, cache: true}, declares: ,"
        "over: {use: rules, base: lookup}, never: {use: most-frequent, cache: false}",
        ON_NEWS,
    )
    assert "From the cache" not in posbench.run(suite).render()
    assert project.notes() == ["fit Declares", "fit Lookup", "fit Lookup"]
    summary = posbench.run(suite).render()
    assert project.notes() == ["fit Lookup"]
    assert "From the cache: most-frequent, vouched and declares." in summary
    assert "Run afresh every time: lookup, over and never." in summary
    assert len(list(posbench.cache_folder().glob("*/*.npz"))) == 3


def test_every_built_in_tagger_but_a_command_is_cached():
    from posbench.core.registry import installed

    taggers = installed().all("taggers").items()
    built_in = {name: cls for name, cls in taggers if cls.__module__.startswith("posbench_taggers")}
    assert [name for name, cls in built_in.items() if not vars(cls).get("cacheable")] == ["command"]


def test_tag_from_a_suite_trains_such_a_tagger_again(project, cli):
    suite = project.suite("lookup: ")
    for _ in range(2):
        cli("tag", "--suite", suite, "--tagger", "lookup", stdin="It is .")
    assert project.notes() == ["fit Lookup"] * 2


def test_a_version_that_is_looked_up_late_is_in_the_key(project, monkeypatch):
    project.plugin("""
        import dataclasses
        class Hub(Lookup):
            cacheable = True
            @classmethod
            def traits(cls, options):
                revision = lambda: os.environ["REVISION"]
                return dataclasses.replace(super().traits(options), depends_on=[revision])
    """)
    for revision in "aab":
        monkeypatch.setenv("REVISION", revision)
        posbench.run(project.suite("hub: ", ON_NEWS))
    assert project.notes() == ["fit Hub"] * 2


def test_a_plugins_own_option_called_cache_stays_its_own(project):
    project.plugin("""
        class Keeps(Nouns):
            class Options(posbench.Options):
                cache: str
            def __init__(self):
                note(self.options.cache)
    """)
    posbench.run(project.suite("keeps: {cache: a/folder}", ON_NEWS))
    assert project.notes() == ["a/folder"]


COUNTING = """
    import time
    class Counts(Lookup):
        cacheable = True
        def tag(self, sentences):
            note(len(sentences))
            time.sleep(0.02 * len(sentences))
            return super().tag(sentences)
"""


@pytest.mark.parametrize("runs", [[["counts", "rules"]], [["counts"], ["rules"]]])
def test_rules_have_their_base_tag_again_only_what_they_touch(project, runs):
    project.plugin(COUNTING)
    suite = project.suite("rules: {base: counts}, counts: ", ON_NEWS)
    for taggers in runs:
        report = posbench.run(suite, taggers=taggers)
    sentences = len(posbench.load_corpus("sample:news"))
    assert project.notes().count(str(sentences)) == 1
    [cell] = [cell for cell in report.cells if cell.tagger == "rules"]
    assert cell.timing.tag_seconds >= 0.02 * sentences
    [alone] = posbench.run(suite, taggers=["rules"], cache=False).cells
    assert (cell.confusion, cell.rules) == (alone.confusion, alone.rules)
