import json
import sys

import pytest

import posbench

SENTENCES = [["Dogs", "bark", "loudly"], [], ["and/or", "a b"]]
TAGS = [["T4", "T4", "T6"], [], ["T6", "T3"]]
LINES = "import sys\nfor line in sys.stdin: print(*(f'{}' for w in line.split()))"
ROWS = "import sys\nfor w in map(str.strip, sys.stdin): w and print(f'{}'); w or print({})"


def command(code, *arguments, **options):
    arguments = [sys.executable, "-S", "-c", code, *arguments]
    return posbench.create_tagger("command", command=arguments, **options)


@pytest.mark.parametrize(
    ("code", "options"),
    [
        (LINES.format("T{len(w)}"), {}),
        (LINES.format("{w}/T{len(w)}"), {"separator": "/"}),
        (LINES.format("{w}_T{len(w)}"), {"separator": "_"}),
        ("print('\\ufeffT4 T4  T6 \\r\\n\\r\\nT6\\tT3', end='')", {}),
        (ROWS.format("T{len(w)}", ""), {"layout": "columns"}),
        (ROWS.format("{w}\tT{len(w)}\t", ""), {"layout": "columns"}),
        (ROWS.format("{w}\tT{len(w)}\tlemma", "end=''"), {"layout": "columns", "column": 2}),
    ],
)
def test_layouts(code, options):
    assert command(code, **options).tag(SENTENCES) == TAGS


@pytest.mark.parametrize(
    ("code", "options", "cause"),
    [
        ("print('Loading model...')\n" + LINES.format("NN"), {}, "3 lines .* standard error"),
        ("print('NN NN NN'); print('NN')", {}, "1 tags for the 2 tokens of sentence 2"),
        ("pass", {}, "0 lines for a batch of 2$"),
        (LINES.format("NN"), {"separator": "/"}, "other than word/TAG for sentence 1"),
        (LINES.format("{w}/NN"), {}, "the words where tags should be: set `separator`"),
        (ROWS.format("NN", ""), {"layout": "columns", "column": 2}, "fewer than 2 columns"),
        (LINES.format("NN") + "\nsys.exit('out of disk')", {}, "status 1. It said: out of disk"),
    ],
)
def test_junk_fails_with_its_cause(code, options, cause):
    with pytest.raises(posbench.TaggerError, match=cause):
        command(code, **options).tag(SENTENCES)


def test_no_shell_sees_arguments_or_words(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    tagger = command("import sys; print(sys.argv[1])", "$(touch${IFS}x);*")
    assert tagger.tag([["`touch y`"]]) == [["$(touch${IFS}x);*"]]
    assert not list(tmp_path.iterdir())


def test_penn_escapes_and_the_seed():
    code = "import sys; print(*(sys.argv[1] + word for word in input().split()))"
    tagger = command(code, "{seed}", seed=5, penn_escapes=True)
    assert tagger.tag([["(", '"', "a", '"']]) == [["5-LRB-", "5``", "5a", "5''"]]


@pytest.mark.parametrize(
    ("options", "problem"),
    [
        ({"command": "python tag.py"}, "no shell runs it, so give a list"),
        ({"command": []}, "at least 1"),
        ({"command": ["no-such-tagger"]}, "no program 'no-such-tagger' is installed"),
        ({"command": ["cat file"]}, "commas between the arguments"),
        ({"command": [__file__]}, "cannot be run: make it executable"),
        ({"command": ["cat", {"model": None}]}, "placeholder in quotes"),
        ({"command": ["cat", "{model}"]}, "go together"),
        ({"command": ["cat", "{model}"], "train": ["cp", "{model}"]}, "argument with {train}"),
        ({"command": ["cat"], "column": 2}, "`column` needs `layout: columns`"),
    ],
)
def test_bad_options(options, problem):
    with pytest.raises(posbench.InputError, match=problem):
        posbench.create_tagger("command", **options)


def test_training_that_writes_no_model_fails():
    tagger = command("", "{model}", train=["true", "{train}", "{model}"])
    with pytest.raises(posbench.TaggerError, match="without writing a model"):
        tagger.fit([posbench.load_corpus("sample:news")])
    with pytest.raises(posbench.TaggerError, match="has not been trained"):
        tagger.tag(SENTENCES)


def write_suite(folder, **taggers):
    experiment = {"name": "e", "kind": "cross-domain", "test": ["news"]}
    suite = {"corpora": {"news": "sample:news"}, "taggers": taggers, "experiments": [experiment]}
    (folder / "suite.yml").write_text(json.dumps(suite))
    return folder / "suite.yml"


def accuracies(report):
    return {row.tagger: row.value for row in report.results if row.metric == "token"}


def test_a_module_beside_the_script_is_in_the_cache_key(tmp_path):
    (tmp_path / "tag.py").write_text("from choice import TAG\n" + LINES.format("{TAG}"))
    suite = write_suite(
        tmp_path,
        mine={"use": "command", "command": [sys.executable, "-B", "tag.py"], "cache": True},
    )
    tags = [tag for sentence in posbench.load_corpus("sample:news") for tag in sentence.tags]
    for tag in ("NN", "DT"):
        (tmp_path / "choice.py").write_text(f"TAG = {tag!r}")
        report = posbench.run(suite)
        assert accuracies(report)["mine"] == pytest.approx(tags.count(tag) / len(tags))


def test_each_misbehaving_command_fails_its_own_cell(tmp_path):
    programs = {
        "fine": LINES.format("NN"),
        "dies": "import sys; sys.exit('no licence')",
        "hangs": "import time; time.sleep(60)",
        "babbles": "print('hello')",
    }
    taggers = {
        name: {"use": "command", "command": [sys.executable, "-S", "-c", code]}
        for name, code in programs.items()
    }
    taggers["hangs"]["patience"] = 0.3
    report = posbench.run(write_suite(tmp_path, **taggers))
    causes = {failure.tagger: failure.cause for failure in report.failures}
    assert list(accuracies(report)) == ["fine"]
    assert "no licence" in causes["dies"]
    assert "hung" in causes["hangs"]
    assert "1 tags for the" in causes["babbles"]
