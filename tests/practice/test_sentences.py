"""Exercises made from sentences. Those here are model-written."""

import json
import random
from contextlib import closing

import pytest

from benchmarks.practice import Learner, days_of, figures
from plainlearn.dictionaries.library import open_library
from plainlearn.dictionaries.records import Example, Sense
from plainlearn.lookup.knowledge import Knowledge
from plainlearn.lookup.units import Analyser
from plainlearn.practice.exercises import Word
from plainlearn.practice.grammar import Grammar
from plainlearn.practice.in_sentences import InSentences
from plainlearn.practice.marking import judge
from plainlearn.practice.pack import Pack
from plainlearn.practice.rules import rules_for
from plainlearn.practice.sentences import Sentences
from plainlearn.practice.suitable import is_fair_choice, is_odd
from tests.practice.learners import exercises, set_up, sit

PAIRS = """\
The old lantern hung beside the door.\t旧灯笼挂在门边。
She carried a lantern into the garden.\t她提着灯笼走进花园。
We saw two lanterns on the boat.\t我们看见船上有两个灯笼。
He lit the lantern at night.\t他在夜里点亮了灯笼。
"""


@pytest.fixture
def grammar(learn, library):
    def of(*texts, level="C2"):
        library.all_sentences = lambda: [Example(text, "译文") for text in texts]
        learn("config", "level", level)
        with learn.collection() as collection:
            sentences = Sentences(library, Knowledge(collection, library), list, set(), level, random.Random(0))
        return Grammar(sentences, Pack(), "en")

    return of


GAPS = [
    ("articles", "My aunt bought an umbrella today.", "My aunt bought ___ umbrella today.", "an", "- a an"),
    ("articles", "The children go to bed early.", "The children go to ___ bed early.", "-", "- a the"),
    ("prepositions", "Our trip depends on the weather.", "Our trip depends ___ the weather.", "on", "from of on to"),
    ("collocations", "She made a small mistake.", "She ___ a small mistake.", "made", "did made took"),
    ("verb-forms", "We enjoy walking by the river.", "We enjoy ___ by the river.", "walking", "to walk walk walking"),
    ("question-order", "I know where she is now.", "I know where ___ now.", "she is", "is she she is"),
    ("present-perfect", "I have learned a new song.", "I have ___ a new song.  (learn)", "learnt", ""),
    ("third-person-s", "She teaches us music.", "She ___ us music.  (teach, present simple)", "teaches", ""),
    ("plurals", "He has three children now.", "He has three ___ now.  (child)", "children", ""),
]  # fmt: skip
OPEN = [
    ("articles", "We went there by a bus that was late."),
    ("articles", "She wants the book on the left shelf."),
    ("collocations", "Do you have homework tonight?"),
    ("third-person-s", "The team plays well at home."),
    ("word-order", "I need something to eat now."),
    ("word-order", "I want to eat something that isn't sweet."),
    ("word-order", "He had his hair cut in town."),
    ("word-order", "She bought apples and pears for us."),
    ("word-order", "Please turn the small light off."),
]


def test_a_gap_is_made_only_where_one_answer_fits(grammar):
    for pattern, text, prompt, right, choices in GAPS:
        made = grammar(text).drill(pattern, "easy")
        assert made, text
        assert (made.prompt, " ".join(made.choices)) == (prompt, choices)
        assert [choice for choice in made.choices or [right] if judge(made, choice).is_right] == [right]
        assert grammar(text).again(made.id)[:4] == made[:4]
    assert [text for pattern, text in OPEN if grammar(text).drill(pattern, "easy")] == []


def test_reordering_takes_the_sentence_with_or_without_its_start(grammar):
    made = grammar("Do you know where my sister is?").reordering("easy")
    assert sorted(made.prompt.removeprefix("Do … ").split(" / ")) == ["is", "know", "my sister", "where", "you"]
    tries = ("do you know where my sister is", "you know where my sister is", "Do you know where is my sister")
    assert [judge(made, typed).is_right for typed in tries] == [True, True, False]


def test_a_sentence_with_an_unknown_word_is_passed_over(grammar):
    text = "Our trip depends on the monsoon."
    assert grammar(text, level="B1").drill("prepositions", "easy") is None
    assert grammar(text.replace("monsoon", "weather"), level="B1").drill("prepositions", "easy")


@pytest.mark.parametrize(("language", "text", "gap"), [
    ("nl", "Wij wachten op de trein.", "op"),
    ("ja", "私は毎朝バスに乗ります。", "に"),
])  # fmt: skip
def test_other_languages_have_rules_too(grammar, language, text, gap):
    made = (grammar().gap(rule, Example(text)) for rule in rules_for(language).rules if not rule.tags)
    assert [exercise.answers for exercise in made if exercise] == [[gap]]


def test_a_wrong_choice_is_neither_obscure_nor_jarring(library):
    choices = [
        ("garden", "花园"), ("lovely", "懰"), ("lovely", "懰丽"), ("theory", "论"), ("hustle", "卖淫"),
        ("prostitute", "堕落的"), ("tropically", "热带地"),
    ]  # fmt: skip
    assert [shown for word, shown in choices if is_fair_choice(library, word, Sense("", shown), shown)] == ["花园"]


