"""The wordings by which a language shows what a sentence is there for. They stand in en.toml and zh.toml."""

import re
import tomllib
from collections.abc import Mapping, Sequence
from functools import cache
from pathlib import Path
from typing import Literal, NamedTuple

from plainlearn.documents.tokens import HAN

Kind = Literal["summary", "definition", "emphasis", "entry", "method", "reason", "central", "use", "list", "syntax"]


class Form(NamedTuple):
    """A way to build a sentence or a heading, and the question that it answers."""

    pattern: re.Pattern[str]
    # Filled from the pattern's groups. Without one, the group `term` is hidden in a cloze.
    question: str
    kind: Kind = "definition"
    weight: float = 0


class Wordings(NamedTuple):
    language: str
    cues: Mapping[str, re.Pattern[str]]
    sentences: Sequence[Form]
    # Of a central sentence: its group `gap` is the answer.
    claims: Sequence[Form]
    # Of a key point. These ask too loosely for a card, but well enough to read for.
    leads: Sequence[Form]
    headings: Sequence[Form]
    texts: Mapping[str, str]

    def has(self, cue: str, text: str) -> re.Match[str] | None:
        return self.cues[cue].search(text)


def wordings_for(text: str) -> Wordings:
    return _wordings("zh" if re.search(f"[{HAN}]", text) else "en")


@cache
def _wordings(language: str) -> Wordings:
    data = tomllib.loads(Path(__file__).with_name(f"{language}.toml").read_text(encoding="utf-8"))

    def expanded(pattern: str) -> str:
        """A line of the file is continued by the next, without a space."""
        joined = pattern.replace("\n", "")
        return re.sub(r"<([A-Z_]+)>", lambda name: f"(?:{expanded(data['parts'][name[1]])})", joined)

    def compiled(pattern: str) -> re.Pattern[str]:
        return re.compile(expanded(pattern), re.IGNORECASE)

    def forms(name: str) -> list[Form]:
        return [Form(**{"question": "", **form, "pattern": compiled(form["pattern"])}) for form in data[name]]

    cues = {name: compiled(pattern) for name, pattern in data["cues"].items()}
    return Wordings(
        language, cues, forms("sentences"), forms("claims"), forms("leads"), forms("headings"), data["texts"]
    )
