"""What Anki cannot judge: terms of our own, refusals, sorting, saved searches, and each place that takes a search."""

import json
import os
import subprocess
import time
from datetime import datetime

import pytest

from tests.driver import START, questions

DECK = "Q: harbor\nA: Straße\nReverse: yes\n\nC: The [sun] is [hot]\nExtra: a star\n\nQ: snake\\_case\nA: 12:30\n"


@pytest.fixture
def learn(learn):
    learn.deck(DECK, "lang/mixed bag.md")
    learn.deck(f"---\ntags: [exam/oral]\n---\n{questions(4)}", "plain.md")
    return learn


def fronts(learn, *query):
    return [card["front"] for card in learn.cards(*query)]


def test_a_plain_word_is_also_sought_in_tags_and_file_names_and_a_quoted_one_is_not(learn):
    assert fronts(learn, "oral") == fronts(learn, "plain") == ["q0", "q1", "q2", "q3"]
    assert fronts(learn, '"oral"') == fronts(learn, "plai*") == []
    assert fronts(learn, learn.card("q1")["id"]) == fronts(learn, f"cid:{learn.card('q1')['id'][:5]}") == ["q1"]


def test_text_is_sought_in_the_whole_note_as_it_is_read(learn):
    clozes = ["The [...] is hot", "The sun is [...]"]
    assert fronts(learn, '"sun is hot"') == fronts(learn, "extra:*STAR") == fronts(learn, "kind:cloze") == clozes
    assert fronts(learn, "front:harbor") == fronts(learn, "back:STRASSE") == ["harbor", "Straße"]
    assert fronts(learn, r"snake\_case") == fronts(learn, r"12\:30") == ["snake\\_case"]
    assert fronts(learn, '"..."') == []


def test_a_regular_expression_is_held_against_each_of_many_cards_alone(learn):
    learn.deck(questions(300, "z"), "many.md")
    for search in ("front:re:^z29.$", "front:nc:z29_", r"front:re:\Az29.\Z", '"back:re:z29.(?!.)"', r"re:z29\d"):
        assert fronts(learn, search) == [f"z29{n}" for n in range(10)]
    assert fronts(learn, r"front:re:z1\sz2") == []


def test_a_negated_term_is_no_option(learn):
    assert fronts(learn, "-tag:exam", "-kind:cloze", "-Harbor") == ["snake\\_case"]
    assert fronts(learn, "-deck:lang", "-n", "1") == fronts(learn, "-dplain", "-n1") == ["q0"]
    assert fronts(learn, "-s", "-q0", "--search", "q0 or q1", "file:plain.md") == ["q1"]
    assert "--sotr" in learn("cards", "--sotr", code=2).err


@pytest.mark.parametrize(
    ("search", "told"),
    [
        ("a is:deu", "at 'is:deu': 'deu' is not one of new,"),
        ("dekc:x", "did you mean 'deck'"),
        ("deck:lang/mixed bag", "did you mean 'lang/mixed bag'"),
        ("is\uff1adue", "type a plain :"),
        ("“sun is”", "type a plain :"),
        ("note:Basic", "no note types"),
        ("prop:pos<5", "no numbers"),
        ("kind:close", "did you mean 'cloze'"),
        ("cid:1234", "no card '1234'"),
        ("a \0", "not readable"),
        ("(" * 1000 + "a" + ")" * 1000, "nested more than 50 deep"),
        ("a " * 501, "more than 500 terms"),
        ("re:" + r"\(" * 6000, "more than 10000 characters"),
        ('"re:((a{999}){999}){999}"', "repeats too much"),
        ('"re:' + "(" * 2000 + ")" * 2000 + '"', "no regular expression"),
    ],
    ids=lambda value: ascii(value[:20]),
)
def test_what_has_no_meaning_is_refused(learn, search, told):
    result = learn("cards", search, code=2)
    assert told in result.err and result.err.count("\n") == 1


def test_no_pattern_takes_long(learn):
    learn.deck(f"---\ntags: [{'a' * 60}]\n---\nQ: {'a' * 300}!\nA: x\n", "long.md")
    start = time.process_time()
    assert "takes too long" in learn("cards", '"re:(a|aa)+$"', code=2).err
    for key in ("", "nc:", "tag:", "front:", "deck:"):
        assert fronts(learn, key + "*a" * 40 + "*b") == []
    assert time.process_time() - start < 3


def test_the_largest_searches_that_are_allowed_work(learn):
    assert fronts(learn, "-(zz or q " * 50 + "q1" + ")" * 50, "tag:exam") == ["q1"]
    assert learn.json("stats", " or ".join(["é"] * 499 + ["q1"]))["cards"] == 1


def test_sorting(learn):
    learn.grade("q2", "easy")
    learn.grade("q1", "good")
    learn.wait(days=1)
    assert fronts(learn, "q", "--sort", "due") == fronts(learn, "q", "--sort", "recall") == ["q1", "q2", "q0", "q3"]
    assert fronts(learn, "q", "--sort", "interval", "--reverse", "-n", "3") == ["q2", "q1", "q0"]
    shuffled = fronts(learn, "--sort", "random")
    assert shuffled == fronts(learn, "--sort", "random") != fronts(learn) and len(set(shuffled)) == 9
    assert learn("cards", "is:new", "--count").out == "7\n"


