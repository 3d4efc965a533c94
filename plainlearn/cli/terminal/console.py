"""The console, and text that it will not interpret."""

import os
import sys

from rich.console import Console
from rich.text import Text
from rich.theme import Theme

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
