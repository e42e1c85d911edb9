import hashlib
import io
import socket
import threading
import time
import zipfile
from dataclasses import replace
from functools import partial
from http.server import SimpleHTTPRequestHandler, ThreadingHTTPServer
from types import SimpleNamespace

import pytest
from requests.adapters import HTTPAdapter

import posbench
from posbench.core import limits
from posbench.corpora import catalog, download
from posbench.corpora.download import RemoteFile, is_on_disk, obtain

CONTENT = b"Hello\tUH\n" * 20_000
CHECKSUM = hashlib.sha256(CONTENT).hexdigest()
GUM_COMMIT = "f8ac9944fae39ae37c4db186304e3c1ab41f77f3"


@pytest.fixture(autouse=True)
def bare_machine(monkeypatch, tmp_path):
    monkeypatch.delenv("POSBENCH_MIRROR", raising=False)
    monkeypatch.setenv("POSBENCH_CACHE", str(tmp_path / "cache"))
    monkeypatch.setenv("no_proxy", "127.0.0.1")
    monkeypatch.setattr(download, "nltk_folders", lambda: [tmp_path / "nltk_data"])


@pytest.fixture(autouse=True)
def waits(monkeypatch):
    """The seconds of each pause, which takes no time."""
    monkeypatch.setattr(time, "sleep", (seconds := []).append)
    return seconds


@pytest.fixture
def server(tmp_path):
    """Each of its `faults` spoils one answer: a status with its Retry-After, or "cut"."""
    folder = tmp_path / "served"
    state = SimpleNamespace(folder=folder, requests=[], ranges=[], faults=[], continues=True)

    class Handler(SimpleHTTPRequestHandler):
        def do_GET(self):
            state.requests.append(self.path)
            state.ranges.append(self.headers["Range"])
            match state.faults.pop(0) if state.faults else None:
                case "cut":
                    self.answer(200, CONTENT[:100_000], {"Content-Length": len(CONTENT)})
                case (status, wait):
                    self.answer(status, b"Busy", {"Retry-After": wait} if wait else {})
                case None if self.headers["Range"] and state.continues:
                    start = int(self.headers["Range"].removeprefix("bytes=").rstrip("-"))
                    self.answer(206, CONTENT[start:], {})
                case None:
                    super().do_GET()

        def answer(self, status, body, headers):
            self.send_response(status)
            for name, value in headers.items():
                self.send_header(name, str(value))
            self.end_headers()
            self.wfile.write(body)

        def log_message(self, *_):
            pass

    (folder / "toy").mkdir(parents=True)
    (folder / "toy/toy.tsv").write_bytes(CONTENT)
    with ThreadingHTTPServer(("127.0.0.1", 0), partial(Handler, directory=folder)) as httpd:
        threading.Thread(target=httpd.serve_forever, args=(0.01,), daemon=True).start()
        state.url = f"http://127.0.0.1:{httpd.server_port}"
        yield state
        httpd.shutdown()


@pytest.fixture
def file(server):
    return RemoteFile("toy/toy.tsv", CHECKSUM, f"{server.url}/toy/toy.tsv")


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
    [("/missing", "answered 404"), ("/toy/", "wrong checksum")],
)
def test_a_failed_download_says_why_and_leaves_nothing(server, file, path, cause):
    with pytest.raises(posbench.InputError, match=cause) as raised:
        obtain(replace(file, url=server.url + path))
    for way in ("posbench fetch toy", "POSBENCH_MIRROR", str(file.cached)):
        assert way in str(raised.value)
    assert not list(file.cached.parent.glob("*"))


def test_a_busy_server_is_asked_again_after_longer_and_longer_pauses(server, file, waits):
    server.faults += [(503, None), (502, None), (429, None), (500, None)]
    assert obtain(file).read_bytes() == CONTENT
    assert waits == [2, 4, 8]


def test_retry_after_is_obeyed_up_to_a_bound_and_a_long_wait_is_said(server, file, waits, capsys):
    server.faults += [(429, 1), (429, 60), (503, 86_400)]
    assert obtain(file).read_bytes() == CONTENT
    assert waits == [1, 60, 120]
    assert [line for line in capsys.readouterr().err.splitlines() if "again" in line] == [
        "The server answered 429. Trying again in 60 s.",
        "The server answered 503. Trying again in 120 s.",
    ]


def test_a_server_that_stays_busy_is_given_up_on(server, file):
    server.faults += [(429, 1)] * 20
    with pytest.raises(posbench.InputError, match="answered 429 Too Many Requests"):
        obtain(file)
    assert len(server.requests) == 6
    assert not list(file.cached.parent.glob("*"))


