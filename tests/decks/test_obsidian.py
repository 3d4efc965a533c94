import json
import shutil
from collections import Counter

import pytest

from tests.driver import Learner, corpus, snapshot

SETTINGS = ".obsidian/plugins/obsidian-spaced-repetition/data.json"
NOTE = "#flashcards\n\nHund::dog\n<!--SR:!2026-03-01,40,270-->\n"


def plugin(learn, folder="", **settings):
    learn.write(folder + SETTINGS, json.dumps({"settings": settings}))


def seen(learn, key):
    return [card[key] for card in learn.cards()]


def test_a_real_vault_is_studied_in_place(learn):
    shutil.copytree(corpus("obsidian"), learn.root, dirs_exist_ok=True, copy_function=shutil.copyfile)
    learn.root.chmod(0o755)
    notes = snapshot(learn.root)
    assert Counter(name.removesuffix(".md") for name in seen(learn, "file")) == {
        "Otto cycle": 16, "alcohol": 24, "alkali metal": 16, "area": 25, "enthalpy": 21, "flame test": 33,
        "山居秋暝": 37,
    }  # fmt: skip
    assert learn.problems() == []
    learn("study", stdin="\n3\n" * 3)
    assert len(learn.events("rating")) == 3 and notes.items() <= snapshot(learn.root).items()


def test_tags_choose_the_deck_and_headings_give_the_context(learn):
    text = "a::1\n\n#flashcards/x #exam\n# Top\n## In\nb::2\n#flashcards/y c::3\n\n## On\nd::4\n\n#flashcards/z\n\ne::5"
    learn.write("n.md", text)
    assert seen(learn, "front") == list("abcde")
    assert [deck.removeprefix("flashcards/") for deck in seen(learn, "deck")] == list("xxyxz")
    assert [card["front"] for card in learn.cards("--tag", "exam")] == ["b", "d"]
    assert seen(learn, "context") == ["n", "n > Top > In", "n > Top > In", "n > Top > On", "n > Top > On"]
    assert "n > Top > In" in learn("study", "--deck", "y", stdin="\n3\n").out


def test_the_settings_of_each_vault_apply_as_soon_as_they_change(learn):
    text = "#cards\n\na;b\n\n**c** ==d==\n\nfirst\n?\none\n\ntwo\n+++\nprose\n"
    learn.write("vault/n.md", text)
    learn.write("other.md", text)
    assert learn.cards() == []
    plugin(learn, "vault/", flashcardTags=["#cards"], singleLineCardSeparator=";", convertBoldTextToClozes=True)
    assert seen(learn, "back") == ["b", "d", "c", "one"]
    plugin(learn, "vault/", flashcardTags=["#cards"], clozePatterns=[], multilineCardEndMarker="+++")
    assert seen(learn, "back") == ["one\n\ntwo"]


def test_folders_as_decks_and_ignored_notes(learn):
    plugin(learn, convertFoldersToDecks=True, noteFoldersToIgnore=["old", "**/*.x.md"], flashcardTagsToIgnore=["#no"])
    for name in ("top.md", "de/nouns/a.md", "de/b.x.md", "old/c.md"):
        learn.write(name, f"{name}::x\n")
    learn.write("de/d.md", "#no/way\n\nd::x\n")
    assert seen(learn, "deck") == ["de/nouns"]


@pytest.mark.parametrize(
    ("pattern", "text", "fronts"),
    [
        ("{{[123;;]answer[;;hint]}}", "{{a}} {{b;;h}}", ["[...] b", "a [h]"]),
        ("{{[c123::]answer[::hint]}}", "{{c2::a}} {{c1::b::h}}", ["a [h]", "[...] b"]),
        (r"==answer==[^\[hint\]][\[^123\]]", "==a==^[h][^1] ==b==[^1]", ["[h] [...]"]),
    ],
)
def test_a_pattern_of_ones_own(learn, pattern, text, fronts):
    plugin(learn, clozePatterns=[pattern], singleLineCardSeparator="=>")
    learn.write("n.md", f"#flashcards\n\n{text}\n")
    assert seen(learn, "front") == fronts


@pytest.mark.parametrize("content", ["{", "[]", '{"settings": 1}', '{"settings": {"clozePatterns": ["==x=="]}}'])
def test_faulty_settings_are_named_and_the_rest_is_read(learn, content):
    learn.write(SETTINGS, content)
    learn.write("n.md", NOTE)
    assert [problem["file"] for problem in learn.problems()] == [SETTINGS] and seen(learn, "back") == ["dog"]


@pytest.mark.parametrize(
    ("text", "dues"),
    [
        ("a::b <!--SR:2026-04-05,4,270-->", ["2026-04-05"]),
        ("a::b\n<!--SR:05-04-2026,4,270-->", ["2026-04-05"]),
        ("a:::b\n<!--SR:!2000-01-01,1,250!2026-04-05,4,270-->", [None, "2026-04-05"]),
        ("==1;;a== ==3;;b==\n<!--SR:!2026-04-01,1,250!2026-04-02,1,250!2026-04-03,1,250-->",
         ["2026-04-01", "2026-04-03"]),
        ("==a== ==b==\n<!--SR:!2026-04-01,1,250-->", ["2026-04-01", None]),
        ("a::b\n> [!sr|card-metadata] \n>  <!--SR:!2026-04-05,4,270-->", ["2026-04-05"]),
        ("a\n?\nb\n<!--SR:!fsrs,2026-04-05T10:00:00.000Z,9,8.5,4.2,2,3,1,0,2026-03-27T10:00:00Z-->", ["2026-04-05"]),
    ],
)  # fmt: skip
def test_a_card_starts_from_its_comment(learn, text, dues):
    learn.write("n.md", f"#flashcards\n\n{text}\n")
    assert seen(learn, "due") == dues and not any("SR:" in back or "!" in back for back in seen(learn, "back"))
    assert learn.events() == []


@pytest.mark.parametrize(
    ("scheduler", "least"), [("fsrs", "2026-05-15"), ("sm2", "2026-06-18"), ("ladder", "2026-05-01")]
)
def test_the_first_rating_records_the_start_and_builds_on_it(learn, scheduler, least):
    learn("config", "scheduler", scheduler)
    learn.write("n.md", NOTE)
    assert learn.counts() == (1, 0, 1)
    card = learn.grade("Hund", "good")
    assert card["due"] >= least
    for text in (NOTE.replace("40", "2"), "#flashcards\n\nHund::dog\n"):
        learn.write("n.md", text)
        learn.drop_index()
        assert learn.card("Hund") == card
    learn.grade("Hund", "good")
    assert [(event["due"], event["memory"]) for event in learn.events("schedule")] == [
        ("2026-03-01", {"interval": 40, "ease": 2.7})
    ]


def test_after_an_undo_the_comment_holds_again(learn):
    learn.write("n.md", NOTE)
    learn.grade("Hund", "good")
    learn("undo")
    learn.write("n.md", NOTE.replace("03-01", "07-01"))
    assert learn.card("Hund")["due"] == "2026-07-01"
    learn("undo", code=1)


def test_first_ratings_on_two_devices_both_count(learn, tmp_path, monkeypatch):
    other = Learner(tmp_path / "other")
    for device, learner in (("a", learn), ("b", other)):
        monkeypatch.setenv("LEARN_DEVICE", device)
        learner.write("n.md", NOTE)
        learner.grade("Hund", "good")
        learner.wait(days=1)
    shutil.copytree(other.root / "history", learn.root / "history", dirs_exist_ok=True)
    assert learn.card("Hund")["reps"] == 2
