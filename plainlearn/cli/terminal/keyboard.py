"""Asking the learner: single keys on a terminal, lines from a pipe."""

import math
import sys
import time
from collections.abc import Callable, Iterable, Mapping
from itertools import takewhile
from typing import TYPE_CHECKING, Protocol, TextIO

from plainlearn.cli.output import read_input

if TYPE_CHECKING:
    from prompt_toolkit import PromptSession
    from prompt_toolkit.key_binding import KeyBindings, KeyPressEvent

# Longer than the fingers take from a number to Enter, and shorter than it takes to read a question.
_HABIT_SECONDS = 0.8
# Longer than a held key takes from one repeat to the next.
_REPEAT_SECONDS = 0.2
# What may follow a key without being meant for the next prompt. Between two prompts, the terminal makes Enter c-j.
_ENTER, _SPACE = ("enter", "c-j"), (" ",)

# A function is asked again every second, on a terminal.
Cue = str | Callable[[], str]
Work = Callable[[], object]


class Key(str):
    """The meaning of a key that was pressed, as opposed to text that was typed."""


class Prompter(Protocol):
    has_keys: bool

    def ask(
        self,
        prompt: Cue,
        keys: Mapping[str, str] = ...,
        erase: bool = False,
        words: Iterable[str] = (),
        meanwhile: Mapping[str, Work] = {},
    ) -> str | None:
        """A line, or the meaning of one of `keys` pressed at its start. None: Ctrl-C, or the end of input.

        A key with which one of `words` starts waits a moment, in case that word is being typed.
        The keys of `meanwhile` do their work anywhere in a line, and leave it as it is.
        An Enter that follows a key out of habit does not answer the next prompt, nor does a held or doubled Space.
        """

    def revise(self, prompt: str, text: str) -> str:
        """The text as the learner changed it."""

    def compose(self, draft: str, status: Callable[[str], str] | None = None) -> str | None:
        """The draft as the learner changed it. None: Ctrl-C, or the end of input.

        With a `status`, which says a line about what has been typed, it is a text of many lines, and is never lost.
        """


def make_prompter(to_stderr: bool = False) -> Prompter:
    stream = sys.stderr if to_stderr else sys.stdout
    return _Keyboard(stream) if sys.stdin.isatty() and stream.isatty() else _Pipe(stream)


class _Pipe:
    has_keys = False

    def __init__(self, stream: TextIO) -> None:
        self._stream = stream

    def ask(
        self,
        prompt: Cue,
        keys: Mapping[str, str] = {},
        erase: bool = False,
        words: Iterable[str] = (),
        meanwhile: Mapping[str, Work] = {},
    ) -> str | None:
        print(prompt() if callable(prompt) else prompt, end="", file=self._stream, flush=True)
        try:
            line = read_input()
        except KeyboardInterrupt:
            line = ""
        print(end="\n" if prompt else "", file=self._stream)
        return line.lstrip("\ufeff").strip() if line else None

    def revise(self, prompt: str, text: str) -> str:
        return self.ask(prompt) or text

    def compose(self, draft: str, status: Callable[[str], str] | None = None) -> str | None:
        if not status:
            return self.ask("")
        lines = list(takewhile(lambda line: line not in (None, "."), iter(lambda: self.ask(""), object())))
        return "\n".join(map(str, lines)).strip() if lines else None


