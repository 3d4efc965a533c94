"""Every use of a model against a real llama-server and a real Ollama: `make test-model`.

It proves the protocol, and not quality.
"""

import json
import os
import shutil
import socket
import subprocess
import time
from contextlib import contextmanager, nullcontext

import httpx
import pytest

from plainlearn.tutor import replies
from tests.driver import run
from tests.plans.learners import SIMPLE, new_plan
from tests.tutor.services import nodes_of
from tests.tutor.uses import BEES, USES, tutor_in

SKY = "Explain: Why is the sky blue?\nA: Air scatters blue light most.\nPoints:\n- air scatters light\n"
THREADS = os.environ.get("THREADS", "1")
# A model this small repeats itself without end unless it is held back.
SAMPLING = {"seed": 1, "temperature": 0.3, "repeat_penalty": 1.2}


def program(variable, name):
    found = shutil.which(os.environ.get(variable) or name)
    assert found, f"install {name}, or name it: make test-model {variable}=PATH"
    return found


def free_port():
    with socket.create_server(("127.0.0.1", 0)) as probe:
        return probe.getsockname()[1]


@contextmanager
def running(command, health, environment=None):
    with subprocess.Popen(command, env=environment, stdout=subprocess.DEVNULL, stderr=subprocess.DEVNULL) as server:
        try:
            while not _is_ready(health):
                assert server.poll() is None, f"{command[0]} did not start"
                time.sleep(0.2)
            yield
        finally:
            server.terminate()


def _is_ready(health):
    try:
        return httpx.get(health, trust_env=False).status_code == 200
    except httpx.TransportError:
        return False


@contextmanager
def llama_server(context):
    port = free_port()
    options = f"--host 127.0.0.1 --port {port} -c {context} -np 1 -t {THREADS} --api-key a-test-key --offline".split()
    with running(
        [program("LLAMA_SERVER", "llama-server"), "-m", os.environ["GGUF"], *options], f"http://127.0.0.1:{port}/health"
    ):
        yield f"http://127.0.0.1:{port}/v1"


@contextmanager
def ollama(home):
    name, host = program("OLLAMA", "ollama"), f"127.0.0.1:{free_port()}"
    environment = {"HOME": str(home), "PATH": os.environ["PATH"], "OLLAMA_HOST": host, "OLLAMA_NO_CLOUD": "1"}
    (home / "Modelfile").write_text(f"FROM {os.environ['GGUF']}\nPARAMETER num_thread {THREADS}\n")
    with running([name, "serve"], f"http://{host}", environment):
        subprocess.run([name, "create", "smollm"], env=environment, cwd=home, check=True, capture_output=True)
        yield f"http://{host}/api/chat"


@pytest.fixture(scope="session", params=["llama", "ollama"])
def address(request, tmp_path_factory):
    with llama_server(8192) if request.param == "llama" else ollama(tmp_path_factory.mktemp("ollama")) as url:
        yield url


def briefly(*arguments, schema_of=replies.schema_of):
    """This model fills every text and list to its limit, which takes minutes. So only the limits are lowered."""
    schema = schema_of(*arguments)
    for node in nodes_of(schema):
        node |= {name: min(node[name], most) for name, most in (("maxLength", 30), ("maxItems", 1)) if name in node}
    return schema


@pytest.fixture(autouse=True)
def _real_model(_own_home, address, monkeypatch):
    monkeypatch.setattr(replies, "schema_of", briefly)
    fields = json.dumps(SAMPLING if address.endswith("/v1") else {"options": SAMPLING})
    settings = {"_URL": address, "": "smollm", "_KEY": "a-test-key", "_TIMEOUT": "600", "_FIELDS": fields}
    for name, value in settings.items():
        monkeypatch.setenv(f"LEARN_MODEL{name}", value)


def answered(result):
    assert "offline tutor" not in result.err, result.err
    return result.out


def test_the_server_takes_a_schema_and_its_refusals_are_understood(address, monkeypatch):
    assert json.loads(run("model", "test", "--json").out)["format"] == "json_schema"
    monkeypatch.setenv("LEARN_MODEL_KEY", "a-wrong-key")
    monkeypatch.setenv("LEARN_MODEL", "other")
    expected = "HTTP 401 Invalid API Key; check" if address.endswith("/v1") else "run: ollama pull other"
    assert expected in run("model", "test").err


@pytest.mark.parametrize("use", USES)
def test_every_use_gets_a_reply_that_meets_its_schema(tmp_path, use):
    tutor, warnings = tutor_in(tmp_path)
    getattr(tutor, use)(*USES[use])
    assert warnings == []


def test_a_text_past_the_context_is_refused_and_not_cut_short(tmp_path):
    """The model itself holds 8,192 tokens, whatever Ollama is asked for."""
    tutor, warnings = tutor_in(tmp_path)
    assert tutor.translate(BEES * 420) is None
    assert "LEARN_MODEL_CONTEXT" in warnings[0]


def test_a_long_text_is_fitted(address, tmp_path, monkeypatch):
    """llama-server is left to tell its context by refusing."""
    with llama_server(2048) if address.endswith("/v1") else nullcontext(address) as url:
        monkeypatch.setenv("LEARN_MODEL_URL", url)
        if url == address:
            monkeypatch.setenv("LEARN_MODEL_CONTEXT", "2048")
        tutor, warnings = tutor_in(tmp_path)
        text = tutor.break_down("Bees", [BEES * 200], "en")
    assert warnings == [] and text.share_seen < 0.3


def test_an_open_question_an_explanation_and_a_mnemonic(learn):
    learn.deck(SKY)
    out = answered(learn("study", "--yes", "--limit", "1", stdin="It reflects the sea.\n?\nm\n3\n"))
    assert out.count("The model smollm says:") == 3 and "It suggests" in out
    assert learn.problems() == []


def test_a_practice_gets_fresh_exercises_and_a_comment(learn):
    learn("setup", "--name", "Ann", "--target", "es", "--native", "en", "--yes")
    out = answered(learn("practice", "writing", "--minutes", "1", stdin="7\n" * 20))
    assert "The model smollm says:" in out and learn.events("exercise")


def test_a_lesson_stars_and_a_breakdown(learn):
    new_plan(learn, "Bees", "--days", "10")
    out = answered(learn("plan", "today", stdin=f"The queen lays.\n{SIMPLE}\n"))
    assert "Written by the model smollm" in out and learn.events("plan")[-1]["model"] == "smollm"
    assert json.loads(answered(learn("read", "bees.md", "--section", "Drones", "--json")))["model"] == "smollm"
