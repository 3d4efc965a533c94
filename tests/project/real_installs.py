"""`make test-install`: real installations in new environments. It needs a package index, and takes some minutes."""

import json
import os
import re
import shutil
import subprocess
import sys
from pathlib import Path

import openpyxl
import pytest

from plainlearn.workspace.extras import EXTRAS
from tests.driver import PROJECT, TIDES
from tests.reminders.standins import service_fixture  # noqa: F401
from tests.sync.machines import git

# Installers keep the real home, with its index settings and cache. The product never sees it.
_INSTALLING = {name: value for name, value in os.environ.items() if not name.startswith(("MAKE", "VIRTUAL_ENV"))}
_SYSTEM_PATH = os.pathsep.join(
    folder for folder in os.get_exec_path() if not (Path(folder) / "learn").exists() and folder.startswith("/")
)


def shell(*command, stdin="", code=0, **options):
    done = subprocess.run(list(map(str, command)), input=stdin, capture_output=True, text=True, **options)
    assert code in (None, done.returncode), f"{command}\n{done.stdout[-4000:]}\n{done.stderr[-4000:]}"
    assert "Traceback" not in done.stderr and "--debug" not in done.stderr, done.stderr
    return done


def new_environment(folder, *packages):
    shell(sys.executable, "-m", "venv", folder)
    shell(folder / "bin/pip", "install", "--quiet", *packages, env=_INSTALLING)
    return folder / "bin"


@pytest.fixture(scope="module")
def repository(tmp_path_factory):
    """The files as they stand, committed or not, with no ../shared beside them."""
    folder = tmp_path_factory.mktemp("origin") / "plainlearn"
    for name in git(PROJECT, "ls-files", "-z", "--cached", "--others", "--exclude-standard").split("\0")[:-1]:
        if (PROJECT / name).is_file():
            (folder / name).parent.mkdir(parents=True, exist_ok=True)
            shutil.copy(PROJECT / name, folder / name)
    git(folder, "init"), git(folder, "add", "-A"), git(folder, "commit", "-m", "Everything")
    return folder


@pytest.fixture
def wheel(repository, tmp_path):
    shell(sys.executable, "-m", "pip", "wheel", "--no-deps", "-w", tmp_path / "dist", repository, env=_INSTALLING)
    return next((tmp_path / "dist").glob("*.whl"))


@pytest.fixture(params=["wheel", "git"])
def origin(request, repository):
    return (
        request.getfixturevalue("wheel").as_uri() if request.param == "wheel" else f"git+file://localhost{repository}"
    )


@pytest.fixture(autouse=True)
def _no_learn_on_the_path(monkeypatch):
    monkeypatch.setenv("PATH", _SYSTEM_PATH)
    monkeypatch.delenv("PYTHONPATH", raising=False)


def check_everyday(programs):
    def printed(name, *arguments):
        return json.loads(shell(programs / name, *arguments).stdout)

    written = printed("learn", "init", "--starter", "--skill", "--json")["written"]
    assert {"SKILL.md", "decks/git.md", "words/se.json"} <= set(written)
    assert "Reviewed 2 cards" in shell(programs / "learn", "study", stdin="\n3\n\n3\nstop\n").stdout
    assert printed("learn", "check", "--json") == []
    assert printed("vocab_manager.py", "save_word", "quay", "码头")["word"] == "quay"
    assert "quay" in [item["id"] for item in printed("quiz_manager.py", "generate", "50")]
    assert printed("sentence_parser.py", "parse", "A quay.")["known"] == ["quay"]
    shell(programs / "learner.py", "path", "Tides", "4", "--output", "path.json")
    assert json.loads(Path("path.json").read_text())["total_days"] == 4
    shell(programs / "learn", "setup", "--name", "林", "--yes")
    assert (
        "练习"
        in shell(programs / "learn", "practice", "mix", stdin="stop\n", env=os.environ | {"LANG": "zh_CN"}).stdout
    )


