"""One activity, written once, in each of the three front ends."""

import os
import sys
from contextlib import closing
from typing import get_args

import pytest
from mcp import StdioServerParameters

from plainlearn.activities import ACTIVITIES
from plainlearn.activity.prompts import Prompt
from tests.activity import trial
from tests.mcp.assistant import connected
from tests.terminal import Terminal
from tests.web.serving import Tab, serving

LEARN_WITH_TRIAL = [sys.executable, trial.__file__]
ANSWERS = ["owl", "owl bat", "night", "Mice are out.", "sure", "yes"]


def recorded(learn):
    return [event["text"] for event in learn.events("answer")]


@pytest.fixture(autouse=True)
def listed(monkeypatch):
    monkeypatch.setitem(ACTIVITIES, "trial", trial.TRIAL)


@pytest.fixture
def tab(learn):
    with serving(learn) as site, closing((opened := Tab(site.url)).client):
        yield opened


def test_on_a_terminal(learn):
    with Terminal(learn, "activity", "trial", "name=Lin", command=LEARN_WITH_TRIAL) as terminal:
        terminal.expect("Welcome, Lin", "Enter begins.").send("\r").expect("2. A lark", ">").send("1")
        terminal.expect("3 A bat", "Numbers such as 1 3 5-7, all or none:").send("1 3\r")
        terminal.expect("Owls hunt at ___.", ">").send("?\r").expect("It is dark then.", ">").send("night\r")
        terminal.expect("Why might that be?", ">").send("Mice are out.\r").expect("1 Unsure   2 Sure", ">").send("2")
        terminal.expect("6/6 · Night", "Was that useful? [y/N]").send("y")
        assert terminal.finish() == 0
    assert terminal.text.count("Owls hunt at night, and bats do too.") == 1
    assert terminal.text.endswith("Noted: yes\nThat is all\nAnswers 6")
    assert recorded(learn) == ANSWERS


def test_from_a_pipe(learn):
    assert "trial" in [each["name"] for each in learn.json("activity")]
    typed = "\nan eagle\nAn owl\n1,3\nnight\nMice are out.\nsure\ny\n"
    assert learn.json("activity", "trial", stdin=typed) == {"answers": ANSWERS}
    assert learn.json("activity", "trial", stdin="\n2\nstop\n") == {"answers": ["lark"]}


def test_in_a_browser(learn, tab):
    assert "Try every type of prompt." in tab.go("/activities").text
    assert "Welcome, Lin" in tab.go("/activities/trial").press(name="Lin").text
    assert "<strong>at night</strong>" in tab.press("begin").html and "Night 1/6" in tab.text
    twice = tab.form("owl")
    assert "Noted: owl" in tab.send(twice).text and "already answered, so it counts once" in tab.send(twice).text
    tab.press("send", **{"picked-1": "owl", "picked-3": "bat"})
    assert "It is dark then." in tab.press("hint", text="nig").text and tab.form("send")[1]["text"] == "nig"
    tab.press("send", text="night").press("send", text="Mice are out.").press("sure", "yes")
    assert "That is all Answers 6" in tab.text and recorded(learn) == ANSWERS


def test_through_an_assistant(learn):
    program, *arguments = [*LEARN_WITH_TRIAL, "-C", str(learn.root), "mcp"]
    with connected(StdioServerParameters(command=program, args=arguments, env=dict(os.environ))) as assistant:
        assert assistant("list_activities")["activities"][-1]["parameters"][0]["name"] == "name"
        prompts = [assistant("start_activity", name="trial", parameters={"name": "Lin"})]
        for said in ("", "1", "1 3", "night", "Mice are out.", "2", "yes"):
            prompts.append(assistant("answer_prompt", prompt_id=prompts[-1]["id"], answer=said))
        assert "counts once" in assistant.refused("answer_prompt", prompt_id=prompts[1]["id"], answer="1")
    # The reader's tests have the one other type.
    assert {"browse", *(prompt["type"] for prompt in prompts)} == {type_.__name__.lower() for type_ in get_args(Prompt)}
    assert prompts[0]["text"] == "Welcome, Lin"
    assert prompts[3]["text"] == "Noted: owl bat\n3/6 · Night\nOwls hunt at ___."
    assert prompts[-1]["result"] == {"answers": ANSWERS} and recorded(learn) == ANSWERS
