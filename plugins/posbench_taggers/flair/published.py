"""The taggers that Flair's makers keep on the Hugging Face hub, as they describe them."""

from posbench_taggers.adapting.ontonotes import ONTONOTES
from posbench_taggers.adapting.treebanks import splits_of

DEFAULT = "pos-english"
# Those that Flair reads for each language of its multilingual models.
_TREEBANKS = {
    "cs": "Czech-PDT Czech-PDTC",
    "da": "Danish-DDT",
    "de": "German-GSD",
    "en": "English-EWT",
    "es": "Spanish-GSD",
    "fi": "Finnish-TDT",
    "fr": "French-GSD",
    "it": "Italian-ISDT",
    "nb": "Norwegian-Bokmaal",
    "nl": "Dutch-Alpino",
    "pl": "Polish-LFG",
    "sv": "Swedish-Talbanken",
}
_MULTILINGUAL = ("ewt:train", "ewt:dev", *splits_of(" ".join(_TREEBANKS.values()), "train", "dev"))

FOR_LANGUAGE = dict.fromkeys(_TREEBANKS, "upos-multi") | {"en": DEFAULT}
MODELS: dict[str, tuple[str, tuple[str, ...]]] = {
    name + speed: facts
    for name, facts in {
        DEFAULT: ("ontonotes", ONTONOTES),
        "upos-english": ("upos", ONTONOTES),
        "upos-multi": ("upos", _MULTILINGUAL),
    }.items()
    for speed in ("", "-fast")
}
"""Each one's tagset, and what it was trained on."""
