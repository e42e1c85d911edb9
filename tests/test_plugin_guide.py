"""The guides keep in step with the hooks and the adapters. test_docs.py runs their examples."""

import inspect
import re
from dataclasses import fields
from pathlib import Path

import pytest

import posbench
from posbench.core import hookspecs
from posbench.core.registry import installed

DOCS = Path(__file__).parents[1] / "docs"
GUIDE = "".join((DOCS / page).read_text("utf-8") for page in ("plugins.md", "hooks.md"))
HOOKS = {name: hook for name, hook in vars(hookspecs).items() if name.startswith("posbench_")}
ADAPTERS = (
    "stanford",
    "stanford-pcfg",
    "stanza",
    "flair",
    "spacy",
    "udpipe",
    "command",
    "predictions",
)


def test_the_guide_has_a_section_for_each_hook_and_no_other():
    assert re.findall(r"^## `(posbench_\w+)`", GUIDE, re.MULTILINE) == list(HOOKS)


@pytest.mark.parametrize("name", HOOKS)
def test_each_section_implements_its_hook_with_its_arguments(name):
    section = GUIDE.partition(f"\n## `{name}`")[2].partition("\n## ")[0]
    arguments = ", ".join(inspect.signature(HOOKS[name]).parameters)
    assert f"@posbench.hookimpl\ndef {name}({arguments}):" in section


@pytest.mark.parametrize(
    "cls", [posbench.Traits, posbench.Reader, posbench.Metric, posbench.Outcome, posbench.Trial]
)
def test_the_guide_names_every_field(cls):
    assert [field.name for field in fields(cls) if f"`{field.name}`" not in GUIDE] == []


@pytest.mark.parametrize("use", ADAPTERS)
def test_every_option_of_an_adapter_is_documented(use):
    manual = (DOCS / "adapters.md").read_text("utf-8")
    options = installed().get("taggers", use).Options.model_fields
    assert [name for name in options if f"`{name}`" not in manual] == []


def test_every_public_name_is_in_the_manual():
    manual = "".join(page.read_text("utf-8") for page in DOCS.glob("*.md"))
    names = [name for name in posbench.__all__ if not name.startswith("_")]
    assert [name for name in names if not re.search(rf"\b{name}\b", manual)] == []
