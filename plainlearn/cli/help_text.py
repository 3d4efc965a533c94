"""Help and click's own errors in the language of messages. `locale/<language>/help/` holds the help by paragraph."""

import re
from collections.abc import Iterable, Iterator

import click

from plainlearn.cli.options import follow_workspace_language
from plainlearn.workspace.messages import _, catalogue, deferred, language

_CAUSES = (
    (r"Missing (?:argument|option) (?P<name>'[^']+').*", deferred("{name} is missing")),
    (r"No such option:? '?(?P<name>[^\s']+).*", deferred("there is no option {name}")),
    (r"No such command (?P<name>'[^']*').*", deferred("there is no command {name}")),
    (r"Option (?P<name>'[^']+') requires an argument", deferred("{name} needs a value")),
    (
        r"Got unexpected extra arguments? \((?P<text>.*)\)",
        deferred("'{text}' is too much; put text with spaces in quotes"),
    ),
    (
        r".* for (?P<name>.+?): (?P<text>.+) is not (?:one of|in the range) (?P<all>.+)",
        deferred("{name} takes {all}, and not {text}"),
    ),
    (
        r".* for (?P<name>.+?): (?P<text>.+) is not a valid (?:int|float).*",
        deferred("{name} takes a number, and not {text}"),
    ),
    (r".* for .+?: \w+ (?P<text>.+) does not exist", deferred("{text} does not exist")),
)


def translated_cause(cause: str) -> str:
    for pattern, template in _CAUSES if language() != "en" else ():
        if found := re.fullmatch(pattern, cause[:500]):
            return _(template, **found.groupdict())
    return cause


def paragraphs_of(text: str) -> Iterator[str]:
    """Each on one line, but for examples, which start with click's mark against wrapping."""
    return (part if part.lstrip().startswith("\b") else " ".join(part.split()) for part in text.split("\n\n"))


class Formatter(click.HelpFormatter):
    def __init__(self, width: int | None = None, max_width: int | None = None) -> None:
        super().__init__(width=width, max_width=max_width)
        if (context := click.get_current_context(silent=True)) and context.help_option_names:
            follow_workspace_language(context)
        self._texts = catalogue(f"{language()}/help") if language() != "en" else {}

    def write_usage(self, prog: str, args: str = "", prefix: str | None = None) -> None:
        super().write_usage(prog, args, self._texts.get("Usage: ", prefix))

    def write_heading(self, heading: str) -> None:
        super().write_heading(self._texts.get(heading, heading))

    def write_text(self, text: str) -> None:
        super().write_text("\n\n".join(map(self._wrapped, paragraphs_of(text))) if self._texts else text)

    def write_dl(self, rows: Iterable[tuple[str, str]], col_max: int = 30, col_spacing: int = 2) -> None:
        """What click adds in brackets, such as a default, stays as it is."""
        parts = ((term, re.split(r"(?=  \[)", text, maxsplit=1)) for term, text in rows)
        translated = [(term, self._translated(own) + "".join(added)) for term, (own, *added) in parts]
        super().write_dl(translated, col_max, col_spacing)

    def _translated(self, text: str) -> str:
        """For a command in a group, click gives the start of its help."""
        start = text.removesuffix("...")
        if text in self._texts or len(start) < 12:
            return self._texts.get(text, text)
        whole = next((own for english, own in self._texts.items() if english.startswith(start)), None)
        return "".join(whole.partition("。")[:2]) if whole else text

    def _wrapped(self, paragraph: str) -> str:
        """Click would count a Chinese character as one column."""
        from rich.cells import cell_len

        if paragraph not in self._texts:
            return paragraph
        lines = [""]
        for piece in re.findall(r"(?:[!-~]+|\S)[，。；：、）]* ?", self._texts[paragraph]):
            lines += [""] * (cell_len(lines[-1] + piece) > self.width - self.current_indent)
            lines[-1] += piece
        return "\b\n" + "\n".join(map(str.rstrip, lines))
