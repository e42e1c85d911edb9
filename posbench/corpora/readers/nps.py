"""The NPS Chat Corpus's XML: each <Post> has <t pos="…" word="…"/> elements."""

from collections.abc import Iterator
from xml.parsers import expat

from posbench.core.corpus import Sentence
from posbench.corpora.options import FileOptions
from posbench.corpora.readers.base import Reader, filled_lines
from posbench.corpora.text import TextFile


def recognises(text: TextFile, options: FileOptions) -> bool:
    return any(line.startswith("<") and "<Post" in line for line in filled_lines(text, 20))


def read(text: TextFile, options: FileOptions) -> Iterator[Sentence]:
    """Posts, without the `System` ones, which the chat server wrote."""
    posts = _Posts(text)
    try:
        for line in text:
            posts.parser.Parse(line.encode(errors="surrogatepass") + b"\n")
            yield from posts.take()
        posts.parser.Parse(b"", True)
    except expat.ExpatError as error:
        raise text.error(f"not valid XML: {expat.ErrorString(error.code)}", error.lineno) from None
    yield from posts.take()
    if posts.system:
        text.notes.append(f"System posts were left out: {posts.system:,}")


class _Posts:
    def __init__(self, text: TextFile) -> None:
        self.parser = expat.ParserCreate("utf-8")
        self.parser.StartElementHandler = self._start
        self.parser.EndElementHandler = self._end
        self.parser.EntityDeclHandler = self._refuse_entity
        self.system = 0
        self._text, self._is_system = text, False
        self._tokens: list[tuple[str, str]] = []
        self._finished: list[Sentence] = []

    def take(self) -> list[Sentence]:
        finished, self._finished = self._finished, []
        return finished

    def _start(self, element: str, attributes: dict[str, str]) -> None:
        if element == "Post":
            self._text.line = self.parser.CurrentLineNumber
            self._is_system = attributes.get("class") == "System"
        elif element == "t":
            self._tokens.append((attributes.get("word", ""), attributes.get("pos", "")))

    def _end(self, element: str) -> None:
        if element == "Post":
            self.system += self._is_system
            if self._tokens and not self._is_system:
                words, tags = zip(*self._tokens, strict=True)
                self._finished.append(Sentence(words, tags))
            self._tokens = []

    def _refuse_entity(self, *_: object) -> None:
        # An entity can expand without bound, or stand for another file.
        raise self._text.error("XML entities cannot be declared", self.parser.CurrentLineNumber)


READER = Reader(read, (".xml",), recognises)
