"""Units: the files by which systemd or launchd keeps a command running. No secret goes into one."""

import contextlib
import os
import plistlib
import re
import shlex
import subprocess
import sys
from pathlib import Path
from typing import Literal, NamedTuple
from xml.parsers.expat import ExpatError

from plainlearn.workspace.background import Invocation, assignments, bare_environment, invocation
from plainlearn.workspace.errors import LearnError
from plainlearn.workspace.files import write_atomically
from plainlearn.workspace.messages import _
from plainlearn.workspace.user import workspace_key

MANAGERS = ("systemd", "launchd")
NATIVE_MANAGER = "launchd" if sys.platform == "darwin" else "systemd"
Command = Literal["watch", "serve"]
_DESCRIPTIONS = {"watch": "watcher", "serve": "server"}
_RESTART_SECONDS = 30


class Unit(NamedTuple):
    text: str
    # Where to save it, and the command that then starts it.
    path: str
    start: str


def unit_for(root: Path, command: Command, *arguments: str, manager: str | None = None) -> Unit:
    manager = manager or NATIVE_MANAGER
    call, name = invocation(root, command, *arguments), unit_name(root, command)
    path = _path(name, manager)
    if manager == "launchd":
        return Unit(_launchd_agent(name, call), path, f"launchctl bootstrap gui/$(id -u) {path}")
    return Unit(_systemd_unit(command, call), path, f"systemctl --user enable --now {name}")


def save(unit: Unit) -> Path:
    path = Path(unit.path).expanduser()
    # launchd refuses a file that others can write.
    write_atomically(path, unit.text, mode=0o644)
    return path


def install(root: Path, command: Command, unit: Unit) -> None:
    """One that runs already is started again, with the new options."""
    path, name = save(unit), unit_name(root, command)
    steps: list[tuple[str, ...]]
    if NATIVE_MANAGER == "launchd":
        _run(*_stopping(name))
        steps = [("launchctl", "bootstrap", f"gui/{os.getuid()}", str(path))]
    else:
        steps = [("systemctl", "--user", *words) for words in (["daemon-reload"], ["enable", name], ["restart", name])]
    for step in steps:
        if cause := _run(*step):
            message = _("it is saved, but did not start ({cause}); run: {command}", cause=cause, command=unit.start)
            raise LearnError(message, str(path))


def remove(root: Path, command: Command) -> tuple[Path, bool, str]:
    """Its file, whether there was one, and a warning if it could not be stopped."""
    name = unit_name(root, command)
    if not (path := Path(_path(name, NATIVE_MANAGER)).expanduser()).exists():
        return path, False, ""
    cause = _run(*(stop := _stopping(name)))
    path.unlink()
    warning = cause and _("It may still be running: `{command}` said: {cause}", command=shlex.join(stop), cause=cause)
    return path, True, warning


def _stopping(name: str) -> tuple[str, ...]:
    if NATIVE_MANAGER == "launchd":
        return ("launchctl", "bootout", f"gui/{os.getuid()}/{name}")
    return ("systemctl", "--user", "disable", "--now", name)


def _run(*words: str) -> str:
    """Why it failed, or nothing."""
    try:
        done = subprocess.run(words, capture_output=True, stdin=subprocess.DEVNULL, text=True, errors="replace")
    except FileNotFoundError:
        return _("{program} is not installed", program=words[0])
    return (" ".join(done.stderr.split()).rstrip(".") or str(done.returncode)) if done.returncode else ""


def unit_name(root: Path, command: Command) -> str:
    return f"plainlearn-{'' if command == 'watch' else f'{command}-'}{workspace_key(root)}"


def _path(name: str, manager: str) -> str:
    if manager == "launchd":
        return f"~/Library/LaunchAgents/{name}.plist"
    # systemd starts before any shell, so it does not know of an XDG_CONFIG_HOME that a shell sets.
    return f"~/.config/systemd/user/{name}.service"


