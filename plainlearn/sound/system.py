"""The system's own programs that speak a text or play a file.

A text goes in on standard input, so that it can never be taken for an option.
"""

import os
import shlex
import shutil
import subprocess
from collections.abc import Iterable
from pathlib import Path

from plainlearn.workspace.errors import LearnError
from plainlearn.workspace.messages import _

PLAYERS = (
    ["mpv", "--no-video", "--really-quiet"],
    ["ffplay", "-nodisp", "-autoexit"],
    ["afplay"],
    ["play", "-q"],
    ["paplay"],
)
# These two play nothing but WAV for certain, and the second would play any other file as noise.
_WAV_PLAYERS = (["pw-play"], ["aplay", "-q"])
_SLOW_WORDS_A_MINUTE = "110"
_LONGEST_SECONDS = 15


def no_speech() -> str:
    return _("no speech command works here; run `learn voice install`, install espeak-ng, or set LEARN_SPEECH")


def no_player() -> str:
    return _("no program here plays sound; install mpv, set LEARN_PLAYER, or use `learn serve`")


def failed_player(program: str) -> str:
    return _("{program} could not play the sound; check the loudspeaker, or set LEARN_PLAYER", program=program)


def speech_command(language: str, slowly: bool = False) -> list[str]:
    """Empty if there is none."""
    known = (
        ["say", *(["-r", _SLOW_WORDS_A_MINUTE] if slowly else [])],
        *_espeaks(language, slowly),
        ["spd-say", "-w", "-e", "-l", language, *(["-r", "-40"] if slowly else [])],
    )
    return chosen_command("LEARN_SPEECH", known)


def player_command(suffix: str = ".wav") -> list[str]:
    """Empty if there is none."""
    return chosen_command("LEARN_PLAYER", PLAYERS + _WAV_PLAYERS if suffix == ".wav" else PLAYERS)


def can_play(suffix: str) -> bool:
    """Few players know Speex, in which some dictionaries have their sounds, and Apple's knows no Ogg at all."""
    player = player_command(suffix)
    return bool(player) and (suffix not in (".spx", ".ogg") or player[0] not in ("afplay", "play", "paplay"))


def chosen_command(variable: str, known: Iterable[list[str]]) -> list[str]:
    """The one that the variable names, or else the first that is installed."""
    try:
        return shlex.split(os.environ.get(variable, "")) or _first_installed(known)
    except ValueError:
        return []


def can_record() -> bool:
    return bool(_first_installed(_espeaks("", False)))


def record(text: str, language: str, slowly: bool, path: Path) -> None:
    """Write the system's speech as a WAV file."""
    if not (command := _first_installed(_espeaks(language, slowly))):
        raise LearnError(no_speech())
    try:
        subprocess.run(
            [*command, "-w", str(path)], input=text.encode(), capture_output=True, timeout=_LONGEST_SECONDS, check=True
        )
    except (OSError, subprocess.SubprocessError):
        raise LearnError(no_speech()) from None


def _espeaks(language: str, slowly: bool) -> list[list[str]]:
    speed = ["-s", _SLOW_WORDS_A_MINUTE] if slowly else []
    return [[program, "-v", language, *speed] for program in ("espeak-ng", "espeak")]


def _first_installed(commands: Iterable[list[str]]) -> list[str]:
    return next((command for command in commands if shutil.which(command[0])), [])
