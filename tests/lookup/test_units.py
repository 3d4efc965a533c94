import pytest

from plainlearn.dictionaries.idioms import idioms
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


def phrases(units, sentence):
    return [unit.headword for unit in units(sentence) if " " in (unit.headword or "")]


def test_a_split_phrase_has_two_spans_and_its_object_follows(units):
    found = units("She turned the offer down.")
    assert [unit.headword for unit in found] == ["she", "turn down", "the", "offer"]
    assert (found[1].written, found[1].spans, found[1].pos) == ("turned … down", ((4, 10), (21, 25)), "v.")


@pytest.mark.parametrize(
    ("headword", "figurative", "literal"),
    [
        ("turn down", "Her application was turned down.", "The van turned down a narrow lane."),
        ("look up", "Here is the word that I looked up.", "She looked up at the sky."),
        ("run into", "Guess who I ran into.", "The children ran into the sea."),
        ("run out of", "The printer has run out of ink.", "Everybody ran out of the building."),
        ("take off", "Sales really took off.", "She took the lid off the jar."),
        ("get over", "He hasn't got over it.", "They got over the wall."),
        ("put up with", "I won't put up with such behaviour.", "The shelf was put up with screws."),
        ("break the ice", "A joke broke the ice with his colleagues.", "We broke the ice on the pond."),
        ("spill the beans", "He spilled the beans about the party.", "He spilled the beans all over his shirt."),
        ("piece of cake", "Fixing the bike was a piece of cake.", "Would you like a piece of cake?"),
        ("on the same page", "Everyone is on the same page.", "Both diagrams are on the same page."),
        ("pull someone's leg", "He was pulling his sister's leg.", "The puppy was pulling my leg."),
        ("take into account", "We took the cost of the trip into account.", "He paid it into account six."),
        ("make up one's mind", "She has made up her mind.", "She made up the bed."),
        ("pay attention", "He paid very little attention.", "I paid, and attention turned to him."),
        ("used to", "We used to swim here.", "This knife is used to cut bread."),
        ("interest rate", "The bank raised its interest rates.", "They lost interest; rates fell."),
    ],
)
def test_a_phrase_is_told_from_a_literal_use_of_its_words(units, headword, figurative, literal):
    assert headword in phrases(units, figurative)
    assert phrases(units, literal) == []


def test_the_tables_examples_give_their_own_phrases_in_their_own_senses(units):
    """One in ten. `python -m benchmarks.phrases` tries them all."""
    missed = [
        idiom.example
        for key, senses in list(idioms().items())[::10]
        for idiom in senses
        if "never" not in idiom.marks
        and (key, idiom.explanation) not in [(unit.headword, unit.explanation) for unit in units(idiom.example)]
    ]
    assert missed == []
