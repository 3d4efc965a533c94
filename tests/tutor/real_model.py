"""Every use of a model against a real llama-server: `make test-model`. It proves the protocol, and not quality."""

import json
import os
import shutil
import socket
import subprocess
import time

import httpx
import pytest

from tests.driver import run
from tests.plans.learners import SIMPLE, new_plan

SKY = "Explain: Why is the sky blue?\nA: Air scatters blue light most.\nPoints:\n- air scatters light\n"


@pytest.fixture(scope="session")
def llama_server():
    program = shutil.which(os.environ.get("LLAMA_SERVER", "llama-server"))
    assert program, "install llama.cpp, or name its server: make test-model LLAMA_SERVER=PATH"
    with socket.create_server(("127.0.0.1", 0)) as probe:
        port = probe.getsockname()[1]
    # A model this small repeats itself without end unless it is held back.
    options = [
        "--host",
        "127.0.0.1",
        "--port",
        str(port),
        "-c",
        "8192",
        "--seed",
        "1",
        "--temp",
        "0.3",
        "--repeat-penalty",
        "1.2",
    ]
    command = [program, "-m", os.environ["GGUF"], "--api-key", "a-test-key", *options]
    with subprocess.Popen(command, stdout=subprocess.DEVNULL, stderr=subprocess.DEVNULL) as server:
        try:
            while not _is_ready(port):
                assert server.poll() is None, "llama-server did not start"
                time.sleep(0.2)
            yield f"http://127.0.0.1:{port}/v1"
        finally:
            server.terminate()


def _is_ready(port):
    try:
        return httpx.get(f"http://127.0.0.1:{port}/health", trust_env=False).status_code == 200
    except httpx.TransportError:
        return False


@pytest.fixture(autouse=True)
def _real_model(_own_home, llama_server, monkeypatch):
    for name, value in {"_URL": llama_server, "": "smollm", "_KEY": "a-test-key", "_TIMEOUT": "300"}.items():
        monkeypatch.setenv(f"LEARN_MODEL{name}", value)


def answered(result):
    assert "offline tutor" not in result.err, result.err
    return result.out


def test_the_endpoint_takes_a_schema_and_checks_the_key(monkeypatch):
    assert json.loads(run("model", "test", "--json").out)["format"] == "json_schema"
    monkeypatch.setenv("LEARN_MODEL_KEY", "a-wrong-key")
    assert "HTTP 401" in run("model", "test").err


def test_an_open_question_an_explanation_and_a_mnemonic(learn):
    learn.deck(SKY)
    out = answered(learn("study", "--yes", "--limit", "1", stdin="It reflects the sea.\n?\nm\n3\n"))
    assert out.count("The model smollm says:") == 3 and "It suggests" in out
    assert learn.problems() == []


def test_a_sentence_is_translated(learn, dictionaries):
    assert json.loads(answered(learn("lookup", "We sailed.", "--json")))["translation"]


@pytest.mark.parametrize("text", ["break the ice", "doomscroll"])
def test_a_phrase_and_an_unknown_word_get_a_valid_reply(learn, dictionaries, text):
    assert json.loads(answered(run("-C", learn.root, "lookup", text, "--json")))["text"] == text


def test_cards_are_drafted(learn):
    notes = learn.write("n.md", "# Cells\n\nAn enzyme is a protein that speeds up a reaction.\n")
    drafts = json.loads(answered(learn("generate", notes, "--yes", "--json")))["drafts"]
    assert all(draft["model"] == "smollm" for draft in drafts) and len(learn.cards()) == len(drafts)


def test_a_practice_gets_fresh_exercises_and_a_comment(learn):
    learn("setup", "--name", "Ann", "--target", "es", "--native", "en", "--yes")
    out = answered(learn("practice", "writing", "--minutes", "1", stdin="7\n" * 20))
    assert "The model smollm says:" in out and learn.events("exercise")


def test_a_lesson_stars_and_a_breakdown(learn):
    new_plan(learn, "Bees", "--days", "10")
    out = answered(learn("plan", "today", stdin=f"The queen lays.\n{SIMPLE}\n"))
    assert "Written by the model smollm" in out and learn.events("plan")[-1]["model"] == "smollm"
    assert json.loads(answered(learn("read", "bees.md", "--section", "Drones", "--json")))["model"] == "smollm"
