import yaml

import posbench


def test_explain_shows_each_change_and_its_reason(cli):
    sentence = "One/CD thing/NN 's/POS for/IN sure/JJ \x1b[2J/NN"
    lines = cli("rules", "explain", "--tagged", "--pack", "paper", sentence).stdout.splitlines()
    assert lines[0].startswith("base:  One/CD thing/NN 's/POS")
    assert "3 's: POS → VBZ [grammar]  paper-contraction-before-preposition (paper.yml:" in lines[1]
    assert "Nothing is possessed" in lines[2]
    assert lines[3] == "rules: One/CD thing/NN 's/VBZ for/IN sure/JJ \\x1b[2J/NN"
    assert "word/TAG" in cli("rules", "explain", "--tagged", "a/DT dog", status=2).stderr


def test_explain_a_saved_model(cli, tmp_path):
    tagger = posbench.create_tagger("rules", base="most-frequent", packs=["english", "social"])
    tagger.fit([posbench.load_corpus("sample:train")])
    posbench.save_model(tagger, tmp_path / "model.zip")
    shown = cli("rules", "explain", "--model", "model.zip", "@ann r u ok").stdout
    assert "2 r: read as are" in shown
    assert "→ USR [convention]  user-name" in shown


def test_check_reports_failed_examples_and_cycles(cli, write_pack):
    pack = write_pack(
        corrections=[
            {"name": "wrong", "match": "X", "then": "Y", "examples": ["a/X>Y", "b/X>Z"]},
            {"name": "there", "match": "A", "then": "B", "examples": "a/A>B"},
            {"name": "back", "match": "B", "then": "A", "examples": "a/B>A"},
        ]
    )
    done = cli("rules", "check", "paper", pack.name, status=2)
    assert "pack.yml:6: wrong: the example comes out as b/X>Y" in done.stderr
    assert "cycle: there → back → there" in done.stderr
    assert "paper: 0 before, 4 corrections, 0 grammar; 7 examples, 0 failed" in done.stdout
    assert "Did you mean 'english'" in cli("rules", "check", "englsh", status=2).stderr


def test_learnt_rules_pass_the_check_and_gain_what_is_claimed(cli, tmp_path):
    learn = ("rules", "learn", "sample:web", "--base", "most-frequent", "--out", "new.yml")
    told = cli(*learn).stderr
    cli("rules", "check", "new.yml")
    written = (tmp_path / "new.yml").read_text("utf-8")
    assert yaml.safe_load(written)["tuned_on"] == ["sample:web"]
    tagger = posbench.create_tagger("rules", base="most-frequent", packs=tmp_path / "new.yml")
    tagger.fit([posbench.load_corpus("sample:train")])
    dev = posbench.load_corpus("sample:web")
    gain = 0
    for change in tagger.annotate(dev.words).trace:
        gold = dev.sentences[change.sentence].tags[change.token]
        gain += (change.after == gold) - (change.before == gold)
    claimed = int(told.split("remove ")[1].split()[0])
    assert gain >= 0.9 * claimed > 10
    assert "already there" in cli(*learn, status=2).stderr
    assert (tmp_path / "new.yml").read_text("utf-8") == written


def test_a_second_round_of_learning_goes_together_with_the_first(cli):
    learn = ("rules", "learn", "sample:web", "--base", "most-frequent", "--most", "2")
    cli(*learn, "--out", "packs/first.yml")
    cli(*learn, "--pack", "packs/first.yml", "--out", "packs/second.yml")
    shown = cli("rules", "check", "packs/first.yml", "packs/second.yml").stdout
    assert "second: 0 before, 2 corrections" in shown
