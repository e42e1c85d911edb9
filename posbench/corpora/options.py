"""What a user can say about a corpus file."""

from pydantic import field_validator

from posbench.core.options import Options


class FileOptions(Options):
    """A column is a number from 1, or a name in the header. In JSON Lines it is a key."""

    format: str | None = None
    """The reader's name. By default the content and the file's suffix decide."""
    column: str | None = None
    """Where the tags are. CoNLL-U also takes `upos` or `xpos`."""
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
