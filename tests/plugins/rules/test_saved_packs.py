"""A saved model keeps its tags when a later release changes the bundled packs."""

import json
import zipfile

import pytest

import posbench
from posbench_taggers.rules.bundle import bundled_packs, saved_bundle

WORDS = [["please", "call"]]
PLEASE = "    unless: TO|MD <Any> !Verb\n    then: UH"


def saved(path, *packs):
    tagger = posbench.create_tagger("rules", base="most-frequent", packs=packs or None)
    tagger.fit([posbench.load_corpus("sample:train")])
    posbench.save_model(tagger, path)
    return path


def kept_files(model):
    with zipfile.ZipFile(model) as packed:
        return json.loads(packed.read("0/packs.json"))


def replace_kept_files(model, files):
    """With None, the model is as 0.2.0 wrote it."""
    with zipfile.ZipFile(model) as packed:
        members = {name: packed.read(name) for name in packed.namelist() if name != "0/packs.json"}
    if files is not None:
        members["0/packs.json"] = json.dumps(files)
    with zipfile.ZipFile(model, "w") as packed:
        for name, content in members.items():
            packed.writestr(name, content)


def test_a_model_keeps_only_the_packs_that_it_uses(tmp_path):
    kept = kept_files(saved(tmp_path / "model.zip", "chat"))
    assert set(kept) == {"definitions.yml", "packs/chat.yml", "packs/informal.yml"}


@pytest.mark.parametrize("through_needs", [False, True])
def test_the_kept_packs_are_followed_and_saved_again(tmp_path, write_pack, through_needs):
    model = saved(tmp_path / "model.zip", *([write_pack(needs="english")] if through_needs else []))
    assert posbench.load_model(model).tag(WORDS)[0][0] == "UH"
    other = PLEASE.replace("UH", "FW")
    replace_kept_files(model, {k: v.replace(PLEASE, other) for k, v in kept_files(model).items()})
    posbench.save_model(posbench.load_model(model), again := tmp_path / "again.zip")
    assert [posbench.load_model(one).tag(WORDS)[0][0] for one in (model, again)] == ["FW", "FW"]


def test_your_own_pack_reads_the_kept_definitions(tmp_path, write_pack):
    pack = write_pack(corrections=[{"match": "Article", "then": "X"}])
    files = kept_files(model := saved(tmp_path / "model.zip", pack))
    replace_kept_files(model, {k: v.replace("a an the", "call") for k, v in files.items()})
    (tags,) = posbench.load_model(model).tag([["the", "call"]])
    assert tags == ["DT", "X"]


def test_a_model_of_0_2_0_gets_the_packs_of_0_2_0(tmp_path, write_pack):
    pack = write_pack(needs="english", corrections=[{"match": "Article", "then": "X"}])
    replace_kept_files(model := saved(tmp_path / "model.zip", pack), None)
    tagger = posbench.load_model(model)
    assert "to-then-modal" in {rule.name for rule in tagger.packs[0].rules}  # Since dropped.
    assert tagger.tag([["the"]]) == [["X"]]


def test_every_pack_of_0_2_0_can_still_be_named(tmp_path):
    """A model's options are checked against the installed names before its own packs are read."""
    release = saved_bundle(tmp_path)
    assert release.only(bundled_packs()) == release


def test_a_model_that_lost_a_pack_is_refused(tmp_path):
    files = kept_files(model := saved(tmp_path / "model.zip", "chat"))
    del files["packs/informal.yml"]
    replace_kept_files(model, files)
    with pytest.raises(posbench.InputError, match="lacks the pack 'informal'"):
        posbench.load_model(model)
