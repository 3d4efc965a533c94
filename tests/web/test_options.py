import re

import pytest

from plainlearn.review.queue import DayQueue
from plainlearn.workspace.deck_options import OPTION_NAMES
from plainlearn.workspace.option_fields import OPTIONS, SETTINGS
from plainlearn.workspace.settings_file import PARSERS
from tests.driver import questions, snapshot

CARD = "Q: a\nA: b\n"
LIST = "- q: a\n  a: b\n"


def about(tab, key):
    return " ".join(re.sub("<[^>]*>", "", re.search(rf'(?s)id="about-{key}">(.*?)</div>', tab.html)[1]).split())


def test_every_option_is_in_the_form_and_every_choice_is_taken():
    assert sorted(key for fields in OPTIONS.values() for key in fields) == sorted(OPTION_NAMES)
    for key, field in (item for fields in (OPTIONS | SETTINGS).values() for item in fields.items()):
        assert [str(PARSERS[key](value)).lower() for value in field.choices] == [c.lower() for c in field.choices]


def test_the_form_says_what_is_inherited_and_from_where(learn, tab):
    learn.write("learn.yaml", "retention: 0.8\nleech_lapses: 5\n")
    learn.deck("---\nretention: 0.85\nnew_per_day: 3\nleech_lapses: many\n---\n", "dutch/_options.md")
    learn.deck(CARD, "dutch/a1/verbs.md")
    tab.go("/options?deck=dutch/a1/verbs")
    assert about(tab, "retention").endswith("inherits from dutch/: 0.85")
    assert about(tab, "leech_lapses").endswith("inherits from Workspace: 5")
    assert about(tab, "new_per_day").endswith("shares the limit of dutch/: 3") and 'placeholder="(36500)"' in tab.html
    assert about(tab.go("/options?deck=dutch"), "leech_lapses").startswith("This must be a whole number")
    tab.go("/options?file=decks/dutch/a1/_options.md").press("save", learning_steps="1 10", reviews_per_day="unlimited")
    assert learn.json("decks", "--options")[0]["learning_steps"] == "1m 10m"
    tab.press("save", learning_steps="", reviews_per_day="")
    assert not (learn.root / "decks/dutch/a1/_options.md").exists()
    tab.go("/options?file=../learn.yaml", 404)


@pytest.mark.parametrize(
    ("file", "before", "after"),
    [
        ("a.md", CARD, f"---\nretention: 0.85\n---\n\n{CARD}"),
        (
            "a.md",
            f"---\n# mine\nRetention:  .9 # why\nnew-per-day: 5  # few\ntags: [x]\n---\n{CARD}",
            f"---\n# mine\nRetention: 0.85 # why\n# few\ntags: [x]\n---\n{CARD}",
        ),
        (
            "a.md",
            f"---\nretention:\nlimits:\n  new: 5\n---\n{CARD}".replace("\n", "\r\n"),
            f"---\nretention: 0.85\nlimits:\n---\n{CARD}".replace("\n", "\r\n"),
        ),
        (
            "a.md",
            f'---\nname = "A"  # hi\nnew_per_day = 5\n[other]\nretention = 1\n---\n{CARD}',
            f'---\nname = "A"  # hi\nretention = 0.85\n[other]\nretention = 1\n---\n{CARD}',
        ),
        ("a.yaml", f"# top\n{LIST}", f"# top\nretention: 0.85\ncards:\n{LIST}"),
        ("a.yaml", f"new_per_day: 5\n# these\ncards:\n{LIST}", f"retention: 0.85\n# these\ncards:\n{LIST}"),
    ],
)
def test_saving_changes_only_the_options_lines(learn, tab, file, before, after):
    deck = learn.deck(before.encode(), file)
    form = tab.go(f"/options?file=decks/{file}").form("save", retention="85%", new_per_day="")
    assert f"Saved in decks/{file}" in tab.send(form).send(form).text and deck.read_bytes().decode() == after
    assert learn.json("decks", "--options")[0]["retention"] == 0.85 and len(learn.cards()) == 1


def test_the_workspace_keeps_its_comments_and_what_was_changed_meanwhile(learn, tab):
    learn.write("learn.yaml", "# mine\nnew_per_day: 5  # few\nretention: 0.8\nleech_lapses: 4\n")
    form = tab.go("/options").form("save", new_per_day="unlimited", leech_lapses="", language="zh")
    learn("config", "retention", "0.95")
    assert "已保存" in tab.send(form).text
    assert (
        learn.read("learn.yaml")
        == "# mine\nnew_per_day: unlimited # few\nretention: 0.95\nleech_lapses:\nlanguage: zh\n"
    )


def test_a_bad_value_is_refused_beside_its_field_and_nothing_is_lost(learn, tab):
    learn.deck(questions(1))
    learn.deck('[{"q": "c", "a": "d"}]', "flow.yaml")
    before = snapshot(learn.root)
    tab.go("/options?deck=deck").press("save", retention="9", exam_date='"><b>', new_per_day="7", status=400)
    assert about(tab, "retention").startswith("This must be a number from 0.7 to 0.99") and "2 marked" in tab.text
    assert [tab.form("save")[1][key] for key in ("exam_date", "new_per_day", "was-new_per_day")] == ['"><b>', "7", ""]
    assert "edit the file" in tab.go("/options?deck=flow").press("save", new_per_day="7", status=409).text
    assert snapshot(learn.root) == before


def test_what_overrides_a_saved_option_is_named_and_can_be_made_to_inherit(learn, tab):
    def today():
        with learn.collection() as collection:
            return DayQueue(collection).counts().today

    learn.deck("---\nnew_per_day: 50\nretention: 0.8\n---\n", "anki/_options.md")
    learn.deck(f"---\nnew_per_day: 40\nleech_lapses: 3\n---\n{questions(9)}", "anki/verbs.md")
    learn.deck(f"---\nleech_lapses: 4\n---\n{CARD}", "other.md")
    assert "own value: anki/ (50), anki/verbs (40)" in about(tab.go("/options"), "new_per_day")
    assert "keep their own values" not in tab.press("save", maximum_interval="900").text
    assert "keep their own values" in tab.press("save", new_per_day="2").text and today() == 10
    assert 'href="/options?file=decks%2Fanki%2Fverbs.md#new_per_day"' in tab.html
    assert "keep their own values" not in tab.press("inherit").text and today() == 2
    assert learn.read("decks/anki/_options.md") == "---\nretention: 0.8\n---\n"
    tab.go("/options?deck=anki").press("save", **{"inherit-leech_lapses": "1"})
    assert "leech" not in learn.read("decks/anki/verbs.md") and "leech" in learn.read("decks/other.md")


def test_values_that_are_words_are_shown_and_taken_in_chinese(learn, tab):
    learn.write("learn.yaml", "language: zh\nnew_per_day: unlimited\n")
    learn.deck(CARD, "plans/a.md")
    assert not re.search(r"unlimited|\bnone\b|\btrue\b|plans/", tab.go("/options").text)
    assert not re.search(r'<input [^>]*="\(?(unlimited|none|true)\)?"[^>]*autocap', tab.html)
    assert (
        'value="否"' in tab.go("/options?deck=plans/a").press("save", reviews_per_day="不限", bury_siblings="否").html
    )
    assert "reviews_per_day: unlimited\nbury_siblings: false" in learn.read("decks/plans/a.md")
