"""The sound of a text in one language, from the best source that this machine has."""

import os
import textwrap
import zlib
from pathlib import Path

from plainlearn.dictionaries.installed import recording_of
from plainlearn.documents.tokens import sentences_in
from plainlearn.sound import system, voices
from plainlearn.sound.cache import cached
from plainlearn.workspace import extras
from plainlearn.workspace.errors import MissingExtraError

LONGEST_PIECE = 400


def pieces_of(text: str) -> list[str]:
    """Its sentences, which are made and played one at a time, so that a long text starts as soon as a short one."""
    sentences = (sentence for paragraph in text.split("\n\n") for sentence in sentences_in(paragraph))
    pieces = (piece for sentence in sentences for piece in textwrap.wrap(sentence, LONGEST_PIECE))
    return [piece for piece in pieces if any(map(str.isalnum, piece))]


class Speech:
    """A dictionary's recording is best, then piper's voice, and then the speech of the system or the browser."""

    def __init__(self, language: str) -> None:
        self.language = language

    def lack(self) -> str:
        """What to install before this machine can say a sentence aloud. Empty if it can."""
        if system.speech_command(self.language):
            return ""
        return self.hindrance() if voices.voice_for(self.language) else system.no_speech()

    def hindrance(self) -> str:
        """What keeps a downloaded voice from being heard in a terminal. Empty if nothing does."""
        if not extras.is_installed("voice"):
            return str(MissingExtraError("voice"))
        return "" if system.player_command() else system.no_player()

    def to_play(self, piece: str, slowly: bool) -> Path | None:
        """The file for this machine's player. None: the speech command is to say it."""
        if os.environ.get("LEARN_SPEECH") or not system.player_command():
            return None
        recorded = self._recorded(piece, slowly)
        return recorded if recorded and system.can_play(recorded.suffix) else self.spoken(piece, slowly)

    def has_own(self, piece: str, slowly: bool) -> bool:
        """Whether there is better than a browser's voice."""
        return bool(self._voice() or self._recorded_for_browser(piece, slowly))

    def for_browser(self, piece: str, slowly: bool) -> Path:
        if best := self._recorded_for_browser(piece, slowly) or self.spoken(piece, slowly):
            return best
        key = f"system {self.language} {slowly} {piece}"
        return cached(key, ".wav", lambda path: system.record(piece, self.language, slowly, path))

    def spoken(self, piece: str, slowly: bool) -> Path | None:
        if not (voice := self._voice()):
            return None
        return cached(f"{voice.name} {slowly} {piece}", ".wav", lambda path: voice.record(piece, slowly, path))

    def _recorded(self, piece: str, slowly: bool) -> Path | None:
        """It has one speed, so the slow one is left to a voice."""
        if slowly or not (found := recording_of(piece, self.language)):
            return None
        return cached(f"{found.key} {zlib.crc32(found.data)}", found.suffix, lambda path: path.write_bytes(found.data))

    def _recorded_for_browser(self, piece: str, slowly: bool) -> Path | None:
        recorded = self._recorded(piece, slowly)
        return recorded if recorded and recorded.suffix != ".spx" else None

    def _voice(self) -> voices.Voice | None:
        voice = voices.voice_for(self.language)
        return voice if voice and extras.is_installed("voice") else None
