"""What a user can say about a corpus file."""

from typing import Annotated

from pydantic import AfterValidator, Field, field_validator

from posbench.core.options import Names, Options

ALL_LAYERS = "all"
"""The name under which a token is right only if it is right in every layer."""


def _checked_layers(names: tuple[str, ...]) -> tuple[str, ...]:
    if ALL_LAYERS in names or not all(names):
        raise ValueError(f"name each layer, as in [upos, feats]. `{ALL_LAYERS}` is added for you")
    usual = (name.lower() if name.lower() in ("upos", "xpos", "feats") else name for name in names)
    return tuple(dict.fromkeys(usual))


LayerNames = Annotated[Names, AfterValidator(_checked_layers)]


class FileOptions(Options):
    """A column is a number from 1, or a name in the header. In JSON Lines it is a key."""

    format: str | None = None
    """The reader's name. By default the content and the file's suffix decide."""
    column: str | None = None
    """Where the tags are. CoNLL-U also takes `upos` or `xpos`."""
    layers: LayerNames = ()
    """Several sets of tags to read at once, such as `upos` and `feats`."""
    columns: dict[str, str] = Field(default_factory=dict)
    """For a layer whose column has another name or none, that column."""
    word_column: str | None = None
    sentence_column: str | None = None
    """A new sentence starts where this column changes."""
    document_column: str | None = None
    header: bool | None = None
    """Whether a table's first row names its columns."""
    separator: str | None = None
    """The character between a table's columns, or between a word and its tag."""
    encoding: str = "utf-8"
    tagset: str | None = None
    genre: str | None = None

    @field_validator("encoding")
    @classmethod
    def _is_text_encoding(cls, encoding: str) -> str:
        try:
            "a".encode(encoding)
        except (LookupError, ValueError):
            raise ValueError(f"unknown encoding '{encoding}'. Try utf-16 or cp1252") from None
        return encoding

    @field_validator("separator")
    @classmethod
    def _is_one_character(cls, separator: str | None) -> str | None:
        separator = {"tab": "\t", "\\t": "\t", "space": " "}.get(separator or "", separator)
        if separator is not None and (len(separator) != 1 or separator in '"\r\n'):
            raise ValueError("expected one character other than a quote, or `tab` or `space`")
        return separator
