import json
import os
import subprocess
import sys
import tomllib

import pytest

from posbench.cli.new_plugin import plugin_files


def test_from_an_empty_folder_to_the_table(cli, tmp_path):
    assert "pip install -e ./my-tagger" in cli("new-plugin", "my-tagger").stdout
    # Building needs the network. This is the metadata that pip would derive from the project.
    folder = tmp_path / "my-tagger"
    project = tomllib.loads((folder / "pyproject.toml").read_text())["project"]
    (info := folder / "plugin-0.1.dist-info").mkdir()
    (info / "METADATA").write_text(f"Name: {project['name']}\nVersion: {project['version']}\n")
    [(name, module)] = project["entry-points"]["posbench"].items()
    (info / "entry_points.txt").write_text(f"[posbench]\n{name} = {module}\n")
    installed = {"PYTHONPATH": str(folder)}

    tests = subprocess.run(
        [sys.executable, "-m", "pytest", "-q", folder],
        env={**os.environ, **installed},
        capture_output=True,
        text=True,
    )
    assert "2 passed" in tests.stdout, tests.stdout
    assert "my-tagger" in cli("run", folder / "suite.yml", "--out", "out", env=installed).stdout
    results = json.loads((tmp_path / "out/report.json").read_text())["results"]
    news = {row["tagger"]: row["value"] for row in results[::-1] if row["corpus"] == "news"}
    assert news["my-tagger"] > news["most-frequent"]


@pytest.mark.parametrize("name", ["x", "Tagger", "random", "my_tagger-2", "class", "no"])
def test_any_valid_name_gives_valid_files_and_never_depends_on_pypis_posbench(name):
    files = plugin_files(name)
    for path in filter(lambda path: path.endswith(".py"), files):
        compile(files[path], path, "exec")
    project = tomllib.loads(files["pyproject.toml"])["project"]
    assert f"{project['entry-points']['posbench'][name]}/__init__.py" in files
    assert project["dependencies"] == []


@pytest.mark.parametrize(
    ("name", "problem"),
    [
        ("../up", "cannot name a tagger"),
        ("crf", "already provides"),
        ("taken", "not an empty folder"),
    ],
)
def test_nothing_is_written_for_a_bad_name(cli, tmp_path, name, problem):
    (tmp_path / "taken").mkdir()
    (kept := tmp_path / "taken/README.md").write_text("mine")
    assert problem in cli("new-plugin", name, status=2).stderr
    assert sorted(tmp_path.rglob("*")) == [kept.parent, kept]
    assert kept.read_text() == "mine"
