import pytest


@pytest.fixture
def stored(build, tmp_path):
    report = build.experiment().scores("web", {"crf": 0.9}, confusion={}, buckets={}).report()
    (tmp_path / "report.json").write_text(report.model_dump_json(), encoding="utf-8")
    return report


def test_it_prints_text_by_default(cli, stored):
    assert cli("report", "report.json").stdout == stored.render("text")


def test_it_writes_a_file_and_figures(cli, stored, tmp_path):
    options = "--format latex --out new/tables.tex --figures plots --figure-format pdf"
    assert cli("report", "report.json", *options.split()).stdout == ""
    assert (tmp_path / "new/tables.tex").read_text(encoding="utf-8") == stored.render("latex")
    assert [path.name for path in (tmp_path / "plots").iterdir()] == [
        "001-transfer-token-accuracy.pdf"
    ]


@pytest.mark.parametrize(
    ("options", "message"),
    [
        ("--format markdwn", "Did you mean 'markdown'?"),
        ("--out ./report.json", "would overwrite"),
        ("--out .", "this is a folder"),
        ("--figure-format png", "needs --figures"),
    ],
)
def test_it_refuses_and_loses_nothing(cli, stored, tmp_path, options, message):
    assert message in cli("report", "report.json", *options.split(), status=2).stderr
    assert (tmp_path / "report.json").read_text(encoding="utf-8") == stored.model_dump_json()


def test_the_suffix_of_out_gives_the_format_unless_one_is_named(cli, stored, tmp_path):
    cli("report", "report.json", "--out", "a.md")
    cli("report", "report.json", "--out", "b.md", "--format", "text")
    written = [(tmp_path / name).read_text(encoding="utf-8") for name in ("a.md", "b.md")]
    assert written == [stored.render("markdown"), stored.render("text")]
