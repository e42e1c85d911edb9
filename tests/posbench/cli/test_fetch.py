import pytest

import posbench
from posbench.cli import fetch
from posbench.core.registry import Registry


def test_catalog_names(cli, mirror):
    printed = cli("fetch", "ritter", "genia:dev").stdout
    assert printed.splitlines() == [
        f"ritter: {mirror / 'ritter/pos.txt'}",
        f"genia:dev: {mirror / 'genia'}",
    ]


def test_a_corpus_that_cannot_be_had(cli, tmp_path):
    message = cli("fetch", "ewt:dev", env={"POSBENCH_MIRROR": str(tmp_path)}, status=2).stderr
    assert "cannot get ewt/en_ewt-ud-dev.conllu" in message


def test_a_plugin_s_download_starts_only_if_every_name_is_known(tmp_path, monkeypatch, capsys):
    (plugin := tmp_path / "plugin.py").write_text(
        "import pathlib, posbench\n"
        "def get():\n"
        "    (path := pathlib.Path(__file__).with_name('weights')).touch()\n"
        "    return path\n"
        "@posbench.hookimpl\n"
        "def posbench_downloads():\n"
        "    return {'weights': get}\n"
    )
    monkeypatch.setattr("posbench.core.registry.installed", lambda: Registry([plugin]))
    with pytest.raises(posbench.InputError, match="Did you mean 'weights'"):
        fetch.fetch(["weights", "wieghts"])
    assert not (tmp_path / "weights").exists()
    fetch.fetch(["weights"])
    assert capsys.readouterr().out == f"weights: {tmp_path / 'weights'}\n"
