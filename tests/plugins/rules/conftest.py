import pytest
import yaml

import posbench


class Given(posbench.Tagger):
    """Tags each word from a table, and remembers what it was asked."""

    def __init__(self, table=None):
        self.table, self.seen = table or {}, []

    def tag(self, sentences):
        self.seen += map(list, sentences)
        return [[self.table.get(word, "NN") for word in words] for words in sentences]


@pytest.fixture
def given_tags():
    return Given


@pytest.fixture
def write_pack(tmp_path):
    """Writes a pack, filling in the keys of a rule that a test does not care about."""

    def write(name="pack.yml", **content):
        examples = {"before": "a>b", "corrections": "a/A>B", "grammar": "<a/A>"}
        for stage in content.keys() & examples.keys():
            content[stage] = [
                {"name": f"{name}-{stage}-{n}", "reason": "r", "examples": examples[stage], **rule}
                for n, rule in enumerate(content[stage])
            ]
        (path := tmp_path / name).write_text(yaml.safe_dump(content, sort_keys=False))
        return path

    return write
