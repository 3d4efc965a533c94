import shutil
from collections import Counter
from pathlib import Path

import pytest
from ruamel.yaml import YAML

from tests.driver import corpus, snapshot

CASES = YAML(typ="safe").load(Path(__file__).with_name("cards.yaml"))


@pytest.mark.parametrize("case", CASES, ids=lambda case: case["name"])
def test_a_deck_gives_its_cards(learn, case):
    learn.deck(case["text"])
    cards = learn.cards()
    found = {
        "fronts": [card["front"] for card in cards],
        "backs": [card["back"] for card in cards],
        "hides": [card["back"] for card in cards if card["kind"] == "cloze"],
    }
    assert {key: found[key] for key in found if key in case} == {key: case[key] for key in found if key in case}
    assert [problem["line"] for problem in learn.problems()] == ([case["problem"]] if "problem" in case else [])


def test_front_matter_names_and_tags_a_deck(learn):
    learn.deck("---\nname: no\ntags: [12:30, '#动物']\n---\n\nQ: One?\nA: 1\n", "zoo/birds.md")
    (card,) = learn.cards()
    assert (card["deck"], card["material"], card["tags"], card["line"]) == ("no", "zoo", ["12:30", "动物"], 6)


def test_a_real_hashcards_collection_is_read_in_place(learn):
    shutil.copytree(corpus("hashcards"), learn.root, dirs_exist_ok=True, copy_function=shutil.copyfile)
    learn.root.chmod(0o755)
    notes = snapshot(learn.root)
    by_default = learn.problems()
    learn("config", "syntax", "hashcards")
    assert Counter(card["kind"] for card in learn.cards()) == {"basic": 139, "cloze": 70}
    assert learn.problems() == by_default
    assert ("Pandas.md", 49, "note") in {(p["file"], p["line"], p["level"]) for p in by_default}
    learn("study", stdin="\n3\n" * 3)
    assert notes.items() <= snapshot(learn.root).items()


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ("Q: big\nA: " + "长" * 70_000, "200 KB"),
        ("C: " + "[a] " * 20_000, "too many deletions"),
        ("C: " + "{{c1::" * 60 + "x" + "}}" * 60, "nested more than 50"),
    ],
    ids=["size", "deletions", "nesting"],
)
def test_a_card_past_a_limit_is_refused_alone(learn, text, cause):
    learn.deck(text + "\n\nQ: small\nA: yes\n")
    assert [card["front"] for card in learn.cards()] == ["small"]
    assert cause in learn.problems()[0]["message"]


def test_a_file_past_the_limit_is_refused(learn):
    with learn.deck("Q: a\nA: b\n").open("r+b") as file:
        file.truncate(50_000_001)
    assert "decks/deck.md:1: the file is larger than 50 MB" in learn("cards").err


def test_a_deletion_with_two_numbers_is_no_repeat_of_itself(learn):
    learn.deck("C: Water is {{c1::{{c2::wet}}}}.\n")
    assert (len(learn.cards()), learn.problems()) == (1, [])
