import json
import zipfile

import pytest

import posbench


@pytest.fixture
def saved(tmp_path):
    tagger = posbench.create_tagger("rules", base="most-frequent")
    tagger.fit([posbench.load_corpus("sample:train")])
    posbench.save_model(tagger, tmp_path / "model.zip")
    return tagger, tmp_path / "model.zip"


def test_a_wrapper_comes_back_with_the_tagger_that_it_wraps(saved):
    tagger, path = saved
    words = posbench.load_corpus("sample:web").words
    assert posbench.load_model(path).tag(words) == tagger.tag(words)


def test_a_truncated_model_is_refused(saved):
    _, path = saved
    path.write_bytes(path.read_bytes()[:-200])
    with pytest.raises(posbench.InputError, match="not a whole posbench model"):
        posbench.load_model(path)


def test_a_newer_model_is_refused(tmp_path):
    with zipfile.ZipFile(tmp_path / "model.zip", "w") as packed:
        packed.writestr("manifest.json", json.dumps({"format": 99}))
    with pytest.raises(posbench.InputError, match="newer posbench"):
        posbench.load_model(tmp_path / "model.zip")
