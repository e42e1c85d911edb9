"""Options that several commands share."""

from pathlib import Path
from typing import Annotated

import typer

Out = Annotated[
    Path | None,
    typer.Option(metavar="DIR", help="Where to write the report. [default: posbench-out/NAME]"),
]
Column = Annotated[
    str | None,
    typer.Option(metavar="upos|xpos|N", help="The file's column of tags, by name or number."),
]
WordColumn = Annotated[
    str | None, typer.Option(metavar="N", help="The file's column of words, by name or number.")
]
Format = Annotated[
    str | None, typer.Option(metavar="NAME", help="The file's format, if it cannot be told.")
]
TagsetName = Annotated[
    str | None, typer.Option("--tagset", metavar="NAME", help="The file's tagset, such as penn.")
]
Encoding = Annotated[
    str | None, typer.Option(metavar="NAME", help="The file's encoding, if it is not UTF-8.")
]


def given(**options: str | None) -> dict[str, str]:
    return {name: value for name, value in options.items() if value is not None}


def listed(names: str | None) -> list[str]:
    return [name.strip() for name in (names or "").split(",") if name.strip()]
