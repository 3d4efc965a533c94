"""The two halves of a conversation in the terminal."""

import signal
from collections.abc import Iterable, Iterator, Mapping
from contextlib import contextmanager

from rich.rule import Rule
from rich.text import Text

from plainlearn.cli.terminal.console import make_console, plain
from plainlearn.cli.terminal.prompts import folded, make_prompter

STOP_WORDS = ("stop", "later", "quit", "q", "停止", "退出", "稍后")
_YES = ("y", "yes", "是", "好", "要")


class Screen:
    def __init__(self, to_stderr: bool = False, assume_yes: bool = False) -> None:
        self.console = make_console(to_stderr)
        self.prompter = make_prompter(to_stderr)
        self._assume_yes = assume_yes

    def say(self, text: str = "", style: str = "") -> None:
        self.console.print(plain(text, style))

    def rule(self, title: str = "") -> None:
        self.say()
        self.console.print(Rule(plain(title), align="left", style="dim"), width=min(self.console.width, 80))

    def flow(self, items: Iterable[Text], gap: int = 3) -> None:
        """Print items side by side, as many to a line as fit whole."""
        line = Text()
        for item in items:
            if line and line.cell_len + gap + item.cell_len > self.console.width:
                self.console.print(line)
                line = Text()
            line.append(" " * gap if line else "").append(item)
        self.console.print(line)

    def legend(self, meanings: Mapping[str, str], style: str = "dim") -> None:
        self.flow((Text.assemble((key, "bold"), " ", label, style=style) for key, label in meanings.items()), 2)

    def confirm(self, question: str) -> bool:
        if self._assume_yes:
            return True
        return folded(self.prompter.ask(f"{question} [y/N] ", {"y": "y", "n": "n", "q": "n"}) or "") in _YES


@contextmanager
def uninterrupted() -> Iterator[None]:
    """Hold Ctrl-C back, so that what reaches the disk also reaches the summary."""
    before = signal.pthread_sigmask(signal.SIG_BLOCK, {signal.SIGINT})
    try:
        yield
    finally:
        signal.pthread_sigmask(signal.SIG_SETMASK, before)
