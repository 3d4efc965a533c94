"""Merging the three versions of one file."""

import json
import random

import pytest

from plainlearn.decks.source import read_deck
from plainlearn.sync.conflicts import BOTH_CHANGED, ONE_DELETED, UnmergeableError, conflicts_in
from plainlearn.sync.rules import merge_file, rule_for
from plainlearn.sync.rules.cards import DeckFile
from plainlearn.vocab.entry import WordEntry
from plainlearn.vocab.origin import is_unedited, released_checksum
from plainlearn.workspace.settings import Settings

BOTH, DELETED = f"<!-- {BOTH_CHANGED} -->", f"<!-- {ONE_DELETED} -->"
A, B, C, D = (f"Q: {name}\nA: yes\n" for name in ("apple", "bridge", "cloud", "dune"))


def merged(base, ours, theirs, name="decks/d.md"):
    return merge_file(DeckFile(name), base.encode(), ours.encode(), theirs.encode()).decode()


def deck(*parts):
    return "\n".join(parts)


def sides(text, name="decks/d.md"):
    reading = read_deck(name, text, Settings())
    assert reading.problems == [], text
    return [(card.front, card.back) for card in reading.cards]


@pytest.mark.parametrize(
    ("base", "ours", "theirs", "expected"),
    [
        pytest.param(A, deck(A, B), deck(A, C), deck(A, B, C), id="both append"),
        pytest.param(A.strip(), deck(A, B).strip(), deck(A, C).strip(), deck(A, B, C), id="no final newline"),
        pytest.param(A + B, A + B + C, D + A + B, D + A + B + C, id="no empty lines"),
        pytest.param("", deck(A, B), deck(A, C), deck(A, B, C), id="both made the file"),
        pytest.param(A, deck(A, B, C), deck(A, C, D), deck(A, B, C, D), id="the same card added twice"),
        pytest.param(deck(A, B, C), deck(B, C), deck(A, B, D), deck(B, D), id="deletions"),
        pytest.param(deck(A, B, C), deck(A, B + "so\n", C), deck(B, A, C), deck(B + "so\n", A, C), id="moved, edited"),
        pytest.param(deck(A, B, C), deck(B, C, A), deck(A, D, B, C), deck(B, C, A, D), id="follows its neighbour"),
        pytest.param(A, deck(A, "# H\n", B), deck(A, C), deck(A, C, "# H\n", B), id="not under our new heading"),
        pytest.param(A, deck(A, C), deck(A, "# H\n", B), deck(A, C, "# H\n", B), id="not under their new heading"),
        pytest.param(
            "# H\n", deck("# H\n", A), deck("# H\n", "Prose.\n"), deck("# H\n", "Prose.\n", A), id="prose is no answer"
        ),
        pytest.param(
            "# H\n\nOne.\n", deck("# H\n", A), "# H\n\nOne.\n\nTwo.\n", deck("# H\n", "Two.\n", A), id="prose and card"
        ),
        pytest.param("Q: a b\nA: c\n", "Q: a\nb\nA: c\n", "Q: a b\nA: d\n", "Q: a b\nA: d\n", id="wrapping gives way"),
        pytest.param(
            deck(A, B), deck(A + "1\n", B), deck(A + "2\n", B), deck(f"{BOTH}\n{A}1\n", A + "2\n", B), id="both edit"
        ),
        pytest.param(deck(A, B), B, deck(A + "2\n", B), deck(f"{DELETED}\n{A}2\n", B), id="deleted and edited"),
        pytest.param(
            "- a\n- b\n- c\n- d\n", "- A\n- b\n- c\n- d\n", "- a\n- b\n- c\n- D\n", "- A\n- b\n- c\n- D\n", id="list"
        ),
        pytest.param(
            "It is red.\n", "It is blue.\n", "It is rose.\n", f"{BOTH}\nIt is blue.\nIt is rose.\n", id="same line"
        ),
        pytest.param(
            f"---\nname: N\n---\n\n{A}",
            f"---\nname: M\n---\n\n{A}",
            f"---\nname: N\ntags: [x]\n---\n\n{A}\n{B}",
            f"---\nname: M\ntags: [x]\n---\n\n{A}\n{B}",
            id="front matter by key",
        ),
        pytest.param(
            A, deck(B, A), f'+++\nname = "N"\n+++\n{A}', f'+++\nname = "N"\n+++\n{B}\n{A}', id="front matter first"
        ),
        pytest.param(
            A,
            f"---\nname: M\n---\n{A}",
            f"---\nname: N\n---\n{A}",
            f"---\n# {BOTH_CHANGED}\n# name: N\nname: M\n---\n{A}",
            id="two names",
        ),
    ],
)
def test_markdown(base, ours, theirs, expected):
    assert merged(base, ours, theirs) == expected


