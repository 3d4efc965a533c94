"""A `Listen` block in a terminal and in a pipe."""

import sys

import pytest

from plainlearn.activities import ACTIVITIES
from plainlearn.sound.speaker import Speaker
from plainlearn.sound.speech import Speech
from tests.reminders.standins import until
from tests.sound import dictation
from tests.terminal import Terminal


@pytest.fixture(autouse=True)
def listed(monkeypatch):
    monkeypatch.setitem(ACTIVITIES, "hearing", dictation.DICTATION)


@pytest.fixture
def said(tmp_path, monkeypatch):
    """What has been said so far. The sentence "They sing." goes on for as long as it is let."""
    (log := tmp_path / "said").touch()
    (script := tmp_path / "say").write_text(
        f'read -r text; echo "${{LEARN_SLOWLY:+slowly }}$text" >> {log}; [ "$text" != "They sing." ] || sleep 600'
    )
    monkeypatch.setenv("LEARN_SPEECH", f"sh {script}")
    return lambda: log.read_text().splitlines()


def test_dictation_plays_unseen_and_again_in_mid_line(learn, said):
    with Terminal(learn, "activity", "hearing", command=[sys.executable, dictation.__file__]) as terminal:
        terminal.expect("Ctrl-P speak  Ctrl-S slowly", ">").send("owls hu\x13")
        until(lambda: len(said()) == 2)
        terminal.expect("> owls hu").send("nt\r").expect("p speak  w slowly", ">").send("2")
        terminal.expect("Enter ends.").send("p")
        until(lambda: len(said()) == 5)
        terminal.expect("Enter ends.").send("\r").expect("You gave: owls hunt / lark").finish()
    assert said() == [dictation.SENTENCE, f"slowly {dictation.SENTENCE}", "lark", "Larks rise early.", "They sing."]
    assert dictation.SENTENCE not in terminal.text


def test_a_pipe_asks_for_sound_by_name(learn, said):
    assert learn.json("activity", "hearing", stdin="slowly\nowls\nspeak\n1\n\n")["answers"] == ["owls", "owl", ""]
    assert said() == [dictation.SENTENCE, f"slowly {dictation.SENTENCE}", "lark", "lark"]


def test_a_long_text_pauses_and_goes_on_from_its_sentence(said):
    speaker = Speaker(Speech("en"))
    speaker.say(dictation.PAGE)
    until(lambda: len(said()) == 2)
    speaker.say(dictation.PAGE)
    speaker.say(dictation.PAGE, slowly=True)
    until(lambda: len(said()) == 3)
    speaker.stop()
    assert said() == ["Larks rise early.", "They sing.", "slowly They sing."]


def test_with_no_voice_one_line_says_what_to_install_and_it_goes_on(learn, monkeypatch):
    monkeypatch.setenv("PATH", "")
    result = learn("activity", "hearing", stdin="owls\n1\n\n")
    assert result.err.count("install espeak-ng") == 1 and "You gave: owls / owl" in result.out
    assert "install espeak-ng" in learn.json("activity", "hearing", stdin="stop\n")["lack"]
