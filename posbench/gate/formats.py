"""A verdict as text, Markdown, JSON or JUnit XML."""

import json
from collections.abc import Callable, Sequence
from dataclasses import asdict
from typing import TYPE_CHECKING
from xml.etree import ElementTree

from tabulate import tabulate

from posbench.gate.check import Check, Status, differ_by_training
from posbench.render.escape import markdown, one_line
from posbench.render.wording import p_value, percent, points

if TYPE_CHECKING:
    from posbench.gate.verdict import Verdict

Escape = Callable[[str], str]

_FIGURES = ("base", "head", "change", "95% interval", "adj. p")
_JUNIT_ELEMENTS = {1: "failure", 2: "error"}
_UNITS = "Scores are in percent and changes in points. Each p is adjusted over its tagger's scores."
_MOVED = "Beside a gold tag is the change in its correct tokens."
_TOO_SMALL = (
    f"{Status.UNCLEAR.capitalize()}: the test set is too small to see a change of this size."
)


def _text(verdict: "Verdict") -> str:
    parts = [
        f"{one_line(experiment)}\n{_table(checks, one_line, 'simple')}"
        for experiment, checks in verdict.by_experiment.items()
    ]
    parts += ["\n".join(map(one_line, lines)) for lines in (_notes(verdict), verdict.problems)]
    return "\n\n".join([*filter(None, parts), verdict.headline]) + "\n"


def _markdown(verdict: "Verdict") -> str:
    parts = [f"### posbench compare\n\n**{verdict.headline}**", _bullets(verdict.problems)]
    for experiment, checks in verdict.by_experiment.items():
        parts += [f"#### {markdown(experiment)}", _table(checks, markdown, "pipe")]
    return "\n\n".join(filter(None, [*parts, _bullets(_notes(verdict))])) + "\n"


def _bullets(lines: Sequence[str]) -> str:
    return "\n".join(f"- {markdown(line)}" for line in lines)


def _json(verdict: "Verdict") -> str:
    checks = [
        {
            **check.setting._asdict(),
            "tagger": check.tagger,
            "metric": check.metric,
            "status": check.status,
            "passed": check.status.exit_status == 0,
            "reason": check.reason,
            **(asdict(check.change) if check.change else {}),
            "p_adjusted": check.p_adjusted,
        }
        for check in verdict.checks
    ]
    content = {
        "passed": verdict.passed,
        "exit_status": verdict.exit_status,
        "headline": verdict.headline,
        "checks": checks,
        "notices": verdict.notices,
    }
    return json.dumps(content, indent=2) + "\n"


def _junit(verdict: "Verdict") -> str:
    root = ElementTree.Element("testsuites")
    suite = ElementTree.SubElement(root, "testsuite", name="posbench compare")
    suite.extend(map(_test_case, verdict.checks))
    if not verdict.passed and not verdict.problems:
        case = ElementTree.SubElement(suite, "testcase", classname="posbench", name="compare")
        ElementTree.SubElement(case, "error", message=verdict.headline)
    ElementTree.SubElement(suite, "system-out").text = "\n".join(map(_xml, _notes(verdict)))
    totals = {"tests": "testcase", "failures": "failure", "errors": "error", "skipped": "skipped"}
    for attribute, element in totals.items():
        suite.set(attribute, str(len(list(suite.iter(element)))))
    ElementTree.indent(root)
    document: bytes = ElementTree.tostring(root, xml_declaration=True)
    return f"{document.decode()}\n"


def _test_case(check: Check) -> ElementTree.Element:
    name = " ".join(filter(None, [*check.setting[1:], check.metric]))
    group = f"{check.setting.experiment}.{check.tagger}"
    case = ElementTree.Element("testcase", classname=_xml(group), name=_xml(name))
    is_skipped = check.status is Status.NOT_RUN
    if kind := "skipped" if is_skipped else _JUNIT_ELEMENTS.get(check.status.exit_status):
        ElementTree.SubElement(case, kind, message=_xml(f"{check.status}: {check.reason}"))
    lines = [f"{column}: {text}" for column, text in _row(check).items() if text]
    ElementTree.SubElement(case, "system-out").text = "\n".join(map(_xml, lines))
    return case


def _xml(text: str) -> str:
    """XML has no way to write control characters, or these two."""
    return one_line(text).translate({0xFFFE: None, 0xFFFF: None})


def _row(check: Check) -> dict[str, str]:
    change, figures, moved = check.change, [""] * len(_FIGURES), ""
    if change is not None and check.p_adjusted is not None:
        figures = [percent(change.base), percent(change.head), points(change.difference)]
        figures += [f"{points(change.low)} to {points(change.high)}", p_value(check.p_adjusted)]
        moved = ", ".join(f"{tag} {gain:+}" for tag, gain in change.moved.items())
    return {
        "tagger": check.tagger,
        "corpus": check.setting.corpus,
        "train": check.setting.train,
        "condition": check.setting.condition,
        "metric": check.metric,
        **dict(zip(_FIGURES, figures, strict=True)),
        "verdict": check.status.upper() if check.status.exit_status else check.status,
        "tags that moved most": moved,
    }


def _table(checks: Sequence[Check], escape: Escape, style: str) -> str:
    rows = [_row(check) for check in checks]
    columns = [column for column in rows[0] if any(row[column] for row in rows)]
    if "train" in columns and not differ_by_training(checks):
        columns.remove("train")
    return tabulate(
        # Figures are our own, and read better in a job's log without backslashes.
        [[row[c] if c in _FIGURES else escape(row[c]) for c in columns] for row in rows],
        columns,
        style,
        disable_numparse=True,
        colalign=["right" if column in _FIGURES else "left" for column in columns],
    )


def _notes(verdict: "Verdict") -> list[str]:
    changes = [check.change for check in verdict.checks if check.change]
    applies = {
        _UNITS: bool(changes),
        _MOVED: any(change.moved for change in changes),
        _TOO_SMALL: any(check.status is Status.UNCLEAR for check in verdict.checks),
    }
    notices = [f"Notice: {notice}" for notice in verdict.notices]
    return [*filter(applies.get, applies), *notices]


FORMATS = {"text": _text, "markdown": _markdown, "json": _json, "junit": _junit}
