import pytest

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
