"""`make test-extras`: each extra does its job in a new environment that has no other.

It needs uv, a package index and, for the voice and the checker, Hugging Face.
"""

import io
import json
import os
import re
import subprocess
import sys
import tomllib
import wave
from pathlib import Path
from unittest import mock

import httpx
import openpyxl
import pypdf
import pytest
from mcp import StdioServerParameters

from tests.dictionaries.samples import write_dictd
from tests.dictionaries.test_languages import JAPANESE
from tests.documents.making import pdf
from tests.driver import PROJECT, TIDES, corpus, questions
from tests.exchange import samples
from tests.mcp.assistant import connected
from tests.proxies import serving_proxy
from tests.reminders.standins import service_fixture  # noqa: F401
from tools.lsp_client import Editor

DECLARED = tomllib.loads((PROJECT / "pyproject.toml").read_text())["project"]["optional-dependencies"]
# uv keeps the real home, with its cache. The product never sees it.
_INSTALLING = {name: value for name, value in os.environ.items() if not name.startswith(("MAKE", "VIRTUAL_ENV"))}


def uv(*arguments):
    subprocess.run([sys.executable, "-m", "uv", "--quiet", *arguments], env=_INSTALLING, check=True)


@pytest.fixture(scope="module")
def wheel(tmp_path_factory):
    folder = tmp_path_factory.mktemp("dist")
    uv("build", "--wheel", "--python", sys.executable, "--out-dir", folder, PROJECT)
    return next(folder.glob("*.whl"))


class Installation:
    def __init__(self, folder, wheel, extra):
        self.program, self.python = str(folder / "bin/learn"), str(folder / "bin/python")
        uv("venv", "--python", sys.executable, folder)
        wanted = f"plainlearn[{extra}] @ {wheel.as_uri()}"
        uv("pip", "install", "--python", self.python, "--constraint", PROJECT / "constraints.txt", wanted)

    def __call__(self, *arguments, stdin=""):
        done = subprocess.run([self.program, *arguments], input=stdin, capture_output=True, text=True, timeout=900)
        assert done.returncode == 0 and "Traceback" not in done.stderr, done.stdout + done.stderr
        return done.stdout

    def json(self, *arguments):
        return json.loads(self(*arguments, "--json"))


def anki(learn, _request):
    learn("grade", learn.json("next")["id"], "good")
    learn("export", "anki", "out.apkg")
    Path("other").mkdir()
    learn("-C", "other", "import", "out.apkg")
    assert sorted(card["reps"] for card in learn.json("-C", "other", "cards")) == [0, 1]
    assert learn.json("import", corpus("anki/BarRonPcAp.colpkg"))["added"] > 0


def dictionary(learn, _request):
    learn("config", "native_language", "zh")
    text = learn("lookup", "harbors", "--json")
    assert '"harbor"' in text and "港" in text
    assert "harbor" in learn("lookup", "港口", "--json")
    Path("tides.md").write_text(TIDES)
    assert "tide" in learn("mine", "tides.md", "--json")


def grammar(learn, _request):
    Path("essay.txt").write_text("She have an useful book. I went to a lot of place such as museums.\n")
    assert {"has", "a"} <= {remark["suggestion"].split()[0] for remark in learn.json("proofread", "essay.txt")}
    learn("proofread", "--download")
    assert "places" in [remark["suggestion"] for remark in learn.json("proofread", "essay.txt")]


def hashcards(learn, _request):
    learn("import", samples.hashcards(Path.cwd()))
    assert 12.5 in [card["stability"] for card in learn.json("cards")]


def japanese(learn, _request):
    learn("dict", "add", write_dictd(Path.cwd(), "freedict-jpn-eng", JAPANESE))
    learn("config", "target_language", "ja")
    assert "to eat" in learn("lookup", "食べさせられている", "--json")
    assert "library" in learn("lookup", "図書館でパンを食べました。", "--json")


def lsp(learn, _request):
    with mock.patch.object(sys, "executable", learn.python):
        editor = Editor()
    try:
        deck = editor.open(Path(os.environ["LEARN_HOME"], "decks/deck.md"), questions(1) + "Q: no answer\n")
        assert [each.range.start.line for each in editor.diagnostics(deck)] == [3]
        assert editor.hover(deck, "q0")
    finally:
        editor.quit()


