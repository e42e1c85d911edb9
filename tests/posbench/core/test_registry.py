import pytest

from posbench.core.registry import Registry, installed

TAGGERS = """
import posbench
@posbench.hookimpl
def posbench_taggers():
    return {"mine": posbench.Tagger}
"""


def test_every_built_in_plugin_loads():
    registry = installed()
    for kind in ("taggers", "readers", "tagsets", "metrics", "experiments", "formats"):
        assert registry.all(kind)
    assert registry.problems == {}


@pytest.mark.parametrize(
    ("source", "problem"),
    [
        (TAGGERS.replace("_taggers", "_tagers"), "Did you mean 'posbench_taggers'?"),
        (TAGGERS.replace("@posbench.hookimpl", ""), "lacks the @posbench.hookimpl"),
        (TAGGERS.replace("()", "(config)"), "config"),
        (TAGGERS.replace('"mine"', '"crf"'), "another plugin already provides 'crf'"),
        (TAGGERS.replace('"mine"', "1 / 0"), "division by zero (bad.py, line 5)"),
    ],
)
def test_a_broken_plugin_is_named_and_the_next_one_loads(tmp_path, source, problem):
    (tmp_path / "bad.py").write_text(source)
    (tmp_path / "random.py").write_text(TAGGERS.replace("mine", "good"))
    registry = Registry([tmp_path / "bad.py", tmp_path / "random.py"])
    assert {"good", "crf"} <= registry.all("taggers").keys()
    assert problem in registry.problems["bad.py"]


def test_a_broken_entry_point_stops_no_command(tmp_path, cli):
    about = tmp_path / "site" / "broken-1.dist-info"
    about.mkdir(parents=True)
    (about / "METADATA").write_text("Name: broken\nVersion: 1\n")
    (about / "entry_points.txt").write_text("[posbench]\nbroken = no_such_module\n")
    done = cli("taggers", env={"PYTHONPATH": str(about.parent)})
    assert "no_such_module is broken" in done.stderr
    assert "crf  (ready)" in done.stdout
    assert "features: rich" in done.stdout
