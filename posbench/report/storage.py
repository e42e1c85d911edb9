"""Writing report.json, and reading it back."""

import json
from os import PathLike
from pathlib import Path
from typing import Any

from pydantic import ValidationError

from posbench.core.errors import InputError
from posbench.core.guard import reading, write_text
from posbench.report.consistency import contradictions
from posbench.report.records import FORMAT, Report


def save_report(report: Report, path: str | PathLike[str]) -> None:
    """Write the report in one step, with a line per row so that a diff shows what changed."""
    content = report.model_dump(mode="json", exclude={"cells"})
    content["cells"] = [
        cell.model_dump(mode="json", exclude_defaults=True) for cell in report.cells
    ]
    fields = [f'"{name}": {_lines(value)}' for name, value in content.items()]
    write_text(Path(path), "{\n" + ",\n".join(fields) + "\n}\n")


def _lines(value: object) -> str:
    if isinstance(value, list) and value:
        return "[\n" + ",\n".join(f"  {_compact(row)}" for row in value) + "\n]"
    return _compact(value)


def _compact(value: object) -> str:
    return json.dumps(value, ensure_ascii=False, separators=(",", ":"))


def _report_file(path: str | PathLike[str]) -> Path:
    """The path itself, or the report.json in it if it is a run's folder."""
    return Path(path, "report.json") if Path(path).is_dir() else Path(path)


def load_report(path: str | PathLike[str]) -> Report:
    """Read a report.json, or the one in a run's folder."""
    reading(file := _report_file(path))
    content = _read_json(file)
    version = content.get("format") if isinstance(content, dict) else None
    if type(version) is not int or version < 1:
        raise InputError("not a posbench report: it has no format number.", file)
    if version > FORMAT:
        raise InputError(
            f"the report has format {version}, newer than the {FORMAT} that this posbench reads. "
            "Upgrade posbench.",
            file,
        )
    try:
        report = Report.model_validate(content)
    except ValidationError as error:
        first = error.errors()[0]
        place = ".".join(map(str, first["loc"]))
        raise InputError(f"the report is damaged at {place}: {first['msg']}.", file) from None
    if problem := next(contradictions(report), None):
        raise InputError(f"the report is damaged: {problem}.", file)
    return report


def _read_json(file: Path) -> Any:
    try:
        return json.loads(file.read_bytes())
    except OSError as error:
        raise InputError(f"cannot read the report: {error.strerror}.", file) from None
    except json.JSONDecodeError as error:
        message = f"the report is damaged, or is not JSON ({error.msg})."
        raise InputError(message, file, error.lineno) from None
    except (ValueError, RecursionError) as error:
        raise InputError(f"the report is damaged, or is not JSON ({error}).", file) from None
