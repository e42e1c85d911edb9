import hashlib
import io
import socket
import threading
import zipfile
from dataclasses import replace
from functools import partial
from http.server import SimpleHTTPRequestHandler, ThreadingHTTPServer
from types import SimpleNamespace

import pytest

import posbench
from posbench.corpora import catalog, download
from posbench.corpora.download import RemoteFile, is_on_disk, obtain

CONTENT = b"Hello\tUH\n" * 20_000


@pytest.fixture(autouse=True)
def bare_machine(monkeypatch, tmp_path):
    monkeypatch.delenv("POSBENCH_MIRROR", raising=False)
    monkeypatch.setenv("POSBENCH_CACHE", str(tmp_path / "cache"))
    monkeypatch.setenv("no_proxy", "127.0.0.1")
    monkeypatch.setattr(download, "nltk_folders", lambda: [tmp_path / "nltk_data"])


@pytest.fixture
def server(tmp_path):
    requests = []

    class Handler(SimpleHTTPRequestHandler):
        def do_GET(self):
            requests.append(self.path)
            if self.path != "/cut-short":
                return super().do_GET()
            self.send_response(200)
            self.send_header("Content-Length", str(len(CONTENT)))
            self.end_headers()
            return self.wfile.write(CONTENT[:100])

        def log_message(self, *_):
            pass

    folder = tmp_path / "served"
    (folder / "toy").mkdir(parents=True)
    (folder / "toy/toy.tsv").write_bytes(CONTENT)
    with ThreadingHTTPServer(("127.0.0.1", 0), partial(Handler, directory=folder)) as httpd:
        threading.Thread(target=httpd.serve_forever, args=(0.01,), daemon=True).start()
        url = f"http://127.0.0.1:{httpd.server_port}"
        yield SimpleNamespace(url=url, folder=folder, requests=requests)
        httpd.shutdown()


@pytest.fixture
def file(server):
    return RemoteFile(
        "toy/toy.tsv", hashlib.sha256(CONTENT).hexdigest(), f"{server.url}/toy/toy.tsv"
    )


def test_a_file_is_downloaded_once_with_a_progress_bar(server, file, capsys):
    assert not is_on_disk(file)
    assert obtain(file).read_bytes() == obtain(file).read_bytes() == CONTENT
    assert is_on_disk(file)
    assert server.requests == ["/toy/toy.tsv"]
    printed = capsys.readouterr()
    assert "180.0/180.0 kB" in printed.err
    assert not printed.out


def test_a_damaged_copy_in_the_cache_is_replaced(file):
    obtain(file).write_bytes(CONTENT[:50])
    assert not is_on_disk(file)
    assert obtain(file).read_bytes() == CONTENT


@pytest.mark.parametrize(
    ("path", "cause"),
    [
        ("/missing", "answered 404"),
        ("/toy/", "wrong checksum"),
        ("/cut-short", "download from .* failed"),
    ],
)
def test_a_failed_download_says_why_and_leaves_nothing(server, file, path, cause):
    with pytest.raises(posbench.InputError, match=cause) as raised:
        obtain(replace(file, url=server.url + path))
    for way in ("posbench fetch toy", "POSBENCH_MIRROR", str(file.cached)):
        assert way in str(raised.value)
    assert not list(file.cached.parent.glob("*"))


def test_a_mirror_that_is_down_is_named_without_its_password(file, monkeypatch):
    with socket.socket() as silent:
        silent.bind(("127.0.0.1", 0))
        port = silent.getsockname()[1]
        monkeypatch.setenv("POSBENCH_MIRROR", f"http://me:hunter2@127.0.0.1:{port}")
        with pytest.raises(
            posbench.InputError, match=rf"from 127\.0\.0\.1:{port} failed"
        ) as raised:
            obtain(file)
    assert "hunter2" not in str(raised.value)


def test_a_mirror_url_takes_the_place_of_the_address(server, file, monkeypatch):
    monkeypatch.setenv("POSBENCH_MIRROR", f"{server.url}/")
    assert obtain(replace(file, url=f"{server.url}/upstream")).read_bytes() == CONTENT
    assert server.requests == ["/toy/toy.tsv"]


def test_a_mirror_folder_is_read_in_place_and_checked(server, file, monkeypatch):
    monkeypatch.setenv("POSBENCH_MIRROR", str(server.folder))
    mirrored = server.folder / file.name
    assert obtain(file) == mirrored
    mirrored.write_bytes(b"changed")
    with pytest.raises(posbench.InputError, match="checksum is wrong"):
        obtain(file)
    mirrored.unlink()
    with pytest.raises(posbench.InputError, match="does not have it"):
        obtain(file)
    assert not server.requests


def test_a_catalog_corpus_comes_over_http(server, mirror_bytes, monkeypatch):
    (server.folder / "ritter").mkdir()
    (server.folder / "ritter/pos.txt").write_bytes(mirror_bytes("ritter/pos.txt"))
    monkeypatch.setenv("POSBENCH_MIRROR", server.url)
    assert not catalog.is_at_hand("ritter:test")
    assert len(posbench.load_corpus("ritter:test")) == 637
    assert catalog.is_at_hand("ritter:test")


@pytest.fixture
def mirror_bytes(mirror):
    return lambda name: (mirror / name).read_bytes()


@pytest.mark.parametrize("zipped", [True, False])
def test_nltk_s_copy_is_used_if_it_is_the_same(mirror_bytes, tmp_path, monkeypatch, zipped):
    monkeypatch.setenv("POSBENCH_MIRROR", str(tmp_path))
    folder = tmp_path / "nltk_data/corpora"
    folder.mkdir(parents=True)
    archive = mirror_bytes("switchboard/switchboard.zip")
    if zipped:
        (copy := folder / "switchboard.zip").write_bytes(archive)
    else:
        zipfile.ZipFile(io.BytesIO(archive)).extractall(folder)
        copy = folder / "switchboard/tagged"
    assert posbench.load_corpus("switchboard").tokens == 82_792
    copy.write_bytes(copy.read_bytes()[:-2_000])
    with pytest.raises(posbench.InputError, match=r"nltk\.downloader switchboard"):
        posbench.load_corpus("switchboard")


def test_the_nltk_folders_are_nltk_s_own(monkeypatch):
    import nltk.data

    monkeypatch.undo()
    assert list(map(str, download.nltk_folders())) == nltk.data.path


def test_every_address_is_pinned_to_a_commit():
    files = [
        file for entry in catalog.entries().values() for file in catalog.Reference(entry).files
    ]
    assert len(files) == len(download.registered_files())
    for file in files:
        assert file.url.startswith("https://")
        assert len(file.url.split("/")[5]) == 40
