"""Getting a catalog file: from the mirror, the cache, an NLTK data folder or its address."""

import hashlib
import os
import sys
import tempfile
import zipfile
import zlib
from collections.abc import Mapping
from dataclasses import dataclass
from fnmatch import fnmatchcase
from functools import cache
from pathlib import Path, PurePosixPath

from posbench.core.errors import InputError
from posbench.core.files import cache_folder
from posbench.corpora.unpack import unpack


@dataclass(frozen=True)
class Archive:
    """A zip file that has all of a corpus's files, and so saves a request for each."""

    url: str
    folder: str
    """Where they lie in it."""


@dataclass(frozen=True)
class RemoteFile:
    name: str
    """Its path in a mirror."""
    checksum: str | None
    """None for an archive that its host packs anew, whose bytes may change."""
    url: str
    members: str | None = None
    """For a zip archive, a pattern for the files to read."""
    members_checksum: str | None = None
    archive: Archive | None = None
    fetched_as: str = ""
    """Its corpus's name, where its folder has another."""

    @property
    def corpus(self) -> str:
        return self.fetched_as or self.name.partition("/")[0]

    @property
    def cached(self) -> Path:
        return cache_folder() / "corpora" / self.name


@cache
def registered_files() -> list[list[str]]:
    """Each file's name, SHA-256 and address."""
    registry = Path(__file__).with_name("registry.txt").read_text(encoding="utf-8")
    return [line.split() for line in registry.splitlines()]


def is_on_disk(file: RemoteFile) -> bool:
    try:
        return _find(file) is not None
    except InputError:
        return False


def names_on_disk(folder: str) -> list[str]:
    """The files in this folder of the mirror and of the cache."""
    roots = filter(None, [_mirror_folder(), cache_folder() / "corpora"])
    return sorted({path.name for root in roots for path in root.glob(f"{folder}/*")})


def obtain(file: RemoteFile) -> Path:
    """A checked copy. For an archive that NLTK has unzipped, the folder that it lies in."""
    return _find(file) or _download(file)


def read_members(path: Path, pattern: str) -> dict[str, bytes]:
    """The matching files of a zip archive or a folder, in the order of their names."""
    if path.is_dir():
        files = sorted(path.glob(pattern))
        return {file.relative_to(path).as_posix(): file.read_bytes() for file in files}
    with zipfile.ZipFile(path) as archive:
        names = sorted(name for name in archive.namelist() if fnmatchcase(name, pattern))
        return {name: archive.read(name) for name in names}


def members_checksum(members: Mapping[str, bytes]) -> str:
    checksum = hashlib.sha256()
    for name, content in members.items():
        checksum.update(f"{name} {len(content)}\n".encode() + content)
    return checksum.hexdigest()


def _mirror() -> str:
    return os.environ.get("POSBENCH_MIRROR", "")


def _is_url(mirror: str) -> bool:
    return mirror.lower().startswith(("http://", "https://"))


def _mirror_folder() -> Path | None:
    if not _mirror() or _is_url(_mirror()):
        return None
    return Path(_mirror().removeprefix("file://")).expanduser().absolute()


def _find(file: RemoteFile) -> Path | None:
    if (folder := _mirror_folder()) and (mirrored := folder / file.name).is_file():
        if not _is_intact(mirrored, file):
            raise InputError(f"its checksum is wrong. Replace it with {file.url}", mirrored)
        return mirrored
    if file.cached.is_file() and _is_intact(file.cached, file):
        return file.cached
    return _find_in_nltk_data(file)


def _is_intact(path: Path, file: RemoteFile) -> bool:
    if file.checksum is None:
        return True
    with path.open("rb") as stream:
        return hashlib.file_digest(stream, "sha256").hexdigest() == file.checksum


def nltk_folders() -> list[Path]:
    """Where `nltk.data.path` looks. Importing NLTK to ask would take longer than reading."""
    chosen = [folder for folder in os.environ.get("NLTK_DATA", "").split(os.pathsep) if folder]
    parents = ["~", sys.prefix, f"{sys.prefix}/share", f"{sys.prefix}/lib"]
    if os.name == "nt":
        parents += [os.environ.get("APPDATA", "C:/"), "C:/", "D:/", "E:/"]
    else:
        parents += ["/usr/share", "/usr/local/share", "/usr/lib", "/usr/local/lib"]
    folders = [*chosen, *(f"{parent}/nltk_data" for parent in parents)]
    return [Path(os.path.expanduser(folder)) for folder in folders]  # noqa: PTH111


def _find_in_nltk_data(file: RemoteFile) -> Path | None:
    if file.members is None:
        return None
    for folder in (root / "corpora" for root in nltk_folders()):
        for place in (folder / PurePosixPath(file.name).name, folder):
            try:
                if members_checksum(read_members(place, file.members)) == file.members_checksum:
                    return place
            except (OSError, zipfile.BadZipFile, zlib.error):
                continue
    return None


def _download(file: RemoteFile) -> Path:
    # A mirror takes the place of the public address, so that setting one keeps posbench offline.
    if folder := _mirror_folder():
        cause = f"POSBENCH_MIRROR is {folder}, which does not have it"
        raise _unavailable(file, f"cannot get {file.name}: {cause}")
    from posbench.corpora.transfer import download

    try:
        if _mirror():
            return download(f"{_mirror().rstrip('/')}/{file.name}", file.cached, file.checksum)
        if file.archive is None:
            return download(file.url, file.cached, file.checksum)
        checksums = {
            RemoteFile(name, checksum, url).cached: checksum
            for name, checksum, url in registered_files()
            if name.startswith(f"{file.corpus}/")
        }
        with tempfile.TemporaryDirectory() as scratch:
            archive = download(file.archive.url, Path(scratch, f"{file.corpus}.zip"))
            unpack(archive, file.archive.folder, checksums)
        return file.cached
    except InputError as error:
        raise _unavailable(file, str(error)) from None


def _unavailable(file: RemoteFile, problem: str) -> InputError:
    ways = [
        f"run `posbench fetch {file.corpus}` with a network connection and no POSBENCH_MIRROR",
        f"set POSBENCH_MIRROR to a folder or URL that has {file.name}",
        f"save {file.url} as {file.cached}",
    ]
    if file.members:
        ways.append(f"run `python -m nltk.downloader {PurePosixPath(file.name).stem}`")
    listed = "".join(f"\n  - {way}" for way in ways)
    return InputError(f"{problem}. Do one of these:{listed}")
