import json
import re
from concurrent.futures import ThreadPoolExecutor

from tests.driver import TIDES, questions, snapshot
from tests.plans.learners import SIMPLE, new_plan, path_json
from tests.practice.learners import SPANISH, set_up
from tests.sync.machines import Network
from tests.tutor.endpoint import completion
from tests.web.serving import essence, serving

WORDS = json.dumps({word: {"definition": f"the sense of {word}"} for word in ("harbor", "haste")})


def test_the_back_is_withheld_and_cannot_be_rated_unseen(learn, tab):
    learn.deck("Q: front\nA: the secret\nExtra: an aside\n")
    assert not re.search("secret|aside", tab.go("/study").html)
    tab.send(tab.form("show", action="", rating="good"))
    assert learn.events() == []
    assert "front the secret an aside" in tab.press("show").text and "Again today Hard 1d Good 2d" in tab.text


def test_a_card_can_be_rated_once_with_the_step_of_its_front(learn, tab):
    learn.deck(questions(2))
    address, fields = tab.go("/study").form("show")
    tab.send((address, fields))
    for _twice in range(2):
        tab.send((address, {"step": fields["step"], "rating": "good"}))
    assert [card["reps"] for card in learn.cards()] == [1, 0]


def test_a_form_that_is_sent_many_times_at_once_counts_once(learn, site, tab, new_tab):
    learn.deck(questions(3))
    form = tab.go("/study").press("show").form("good")
    with ThreadPoolExecutor(6) as pool:
        list(pool.map(lambda each: each.send(form), [new_tab(site.url) for _copy in range(6)]))
    assert "already answered" in tab.send(form).text
    undo = tab.press("show", "hard").form("undo")
    tab.send(undo).send(undo)
    assert [card["reps"] for card in learn.cards()] == [1, 0, 0]


def test_a_card_that_is_rated_elsewhere_meanwhile_keeps_both_ratings(learn, site, tab, new_tab):
    learn.deck(questions(2))
    other, waiting = new_tab(site.url).go("/study").press("show"), new_tab(site.url).go("/study")
    tab.go("/study").press("show", "good")
    learn.grade("q0", "easy")
    other.reload().press("hard")
    assert [event["rating"] for event in learn.events("rating")] == ["good", "easy", "hard"]
    assert "q1" in waiting.reload().text


def test_burying_suspending_and_stopping_leave_the_terminals_events(learn, twin, tab):
    for each in (learn, twin):
        each.deck("Explain: Why is the sky blue?\nA: Air scatters light.\n\n" + questions(4))
    tab.go("/study").press("show", guess="air scatters light")
    assert "✓ Air scatters light" in tab.text
    tab.press("good", "bury", "show", "suspend", "undo", "suspend", "show", "again", "stop")
    twin("study", stdin="air scatters light\n3\nbury\n\nsuspend\nundo\nsuspend\n\n1\nstop\n")
    assert essence(learn) == essence(twin)
    assert "Reviewed 2 cards." in tab.text and "Missed q2" in tab.text


def test_the_summary_can_undo_the_last_card_and_go_on(learn, tab):
    learn.deck(questions(3))
    tab.go("/study?limit=1").press("show", "easy")
    assert "Reviewed 1 card." in tab.text
    assert "q0" in tab.press("undo").text and learn.card("q0")["reps"] == 0
    assert "q1" in tab.press("show", "good", "again").text


def test_cram_keeps_to_its_deck_and_changes_no_schedule(learn, tab):
    learn.deck(questions(1, "a"), "a.md")
    learn.deck(questions(1, "b"), "b.md")
    assert "Reviewed 1 card." in tab.go("/study?deck=b&cram=1").press("show", "good").text
    assert [(e["front"], e["flow"]) for e in learn.events("rating")] == [("b0", "cram")]
    assert learn.card("b0")["state"] == "new"


def test_a_saved_deck_shows_up_without_a_restart(learn, tab):
    assert "No cards yet" in tab.go("/study").text
    learn.deck(questions(1))
    assert "q0" in tab.reload().text
    learn.deck("Q: q0\nA: a better answer\n")
    assert "a better answer" in tab.press("show").text
    assert "1 card for today" in tab.go("/").text


