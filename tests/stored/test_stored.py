"""What an earlier release wrote must open whole. Its files here are never regenerated."""

import json
from pathlib import Path

import pytest

import posbench
from posbench.report.storage import save_report

HERE = Path(__file__).parent


def holds(now, then):
    """Equal, except for keys that were added since."""
    if isinstance(then, dict):
        return all(key in now and holds(now[key], value) for key, value in then.items())
    if isinstance(then, list):
        return len(now) == len(then) and all(map(holds, now, then))
    return now == then


@pytest.mark.parametrize("model", sorted(HERE.glob("*/*.zip")), ids=lambda path: path.stem)
def test_a_stored_model_gives_the_tags_that_it_gave(model):
    then = json.loads(model.with_name("tags.json").read_bytes())
    tags = posbench.load_model(model).tag([sentence.split() for sentence in then["sentences"]])
    assert [" ".join(row) for row in tags] == then["tags"][model.stem]


@pytest.mark.parametrize("file", sorted(HERE.glob("*/report.json")))
def test_a_stored_report_loses_nothing_and_still_gates_its_suite(file, tmp_path):
    save_report(stored := posbench.load_report(file), tmp_path / "again.json")
    assert holds(json.loads((tmp_path / "again.json").read_bytes()), json.loads(file.read_bytes()))
    assert posbench.compare(stored, posbench.run(file.with_name("suite.yml"))).passed
