"""What is installed to send a workspace's pushes, and running `learn` just as that would."""

import json
import shlex
import subprocess
import sys
from collections.abc import Mapping
from pathlib import Path
from typing import Any, NamedTuple

from plainlearn.workspace import secrets, units
from plainlearn.workspace.background import Invocation
from plainlearn.workspace.errors import LearnError
from plainlearn.workspace.messages import _

_SECONDS = 300


class JobRunner(NamedTuple):
    # cron, systemd or launchd.
    name: str
    environment: Mapping[str, str]
    # For the shell: all that stands before the name of the command.
    start: str

    def __repr__(self) -> str:
        return f"JobRunner({self.name})"

    @property
    def install_command(self) -> str:
        return "learn cron install" if self.name == "cron" else f"learn watch --service {self.name}"

    def ask(self, *arguments: str) -> Any:
        """The JSON that a command prints."""
        try:
            done = subprocess.run(
                [self.environment["SHELL"] if self.name == "cron" else "/bin/sh", "-c", self._command(arguments)],
                env=self.environment,
                cwd="/",
                stdin=subprocess.DEVNULL,
                capture_output=True,
                start_new_session=True,
                timeout=_SECONDS,
            )
        except subprocess.TimeoutExpired:
            raise LearnError(_("no answer within {n} seconds", n=_SECONDS)) from None
        try:
            # A profile that the line reads may print something first.
            return json.loads(done.stdout.strip().rpartition(b"\n")[2])
        except ValueError:
            cause = secrets.redacted(done.stderr.decode(errors="replace").strip().rpartition("\n")[2])
            cause = cause or str(done.returncode)
            if "No module named" in cause:
                cause = _("{cause}; {remedy}", cause=cause, remedy=_("install it with pip or pipx"))
            raise LearnError(_("learn does not run under {runner}: {cause}", runner=self.name, cause=cause)) from None

    def _command(self, arguments: tuple[str, ...]) -> str:
        return f"{self.start} {shlex.join(arguments)}"


def own_pythons() -> list[str]:
    """A virtual environment has several names for its Python, all in one folder."""
    return [sys.executable, *map(str, Path(sys.executable).parent.glob("python*"))]


def under_manager(manager: str, call: Invocation) -> JobRunner:
    """`call` is the watcher's."""
    end = max((place for place, word in enumerate(call.words) if word == "watch"), default=len(call.words))
    return JobRunner(manager, {**units.given_by(manager), **call.environment}, shlex.join(call.words[:end]))
