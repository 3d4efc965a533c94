import pytest

from plainlearn.lookup.units import Analyser


@pytest.fixture
def units(library):
    return Analyser(library, None).units


@pytest.mark.parametrize(
    ("sentence", "written", "headword", "pos"),
    [
        ("The bank raised its interest rate.", "raised", "raise", "v."),
        ("She asked for a raise.", "raise", "raise", "n."),
        ("We need to address this.", "address", "address", "v."),
        ("He saw her yesterday.", "saw", "see", "v."),
        ("Cut it with a saw.", "saw", "saw", "n."),
        ("The leaves are red.", "leaves", "leaf", "n."),
        ("He leaves at six.", "leaves", "leave", "v."),
        ("They are building a school.", "building", "build", "v."),
        ("It is a tall building.", "building", "building", "n."),
        ("The leaders met.", "leaders", "leader", "n."),
        ("He lost his glasses.", "glasses", "glasses", "n."),
        ("The dog’s bowl is empty.", "dog’s", "dog", "n."),
        ("A well-known author came.", "well-known", "well-known", "adj."),
        ("It was an inter\u00adest\u00ading idea.", "interesting", "interesting", "adj."),
    ],
)
def test_a_word_has_the_headword_and_part_of_speech_of_its_place(units, sentence, written, headword, pos):
    assert (written, headword, pos) in [(unit.written, unit.headword, unit.pos) for unit in units(sentence)]


@pytest.mark.parametrize(
    "sentence",
    [
        "You should've told me, but I wouldn’t have listened.",
        "A tea-stained, non-smoking room on the 3rd floor costs $1,200.50.",
        "Wintour met Mr. Okonkwo in the U.S. in the 1990s.",
        "Write to anna@example.org or see https://example.org/qwz?x=1.",
    ],
)
def test_contractions_hyphens_numbers_and_names_are_not_unknown_words(units, sentence):
    assert [unit.written for unit in units(sentence) if not (unit.headword or unit.minor)] == []


def test_a_capital_marks_a_name_only_where_nothing_else_explains_it(units):
    def names(sentence):
        return [unit.written for unit in units(sentence) if unit.name]

    assert names('Bill said to Hope: "Water is all I need."') == ["Bill", "Hope"]
    assert names("The Struggle for Bare Existence") == []


def test_spans_point_into_the_sentence_as_it_was_given(units):
    sentence = "A cafe\u0301 with  a gar\u00adden"
    assert [sentence[slice(*unit.spans[0])] for unit in units(sentence)] == sentence.split()
    assert [unit.place_in(sentence) for unit in units(sentence)] == [0, 1, 2, 3, 4]