def test_after_a_rating_no_card_is_older_than_its_file_or_history(learn, tab):
    decks = [learn.deck(questions(1, name), f"{name}.md") for name in "abcde"]
    tab.go("/study").press("show")
    decks[1].write_text("Q: b, reworded\nA: b\n")
    assert "b, reworded" in tab.press("good").text
    tab.press("show")
    decks[2].unlink()
    assert "d0" in tab.press("good").text
    tab.press("show")
    learn.grade("e0", "good")
    learn.deck(questions(1, "f"), "f.md")
    assert "f0" in tab.press("good").text


def test_a_quiz_leaves_the_terminals_events(learn, twin, tab):
    assert "Your vocabulary is empty" in tab.go("/quiz").text
    for each in (learn, twin):
        each.write("words/ha.json", WORDS)
    assert "the sense" not in tab.go("/quiz").html
    assert "the sense of harbor" in tab.press("vague").text
    assert "Mastery: 0% → 10%" in tab.press("good").text
    tab.press("unknown", "again")
    twin("quiz", stdin="2\n1\n3\n3\n")
    assert len(learn.events("rating")) == 2 and essence(learn) == essence(twin)


def test_a_sprint_has_its_pace_break_test_and_report(learn, tab):
    learn.deck(questions(12))
    assert "Cards: 12" in tab.go("/sprint?minutes=15").text
    tab.press("start", *["show", "again"] * 3, *["show", "good"] * 7)
    assert "Cards remaining: 2" in tab.text and "Easy" not in tab.press("show").text
    assert "Sprint complete" in tab.press("good", "show", "good").text
    tab.press("undo", "show", "good", "test", *["show", "good"] * 5)
    assert "Sprint retention 75% Test retention 100% Gain +25%" in tab.text
    (sitting,) = learn.events("sitting")
    assert (sitting["flow"], sitting["cards"], sitting["tested"], sitting["gain"]) == ("sprint", 12, 5, 25)


def test_a_sprint_whose_time_is_up_finishes_the_card_on_the_page(learn, tab):
    learn.deck(questions(3))
    tab.go("/sprint").press("start")
    learn.wait(minutes=26)
    assert "Time is up" in tab.press("show", "good").text
    assert "with no test" in tab.press("stop").text and len(learn.events("rating")) == 1


def test_a_sitting_that_is_left_gets_its_journal_entry_and_a_late_rating_counts_once(learn, site, tab):
    learn.deck(questions(3))
    late = tab.go("/study?deck=deck").press("show", "good", "show").form("hard")
    assert "Go on" in tab.go("/").text
    site.activities.end_idle(0)
    assert [event["cards"] for event in learn.events("sitting")] == [1]
    assert "3/3" in tab.send(late).text and "it counts once" in tab.send(late).text
    assert [event["rating"] for event in learn.events("rating")] == ["good", "hard"]


def test_a_written_answer_outlives_its_sitting(learn, site, tab):
    learn.deck("Argue: Is tea better?\nA: It depends.\n")
    late = tab.go("/study").form("show", guess="A long case for tea.")
    site.activities.end_idle(0)
    tab.send(late)
    assert [event["text"] for event in learn.events("answer")] == ["A long case for tea."]


def test_many_idle_tabs_do_not_push_out_a_sitting(learn, site, tab, new_tab):
    learn.deck(questions(3))
    tab.go("/study").press("show", "good")
    for _tab in range(30):
        tab.client.get("/study", follow_redirects=False)
    assert "2/3" in tab.reload().text


def test_a_rating_that_cannot_be_written_stays_on_the_page(learn, tab):
    learn.deck(questions(1))
    tab.go("/study").press("show")
    obstacle = learn.write("history", "a file in the folder's place")
    assert "history" in tab.press("good").text and "answer to q0" in tab.text
    obstacle.unlink()
    assert "Reviewed 1 card." in tab.press("good").text


def test_the_model_comments_explains_and_offers_a_correction(learn, model, tab):
    learn.deck("Explain: Why is the sky blue?\nA: Air scatters light.\n")
    assessed = {
        "points_made": [], "comment": "Not the <sea>.", "rating": "again", "has_misconception": True,
        "correction_question": "Does the sky mirror the sea?", "correction_answer": "No",
    }  # fmt: skip
    model.script = [completion(assessed), completion({"text": "Short waves scatter."})]
    tab.go("/study").press("show", guess="It mirrors the sea.")
    assert "The model tiny says:" in tab.text and "Not the <sea>. It suggests Again." in tab.text
    assert "Short waves scatter." in tab.press("explain").text
    tab.press("correct", "again")
    assert learn.events("rating")[0]["suggested"] == "again"
    assert learn.card("Does the sky mirror the sea?")["deck"] == "corrections"


