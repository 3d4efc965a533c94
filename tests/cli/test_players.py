import pytest

from tests.terminal import Terminal


@pytest.fixture
def opened(learn, tmp_path, monkeypatch):
    """What the viewer and the player have been given."""
    log = tmp_path / "opened"
    for variable, name in (("LEARN_VIEWER", "view"), ("LEARN_PLAYER", "play")):
        monkeypatch.setenv(variable, f"""sh -c 'echo {name} "$1" >> "$0"' {log}""")
    learn.deck("Q: ![](-owl.png) ![](../../outside.png)\nA: owl\nExtra: [sound:a; b.mp3]\n\nQ: shut\nA: open\n")
    for name in ("decks/-owl.png", "decks/a; b.mp3", "../outside.png"):
        learn.write(name, "")
    return lambda: log.read_text().replace(str(learn.root), "").splitlines() if log.exists() else []


def test_a_card_offers_its_media_and_opens_it_only_when_asked(learn, opened):
    assert "open the picture" in learn("study", stdin="\nstop\n").out and opened() == []
    learn("study", stdin="open\n\no\n3\nopen\n3\n")
    assert opened() == ["view /decks/-owl.png", "play /decks/a; b.mp3"]
    assert [event.get("guess") for event in learn.events("rating")] == [None, "open"]


def test_the_keys_on_a_terminal(learn, opened):
    with Terminal(learn, "study") as terminal:
        terminal.expect("Ctrl-O open the picture", ">").send("\x0f\r").expect("o play", "Rating:").send("o3")
        assert terminal.expect("shut", ">").send("\x03").finish() == 0
    assert opened() == ["view /decks/-owl.png", "play /decks/a; b.mp3"]


def test_a_program_that_fails_is_told_of_and_the_card_stays(learn, opened, monkeypatch):
    monkeypatch.setenv("LEARN_PLAYER", "false")
    result = learn("study", stdin="\nopen\n3\nstop\n")
    assert "decks/a; b.mp3: no program here opens this; set LEARN_PLAYER" in result.err and learn.events("rating")
