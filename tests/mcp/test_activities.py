from tests.driver import questions
from tests.plans.learners import new_plan


def go_through(assistant, name, *answers, **parameters):
    prompt = assistant("start_activity", name=name, parameters=parameters)
    for answer in answers:
        prompt = assistant("answer_prompt", prompt_id=prompt["id"], answer=answer)
    return prompt


def test_a_sitting_is_one_whichever_tools_go_through_it(learn, assistant):
    learn.deck(questions(2))
    assert "start_activity" in assistant.refused("repeat_prompt")
    assert "answer to" not in str(go_through(assistant, "study", limit=2, cram=False, deck=["deck"]))
    assistant.answer("good")
    front = assistant("repeat_prompt")
    back = assistant("answer_prompt", prompt_id=front["id"], answer="a guess")
    assert back["text"].startswith("answer to q1\nYou typed: a guess\n1. Again (today)")
    assert "Give 1, 2, 3, 4" in assistant.refused("answer_prompt", prompt_id=back["id"], answer="great")
    assistant("rate_card", card_id=front["card"]["id"], rating="hard")
    assert "first answer stands" in assistant.refused("rate_card", card_id=front["card"]["id"], rating="easy")
    assert assistant("repeat_prompt")["result"]["sittings"][0]["cards"] == 2
    assert [(e["rating"], e.get("guess")) for e in learn.events("rating")] == [("good", None), ("hard", "a guess")]


def test_a_lesson_and_a_self_test(learn, assistant):
    new_plan(learn, "Bees", "--days", "4")
    end = go_through(assistant, "lesson", "She lays.", "2", "One lays. Many work. Some mate.", "4", "1", "30", "none")
    assert (end["type"], end["result"]["completed"]) == ("end", True)
    waiting = go_through(assistant, "self-test", "", "yes", "eggs", "no")
    result = assistant("answer_prompt", prompt_id=waiting["id"], action="stop")["result"]
    assert (len(result["known"]), len(result["missed"])) == (1, 1)


def test_a_placement_saves_the_level(learn, dictionaries, assistant):
    assert go_through(assistant, "placement", "none", "none", "none")["result"]["level"] == "A1"
    assert learn("config", "level").out == "A1\n"


def test_the_reader_takes_a_word_and_reads_only_inside_the_workspace(learn, assistant, dictionaries, tmp_path):
    learn.write("a.txt", "He was reluctant.")
    (tmp_path / "b.txt").write_text("He was late.")
    prompt = go_through(assistant, "reader", "", source="a.txt")
    assert (prompt["type"], "He was [reluctant]." in prompt["text"]) == ("browse", True)
    assert "Saved with its sentence: reluctant" in go_through(assistant, "reader", "", "reluctant", "1")["text"]
    assert "only inside" in assistant.refused("start_activity", name="reader", parameters={"source": "../b.txt"})
