import pytest
from hypothesis import example, given, settings
from hypothesis import strategies as st
from markdown_it import MarkdownIt

from posbench.formats import escape

MARKUP = [
    "@user",
    "#12",
    ":tada:",
    "&amp;",
    "<b>",
    "1. ",
    "---",
    "![a](b)",
    "www.a.b",
    "é",
    "a",
    "7",
]
texts = st.lists(st.sampled_from([*MARKUP, *"\\`*_[]()<>|~&$#!+-=:./ \n\t\x1b"])).map("".join)
GITHUB = MarkdownIt("commonmark").enable(["table", "strikethrough"])


def plain_text(inline):
    assert {child.type for child in inline.children} <= {"text", "code_inline"}
    return "".join(child.content for child in inline.children)


@settings(max_examples=300)
@given(texts.filter(str.strip))
@example("`@user`")
def test_markdown_reads_back_as_the_same_text(text):
    opening, inline, _ = GITHUB.parse(escape.markdown(text))
    assert opening.type == "paragraph_open"
    assert plain_text(inline) == escape.one_line(text)

    row = GITHUB.parse(f"| {escape.markdown(text)} | x |\n|--|--|")
    assert [plain_text(t) for t in row if t.type == "inline"] == [escape.one_line(text), "x"]


@pytest.mark.parametrize("reference", ["@user", "@org/team", "#12", ":tada:"])
def test_markdown_notifies_and_links_nothing_on_github(reference):
    assert escape.markdown(f"see {reference} now") == f"see `{reference}` now"


@pytest.mark.parametrize("formula", ["=SUM(A1)", "+1", "-1+1", "@user", "\t=1", " \r=1"])
def test_a_csv_cell_is_never_a_formula(formula):
    assert escape.csv_cell(formula)[0] in "'\\"


def test_ordinary_text_is_left_alone():
    for escaped in (escape.markdown, escape.latex, escape.csv_cell):
        assert escaped("crf+rules (wsj-sample:test) 96.5 naïve") == (
            "crf+rules (wsj-sample:test) 96.5 naïve"
        )


def test_latex_breaks_ligatures_and_spells_out_what_its_fonts_lack():
    assert escape.latex("a--b") == "a-{}-b"
    assert escape.latex("名") == "{[}U+540D{]}"
