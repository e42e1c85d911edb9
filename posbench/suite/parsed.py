"""Catalog corpora kept parsed in the cache: reading them is most of a fully cached run."""

import marshal
import os
import sys
from contextlib import suppress
from functools import cache
from itertools import starmap
from pathlib import Path
from typing import Any

from posbench import core, corpora
from posbench.core.corpus import Corpus, Sentence
from posbench.core.files import cache_folder, content_digest, digest, mark_used, replacing
from posbench.core.registry import Registry
from posbench.corpora import catalog
from posbench.corpora.load import read_corpus


def read_cached(given: object, folder: Path, registry: Registry) -> Corpus:
    """`read_corpus`, but quicker the second time for a catalog name."""
    reference = catalog.look_up(given) if isinstance(given, str) else None
    is_pinned = reference and not (reference.entry.bundled or reference.entry.release)
    if not is_pinned or os.path.lexists(folder / str(given)):
        return read_corpus(given, folder, registry)
    entry = cache_folder() / "parsed" / f"{digest([str(reference), _reading_code()])}.marshal"
    with suppress(OSError, EOFError, TypeError, ValueError):
        rows, tagset, fingerprint, about = marshal.loads(entry.read_bytes())
        corpus = Corpus(
            sentences=tuple(starmap(Sentence, rows)),
            tagset=registry.get("tagsets", tagset),
            **about,
        )
        vars(corpus)["fingerprint"] = fingerprint
        mark_used(entry)
        return corpus
    corpus = read_corpus(given, folder, registry)
    about = {key: getattr(corpus, key) for key in ("name", "catalog", "credit", "labels", "layer")}
    tagset = corpus.tagset.name if corpus.tagset else None
    plain: Any = [*map(tuple, corpus)], tagset, corpus.fingerprint, about
    with suppress(OSError), replacing(entry) as draft:
        draft.write_bytes(marshal.dumps(plain))
    return corpus


@cache
def _reading_code() -> list[str]:
    """The readers, and with them the catalog, whose checksums fix the files' content."""
    return [sys.version, *(content_digest(Path(each.__path__[0])) for each in (core, corpora))]
