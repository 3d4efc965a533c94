import plistlib
import shutil
import subprocess
import sys
from pathlib import Path

import pytest

from plainlearn.workspace import units
from plainlearn.workspace.background import invocation
from plainlearn.workspace.errors import LearnError

AWKWARD = '100% it\'s "so" \\n $HOME %h ; <&> 学'
# Of launchd.plist(5), with the type that it gives each.
LAUNCHD_KEYS = {
    "Label": str, "ProgramArguments": list, "EnvironmentVariables": dict, "RunAtLoad": bool, "KeepAlive": dict,
    "ThrottleInterval": int, "StandardOutPath": str, "StandardErrorPath": str,
}  # fmt: skip


@pytest.fixture
def root(tmp_path, monkeypatch):
    """The workspace, the home and Python are all in an awkward place. That Python prints its arguments."""
    (folder := tmp_path / AWKWARD).mkdir()
    (folder / "python").write_text("#!/bin/sh\nprintf '%s\\n' \"$@\"\n")
    (folder / "python").chmod(0o755)
    monkeypatch.setattr(sys, "executable", str(folder / "python"))
    monkeypatch.setenv("HOME", str(folder))
    return folder / "cards"


@pytest.mark.parametrize("command", ["watch", "serve"])
def test_an_agent_has_only_documented_keys(root, command):
    path = units.save(units.unit_for(root, command, manager="launchd"))
    agent = plistlib.loads(path.read_bytes(), fmt=plistlib.FMT_XML)
    assert {key: type(value) for key, value in agent.items()} == LAUNCHD_KEYS
    assert (agent["KeepAlive"], path.name) == ({"SuccessfulExit": False}, f"{agent['Label']}.plist")
    assert units.installed(root, command, "launchd") == invocation(root, command)


@pytest.mark.skipif(not shutil.which("systemd-analyze"), reason="systemd-analyze is not installed")
@pytest.mark.parametrize("command", ["watch", "serve"])
def test_systemd_reads_a_unit_as_it_was_meant(root, command, tmp_path):
    saved = units.save(units.unit_for(root, command, manager="systemd"))
    verify = ["systemd-analyze", "verify", shutil.copy(saved, tmp_path)]
    done = subprocess.run(verify, capture_output=True, text=True)
    assert (done.returncode, saved.name in done.stderr) == (0, False), done.stderr
    dump = subprocess.run(["env", "SYSTEMD_LOG_LEVEL=debug", *verify], capture_output=True, text=True).stdout
    assert f"Environment: HOME={root.parent}\n" in dump
    # systemd prints the command quoted for a shell.
    (line,) = [line.partition("Command Line: ")[2] for line in dump.splitlines() if "Command Line: " in line]
    assert subprocess.check_output(line, shell=True, text=True).splitlines() == list(
        invocation(root, command).words[1:]
    )
    call = units.installed(root, command, "systemd")
    assert (call.environment, call.words[4:]) == invocation(root, command)


def test_a_unit_is_read_with_the_users_additions(root):
    saved = units.save(units.unit_for(root, "watch", manager="systemd"))
    Path(f"{saved}.d").mkdir()
    additions = '[Service]\nEnvironment=\nEnvironment=A=1 \\\n "B=2 3"\n#Environment=C=4\nEnvironmentFile=-/absent\n'
    Path(f"{saved}.d/override.conf").write_text(f"{additions}EnvironmentFile=%h/own\n")
    (Path.home() / "own").write_text("# D=0\nA='5 6'\n")
    assert units.installed(root, "watch", "systemd").environment == {"A": "5 6", "B": "2 3"}


@pytest.mark.parametrize("manager", units.MANAGERS)
@pytest.mark.parametrize("text", ["", "<?xml version='1.0'?><plist><dict>", "<plist><array/></plist>", 'ExecStart="'])
def test_a_damaged_file_is_named(root, manager, text):
    saved = units.save(units.unit_for(root, "watch", manager=manager)._replace(text=text))
    with pytest.raises(LearnError, match=f"{saved.name}: this cannot be read"):
        units.installed(root, "watch", manager)
