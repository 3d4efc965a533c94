"""Saying a word aloud with the system's speech command."""

import os
import shlex
import shutil
import subprocess

from plainlearn.workspace.errors import LearnError
from plainlearn.workspace.messages import _


def speak(text: str, language: str) -> None:
    """The text goes in on standard input, so that it can never be taken for an option."""
    known = (
        ["say"],
        ["espeak-ng", "-v", language],
        ["espeak", "-v", language],
        ["spd-say", "-w", "-e", "-l", language],
    )
    try:
        command = shlex.split(os.environ.get("LEARN_SPEECH", "")) or next(c for c in known if shutil.which(c[0]))
        subprocess.run(command, input=text.encode(), capture_output=True, timeout=15, check=True)
    except (StopIteration, OSError, ValueError, subprocess.SubprocessError):
        raise LearnError(_("no speech command works here; install espeak-ng, or set LEARN_SPEECH")) from None
