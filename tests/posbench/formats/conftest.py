"""Made-up reports, whose figures are chosen so that tests can tell what should be shown."""

import os
import shutil
from itertools import combinations

import pytest

from posbench.report import records

AWKWARD = [
    "<script>alert(1)</script>",
    "=SUM(A1)",
    "@user",
    "[bold]",
    "PRP$ $x$",
    "#1",
    "a|b",
    "_a_",
    "``",
    "50%\\{&^~",
]


class Builder:
    """Two scores differ significantly here when they are at least one point apart."""

    def __init__(self):
        self.rows = {name: [] for name in ["experiments", "results", "comparisons", "pairs"]}
        self.rows |= {"cells": [], "failures": [], "published": [], "notices": []}
        self.corpora, self.taggers = {}, {}

    def experiment(self, name="transfer", baseline="crf", metrics=("token",), **fields):
        self.info = records.ExperimentInfo(
            name=name, kind="cross-domain", baseline=baseline, metrics=list(metrics), **fields
        )
        self.rows["experiments"].append(self.info)
        return self

    def corpus(self, name, labels="gold"):
        sizes = {"documents": 20, "sentences": 500, "tokens": 10_000}
        self.corpora[name] = records.CorpusInfo(
            name=name, source=name, checksum="c0ffee", tagset="penn", labels=labels, credit=name,
            **sizes,
        )  # fmt: skip
        return self

    def tagger(self, name, **fields):
        self.taggers[name] = records.TaggerInfo(name=name, use=name, **fields)
        return self

    def scores(self, corpus, values, train="wsj", condition="", cells=None, layer="", **shared):
        """`cells` has each tagger's own fields of its Cell, and `shared` those of all."""
        key = {"experiment": self.info.name, "corpus": corpus}
        key |= {"train": train, "condition": condition, "layer": layer}
        if corpus not in self.corpora:
            self.corpus(corpus)
        for tagger, value in values.items():
            if tagger not in self.taggers:
                self.tagger(tagger)
            cell = self._cell(
                {**key, "tagger": tagger}, value, shared | (cells or {}).get(tagger, {})
            )
            self.rows["cells"].append(cell)
            for metric in self.info.metrics:
                self.rows["results"].append(
                    records.Result(
                        **key, tagger=tagger, metric=metric, value=value, low=value - 0.005,
                        high=value + 0.004, correct=round(value * 10_000), total=10_000,
                        level=cell.level, contaminated=bool(cell.contaminated_by),
                    )
                )  # fmt: skip
                if self.info.baseline in values and tagger != self.info.baseline:
                    test = self._test(key, values, tagger, self.info.baseline, metric)
                    self.rows["comparisons"].append(test)
        for one, other in combinations(values, 2):
            self.rows["pairs"].append(self._test(key, values, one, other, self.info.metrics[0]))
        return self

    def fail(self, tagger, corpus, message, train="wsj"):
        self.tagger(tagger).rows["failures"].append(
            records.Failure(
                experiment=self.info.name,
                corpus=corpus,
                train=train,
                tagger=tagger,
                message=message,
            )
        )
        return self

    def publish(self, corpus, tagger, value, source="A paper", **fields):
        self.rows["published"].append(
            records.Published(
                experiment=self.info.name, corpus=corpus, tagger=tagger, metric="token",
                value=value, source=source, **fields,
            )
        )  # fmt: skip
        return self

    def report(self, name="made-up"):
        return records.Report(
            name=name, created="2027-01-01T00:00:00Z", signature=name + "|data:2353b300" * 8,
            corpora=list(self.corpora.values()), taggers=list(self.taggers.values()),
            versions={"posbench": "0.1.0"}, **self.rows,
        )  # fmt: skip

    def _cell(self, key, value, fields):
        wrong = round((1 - value) * 10_000)
        timing = records.Timing(
            train_seconds=2.5, load_seconds=0.25, tag_seconds=10 ** (40 * (value - 0.95)),
            tokens_per_second=10 ** (4 - 40 * (value - 0.95)), peak_memory_mb=120, cached=False,
            contended=False,
        )  # fmt: skip
        counts = records.UnitCounts(correct=[[10_000 - wrong]], total=[[10_000]])
        usual = {
            "confusion": {"NN": {"NN": 6000 - wrong, "VB": wrong}, "VB": {"VB": 4000}},
            "buckets": {"word class": {"noun": (6000 - wrong, 6000), "verb": (4000, 4000)}},
            "trained_on": key["train"].split("+"),
            "timing": timing,
        }
        return records.Cell(
            **key, test_fingerprint="f00d", scoring={"normalise": "penn"}, unit="document",
            counts=dict.fromkeys(self.info.metrics, counts), **(usual | fields),
        )  # fmt: skip

    @staticmethod
    def _test(key, values, tagger, baseline, metric):
        difference = values[tagger] - values[baseline]
        p = 0.0004 if abs(difference) > 0.00999 else 0.3
        return records.Comparison(
            **key, tagger=tagger, baseline=baseline, metric=metric, difference=difference,
            low=difference - 0.009, high=difference + 0.009, p=p, p_adjusted=2 * p,
            unit="document", test="exact paired permutation",
        )  # fmt: skip


def wide():
    """Twelve taggers on five corpora."""
    names = "crf crf-paper crfsuite most-frequent perceptron tnt brill two-step joint crf+rules"
    taggers = [*names.split(), "joint+rules", "stanford"]
    gaps = [0, -0.004, -0.001, -0.08, -0.012, -0.03, -0.04, 0.002, 0.012, 0.008, 0.023, 0.006]
    made = Builder().experiment(metrics=["token", "sentence", "unknown-words"])
    tops = {"news": 0.968, "web": 0.933, "chat": 0.72, "twitter": 0.777, "pubmed": 0.869}
    for corpus, top in tops.items():
        made.scores(corpus, {name: top + gap for name, gap in zip(taggers, gaps, strict=True)})
    return made.report()


