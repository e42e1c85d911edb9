"""Taking files out of an archive that has no stable checksum of its own."""

import gzip
import hashlib
import re
import shutil
import tarfile
import zipfile
import zlib
from collections.abc import Mapping
from contextlib import ExitStack, suppress
from pathlib import Path

from posbench.core import limits
from posbench.core.errors import InputError
from posbench.core.files import content_digest, files_under, replacing

_OF_A_TREEBANK = re.compile(
    r"(?:\./)?[\w-][\w.-]*/(\w[\w.-]*\.conllu|(?:README|LICENSE)(?:\.\w+)?)", re.ASCII
)
_MOST_PADDING = 1 << 20


def unpack(archive: Path, folder: str, checksums: Mapping[Path, str]) -> None:
    """Write each path from the file of its name in the archive's `folder`, if the SHA-256 fits.

    The archive's own names decide no path, and no other member is read.
    """
    try:
        with zipfile.ZipFile(archive) as source:
            members = {path: source.getinfo(f"{folder}/{path.name}") for path in checksums}
            _require_within_limit(archive, sum(member.file_size for member in members.values()))
            for path, member in members.items():
                with source.open(member) as stream:
                    content = stream.read(member.file_size)
                if hashlib.sha256(content).hexdigest() != checksums[path]:
                    raise InputError(f"{path.name} in {archive.name} has the wrong checksum")
                with replacing(path) as draft:
                    draft.write_bytes(content)
    except (KeyError, EOFError, RuntimeError, zipfile.BadZipFile, zlib.error) as error:
        raise InputError(f"cannot unpack {archive.name}: {error}") from None


def unpack_treebank(archive: Path, folder: Path) -> None:
    """Make `folder` hold the CoNLL-U files, README and licence at the top of a gzipped tar.

    Links and subfolders are left out, so that no member can be written anywhere else.
    """
    stamp, packed = folder / ".unpacked", content_digest(archive)
    with suppress(OSError):
        if stamp.read_bytes() == f"{packed} {content_digest(folder)}".encode():
            return
    size, written = 0, set()
    try:
        with ExitStack() as drafts, gzip.open(archive) as stream:
            for member in (source := drafts.enter_context(tarfile.open(None, "r|", stream))):
                _require_within_limit(archive, size := size + tarfile.BLOCKSIZE + member.size)
                found = member.isfile() and _OF_A_TREEBANK.fullmatch(member.name)
                if found and (content := source.extractfile(member)):
                    written.add(path := folder / found[1])
                    with drafts.enter_context(replacing(path)).open("wb") as draft:
                        shutil.copyfileobj(content, draft)
            # gzip checks its own checksum only at the very end.
            stream.read(_MOST_PADDING)
            if not any(path.suffix == ".conllu" for path in written):
                raise InputError(f"{archive.name} has no CoNLL-U file")
    except (EOFError, gzip.BadGzipFile, tarfile.TarError, zlib.error) as error:
        raise InputError(f"cannot unpack {archive.name}: {error}") from None
    for stale in set(files_under(folder)) - written:
        stale.unlink(missing_ok=True)
    with replacing(stamp) as path:
        path.write_bytes(f"{packed} {content_digest(folder)}".encode())


def _require_within_limit(archive: Path, size: int) -> None:
    if size > limits.UNPACKED_BYTES:
        raise InputError(
            f"{archive.name} unpacks to more than the limit of {limits.UNPACKED_BYTES:,} bytes"
        )
