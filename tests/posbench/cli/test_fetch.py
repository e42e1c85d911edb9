import shutil
import threading
from functools import partial
from http.server import SimpleHTTPRequestHandler, ThreadingHTTPServer

import pytest

import posbench


def test_catalog_names(cli, mirror):
    printed = cli("fetch", "ritter", "genia:dev").stdout
    assert printed.splitlines() == [
        f"ritter: {mirror / 'ritter/pos.txt'}",
        f"genia:dev: {mirror / 'genia'}",
    ]


def test_a_corpus_that_cannot_be_had(cli, tmp_path):
    message = cli("fetch", "ewt:dev", env={"POSBENCH_MIRROR": str(tmp_path)}, status=2).stderr
    assert "cannot get ewt/en_ewt-ud-dev.conllu" in message


def test_a_plugin_s_download_starts_only_if_every_name_is_known(cli, project):
    project.plugin(DOWNLOADING)
    project.write("mine-1.dist-info/METADATA", "Name: mine\nVersion: 1\n")
    project.write("mine-1.dist-info/entry_points.txt", "[posbench]\nmine = mine\n")
    settings = {"PYTHONPATH": str(project.folder)}
    message = cli("fetch", "weights:small", "wieghts", env=settings, status=2).stderr
    assert "Did you mean 'weights:'" in message
    assert project.notes() == []
    printed = cli("fetch", "weights:small", env=settings).stdout
    assert printed == f"weights:small: {project.folder / 'small'}\n"


def test_a_bundled_suite_and_misspelt_ones(cli):
    assert cli("fetch", "quickstart").stdout == "quickstart: ready to run\n"
    assert "Did you mean 'quickstart'" in cli("fetch", "quikstart", status=2).stderr
    assert "neither a file nor a bundled suite" in cli("fetch", "absent.yml", status=2).stderr


def test_a_suite_s_corpora_and_files_arrive_wherever_it_names_them(cli, project, mirror):
    suite = project.write(
        "suite.yml",
        """
        corpora: {train: "sample:train", tweets: "ritter:test"}
        taggers:
          joint:
            extra_train: ["ark:daily547"]
            per_corpus: {tweets: {clusters: ark-clusters}}
          wrapper: {use: rules, base: {use: crf, dictionary: "tweebank:dev"}}
        experiments: [{name: e, kind: cross-domain, train: train, test: [tweets]}]
        """,
    )
    corpora = posbench.cache_folder() / "corpora"
    handler = partial(SimpleHTTPRequestHandler, directory=mirror)
    with ThreadingHTTPServer(("127.0.0.1", 0), handler) as server:
        threading.Thread(target=server.serve_forever, args=(0.01,), daemon=True).start()
        address = f"http://127.0.0.1:{server.server_port}"
        settings = {"POSBENCH_MIRROR": address, "no_proxy": "127.0.0.1"}
        try:
            # A run leaves parsed corpora, which must not stand in for the files.
            cli("run", suite, "--taggers", "wrapper", env=settings)
            shutil.rmtree(corpora)
            cli("fetch", suite, env=settings)
        finally:
            server.shutdown()
    assert {file.name for file in corpora.glob("*/*")} == {
        "pos.txt",
        "daily547.conll",
        "6mpaths",
        "en-ud-tweet-dev.conllu",
    }


DOWNLOADING = """
from dataclasses import replace

def get(size):
    note(f"get {size}")
    if size == "refused":
        raise posbench.InputError("the server answered 503")
    (path := Path(__file__).with_name(size)).touch()
    return path

class Ready(Nouns):
    class Options(posbench.Options):
        size: str

    @classmethod
    def traits(cls, options):
        missing = None if Path(__file__).with_name(options.size).exists() else "no weights"
        traits = super().traits(options)
        downloads = [f"weights:{options.size}"]
        return replace(traits, unavailable=traits.unavailable or missing, downloads=downloads)

class Uninstalled(Ready):
    requires = ("absent-library",)

@posbench.hookimpl
def posbench_downloads():
    return {"weights:": get}
"""


def test_a_suite_s_taggers_get_their_downloads_once_also_wrapped_or_per_corpus(cli, project):
    project.plugin(DOWNLOADING)
    suite = project.suite(
        "a: {use: ready, size: small, per_corpus: {web: {size: large}}},"
        "b: {use: over, base: {use: ready, size: inner}},"
        "c: {use: ready, size: small}"
    )
    printed = cli("fetch", suite).stdout
    assert project.notes() == ["get inner", "get large", "get small"]
    assert f"weights:large: {project.folder / 'large'}" in printed
    cli("run", suite)


@pytest.mark.parametrize(("optional", "status"), [("true", 0), ("false", 2)])
def test_a_tagger_without_its_library_is_reported_and_skipped(cli, project, optional, status):
    project.plugin(DOWNLOADING)
    suite = project.suite(
        f"a: {{use: uninstalled, size: huge, optional: {optional}}}, b: {{use: ready, size: small}}"
    )
    message = cli("fetch", suite, status=status).stderr
    assert "tagger 'a'" in message
    assert "pip install absent-library" in message
    assert project.notes() == ["get small"]


def test_one_failed_download_does_not_stop_the_others(cli, project):
    project.plugin(DOWNLOADING)
    suite = project.suite("a: {use: ready, size: refused}, b: {use: ready, size: small}")
    assert "answered 503" in cli("fetch", suite, status=2).stderr
    assert project.notes() == ["get refused", "get small"]


@pytest.mark.parametrize(
    ("body", "status", "expected"),
    [
        ("Path('found')", 0, "table: found"),
        ("__import__('absent')", 2, "download 'table' is broken: ModuleNotFoundError"),
    ],
)
def test_a_download_of_the_suite_s_own_plugin_counts(cli, project, body, status, expected):
    project.plugin(
        f"""
        @posbench.hookimpl
        def posbench_downloads():
            return {{"table": lambda: {body}}}
        """
    )
    done = cli("fetch", project.suite("nouns: {use: nouns}"), status=status)
    assert expected in done.stdout + done.stderr
