"""Options that several commands share."""

import inspect
from collections.abc import Callable
from functools import wraps
from pathlib import Path
from typing import Annotated, Any

import typer

Out = Annotated[
    Path | None,
    typer.Option(metavar="DIR", help="Where to write the report. [default: posbench-out/NAME]"),
]
Plugins = Annotated[
    list[Path] | None,
    typer.Option(
        "--plugin", metavar="FILE", exists=True, resolve_path=True, help="Load this plugin too."
    ),
]


def text_option(metavar: str, help: str, *names: str) -> Any:
    return typer.Option(*names, metavar=metavar, help=help)


WordColumn = Annotated[str | None, text_option("N", "The column of words, by number or name.")]
Encoding = Annotated[str | None, text_option("NAME", "The encoding, if it is not UTF-8.")]
Layers = Annotated[
    str | None, text_option("A,B", "Several sets of tags at once, such as upos,xpos,feats.")
]
NoCache = Annotated[bool, typer.Option("--no-cache", help="Neither read nor write cached results.")]

_FILE_OPTIONS = {
    "layers": Layers,
    "column": Annotated[
        str | None, text_option("upos|xpos|N", "The column of tags, by number or name.")
    ],
    "word_column": WordColumn,
    "sentence_column": Annotated[str | None, text_option("N", "The column of sentence ids.")],
    "document_column": Annotated[str | None, text_option("N", "The column of document ids.")],
    "header": Annotated[bool | None, typer.Option(help="Whether the first row names the columns.")],
    "separator": Annotated[
        str | None, text_option("CHAR", "Between columns, or a word and its tag.")
    ],
    "format": Annotated[
        str | None, text_option("NAME", "The format, if the content does not tell.")
    ],
    "encoding": Encoding,
    "tagset": Annotated[str | None, text_option("NAME", "The tagset, such as penn.", "--tagset")],
}


def reads_files(command: Callable[..., None]) -> Callable[..., None]:
    """Give a command the options of a corpus file. Those that are set fill its `**file_options`."""

    @wraps(command)
    def with_given(**arguments: Any) -> None:
        file_options = given(**{name: arguments.pop(name) for name in _FILE_OPTIONS})
        if "layers" in file_options:
            file_options["layers"] = listed(file_options["layers"])
        command(**arguments, **file_options)

    *own, _ = inspect.signature(command).parameters.values()
    added = [
        inspect.Parameter(name, inspect.Parameter.KEYWORD_ONLY, default=None, annotation=kind)
        for name, kind in _FILE_OPTIONS.items()
    ]
    vars(with_given)["__signature__"] = inspect.Signature([*own, *added])
    return with_given


def given(**options: Any) -> dict[str, Any]:
    return {name: value for name, value in options.items() if value is not None}


def listed(names: str | None) -> list[str]:
    return [name.strip() for name in (names or "").split(",") if name.strip()]