def everything():
    """Each thing that a report can hold."""
    rules = [
        records.RuleCount(rule="hashtag", kind="convention", fired=50, fixed=47, broke=1),
        records.RuleCount(rule="verb-after-modal", kind="grammar", fired=20, fixed=14, broke=3),
    ]
    special = {
        "rules": {"rules": rules, "inconsistent": 7},
        "pretrained": {"contaminated_by": ["wsj-00-18"], "trained_on": []},
        "classes": {"level": "coarse", "trained_on": ["wsj", "ark"]},
        "weak": {"probably_misconfigured": True},
    }
    relaxed = {"relaxations": {"NNP>NN": 31, "TO>IN": 9}, "critical_errors": 260}
    made = Builder().corpus("chat", "model-labelled").tagger("crf", trainable=True)
    made.experiment(metrics=["token", "sentence"], title="News to elsewhere", taggers=["flair"])
    values = {"crf": 0.95, "rules": 0.97, "pretrained": 0.98, "classes": 0.99, "weak": 0.9}
    made.scores("news", values, cells=special, unseen_gold=123, shared_sentences=4, **relaxed)
    made.scores("chat", {"crf": 0.92, "rules": 0.925}, cells=special, unlabelled=56)
    made.fail("weak", "chat", "it returned 3 tags for 4 tokens")
    made.tagger("flair", optional=True, not_run='Flair is missing: pip install ".[flair]"')
    made.publish("news", "crf", 0.964).publish("news", "theirs", 0.971)
    made.rows["notices"].append("A plugin is broken")
    made.experiment("matrix")
    for train, test, value in [
        ("news", "chat", 0.81),
        ("chat", "news", 0.85),
        ("wsj", "news", 0.9),
    ]:
        made.scores(test, {"crf": value, "rules": value + 0.02}, train)
    made.experiment("curve", axis="training tokens")
    for x, value in [(1000, 0.8), (10_000, 0.9), (100_000, 0.95)]:
        made.scores("news", {"crf": value, "rules": value + 0.03}, condition=f"{x} tokens", x=x)
    made.experiment("noisy", oracle=True, axis="oracle accuracy")
    made.scores(
        "news", {"crf": 0.92, "two": 0.915}, condition="no oracle", cells={"two": {"x": 0.93}}
    )
    for x in [0.9, 0.95, 1.0]:
        made.scores("news", {"two": 0.17 + 0.8 * x}, condition=f"oracle {x:.0%}", x=x)
    return made.report()


def awkward():
    """Markup of every kind, in every place where users' text can stand."""
    made = Builder()
    for name, other in zip(AWKWARD, [*AWKWARD[1:], AWKWARD[0]], strict=True):
        made.tagger(name, options={name: name}, pretrained_on=[name], versions={name: name})
        made.rows["notices"].append(f"{name} and {other}")
    first, second, third, *_ = AWKWARD
    fields = {
        "confusion": {name: {name: 9, first: 1} for name in AWKWARD},
        "buckets": {"genre": dict.fromkeys(AWKWARD, (9, 10))},
        "rules": [
            records.RuleCount(rule=n, kind="grammar", fired=1, fixed=1, broke=0) for n in AWKWARD
        ],
        "relaxations": {f"{name}>NN": 1 for name in AWKWARD},
        "critical_errors": 1,
    }
    made.experiment(first, first, title=" ".join(AWKWARD))
    made.scores(second, {n: 0.9 + i / 200 for i, n in enumerate(AWKWARD)}, third, **fields)
    made.fail(third, third, " ".join(AWKWARD), third).publish(second, first, 0.9, first)
    made.experiment(AWKWARD[4], first, axis=AWKWARD[4])
    for x in (1, 2):
        made.scores(AWKWARD[4], dict.fromkeys(AWKWARD, 0.9), condition=AWKWARD[x], x=x)
    return made.report(first)


@pytest.fixture
def build():
    return Builder()


@pytest.fixture(scope="session")
def awkward_names():
    return AWKWARD


@pytest.fixture(scope="session")
def wide_report():
    return wide()


@pytest.fixture(scope="session")
def full_report():
    return everything()


@pytest.fixture(scope="session")
def awkward_report():
    return awkward()


@pytest.fixture(scope="session")
def chromium():
    program = shutil.which("chromium")
    if program is None:
        pytest.skip("needs `chromium` on PATH")
    quiet = "gpu quic background-networking component-update sync"
    from playwright.sync_api import sync_playwright

    with sync_playwright() as playwright:
        browser = playwright.chromium.launch(
            executable_path=program,
            args=["--no-first-run", *(f"--disable-{feature}" for feature in quiet.split())],
            chromium_sandbox=not (hasattr(os, "geteuid") and os.geteuid() == 0),
        )
        yield browser
        browser.close()


@pytest.fixture
def visit(chromium, tmp_path):
    """Opens a page from disk, and fails the test on any console error, dialog or other request."""
    context = chromium.new_context(offline=True)
    trouble = []

    def open_page(html, width=1200):
        file = tmp_path / "page.html"
        file.write_text(html, encoding="utf-8")
        page = context.new_page()
        page.set_viewport_size({"width": width, "height": 900})
        page.on("console", lambda message: trouble.append(message.text))
        page.on("pageerror", lambda error: trouble.append(str(error)))
        page.on("dialog", lambda dialog: (trouble.append(dialog.message), dialog.dismiss()))
        page.on("request", lambda sent: sent.url == file.as_uri() or trouble.append(sent.url))
        page.goto(file.as_uri())
        return page

    yield open_page
    context.close()
    assert trouble == []