def test_a_card_is_recent_unless_history_git_or_its_file_shows_otherwise(learn):
    def touch(name):
        moment = datetime.fromisoformat(os.environ["LEARN_NOW"]).timestamp()
        os.utime(learn.root / "decks" / name, (moment, moment))

    learn.grade("q0", "good")
    touch("lang/mixed bag.md")
    learn.wait(days=5)
    learn.deck(f"---\ntags: [exam/oral]\n---\n{questions(5)}", "plain.md")
    touch("plain.md")
    assert fronts(learn, "added:5") == ["q1", "q2", "q3", "q4"] and len(fronts(learn, "added:6")) == 10
    learn.deck(questions(4), "plain.md")
    for command in (["init"], ["add", "decks"], ["-c", "user.name=A", "-c", "user.email=a@b", "commit", "-m", "x"]):
        dated = os.environ | {"GIT_COMMITTER_DATE": START}
        subprocess.run(["git", *command], cwd=learn.root, env=dated, check=True, capture_output=True)
    learn.deck(questions(5), "plain.md")
    touch("plain.md")
    assert fronts(learn, "added:5") == ["q4"] and len(fronts(learn, "added:6")) == 10


def test_every_command_that_chooses_cards_takes_a_search(learn, tmp_path):
    learn("study", "tag:exam", "-q0", "-n", "1", stdin="\n1\n\n3\n")
    learn.grade("harbor", "again")
    assert [(e["front"], e["deck"]) for e in learn.events("rating")] == [("q1", "plain")] * 2 + [
        ("harbor", "lang/mixed bag")
    ]
    assert [event["rating"] for event in learn.json("log", "deck:plain", "rated:1:1")] == ["again", "good"]
    assert {event["front"] for event in learn.json("log", "harbor")} == {"harbor"}
    assert learn.counts("-s", "tag:exam is:new") == (0, 3, 3)
    assert [card["front"] for card in learn.json("sprint", "--list", "-s", "q3")["cards"]] == ["q3"]
    assert learn.json("export", "csv", tmp_path / "some.csv", "-tag:exam")["cards"] == 5
    for command in ("study", "stats", "log", "due -s", "sprint -s", f"export csv {tmp_path}/none.csv"):
        assert "is:deu" in learn(*command.split(), "is:deu", code=2).err
    assert "no deck 'plian'" in learn("study", "plian", code=2).err


def test_a_saved_search_is_studied_whatever_is_due_and_whatever_the_limits(learn):
    learn("config", "new_per_day", "0")
    learn.grade("q3", "easy")
    learn("suspend", learn.card("q2")["id"])
    learn.wait(days=2)
    due = learn.card("q3")["due"]
    learn("searches", "save", "look", "q3", "--cram")
    learn("study", "look", stdin="\n3\n")
    assert learn.card("q3")["due"] == due
    assert learn.json("searches", "save", "Oral", "tag:exam", "--sort", "front", "--reverse", "-n", "2")["cards"] == 4
    learn("study", "oral", stdin="\n3\n\n1\n\n3\n\n3\n")
    assert [event["front"] for event in learn.events("rating")[2:]] == ["q3", "q1", "q1"]
    assert learn.card("q3")["due"] > due
    assert fronts(learn, "deck:oral -deck:look") == ["q0", "q1", "q2"]
    assert len(fronts(learn, "-d", "look", "-d", "lang")) == 6


def test_a_saved_limit_and_an_empty_log_are_told_as_they_are(learn):
    saved = learn("searches", "save", "few", "q0 or q1", "-n", 1).out
    assert "finds 2 cards; `learn study few` studies 1 of them" in saved
    assert "No events yet." in learn("log").out
    learn.grade("q0", "good")
    assert "No events match." in learn("log", "rated:1:1").out


def test_a_deck_that_holds_the_mistaken_name_is_listed_first(learn):
    for name in [*"abcdefghijklm", "SAT Formulas"]:
        learn.deck(f"Q: {name}\nA: a\n", f"{name}.md")
    assert "the decks are: SAT Formulas, a, b" in learn("study", "formulas", code=2).err


def test_saving_and_removing_keep_the_other_lines(learn):
    learn.write("searches.yaml", "# Mine\na: q0  # first\nb:\n  search: q1\n  limit: 3\n\n# Last\nc: deck:a\n")
    learn("searches", "save", "B", '"x # y" or q2')
    learn("searches", "save", "12:30", "-is:new", "--cram")
    learn("searches", "remove", "c")
    kept = learn.read("searches.yaml")
    assert kept.startswith("# Mine\na: q0  # first\nB: '\"x # y\" or q2'\n\n# Last\n")
    assert [(s["name"], s["cards"]) for s in learn.json("searches")] == [("a", 1), ("B", 1), ("12:30", 0)]
    for refused in (["plain", "q0"], ["d", "is:deu"], ["", "q0"], ["d", " "], ["B", "deck:b"]):
        learn("searches", "save", *refused, code=2)
    learn("searches", "remove", "c", code=2)
    assert learn.read("searches.yaml") == kept


def test_a_wrong_saved_search_is_named_with_its_line_and_spoils_no_other(learn):
    chain = "".join(f"n{n}: deck:n{n + 1} deck:n{n + 1}\n" for n in range(30))
    learn.write("searches.yaml", "a: is:deu\nb:\n  search: q0\n  srot: due\nc: deck:c\nplain: q0\ngood: q1\n")
    assert [problem["line"] for problem in learn.problems()] == [1, 4, 5, 6]
    assert [saved["name"] for saved in json.loads(learn("searches", "--json").out)] == ["good"]
    assert learn("study", "a", code=2).err.startswith("searches.yaml:1: ")
    learn.write("searches.yaml", chain + "n30: q0\n")
    assert fronts(learn, "deck:n20") == ["q0"] and "too deeply" in learn("cards", "deck:n0", code=2).err
