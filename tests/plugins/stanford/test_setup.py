"""What needs neither Java nor CoreNLP."""

from itertools import chain

import pytest
from hypothesis import given
from hypothesis import strategies as st

import posbench
from posbench_taggers.stanford.pcfg import pieces


@pytest.fixture(autouse=True)
def nothing_downloaded(tmp_path, monkeypatch):
    monkeypatch.setenv("POSBENCH_CACHE", str(tmp_path / "cache"))
    monkeypatch.delenv("CORENLP_HOME", raising=False)


@pytest.mark.parametrize("use", ["stanford", "stanford-pcfg"])
def test_nothing_downloads_unasked(use, tmp_path):
    with pytest.raises(posbench.InputError, match="not downloaded: posbench fetch stanford"):
        posbench.create_tagger(use)
    assert not (tmp_path / "cache").exists()


def test_a_wrong_corenlp_home_is_named(tmp_path, monkeypatch):
    (tmp_path / "stanford-corenlp.jar").write_text("half a download")
    monkeypatch.setenv("CORENLP_HOME", str(tmp_path))
    with pytest.raises(posbench.InputError, match="in no jar in CORENLP_HOME"):
        posbench.create_tagger("stanford")


def test_fetching_without_maven_says_what_to_do(cli, tmp_path):
    done = cli("fetch", "stanford", env={"PATH": str(tmp_path)}, status=2)
    assert "needs Maven" in done.stderr


@pytest.mark.parametrize(
    ("options", "problem"),
    [
        ({"pretrained": True, "sigma_squared": 2}, "`sigma_squared` is for training"),
        ({"pretrained": True, "model": __file__}, "not both"),
        ({"tagset": "penn"}, "`tagset` needs `model`"),
    ],
)
def test_options_without_effect_are_refused(options, problem):
    with pytest.raises(posbench.InputError, match=problem):
        posbench.create_tagger("stanford", **options)


@given(st.lists(st.sampled_from(["a", "b", "c", ",", "."])), st.integers(2, 12))
def test_pieces_make_up_the_sentence(words, most):
    parts = list(pieces(words, most))
    assert list(chain.from_iterable(parts)) == words
    assert all(len(part) <= most for part in parts)
    assert len(parts) == 1 or len(words) > most


def test_pieces_end_at_the_strongest_punctuation():
    assert list(pieces(list("ab.c,def,gh"), 6)) == [list("ab."), list("c,def,"), list("gh")]
