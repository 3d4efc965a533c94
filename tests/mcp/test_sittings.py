import json
import signal
from base64 import b64decode
from concurrent.futures import ThreadPoolExecutor
from itertools import pairwise
from subprocess import PIPE, Popen

from tests.driver import COMMAND, Learner, questions, snapshot
from tests.mcp.assistant import over_stdio


def reviews(learn):
    kept = ("type", "card", "rating", "flow", "guess", "cards", "ratings", "missed")
    return [{key: event.get(key) for key in kept} for event in learn.events()]


def test_a_review_over_stdio_leaves_the_terminals_events(learn, tmp_path):
    terminal = Learner(tmp_path / "terminal")
    for each in (learn, terminal):
        each.deck(questions(3))
        each.write("learn.yaml", "scheduler: ladder\n")
    terminal("study", stdin="港口\n3\n\n1\nstop\n")
    with over_stdio(learn) as assistant:
        assert "next_card" in assistant.client.instructions
        assert assistant("get_status")["today"] == 3
        first = assistant("next_card")
        assert (first["card"]["front"], first["number"], first["cards"]) == ("q0", 1, 3)
        assert "answer to" not in assistant.heard
        shown = assistant("show_answer", card_id=first["card"]["id"], guess="港口")
        assert (shown["card"]["back"], shown["comparison"]["same"]) == ("answer to q0", False)
        assert shown["intervals"] == {"again": 0, "hard": 1, "good": 3, "easy": 7}
        assert assistant("rate_card", card_id=first["card"]["id"], rating="good")["card"]["due"] == "2026-03-05"
        assistant.answer("again")
    assert reviews(learn) == reviews(terminal) and learn.cards() == terminal.cards()
    assert "- Missed: q1" in learn.read("memory/conversations/2026-03-02.md")


def test_the_tools_take_a_search(learn, assistant):
    learn.deck(questions(4))
    found = assistant("find_cards", query="is:new -q1", sort="front", reverse=True, limit=2)
    assert ([card["front"] for card in found["cards"]], found["total"]) == (["q3", "q2"], 3)
    assert "did you mean 'due'" in assistant.refused("get_stats", search="is:deu")
    assistant("start_study", search="front:*2")
    assert assistant("next_card")["card"]["front"] == "q2"


def test_no_tool_gives_a_back_away_unasked(learn, assistant):
    learn.deck("Q: capital\nA: SECRET\nExtra: SECRET\n\nC: It boils at [SECRET].\n")
    learn("words", "add", "harbor", "SECRET")
    learn("config", "leech_lapses", "1")
    for rating in ("good", "again"):
        learn.grade("capital", rating)
        learn.wait(days=3)
    assert assistant("get_stats")["leeches"] and len(assistant("find_cards")["cards"]) == 3
    assistant("get_status"), assistant("list_words")
    for start in ("start_quiz", "start_sprint", "start_study"):
        assistant(start)
        card = assistant("next_card")["card"]["id"]
        assistant("rate_card", card_id=card, rating="again"), assistant("undo")
        assistant("set_aside", card_id=card, action="suspend"), assistant("set_aside", card_id=card, action="unsuspend")
        assistant("finish_sitting")
    assert "SECRET" not in assistant.heard


def test_a_call_sent_many_times_rates_once(learn, assistant):
    learn.deck(questions(1))
    card = assistant("next_card")["card"]["id"]
    with ThreadPoolExecutor(6) as pool:
        results = list(pool.map(lambda _n: assistant.call("rate_card", card_id=card, rating="again"), range(6)))
    assert [result.is_error for result in results].count(False) == len(learn.events("rating")) == 1
    assert assistant.answer("good")["card"]["id"] == card
    assert assistant("next_card")["summary"]["ratings"] == {"again": 1, "hard": 0, "good": 1, "easy": 0}


def test_a_sitting_follows_undo_edits_the_terminal_and_the_day(learn, assistant):
    learn.deck(questions(4))
    learn("config", "daily_target", "2")
    assistant.answer("easy")
    assert assistant("undo")["undone"][0]["type"] == "rating"
    assert assistant("next_card")["card"]["front"] == "q0"
    assistant("set_aside", card_id=learn.card("q0")["id"], action="bury")
    learn.grade("q1", "good")
    learn.deck(questions(4).replace("Q: q2", "Q: q2, reworded") + "Q: broken\n")
    turn = assistant.answer("good")
    assert turn["card"]["front"] == "q2, reworded" and turn["warnings"][0].startswith("decks/deck.md:13")
    assistant.answer("good")
    learn.wait(days=1)
    assert assistant("next_card")["card"]["front"] == "q0" and len(learn.events("sitting")) == 1


def test_an_open_answer_is_kept_and_compared(learn, assistant):
    learn.deck("- explain: Why do tides occur?\n  a: The moon's gravity.\n  points: [moon, rotation]\n", "open.yaml")
    shown = assistant("show_answer", card_id=assistant("next_card")["card"]["id"], guess="The moon pulls.")
    assert shown["points"] == {"mentioned": ["moon"], "missed": ["rotation"]}
    assert learn.events("answer")[0]["text"] == "The moon pulls."