def test_stopping_the_server_ends_its_sittings_and_reading_writes_nothing(learn, new_tab):
    learn.deck(questions(2))
    before = snapshot(learn.root)
    with serving(learn) as site:
        tab = new_tab(site.url)
        for path in ("/", "/study", "/sprint", "/quiz", "/cards", "/lookup?text=apple", "/progress"):
            tab.go(path)
    assert snapshot(learn.root) == before
    with serving(learn) as site:
        new_tab(site.url).go("/study").press("show", "good")
    assert "Cards: 1 | Good: 1" in learn.read("memory/conversations/2026-03-02.md")


def test_with_auto_sync_a_sitting_pulls_before_and_pushes_after(learn, new_tab, tmp_path, monkeypatch):
    monkeypatch.setenv("GIT_CONFIG_NOSYSTEM", "1")
    laptop, desk = Network(tmp_path).pair({"decks/deck.md": questions(2)})
    laptop("config", "auto_sync", "true")
    with serving(laptop) as site:
        desk.grade("q0", "easy")
        desk.sync()
        assert "Reviewed 1 card." in new_tab(site.url).go("/study").press("show", "good").text
    desk.sync()
    assert [card["reps"] for card in desk.cards()] == [1, 1]


def test_a_practice_leaves_the_terminals_events_and_a_transcript(learn, twin, tab):
    for each in (learn, twin):
        set_up(each, "es", "A1")
        each.write("patterns/es.yaml", SPANISH)
    assert "choose for me" in tab.go("/activities/exam").text and "Writing Task 2: an essay" in tab.text
    assert "Buenos días, Lin!" in tab.go("/activities/practice").press(route="writing").text
    assert "→ es ✗ 4/10 · moderate Right: está" in tab.press("send", text="es").text
    assert "Counted as right." in tab.press("overrule").text
    tab.press("send", text="estoy en casa").press("send", text="Hola amiga")
    assert "✓ Greets" in tab.text and "Accuracy 100%" in tab.press("7").text
    twin("practice", "writing", stdin="es\n!\nestoy en casa\nHola amiga\n7\n")
    assert [(e["type"], e.get("score")) for e in learn.events()] == [(e["type"], e.get("score")) for e in twin.events()]
    assert "> Hola amiga\n" in learn.read("results/learn-session-001.laptop.md")


def test_a_lesson_starts_from_its_page_and_only_by_a_post(learn, site, tab):
    new_plan(learn, "Bees", "--days", "7")
    before = snapshot(learn.root)
    tab.go("/activities/lesson?plan=bees").go("/plans/bees/lessons/day-01.md")
    assert snapshot(learn.root) == before
    assert "The queen is the only bee" in tab.press().press("send", text="She lays eggs.").text
    assert "✗ The queen is" in tab.press("send", **{"picked-1": "1"}).text
    assert "0-999" in tab.press("send", text=SIMPLE).press("4", "positive").press("send", text="ages").text
    assert "What is the queen?" in tab.press("send", text="20").text
    assert "Day 1 is complete. Added: 1" in tab.press("send", **{"picked-1": "1"}).text
    assert path_json(learn)["days"][0]["actual_time_min"] == 20
    late = tab.go("/activities/lesson").press().form("send", text="A long explanation.")
    site.activities.end_idle(0)
    assert "A long explanation." in tab.send(late).text and learn.events("plan")[-1]["restate"] == "A long explanation."


def test_a_text_is_read_only_from_the_workspace_and_offers_its_cards(learn, tab, tmp_path):
    for folder in (tmp_path, learn.root):
        (folder / "tides.txt").write_text(TIDES)
    tab.go("/activities/juggling", 404).go("/activities/read")
    assert "only inside the workspace" in tab.press(source="../tides.txt", status=400).text
    assert "Which shall become cards?" in tab.press(source="tides.txt").press("done", "neutral").text
    assert learn.cards() == []
    assert "Added: 1" in tab.press("send", **{"picked-1": "1"}).text and len(learn.cards()) == 1
