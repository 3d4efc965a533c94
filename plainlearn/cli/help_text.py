"""Help and click's own errors in the language of messages. `locale/<language>/help/` holds the help by paragraph."""

import re
from collections.abc import Iterable, Iterator

import click

from plainlearn.cli.options import follow_workspace_language
from plainlearn.workspace.causes import reported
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
    (r".* for .+?: \w+ (?P<text>.+) is a directory", deferred("{text} is a folder, and a file is needed")),
    (r".* for .+?: \w+ (?P<text>.+) is a file", deferred("{text} is a file, and a folder is needed")),
    (r".* for .+?: \w+ (?P<text>.+) is not readable", deferred("{text} may not be read")),
    (
        r".* for (?P<name>.+?): (?P<text>.+) does not match the format .*",
        deferred("{name} takes a date such as 2027-03-31, and not {text}"),
    ),
    (r"Option (?P<name>'[^']+') does not take a value", deferred("{name} takes no value")),
)


def translated_cause(cause: str) -> str:
    for pattern, template in _CAUSES if language() != "en" else ():
        if found := re.fullmatch(pattern, cause[:500]):
            return _(template, **found.groupdict())
    return reported(cause)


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
        if self._texts:
            width = self.width - self.current_indent
            parts = paragraphs_of(text)
            text = "\n\n".join(_wrapped(self._texts[part], width) if part in self._texts else part for part in parts)
        super().write_text(text)

    def write_dl(self, rows: Iterable[tuple[str, str]], col_max: int = 30, col_spacing: int = 2) -> None:
        shown = [(term.replace("INTEGER RANGE", "N"), self._described(text)) for term, text in rows]
        if self._texts:
            width = self.width - min(max(len(term) for term, _text in shown), col_max) - col_spacing - 2
            shown = [(term, _wrapped(text, width)) for term, text in shown]
        super().write_dl(shown, col_max, col_spacing)

    def _described(self, text: str) -> str:
        """Click adds a default and a range in brackets."""
        own, _gap, added = text.partition("  [")
        notes = "; ".join(filter(None, map(_in_words, added.removesuffix("]").split("; "))))
        return self._translated(own) + (notes and f"  [{notes}]")

    def _translated(self, text: str) -> str:
        """For a command in a group, click gives the first sentence of its help."""
        if text in self._texts or len(text) < 12:
            return self._texts.get(text, text)
        whole = next((own for english, own in self._texts.items() if english.startswith(text)), None)
        return "".join(whole.partition("。")[:2]) if whole else text


def _in_words(note: str) -> str:
    if note.startswith("default: "):
        return _("default: {value}", value=note.removeprefix("default: "))
    if bounds := re.fullmatch(r"(.+)<=x<=(.+)", note):
        return _("{least} to {most}", least=bounds[1], most=bounds[2])
    return {"required": _("required"), "x>=0": "", "x>=1": ""}.get(note, note)


def _wrapped(text: str, width: int) -> str:
    """Click would count a Chinese character as one column."""
    from rich.cells import cell_len

    lines = [""]
    for piece in re.findall(r"(?:[!-~]+|\S)[，。；：、）]* ?", text):
        lines += [""] * (cell_len(lines[-1] + piece) > width and bool(lines[-1]))
        lines[-1] += piece
    return "\b\n" + "\n".join(map(str.rstrip, lines))
