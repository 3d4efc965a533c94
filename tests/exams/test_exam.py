import re
from contextlib import closing

from plainlearn.activity.blocks import as_lines
from plainlearn.exams import PAPERS
from plainlearn.exams.tasks import contents, next_task, task_for_the_day
from plainlearn.history.events import Shown
from tests.terminal import Terminal
from tests.web.serving import Tab, serving


def sit(learn, paper, *answers):
    return learn("exam", paper, stdin="".join(f"{answer}\n" for answer in answers)).out


def test_every_reading_answer_is_borne_out_by_its_passage():
    for passage in contents("reading"):
        text = " ".join(passage.paragraphs)
        for question in passage.questions:
            answer = question.answers[0]
            assert question.quote in text and bool(question.quote) == (answer != "NOT GIVEN"), question.ask
            if question.kind == "completion":
                assert all(each in text.lower() and len(each.split()) <= 2 for each in question.answers)
            if question.kind in ("heading", "paragraph"):
                letter = question.ask[-1] if question.kind == "heading" else answer
                assert question.quote in passage.paragraphs["ABCDE".index(letter)]
                assert answer in [*passage.headings, letter]


def test_a_chart_has_new_figures_each_time_round_and_a_pie_adds_up():
    for theme in contents("task1"):
        charts = [theme.chart(round_) for round_ in range(5)]
        assert len({"".join(as_lines([chart])) for chart in charts}) == 5 and charts[0] == theme.chart(0)
        for chart in charts if theme.kind == "pie" else ():
            assert {sum(column) for column in zip(*(row for _name, row in chart.series), strict=True)} == {100}


def test_the_papers_take_turns_and_no_passage_comes_unasked_twice(learn):
    learn("init")
    with learn.collection() as collection:
        given = []
        for _day in range(40):
            given.append(task := next_task(collection))
            collection.record(Shown(exercise=task.id))
    assert tuple(task.paper for task in given[:8]) == PAPERS * 2
    assert len({task.id for task in given}) == 40


def test_reading_is_marked_at_the_end_with_the_words_that_settle_it(learn):
    out = sit(
        learn,
        "reading",
        "",
        "Protecting the product and finding buyers",
        "1",
        "false",
        "1",
        "",
        "Sawdust.",
        "winters",
        "e",
        "",
    )
    assert "Right answers: 5 of 9" in out and out.index("9/9") < out.index("✓")
    assert "Right: mild winters" in out and "could ruin a whole year's supply" in out
    assert [event["score"] for event in learn.events("exercise")] == [10, 0, 10, 10, 0, 10, 0, 10, 0]


def test_an_essay_is_kept_counted_and_proofread_but_gets_no_band(learn):
    copied = "Every child should be taught to cook at school."
    out = sit(learn, "task2", "", copied, "", "My brother cook every day.", ".", "2", "cooks")
    assert "✗ At least 250 words: you wrote 14" in out and "Copied from the question" in out
    assert not re.search(r"(?i)band \d", out)
    assert [event["expected"] for event in learn.events("mistake")] == ["My brother cooks every day."]
    assert "expected" not in learn.events("exercise")[0]
    assert next((learn.root / "results").iterdir()).read_text().endswith(f"{copied}\n\nMy brother cook every day.\n")


def test_a_cue_card_has_a_minute_to_prepare_and_two_to_speak(learn):
    out = sit(learn, "speaking", "", "", "", "", "3", "")
    assert "You should say:" in out and re.search(r"(?s)(1:00|0:5\d) left.*(2:00|1:5\d) left", out)
    assert [event["skill"] for event in learn.events("exercise")] == ["speaking"]


def test_a_terminal_draws_the_chart_counts_words_and_keeps_them_at_ctrl_c(learn):
    with Terminal(learn, "exam", "task1") as terminal:
        terminal.expect("Enter to start:").send("\r").expect("● Car").expect("Words: 0/150")
        terminal.send("Cars rose.\rBuses fell.").expect("Words: 4/150").send("\x03").expect("How did it go")
    assert [event["text"] for event in learn.events("answer")] == ["Cars rose.\nBuses fell."]


def test_a_browser_draws_the_chart(learn):
    learn("init")
    with serving(learn) as site, closing((tab := Tab(site.url)).client):
        page = tab.go("/activities/exam").press(task="task1").press("start").html
    assert page.count('<g class="series') == 3 and 'data-least="150"' in page


def test_with_an_exam_goal_every_other_day_ends_with_a_task_that_fits(learn):
    learn("setup", "--name", "Lin", "--level", "B1", "--goal", "IELTS 7", "--minutes", "20", "--yes")
    papers = []
    for _day in range(7):
        with learn.collection() as collection:
            if task := task_for_the_day(collection, 20):
                collection.record(Shown(exercise=task.id))
            papers.append(task and task.paper)
        learn.wait(days=1)
    assert papers == ["speaking", None, "reading", None, "task1", None, "speaking"]


def test_the_day_goes_on_from_its_exercises_to_the_task(learn, dictionaries):
    learn("setup", "--name", "Lin", "--level", "B1", "--goal", "IELTS 7", "--minutes", "5", "--yes")
    assert "You should say:" in learn("practice", stdin="\n" * 60).out