def test_prose_that_lands_after_a_card_does_not_join_its_answer():
    base = deck(A, "# Heading\n")
    assert sides(merged(base, A, deck(base, "Prose.\n"))) == [("apple", "yes")]


def test_cards_that_are_commented_out_stay_so():
    old = f"<!--\n{A}\n{B}-->\n"
    text = merged(deck(old, C), deck(old.replace("apple", "one"), C), deck(old.replace("apple", "two"), C))
    assert sides(text) == [("cloud", "yes")] and "Q: one" in text and "Q: two" in text


def test_a_comment_left_open_may_not_swallow_the_other_sides_cards():
    with pytest.raises(UnmergeableError):
        merged(deck(A, "# H\n"), deck(A, "# H\n", "<!-- open\n", "# I\n"), deck(A, "# H\n", "# I\n", B + "-->\n"))


@pytest.mark.parametrize(("encoding", "newline"), [("gb18030", "\n"), ("utf-16", "\r\n"), ("utf-8-sig", "\r\n")])
def test_a_deck_keeps_its_encoding_and_line_ends(encoding, newline):
    def stored(*words):
        return deck(*(f"Q: {word}是什么\nA: 一种水果\n" for word in words)).replace("\n", newline).encode(encoding)

    both = merge_file(DeckFile("d.md"), stored("苹果"), stored("苹果", "香蕉"), stored("苹果", "西瓜"))
    assert both == stored("苹果", "香蕉", "西瓜")
    assert (
        len(list(conflicts_in("d.md", merge_file(DeckFile("d.md"), stored("苹果"), stored("水果"), stored("芒果")))))
        == 1
    )


def test_one_side_may_change_the_encoding():
    assert merge_file(DeckFile("d.md"), A.encode(), deck(A, B).encode(), A.encode("utf-16")) == deck(A, B).encode(
        "utf-16"
    )


ANSWERS = (
    "yes",
    "one\n\ntwo",
    "\n```\nQ: no card\n\n# nor heading\n---\n```",
    "first\nB: second\nC: third",
    "before\n<!-- aside -->\nafter",
)


@pytest.mark.parametrize("name", ["d.md", "d.yaml"])
def test_random_changes_lose_no_card_and_revive_none(name):
    def written(items):
        if name == "d.yaml":
            cards = (f"  # {q}\n" if a is None else f"  - q: {q}\n    a: {json.dumps(a)}\n" for q, a in items)
            return "name: N\ncards:\n" + "".join(cards)
        return deck(*(f"## {q}\n\nAbout {q}.\n" if a is None else f"Q: {q}\nA: {a}\n" for q, a in items)) or "\n"

    def fresh():
        return f"{chance.getrandbits(40):x}", chance.choice([*ANSWERS, None])

    def changed(items):
        items = list(items)
        for _ in range(chance.randint(1, 4)):
            taken = items.pop(chance.randrange(len(items))) if items else fresh()
            question, answer = taken
            outcomes = [[], [taken], [taken, fresh()], [(question + chance.choice("xy"), answer)]]
            at = chance.randint(0, len(items))
            items[at:at] = chance.choice([*outcomes, [(question, answer and f"{answer}\n{fresh()[0]}")]])
        return items

    for seed in range(300 if name == "d.md" else 40):
        chance = random.Random(seed)
        base = [fresh() for _ in range(chance.randint(0, 7))]
        texts = [written(items) for items in (base, changed(base), changed(base))]
        old, ours, theirs = (set(sides(text, name)) for text in texts)
        result = sides(merged(*texts, name), name)
        expected = (ours & theirs) | ((ours | theirs) - old)
        for question, answer in old:
            # One side's new question and the other's new answer may have become one card.
            for front, back in result:
                halves = {(front, answer), (question, back)} - {(front, back)}
                if len(halves) == 2 and halves.isdisjoint(result) and halves & expected:
                    expected = expected - halves | {(front, back)}
        assert sorted(result) == sorted(expected), seed
        assert all(
            front in dict(ours | theirs) and back in {side[1] for side in ours | theirs} for front, back in result
        )


def test_a_yaml_deck_keeps_its_comments_and_takes_one_indent():
    base = "name: N  # mine\ncards:\n  - q: a\n    a: no\ntags: [x]\n"
    ours = (
        "name: M  # mine\ncards:\n  - q: a\n    a: no\n  # verbs\n  - q: b\n    a: |\n      1\n\n      2\ntags: [x]\n"
    )
    theirs = "name: N  # mine\ncards:\n- q: a\n  a: no\n- {q: c, a: no}\ntags: [y]\n"
    expected = ours.replace("  # verbs", "  - {q: c, a: no}\n  # verbs").replace("[x]", "[y]")
    assert merged(base, ours, theirs, "d.yaml") == expected


