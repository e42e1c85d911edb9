"""What needs neither Java nor CoreNLP."""

import hashlib
import zipfile
from functools import partial
from http.server import SimpleHTTPRequestHandler
from itertools import chain

import pytest
from hypothesis import given
from hypothesis import strategies as st

import posbench
from posbench.cli.fetch import fetch
from posbench_taggers.stanford import corenlp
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


@pytest.fixture
def central(serve, tmp_path, monkeypatch):
    """Two small jars on a loopback server in Maven Central's place, and no program on the path."""
    (folder := tmp_path / "central").mkdir()
    contents = {
        "stanford-corenlp-4.5.10.jar": ["edu/stanford/nlp/tagger/maxent/MaxentTagger.class"],
        "stanford-corenlp-4.5.10-models.jar": [corenlp.TAGGER_MODEL, corenlp.PARSER_MODEL, "ner"],
    }
    for name, members in contents.items():
        with zipfile.ZipFile(folder / name, "w") as jar:
            for member in members:
                jar.writestr(member, member)
    checksums = {
        name: hashlib.sha256((folder / name).read_bytes()).hexdigest() for name in contents
    }
    monkeypatch.setattr(corenlp, "_CHECKSUMS", checksums)
    address = serve(partial(SimpleHTTPRequestHandler, directory=folder))
    monkeypatch.setattr(corenlp, "_RELEASE", address)
    monkeypatch.setenv("PATH", str(folder))
    return folder


def test_fetching_needs_no_maven_keeps_two_models_and_happens_once(central, tmp_path):
    fetch(["stanford"])
    models, code = sorted((tmp_path / "cache/corenlp").iterdir())
    assert code.read_bytes() == (central / code.name).read_bytes()
    with zipfile.ZipFile(models) as kept:
        assert kept.namelist() == [corenlp.TAGGER_MODEL, corenlp.PARSER_MODEL]
    for jar in central.iterdir():
        jar.unlink()
    fetch(["stanford"])


def test_a_jar_with_the_wrong_checksum_is_not_kept(central, tmp_path):
    (central / "stanford-corenlp-4.5.10-models.jar").write_text("<html>")
    with pytest.raises(posbench.InputError, match="wrong checksum"):
        fetch(["stanford"])
    kept = [file.name for file in (tmp_path / "cache/corenlp").iterdir()]
    assert kept == ["stanford-corenlp-4.5.10.jar"]


@pytest.mark.parametrize("has_own", [False, True])
def test_a_suite_gets_corenlp_unless_the_user_has_one(central, project, monkeypatch, has_own):
    if has_own:
        monkeypatch.setenv("CORENLP_HOME", str(central))
    fetch([str(project.suite("parser: {use: stanford-pcfg, optional: true}"))])
    assert (posbench.cache_folder() / "corenlp").exists() is not has_own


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
