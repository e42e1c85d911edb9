import csv
import io
import shutil
import subprocess
import sys
from html.parser import HTMLParser

import pytest
from markdown_it import MarkdownIt

from posbench.formats.escape import latex

READABLE = ["text", "markdown", "latex", "html", "notebook"]


class Page(HTMLParser):
    def __init__(self, html):
        super().__init__()
        self.tags, self.parts = set(), []
        self.feed(html)
        self.text = " ".join("".join(self.parts).split())

    def handle_starttag(self, tag, attributes):
        self.tags.add(tag)

    def handle_data(self, data):
        self.parts.append(data)


def parsed(report, format):
    rendered = report.render(format)
    if format == "markdown":
        rendered = MarkdownIt("commonmark").enable(["table", "strikethrough"]).render(rendered)
    return Page(rendered)


def reading(report, format):
    """What a reader sees, on one line."""
    if format in ("text", "latex"):
        return " ".join(report.render(format).split())
    return parsed(report, format).text


def csv_rows(report):
    return list(csv.DictReader(io.StringIO(report.render("csv"))))


@pytest.mark.parametrize("format", READABLE)
def test_every_format_has_every_caveat(full_report, format):
    text = reading(full_report, format)
    for phrase in [
        "the tags of chat are model-labelled",
        "weak failed in transfer on chat: it returned 3 tags for 4 tokens",
        'flair was not run: Flair is missing: pip install ".[flair]"',
        "A plugin is broken",
        "pretrained is contaminated on news: it was trained or tuned on wsj-00-18",
        "weak is probably misconfigured",
        "noisy (oracle)",
        "classes (coarse)",
        "Trained on wsj+ark: classes",
        "not in the training data: news 123",
        "Unlabelled tokens, left out: chat 56",
        "also in the training data: news 4",
        "Unit: document",
        "(96.4)",
        "(97.1)",
        "gains 0.80 points for each point of oracle accuracy",
        full_report.signature,
    ]:
        assert (latex(phrase) if format == "latex" else phrase) in text


@pytest.mark.parametrize("format", ["markdown", "html"])
def test_the_full_formats_have_the_error_analysis(full_report, format):
    text = reading(full_report, format).replace(" ", "")
    for row in [
        "news rules +0.11 (14 fixed, 3 broken) +0.46 (47 fixed, 1 broken) 7",
        "verb-after-modal grammar 20 14 3",
        "news crf 260 40",
        "NNP>NN 31",
        "noun 6,000 91.7 95.0 96.7 98.3 83.3",
        "news rules NN → VB (300)",
    ]:
        assert row.replace(" ", "") in text
    for by_tag in ["VB 88.9 100.0 94.1 4,000 4,500", "gold NN VB NN 5,500 500 VB · 4,000"]:
        assert (by_tag.replace(" ", "") in text) == (format == "html")


def test_many_documents_get_a_table_of_their_own(build):
    documents = {"document": {f"no. {number}": (number, 100) for number in range(100)}}
    report = build.experiment().scores("web", {"crf": 0.9}, buckets=documents).report()
    assert "| document | no. 97 | 100 | 97.0 |" in report.render("markdown").split("By document")[1]


def test_a_tagger_that_was_not_run_has_a_row_only_where_it_is_listed(full_report):
    rows = [line.split() for line in full_report.render("text").splitlines()]
    assert [row for row in rows if row[:2] == ["flair", "not"]] == [["flair", *["not", "run"] * 2]]


def test_a_token_with_no_predicted_tag_is_named(build):
    build.experiment().scores("web", {"crf": 0.9}, confusion={"NN": {"NN": 9, "": 1}})
    assert "NN → (none)" in reading(build.report(), "html")


def test_training_labels_that_are_not_gold_cast_no_doubt_on_the_scores(build):
    build.corpus("wsj", "machine-assigned").experiment().scores("web", {"crf": 0.9})
    assert "Training data: the tags of wsj are machine-assigned.\n" in build.report().render()


def test_text_fits_a_terminal(wide_report):
    lines = wide_report.render("text").splitlines()
    assert max(map(len, lines[:-1])) <= 100
    assert len(lines) < 70
    assert any(line.split()[:3] == ["most-frequent", "88.80", "±0.50↓"] for line in lines)
    assert any(line.split()[:3] == ["f:", "tnt", "dg"] for line in lines)


def test_text_continues_a_table_that_is_too_wide(build):
    build.experiment(metrics=["token", "sentence"])
    for number in range(20):
        build.scores(f"corpus{number}", {"crf": 0.5 + number / 100})
    text = build.report().render("text")
    assert max(map(len, text.splitlines()[:-1])) <= 100
    assert all(f"{50 + number}.00 ±0.50" in text for number in range(20))


def test_a_coarse_tagger_beats_no_fine_one(full_report):
    assert "d: classes (coarse) – –" in reading(full_report, "text")


@pytest.mark.parametrize("caveat", ["cached", "contended"])
@pytest.mark.parametrize("format", ["markdown", "latex", "html"])
def test_one_stale_measurement_labels_the_taggers_timing(build, format, caveat):
    build.experiment().scores("a", {"crf": 0.9}).scores("b", {"crf": 0.9})
    assert "fresh" in reading(build.report(), format)
    timing = build.rows["cells"][0].timing.model_copy(update={caveat: True})
    build.scores("c", {"crf": 0.9}, timing=timing)
    assert caveat in reading(build.report(), format)
    assert "fresh" not in reading(build.report(), format)


