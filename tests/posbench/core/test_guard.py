"""No command destroys a file that it reads, or one that posbench did not make."""

import os
import stat
import subprocess
import sys
from concurrent.futures import ThreadPoolExecutor

import pytest

import posbench

TRAINED = ("tag", "--tagger", "most-frequent", "--train", "sample:train")
TEXT = "The council met .\n"
TAGGED = "The/DT council/NN met/NN ./.\n"


def contents(folder):
    return {path: path.read_bytes() for path in folder.rglob("*") if path.is_file()}


@pytest.fixture
def files(project):
    project.suite("most-frequent: , other: {use: lookup, extra_train: texts}")
    project.plugin("import lib")
    project.write("lib.py", "")
    project.write("text.txt", TEXT)
    project.write("texts/a.conllu", (project.folder / "web.conllu").read_text())
    project.write("clusters.txt", "01\tthe\n")
    project.write("tag.py", "")
    os.link(project.folder / "text.txt", project.folder / "twin.txt")
    (project.folder / "link.txt").symlink_to("text.txt")
    project.write("locked.txt", "mine").chmod(0o444)
    return project


@pytest.mark.parametrize(
    "command",
    [
        "text.txt --suite suite.yml --tagger most-frequent --out train.conllu",
        "--suite suite.yml --tagger most-frequent --experiment e --save web.conllu",
        "--suite suite.yml --tagger most-frequent --save mine.py",
        "--suite suite.yml --tagger most-frequent --save texts/a.conllu",
        "text.txt --plugin mine.py --tagger nouns --out lib.py",
        "texts --tagger most-frequent --train train.conllu --out texts/a.conllu",
        "--tagger most-frequent --train texts --save texts/a.conllu",
        "--tagger most-frequent --train texts/*.conllu --save texts/a.conllu",
        "--tagger crf --set clusters=clusters.txt --train texts --save clusters.txt",
        "text.txt --tagger command --set command=[python3,tag.py] --out tag.py",
        "text.txt --tagger most-frequent --train texts --out twin.txt",
        "text.txt --tagger most-frequent --train texts --out link.txt",
        "text.txt --tagger most-frequent --train texts --out new --save new",
    ],
)
def test_tag_never_writes_over_what_it_reads(files, cli, command):
    before = contents(files.folder)
    assert "overwrite" in cli("tag", *command.split(), status=2).stderr
    assert contents(files.folder) == before


@pytest.mark.parametrize("flag", ["--out", "--save"])
def test_a_read_only_file_is_kept(files, cli, flag):
    assert "read-only" in cli(*TRAINED, "text.txt", flag, "locked.txt", status=2).stderr
    assert (files.folder / "locked.txt").read_text() == "mine"


def test_redirected_input_counts_as_read(files):
    with (text := files.folder / "text.txt").open() as stream:
        command = [sys.executable, "-m", "posbench", *TRAINED, "--out", text]
        assert subprocess.run(command, stdin=stream, capture_output=True).returncode == 2
    assert text.read_text() == TEXT


def test_links_and_permissions_survive(project, cli):
    (real := project.write("real.txt", "old")).chmod(0o600)
    (link := project.folder / "link.txt").symlink_to(real)
    os.link(project.write("one.zip", "old"), other := project.folder / "other.zip")
    cli(*TRAINED, "-", "--out", link, "--save", "one.zip", stdin=TEXT)
    assert link.is_symlink() and real.read_text() == TAGGED
    assert stat.S_IMODE(real.stat().st_mode) == 0o600
    assert posbench.load_model(other).tag([["the"]]) == [["DT"]]


def test_a_pipe_is_written_to(project, cli):
    os.mkfifo(pipe := project.folder / "pipe")
    with ThreadPoolExecutor() as pool:
        # Holding it open keeps the test from hanging if the pipe is replaced.
        holder = os.open(pipe, os.O_RDWR)
        received = pool.submit(pipe.open().read)
        try:
            cli(*TRAINED, "--out", pipe, stdin=TEXT)
        finally:
            os.close(holder)
    assert pipe.is_fifo() and received.result() == TAGGED
    assert cli(*TRAINED, "--out", "/dev/fd/1", stdin=TEXT).stdout == TAGGED


def test_standard_output_by_name_keeps_what_a_log_held(project):
    with (log := project.write("log", "earlier\n")).open("a") as stream:
        command = [sys.executable, "-m", "posbench", *TRAINED, "--out", "/dev/fd/1"]
        subprocess.run(command, input=TEXT, text=True, stdout=stream, check=True)
    assert log.read_text() == f"earlier\n{TAGGED}"


@pytest.mark.parametrize("name", ["report.json", "report.html", "errors.html"])
def test_a_strangers_report_is_refused_before_any_work(project, cli, name):
    theirs = project.write(f"docs/{name}", '{"format": 1}')
    refusal = cli("run", project.suite("lookup: "), "--out", "docs", status=2).stderr
    assert name in refusal and project.notes() == []
    with pytest.raises(posbench.InputError, match="did not write"):
        posbench.score("sample:web", project.folder / "web.conllu", out=theirs.parent)
    assert contents(theirs.parent) == {theirs: b'{"format": 1}'}


def test_a_strangers_log_stays_and_our_own_goes(project, cli):
    theirs = project.write("docs/failures.log", "== build: failed")
    project.plugin("class Bad(posbench.Tagger): pass")
    told = cli("run", project.suite("bad: "), "--out", "docs", status=1).stderr
    assert "failures-1.log" in told
    assert "no tag method" in (ours := theirs.with_name("failures-1.log")).read_text()
    cli("run", project.suite("nouns: "), "--out", "docs")
    assert theirs.read_text() == "== build: failed" and not ours.exists()


def test_predictions_and_figures_replace_only_their_like(project, cli):
    run = ("run", project.suite("nouns: , lookup: "), "--out", "out", "--predictions")
    draw = ("report", "out", "--figures", "figures")
    for command, pattern in ((run, "out/predictions/*"), (draw, "figures/*")):
        cli(*command)
        cli(*command)
        (theirs := min(project.folder.glob(pattern))).write_text("mine")
        assert "did not write" in cli(*command, status=2).stderr
        assert theirs.read_text() == "mine"


def test_pruning_leaves_a_strangers_files(project, cli):
    posbench.run(project.suite("most-frequent: "))
    cache = posbench.cache_folder()
    theirs = [cache / name for name in ("models/a.zip", "models/a.draft", "predictions/a.npz")]
    for file in theirs:
        file.write_text("mine")
    cli("cache", "prune", "--days", "0")
    assert sorted(contents(cache)) == sorted(theirs)


@pytest.mark.parametrize("out", [(), ("--out", "."), ("--out", "results", "--predictions")])
def test_a_run_on_this_folder_does_not_read_its_own_output(tmp_path, cli, out):
    (tmp_path / "a.conllu").write_text(posbench.format_conllu(posbench.load_corpus("sample:web")))
    run, env = ("run", ".", "--taggers", "most-frequent", *out), {"POSBENCH_CACHE": "cache"}
    first = cli(*run, "--save-suite", "mine.yml", env=env).stdout
    folder = out[1] if out else "posbench-out/corpus"
    for suffix in ("csv", "tex", "txt", "html"):
        cli("report", folder, "--out", f"table.{suffix}")
    assert cli(*run, env=env).stdout.splitlines()[:7] == first.splitlines()[:7]
