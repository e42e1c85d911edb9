"""A verdict as text, Markdown, JSON or JUnit XML."""

import json
from collections.abc import Callable, Iterator, Sequence
from dataclasses import asdict
from xml.etree import ElementTree

from tabulate import tabulate

from posbench.formats.escape import markdown, one_line
from posbench.gate.check import Check, Status, differ_by_training
from posbench.gate.findings import Findings
from posbench.gate.speed import SpeedCheck
from posbench.summary.wording import p_value, percent, points

Escape = Callable[[str], str]

_FIGURES = ("base", "head", "change", "95% interval", "adj. p")
_JUNIT_ELEMENTS = {1: "failure", 2: "error"}
_UNITS = "Scores are in percent and changes in points. Each p is adjusted over its tagger's scores."
_MOVED = "Beside a gold tag is the change in its correct tokens."
_POOLED = "all corpora together"
_SPEED = "speed"
_TOO_SMALL = (
    f"{Status.UNCLEAR.capitalize()}: the test set is too small to see a change of this size."
)


def _text(findings: Findings) -> str:
    parts = [
        f"{one_line(title)}\n{_table(checks, one_line, 'simple')}"
        for title, checks in _sections(findings)
    ]
    speed = [_SPEED, *_speed_lines(findings)] if findings.speeds else []
    for lines in (speed, _notes(findings), findings.problems):
        parts.append("\n".join(map(one_line, lines)))
    return "\n\n".join([*filter(None, parts), findings.headline]) + "\n"


def _markdown(findings: Findings) -> str:
    parts = [f"### posbench compare\n\n**{findings.headline}**", _bullets(findings.problems)]
    for title, checks in _sections(findings):
        parts += [f"#### {markdown(title)}", _table(checks, markdown, "pipe")]
    if findings.speeds:
        parts += [f"#### {_SPEED}", _bullets(_speed_lines(findings)), "---"]
    return "\n\n".join(filter(None, [*parts, _bullets(_notes(findings))])) + "\n"


def _sections(findings: Findings) -> Iterator[tuple[str, Sequence[Check]]]:
    yield from findings.by_experiment.items()
    if findings.pooled:
        yield _POOLED, findings.pooled


def _speed_lines(findings: Findings) -> list[str]:
    """The reason for a failure is among the problems, and is not given twice."""
    return [
        f"{speed.tagger}: {speed.status.upper()}"
        if speed.status.exit_status
        else f"{speed.tagger}: {speed.status}. {speed.reason}"
        for speed in findings.speeds
    ]


def _bullets(lines: Sequence[str]) -> str:
    return "\n".join(f"- {markdown(line)}" for line in lines)


def _json(findings: Findings) -> str:
    content = {
        "passed": findings.passed,
        "exit_status": findings.exit_status,
        "headline": findings.headline,
        "checks": list(map(_record, findings.checks)),
        "pooled": list(map(_record, findings.pooled)),
        "speeds": [
            {**asdict(speed), "passed": speed.status.exit_status == 0} for speed in findings.speeds
        ],
        "notices": findings.notices,
    }
    return json.dumps(content, indent=2) + "\n"


def _record(check: Check) -> dict[str, object]:
    return {
        **check.setting._asdict(),
        "tagger": check.tagger,
        "metric": check.metric,
        "status": check.status,
        "passed": check.status.exit_status == 0,
        "reason": check.reason,
        **(asdict(check.change) if check.change else {}),
        "p_adjusted": check.p_adjusted,
    }


def _junit(findings: Findings) -> str:
    root = ElementTree.Element("testsuites")
    suite = ElementTree.SubElement(root, "testsuite", name="posbench compare")
    suite.extend(_score_case(check) for check in findings.checks)
    suite.extend(_score_case(check, f"{_POOLED}:") for check in findings.pooled)
    suite.extend(
        _test_case(f"{_SPEED}.{speed.tagger}", "time to tag", speed, [speed.reason])
        for speed in findings.speeds
    )
    if not findings.passed and not findings.problems:
        case = ElementTree.SubElement(suite, "testcase", classname="posbench", name="compare")
        ElementTree.SubElement(case, "error", message=findings.headline)
    ElementTree.SubElement(suite, "system-out").text = "\n".join(map(_xml, _notes(findings)))
    totals = {"tests": "testcase", "failures": "failure", "errors": "error", "skipped": "skipped"}
    for attribute, element in totals.items():
        suite.set(attribute, str(len(list(suite.iter(element)))))
    ElementTree.indent(root)
    document: bytes = ElementTree.tostring(root, xml_declaration=True)
    return f"{document.decode()}\n"


def _score_case(check: Check, prefix: str = "") -> ElementTree.Element:
    name = " ".join(filter(None, [prefix, *check.setting[1:], check.metric]))
    lines = [f"{column}: {text}" for column, text in _row(check).items() if text]
    return _test_case(f"{check.setting.experiment}.{check.tagger}", name, check, lines)


def _test_case(
    group: str, name: str, check: Check | SpeedCheck, lines: Sequence[str]
) -> ElementTree.Element:
    case = ElementTree.Element("testcase", classname=_xml(group), name=_xml(name))
    is_skipped = check.status is Status.TOO_SHORT
    if kind := "skipped" if is_skipped else _JUNIT_ELEMENTS.get(check.status.exit_status):
        ElementTree.SubElement(case, kind, message=_xml(f"{check.status}: {check.reason}"))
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
        "experiment": check.setting.experiment,
        "corpus": check.setting.corpus,
        "train": check.setting.train,
        "condition": check.setting.condition,
        "layer": check.setting.layer,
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
    if len({row["experiment"] for row in rows}) == 1:
        columns = [column for column in columns if column != "experiment"]
    return tabulate(
        # Figures are our own, and read better in a job's log without backslashes.
        [[row[c] if c in _FIGURES else escape(row[c]) for c in columns] for row in rows],
        columns,
        style,
        disable_numparse=True,
        colalign=["right" if column in _FIGURES else "left" for column in columns],
    )


def _notes(findings: Findings) -> list[str]:
    changes = [check.change for check in findings.checks if check.change]
    applies = {
        _UNITS: bool(changes),
        _MOVED: any(change.moved for change in changes),
        _TOO_SMALL: any(
            check.status is Status.UNCLEAR for check in (*findings.checks, *findings.pooled)
        ),
    }
    notices = [f"Notice: {notice}" for notice in findings.notices]
    return [*filter(applies.get, applies), *notices]


FORMATS = {"text": _text, "markdown": _markdown, "json": _json, "junit": _junit}
