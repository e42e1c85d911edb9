"""Reading a catalog corpus, or one split of it."""

import re
from collections.abc import Iterable, Iterator
from functools import cache, partial
from io import BytesIO
from pathlib import Path

from posbench.core.corpus import Corpus
from posbench.core.errors import InputError, did_you_mean
from posbench.core.registry import Registry
from posbench.corpora.catalog import Entry, Reference, Split, treebanks_at_hand
from posbench.corpora.collect import Collector
from posbench.corpora.download import obtain, read_members
from posbench.corpora.layers import with_named_layers
from posbench.corpora.options import FileOptions
from posbench.corpora.quirks import DOCUMENT_LIST, OWN_READERS
from posbench.corpora.text import TextFile, decode_lines
from posbench.corpora.unpack import unpack_treebank

_SAMPLE = Path(__file__).with_name("sample")
_ADJUSTABLE = {"column", "layers", "tagset", "genre"}


def read_published(
    reference: Reference, options: FileOptions, registry: Registry, needs_tags: bool
) -> tuple[Corpus, list[TextFile]]:
    entry, split = reference.entry, reference.split
    if entry.format is None:
        raise InputError(f"'{entry.name}' is a file for a tagger's options, not a corpus")
    adjusted = options.model_dump(exclude_defaults=True).keys()
    if fixed := adjusted - (_ADJUSTABLE if entry.format == "conllu" else _ADJUSTABLE - {"column"}):
        raise InputError(f"`{min(fixed)}` cannot be set for '{entry.name}' of the catalog")
    column = options.column or entry.column
    layout = FileOptions.parse({"column": column, "layers": options.layers, "header": False})
    read = OWN_READERS.get(entry.name) or registry.get("readers", entry.format).read
    collector = Collector(options.layers)
    tagset = options.tagset or split.tagset or entry.tagset
    texts = []
    for path, lines in _files(reference):
        texts.append(text := TextFile(path, lines, layout, needs_tags))
        place = cache(partial(_place, entry, path.stem, options.genre))
        text.format, text.sentences = (
            entry.format,
            collector.collect(text, read(text, layout), place),
        )
        tagset = options.tagset or text.tagset or tagset
    whole = Corpus(
        name=str(reference),
        sentences=tuple(sentence for text in texts for sentence in text.sentences),
        tagset=registry.get("tagsets", tagset or ""),
        catalog=str(reference),
        credit=entry.credit,
        labels=entry.labels,
    )
    whole = with_named_layers(whole, options.layers, collector.tags, texts)
    return _cut(whole, split, registry), texts if entry.format == "conllu" else []


def fetch_published(reference: Reference) -> Path:
    """Get every file, and say where the only one is, or the folder of them all."""
    if reference.entry.release:
        return treebank_folder(reference)
    paths = [obtain(file) for file in reference.files] or [_SAMPLE]
    return paths[0] if len(paths) == 1 else paths[0].parent


def treebank_folder(reference: Reference, nearby: Iterable[str] = ()) -> Path:
    """Where a treebank is unpacked. A misspelt name may have meant one of those `nearby`."""
    [file] = reference.files
    try:
        archive = obtain(file)
    except InputError as error:
        name, _, release = reference.entry.name.partition("@")
        hint = did_you_mean(name, [*nearby, *treebanks_at_hand()])
        if not hint.startswith("Did you mean"):
            hint = "Check the name and the release at https://universaldependencies.org."
        raise InputError(
            f"no treebank '{name}' of release {release} was found. {hint}\n{error}"
        ) from None
    folder = file.cached.with_name(file.cached.name.removesuffix(".tar.gz"))
    try:
        unpack_treebank(archive, folder)
    except InputError as error:
        if archive != file.cached:
            raise InputError(f"{error}. Replace it with {file.url}", archive) from None
        archive.unlink()
        raise InputError(f"{error}. Run the command again to download it anew") from None
    return folder


def _files(reference: Reference) -> Iterator[tuple[Path, Iterable[str]]]:
    entry, split = reference.entry, reference.split
    if entry.bundled:
        splits = [split] if reference.split_name else entry.splits.values()
        paths = [_SAMPLE / each.files for each in splits]
    else:
        paths = [obtain(file) for file in reference.files]
    for path in paths:
        if entry.members:
            for name, content in read_members(path, entry.members).items():
                if split.has_document(Path(name).stem):
                    yield path / name, decode_lines(path, BytesIO(content), "utf-8")
        elif not path.name.endswith(DOCUMENT_LIST):
            with path.open("rb") as stream:
                yield path, decode_lines(path, stream, "utf-8")


def _place(
    entry: Entry, file: str, genre: str | None, marked: str | None
) -> tuple[str | None, str | None]:
    document = file if entry.files_are_documents else marked
    found = re.search(entry.genre_from, document or "") if entry.genre_from else None
    return document, genre or (entry.genres.get(found[1], found[1]) if found else entry.genre)


def _cut(corpus: Corpus, split: Split, registry: Registry) -> Corpus:
    if split.sentences:
        return corpus.select(range(split.sentences[0] - 1, split.sentences[1]))
    if split.only:
        tagset = registry.get("tagsets", split.only)
        foreign = {tag for tag in corpus.tags if tagset.normalise_tag(tag) not in tagset.tags}
        return corpus.select(
            index for index, sentence in enumerate(corpus) if foreign.isdisjoint(sentence.tags)
        )
    return corpus
