"""The JSON Schema of report.json. Running this module prints docs/report.schema.json."""

import json
from typing import Any

from posbench.report.records import FORMAT, Report


def report_schema() -> dict[str, Any]:
    schema = Report.model_json_schema()
    schema["properties"]["format"] = {"const": FORMAT, "title": "Format", "type": "integer"}
    schema["required"].insert(0, "format")
    return {"$schema": "https://json-schema.org/draft/2020-12/schema", **schema}


if __name__ == "__main__":
    print(json.dumps(report_schema(), indent=2))
