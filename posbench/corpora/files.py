"""A user's file, folder or glob as one corpus."""

import glob
import re
from collections.abc import Sequence
from dataclasses import dataclass
from itertools import takewhile
from pathlib import Path

from posbench.core.corpus import UNLABELLED, Corpus, Sentence
from posbench.core.errors import InputError
from posbench.core.files import files_under
from posbench.core.own_files import without_outputs
from posbench.core.registry import Registry
from posbench.corpora.collect import Collector
from posbench.corpora.mistaken import refuse_words_as_tags
from posbench.corpora.options import FileOptions
from posbench.corpora.readers.base import Reader, choose_format
from posbench.corpora.text import open_text, spelt

_NOT_DATA = re.compile(
    r"(readme|licen[cs]e|copying|changelog)(\.\w+)?|.*\.md|thumbs\.db|desktop\.ini|~\$.*|.*~"
    r"|failures\.log"
    r"|stats\.xml|eval\.log",  # every Universal Dependencies treebank comes with these two
    re.IGNORECASE,
)
_SPLIT = re.compile(
    r"(?<![a-z])(train(ing)?|dev(el)?|val(id(ation)?)?|test[ab]?)(?![a-z])", re.IGNORECASE
)
_MOST_SPLITS = 7


@dataclass(frozen=True)
class FileReading:
    path: Path
    sentences: list[Sentence]
    format: str | None = None
    tagset: str | None = None
    notes: Sequence[str] = ()


def matching_files(given: str, folder: Path) -> list[Path]:
    """The files of a file, folder or glob, with wsj_2 before wsj_10. Empty if none match."""
    path = folder / Path(given).expanduser()
    if path.exists() and not path.is_dir():
        return [path]
    if path.is_dir():
        found = without_outputs(files_under(path), path)
    else:
        names = glob.glob(str(Path(given).expanduser()), root_dir=folder, recursive=True)  # noqa: PTH207
        root = Path(*takewhile(lambda part: part == glob.escape(part), path.parts))
        found = [folder / name for name in names if (folder / name).is_file()]
        found = without_outputs(found, root)
    return sorted(
        (file for file in found if not _NOT_DATA.fullmatch(file.name)), key=_natural_order
    )


def without_split(path: str) -> str:
    """The same for the train, dev and test parts of one corpus, in files or in folders."""
    return _SPLIT.sub("*", path)


def read_files(
    paths: Sequence[Path], options: FileOptions, registry: Registry
) -> list[FileReading]:
    collector = Collector()
    try:
        return [_read_file(path, options, registry, collector) for path in paths]
    except InputError as error:
        if len({path.suffix for path in paths}) == 1:
            raise
        hint = "To leave a file out, give a glob in quotes, such as 'data/*.conllu'"
        raise InputError(f"{error.message}\n{hint}", error.path, error.line) from error.__cause__


def join_files(
    name: str, readings: Sequence[FileReading], options: FileOptions, registry: Registry
) -> Corpus:
    filled = [reading for reading in readings if reading.sentences]
    place = readings[0].path if len(readings) == 1 else name
    if not filled:
        raise InputError("there is no sentence in it", place)
    sentences = _name_documents(filled)
    if options.genre:
        sentences = [sentence._replace(genre=options.genre) for sentence in sentences]
    refuse_words_as_tags(sentences, place)
    tagset = options.tagset or _declared_tagset(filled)
    return Corpus(name, tuple(sentences), registry.get("tagsets", tagset) if tagset else None)


def _natural_order(path: Path) -> tuple[str, str]:
    return re.sub("[0-9]+", lambda digits: digits[0].zfill(20), path.as_posix()), path.as_posix()


def _read_file(
    path: Path, options: FileOptions, registry: Registry, collector: Collector
) -> FileReading:
    with open_text(path, options.encoding) as text:
        if text.is_short and not any(map(str.strip, text.head)):
            return FileReading(path, [])
        name = options.format or choose_format(text, options, registry.all("readers", Reader))
        reader = registry.get("readers", name, Reader)
        sentences = collector.collect(text, reader.read(text, options))
        return FileReading(
            path, [each for each in sentences if each.words], name, text.tagset, text.notes
        )


def _declared_tagset(readings: Sequence[FileReading]) -> str | None:
    labelled = [
        reading
        for reading in readings
        if any(tag != UNLABELLED for sentence in reading.sentences for tag in sentence.tags)
    ]
    declared = next((reading for reading in labelled if reading.tagset), None)
    if declared is None:
        return None
    for reading in labelled:
        if reading.tagset != declared.tagset and reading.format == declared.format:
            raise InputError(
                f"{declared.path.name} has {declared.tagset} tags, but this file does not. "
                f"Give the {spelt('column')} to read from all files, or their {spelt('tagset')}",
                reading.path,
            )
    return declared.tagset


def _name_documents(readings: Sequence[FileReading]) -> list[Sentence]:
    """Each file is a document, unless it marks its own or the files are train, dev and test."""
    marks = any(sentence.document for reading in readings for sentence in reading.sentences)
    are_splits = all(_SPLIT.search(reading.path.name) for reading in readings)
    if not marks and (len(readings) == 1 or (are_splits and len(readings) <= _MOST_SPLITS)):
        return [sentence for reading in readings for sentence in reading.sentences]
    taken: set[str] = set()
    return [
        sentence
        for number, reading in enumerate(readings, 1)
        for sentence in _with_unique_documents(reading, number, taken)
    ]


def _with_unique_documents(reading: FileReading, number: int, taken: set[str]) -> list[Sentence]:
    """A name that is `taken` gets the file's number in front. The new names join those taken."""
    names = {}
    for marked in dict.fromkeys(sentence.document for sentence in reading.sentences):
        name = marked or reading.path.name
        while name in taken:
            name = f"{number}/{name}"
        taken.add(name)
        names[marked] = name
    if all(name == marked for marked, name in names.items()):
        return reading.sentences
    return [sentence._replace(document=names[sentence.document]) for sentence in reading.sentences]
