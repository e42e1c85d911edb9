import io
import tarfile
import threading
from functools import partial
from http.server import SimpleHTTPRequestHandler, ThreadingHTTPServer

import pytest

import posbench
from posbench import InputError, load_corpus
from posbench.core import limits
from posbench.corpora import catalog

README = """# Summary
License: not this one
=== Machine-readable metadata (DO NOT REMOVE!) ===
License: CC BY-SA 4.0
Contributors: Doe, Jo; Roe, Al
"""


def conllu(*words):
    return "".join(f"1\t{word}\t_\tNOUN\tN\t_\t0\troot\t_\t_\n\n" for word in words)


FILES = {
    "README.md": README,
    "xx-ud-train-a.conllu": conllu("one"),
    "xx-ud-train-b.conllu": conllu("two"),
    "xx-ud-test.conllu": conllu("three"),
    "xx-ud-test.txt": "three\n",
    "not-to-release/xx-ud-train.conllu": conllu("draft"),
}


@pytest.fixture
def publish(tmp_path, monkeypatch):
    """Puts a treebank's archive in an empty mirror."""
    (folder := tmp_path / "mirror" / "ud").mkdir(parents=True)
    monkeypatch.setenv("POSBENCH_MIRROR", str(folder.parent))
    monkeypatch.setenv("POSBENCH_CACHE", str(tmp_path / "cache"))
    monkeypatch.chdir(tmp_path)

    def pack(files=FILES, release="2.16", links=()):
        with tarfile.open(path := folder / f"UD_Old_Toy-Box-r{release}.tar.gz", "w:gz") as archive:
            for name, text in files.items():
                member = tarfile.TarInfo(f"UD_Old_Toy-Box-r{release}/{name}")
                member.size = len(text.encode())
                archive.addfile(member, io.BytesIO(text.encode()))
            for name, target in links:
                member = tarfile.TarInfo(f"UD_Old_Toy-Box-r{release}/{name}")
                member.type, member.linkname = tarfile.SYMTYPE, str(target)
                archive.addfile(member)
        return path

    return pack


def write(folder, files):
    for name, text in files.items():
        (folder / name).parent.mkdir(parents=True, exist_ok=True)
        (folder / name).write_text(text)


def test_a_name_gives_its_splits_and_what_the_readme_says(publish):
    publish()
    train = load_corpus("UD_Old_Toy-Box:train", layers=["upos", "xpos"])
    assert (train.words, list(train.layers)) == ([["one"], ["two"]], ["upos", "xpos"])
    assert (train.catalog, train.release) == ("UD_Old_Toy-Box@2.16:train", "2.16")
    assert (train.language, train.licence) == ("Old Toy", "CC BY-SA 4.0")
    assert train.credit == "UD_Old_Toy-Box (Doe, Jo; Roe, Al); CC BY-SA 4.0"
    assert sorted(load_corpus("UD_Old_Toy-Box").words) == [["one"], ["three"], ["two"]]


def test_releases_are_kept_apart(publish):
    publish()
    publish({"xx-ud-test.conllu": conllu("older")}, "2.8")
    assert load_corpus("UD_Old_Toy-Box@2.8:test").words == [["older"]]
    assert load_corpus("UD_Old_Toy-Box:test").words == [["three"]]


@pytest.mark.parametrize(
    ("name", "message"),
    [
        ("UD_Old_Toy-Box:dev", "has no split 'dev'. It has train, test"),
        ("UD_Old_Toy-Box:tset", "Did you mean 'test'"),
        ("UD_Old_Toy-Bx:test", "Did you mean 'UD_Old_Toy-Box'"),
        ("ud_old_toy-box", "Did you mean 'UD_Old_Toy-Box'"),
        ("UD_Old_Toy-Box@latest", "names no release"),
        ("UD_Old_Toy-Box@2.1", "UD_Old_Toy-Box/archive/refs/tags/r2.1.tar.gz"),
    ],
)
def test_a_wrong_name_is_explained(publish, name, message):
    publish()
    with pytest.raises(InputError, match=message):
        load_corpus(name)


def test_a_folder_of_that_name_wins(publish, tmp_path):
    publish()
    write(tmp_path / "UD_Old_Toy-Box", FILES | {"xx-ud-test.conllu": conllu("mine")})
    test = load_corpus("UD_Old_Toy-Box:test")
    assert (test.words, test.catalog, test.licence) == ([["mine"]], None, "CC BY-SA 4.0")
    assert sorted(load_corpus("UD_Old_Toy-Box").words) == [["mine"], ["one"], ["two"]]
    assert load_corpus("UD_Old_Toy-Box@2.16:test").words == [["three"]]


