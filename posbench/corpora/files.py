"""A user's file, folder or glob as one corpus."""

import glob
import re
from collections.abc import Sequence
from itertools import takewhile
from pathlib import Path

from posbench.core.corpus import UNLABELLED, Corpus, Sentence
from posbench.core.errors import InputError
from posbench.core.files import files_under
from posbench.core.own_files import without_outputs
from posbench.core.registry import Registry
from posbench.corpora.collect import Collector
from posbench.corpora.layers import with_named_layers
from posbench.corpora.mistaken import refuse_words_as_tags
from posbench.corpora.options import FileOptions
from posbench.corpora.readers.base import Reader, choose_format
from posbench.corpora.text import TextFile, open_text, spelt
from posbench.corpora.untagged import PLAIN_READERS, untagged_format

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


def split_named(name: str) -> str | None:
    """Which of train, dev and test a file's name says. CoNLL's `testa` is a dev split."""
    *_, word = ["", *(found[0].lower() for found in _SPLIT.finditer(name))]
    if word.startswith(("dev", "val", "testa")):
        return "dev"
    return next((split for split in ("train", "test") if word.startswith(split)), None)


def read_files(
    name: str, paths: Sequence[Path], options: FileOptions, registry: Registry, needs_tags: bool
) -> tuple[Corpus, list[TextFile]]:
    """The corpus, and each of its files that has a sentence."""
    collector = Collector(options.layers)
    try:
        texts = [_read_file(path, options, registry, collector, needs_tags) for path in paths]
    except InputError as error:
        if len({path.suffix for path in paths}) == 1:
            raise
        hint = "To leave a file out, give a glob in quotes, such as 'data/*.conllu'"
        raise InputError(f"{error.message}\n{hint}", error.path, error.line) from error.__cause__
    place = paths[0] if len(paths) == 1 else name
    if not (texts := [text for text in texts if any(each.words for each in text.sentences)]):
        raise InputError("there is no sentence in it", place)
    sentences = _name_documents(texts)
    if options.genre:
        sentences = [sentence._replace(genre=options.genre) for sentence in sentences]
    tagset = options.tagset or (
        None if options.layers or not needs_tags else _declared_tagset(texts)
    )
    corpus = Corpus(name, tuple(sentences), registry.get("tagsets", tagset) if tagset else None)
    corpus = with_named_layers(corpus, options.layers, collector.tags, texts)
    if needs_tags and corpus.no_label:
        refuse_words_as_tags(corpus.sentences, place)
    return corpus, texts


def _natural_order(path: Path) -> tuple[str, str]:
    return re.sub("[0-9]+", lambda digits: digits[0].zfill(20), path.as_posix()), path.as_posix()


def _read_file(
    path: Path, options: FileOptions, registry: Registry, collector: Collector, needs_tags: bool
) -> TextFile:
    readers = {**registry.all("readers", Reader), **({} if needs_tags else PLAIN_READERS)}
    with open_text(path, options, needs_tags) as text:
        if text.is_short and not any(map(str.strip, text.head)):
            return text
        text.format = options.format or (
            choose_format(text, options, readers) if needs_tags else untagged_format(text, registry)
        )
        read = collector.collect(text, readers[text.format].read(text, options))
        # A blank line of plain text stays, so that the output's lines match the input's.
        text.sentences = [each for each in read if each.words or text.format in PLAIN_READERS]
        return text


def _declared_tagset(texts: Sequence[TextFile]) -> str | None:
    labelled = [
        text
        for text in texts
        if any(tag != UNLABELLED for sentence in text.sentences for tag in sentence.tags)
    ]
    declared = next((text for text in labelled if text.tagset), None)
    if declared is None:
        return None
    for text in labelled:
        if text.tagset != declared.tagset and text.format == declared.format:
            raise InputError(
                f"{declared.path.name} has {declared.tagset} tags, but this file does not. "
                f"Give the {spelt('column')} to read from all files, or their {spelt('tagset')}",
                text.path,
            )
    return declared.tagset


def _name_documents(texts: Sequence[TextFile]) -> list[Sentence]:
    """Each file is a document, unless it marks its own or the files are train, dev and test."""
    marks = any(sentence.document for text in texts for sentence in text.sentences)
    are_splits = all(_SPLIT.search(text.path.name) for text in texts)
    if not marks and (len(texts) == 1 or (are_splits and len(texts) <= _MOST_SPLITS)):
        return [sentence for text in texts for sentence in text.sentences]
    taken: set[str] = set()
    return [
        sentence
        for number, text in enumerate(texts, 1)
        for sentence in _with_unique_documents(text, number, taken)
    ]


def _with_unique_documents(text: TextFile, number: int, taken: set[str]) -> list[Sentence]:
    """A name that is `taken` gets the file's number in front. The new names join those taken."""
    names = {}
    for marked in dict.fromkeys(sentence.document for sentence in text.sentences):
        name = marked or text.path.name
        while name in taken:
            name = f"{number}/{name}"
        taken.add(name)
        names[marked] = name
    if all(name == marked for marked, name in names.items()):
        return text.sentences
    return [sentence._replace(document=names[sentence.document]) for sentence in text.sentences]
