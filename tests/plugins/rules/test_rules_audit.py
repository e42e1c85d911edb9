"""The part of benchmarks/rules_audit.py that is quick: every bundled rule, over `crf`."""

import runpy
from pathlib import Path

import pytest

from posbench_taggers.rules.bundle import bundled_packs, saved_bundle
from posbench_taggers.rules.pack import load_packs


@pytest.fixture(scope="module")
def audit(mirror):
    return runpy.run_path(str(Path(__file__).parents[3] / "benchmarks" / "rules_audit.py"))


def faults(audit, pack):
    return list(audit["harmful"](pack, "crf", audit["measure"](pack, "crf")))


@pytest.mark.parametrize("name", sorted(bundled_packs().keys() - {"paper"}))
def test_a_rule_that_fires_over_crf_is_mostly_right(audit, name):
    assert faults(audit, load_packs([name])[-1]) == []


def test_the_audit_finds_the_harmful_rules_of_0_2_0(audit, tmp_path):
    (english,) = load_packs(["english"], saved_bundle(tmp_path))
    found = {fault.partition(":")[0] for fault in faults(audit, english)}
    assert {"only-an-adverb", "possessive-at-end", "quite-a"} <= found