def uses(service):
    """By extra, a command that needs it. The doctor speaks for the others."""
    Path("page.html").write_text(f"<h1>Tides</h1><p>{TIDES}</p>")
    workbook = openpyxl.Workbook()
    workbook.active.append(["quay", "码头"])
    workbook.save("words.xlsx")
    return {
        "anki": ["export", "anki", "out.apkg"],
        "dictionary": ["lookup", "harbor"],
        "lsp": ["lsp"],
        "mcp": ["mcp"],
        "notify": ["push", "add", service.url],
        "sources": ["read", "page.html", "--json"],
        "web": ["report", "--html", "report.html"],
        "xlsx": ["import", "words.xlsx"],
    }


def missing_extras(learn):
    findings = json.loads(shell(learn, "doctor", "--json").stdout)
    return {f["name"].removeprefix("extra:"): f["command"] for f in findings if "extra:" in f["name"] and not f["ok"]}


def add_as_told(learn, extra, use, **variables):
    command = missing_extras(learn)[extra]
    if use:
        assert shell(learn, *use, code=1).stderr.endswith(f"this needs the '{extra}' extra; run: {command}\n")
    assert not re.search(r"install '?plainlearn", command)
    shell("sh", "-c", command, env=_INSTALLING | {"PATH": os.environ["PATH"], **variables})
    assert extra not in missing_extras(learn)
    if use:
        shell(learn, *use)


def test_with_no_extras_and_then_each_as_it_tells(origin, tmp_path, service):
    programs = new_environment(tmp_path / "an environment", f"plainlearn @ {origin}")
    shutil.rmtree(tmp_path / "dist", ignore_errors=True)
    check_everyday(programs)
    assert list(missing_extras(programs / "learn")) == list(EXTRAS)
    # Some extras bring much of another along, so those that need least go first.
    for extra in sorted(EXTRAS, key=lambda extra: extra in ("mcp", "anki")):
        add_as_told(programs / "learn", extra, uses(service).get(extra))


def test_with_all_extras(origin, tmp_path, service):
    programs = new_environment(tmp_path / "environment", f"plainlearn[all] @ {origin}")
    check_everyday(programs)
    assert missing_extras(programs / "learn") == {}
    for use in uses(service).values():
        shell(programs / "learn", *use)


@pytest.mark.parametrize("installer", ["pipx install", "uv tool install"])
def test_as_a_tool(installer, wheel, tmp_path, service, monkeypatch):
    tools = new_environment(tmp_path / "tools", installer.split()[0])
    monkeypatch.setenv("PATH", f"{tools}:{_SYSTEM_PATH}")
    places = {name: str(tmp_path / "home") for name in ("PIPX_HOME", "PIPX_MAN_DIR", "UV_TOOL_DIR")}
    places |= {name: str(tmp_path / "bin") for name in ("PIPX_BIN_DIR", "UV_TOOL_BIN_DIR")}
    places |= {"PATH": os.environ["PATH"], "UV_CACHE_DIR": str(tmp_path / "cache")}
    shell(*installer.split(), "--python", sys.executable, wheel, env=_INSTALLING | places)
    check_everyday(tmp_path / "bin")
    add_as_told(tmp_path / "bin/learn", "notify", uses(service)["notify"], **places)


def fresh_clone(repository, folder):
    git(folder, "clone", repository, "clone")
    return folder / "clone"


def test_make_study_in_a_fresh_clone(repository, tmp_path, service):
    clone = fresh_clone(repository, tmp_path)
    assert "Reviewed 1 card" in shell("make", "study", cwd=clone, stdin="\n3\nstop\n").stdout
    assert len(list(Path.home().glob(".english-learner/history/*"))) == 1
    for script, *arguments in (
        ["vocab_manager", "stats"],
        ["quiz_manager", "summary"],
        ["sentence_parser", "classify", "a"],
    ):
        assert json.loads(shell("python3", clone / f"{script}.py", *arguments).stdout)
    shell("python3", clone / "learner.py", "path", "Tides", "4", "--output", "path.json")
    add_as_told(clone / ".venv/bin/learn", "notify", uses(service)["notify"])
    assert git(clone, "status", "--short") == ""


def test_make_test_in_a_fresh_clone(repository, tmp_path):
    clone = fresh_clone(repository, tmp_path)
    shell("make", "test", cwd=clone)
    assert git(clone, "status", "--short") == ""
