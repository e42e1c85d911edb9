"""Run the bundled suites, or those named, and replace their reference reports.

python reports/regenerate.py [SUITE ...]
"""

import shutil
import subprocess
import sys
import tempfile
from pathlib import Path

REPORTS = Path(__file__).parent


def posbench(*arguments: str | Path) -> None:
    subprocess.run([sys.executable, "-m", "posbench", *arguments], check=True)


def regenerate(suite: Path) -> None:
    folder = REPORTS / suite.stem
    # Elsewhere first: a failed run must leave the old report, and errors.html quotes the corpora.
    with tempfile.TemporaryDirectory() as scratch:
        posbench("run", suite, "--out", scratch)
        shutil.rmtree(folder, ignore_errors=True)
        folder.mkdir()
        report = Path(shutil.copy(Path(scratch, "report.json"), folder))
    markdown = ["--format", "markdown", "--out", str(folder / "README.md")]
    posbench("report", report, *markdown, "--figures", folder)


if __name__ == "__main__":
    suites = REPORTS.parent / "suites"
    for suite in [suites / f"{name}.yml" for name in sys.argv[1:]] or sorted(suites.glob("*.yml")):
        regenerate(suite)
