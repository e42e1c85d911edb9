"""Which catalog corpora each pretrained tagger is marked as having seen."""

import pytest

import posbench
from posbench.core.registry import installed
from posbench.corpora import catalog

GUM_2016 = {name for name in catalog.references() if name.startswith("gum-2016")}
WSJ = {name for name in catalog.references() if name.startswith(("wsj-sample", "conll2000"))}
CORENLP = {"conll2000", "ewt", "ewt:train"}


@pytest.mark.parametrize(
    ("use", "options", "seen"),
    [
        ("stanford", {"pretrained": True}, CORENLP),
        ("stanford-pcfg", {}, CORENLP),
        ("stanza", {"pretrained": True}, {"ewt", "ewt:train", "ewt:dev", *GUM_2016}),
        ("flair", {"pretrained": "pos-english"}, WSJ),
        ("spacy", {}, WSJ),
        ("nltk", {}, WSJ),
    ],
)
def test_what_a_pretrained_tagger_has_seen(use, options, seen):
    cls = installed().get("taggers", use)
    declared = cls.traits(cls.Options.model_construct(**options)).trained_on
    names = catalog.references()
    assert {
        name for name in names if any(catalog.overlaps(name, each) for each in declared)
    } == seen


def test_stanza_s_declaration_marks_gum_2016_and_a_copy_of_it_but_not_gum(mirror, project):
    project.plugin(
        """
        from posbench_taggers.stanza.pretrained import TRAINED_ON

        class Seen(Nouns):
            trained_on = TRAINED_ON
        """
    )
    project.write("copy.conllu", posbench.format_conllu(posbench.load_corpus("gum-2016:news")))
    suite = project.write(
        "suite.yml",
        """
        plugins: [mine.py]
        corpora:
          old: "gum-2016:whow"
          copy: {path: copy.conllu, column: xpos, tagset: penn}
          dev: "gum:dev"
          test: "gum:test"
        taggers: {seen: {use: seen}}
        experiments: [{name: e, kind: cross-domain, test: [old, copy, dev, test]}]
        """,
    )
    cells = posbench.run(suite).cells
    assert {cell.corpus for cell in cells if cell.contaminated_by} == {"old", "copy"}
