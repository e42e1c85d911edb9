"""Taking pinned files out of a zip archive that has no stable checksum of its own."""

import hashlib
import zipfile
import zlib
from collections.abc import Mapping
from pathlib import Path

from posbench.core import limits
from posbench.core.errors import InputError
from posbench.core.files import replacing


def unpack(archive: Path, folder: str, checksums: Mapping[Path, str]) -> None:
    """Write each path from the file of its name in the archive's `folder`, if the SHA-256 fits.

    The archive's own names decide no path, and no other member is read.
    """
    try:
        with zipfile.ZipFile(archive) as source:
            members = {path: source.getinfo(f"{folder}/{path.name}") for path in checksums}
            if sum(member.file_size for member in members.values()) > limits.UNPACKED_BYTES:
                raise InputError(
                    f"{archive.name} unpacks to more than the limit of "
                    f"{limits.UNPACKED_BYTES:,} bytes"
                )
            for path, member in members.items():
                with source.open(member) as stream:
                    content = stream.read(member.file_size)
                if hashlib.sha256(content).hexdigest() != checksums[path]:
                    raise InputError(f"{path.name} in {archive.name} has the wrong checksum")
                with replacing(path) as draft:
                    draft.write_bytes(content)
    except (KeyError, EOFError, RuntimeError, zipfile.BadZipFile, zlib.error) as error:
        raise InputError(f"cannot unpack {archive.name}: {error}") from None
