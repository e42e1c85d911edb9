"""The built-in report formats. Each is imported only when it is used."""

from collections.abc import Callable
from pkgutil import resolve_name
from typing import TYPE_CHECKING

from posbench.core.hookspecs import hookimpl

if TYPE_CHECKING:
    from posbench.report.records import Report

_RENDERERS = {
    "text": "text:render_text",
    "markdown": "markdown:render_markdown",
    "latex": "latex:render_latex",
    "csv": "spreadsheet:render_csv",
    "html": "page:render_page",
    "notebook": "page:render_fragment",
}


def _deferred(target: str) -> Callable[["Report"], str]:
    return lambda report: resolve_name(f"posbench.formats.{target}")(report)


@hookimpl
def posbench_formats() -> dict[str, Callable[["Report"], str]]:
    return {name: _deferred(target) for name, target in _RENDERERS.items()}
