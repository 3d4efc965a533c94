"""Piper's voices: those on this machine, and speech from them."""

import contextlib
import logging
import os
import threading
import wave
from functools import lru_cache
from pathlib import Path
from typing import TYPE_CHECKING, NamedTuple

from plainlearn.workspace import user
from plainlearn.workspace.errors import LearnError, MissingExtraError, explain
from plainlearn.workspace.messages import _

if TYPE_CHECKING:
    from piper import PiperVoice

SUFFIX = ".onnx"
_SLOW_LENGTH = 1.6
# Wireless earphones wake too late for a sound that starts at once.
_PAUSE_SECONDS = 0.2
# Piper's phonemes come from a C library that has one state for all threads.
_SPEAKING = threading.Lock()


class Voice(NamedTuple):
    path: Path

    @property
    def name(self) -> str:
        """Such as en_GB-cori-high."""
        return self.path.stem

    @property
    def language(self) -> str:
        return self.name.partition("_")[0]

    @property
    def settings_path(self) -> Path:
        return self.path.with_name(f"{self.path.name}.json")

    def record(self, text: str, slowly: bool, path: Path) -> None:
        """Write a WAV file."""
        # It learnt from whole sentences, and swallows the end of a bare word. Double brackets would mark phonemes.
        text = (f"{text}." if text[-1:].isalnum() else text).replace("[[", "[")
        with _SPEAKING:
            rate, sentences = self._samples(text, slowly)
        pause = bytes(2 * round(rate * _PAUSE_SECONDS))
        with wave.open(str(path), "wb") as file:
            file.setparams((1, 2, rate, 0, "NONE", ""))
            file.writeframes(pause.join([b"", *sentences, b""]))

    def _samples(self, text: str, slowly: bool) -> tuple[int, list[bytes]]:
        # Otherwise the library that runs the voice reports to its maker.
        os.environ["ORT_DISABLE_TELEMETRY"] = "1"
        logging.getLogger("piper").setLevel(logging.ERROR)
        try:
            from piper import SynthesisConfig
        except ImportError:
            raise MissingExtraError("voice") from None
        try:
            model = _loaded(self.path)
            pace = SynthesisConfig(length_scale=model.config.length_scale * (_SLOW_LENGTH if slowly else 1))
            return model.config.sample_rate, [chunk.audio_int16_bytes for chunk in model.synthesize(text, pace)]
        except ImportError:
            package = f"piper-tts[{self.language}]"
            raise LearnError(_("this voice needs more of piper; install {package}", package=package)) from None
        # ONNX Runtime's errors have no common class.
        except Exception as error:
            message = _("this voice is damaged; run: learn voice remove {name}, then install it again", name=self.name)
            raise LearnError(message, str(self.path)) from error


@lru_cache(maxsize=1)
def _loaded(path: Path) -> "PiperVoice":
    from piper import PiperVoice

    return PiperVoice.load(path, download_dir=user.cache_folder())


def folder() -> Path:
    return user.data_folder() / "voices"


def installed() -> list[Voice]:
    """The one that was chosen last is first."""
    paths = []
    with contextlib.suppress(OSError):
        paths = sorted(folder().glob(f"*{SUFFIX}"), key=lambda path: -path.stat().st_mtime_ns)
    return [Voice(path) for path in paths]


def voice_for(language: str) -> Voice | None:
    return next((voice for voice in installed() if voice.language == language), None)


def remove(name: str) -> None:
    if not (voice := next((voice for voice in installed() if voice.name == name), None)):
        raise LearnError(_("no voice is named '{name}'; see: learn voice list", name=name))
    try:
        voice.path.unlink()
        voice.settings_path.unlink(missing_ok=True)
    except OSError as error:
        raise explain(error) from error
