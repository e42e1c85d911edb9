import threading
from contextlib import ExitStack
from http.server import ThreadingHTTPServer

import pytest

import posbench


@pytest.fixture
def serve(monkeypatch):
    """Starts a loopback server with a handler, and gives its address."""
    monkeypatch.setenv("no_proxy", "127.0.0.1")
    with ExitStack() as cleanup:

        def start(handler):
            server = cleanup.enter_context(ThreadingHTTPServer(("127.0.0.1", 0), handler))
            threading.Thread(target=server.serve_forever, args=(0.01,), daemon=True).start()
            cleanup.callback(server.shutdown)
            return f"http://127.0.0.1:{server.server_port}"

        yield start


TREEBANK = [
    "Hunde NOUN NN Case=Nom|Number=Plur; bellen VERB VVFIN Number=Plur; . PUNCT $. _",
    "Er PRON PPER Case=Nom|Number=Sing; bellt VERB VVFIN Number=Sing; laut ADV _ _; . PUNCT $. _",
]


@pytest.fixture(scope="session")
def tiny_treebank(tmp_path_factory):
    """A file of two sentences, ten times over, with all three layers."""
    lines = []
    for sentence in TREEBANK * 10:
        for number, word in enumerate(sentence.split("; "), 1):
            form, *tags = word.split()
            head = ("0", "root") if number == 1 else ("1", "dep")
            lines.append("\t".join((str(number), form, "_", *tags, *head, "_", "_")))
        lines.append("")
    (file := tmp_path_factory.mktemp("tiny") / "tiny.conllu").write_text("\n".join(lines) + "\n")
    return file


@pytest.fixture
def layers_of(tiny_treebank):
    """What a tagger gives for the tiny treebank in one pass, and what is right, by layer."""

    def both(tagger, *names):
        corpus = posbench.load_corpus(tiny_treebank, layers=names)
        tagger.wanted_layers = names
        tagger.fit([corpus])
        first = tagger.annotate(corpus.words)
        found = {names[0]: first.tags} | {name: of.tags for name, of in first.layers.items()}
        return found, {name: [list(each.tags) for each in corpus.on(name)] for name in names}

    return both
