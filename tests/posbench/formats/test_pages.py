import random

import pytest

from posbench.core.corpus import Corpus, Sentence
from posbench.core.layer import Layer
from posbench.formats.browser import render_browser
from posbench.formats.page import render_page
from posbench.report.records import Cell, Setting

OPEN_EVERYTHING = "document.querySelectorAll('details').forEach(fold => fold.open = true)"
OVERFLOW = "document.documentElement.scrollWidth - innerWidth"


def predictions(corpus, sentences, labels="gold", **taggers):
    gold = tuple(Sentence(tuple(words), tuple(tags)) for words, tags in sentences)
    setting = Setting("transfer", corpus, "wsj", "")
    cells = [Cell.planned(setting, name, trained_on=["wsj"]) for name in taggers]
    layers = {name: Layer.of(tags) for name, tags in taggers.items()}
    return Corpus(corpus, gold, labels=labels), cells, layers


@pytest.mark.parametrize("width", [360, 1200])
def test_the_report_fits_the_window(visit, full_report, width):
    page = visit(render_page(full_report, "errors.html"), width)
    assert page.locator("h2").first.inner_text() == "The answer"
    assert page.get_by_text("Browse the errors").get_attribute("href") == "errors.html"
    page.evaluate(OPEN_EVERYTHING)
    assert page.evaluate(OVERFLOW) == 0


def test_markup_stays_text_in_the_report(visit, awkward_report, awkward_names):
    page = visit(render_page(awkward_report), 360)
    page.evaluate(OPEN_EVERYTHING)
    assert page.locator("h1").inner_text() == awkward_names[0]
    assert set(page.locator(".plot .labels span").all_inner_texts()) == set(awkward_names)
    assert page.evaluate(OVERFLOW) == 0


def test_the_notebook_fragment_styles_nothing_around_it(visit, full_report):
    fragment = full_report._repr_html_()
    host = '<div id="host"><h2>a</h2><p class="title note">b</p><table><tr><td>c</table></div>'
    page = visit(f"<!doctype html><meta charset=utf-8>{host}{fragment}")
    selectors = page.evaluate(
        """[...document.styleSheets[0].cssRules]
            .flatMap(rule => rule.selectorText ? [rule] : [...rule.cssRules])
            .map(rule => rule.selectorText)"""
    )
    assert len(selectors) > 20
    reached = "s => [...document.querySelectorAll(s)].filter(e => !e.closest('.posbench')).length"
    assert page.evaluate(reached, ",".join(selectors)) == 0
    assert all(selector.startswith(".posbench") for selector in selectors)
    assert page.locator(".posbench [id]").count() == 0


@pytest.fixture
def browser_page(visit):
    news = predictions(
        "news",
        [("abc", "NVN"), ("", ""), ("de", "NV"), ("fg", "N_")],
        one=["NNN", "", "VN", "NN"],
        two=["NNV", "", "NV", "NV"],
    )
    chat = predictions("chat", [("h", "U")], "model-labelled", two=["N"])
    return visit(render_browser("demo", [news, chat]), 360)


def marked(page):
    return "".join(page.locator(".hit > span").all_inner_texts())


def test_the_browser_filters_errors(browser_page):
    page = browser_page
    assert page.inner_text("#summary") == "3 errors in 2 sentences."
    assert marked(page) == "bde"
    assert page.evaluate(OVERFLOW) == 0
    page.select_option("#gold", label="V")
    assert marked(page) == "be"
    page.select_option("#gold", label="any")
    page.select_option("#predicted", label="V")
    assert marked(page) == "d"
    page.select_option("#tagger", label="two")
    assert marked(page) == "c"
    page.select_option("#corpus", label="transfer: chat (model-labelled), trained on wsj")
    assert marked(page) == "h"


def test_the_browser_filters_by_word_and_by_confusion(browser_page):
    page = browser_page
    page.get_by_role("button", name="V → N").click()
    assert marked(page) == "be"
    page.get_by_role("button", name="V → N").click()
    assert marked(page) == "bde"
    page.fill("#word", "D ")
    assert marked(page) == "d"


def test_the_browser_shows_disagreements(browser_page):
    browser_page.select_option("#rival", label="two")
    assert marked(browser_page) == "cdeg"
    assert browser_page.inner_text("#summary") == (
        "4 disagreements in 3 sentences. one is right on 1, and two on 2."
    )


def test_markup_stays_text_in_the_browser(visit, awkward_names):
    names = [*awkward_names, "</script><!--", "__proto__", "null"]
    shifted = [[*names[1:], names[0]]]
    each = predictions(names[0], [(names, names)], **dict.fromkeys(names, shifted))
    page = visit(render_browser(names[0], [each]))
    assert page.locator(".hit > span").all_inner_texts() == names
    assert page.locator("#tagger option").all_inner_texts() == names
    page.select_option("#gold", label="null")
    assert marked(page) == "null"


def test_the_browser_of_a_run_with_no_predictions(visit):
    assert "No tagger made any predictions" in visit(render_browser("demo", [])).inner_text("main")


def test_the_browser_stays_responsive_on_a_million_tokens(visit):
    chance = random.Random(0)
    tags = [f"T{number}" for number in range(45)]
    words = [f"word{number}" for number in range(30_000)]
    sentences = [(chance.choices(words, k=25), chance.choices(tags, k=25)) for _ in range(40_000)]
    wrong = {
        name: [gold[:start] + ["X"] * 3 + gold[start + 3 :] for _, gold in sentences]
        for name, start in [("one", 0), ("two", 2)]
    }
    page = visit(render_browser("large", [predictions("large", sentences, **wrong)]))
    assert page.inner_text("#summary") == "120,000 errors in 40,000 sentences."

    # The page's own processor time, so that a busy machine does not fail the test.
    session = page.context.new_cdp_session(page)
    session.send("Performance.enable", {"timeDomain": "threadTicks"})
    page.select_option("#rival", label="two")
    assert page.inner_text("#summary").startswith("160,000 disagreements in 40,000 sentences.")
    page.click("#next")
    assert page.inner_text("#page") == "Page 2 of 1,000"
    metrics = {m["name"]: m["value"] for m in session.send("Performance.getMetrics")["metrics"]}
    assert 0 < metrics["TaskDuration"] < 2
    assert page.locator("main *").count() < 5000
