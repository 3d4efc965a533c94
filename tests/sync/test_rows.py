"""Merging tables of notes."""

import pytest

from plainlearn.sync.conflicts import UnmergeableError, conflicts_in
from tests.sync.test_rules import merged, sides

HEAD = '---\ntemplates:\n  t: {q: "{{W}}", a: "{{M}} {{N}}"}\n---\n\n| W | M | N |\n|---|---|---|\n'
BASE = ["hond,dog,1", "kat,cat,2"]
CASES = {
    "quoted": ([*BASE, '"vis",fish,3'], BASE[1:], [BASE[1], '"vis",fish,3']),
    "both add": ([*BASE, "vis,fish,3"], [*BASE, "koe,cow,4"], [*BASE, "vis,fish,3", "koe,cow,4"]),
    "other cells": (["hond,hound,1", BASE[1]], ["hond,dog,9", BASE[1]], ["hond,hound,9", BASE[1]]),
    "sorted and edited": (BASE[::-1], ["hond,hound,1", BASE[1]], [BASE[1], "hond,hound,1"]),
    "deleted and edited": (BASE[:1], ["hond,hound,1", BASE[1]], ["hond,hound,1"]),
}


def table(rows):
    return HEAD + "".join(f"| {row.replace(',', ' | ')} |\n" for row in rows)


def csv(rows):
    return "".join(f"{row}\n" for row in ("W,M,N", *rows))


@pytest.mark.parametrize(("form", "name"), [(table, "decks/d.md"), (csv, "decks/d.csv")])
@pytest.mark.parametrize("case", CASES)
def test_rows_merge_by_cell(form, name, case):
    ours, theirs, expected = map(form, CASES[case])
    assert merged(form(BASE), ours, theirs, name) == expected


def test_a_cell_that_both_changed_leaves_both_rows_under_a_marker(learn):
    rows = (BASE, ["hond,hound,1", BASE[1]], ["hond,pup,1", BASE[1]])
    expected = [("hond", "hound 1"), ("hond", "pup 1"), ("kat", "cat 2")]
    assert sides(merged(*map(table, rows))) == expected
    learn.deck(HEAD, "d.md")
    learn.deck(text := merged(*map(csv, rows), "decks/d.csv"), "d.csv")
    assert [(card["front"], card["back"]) for card in learn.cards()] == expected
    assert [problem.line for problem in conflicts_in("d.csv", text.encode())] == [2]


def test_a_new_column_reaches_the_other_sides_rows_and_a_lost_one_is_not_guessed():
    base, theirs = "W,M\nhond,dog\n", "W,M\nhond,hound\nkat,cat\n"
    assert merged(base, "No,W,M\n1,hond,dog\n", theirs, "d.csv") == "No,W,M\n1,hond,hound\n,kat,cat\n"
    with pytest.raises(UnmergeableError):
        merged(base, "W,English\nhond,dog\n", theirs, "d.csv")


def test_a_title_above_the_header_outlasts_a_merge():
    base, ours, theirs = (f"My words,\nW,M\nhond,{rows}\n" for rows in ("dog", "hound", "dog\nkat,cat"))
    assert merged(base, ours, theirs, "d.csv") == "My words,\nW,M\nhond,hound\nkat,cat\n"
