from plainlearn.dictionaries import installed
from tests.terminal import Terminal

SETUP = ["setup", "--name=Lin", "--native=zh", "--target=en", "--level=B1", "--goal=C1", "--minutes=5"]


def test_the_first_look_up_answers_and_then_offers_once(learn, server, dictionaries, monkeypatch):
    monkeypatch.delenv("LEARN_NO_OFFER")
    with Terminal(learn, "lookup", "harbor") as terminal:
        terminal.expect("港").expect("tatoeba", "Download them now? [Y/n]").send("n").expect("at any time").finish()
    with Terminal(learn, "lookup", "harbor") as terminal:
        terminal.expect("港").finish()
    assert "Download" not in terminal.text and not server.asked


def test_setup_downloads_with_one_key_and_is_saved_whatever_fails(learn, server, monkeypatch):
    monkeypatch.delenv("LEARN_NO_OFFER")
    learn(*SETUP, "--yes")
    assert not server.asked
    with Terminal(learn, *SETUP) as terminal:
        terminal.expect("ecdict", "Download them now? [Y/n]").send("\r").expect("Added ecdict")
        terminal.expect("`learn dict install` gets the rest").expect("Saved.").finish()
    assert [item.about.name for item in installed.available([]) if item.origin == "added"] == ["ecdict"]
