RIZZ = {
    "word": "rizzler",
    "phonetic": "/rɪz/",
    "definitions": [{"pos": "n.", "meaning": "魅力", "examples": ["A rizzler."]}],
}
PAYLOAD = {
    "session_id": "session-001",
    "skill_scores": {"writing": {"exercises": 5, "correct": 4, "time_minutes": 15}},
    "errors": [
        {
            "pattern_id": "verb_t",
            "your_answer": "Hij werk",
            "correct_answer": "Hij werkt",
            "context": None,
            "severity": "Minor",
        }
    ],
    "new_vocabulary": [{"content": "huis", "answer": "house"}],
}


def test_words_are_looked_up_saved_and_quizzed(learn, dictionaries, assistant):
    harbor, phrase, unknown = assistant("look_up", texts=["harbors", "gave up", "rizzler"])["results"]
    assert (harbor["added"], phrase["added"], unknown["unknown"]) == (["harbor"], ["give up"], ["rizzler"])
    assistant("save_words", words=[RIZZ], model="tiny-1")
    (entry,) = assistant("look_up", texts=["Rizzler"])["results"][0]["entries"]
    assert (entry["model"], entry["lookup_count"], entry["definitions"]) == ("tiny-1", 1, RIZZ["definitions"])
    assert [query["query"] for query in learn.json("words", "history")] == ["harbors", "gave up", "rizzler", "Rizzler"]
    assert assistant("start_quiz", type="word") == {"flow": "quiz", "cards": 2}
    assert assistant.answer("good", recall="known")["ratings"] == ["again", "hard", "good"]
    assistant.answer("hard", recall="vague")
    assert assistant("next_card")["summary"]["cards"] == 2
    listed = assistant("list_words", focus="low_mastery")
    assert (listed["total_words"], [word["mastery"] for word in listed["words"]]) == (2, [0, 5, 10])
    assert [(event["flow"], event["recall"]) for event in learn.events("rating")] == [
        ("quiz", "known"),
        ("quiz", "vague"),
    ]


def test_new_words_are_suggested_at_a_level(learn, dictionaries, assistant):
    assert "`level`" in assistant.refused("add_suggested_words")
    assert len(assistant("add_suggested_words", level="B1", limit=3)["added"]) == learn.counts()[1] == 3


def test_without_a_dictionary_the_assistant_defines(learn, without_extra, assistant):
    found = assistant("look_up", texts=["rizzler"])
    assert found["results"][0]["unknown"] == ["rizzler"] and "'dictionary' extra" in found["warnings"][0]
    assert "needs `definitions`" in assistant.refused("save_words", words=[RIZZ, {"word": "bare"}])
    assert learn.cards() == []
    meanings = [{"meaning": "打破僵局", "examples": ["Break the ice."]}, {"meaning": "破冰"}]
    assistant("save_words", words=[{"word": "break the ice", "definitions": meanings}])
    (entry,) = assistant("save_words", words=[{"word": "break the ice", "literal": "打破冰"}])["entries"]
    assert (entry["definition"], entry["literal"], entry["examples"]) == (
        "打破僵局; 破冰",
        "打破冰",
        ["Break the ice."],
    )
    assert learn.cards()[0]["back"] == "打破僵局; 破冰\n\n*Break the ice.*"


def test_a_practice_from_profile_to_record(learn, assistant):
    assert "set_profile" in assistant("get_context")["warnings"][0]
    assert "below your level" in assistant.refused("set_profile", level="B2", target_level="A1")
    profile = assistant("set_profile", name="Lin", target_language="Dutch", level="a1", daily_minutes=15)
    assert (profile["target_language"], profile["level"]) == ("nl", "A1")
    assert "nothing was recorded" in assistant.refused("record_practice", payload={"errors": [{}]})
    recorded = assistant("record_practice", payload=PAYLOAD, transcript="Hij werk ✗")
    assert recorded["streak"] == 1 and "Hij werk ✗" in learn.read(recorded["transcript"])
    assert assistant("record_practice", payload=PAYLOAD)["recorded"] is False
    learn.wait(days=1)
    context = assistant("get_context")
    assert context == learn.json("context")
    assert context["databases"]["mistakes_db"]["error_patterns"]["verb_t"]["frequency"] == 1
    assert sorted(context["computed"]["due_review_items"]) == ["huis", "verb_t"]