def test_a_published_figure_keeps_to_its_condition_and_training_set(build):
    build.experiment().scores("web", {"crf": 0.91}, "a").scores("web", {"crf": 0.92}, "b")
    build.publish("web", "crf", 0.8, train="b").publish("web", "crf", 0.7, condition="other")
    assert [row["published"] for row in csv_rows(build.report())] == ["", "0.8"]
    text = reading(build.report(), "text")
    assert "92.00 (80.0)" in text
    assert "– (70.0)" in text


def test_csv_has_each_result_with_its_test_and_status(full_report):
    rows = csv_rows(full_report)
    assert [float(row["value"]) for row in rows if row["value"]] == [
        result.value for result in full_report.results
    ]
    weak = [(r["status"], r["labels"]) for r in rows if r["tagger"] == "weak"]
    assert weak == [("probably misconfigured", "gold")] * 2 + [("failed", "model-labelled")]
    difference = next(row["difference"] for row in rows if row["tagger"] == "weak")
    assert float(difference) == pytest.approx(-0.05)
    assert {row["experiment"] for row in rows if row["oracle"] == "True"} == {"noisy"}
    assert (rows[-1]["tagger"], rows[-1]["status"]) == ("flair", "not run")


@pytest.mark.parametrize("format", [*READABLE, "csv"])
def test_a_run_with_nothing_to_score_still_renders(build, format):
    build.experiment().fail("crf", "web", "it crashed\nat once").experiment("empty")
    build.scores("web", {"a": 0.9, "b": 0.8}, timing=None, confusion={}, buckets={})
    blank = {"value": None, "low": None, "high": None}
    build.rows["results"] = [row.model_copy(update=blank) for row in build.rows["results"]]
    assert "it crashed" in build.experiment("skipped").report().render(format)


@pytest.mark.parametrize("format", ["text", "markdown", "html", "notebook"])
def test_markup_stays_text(awkward_report, awkward_names, format):
    text = reading(awkward_report, format)
    assert " ".join(awkward_names) in text
    if format != "text":
        assert not parsed(awkward_report, format).tags & {"script", "em", "img", "s"}


def test_csv_holds_no_formula(awkward_report, awkward_names):
    rows = csv_rows(awkward_report)
    assert {row["tagger"].removeprefix("'") for row in rows} == set(awkward_names)
    assert not any(cell.startswith(("=", "@")) for row in rows for cell in row.values())


@pytest.mark.parametrize("format", [*READABLE, "csv"])
def test_control_characters_are_spelt_out(build, format):
    rendered = build.experiment().scores("a\x1b[2J\u202e", {"crf": 0.9}).report().render(format)
    assert "x1b" in rendered
    assert not {"\x1b", "\u202e"} & set(rendered)


@pytest.mark.skipif(not shutil.which("pdflatex"), reason="needs `pdflatex` on PATH")
@pytest.mark.parametrize("which", ["full_report", "awkward_report", "large"])
def test_latex_compiles_and_fits_its_pages(request, build, tmp_path, which):
    if which == "large":
        build.experiment()
        build.rows["notices"].append(" ".join(map(chr, [*range(0x500), *range(0x2000, 0x2200)])))
        for corpus in range(8):
            build.scores(f"名{corpus}", {f"[{n}]*": 0.9 for n in range(12)} | {"crf": 0.8})
    report = build.report() if which == "large" else request.getfixturevalue(which)
    (tmp_path / "report.tex").write_text(report.render("latex"), encoding="utf-8")
    command = ["pdflatex", "-interaction=nonstopmode", "-halt-on-error", "-draftmode", "report.tex"]
    done = subprocess.run(command, cwd=tmp_path, capture_output=True, timeout=120)
    log = (tmp_path / "report.log").read_text(encoding="latin-1")
    assert done.returncode == 0, log
    assert "Overfull" not in log
    assert "Missing character" not in log


def test_the_pages_need_no_plotting_library():
    program = (
        "import sys, posbench.formats.page, posbench.formats.browser;"
        "sys.exit(bool('matplotlib' in sys.modules))"
    )
    assert subprocess.run([sys.executable, "-c", program]).returncode == 0


def test_a_tagger_with_other_tags_than_the_corpus_s_is_told_so(build):
    build.experiment()
    build.scores("web", {"upos": 0.1}, confusion={"NN": {"NN": 1, "NOUN": 6, "PROPN": 3}})
    build.scores("web", {"crf": 0.1}, confusion={"NN": {"NN": 1, "": 6, "FW": 3}})
    text = reading(build.report(), "text")
    assert "Most tags from upos never occur in web: above all NOUN and PROPN." in text
    assert "Most tags from crf" not in text


def test_a_corpus_on_which_every_tagger_failed_is_still_test_data(full_report):
    results = [row for row in full_report.results if row.corpus != "chat"]
    text = reading(full_report.model_copy(update={"results": results}), "text")
    assert "Not gold: the tags of chat" in text


def test_text_lines_up_wide_characters(build):
    build.experiment().scores("web", {"形態素解析器": 0.9, "crf": 0.8})
    text = build.report().render("text")
    assert "\n------------  ---" in text
    assert "\n形態素解析器  90.00" in text
    assert "\ncrf           80.00" in text


def test_folds_do_not_read_as_training_on_the_test_data(build):
    build.experiment().scores("web", {"crf": 0.9}, trained_on=["web"])
    assert "Trained on other parts of the test corpus: crf." in build.report().render()