def mcp(learn, _request):
    start = json.loads(learn("mcp", "--config"))["mcpServers"]["plainlearn"]
    assert Path(start["command"]).parent == Path(learn.python).parent
    with connected(StdioServerParameters(**start, env=dict(os.environ))) as assistant:
        assistant.answer("good")
    assert learn.json("due")["new"] == 1


def notify(learn, request):
    service = request.getfixturevalue("service")
    with serving_proxy("socks5", ("me", "pass")) as proxy:
        learn("secrets", "set", "all_proxy", stdin=proxy.url)
        learn("secrets", "set", "LEARN_PUSH", stdin=service.url.replace("127.0.0.1", "push.test"))
        learn("push", "test")
    assert proxy.asked == [("push.test", service.server_port)]
    assert service.messages[0].startswith("This is a test")


def sources(learn, _request):
    sentences = re.findall(r"[A-Z][a-z ,]{30,90}\.", TIDES)
    lines = [(780 - 14 * n, "Helvetica", 10, {50: sentence}) for n, sentence in enumerate(sentences)]
    for algorithm in ("AES-128", "AES-256"):
        writer = pypdf.PdfWriter(clone_from=io.BytesIO(pdf([lines])))
        writer.encrypt("", "the owner's", algorithm=algorithm)
        writer.write(f"{algorithm}.pdf")
    Path("page.html").write_text("<h1>Tides</h1><article>" + "".join(f"<p>{each}</p>" for each in sentences))
    for name in ("AES-128.pdf", "AES-256.pdf", "page.html"):
        kept = Path(os.environ["LEARN_HOME"], learn.json("read", name)["source"]).read_text()
        assert all(sentence in kept for sentence in sentences), name
    # A search would go to the real engines, so this goes as far as loading them.
    subprocess.run([learn.python, "-c", "from ddgs.engines import ENGINES; assert ENGINES['text']"], check=True)


def voice(learn, request):
    request.getfixturevalue("monkeypatch").setenv("LEARN_PLAYER", """sh -c 'cp "$0" heard.wav'""")
    learn("voice", "install", "en")
    learn("say", "The tide is turning.")
    with wave.open("heard.wav") as sound:
        assert 0.5 < sound.getnframes() / sound.getframerate() < 5


def web(learn, _request):
    learn("add", "What is $\\frac{a}{b}$?", "```python\nprint(1)\n```")
    learn("report", "--html", "report.html")
    assert "<svg" in Path("report.html").read_text()
    with subprocess.Popen([learn.program, "serve", "--port", "0", "--json"], stdout=subprocess.PIPE) as server:
        try:
            url = httpx.URL(json.loads(server.stdout.readline())["url"])
            with httpx.Client(base_url=url.join("/"), follow_redirects=True, timeout=120, trust_env=False) as client:
                pages, waiting = {}, [str(url), "/more", "/cards"]
                while waiting:
                    if (path := waiting.pop()) not in pages:
                        pages[path] = client.get(path)
                        waiting += re.findall(r'(?:href|src)="(/[\w/.-]*)"', pages[path].text)
        finally:
            server.terminate()
    assert {path: page.status_code for path, page in pages.items() if not page.is_success} == {}
    assert len(pages) > 15 and any("<math" in page.text for page in pages.values())


def xlsx(learn, _request):
    workbook = openpyxl.Workbook()
    workbook.active.append(["Capital of Peru?", "利马"])
    workbook.save("capitals.xlsx")
    learn("import", "capitals.xlsx", "--as", "deck")
    assert "利马" in [card["back"] for card in learn.json("cards")]


JOBS = (anki, dictionary, grammar, hashcards, japanese, lsp, mcp, notify, sources, voice, web, xlsx)


@pytest.mark.parametrize("extra", [name for name in DECLARED if name != "all"])
def test_an_extra_does_its_job_alone(extra, wheel, learn, tmp_path, monkeypatch, request):
    monkeypatch.delenv("PYTHONPATH", raising=False)
    monkeypatch.setenv("LEARN_HOME", str(learn.root))
    learn.deck(questions(2))
    installed = Installation(tmp_path / "environment", wheel, extra)
    extras = {each["name"] for each in installed.json("doctor") if each["ok"] and each["name"].startswith("extra:")}
    assert extras == {f"extra:{extra}"}
    {job.__name__: job for job in JOBS}[extra](installed, request)