def test_a_yaml_card_that_both_changed_stands_twice():
    text = merged("- q: a\n  a: b\n", "- q: a\n  a: c\n", "- q: a\n  a: d\n", "d.yml")
    assert text == f"# {BOTH_CHANGED}\n- q: a\n  a: c\n- q: a\n  a: d\n"


def test_both_may_fill_an_empty_yaml_deck():
    text = merged("cards: []\n", "cards:\n  - c: a [b]\n", "cards:\n  - c: c [d]\n", "d.yaml")
    assert text == "cards:\n  - c: a [b]\n  - c: c [d]\n"


@pytest.mark.parametrize(
    ("name", "versions"),
    [
        ("d.yaml", [b"[{q: a, a: b}]", b"[{q: a, a: b}, {q: c, a: d}]", b"[{q: a, a: b}, {q: e, a: f}]"]),
        ("d.md", [b"Q: a", b"Q: b", b"\0\1\2\xff\xfe\0\0"]),
        ("p.png", [b"a", b"b", b"c"]),
        ("words/a_.json", [b"{}", b'{"a": "1", "a": "2"}', b'{"ab": "3"}']),
        ("words/a_.json", [b"{}", b'{"a": "1"}', b"[" * 5000]),
    ],
)
def test_what_one_file_cannot_hold_is_refused(name, versions):
    with pytest.raises(UnmergeableError):
        merge_file(DeckFile(name), *versions)


def test_settings_merge_by_key():
    base = "# Mine\ndaily_target: 15\nnew_per_day: 10\ndecks:\n  - a\n"
    ours = base.replace("15", "20") + "  - b\nlevel: B1\n"
    theirs = base.replace("10", "5") + "  - c\nlevel: B2\n"
    assert merged(base, ours, theirs, "learn.yaml") == (
        "# Mine\ndaily_target: 20\nnew_per_day: 5\ndecks:\n  - a\n  - b\n  - c\n"
        f"# {BOTH_CHANGED}\n# level: B2\nlevel: B1\n"
    )


def merged_json(base, ours, theirs, name="words/ha.json"):
    return json.loads(merged(*map(json.dumps, (base, ours, theirs)), name))


def test_a_word_saved_on_both_sides_is_one_entry():
    ours = {
        "definitions": [{"pos": "n.", "meaning": "港口", "examples": ["One."]}],
        "phonetic": "",
        "synonyms": ["port"],
        "created_at": "2026-03-02T09:00:00+08:00",
        "updated_at": "2026-03-02T09:00:00+08:00",
        "lookup_count": 2,
        "mastery": 30,
        "queued": False,
    }
    theirs = {
        "definitions": [{"pos": "n.", "meaning": "港口", "examples": ["Two."]}, {"pos": "v.", "meaning": "庇护"}],
        "phonetic": "/h/",
        "synonyms": ["haven", "port"],
        "created_at": "2026-03-02T08:00:00",
        "updated_at": "2026-03-02T08:00:00",
        "lookup_count": 3,
        "mastery": 10,
        "own": 1,
    }
    text = merged("", json.dumps({"harbor": ours}), json.dumps({"harbor": theirs, "habit": "习惯"}), "words/ha.json")
    harbor = theirs | {"synonyms": ["port", "haven"], "created_at": ours["created_at"], "mastery": 30}
    harbor["definitions"][0]["examples"] = ["One.", "Two."]
    assert text == json.dumps({"habit": "习惯", "harbor": harbor}, ensure_ascii=False, indent=2, sort_keys=True) + "\n"


def test_deletions_of_entries_and_items_hold_unless_the_other_side_changed_them():
    base = {"a": {"synonyms": ["x", "y"]}, "b": {"definition": "1"}, "c": {"definition": "1"}}
    theirs = base | {"a": {"synonyms": ["x", "y", "z"]}, "c": {"definition": "2"}}
    assert merged_json(base, {"a": {"synonyms": ["y"]}}, theirs) == {"a": {"synonyms": ["y", "z"]}, "c": theirs["c"]}


def test_two_texts_for_one_field_are_both_kept():
    assert merged_json({"a": "0"}, {"a": "1"}, {"a": {"definition": "2"}}) == {
        "a": {"definition": "1", "sync_conflict": [{"definition": "2"}]}
    }
    base, ours, theirs = ({"a": {"definitions": [{"meaning": text}]}} for text in "012")
    assert merged_json(base, ours, theirs)["a"] == {
        "definitions": [{"meaning": "1"}, {"meaning": "2"}],
        "sync_conflict": [{"definitions": {"meaning": "2"}}],
    }


