"""spaCy's pretrained pipelines as a posbench plugin."""

from __future__ import annotations

import posbench


@posbench.hookimpl
def posbench_taggers() -> dict[str, type[posbench.Tagger]]:
    from posbench_taggers.spacy.tagger import SpacyTagger

    return {"spacy": SpacyTagger}