def _systemd_unit(command_name: str, call: Invocation) -> str:
    # systemd refuses a program whose own path has a quote or a backslash.
    words = ("/bin/sh", "-c", 'exec "$@"', "sh", *call.words) if re.search(r"['\"\\]", call.words[0]) else call.words
    # A colon before the program turns off the expansion of $NAME.
    command = " ".join(map(_systemd_quoted, (f":{words[0]}", *words[1:])))
    lines = [
        "[Unit]",
        f"Description=plainlearn {_DESCRIPTIONS[command_name]}",
        "",
        "[Service]",
        *(f"Environment={_systemd_quoted(f'{name}={value}')}" for name, value in call.environment.items()),
        f"ExecStart={command}",
        "Restart=on-failure",
        f"RestartSec={_RESTART_SECONDS}",
        # Only `learn` itself is asked to stop, so that it can let a sync of its own finish.
        "KillMode=mixed",
        "",
        "[Install]",
        "WantedBy=default.target",
    ]
    return "\n".join(lines) + "\n"


def _systemd_quoted(word: str) -> str:
    return '"' + word.replace("\\", "\\\\").replace('"', '\\"').replace("%", "%%") + '"'


def _launchd_agent(name: str, call: Invocation) -> str:
    log = str(Path.home() / "Library" / "Logs" / f"{name}.log")
    agent = {
        "Label": name,
        "ProgramArguments": list(call.words),
        "EnvironmentVariables": dict(call.environment),
        "RunAtLoad": True,
        "KeepAlive": {"SuccessfulExit": False},
        "ThrottleInterval": _RESTART_SECONDS,
        "StandardOutPath": log,
        "StandardErrorPath": log,
    }
    return plistlib.dumps(agent, sort_keys=False).decode()


def installed(root: Path, command: Command, manager: str) -> Invocation | None:
    """What the saved file says now, with whatever the user has added to it."""
    path = Path(_path(unit_name(root, command), manager)).expanduser()
    if not path.is_file():
        return None
    try:
        return _read_agent(path) if manager == "launchd" else _read_unit(path)
    except (ValueError, LookupError, TypeError, ExpatError):
        message = _("this cannot be read; write it again with `learn {command} --service`", command=command)
        raise LearnError(message, str(path)) from None


def _read_agent(path: Path) -> Invocation:
    agent = plistlib.loads(path.read_bytes())
    words = tuple(map(str, agent["ProgramArguments"]))
    return Invocation({name: str(value) for name, value in dict(agent.get("EnvironmentVariables", {})).items()}, words)


def _read_unit(path: Path) -> Invocation:
    settings: dict[str, list[str]] = {"Environment": [], "EnvironmentFile": [], "ExecStart": []}
    # `systemctl edit` keeps additions in a folder beside the unit.
    for file in (path, *sorted(Path(f"{path}.d").glob("*.conf"))):
        text = re.sub(r"\\\n", " ", file.read_text(encoding="utf-8-sig"))
        for key, value in re.findall(r"(?m)^[ \t]*(Environment|EnvironmentFile|ExecStart)[ \t]*=(.*)", text):
            value = re.sub("%[%h]", lambda found: "%" if found[0] == "%%" else str(Path.home()), value.strip())
            settings[key] = [*settings[key], value] if value else []
    pairs = (word.partition("=") for line in settings["Environment"] for word in shlex.split(line))
    environment = {name: value for name, _sign, value in pairs}
    for name in settings["EnvironmentFile"]:
        if not name.startswith("-") or os.path.exists(name[1:]):
            environment |= assignments(Path(name.removeprefix("-")).read_text(encoding="utf-8"))
    program, *arguments = shlex.split(settings["ExecStart"][-1])
    return Invocation(environment, (program.lstrip(":-+!"), *arguments))


def given_by(manager: str) -> dict[str, str]:
    """The variables that the manager gives every service."""
    bare = bare_environment()
    if manager == "launchd":
        agent = os.environ.get("SSH_AUTH_SOCK", "")
        own = {"SSH_AUTH_SOCK": agent} if "com.apple.launchd" in agent else {}
        return bare | own | {"PATH": "/usr/bin:/bin:/usr/sbin:/sbin"}
    with contextlib.suppress(OSError, subprocess.SubprocessError):
        command = ["systemctl", "--user", "show-environment"]
        shown = subprocess.run(command, capture_output=True, text=True, errors="replace", timeout=10, check=True)
        # A value with special characters comes as $'...'.
        return bare | assignments(re.sub(r"(?m)^(\w+=)\$'", r"\1'", shown.stdout))
    return bare | {"PATH": "/usr/local/bin:/usr/bin:/bin"}