class _Keyboard:
    has_keys = True

    def __init__(self, stream: TextIO) -> None:
        from prompt_toolkit.output import create_output

        self._output = create_output(stream)
        # Asking where the cursor is makes slow and simple terminals stall, and gains nothing for one line.
        self._output.enable_cpr = False  # type: ignore[attr-defined]
        self._strays: tuple[str, ...] = ()

    def _pass_over_strays(self, session: "PromptSession[str]", bindings: "KeyBindings") -> None:
        from prompt_toolkit.filters import Condition

        strays, self._strays = self._strays, ()
        if not strays:
            return
        until, is_held = math.inf, False

        def start() -> None:
            nonlocal until
            until = time.monotonic() + _HABIT_SECONDS

        def pass_over(_event: object) -> None:
            nonlocal is_held
            is_held = strays == _SPACE

        def after_key(_event: object) -> None:
            nonlocal until, is_held
            until, is_held = max(until, time.monotonic() + _REPEAT_SECONDS) if is_held else -math.inf, False

        session.app.pre_run_callables.append(start)
        session.app.key_processor.after_key_press += after_key
        for key in strays:
            bindings.add(key, filter=Condition(lambda: time.monotonic() < until), eager=True)(pass_over)

    def ask(
        self,
        prompt: Cue,
        keys: Mapping[str, str] = {},
        erase: bool = False,
        words: Iterable[str] = (),
        meanwhile: Mapping[str, Work] = {},
    ) -> str | None:
        from prompt_toolkit import PromptSession
        from prompt_toolkit.application import run_in_terminal
        from prompt_toolkit.filters import Condition, is_done
        from prompt_toolkit.key_binding import KeyBindings

        bindings = KeyBindings()
        session: PromptSession[str] = PromptSession(
            prompt,
            key_bindings=bindings,
            output=self._output,
            erase_when_done=erase,
            reserve_space_for_menu=0,
        )
        starts = {word[:2] for word in words if len(word) > 1 and word[0] in keys}
        at_start = Condition(lambda: not session.default_buffer.text.strip())
        for key, meaning in keys.items():

            def press(event: "KeyPressEvent", key: str = key, meaning: str = meaning) -> None:
                if event.app.is_done:
                    # It came while the key before it was waiting to become a word, so it is for the next prompt.
                    event.app.key_processor.feed_multiple(event.key_sequence, first=True)
                    return
                self._strays = _SPACE if key == " " else _ENTER if len(key) == 1 and key.isprintable() else ()
                event.app.erase_when_done = True
                event.app.exit(result=Key(meaning))

            for form in forms_of(key):
                bindings.add(form, filter=at_start, eager=all(start[0] != form for start in starts))(press)
        for key, work in meanwhile.items():

            def interrupt(_event: "KeyPressEvent", work: Work = work) -> None:
                run_in_terminal(work)

            bindings.add(key, eager=True)(interrupt)
        for start in starts:
            bindings.add(*start, filter=at_start)(
                lambda event: event.current_buffer.insert_text("".join(typed.data for typed in event.key_sequence))
            )
        bindings.add("escape", "enter")(lambda event: event.current_buffer.insert_text("\n"))
        # An Enter that follows a key which was waiting to become a word belongs to that key.
        bindings.add("enter", filter=is_done)(lambda _event: None)
        self._pass_over_strays(session, bindings)
        session.app.timeoutlen = 0.6
        try:
            answer = session.prompt(refresh_interval=1 if callable(prompt) else 0)
        except (KeyboardInterrupt, EOFError):
            return None
        return answer if isinstance(answer, Key) else answer.strip()

    def revise(self, prompt: str, text: str) -> str:
        from prompt_toolkit import PromptSession
        from prompt_toolkit.key_binding import KeyBindings

        bindings = KeyBindings()
        session = PromptSession[str](prompt, key_bindings=bindings, output=self._output)
        self._pass_over_strays(session, bindings)
        try:
            return session.prompt(default=text).strip() or text
        except (KeyboardInterrupt, EOFError):
            return text

    def compose(self, draft: str, status: Callable[[str], str] | None = None) -> str | None:
        from prompt_toolkit import PromptSession
        from prompt_toolkit.application import get_app
        from prompt_toolkit.filters import is_done
        from prompt_toolkit.key_binding import KeyBindings
        from prompt_toolkit.layout import ConditionalContainer, FormattedTextControl, HSplit, Window

        bindings = KeyBindings()
        session = PromptSession[str](
            "" if status else "> ", multiline=bool(status), key_bindings=bindings, output=self._output
        )
        if status:
            bindings.add("c-d")(lambda _event: get_app().exit(result=session.default_buffer.text))
            # The session's own toolbar shows only in a terminal that has told where its cursor is.
            line = FormattedTextControl(lambda: [("reverse", f" {status(session.default_buffer.text)} ")])
            below = ConditionalContainer(Window(line, height=1), ~is_done)
            session.layout.container = HSplit([session.layout.container, below])
        self._pass_over_strays(session, bindings)
        try:
            return session.prompt(default=draft, refresh_interval=1 if status else 0).strip()
        except (KeyboardInterrupt, EOFError):
            return (session.default_buffer.text.strip() or None) if status else None


def forms_of(key: str) -> set[str]:
    """A key, in capitals too, and as a Chinese input method sends it."""
    if len(key) > 1 or not " " < key <= "~":
        return {key}
    return {key, key.upper(), chr(ord(key) + 0xFEE0)}