@pytest.mark.parametrize("continues", [True, False])
def test_a_download_that_was_cut_short_goes_on_from_there(server, file, continues):
    server.faults, server.continues = ["cut", (404, None)], continues
    for cause in ("download from .* failed", "answered 404"):
        with pytest.raises(posbench.InputError, match=cause):
            obtain(file)
        assert not file.cached.exists()
    assert obtain(file).read_bytes() == CONTENT
    assert server.ranges[0] is None
    assert server.ranges[1] == server.ranges[2] not in (None, "bytes=0-")
    assert list(file.cached.parent.glob("*")) == [file.cached]


def test_a_part_that_the_server_cannot_continue_is_dropped(server, file):
    server.faults += ["cut", (416, None)]
    with pytest.raises(posbench.InputError, match="failed"):
        obtain(file)
    assert obtain(file).read_bytes() == CONTENT
    assert server.ranges[-1] is None


@pytest.mark.parametrize(
    ("checksum", "requests"),
    [(CHECKSUM, 1), (f"md5:{hashlib.md5(CONTENT).hexdigest()}", 1), (None, 2)],
)
def test_a_plugin_s_file_is_downloaded_again_only_without_a_checksum(
    server, file, tmp_path, checksum, requests
):
    for _ in range(2):
        path = posbench.download(file.url, str(tmp_path / "new/model"), checksum)
    assert (path.read_bytes(), len(server.requests)) == (CONTENT, requests)


@pytest.fixture
def github(server, mirror, monkeypatch):
    """Sends every request to the loopback server, and packs GUM's archive there with changes."""
    send = HTTPAdapter.send

    def send_to_loopback(adapter, request, **settings):
        request.url = server.url + request.path_url
        return send(adapter, request, **{**settings, "proxies": {}})

    monkeypatch.setattr(HTTPAdapter, "send", send_to_loopback)
    monkeypatch.delenv("POSBENCH_MIRROR", raising=False)
    path = server.folder / f"amir-zeldes/gum/archive/{GUM_COMMIT}.zip"
    path.parent.mkdir(parents=True)

    def pack(changes):
        files = {file.name: file.read_bytes() for file in (mirror / "gum-2016").iterdir()}
        with zipfile.ZipFile(path, "w") as archive:
            for name, content in (files | changes).items():
                if content is not None:
                    archive.writestr(f"gum-{GUM_COMMIT}/dep/{name}", content)
        return path

    return pack


def test_gum_2016_comes_in_one_request_and_only_its_files_are_unpacked(github, server, tmp_path):
    github({"README": b"other", "../../../stray": b"other"})
    posbench.load_corpus("gum-2016:news")
    assert posbench.load_corpus("gum-2016").tokens == 44_079
    assert len(server.requests) == 1
    unpacked = [path for path in (tmp_path / "cache").rglob("*") if path.is_file()]
    assert [path.parent.name for path in unpacked] == ["gum-2016"] * 54


@pytest.mark.parametrize(
    ("content", "cause"), [(b"changed", "has the wrong checksum"), (None, "cannot unpack")]
)
def test_each_member_of_the_archive_is_checked(github, tmp_path, content, cause):
    github({"GUM_news_nasa.conll10": content})
    with pytest.raises(posbench.InputError, match=cause) as raised:
        posbench.load_corpus("gum-2016")
    assert "GUM_news_nasa" in str(raised.value)
    assert not list(tmp_path.rglob("GUM_news_nasa*"))


def test_an_archive_that_is_too_large_or_no_archive_is_refused(github, monkeypatch):
    archive = github({})
    monkeypatch.setattr(limits, "UNPACKED_BYTES", 100_000)
    with pytest.raises(posbench.InputError, match="more than the limit of 100,000 bytes"):
        posbench.load_corpus("gum-2016")
    archive.write_text("<html>Sign in</html>")
    with pytest.raises(posbench.InputError, match=r"cannot unpack gum-2016\.zip"):
        posbench.load_corpus("gum-2016")


def test_a_mirror_needs_no_archive_and_files_that_arrived_are_kept(server, mirror, monkeypatch):
    (server.folder / "gum-2016").symlink_to(mirror / "gum-2016")
    monkeypatch.setenv("POSBENCH_MIRROR", server.url)
    server.faults += [None] * 10 + [(404, None)]
    with pytest.raises(posbench.InputError, match="answered 404"):
        posbench.load_corpus("gum-2016")
    assert posbench.load_corpus("gum-2016").tokens == 44_079
    assert len(server.requests) == 54 + 1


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
