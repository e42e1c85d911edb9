from itertools import chain

import pytest
from hypothesis import given
from hypothesis import strategies as st

import posbench
from posbench.core.layer import Layer
from posbench.engine.store import Store
from posbench.engine.tasks import Cost, Tagged
from posbench.taggers.tagging import as_layers, chunks

PAID = """
class Paid(posbench.Tagger):
    cacheable = True

    def annotate(self, sentences, allowed=None):
        if ["w900"] in sentences and "OUTAGE" in os.environ:
            raise posbench.TaggerError(kind="the server is down")
        note(len(sentences))
        trace = [posbench.Change(n, 0, "fix", "VB", "NN") for n in range(len(sentences))]
        return posbench.Tagging([["NN"] for _ in sentences], trace)
"""


@given(st.integers(0, 100_000), st.booleans())
def test_chunks_cover_every_sentence_once_and_stay_few(size, is_worth_resuming):
    parts = chunks(size, is_worth_resuming)
    assert list(chain.from_iterable(range(size)[part] for part in parts)) == list(range(size))
    assert len(parts) <= 6 + size // 8192


def test_a_run_that_failed_half_way_pays_for_no_chunk_twice(project, monkeypatch):
    project.write(
        "long.conllu",
        "".join(
            f"1\tw{n}\t_\t_\t{'NN' if n % 4 else 'VB'}\t_\t_\t_\t_\t_\n\n" for n in range(1000)
        ),
    )
    project.plugin(PAID)
    suite = project.suite("paid: ", "kind: cross-domain, test: long")
    monkeypatch.setenv("OUTAGE", "1")
    assert [each.message for each in posbench.run(suite).failures] == ["the server is down"]
    assert project.notes() == ["1", "256"]
    monkeypatch.delenv("OUTAGE")
    report = posbench.run(suite)
    assert project.notes() == ["1", "744"]
    assert report.results[0].value == 0.75
    [rule] = report.cells[0].rules
    assert (rule.fired, rule.fixed, rule.broke) == (1000, 750, 250)


def test_confidences_survive_the_cache_and_must_fit_the_tokens(tmp_path):
    words, store = [["a", "b"], ["c"]], Store(tmp_path, tmp_path)
    tagging = posbench.Tagging([["X", "Y"], ["X"]], confidences=[[0.5, 1], [0.25]])
    layers = as_layers(tagging, (), words, slice(0, 2))
    store.write("key", Tagged(layers, [Cost(None, 0, 0, False, None, "")]))
    [layer] = store.read_whole(["key", "key"]).layers
    assert layer.confidences([2, 1, 3]) == [[0.5, 1], [0.25], [0.5, 1, 0.25]]
    assert Layer.joined([layer]).tags == {"X", "Y"}
    with pytest.raises(posbench.TaggerError, match="confidences"):
        as_layers(
            posbench.Tagging(tagging.tags, confidences=[[0.5], [1, 1]]), (), words, slice(0, 2)
        )
