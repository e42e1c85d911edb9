"""What pip is asked to install on each platform."""

import tomllib
from pathlib import Path

import pytest
from packaging.requirements import Requirement

import posbench
from posbench_taggers.crf.crfsuite import CrfSuite

PROJECT = tomllib.loads((Path(__file__).parents[1] / "pyproject.toml").read_text())["project"]
INTEL_MAC, ARM_WINDOWS = ("darwin", "x86_64"), ("win32", "ARM64")
OTHERS = [("darwin", "arm64"), ("win32", "AMD64"), ("linux", "x86_64"), ("linux", "aarch64")]


def required(platform=OTHERS[-1], python="3.12", extra=None):
    """The versions allowed, by distribution."""
    machine = dict(zip(("sys_platform", "platform_machine"), platform, strict=True))
    listed = PROJECT["optional-dependencies"][extra] if extra else PROJECT["dependencies"]
    return {
        each.name: each.specifier
        for each in map(Requirement, listed)
        if not each.marker or each.marker.evaluate({**machine, "python_version": python})
    }


@pytest.mark.parametrize("platform", [INTEL_MAC, ARM_WINDOWS])
def test_crfsuite_is_an_extra_where_it_has_no_wheel(platform):
    assert "python-crfsuite" not in required(platform)
    assert "python-crfsuite" in required(platform, extra="crfsuite")


@pytest.mark.parametrize("platform", OTHERS)
@pytest.mark.parametrize("python", ["3.11", "3.14"])
def test_other_platforms_keep_crfsuite_and_the_newest_numba(platform, python):
    assert "python-crfsuite" in required(platform, python)
    assert "0.68" in required(platform, python)["numba"]
    assert "llvmlite" not in required(platform, python)


def test_crfsuite_says_how_to_get_it(monkeypatch):
    monkeypatch.setattr(CrfSuite, "requires", ("absent-library",))
    with pytest.raises(posbench.InputError, match=r'pip install "\.\[crfsuite\]"'):
        posbench.create_tagger("crfsuite")


def test_numba_is_asked_for_only_in_versions_that_have_a_wheel():
    intel = required(INTEL_MAC, "3.13")
    assert list(intel["numba"].filter(["0.62.1", "0.63.0"])) == ["0.62.1"]
    assert list(intel["llvmlite"].filter(["0.45.1", "0.46.0"])) == ["0.45.1"]
    assert "numba" in required(ARM_WINDOWS, "3.12")
    for without in (required(INTEL_MAC, "3.14"), required(ARM_WINDOWS, "3.11")):
        assert without.keys().isdisjoint({"numba", "llvmlite"})


def test_no_typer_is_allowed_that_lets_a_missing_argument_through(cli):
    assert list(required()["typer"].filter(["0.16.0", "0.17.4", "0.18.0"])) == ["0.18.0"]
    assert "Missing argument" in cli("run", status=2).stderr


@pytest.mark.parametrize("extra", ["flair", "stanza"])
def test_an_extra_allows_one_release_of_pytorch(extra):
    releases = [f"2.{minor}.0" for minor in range(20)]
    assert list(required(extra=extra)["torch"].filter(releases)) == ["2.15.0"]
