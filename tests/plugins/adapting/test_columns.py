"""Any layers go into CoNLL-U's three columns, and come out as they were."""

import pytest
from hypothesis import given
from hypothesis import strategies as st

from posbench_taggers.adapting.columns import Packing

NAMES = st.lists(st.sampled_from(["upos", "xpos", "feats", "POS", "Morph"]), unique=True)
LABELS = st.text(min_size=1) | st.sampled_from(["_", "O", "Case=Nom|Number=Sing", "a|b", "a=b=c"])


@given(NAMES, st.lists(LABELS, min_size=5, max_size=5))
def test_every_label_comes_back(names, labels):
    packing = Packing(names)
    labels = labels[: len(packing.layers)]
    tags = packing.pack(labels)
    assert [packing.unpack(tags, name) for name in packing.layers] == labels
    assert tags.upos != "_" and all(len(column.split()) == 1 for column in tags)
    assert tags.feats == "_" or all(each.count("=") == 1 for each in tags.feats.split("|"))


@pytest.mark.parametrize(
    ("labels", "columns"),
    [
        ({"feats": "Case=Nom", "xpos": "NN", "upos": "NOUN"}, ("NOUN", "NN", "Case=Nom")),
        ({"feats": "Case=Nom", "xpos": "NN"}, ("NN", "_", "Case=Nom")),
        ({"xpos": "NN"}, ("NN", "_", "_")),
    ],
)
def test_a_treebank_s_layers_keep_their_columns_but_upos_is_always_filled(labels, columns):
    assert Packing(list(labels)).pack(list(labels.values())) == columns
