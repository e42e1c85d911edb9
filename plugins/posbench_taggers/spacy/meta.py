"""What a pipeline's meta.json tells of it, without loading it."""

import json
import re
from pathlib import Path
from typing import Any

from posbench_taggers.adapting.columns import COLUMNS
from posbench_taggers.adapting.treebanks import splits_of

Meta = dict[str, Any]

UNNEEDED = ("ner", "lemmatizer", "senter", "textcat", "textcat_multilabel", "entity_linker")
"""Components that give no tags, and that no tagger depends on."""
_KNOWN = {
    *("tok2vec", "transformer", "tagger", "morphologizer", "parser", "attribute_ruler"),
    *("sentencizer", "entity_ruler", "trainable_lemmatizer", *UNNEEDED),
}
_TREEBANK = re.compile(r"UD[ _]([A-Za-z_ ]+?)[ -](\w+)(?: v\d.*)?")


def read_meta(folder: Path) -> Meta:
    """Empty if the folder is no pipeline's."""
    try:
        meta = json.loads((folder / "meta.json").read_bytes())
    except (OSError, ValueError):
        return {}
    return meta if isinstance(meta, dict) and meta.keys() >= {"lang", "name"} else {}


def name_in(meta: Meta) -> str:
    return f"{meta['lang']}_{meta['name']}"


def columns_in(meta: Meta) -> list[str]:
    """All three, unless the components are spaCy's usual ones and none of them gives a column."""
    components = set(meta.get("pipeline", ()))
    if "pipeline" not in meta or components - _KNOWN:
        return list(COLUMNS)
    has_tagger, has_rules = "tagger" in components, "attribute_ruler" in components
    if "morphologizer" in components:
        labels = meta.get("labels", {}).get("morphologizer", ())
        parts = {part.partition("=")[0] for label in labels for part in label.split("|")}
        # Without a tagger, `tag_` is empty or a copy of `pos_`.
        has = ("POS" in parts or has_rules, has_tagger, bool(parts - {"POS", "_"}))
    else:
        # Rules can set any of them, but the Chinese ones know no features.
        is_chinese = name_in(meta).startswith("zh_core_web_")
        has = (has_rules, has_tagger or has_rules, has_rules and not is_chinese)
    return [name for name, is_given in zip(COLUMNS, has, strict=True) if is_given]


def sources_in(meta: Meta) -> list[str]:
    """The data behind it, with a treebank such as `UD French Sequoia v2.8` by its catalog name."""
    found: list[str] = []
    for source in meta.get("sources") or ():
        name = str(source.get("name", "") if isinstance(source, dict) else source)
        if match := _TREEBANK.fullmatch(name):
            # The dev split picks the checkpoint.
            found += splits_of(f"{match[1].replace(' ', '_')}-{match[2]}", "train", "dev")
        elif name:
            found.append(name)
    return found
