"""Getting a voice, and what is heard with one. `real_voice.py` has piper itself; here a tone stands for its model."""

import hashlib
import json

import pytest

from plainlearn.sound import cache, voices
from plainlearn.sound.voices import Voice

HUB = "/rhasspy/piper-voices/resolve/main"
NAMES = ["en_GB-ann-low", "en_GB-bo-medium", "en_US-john-medium", "nl_NL-pim-medium"]


@pytest.fixture
def hub(server):
    catalogue = {}
    for name in NAMES:
        files = {f"x/{name}.onnx": name.encode() * 20, f"x/{name}.onnx.json": b"{}"}
        server.files |= {f"{HUB}/{path}": data for path, data in files.items()}
        sums = {p: {"size_bytes": len(data), "md5_digest": hashlib.md5(data).hexdigest()} for p, data in files.items()}
        catalogue[name] = {"num_speakers": 1, "files": sums}
    server.files[f"{HUB}/voices.json"] = json.dumps(catalogue).encode()
    return server


@pytest.fixture
def made(monkeypatch):
    asked = []

    def samples(voice, text, slowly):
        asked.append((voice.name, text, slowly))
        return 8000, [text.encode("utf-16-le")]

    monkeypatch.setattr(Voice, "_samples", samples)
    return asked


def test_the_voice_that_was_installed_last_speaks_its_language(learn, hub, made):
    assert learn.json("voice", "install")["name"] == "en_US-john-medium"
    assert learn.json("voice", "install", "en-gb")["name"] == "en_GB-bo-medium"
    assert [voice["name"] for voice in learn.json("voice", "list", "--all")] == NAMES[2::-1]
    hub.files.clear()
    learn("voice", "install", "en_US-john-medium")
    assert learn("voice", "list").out == "en_US-john-medium  (in use)\nen_GB-bo-medium\n"
    learn("voice", "remove", "en_US-john-medium")
    assert sorted(path.name for path in voices.folder().iterdir()) == [f"{NAMES[1]}.onnx", f"{NAMES[1]}.onnx.json"]


def test_each_sentence_is_made_once_for_each_speed_outside_the_workspace(learn, hub, made, tmp_path, monkeypatch):
    learn("voice", "install")
    monkeypatch.setenv("LEARN_PLAYER", f"""sh -c 'tr -d "\\000" < "$0" >> {tmp_path}/heard'""")
    learn("say", stdin="Larks rise early. They sing.")
    learn("say", "They sing.")
    learn("say", "--slowly", "lark")
    assert [asked[1:] for asked in made[1:]] == [("Larks rise early.", False), ("They sing.", False), ("lark.", True)]
    assert (tmp_path / "heard").read_bytes().count(b"They sing.") == 2
    assert len(list(cache.folder().iterdir())) == 3 and not list(learn.root.rglob("*.wav"))


def test_with_no_player_one_line_says_what_to_install(learn, hub, made, monkeypatch):
    monkeypatch.setenv("PATH", "")
    assert "install mpv" in learn("voice", "install").out
    assert learn("say", "lark", code=1).err.startswith("no program here plays sound; install mpv")


def test_a_voice_that_is_not_whole_or_cannot_speak_is_not_kept(learn, hub):
    assert "piper has no voice 'xx'" in learn("voice", "install", "xx", code=1).err
    assert "this voice is damaged" in learn("voice", "install", "nl", code=1).err
    hub.files[f"{HUB}/x/nl_NL-pim-medium.onnx"] += b"!"
    assert "does not match piper's checksum" in learn("voice", "install", "nl", code=1).err
    assert learn.json("voice", "list") == []