@pytest.mark.parametrize(("text", "word", "odd"), [
    ("His laziness has bottlenecked our efforts to reform the system.", "laziness", True),
    ("She salts her lectures with jokes.", "jokes", True),
    ("The optic axis is the line on which we see most distinctly.", "distinctly", True),
    ("She had a vision.", "vision", True),
    ("The old lantern hung beside the door.", "lantern", False),
])  # fmt: skip
def test_an_odd_sentence_of_wordnet_is_passed_over(library, text, word, odd):
    units = Analyser(library, None).units(text)
    asked = next(unit for unit in units if unit.written == word)
    assert is_odd(library, Example(text, "", "WordNet"), units, asked) == odd
    assert not is_odd(library, Example(text), units, asked)


def test_a_cards_meaning_is_not_asked_where_the_translation_has_another(learn, library):
    with learn.collection() as collection:
        sentences = Sentences(library, Knowledge(collection, library), list, set(), "B1", random.Random(0))

    def asked(text, translation):
        word = Word("vision", "视觉", "", {text: translation}, (), (), met_in=[text])
        return InSentences(sentences, lambda _word: False, None).first_meeting(word)

    assert asked("I had a vision.", "我有一个愿景。") is None
    assert asked("My vision is poor.", "我的视觉很差。").answers == ["视觉"]


@pytest.fixture
def lanterns(learn, dictionaries, tmp_path):
    (tmp_path / "cmn.txt").write_text(PAIRS)
    learn("dict", "add", tmp_path / "cmn.txt")
    set_up(learn, level="B2", minutes=1)
    with closing(open_library("en", "zh")) as library:
        yield library


def test_a_saved_word_is_met_the_next_day_and_then_in_a_new_sentence_each_time(learn, lanterns):
    learn("words", "add", "lantern", "灯笼", "--example", "A red lantern swung in the wind.")
    asked = []
    for _time in range(4):
        learn.wait(days=1)
        asked.append(exercises(sit(learn, "mix", lambda exercise: not exercise.card, library=lanterns)[0])[0])
    assert asked[0].prompt == "A red [lantern] swung in the wind." and asked[0].answers == ["灯笼"]
    assert len({exercise.sentence.text for exercise in asked}) == 4
    assert all(exercise.type == "cloze" and judge(exercise, "lantern").is_right for exercise in asked[1:])
    assert len(learn.json("show", learn.card("lantern")["id"])["history"]) >= 4


def test_what_was_read_and_saved_is_in_the_next_days_practice(learn, library, tmp_path):
    set_up(learn, level="B1")
    (tmp_path / "a.txt").write_text("The cook was reluctant to leave. We’re looking forward to seeing you at the lake.")
    learn("reader", tmp_path / "a.txt", stdin="\nreluctant\ns\nstop\n")
    learn.wait(days=1)
    library.all_sentences = lambda: [Example(f"They {verb} it quietly.") for verb in ("borrowed", "painted")]
    assert learn().out.endswith("Next: learn practice (20 min; 1 word is waiting)\n")
    first, *others = exercises(sit(learn, "mix", library=library)[0])
    assert first.id.startswith("word/reluctant/")
    assert any(other.sentence and other.sentence.text.startswith("We're looking forward") for other in others)


def test_a_sentence_that_is_not_listed_is_for_the_learner_to_judge(learn):
    set_up(learn, "es", minutes=1)
    error = {"pattern_id": "ser", "your_answer": "Yo soy en mi casa.", "correct_answer": "Yo estoy en mi casa."}
    learn("record", stdin=json.dumps({"errors": [error]}))
    out = learn("practice", stdin="Me encuentro en mi casa\ny\n").out
    assert "One good answer: Yo estoy en mi casa." in out and "✗" not in out
    assert learn.json("progress")["self_marked"] == {"exercises": 1, "correct": 1}


def test_a_simulated_learner_meets_new_exercises_and_their_weak_pattern_is_found(dictionaries):
    """The short form of `python -m benchmarks.practice`, without the downloads."""
    found = figures(list(days_of(Learner(missed=1), 4, seed=0)), "articles")
    assert found.exercises > 100 and found.repeats < 0.1 * found.exercises and found.returns
    assert found.found_on <= 4 and found.on_weak > found.on_next


def test_no_exercise_explains_a_word_that_a_later_one_asks(learn, library):
    set_up(learn, level="A2")
    text = "The government should allocate more money to curb pollution."
    for word, meaning in (("allocate", "分配"), ("curb", "抑制")):
        learn("words", "add", word, meaning, "--example", text)
    asked = [each for each in exercises(sit(learn, "mix", library=library)[0]) if each.id.startswith("word/")]
    words = [each.id.split("/")[1] for each in asked]
    assert {"allocate", "curb"} <= set(words)
    for place, exercise in enumerate(asked):
        assert not {line.partition(":")[0] for line in exercise.helps} & set(words[place:])
