"""A page of a text whose words can be picked, and what is shown of the word that is."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from itertools import zip_longest
from typing import Literal

from plainlearn.workspace.messages import _, deferred

# A `phrase` is a phrase or a compound that is not saved, though each of its words is known.
Status = Literal["known", "learning", "new", "phrase"]
Style = Literal["", "em", "strong", "code"]
# Code, a table, a formula and a picture are `markdown`, and have no words to pick.
ParagraphKind = Literal["text", "heading", "quote", "markdown"]
STATUS_NAMES: dict[Status, str] = {
    "new": deferred("new word"),
    "learning": deferred("learning"),
    "known": deferred("known"),
    "phrase": deferred("phrase"),
}
_BRACKETS = {"new": "[{}]", "learning": "{{{}}}"}


@dataclass(frozen=True)
class Run:
    """A word, or what stands between two."""

    text: str
    style: Style = ""
    # Among the words of its page, from 0.
    number: int | None = None
    status: Status | None = None
    is_picked: bool = False


@dataclass(frozen=True)
class PageParagraph:
    kind: ParagraphKind
    runs: Sequence[Run]
    # An item's bullet or number, and how deep its list stands.
    bullet: str = ""
    depth: int = 0

    @property
    def text(self) -> str:
        return "".join(run.text for run in self.runs)


@dataclass(frozen=True)
class SenseLine:
    pos: str
    meaning: str
    explanation: str = ""
    # Whether the word is saved in this sense with this sentence.
    is_saved: bool = False


@dataclass(frozen=True)
class PickedWord:
    written: str
    headword: str
    phonetic: str = ""
    status: Status | None = None
    # The one in context first.
    senses: Sequence[SenseLine] = ()
    # What there is to say where a dictionary has no senses.
    note: str = ""


def word_range(first: int, last: int | None = None) -> str:
    """The answer that picks a word with the phrase that it belongs to, or just the words from one to another."""
    return f"@{first}" if last is None else f"@{first}-{last}"


def page_as_lines(paragraphs: Sequence[PageParagraph]) -> Iterator[str]:
    for paragraph in paragraphs:
        text, marked = "", ""
        for run, following in zip_longest(paragraph.runs, paragraph.runs[1:]):
            marked += run.text
            # In Japanese, one word follows another with nothing between them.
            touches = following and None not in (run.number, following.number) and run.number != following.number
            if not following or following.status != run.status or touches:
                text, marked = text + _BRACKETS.get(run.status or "", "{}").format(marked), ""
        lead = {"heading": "## ", "quote": "> "}.get(paragraph.kind, "") + (paragraph.bullet and f"{paragraph.bullet} ")
        yield f"{lead}{text}\n"


def picked_as_lines(word: PickedWord) -> Iterator[str]:
    status = f"({_(STATUS_NAMES[word.status])})" if word.status else ""
    yield " ".join(filter(None, (word.headword, word.phonetic, status)))
    for number, sense in enumerate(word.senses, 1):
        meaning = " — ".join(filter(None, (sense.meaning, sense.explanation)))
        yield " ".join(filter(None, (f"{number}.", sense.pos, meaning, "✓" * sense.is_saved)))
    yield word.note
