"""The short form of real_searches.py, and the syntax's corners, with Anki as the judge."""

import random

import pytest

from plainlearn.workspace.errors import UsageError
from tests.exchange.anki.searching import STATES, TEXTS, Pair, use

CORNERS = [
    "dog or cat mouse", "dog cat or mouse", "-dog or -(cat)", "-(-(dog))", "--dog", '"and"', "dog AND cat",
    'front:"a dog"', '"front:a dog"', "FRONT:A_DOG", r"a\:b", r'"a\_b"', r'"a\*b"', r'"say \"hi"', r"c\:\\x", '"(x)"',
    r"\(x\)", r"\-dog", "dog(cat)", 'dog"cat"', "dog\u3000cat", "*:dog", "front:", "front:nc:cafe", "狗", "cafe\u0301",
    "tag:exam", "tag:exam::oral", "tag:oral", "tag:*oral", "tag:ex_m", r"tag:a\_b", "tag:re:^exam$", "tag:re:m::o",
    "deck:lang", "deck:lang::de", "deck:*::de", "deck:l_ng", "deck:lang -deck:lang::*", "sc:hot", "",
    "w:dog*", '"back extra:"',
]  # fmt: skip
REFUSED = [
    "and", "dog or", "or dog", "dog and or cat", "()", "(dog", "dog)", '"dog', '""', ":dog", r"d\og", "dog\\", "is:deu",
    "flag:8", "flag:", "rated:x", "rated:1:5", "added:-1", "prop:ivl", "prop:ivl>x", "prop:foo=1",
    "prop:rated=1", "re:[",
]  # fmt: skip
MEMORIES = ["prop:s>1", "prop:s<3", "prop:d>0.3", "prop:d<0.5", "prop:r>0.9", "prop:r<0.9"]
NOTES = [
    ("a dog", "the cat"), ("dog", "mouse and cat"), ("What is the word?", "In a thing"), ("café", "狗 100%"),
    ("a:b -dog", "(x)"), ("axb", 'say "hi'), ("a_b", "c:\\x"), ("a*b", "doggy walked"),
]  # fmt: skip


def test_searches_find_the_cards_that_anki_finds(learn, anki, monkeypatch):
    from anki.errors import AnkiException

    monkeypatch.delenv("LEARN_NOW")
    anki.col.remove_config("creationOffset")
    anki.col.set_config("fsrs", True)
    for number, fields in enumerate(NOTES):
        kind = "Basic (and reversed card)" if number < 3 else "Basic"
        anki.add(*fields, kind=kind, deck=("Lang", "Lang::De", "Language two")[number % 3])
    anki.add("the {{c1::sun}} is {{c2::hot}}", "of the sky", kind="Cloze")
    anki.add("{{c1::español}}", kind="Cloze")
    use(anki.col, chance := random.Random(1))
    learn("import", anki.save("colpkg"))
    with learn.collection() as collection:
        pair = Pair(anki.col, collection)
        assert [search for search in (*CORNERS, *MEMORIES) if pair.differing(search)] == []
        tally = pair.compare([*STATES, *TEXTS, *pair.places()], chance, 100)
        assert tally["equal_searches"] == 100
        for search in REFUSED:
            with pytest.raises(AnkiException):
                pair.theirs(search)
            with pytest.raises(UsageError):
                pair.ours(search)
