"""spaCy's pretrained pipelines as a posbench plugin."""

import posbench
from posbench_taggers.spacy.tagger import SpacyTagger


@posbench.hookimpl
def posbench_taggers() -> dict[str, type[posbench.Tagger]]:
    return {"spacy": SpacyTagger}
