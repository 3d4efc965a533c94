"""Saying a text through this machine's loudspeaker, in the background, while the learner types."""

import contextlib
import os
import signal
import subprocess
import threading
from collections.abc import Sequence

from plainlearn.sound import system
from plainlearn.sound.speech import Speech, pieces_of
from plainlearn.workspace.errors import LearnError

# A program that has not failed by now is taken to be playing.
_STARTING_SECONDS = 0.25


class Speaker:
    """It says one text at a time. Whatever goes wrong is raised as a `LearnError` by the next call."""

    def __init__(self, speech: Speech) -> None:
        self.speech = speech
        self._playback: _Playback | None = None
        self._text = ""

    def say(self, text: str, slowly: bool = False) -> None:
        """Returns once it can be heard.

        Asked again for a text of several sentences, it pauses, or goes on from the sentence that it had reached.
        """
        before, pieces, place = self._playback, pieces_of(text), 0
        is_playing = bool(before and before.is_alive())
        self.stop()
        if before and text == self._text and len(pieces) > 2 and not before.is_finished:
            if is_playing and slowly == before.slowly:
                return
            place = before.place
        self._text, self._playback = text, _Playback(self.speech, pieces, place, slowly)
        # A thread takes over the mask of its maker, and Ctrl-C must reach the main one alone.
        mask = signal.pthread_sigmask(signal.SIG_BLOCK, signal.valid_signals() - {signal.SIGCHLD, signal.SIGALRM})
        self._playback.start()
        signal.pthread_sigmask(signal.SIG_SETMASK, mask)
        self._playback.has_begun.wait()
        self._playback.join(_STARTING_SECONDS)
        self._raise_failure()

    def wait(self) -> None:
        """Until all is said. Ctrl-C cuts it short."""
        if self._playback:
            with contextlib.suppress(KeyboardInterrupt):
                self._playback.join()
        self.stop()

    def stop(self) -> None:
        if self._playback:
            self._playback.stop()
        self._raise_failure()

    def _raise_failure(self) -> None:
        if self._playback and (failure := self._playback.failure):
            self._playback = None
            raise failure


class _Playback(threading.Thread):
    def __init__(self, speech: Speech, pieces: Sequence[str], place: int, slowly: bool) -> None:
        super().__init__(daemon=True)
        self._speech, self._pieces, self.place, self.slowly = speech, pieces, place, slowly
        self.has_begun, self.is_finished = threading.Event(), False
        self.failure: LearnError | None = None
        self._lock, self._is_cut_short = threading.Lock(), False
        self._program: subprocess.Popen[bytes] | None = None

    def run(self) -> None:
        try:
            for self.place in range(self.place, len(self._pieces)):  # noqa: B020
                self._say(*self._pieces[self.place : self.place + 2])
                if self._is_cut_short:
                    return
            self.is_finished = True
        except LearnError as error:
            self.failure = None if self._is_cut_short else error
        finally:
            self.has_begun.set()

    def stop(self) -> None:
        with self._lock:
            self._is_cut_short = True
            if self._program and self._program.returncode is None:
                with contextlib.suppress(OSError):
                    os.killpg(self._program.pid, signal.SIGKILL)
        self.join()

    def _say(self, piece: str, following: str = "") -> None:
        if file := self._speech.to_play(piece, self.slowly):
            player = system.player_command(file.suffix)
            self._run([*player, str(file)], "", system.failed_player(player[0]), following)
        else:
            command = system.speech_command(self._speech.language, self.slowly)
            self._run(command, piece, self._speech.lack() or system.no_speech())

    def _run(self, command: Sequence[str], text: str, failure: str, following: str = "") -> None:
        """The sound of the `following` sentence is made meanwhile."""
        quiet, environment = subprocess.DEVNULL, os.environ | {"LEARN_SLOWLY": "1" if self.slowly else ""}
        with self._lock:
            if self._is_cut_short:
                return
            try:
                self._program = program = subprocess.Popen(
                    command, stdin=subprocess.PIPE, stdout=quiet, stderr=quiet, env=environment, start_new_session=True
                )
            except (OSError, IndexError):
                raise LearnError(failure) from None
        self.has_begun.set()
        if following:
            with contextlib.suppress(LearnError):
                self._speech.to_play(following, self.slowly)
        program.communicate(text.encode(errors="replace"))
        if program.returncode:
            raise LearnError(failure)
