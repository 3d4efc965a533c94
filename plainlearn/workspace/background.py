"""Running in the background: how cron, systemd and launchd must start `learn`, and one process for each role."""

import contextlib
import fcntl
import os
import pwd
import re
import shutil
import sys
import time
from collections.abc import Iterator, Mapping
from pathlib import Path
from typing import Literal, NamedTuple

from plainlearn.workspace import user
from plainlearn.workspace.errors import LearnError
from plainlearn.workspace.messages import _

# The program that shows a notification on the desktop.
NOTIFIER = "osascript" if sys.platform == "darwin" else "notify-send"
_BARE_PATH = "/usr/bin:/bin"
# What decides which files, device, zone and language a command uses. None of it is secret.
_CARRIED = (
    "XDG_CONFIG_HOME", "XDG_DATA_HOME", "XDG_CACHE_HOME", "LEARN_DICTIONARY_CACHE", "LEARN_DICTIONARY_PATH",
    "GIT_CONFIG_GLOBAL", "LEARN_DEVICE", "TZ", "LC_ALL", "LC_MESSAGES", "LANG",
)  # fmt: skip
_PROGRAMS = (NOTIFIER, "git", "ssh", "git-lfs", "git-credential-manager")
# The commands of which a workspace has one at a time on a machine.
Role = Literal["watch", "tick"]


class Invocation(NamedTuple):
    environment: Mapping[str, str]
    words: tuple[str, ...]


def invocation(root: Path, *arguments: str) -> Invocation:
    """A command for a service manager or cron, which know nothing of the user's shell."""
    # Without -P, Python would import from the current folder, which may be a stranger's workspace.
    words = (sys.executable, "-P", "-m", "plainlearn", "-C", str(root), *arguments)
    environment = _environment()
    for text in (*words, *environment.values()):
        if re.search(r"[\x00-\x1f\x7f\ud800-\udfff]", text):
            raise LearnError(_("this holds a line break or another unprintable character; rename it"), ascii(text))
    return Invocation(environment, words)


def bare_environment() -> dict[str, str]:
    """All that cron gives a command."""
    try:
        account = pwd.getpwuid(os.getuid())
        own = {"HOME": account.pw_dir, "LOGNAME": account.pw_name}
    except KeyError:
        own = {}
    return {"PATH": _BARE_PATH, "SHELL": "/bin/sh", **own}


def assignments(text: str) -> dict[str, str]:
    """The lines NAME=VALUE of a crontab or of a file of variables. Neither expands anything."""
    pairs = re.findall(r"(?m)^[ \t]*(?:export )?([A-Za-z_]\w*)[ \t]*=[ \t]*(.*?)[ \t\r]*$", text)
    return {name: re.sub(r"""^(["'])(.*)\1$""", r"\2", value) for name, value in pairs}


def _environment() -> dict[str, str]:
    environment = {name: os.environ[name] for name in _CARRIED if os.environ.get(name)}
    if str(Path.home()) != bare_environment().get("HOME"):
        environment["HOME"] = str(Path.home())
    # An agent's socket elsewhere has another name after each login.
    if os.environ.get("SSH_AUTH_SOCK", "").startswith("/run/user/"):
        environment["SSH_AUTH_SOCK"] = os.environ["SSH_AUTH_SOCK"]
    programs = filter(None, map(shutil.which, _PROGRAMS))
    folders = [os.path.dirname(program) for program in programs if os.path.isabs(program)]
    if extra := [folder for folder in dict.fromkeys(folders) if folder not in _BARE_PATH.split(":")]:
        environment["PATH"] = ":".join([*extra, _BARE_PATH])
    return environment


@contextlib.contextmanager
def claim(root: Path, role: Role) -> Iterator[bool]:
    """Whether this process got the role. That keeps nobody from studying, and ends if the process dies."""
    with open(_claim_path(root, role), "ab") as file:
        if not (got := _try_lock(file.fileno(), fcntl.LOCK_EX)):
            # `is_claimed` holds the lock for an instant.
            time.sleep(0.05)
            got = _try_lock(file.fileno(), fcntl.LOCK_EX)
        yield got


def is_claimed(root: Path, role: Role) -> bool:
    try:
        with open(_claim_path(root, role), "rb") as file:
            return not _try_lock(file.fileno(), fcntl.LOCK_SH)
    except OSError:
        return False


def _claim_path(root: Path, role: Role) -> Path:
    # Not in `.learn/`: deleting that would let a second process in.
    return user.data_path(root, "locks", f".{role}")


def _try_lock(descriptor: int, mode: int) -> bool:
    try:
        fcntl.flock(descriptor, mode | fcntl.LOCK_NB)
    except BlockingIOError:
        return False
    return True
