"""The docs' marked examples run, and their links lead somewhere."""

import os
import re
import subprocess
import sys
from pathlib import Path

import pytest
from markdown_it import MarkdownIt

from posbench.core import limits
from posbench.suite import schema

ROOT = Path(__file__).parents[1]
PAGES = [ROOT / "README.md", ROOT / "reports/README.md", *sorted((ROOT / "docs").glob("*.md"))]
RUNNERS = {"sh test": ["bash", "-euo", "pipefail", "-c"], "python test": [sys.executable, "-c"]}


def blocks(page):
    tokens = MarkdownIt().parse(page.read_text(encoding="utf-8"))
    return [(token.info, token.content) for token in tokens if token.type == "fence"]


def name(page):
    return page.relative_to(ROOT).as_posix()


WITH_EXAMPLES = [page for page in PAGES if any(info in RUNNERS for info, _ in blocks(page))]


@pytest.mark.parametrize("page", WITH_EXAMPLES, ids=name)
def test_examples_run(page, tmp_path):
    path = os.pathsep.join([str(Path(sys.executable).parent), os.environ["PATH"]])
    environment = {**os.environ, "PATH": path, "POSBENCH_MIRROR": ""}
    for info, code in blocks(page):
        if "file=" in info:
            file = tmp_path / info.partition("file=")[2]
            file.parent.mkdir(parents=True, exist_ok=True)
            file.write_text(code, encoding="utf-8")
        elif info in RUNNERS:
            command = [*RUNNERS[info], code]
            done = subprocess.run(
                command, cwd=tmp_path, env=environment, capture_output=True, text=True
            )
            assert done.returncode == 0, code + done.stdout + done.stderr


@pytest.mark.parametrize("page", PAGES, ids=name)
def test_links_lead_to_files_and_headings(page):
    for target, heading in re.findall(
        r"\]\((?!\w+:)([^)#\s]*)#?([^)\s]*)\)", page.read_text("utf-8")
    ):
        linked = page.parent / target if target else page
        assert linked.exists(), target
        if heading:
            titles = re.findall(r"^#+ (.*)", linked.read_text("utf-8"), re.MULTILINE)
            assert heading in [re.sub(r"[^\w -]", "", t).lower().replace(" ", "-") for t in titles]


def test_the_readme_lists_every_page():
    readme = (ROOT / "README.md").read_text("utf-8")
    assert [page.name for page in PAGES[2:] if f"(docs/{page.name})" not in readme] == []


def test_every_key_of_a_suite_and_every_limit_is_documented():
    manual = (ROOT / "docs/suites.md").read_text("utf-8")
    for model in (schema.SuiteFile, schema.TaggerEntry, schema.ExperimentEntry):
        assert [
            key for key in model.model_fields if not re.search(rf"`{key}\b|\b{key}:", manual)
        ] == []
    table = (ROOT / "docs/limits.md").read_text("utf-8")
    for value in (value for key, value in vars(limits).items() if key.isupper()):
        spellings = (f"{value:,}", f"{value >> 20} MiB", f"{value >> 30} GiB")
        assert any(f"| {spelling} |" in table for spelling in spellings)
