import os
import subprocess
import sys
import tarfile
import textwrap
from pathlib import Path

import pytest
from hypothesis import settings

import posbench

settings.register_profile("seeded", derandomize=True, deadline=None, max_examples=50, database=None)
settings.load_profile("seeded")


@pytest.fixture(scope="session", autouse=True)
def private_cache(tmp_path_factory):
    with pytest.MonkeyPatch.context() as patch:
        patch.setenv("POSBENCH_CACHE", str(tmp_path_factory.mktemp("cache")))
        yield


@pytest.fixture(scope="session")
def mirror():
    """The folder of real corpora."""
    folder = os.environ.get("POSBENCH_MIRROR")
    if not (folder and Path(folder).is_dir()):
        pytest.skip("needs the real corpora: set POSBENCH_MIRROR to a folder that has them")
    return Path(folder)


@pytest.fixture(scope="session")
def treebank(mirror, tmp_path_factory):
    """Gives the file of a Universal Dependencies treebank's split."""
    folder = tmp_path_factory.mktemp("ud")

    def split(language, name):
        if not any(folder.glob(f"UD_{language}*")):
            [archive] = mirror.glob(f"ud/UD_{language}*")
            with tarfile.open(archive) as packed:
                packed.extractall(folder, filter="data")
        return next(folder.glob(f"UD_{language}*/*-{name}.conllu"))

    return split


@pytest.fixture
def udeval():
    """udtools' scores of two CoNLL-U files, under the names of posbench's layers."""
    from udtools import udeval

    def scores(gold, predicted):
        files = (udeval.load_conllu_file(str(path), {}) for path in (gold, predicted))
        found = udeval.evaluate(*files)
        names = {"upos": "UPOS", "xpos": "XPOS", "feats": "UFeats", "all": "AllTags"}
        return {layer: found[name].f1 for layer, name in names.items()}

    return scores


@pytest.fixture
def cli(tmp_path):
    """Runs the real command line in the test's folder, and never accepts a traceback."""

    def call(*arguments, status=0, stdin=None, env=None):
        done = subprocess.run(
            [sys.executable, "-m", "posbench", *map(str, arguments)],
            cwd=tmp_path,
            env={**os.environ, **(env or {})},
            input=stdin,
            capture_output=True,
            encoding="utf-8",
            timeout=600,
        )
        assert "Traceback" not in done.stderr, done.stderr
        assert done.returncode == status, done.stdout + done.stderr
        return done

    return call


class Project:
    """A user's folder with two small corpora, in which a test writes plugins and a suite."""

    def __init__(self, folder):
        self.folder = folder
        self.journal = folder.parent / f"{folder.name}.journal"
        self.journal.write_text("")
        for name in ("train", "news", "web"):
            corpus = posbench.load_corpus(f"sample:{name}")
            self.write(f"{name}.conllu", posbench.format_conllu(corpus))

    def write(self, name, text):
        path = self.folder / name
        path.parent.mkdir(parents=True, exist_ok=True)
        path.write_text(textwrap.dedent(text), encoding="utf-8")
        return path

    def plugin(self, classes, name="mine.py"):
        """Each class is a tagger under its name in lower case. `note` writes to the journal."""
        return self.write(name, PLUGIN.format(classes=textwrap.dedent(classes)))

    def suite(
        self, taggers, experiment="kind: cross-domain, train: train, test: [news, web]", top=""
    ):
        plugins = sorted(path.name for path in self.folder.glob("mine*"))
        corpora = "\n".join(
            f"  {path.stem}: {{path: {path.name}, column: xpos, tagset: penn}}"
            for path in sorted(self.folder.glob("*.conllu"))
        )
        return self.write(
            "suite.yml",
            f"plugins: {plugins}\ncorpora:\n{corpora}\ntaggers: {{{taggers}}}\n"
            f"experiments:\n  - {{name: e, {experiment}}}\n{top}\n",
        )

    def notes(self):
        """What the plugins noted since the last call."""
        lines = sorted(self.journal.read_text().splitlines())
        self.journal.write_text("")
        return lines


PLUGIN = """
import os
from pathlib import Path

import posbench


def note(text):
    with open(os.environ["JOURNAL"], "a") as journal:
        journal.write(f"{{text}}\\n")


class Lookup(posbench.Tagger):
    def fit(self, corpora):
        note(f"fit {{type(self).__name__}}")
        self.table = {{w: t for c in corpora for s in c for w, t in zip(s.words, s.tags)}}

    def tag(self, sentences):
        return [[self.table.get(word, "NN") for word in words] for words in sentences]

    def save(self, folder):
        (folder / "table").write_text(ascii(self.table))

    def load(self, folder):
        self.table = __import__("ast").literal_eval((folder / "table").read_text())


class Nouns(posbench.Tagger):
    def tag(self, sentences):
        return [["NN"] * len(words) for words in sentences]


class Over(posbench.Tagger):
    class Options(posbench.Options):
        base: posbench.TaggerOption

    def fit(self, corpora):
        self.options.base.fit(corpora)

    def tag(self, sentences):
        return self.options.base.tag(sentences)

{classes}

@posbench.hookimpl
def posbench_taggers():
    shared = Path(__file__).name != "mine.py"
    return {{
        name.lower(): thing
        for name, thing in globals().items()
        if isinstance(thing, type) and issubclass(thing, posbench.Tagger)
        and not (shared and name in ("Lookup", "Nouns", "Over"))
    }}
"""


@pytest.fixture
def project(tmp_path, monkeypatch):
    """A project with an empty cache of its own."""
    made = Project(tmp_path)
    made.plugin("")
    monkeypatch.setenv("JOURNAL", str(made.journal))
    monkeypatch.setenv("POSBENCH_CACHE", str(tmp_path.parent / f"{tmp_path.name}.cache"))
    return made
