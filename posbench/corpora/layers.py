"""From the tags that were read to named layers, and what `_` means in each."""

from collections.abc import Callable, Collection, Sequence
from dataclasses import replace

import numpy as np

from posbench.core.corpus import UNLABELLED, Corpus
from posbench.core.features import NO_FEATURES, are_features
from posbench.core.layer import Label, Layer
from posbench.core.tagset import Tagset
from posbench.corpora.readers.names import FEATS_NAMES, UPOS_NAMES, plain
from posbench.corpora.tagsets import built_in_tagsets
from posbench.corpora.text import TextFile

UPOS, XPOS, FEATS = "upos", "xpos", "feats"
_MOST_NAMED = 8


def usual_name(tags: Collection[str], tagset: Tagset | None = None) -> str:
    """What CoNLL-U calls a layer of such tags."""
    if tagset:
        return UPOS if tagset.family == UPOS else XPOS
    if are_features(tags):
        return FEATS
    return UPOS if _are_mostly_in(tags, built_in_tagsets()[UPOS], 0.9) else XPOS


def layers_in(
    asked: Sequence[str],
    test: Corpus | None,
    train: Sequence[Corpus],
    notify: Callable[[str], None] = lambda _: None,
) -> dict[str, Tagset | None]:
    """The layers that can be learnt and scored, each with its tagset. `notify` hears of others."""
    found, corpora = {}, train if test is None else [test, *train]
    note_missing_layers(asked, corpora, notify)
    for name in asked:
        having = [corpus for corpus in corpora if name in corpus.layers]
        if (test is None or test in having) and (not train or {*train} & {*having}):
            found[name] = having[0].layers[name].tagset if having else None
    return found


def note_missing_layers(
    asked: Sequence[str], corpora: Sequence[Corpus], notify: Callable[[str], None]
) -> None:
    """One short line for each layer, however many corpora lack it."""
    for layer in asked:
        lacking = {corpus.name: None for corpus in corpora if layer not in corpus.layers}
        names = [each for each in lacking if each.rpartition(":")[0] not in lacking]
        if len(names) > _MOST_NAMED:
            names[_MOST_NAMED - 1 :] = [f"{len(names) - _MOST_NAMED + 1} more"]
        if names[1:]:
            listed = f"{', '.join(names[:-1])} and {names[-1]}"
            notify(f"{listed} have no {layer}, so they are left out of that layer.")
        elif names:
            notify(f"{names[0]} has no {layer}, so it is left out of that layer.")


def with_named_layers(
    corpus: Corpus, asked: Sequence[str], tags: Collection[str], texts: Sequence[TextFile]
) -> Corpus:
    """The corpus as a `Collector` gathered it, with its distinct `tags`, made ready for use."""
    if not asked:
        name = next((name for text in texts for name in text.layers), "")
        no_label = "" if _holds_features(name, tags) else UNLABELLED
        return replace(corpus, layer=name or usual_name(tags, corpus.tagset), no_label=no_label)
    found = _split(corpus.tag_layer, asked, corpus.tagset, texts)
    # As in udeval, `_` is a value in CoNLL-U's XPOS too: some words of a treebank have none.
    is_treebank = all(text.format == "conllu" for text in texts)
    layers = {}
    for name in filter(found.__contains__, asked):
        layer = found[name]
        if _holds_features(name, layer.tags) or (is_treebank and name == XPOS):
            layer = _with_underscores(layer, [each for each in found.values() if each is not layer])
        layers[name] = replace(layer, tagset=_tagset(name, layer.tags, corpus.tagset))
    if layers:
        return corpus.with_layers(layers)
    return corpus.with_layers({"": corpus.tag_layer.relabel(lambda _: None)}).on("")


def _split(
    joint: Layer, asked: Sequence[str], declared: Tagset | None, texts: Sequence[TextFile]
) -> dict[str, Layer]:
    """The layers that have any label. A joint tag ends with one that was not asked for."""
    rows = [str(label).split("\t") for label in joint.labels]
    columns = [
        [tag if tag != UNLABELLED else None for tag in each] for each in zip(*rows, strict=True)
    ]
    parts: dict[str, Sequence[Label]] = dict(zip([*asked, ""], columns, strict=False))
    if any(parts.get("", ())) and any(set(text.layers).isdisjoint(asked) for text in texts):
        # A file with one set of tags, such as word/TAG, has the layer that they look like.
        name = usual_name({*filter(None, parts[""])}, declared)
        parts[name] = [
            a or b for a, b in zip(parts.pop(""), parts.get(name, columns[-1]), strict=True)
        ]
    return {name: Layer(labels, joint.numbers) for name, labels in parts.items() if any(labels)}


def _with_underscores(layer: Layer, others: Sequence[Layer]) -> Layer:
    """A blank means "has none", unless the token has no label in any other layer either."""
    is_blank = ~layer.where(bool)
    if others:
        is_blank &= np.logical_or.reduce([each.where(bool) for each in others])
    if not is_blank.any():
        return layer
    numbers = np.where(is_blank, np.int32(len(layer.labels)), layer.numbers)
    return Layer([*layer.labels, NO_FEATURES], numbers)


def _holds_features(name: str, tags: Collection[str]) -> bool:
    is_filled = any(tag != UNLABELLED for tag in tags)
    return are_features(tags) or (is_filled and plain(name) in FEATS_NAMES)


def _tagset(name: str, tags: Collection[str], declared: Tagset | None) -> Tagset | None:
    universal = built_in_tagsets()[UPOS]
    if plain(name) in UPOS_NAMES and _are_mostly_in(tags, universal, 0.5):
        return universal
    return declared if declared and _are_mostly_in(tags, declared, 0.5) else None


def _are_mostly_in(tags: Collection[str], tagset: Tagset, share: float) -> bool:
    known = [tag in tagset.tags for tag in tags if tag != UNLABELLED]
    return sum(known) > share * len(known)
