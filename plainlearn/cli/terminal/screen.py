"""The two halves of a conversation in the terminal, and text that the console will not interpret."""

import os
import signal
import sys
from collections.abc import Iterable, Iterator, Mapping, Sequence
from contextlib import AbstractContextManager, contextmanager, nullcontext

from rich.console import Console
from rich.rule import Rule
from rich.text import Text
from rich.theme import Theme

from plainlearn.activity.words import STOP_WORDS, YES_WORDS, folded, numbers_in
from plainlearn.cli.terminal.keyboard import Key, Work, make_prompter
from plainlearn.workspace.messages import _
from plainlearn.workspace.text import printable

# Nothing here sets a background, so that it reads on light and dark terminals alike.
_THEME = Theme({"markdown.code": "cyan", "markdown.code_block": "none", "markdown.h1": "bold"})


def make_console(to_stderr: bool = False) -> Console:
    stream = sys.stderr if to_stderr else sys.stdout
    return Console(
        file=stream,
        theme=_THEME,
        markup=False,
        emoji=False,
        highlight=False,
        color_system=None if os.environ.get("NO_COLOR") else "auto",
        # A pipe has no width, and a script should find a line in one piece.
        width=None if stream.isatty() else 200,
    )


def plain(text: str, style: str = "") -> Text:
    return Text(printable(text), style)


_ENDINGS = (signal.SIGHUP, signal.SIGTERM)


class Screen:
    def __init__(self, to_stderr: bool = False, assume_yes: bool = False) -> None:
        self.console = make_console(to_stderr)
        self.prompter = make_prompter(to_stderr)
        self.assumes_yes = assume_yes

    def say(self, text: str = "", style: str = "") -> None:
        self.console.print(plain(text, style))

    def ask(self, prompt: str, keys: Mapping[str, str], meanwhile: Mapping[str, Work] = {}) -> str | None:
        """A question whose answer is printed as part of the exchange, unless it is a key that stands for a command."""
        typed = self.prompter.ask(prompt if self.prompter.has_keys else "", keys, erase=True, meanwhile=meanwhile)
        if not isinstance(typed, Key) or typed in keys:
            self.say(f"{prompt}{typed or ''}")
        return typed

    def rule(self, title: str = "") -> None:
        self.say()
        self.console.print(Rule(plain(title), align="left", style="dim"), width=min(self.console.width, 80))

    @contextmanager
    def waiting(self, model: str | None) -> Iterator[None]:
        """A spinner for as long as a model may take. Ctrl-C works meanwhile, even within `uninterrupted`."""
        shown = model and self.console.is_terminal
        console = Console(file=self.console.file, color_system=None)
        spinner = console.status(plain(_("Asking {name}…", name=model), "dim")) if shown else nullcontext()
        with _signals(signal.SIG_UNBLOCK), spinner:
            yield

    def flow(self, items: Iterable[Text], gap: int = 3) -> None:
        """Print items side by side, as many to a line as fit whole."""
        line = Text()
        for item in items:
            if line and line.cell_len + gap + item.cell_len > self.console.width:
                self.console.print(line)
                line = Text()
            line.append(" " * gap if line else "").append(item)
        self.console.print(line)

    def legend(self, meanings: Mapping[str, str]) -> None:
        self.flow((Text.assemble((key, "bold"), " ", label, style="dim") for key, label in meanings.items()), 2)

    def confirm(self, question: str) -> bool:
        if self.assumes_yes:
            return True
        return folded(self.prompter.ask(f"{question} [y/N] ", {"y": "y", "n": "n", "q": "n"}) or "") in YES_WORDS

    def agrees(self, question: str) -> bool | None:
        """A question to which Enter says yes. None: the learner stopped."""
        typed = self.prompter.ask(f"{question} [Y/n] ")
        if typed is None or folded(typed) in STOP_WORDS:
            return None
        return not typed or folded(typed) in YES_WORDS

    def choose(self, names: Sequence[str], usual: int | None = None) -> int | None:
        """The index of one of up to nine choices, of which Enter takes the usual one. None: the learner stopped."""
        keys = {str(number): str(number) for number in range(1, len(names) + 1)}
        for key, name in zip(keys, names, strict=True):
            self.say(f"{key} {name}")
        # Where Enter is an answer, a number waits for its Enter, which would otherwise answer the next question.
        cue, at_once = ("> ", keys) if usual is None else (f"[{usual + 1}] > ", {})
        while (typed := self.prompter.ask(cue, at_once)) is not None and folded(typed) not in STOP_WORDS:
            if not typed and usual is not None:
                return usual
            if folded(typed) in keys:
                return int(folded(typed)) - 1
            self.say(_("Give {numbers} or stop.", numbers=", ".join(keys)), "dim")
        return None

    def pick(self, prompt: str, count: int) -> list[int] | None:
        """The indexes of any of `count` numbered things. None: the learner stopped."""
        while (typed := self.prompter.ask(prompt)) is not None and folded(typed) not in STOP_WORDS:
            if (picked := numbers_in(typed, count)) is not None:
                return picked
            self.say(_("Give numbers from 1 to {most}, all or none.", most=count), "dim")
        return None


def uninterrupted() -> AbstractContextManager[None]:
    """Hold Ctrl-C back, so that what reaches the disk also reaches the summary."""
    return _signals(signal.SIG_BLOCK)


@contextmanager
def _signals(how: int) -> Iterator[None]:
    before = signal.pthread_sigmask(how, {signal.SIGINT, *_ENDINGS})
    try:
        yield
    finally:
        signal.pthread_sigmask(signal.SIG_SETMASK, before)


@contextmanager
def stopped_by_hang_up() -> Iterator[None]:
    """Let a closed window or a polite kill end things as Ctrl-C does."""
    before = {ending: signal.signal(ending, signal.default_int_handler) for ending in _ENDINGS}
    try:
        yield
    finally:
        for ending, handler in before.items():
            signal.signal(ending, handler)
