import pytest

from plainlearn.history.events import Mistaken
from plainlearn.proofreading.depending import objections
from tests.practice.learners import exercises, sit

TEXT = "Although he is tired, but he go to work. It depends of the weather.\n"


def correct(learn, *answers, text=TEXT):
    learn.write("essay.txt", text)
    return learn("activity", "proofread", "file=essay.txt", stdin="".join(f"{answer}\n" for answer in answers)).out


def filed(learn):
    return [(event["pattern"], event["given"], event["expected"]) for event in learn.events("mistake")]


def test_the_learner_tries_first_and_each_mistake_is_filed_alone_in_its_sentence(learn):
    out = correct(learn, "Although he is tired, he goes to work.", "", "1")
    assert "Although he is tired, [but] he [go] to work." in out
    assert out.index("Correct it yourself first") < out.index("goes")
    assert "You corrected 2 of 3 yourself." in out and "no remarks does not mean no errors" in out
    assert filed(learn) == [
        ("although-but", "Although he is tired, but he goes to work.", "Although he is tired, he goes to work."),
        ("third-person-s", "Although he is tired, he go to work.", "Although he is tired, he goes to work."),
        ("prepositions", "It depends of the weather.", "It depends on the weather."),
    ]
    assert learn.read("essay.txt") == TEXT


def test_a_remark_that_is_rejected_or_skipped_is_not_filed(learn):
    correct(learn, "", "2", "1", "skip")
    assert filed(learn) == [
        ("third-person-s", "Although he is tired, but he go to work.", "Although he is tired, but he goes to work.")
    ]


@pytest.mark.parametrize(
    ("text", "answers", "expected"),
    [
        ("He go to the big school.", ["goes"], "He goes to the big school."),
        ("He go to the big school.", ["He went to the big school.", "3"], "He went to the big school."),
        ("He go to the big school.", ["He goes to the large school."], "He goes to the large school."),
        ("She is teacher.", ["She is a teacher."], "She is a teacher."),
        ("She is teacher.", ["She is the teacher.", "3"], "She is the teacher."),
        ("I often listen music.", ["I often listen to music."], "I often listen to music."),
        ("For example we can walk.", ["For example, we can walk."], "For example, we can walk."),
        ("I like tea,and she does too.", ["I like tea, and she does too."], "I like tea, and she does too."),
        ("She like 饺子 a lot.", ["She likes 饺子 a lot."], "She likes 饺子 a lot."),
    ],
)
def test_a_correction_is_understood_however_it_is_given(learn, text, answers, expected):
    assert "You corrected 1 of 1 yourself." in correct(learn, *answers, text=text)
    assert [event["expected"] for event in learn.events("mistake")] == [expected]


def test_proofreading_a_text_again_files_nothing_twice_and_undo_takes_one_back(learn):
    for _time in range(2):
        correct(learn, "on", text="It depends of the weather.")
    assert len(filed(learn)) == 1 and len(learn.cards()) == 1
    learn("undo")
    assert learn.cards() == []


def test_a_written_task_is_proofread_and_its_mistake_returns_the_next_day(learn, dictionaries):
    learn("setup", "--name", "Lin", "--level", "A2", "--yes")
    # The first two lines pass over a word to be told from its sound.
    out = learn("practice", "speaking", stdin="\n\nMy brother work in a bank.\n7\nworks\nstop\n").out
    assert "My brother [work] in a bank." in out and "Filed, to come back" in out
    learn.wait(days=1)
    assert "My brother work in a bank." in learn("practice", stdin="\n\n\n\nstop\n").out


@pytest.mark.parametrize(
    ("text", "right"),
    [
        ("We should discuss about this informations.", "We should discuss this information."),
        ("These informations are useful.", "This information is useful."),
        ("There are many informations here.", "There is much information here."),
        ("Every students likes this advices.", "Every student likes this advice."),
        ("Last year I go there and learn many knowledges.", "Last year I went there and gained much knowledge."),
    ],
)
def test_accepting_every_remark_gives_right_english_and_questions_that_are_wrong(learn, text, right):
    assert f"you accepted:\n{right}\n" in correct(learn, "", "1", "1", "1", text=text)
    assert {expected for _pattern, _given, expected in filed(learn)} == {right}
    assert all(objections(given) for _pattern, given, _expected in filed(learn))


def test_a_remark_that_rests_on_other_words_than_the_learner_chose_is_not_asked(learn):
    assert "are → is" not in correct(learn, "", "2", text="The equipments are old.") and filed(learn) == []
    assert "go → goes" not in correct(learn, "They go to the big school.", text="He go to the big school.")


def test_a_suggestion_that_is_rejected_leaves_the_mistakes_that_were_filed_before(learn):
    correct(learn, "", "1", "2", "skip")
    with learn.collection() as collection:
        assert [event.expected for event in collection.events(Mistaken)] == ["Although he is tired, he go to work."]


def test_the_whole_text_is_shown_with_only_what_was_accepted(learn):
    text = "# Notes\n\nShe *like* 饺子 and `x  y`.\n\nIt depends of the weather.\n\nHe go to the big school.\n"
    out = correct(learn, "", "1", "", "2", "He goes to the very big school.", text=text)
    assert text.replace("like", "likes").replace("go to the", "goes to the very") in out


def test_practice_leaves_out_a_filed_answer_that_its_remarks_made_wrong(learn, dictionaries):
    learn("setup", "--name", "Lin", "--level", "A2", "--yes")
    wrong = "We need these information."
    with learn.collection() as collection:
        collection.record(
            Mistaken(pattern="plurals", given="We need this information.", expected=wrong),
            Mistaken(pattern="uncountables", given="We need these informations.", expected=wrong),
            Mistaken(pattern="prepositions", given="It depends of him.", expected="It depends on him."),
        )
    asked = [exercise.mistake for exercise in exercises(sit(learn, "mix")[0]) if "/own-" in exercise.id]
    assert asked == ["It depends of him."]


def test_harpers_reasons_are_given_in_chinese(learn):
    learn("config", "language", "zh")
    correct(learn, "He has an apple.", text="He has a apple.")
    assert [event["notes"] for event in learn.events("mistake")] == ["元音音素前用 an，辅音音素前用 a。"]
