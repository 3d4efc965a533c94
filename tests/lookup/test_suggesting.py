from unittest import mock

import pytest

from plainlearn.dictionaries.library import Library
from tests.dictionaries.samples import write_dictd, write_ecdict
from tests.driver import questions, run

pytestmark = pytest.mark.usefixtures("dictionaries")


@pytest.mark.parametrize("stdin", ["", "n\n", "\n", "y\nstop\n"])
def test_an_empty_queue_adds_nothing_without_a_yes_and_a_level(learn, stdin):
    assert "Add 10 new words at your level?" in learn("study", stdin=stdin).out
    assert learn.cards() == []


def test_an_empty_queue_places_the_learner_adds_words_and_studies_them(learn, library):
    out = learn("study", stdin="y\nnone\n99\nnone\nnone\n" + "\n3\n").out
    assert "Give numbers from 1 to 30" in out and "Reviewed 1 card." in out
    assert learn("config", "level").out == "A1\n"
    assert {entry["word"] for entry in learn.json("words")} == set(library.words_at("A1")[:10])


def test_only_the_words_that_are_suggested_cost_a_lemma(learn, tmp_path):
    """The tagger takes a millisecond for a word, and the levels have 24,000."""
    learn("config", "target_language", "de")
    articles = {"Zeit": "Zeit <n>\ntime", "Stadt": "Stadt <n>\ntown", "Insel": "Insel <n>\nisland"}
    learn("dict", "add", write_dictd(tmp_path, "freedict-deu-eng", articles))
    with mock.patch.object(Library, "lemma", autospec=True, side_effect=Library.lemma) as lemma:
        added = learn.json("words", "suggest", "--level", "a1", "-n", "2", "--yes")["added"]
    assert [word.lower() for word in added] == [call.args[1] for call in lemma.call_args_list] == ["zeit", "stadt"]


def test_no_words_are_offered_while_new_cards_wait(learn):
    learn.write("learn.yaml", "new_per_day: 0\n")
    learn.deck(questions(1))
    assert "new words" not in learn("study").out


def test_suggestions_skip_known_words_and_come_after_looked_up_ones(learn, library):
    first, second, third, fourth = library.words_at("C1")[:4]
    learn("words", "known", first)
    assert learn.json("words", "suggest", "--level", "c1", "-n", "3")["added"] == []
    assert learn.json("words", "suggest", "--level", "C1", "-n", "3", "--yes")["added"] == [second, third, fourth]
    learn("lookup", "harbor")
    learn("lookup", fourth)
    learn("study", stdin="\n3\n" * 9)
    assert [event["front"].split()[0] for event in learn.events("rating")] == [fourth, "harbor", second, third]


def test_an_examinations_list_comes_from_ecdict_by_frequency(learn, tmp_path):
    assert "learn dict install ecdict" in learn("words", "suggest", "--list", "ielts", code=1).err
    run("dict", "add", write_ecdict(tmp_path))
    learn("config", "level", "A1")
    learn("lookup", "quokka")
    assert learn.json("words", "suggest", "--list", "IELTS", stdin="y\n")["added"] == ["harbor", "mitigate"]
    assert len(learn.cards("--tag", "ielts")) == 2