def test_two_dictionaries_texts_for_one_word_are_no_conflict():
    def looked_up(source, **edits):
        fields = {"phonetic": f"/{source}/", "definitions": [{"meaning": source}], "examples": [source]}
        origin = {"sources": [source], "checksum": released_checksum(WordEntry("word", "a", fields))}
        return {"a": fields | {"dictionary": origin} | edits}

    entry = merged_json({}, looked_up("x"), looked_up("y"))["a"]
    assert entry == looked_up("x", examples=["x", "y"])["a"] and is_unedited(WordEntry("word", "a", entry))
    edited = looked_up("y", phonetic="mine")
    assert merged_json({}, looked_up("x"), edited)["a"] == edited["a"] | {"examples": ["x", "y"]}


def test_a_plan_merges_by_day_and_keeps_its_order():
    def plan(current, first, second):
        days = [{"day": 1, "title": "One", "completed": False, "completed_at": None}, {"day": 2, "title": "Two"}]
        return {"topic": "T", "current_day": current, "days": [days[0] | first, days[1] | second]}

    early, late = ({"completed": True, "completed_at": f"2026-04-06T0{hour}:00:00"} for hour in (7, 9))
    result = merged_json(
        plan(1, {}, {}), plan(2, late, {"title": "2"}), plan(3, early, {}), "learning-data/t/path.json"
    )
    assert json.dumps(result) == json.dumps(plan(3, early, {"title": "2"}))


@pytest.mark.parametrize("swapped", [False, True])
def test_a_learners_meaning_of_a_phrase_comes_before_a_dictionarys(swapped):
    sides = [{"definition": "mine"}, {"definition": "放弃", "definitions": [], "dictionary": {"checksum": "0"}}]
    ours, theirs = (json.dumps({"give up": side}) for side in sides[:: -1 if swapped else 1])
    entry = json.loads(merged("", ours, theirs, "phrases/give.json"))["give up"]
    assert [meaning.text for meaning in WordEntry("phrase", "give up", entry).meanings] == ["mine", "放弃"]
    assert "sync_conflict" not in entry


def test_two_wordings_by_a_model_are_no_conflict():
    ours, theirs = (json.dumps({"w": {"model": n, "literal": n, "translations": {"e": n, n: n}}}) for n in "ab")
    entry = json.loads(merged("", ours, theirs, "words/w_.json"))["w"]
    assert entry == {"model": "a", "literal": "a", "translations": {"e": "a", "a": "a", "b": "b"}}


def test_only_a_plans_status_gives_way_without_a_mark():
    def versions(entry):
        return (json.dumps(entry(status)) for status in ("active", "paused", "abandoned"))

    word = merged(*versions(lambda status: {"harbor": {"definition": "港口", "status": status}}), "words/ha.json")
    assert json.loads(word)["harbor"]["sync_conflict"] == [{"status": "abandoned"}]
    plan = merged(*versions(lambda status: {"current_day": 2, "status": status}), "learning-data/x/path.json")
    assert json.loads(plan) == {"current_day": 2, "status": "paused"}


def test_a_word_with_fields_like_a_plans_is_still_a_word():
    base, ours, theirs = ({"harbor": {"completed": n, "status": f"s{n}"}} for n in (1, 2, 3))
    assert merged_json(base, ours, theirs)["harbor"]["sync_conflict"] == [{"completed": 3}, {"status": "s3"}]


def test_a_plan_about_words_is_still_a_plan():
    base, ours, theirs = ({"topic": "Words", "current_day": n} for n in (1, 2, 3))
    assert merged_json(base, ours, theirs, "learning-data/words/path.json") == theirs


@pytest.mark.parametrize("folder", ["", "my notes/"])
@pytest.mark.parametrize(
    ("name", "kind"),
    [
        ("history/2026-03.laptop.jsonl", "history"),
        ("learn.yaml", "settings"),
        ("decks/unlearn.yaml", "YAML deck"),
        ("decks/a\nb.MD", "Markdown deck"),
        ("learning-data/git/path.json", "plan"),
        ("learning-data/git/path-v2-backup.json", "plan"),
        ("learning-data/words/daily-log.json", "JSON view"),
        ("learning-data/git/lessons/day-01.md", "view"),
        ("memory/conversations/2026-03-02.md", "view"),
        ("phrases/path.json", "shard"),
        ("words/.n.json", "shard"),
        ("decks/passwords/a.json", "other JSON"),
        (".gitignore", "git's lists"),
        ("Makefile", "other text"),
        ("media/a.png", "binary"),
    ],
)
def test_a_files_name_gives_its_rule_wherever_the_workspace_stands(folder, name, kind):
    assert rule_for(folder + name).kind == kind
