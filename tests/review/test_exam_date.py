import pytest

from tests.driver import questions
from tests.review.cramming import study_for_exam


def with_exam(day, text, more=""):
    return f"---\nexam_date: {day}\n{more}---\n\n{text}"


def test_the_forecast_holds_for_a_learner_who_follows_the_queue(learn):
    learn.write("learn.yaml", "new_per_day: 2\nreviews_per_day: 3\n")
    text = questions(40) + "C: " + " ".join(f"[word{n}]" for n in range(20))
    outcome = study_for_exam(learn, text, days=12)
    assert outcome.still_new == 0 and outcome.last_new_day <= 9
    assert outcome.recall == pytest.approx(outcome.forecast["recall"], abs=0.03)
    assert sum(outcome.minutes) == pytest.approx(outcome.forecast["minutes"], rel=0.25)


def test_a_folder_shares_one_pace_and_other_decks_keep_theirs(learn):
    learn.deck(with_exam("2026-04-01", ""), "law/_options.md")
    learn.deck(questions(230, "a"), "law/a.md")
    learn.deck(questions(230, "b"), "law/b.md")
    learn.deck(questions(30, "c"), "other.md")
    assert (learn.counts("-d", "law")[2], learn.counts()[2]) == (20, 30)
    learn.grade("a0", "easy")
    assert learn.counts("-d", "law")[2] == 19
    assert "459, at 20 a day" in learn().out and "enough for the exam" in learn("due", "--why").out
    learn.wait(days=20)
    assert learn.counts("-d", "law")[2] == 1 + 77


@pytest.mark.parametrize("scheduler", ["fsrs", "ladder"])
def test_a_date_pulls_in_what_was_scheduled_and_lets_it_go_again(learn, scheduler):
    learn.write("learn.yaml", f"scheduler: {scheduler}\n")
    learn.deck(questions(12))
    for card in learn.cards():
        learn("grade", card["id"], "easy")
    learn("reschedule", "60", "deck:*")
    usual = learn.cards()
    learn("config", "exam_date", "2026-03-22")
    days = {card["due"] for card in learn.cards()}
    assert len(days) > 3 and all("2026-03-15" <= day < "2026-03-22" for day in days)
    assert "its exam is on 2026-03-22" in learn("reschedule", "30", "deck:*", code=1).err
    (exam,) = learn.json("forecast")["exams"]
    assert 0.5 < exam["recall_without_study"] < exam["recall"] < 1
    learn("config", "exam_date", "none")
    assert learn.cards() == usual


def test_the_last_review_leads_to_the_day_itself_and_then_the_date_is_spent(learn):
    learn.deck(with_exam("2026-03-05", questions(1)))
    assert learn.json("show", learn.card("q0")["id"])["intervals"]["easy"] == 3
    assert learn.grade("q0", "easy")["due"] == "2026-03-05"
    learn.wait(days=4)
    assert "Remove its exam_date" in learn("check").out and "exams" not in learn.json("forecast")
    assert learn.grade("q0", "good")["due"] > "2026-03-10"
