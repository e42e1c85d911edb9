import pytest

import posbench


@pytest.fixture
def read(tmp_path):
    """Saves text or bytes as a file, and loads it as it is spelt."""

    def call(content, name="corpus.txt", **options):
        path = tmp_path / name
        path.write_bytes(content if isinstance(content, bytes) else content.encode())
        return posbench.load_corpus(path, normalise=False, **options)

    return call
