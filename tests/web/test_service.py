import os
import plistlib
import shutil
import subprocess
from pathlib import Path

import pytest

from plainlearn.workspace import units
from tests.web.test_https import own_files


@pytest.fixture
def calls(tmp_path, monkeypatch):
    """What stand-ins for systemctl and launchctl were asked. They fail while a file named `broken` is beside them."""
    (folder := tmp_path / "bin").mkdir()
    for name in ("systemctl", "launchctl"):
        script = (
            f'#!/bin/sh\necho "$*" >> "{folder}/log"\n! [ -e "{folder}/broken" ] || {{ echo no bus >&2; exit 1; }}\n'
        )
        (folder / name).write_text(script)
        (folder / name).chmod(0o755)
    monkeypatch.setenv("PATH", f"{folder}:{os.environ['PATH']}")
    return folder / "log"


@pytest.mark.parametrize("manager", units.MANAGERS)
def test_it_is_installed_with_its_options_and_no_secret_and_removed_again(learn, calls, monkeypatch, manager):
    monkeypatch.setattr(units, "NATIVE_MANAGER", manager)
    monkeypatch.setenv("LEARN_SERVE_TOKEN", "t" * 16)
    monkeypatch.setenv("LEARN_MODEL_KEY", "k" * 16)
    _code, told, warned = learn("serve", "--url", "https://desk.example.test", "--service", "install")
    assert "learn secrets set LEARN_MODEL_KEY" in warned
    name = units.unit_name(learn.root, "serve")
    (path,) = Path.home().rglob(f"{name}.*")
    assert all(word in path.read_text() for word in ("--port=8720", "--url=https://desk.example.test", "--no-token"))
    assert "t" * 16 not in path.read_text() + told
    assert learn.json("devices", "pair")["url"].startswith("https://desk.example.test/pair?code=")
    assert learn.json("serve", "--service", "remove") == {"path": str(path), "removed": True} and not path.exists()
    assert "No service" in learn("serve", "--service", "remove").out
    user = f"gui/{os.getuid()}"
    assert [line for line in calls.read_text().splitlines() if "env" not in line.rpartition("/")[2]] == {
        "systemd": [
            f"--user {words}"
            for words in ("daemon-reload", f"enable {name}", f"restart {name}", f"disable --now {name}")
        ],
        "launchd": [f"bootout {user}/{name}", f"bootstrap {user} {path}", f"bootout {user}/{name}"],
    }[manager]


def test_what_cannot_run_is_not_installed_and_what_did_not_start_is_told(learn, calls):
    assert "none.crt" in learn("serve", "--cert", "none.crt", "--service", "install", code=1).err
    assert not calls.exists() and not list(Path.home().rglob("plainlearn-serve-*"))
    calls.with_name("broken").touch()
    assert "did not start (no bus); run: " in learn("serve", "--service", "install", code=1).err
    assert "may still be running" in learn("serve", "--service", "remove").err


def test_the_agents_own_command_serves_from_any_folder(learn):
    (folder := Path('50% "of" $HOME 学')).mkdir()
    certificate, key = own_files(folder, "127.0.0.1")
    options = ("--host", "127.0.0.1", "--cert", certificate, "--key", key, "--service", "launchd")
    agent = plistlib.loads(learn("serve", *options).out.encode())
    command = [*agent["ProgramArguments"], "--port=0"]
    with subprocess.Popen(command, env=agent["EnvironmentVariables"], cwd="/", stdout=subprocess.PIPE) as server:
        try:
            link = server.stdout.readline()
        finally:
            server.terminate()
        assert link.startswith(b"https://127.0.0.1:") and b"token" not in link and b"code=" not in server.stdout.read()
    assert server.returncode == 0


@pytest.mark.parametrize(
    ("manager", "checker"), [("systemd", ["systemd-analyze", "verify"]), ("launchd", ["plistutil", "-f", "bin", "-i"])]
)
def test_the_formats_own_checker_accepts_the_file(learn, manager, checker):
    if not shutil.which(checker[0]):
        pytest.skip(f"{checker[0]} is not installed")
    file = learn.json("serve", "--cert", '50% "of" $HOME <&>.crt', "--service", manager)
    (path := Path.cwd() / Path(file["path"]).name).write_text(file["text"])
    done = subprocess.run([*checker, path], capture_output=True)
    assert done.returncode == 0 and path.name.encode() not in done.stderr, done.stderr
    assert manager == "systemd" or plistlib.loads(done.stdout) == plistlib.loads(path.read_bytes())
