import random
from itertools import islice

import pytest

from plainlearn.activities import context_for
from plainlearn.activity.prompts import Answer, Choose
from plainlearn.lookup.invented import invented_words
from plainlearn.lookup.knowledge import Knowledge
from plainlearn.lookup.placement import PlacementTest, estimate
from plainlearn.tutor.offline import Tutor
from plainlearn.workspace.settings import LEVELS


def take_test(learn, library, claims):
    with learn.collection() as collection:
        placement, rounds = PlacementTest(context_for(collection, Tutor(), print), library, random.Random(1)), 0
        while isinstance(prompt := placement.prompt(), Choose):
            placement.answer(Answer(prompt.id, picked=tuple(o.value for o in prompt.options if claims(o.value))))
            rounds += 1
    assert rounds == 3
    return placement.result()


def statuses(learn, library, *words):
    with learn.collection() as collection:
        return list(map(Knowledge(collection, library).status, words))


@pytest.mark.parametrize("level", ["A1", "B2"])
def test_placement_finds_the_first_level_that_is_not_known(learn, library, level):
    known = {word for lower in LEVELS[: LEVELS.index(level)] for word in library.words_at(lower)}
    result = take_test(learn, library, known.__contains__)
    assert result["level"] == level and abs(result["words"] - len(known)) <= 100 + len(known) / 4
    assert statuses(learn, library, "bank", "larceny") == ["new" if level == "A1" else "known", "new"]
    learn("config", "level", "A2" if level == "A1" else "A1")
    assert statuses(learn, library, "bank") == ["known" if level == "A1" else "new"]


def test_whoever_claims_every_word_gets_no_level(learn, library):
    assert take_test(learn, library, lambda _word: True) == {"level": None, "words": None, "guessed": 24}
    assert learn.events() == [] and learn("config", "level").out == "\n"


def test_guessing_is_allowed_for():
    ranks = range(100, 9000, 60)
    guesser = [(rank, rank < 3000 or number % 3 == 0) for number, rank in enumerate(ranks)]
    honest = estimate([*((rank, rank < 3000) for rank in ranks), *[(None, False)] * 24], 16_000)
    corrected = estimate([*guesser, *((None, number % 3 == 0) for number in range(24))], 16_000)
    assert honest.least <= 3300 <= honest.most and abs(corrected.size - honest.size) <= 500


def test_invented_words_are_in_no_dictionary(library):
    words = list(islice(invented_words(library, library.words_at("B1"), random.Random(1)), 30))
    assert len(set(words)) == 30
    assert [
        word for word in words if library.define(word) or library.frequency(word) or not {*"aeiouy"} & {*word}
    ] == []


def test_a_saved_word_goes_by_its_card(learn, library):
    learn("config", "level", "B2")
    learn("lookup", "bank")
    learn("words", "known", "larceny")
    found = statuses(learn, library, "bank", "larceny", "river", "the", "magpie", "give up", "tail", "preposterous")
    assert found == ["learning", "known", "known", "known", "new", "new", "known", "new"]


def test_a_word_is_marked_as_known_until_that_is_undone(learn, library):
    with learn.collection() as collection:
        knowledge = Knowledge(collection, library)
        for word in ("magpie", "zzyzx"):
            knowledge.mark_known(word)
        assert knowledge.knows("magpie") and knowledge.knows("zzyzx")
    learn("undo")
    assert statuses(learn, library, "magpie", "zzyzx") == ["known", "new"]
