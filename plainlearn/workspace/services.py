"""The files by which systemd or launchd keeps a command running. No secret goes into one."""

import plistlib
import sys
from pathlib import Path
from typing import Literal, NamedTuple

from plainlearn.workspace.background import Invocation, invocation, workspace_key
from plainlearn.workspace.files import write_atomically

MANAGERS = ("systemd", "launchd")
NATIVE_MANAGER = "launchd" if sys.platform == "darwin" else "systemd"
Command = Literal["watch", "serve"]
_DESCRIPTIONS = {"watch": "watcher", "serve": "server"}
_RESTART_SECONDS = 30


class ServiceFile(NamedTuple):
    text: str
    # Where to save it, and the command that then starts it.
    path: str
    start: str


def service_file(root: Path, command: Command, *arguments: str, manager: str = NATIVE_MANAGER) -> ServiceFile:
    call, name = invocation(root, command, *arguments), service_name(root, command)
    path = _path(name, manager)
    if manager == "launchd":
        return ServiceFile(_launchd_agent(name, call), path, f"launchctl bootstrap gui/$(id -u) {path}")
    return ServiceFile(_systemd_unit(command, call), path, f"systemctl --user enable --now {name}")


def save(service: ServiceFile) -> Path:
    path = Path(service.path).expanduser()
    # launchd refuses a file that others can write.
    write_atomically(path, service.text, mode=0o644)
    return path


def service_name(root: Path, command: Command) -> str:
    return f"plainlearn-{'' if command == 'watch' else f'{command}-'}{workspace_key(root)}"


def _path(name: str, manager: str) -> str:
    if manager == "launchd":
        return f"~/Library/LaunchAgents/{name}.plist"
    # systemd starts before any shell, so it does not know of an XDG_CONFIG_HOME that a shell sets.
    return f"~/.config/systemd/user/{name}.service"


def _systemd_unit(command_name: str, call: Invocation) -> str:
    # A colon before the program turns off the expansion of $NAME.
    command = " ".join(map(_systemd_quoted, (f":{call.words[0]}", *call.words[1:])))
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
