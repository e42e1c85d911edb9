"""`posbench compare`: the gate on the command line."""

import sys
from collections import defaultdict
from pathlib import Path
from typing import Annotated, Any

import typer

from posbench.cli.options import listed
from posbench.cli.output import show, tell
from posbench.core.errors import InputError
from posbench.core.guard import claim, write_text
from posbench.gate.defaults import ALPHA, LARGE_DROP, MARGIN

Repeated = list[str] | None
_BY_SUFFIX = {".md": "markdown", ".json": "json", ".xml": "junit"}
_MARGIN = f"{MARGIN}; less for a tagger with few errors, more for a retrained one with many"
_MAX_DROP = f"{LARGE_DROP:g}; less for a tagger with few errors, more on a small test set"


def _threshold(value: str, help: str, default: object) -> Any:
    return typer.Option(metavar=f"[CORPUS=]{value}", help=f"{help}  [default: {default}]")


def compare(
    base: Annotated[Path, typer.Argument(help="The earlier report.json, or its folder.")],
    head: Annotated[Path, typer.Argument(help="The report.json to check, or its folder.")],
    metric: Annotated[Repeated, _threshold("A,B", "The metrics to gate.", "token")] = None,
    margin: Annotated[
        Repeated, _threshold("POINTS", "A significant drop fails if it is larger.", _MARGIN)
    ] = None,
    max_drop: Annotated[
        Repeated, _threshold("POINTS", "Any larger drop fails; 0 allows none.", _MAX_DROP)
    ] = None,
    alpha: Annotated[Repeated, _threshold("P", "The significance level.", ALPHA)] = None,
    max_slowdown: Annotated[
        float | None,
        typer.Option(
            metavar="FACTOR",
            help="Fail a tagger that takes more than this many times as long to tag.",
        ),
    ] = None,
    taggers: Annotated[str, typer.Option(metavar="A,B", help="Gate only these taggers.")] = "",
    format: Annotated[
        str | None,
        typer.Option(help="text, markdown, json or junit.  [default: by --out's suffix, or text]"),
    ] = None,
    out: Annotated[
        Path | None, typer.Option(metavar="FILE", help="Write that format here, and print text.")
    ] = None,
) -> None:
    """Fail if a tagger got worse between two reports.

    Repeat an option that takes CORPUS= to set it per test corpus: --margin 0.3 --margin chat=1.

    Exit status: 0 passed, 1 a tagger got worse or lost a score, 2 not comparable.
    """
    from posbench.gate.compare import compare as compare_reports

    claim(out)
    corpora = _by_corpus(metrics=metric, margin=margin, max_drop=max_drop, alpha=alpha)
    everywhere = corpora.pop("", {})
    verdict = compare_reports(
        base,
        head,
        **everywhere,
        max_slowdown=max_slowdown,
        corpora=corpora,
        taggers=listed(taggers),
    )
    rendered = verdict.render(format or _BY_SUFFIX.get(out.suffix.lower() if out else "", "text"))
    if out is not None:
        write_text(out, rendered)
    show(rendered if out is None else verdict.render())
    # Where the verdict goes to a file or a program, the person still needs the cause.
    if verdict.exit_status == 2 and not sys.stdout.isatty():
        tell(f"error: {verdict.problems[0] if verdict.problems else verdict.headline}")
    raise typer.Exit(verdict.exit_status)


def _by_corpus(**options: Repeated) -> dict[str, dict[str, Any]]:
    """The options' values by corpus, with those that name none under the empty name."""
    settings: dict[str, dict[str, Any]] = defaultdict(dict)
    for key, given in options.items():
        for text in given or []:
            corpus, _, value = (part.strip() for part in text.rpartition("="))
            if key == "metrics":
                settings[corpus].setdefault(key, []).extend(listed(value))
            else:
                settings[corpus][key] = _number(key, value)
    return settings


def _number(key: str, value: str) -> float:
    try:
        return float(value)
    except ValueError:
        flag = f"--{key.replace('_', '-')}"
        raise InputError(f"{flag} takes a plain number, such as 0.5, not '{value}'") from None
