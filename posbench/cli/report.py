"""`posbench report`: a stored report in another format."""

from enum import StrEnum
from pathlib import Path
from typing import Annotated

import typer

from posbench.cli.options import Plugins
from posbench.cli.output import show, tell
from posbench.core.errors import InputError, blaming

_BY_SUFFIX = {".md": "markdown", ".tex": "latex", ".csv": "csv", ".html": "html"}


class FigureFormat(StrEnum):
    SVG = "svg"
    PDF = "pdf"
    PNG = "png"


def report(
    path: Annotated[Path, typer.Argument(metavar="REPORT", help="A report.json, or its folder.")],
    format: Annotated[
        str | None,
        typer.Option(
            help="text, markdown, latex, csv, html, notebook, or a plugin's format.  "
            "[default: by --out's suffix, or text]"
        ),
    ] = None,
    out: Annotated[
        Path | None, typer.Option(metavar="FILE", help="Write to this file instead of printing.")
    ] = None,
    figures: Annotated[
        Path | None, typer.Option(metavar="DIR", help="Also save the figures in this folder.")
    ] = None,
    figure_format: Annotated[
        FigureFormat | None, typer.Option(help="The figures' file type.  [default: svg]")
    ] = None,
    error_figures: Annotated[
        bool, typer.Option("--error-figures", help="Add confusion matrices and buckets to them.")
    ] = False,
    plugins: Plugins = None,
) -> None:
    """Render a stored report as text, Markdown, LaTeX, CSV or HTML, and save its figures."""
    from posbench.core.guard import claim, write_text
    from posbench.core.registry import Registry
    from posbench.report.storage import load_report

    if (figure_format or error_figures) and figures is None:
        raise InputError("an option for figures needs --figures DIR, the folder to save them in")
    claim(out)
    stored = load_report(path)
    format = format or _BY_SUFFIX.get(out.suffix.lower() if out else "", "text")
    with blaming(f"format '{format}'"):
        rendered = Registry(plugins or ()).get("formats", format)(stored)
    if out:
        write_text(out, rendered)
    else:
        show(rendered)
    if figures:
        from posbench.formats.figures import save_figures

        saved = save_figures(stored, figures, figure_format or FigureFormat.SVG, error_figures)
        tell(f"Saved {len(saved)} figures in {figures}")