def test_the_unpacked_copy_follows_the_archive(publish, tmp_path):
    publish()
    load_corpus("UD_Old_Toy-Box")
    [unpacked] = (tmp_path / "cache").rglob("xx-ud-test.conllu")
    unpacked.write_text(conllu("damaged"))
    assert load_corpus("UD_Old_Toy-Box:test").words == [["three"]]
    publish({"xx-ud-test.conllu": conllu("newer")})
    assert load_corpus("UD_Old_Toy-Box").words == [["newer"]]


def test_only_plain_files_at_the_top_are_unpacked(publish, tmp_path):
    write(tmp_path, {"private.conllu": conllu("private")})
    links = [("xx-ud-dev.conllu", tmp_path / "private.conllu")]
    publish(FILES | {"../../outside.conllu": conllu("outside")}, links=links)
    assert len(load_corpus("UD_Old_Toy-Box")) == 3
    assert not list(tmp_path.rglob("outside.conllu"))


def test_an_archive_that_is_cut_short_or_too_large_leaves_nothing(publish, tmp_path, monkeypatch):
    archive = publish()
    archive.write_bytes(archive.read_bytes()[:-6])
    with pytest.raises(InputError, match="cannot unpack"):
        load_corpus("UD_Old_Toy-Box")
    publish()
    monkeypatch.setattr(limits, "UNPACKED_BYTES", 2000)
    with pytest.raises(InputError, match="more than the limit of 2,000 bytes"):
        load_corpus("UD_Old_Toy-Box")
    assert not list((tmp_path / "cache").rglob("*conllu*"))


def test_one_download_serves_every_split_and_a_bad_one_is_not_kept(publish, tmp_path, monkeypatch):
    publish().write_text("<html>Sign in</html>")
    handler = partial(SimpleHTTPRequestHandler, directory=tmp_path / "mirror")
    with ThreadingHTTPServer(("127.0.0.1", 0), handler) as server:
        threading.Thread(target=server.serve_forever, daemon=True).start()
        monkeypatch.setenv("no_proxy", "127.0.0.1")
        monkeypatch.setenv("POSBENCH_MIRROR", f"http://127.0.0.1:{server.server_port}")
        try:
            with pytest.raises(InputError, match="download it anew"):
                load_corpus("UD_Old_Toy-Box:test")
            archive = publish()
            assert load_corpus("UD_Old_Toy-Box:test").words == [["three"]]
            archive.unlink()
            assert len(load_corpus("UD_Old_Toy-Box:train")) == 2
        finally:
            server.shutdown()


def test_fetch_and_score_take_a_name(publish, cli, tmp_path):
    publish()
    assert "UD_Old_Toy-Box-r2.16" in cli("fetch", "UD_Old_Toy-Box").stdout
    write(tmp_path, {"theirs.conllu": conllu("three")})
    [gold] = posbench.score("UD_Old_Toy-Box:test", "theirs.conllu").corpora
    assert (gold.source, gold.release) == ("UD_Old_Toy-Box@2.16:test", "2.16")


def test_xpos_may_have_more_tags_than_other_layers(tmp_path, monkeypatch):
    monkeypatch.setattr(limits, "DISTINCT_TAGS", 3)
    rows = (conllu("word").replace("\tN\t", f"\tN{number}\t") for number in range(5))
    write(tmp_path, {"rich.conllu": "".join(rows)})
    assert len(load_corpus(tmp_path / "rich.conllu", layers=["xpos"]).tags) == 5


def test_overlap_goes_by_treebank_and_split_in_any_release():
    assert catalog.overlaps("UD_Tamil-TTB@2.8", "UD_Tamil-TTB@2.16:test")
    assert catalog.overlaps("UD_English-EWT:test", "ewt")
    assert catalog.overlaps("UD_English-GUM:train", "gum-2016:news")
    assert not catalog.overlaps("UD_Tamil-TTB:train", "UD_Tamil-TTB@2.16:test")
    assert not catalog.overlaps("UD_Tamil-MWTT", "UD_Tamil-TTB")


def test_a_real_treebank_has_its_published_size(mirror):
    sizes = [load_corpus(f"UD_Tamil-TTB:{split}").tokens for split in catalog.SPLITS]
    assert sizes == [6_329, 1_263, 1_989]