def test_a_sprint_with_its_break_and_test(learn, assistant):
    for name in ("history", "physics"):
        learn.deck(questions(10, name), f"{name}.md")
    assert "start_sprint" in assistant.refused("start_sprint_test")
    plan = assistant("start_sprint", minutes=15)
    assert plan == {"flow": "sprint", "cards": 15, "materials": ["history", "physics"]}
    learn.wait(minutes=20)
    turns = []
    for number in range(15):
        turns.append(assistant.answer("again" if number < 3 else "easy"))
        learn.wait(seconds=30)
    materials = [turn["card"]["material"] for turn in turns]
    assert all(one != other for one, other in pairwise(materials))
    assert [turn["pace"] for turn in turns if "pace" in turn] == [{"cards_left": 5, "minutes_needed": 3}]
    assert {event["rating"] for event in learn.events("rating")} == set(turns[0]["ratings"]) == {"again", "good"}
    assert assistant("next_card") == {"card": None, "break": {"seconds": 300, "cards": 15, "retention": 80}}
    assert assistant("start_sprint_test") == {"flow": "sprint-test", "cards": 5}
    for _card in range(5):
        assistant.answer("good")
    summary = assistant("next_card")["summary"]
    assert (summary["retention"], summary["test_retention"], summary["gain"]) == (80, 100, 20)
    assert "Sprint retention: 80% | Post-sprint: 100% | Gain: +20%" in learn.read("memory/conversations/2026-03-02.md")


def test_a_sprint_ends_with_its_time_and_one_never_begun_leaves_nothing(learn, assistant):
    learn.deck(questions(5))
    assistant("start_sprint"), assistant("start_sprint", minutes=15)
    assert learn.events() == []
    assistant.answer("good")
    learn.wait(minutes=15)
    assert assistant("next_card")["break"]["cards"] == 1


def test_reading_tools_change_nothing(learn, assistant):
    learn("init", "--starter")
    before, tools = snapshot(learn.root), assistant.portal.call(assistant.client.list_tools).tools
    reading = [t.name for t in tools if t.annotations.read_only_hint and not t.input_schema.get("required")]
    assert len(reading) >= 5 and all(tool.description for tool in tools)
    for name in reading:
        assistant(name)
    assert snapshot(learn.root) == before


def test_a_wrong_call_is_told_in_a_line_and_the_server_goes_on(learn, assistant):
    learn.deck(questions(1) + "Q: \x1b[2J\x9b1m\nA: a\n")
    assert "the decks are: deck" in assistant.refused("start_study", decks=["nope"])
    assert "there are: decks" in assistant.refused("start_study", deck="deck")
    assert "there is no card" in assistant.refused("show_answer", card_id="ffff")
    wrong = assistant.refused("rate_card", card_id="ffff", rating="great")
    assert wrong == "rating: Input should be 'again', 'hard', 'good' or 'easy'"
    assert assistant("start_study", decks=None, limit="1")["cards"] == 1
    assert "cannot be a file's name" in assistant.refused("add_card", front="a", back="b", deck="../out")
    assert assistant("find_cards")["cards"][1]["front"] == "\ufffd[2J\ufffd1m"
    learn("config", "language", "zh")
    assert "没有" in assistant.refused("show_answer", card_id="ffff")


def test_an_added_card_is_marked_and_any_card_can_be_rated_outside_a_sitting(learn, assistant):
    (card,) = assistant("add_card", front="harbor", back="港口", model="tiny-1")["cards"]
    assert learn.read("decks/inbox.md") == "<!-- written by the model tiny-1 -->\nQ: harbor\nA: 港口\n"
    assert assistant("rate_card", card_id=card["id"], rating="good")["card"]["reps"] == 1
    assistant("undo")
    assert learn.card("harbor")["reps"] == 0


def test_a_cards_picture_is_sent_and_nothing_outside_the_workspace(learn, assistant, tmp_path):
    learn.deck("Q: ![](flag.png)\nA: Chad\n")
    learn.write("decks/flag.png", b"picture")
    (tmp_path / "private.png").write_bytes(b"private")
    (learn.root / "decks/link.png").symlink_to(tmp_path / "private.png")
    card = assistant("next_card")["card"]["id"]
    (picture,) = assistant.call("get_media", card_id=card, link="flag.png").content
    assert (picture.type, picture.mime_type, b64decode(picture.data)) == ("image", "image/png", b"picture")
    for link in ("../../private.png", "link.png", "deck.md"):
        assert "no picture or sound" in assistant.refused("get_media", card_id=card, link=link)


def test_an_older_client_that_ends_it_with_a_signal_still_gets_the_journal_written(learn):
    learn.deck(questions(2))
    hello = {"protocolVersion": "2024-11-05", "capabilities": {}, "clientInfo": {"name": "old", "version": "1"}}
    rating = {"name": "rate_card", "arguments": {"card_id": learn.card("q0")["id"], "rating": "good"}}
    calls = [("initialize", hello), ("tools/call", {"name": "next_card"}), ("tools/call", rating)]
    with Popen([*COMMAND, "-C", learn.root, "mcp"], stdin=PIPE, stdout=PIPE, text=True) as server:
        for number, (method, params) in enumerate(calls):
            message = {"jsonrpc": "2.0", "id": number, "method": method, "params": params}
            print(json.dumps(message), file=server.stdin, flush=True)
            assert "result" in json.loads(server.stdout.readline())
        server.terminate()
        assert server.wait(60) == -signal.SIGTERM
    assert "Cards: 1 | Good: 1" in learn.read("memory/conversations/2026-03-02.md")
