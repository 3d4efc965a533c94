import subprocess
import sys
import tomllib

from plainlearn.dictionaries import store
from plainlearn.reminders import cron
from plainlearn.workspace import extras, user
from tests.driver import PROJECT, questions, snapshot
from tests.reminders.shells import plain_shell  # noqa: F401
from tests.reminders.standins import SECRET, programs_fixture, service_fixture  # noqa: F401


def missing(learn):
    return {finding["name"]: finding["command"] for finding in learn.json("doctor", "--offline") if not finding["ok"]}


def test_each_command_that_it_names_puts_its_line_right(learn, service, tmp_path, monkeypatch):
    monkeypatch.setattr(cron, "daemon_is_missing", lambda: False)
    monkeypatch.setenv("LEARN_DICTIONARY_CACHE", str(tmp_path / "built"))
    monkeypatch.setenv("LEARN_SPEECH", "true")
    assert missing(learn) == {
        "workspace": "learn start",
        "git": "learn sync",
        "merge driver": "learn sync",
        "cron": "learn cron install",
        "channels": "learn push add URL",
        "model": "learn model use URL NAME",
    }
    assert (snapshot(learn.root), store.built_folder().exists()) == ({}, False)
    learn("init", "--starter")
    learn("sync")
    assert missing(learn)["git"] == "learn sync --remote URL"
    subprocess.run(["git", "init", "--bare", tmp_path / "remote"], check=True, capture_output=True)
    learn("sync", "--remote", tmp_path / "remote")
    learn("push", "add", service.url)
    learn("cron", "install")
    user.update_config("model_url", f"http://{SECRET}@127.0.0.1/v1")
    assert missing(learn) == {}
    assert SECRET not in learn("doctor", "--offline").out


def test_it_names_what_has_broken_and_goes_on(learn, service, programs):
    learn.deck(questions(1) + "Q: no answer\n")
    learn("config", "target_language", "nl")
    learn("push", "add", service.url, "--name", "phone")
    learn("cron", "install")
    programs.table.write_text(programs.table.read_text().replace(sys.executable, "/gone/bin/python"))
    (programs.folder / "git").unlink()
    service.status = 500
    learn("tick", code=1)
    text = learn("doctor").out
    for part in (
        "has 1 error\n    learn check",
        "[ ] git: git is not installed",
        "another installation of plainlearn\n    learn cron install",
        "[ ] channels: reminder to phone: ",
        "\n    learn push test phone",
        "[ ] job:reminder: last ran 2026-03-02 09:00; last failed 2026-03-02 09:00: phone: ",
        "learn dict install nld-eng",
    ):
        assert part in text
    (programs.folder / "crontab").unlink()
    assert "[ ] cron: crontab is not installed" in learn("doctor").out


def test_it_names_every_extra_and_how_to_get_a_missing_one(learn, monkeypatch):
    declared = tomllib.loads((PROJECT / "pyproject.toml").read_text())["project"]["optional-dependencies"]
    named = {finding["name"] for finding in learn.json("doctor") if finding["name"].startswith("extra:")}
    assert named == {f"extra:{name}" for name in declared if name != "all"}
    monkeypatch.setattr(extras, "requirements", lambda extra: ["click", *["absent-one>=1"] * (extra == "mcp")])
    commands = {name: command for name, command in missing(learn).items() if name in named}
    assert commands == {"extra:mcp": f"{sys.executable} -m pip install -e '{PROJECT}[mcp]'"}
