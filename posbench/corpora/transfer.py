"""Downloading one file over HTTP."""

import hashlib
import math
import os
import sys
from contextlib import suppress
from http import HTTPStatus
from pathlib import Path
from typing import TYPE_CHECKING
from urllib.parse import urlsplit

import requests
from requests.adapters import HTTPAdapter
from rich.console import Console
from rich.progress import BarColumn, DownloadColumn, Progress, TextColumn, TransferSpeedColumn
from urllib3.util import Retry

from posbench.core.errors import InputError
from posbench.core.files import replacing

if TYPE_CHECKING:
    from urllib3 import BaseHTTPResponse

_SECONDS_TO_CONNECT, _SECONDS_TO_READ = 5, 30
_SECONDS_WORTH_SAYING = 4
_CHUNK_BYTES = 1 << 16


class _AnnouncedRetry(Retry):
    def sleep(self, response: "BaseHTTPResponse | None" = None) -> None:
        seconds = (response and self.get_retry_after(response)) or self.get_backoff_time()
        if seconds >= _SECONDS_WORTH_SAYING:
            cause = f"answered {response.status}" if response else "did not answer"
            print(f"The server {cause}. Trying again in {math.ceil(seconds)} s.", file=sys.stderr)
        super().sleep(response)


_RETRY = _AnnouncedRetry(
    total=5,
    # A machine with no network, or a bad certificate, should be told so soon.
    connect=2,
    read=2,
    other=0,
    status_forcelist=(408, 429, 500, 502, 503, 504),
    backoff_factor=1,
    retry_after_max=120,
    raise_on_status=False,
)


def download(url: str, path: str | os.PathLike[str], checksum: str | None = None) -> Path:
    """Save `url` as `path`, whole or not at all. A failure is an `InputError`.

    `checksum` is a SHA-256, or a digest after its algorithm, as in `md5:…`. With one, a file that
    is already right is not downloaded again, and a download that was cut short is continued.
    """
    path = Path(path)
    if checksum and path.is_file() and _matches(path, checksum):
        return path
    # Without the password that a mirror's address may hold.
    host = urlsplit(url).netloc.rpartition("@")[2]
    try:
        with replacing(path) as draft:
            if checksum is None:
                _receive(url, draft, path.name)
            else:
                _resume(url, draft, path)
                if not _matches(draft, checksum):
                    cause = f"what {host} sent has the wrong checksum"
                    raise InputError(f"cannot get {path.name}: {cause}")
    except OSError as error:
        raise InputError(f"cannot get {path.name}: {_cause(error, host)}") from None
    return path


def _resume(url: str, draft: Path, path: Path) -> None:
    """Go on from an earlier attempt's bytes, and leave these for the next if this one fails."""
    unfinished = path.with_name(f".{path.name}.part")
    # Renaming claims them, so two processes never append to one file.
    with suppress(FileNotFoundError):
        unfinished.replace(draft)
    try:
        _receive(url, draft, path.name)
    except BaseException:
        with suppress(FileNotFoundError):
            draft.replace(unfinished)
        raise


def _receive(url: str, draft: Path, name: str) -> None:
    held = draft.stat().st_size if draft.exists() else 0
    headers = {"Range": f"bytes={held}-", "Accept-Encoding": "identity"} if held else {}
    timeout = _SECONDS_TO_CONNECT, _SECONDS_TO_READ
    with requests.Session() as session:
        for scheme in ("http://", "https://"):
            session.mount(scheme, HTTPAdapter(max_retries=_RETRY))
        with session.get(url, headers=headers, stream=True, timeout=timeout) as response:
            if held and response.status_code == HTTPStatus.REQUESTED_RANGE_NOT_SATISFIABLE:
                draft.unlink()
                return _receive(url, draft, name)
            response.raise_for_status()
            return _write_body(response, draft, name)


def _write_body(response: requests.Response, draft: Path, name: str) -> None:
    mode = "ab" if response.status_code == HTTPStatus.PARTIAL_CONTENT else "wb"
    columns = TextColumn("{task.description}", markup=False), BarColumn(), DownloadColumn()
    bar = Progress(*columns, TransferSpeedColumn(), console=Console(stderr=True))
    task = bar.add_task(name, total=response.raw.length_remaining)
    with bar, draft.open(mode) as stream:
        for chunk in response.iter_content(_CHUNK_BYTES):
            stream.write(chunk)
            # The total counts bytes as they are sent, which may be compressed.
            bar.update(task, completed=response.raw.tell() or stream.tell())


def _matches(path: Path, checksum: str) -> bool:
    algorithm, _, expected = checksum.lower().rpartition(":")
    with path.open("rb") as stream:
        return hashlib.file_digest(stream, algorithm or "sha256").hexdigest() == expected


def _cause(error: OSError, host: str) -> str:
    if isinstance(error, requests.HTTPError) and error.response is not None:
        return f"{host} answered {error.response.status_code} {error.response.reason}"
    if isinstance(error, requests.RequestException):
        return f"the download from {host} failed ({type(error).__name__})"
    return str(error)
