"""The report as one self-contained page, or as a fragment for a notebook."""

from posbench.formats import geometry
from posbench.formats.templating import fill
from posbench.report.records import Report
from posbench.summary.charts import COLOURS
from posbench.summary.outline import outline


def render_page(report: Report, errors_link: str | None = None) -> str:
    """`errors_link` is the error browser's address, relative to this page."""
    return _render("page.html", report, errors_link)


def render_fragment(report: Report) -> str:
    return _render("fragment.html", report, None)


def _render(template: str, report: Report, errors_link: str | None) -> str:
    return fill(
        template,
        report=report,
        sections=outline(report),
        errors_link=errors_link,
        geometry=geometry,
        colours=COLOURS,
    )
