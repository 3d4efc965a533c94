"""The sound of a text in one language, from the best source that this machine has."""

import textwrap
from pathlib import Path

from plainlearn.documents.tokens import sentences_in
from plainlearn.sound import system
from plainlearn.sound.cache import cached

LONGEST_PIECE = 400


def pieces_of(text: str) -> list[str]:
    """Its sentences, which are made and played one at a time, so that a long text starts as soon as a short one."""
    sentences = (sentence for paragraph in text.split("\n\n") for sentence in sentences_in(paragraph))
    pieces = (piece for sentence in sentences for piece in textwrap.wrap(sentence, LONGEST_PIECE))
    return [piece for piece in pieces if any(map(str.isalnum, piece))]


class Speech:
    def __init__(self, language: str) -> None:
        self.language = language

    def lack(self) -> str:
        """What to install before this machine can say a sentence aloud. Empty if it can."""
        return "" if system.speech_command(self.language) else system.no_speech()

    def synthetic(self, piece: str, slowly: bool) -> Path:
        """The system's speech as a file, for a browser that has no voice."""
        key = f"system {self.language} {slowly} {piece}"
        return cached(key, ".wav", lambda path: system.record(piece, self.language, slowly, path))
