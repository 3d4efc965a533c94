def test_an_assistant_gets_a_chart_as_a_table_and_passes_on_corrections(assistant):
    told = assistant("start_activity", name="exam", parameters={"task": "task1"})
    told = assistant("answer_prompt", prompt_id=told["id"])
    assert "|  | 1995 | 2000 |" in told["text"] and told["seconds_left"] > 1000
    for answer in ("The chart show cars.\n\nThey rose.", "2"):
        told = assistant("answer_prompt", prompt_id=told["id"], answer=answer)
    assert "The chart [show] cars." in told["text"] and "shows" not in told["text"]
    told = assistant("answer_prompt", prompt_id=told["id"], answer="shows")
    assert told["type"] == "end" and "You corrected 1 of 1 yourself." in told["text"]
