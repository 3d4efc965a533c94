"""What a prompt shows. Each front end draws these blocks in its own way, and `as_lines` gives any as plain text."""

from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass
from typing import Literal, assert_never

from plainlearn.collection.card import Card
from plainlearn.collection.vocabulary import Item
from plainlearn.tutor.comparing import Mark
from plainlearn.vocab.entry import WordEntry
from plainlearn.workspace.messages import Message, _

# The last four are the colours of the ratings.
Tone = Literal["plain", "strong", "muted", "right", "partly", "wrong", "warning", "again", "hard", "good", "easy"]
MARKS: dict[Mark, str] = {"same": "{}", "extra": "[-{}]", "missing": "[+{}]"}


@dataclass(frozen=True)
class Text:
    """It is shown as it is, and never read as markup."""

    text: str
    tone: Tone = "plain"
    label: Message | None = None


@dataclass(frozen=True)
class Title:
    text: str


@dataclass(frozen=True)
class Markdown:
    text: str
    # The file of the workspace that its links start from.
    file: str = ""
    # Whether a terminal shows it in the pager, if it is longer than the screen.
    is_paged: bool = False


@dataclass(frozen=True)
class Quote:
    """What the learner has just written. A conversation still has it in view, and does not repeat it."""

    text: str


@dataclass(frozen=True)
class Difference:
    """An answer and the right one, woven together."""

    parts: Sequence[tuple[Mark, str]]
    between: str = ""


@dataclass(frozen=True)
class Underlined:
    """A sentence in which some places are pointed at. The parts are plain and underlined by turns."""

    parts: Sequence[str]


@dataclass(frozen=True)
class Chart:
    """Figures to look at. A pie chart has a pie for each label, and a slice for each series."""

    kind: Literal["line", "bar", "pie", "table"]
    title: str
    labels: Sequence[str]
    # By its name, a value for each label. None is below 0.
    series: Sequence[tuple[str, Sequence[int]]]

    @property
    def ticks(self) -> range:
        """Round values from 0 up, for an axis that holds every value."""
        most = max(max(values) for _name, values in self.series)
        step = next(step for power in range(12) for unit in (1, 2, 5) if (step := unit * 10**power) * 8 >= most)
        return range(0, most + step, step)


@dataclass(frozen=True)
class SideBySide:
    """Two columns of plain text."""

    headings: tuple[str, str]
    rows: Sequence[tuple[str, str]]


@dataclass(frozen=True)
class Feedback:
    """All that is said about one answer."""

    blocks: Sequence["Block"]
    tone: Tone = "plain"


@dataclass(frozen=True)
class Front:
    card: Card


@dataclass(frozen=True)
class Back:
    card: Card


@dataclass(frozen=True)
class Word:
    """A saved word or phrase: as a question for its meaning, with what its card teaches, or with its whole entry."""

    item: Item
    is_revealed: bool
    is_whole: bool = False


@dataclass(frozen=True)
class Listen:
    """A word, a sentence or a page in the language being learnt, to be heard at either speed. It is never shown."""

    text: str
    # Whether it plays as soon as it appears, as dictation does, or waits for its key.
    plays_at_once: bool = False


@dataclass(frozen=True)
class Figure:
    label: str
    value: str
    tone: Tone = "plain"


@dataclass(frozen=True)
class Figures:
    figures: Sequence[Figure]
    # The same in sentences, for where text is all that there is.
    lines: Sequence[str] = ()


@dataclass(frozen=True)
class CardLinks:
    """Cards to go back to. It is left out where nothing can be linked to."""

    title: str
    cards: Sequence[Card]


Block = (
    Text
    | Title
    | Markdown
    | Quote
    | Difference
    | Underlined
    | Chart
    | SideBySide
    | Feedback
    | Front
    | Back
    | Word
    | Figures
    | CardLinks
    | Listen
)


def added(before: Sequence[Block], now: Sequence[Block]) -> Sequence[Block]:
    """What a conversation that has shown `before` must add, to have shown `now`."""
    same = (index for index, (one, other) in enumerate(zip(before, now, strict=False)) if one != other)
    return now[next(same, len(before)) :]


def to_listen_to(blocks: Iterable[Block]) -> Listen | None:
    """A prompt has one pair of keys for sound, and they play the last."""
    found = (to_listen_to(block.blocks) if isinstance(block, Feedback) else block for block in blocks)
    return next((block for block in reversed(list(found)) if isinstance(block, Listen)), None)


def _senses_as_lines(entry: WordEntry, is_whole: bool) -> Iterator[str]:
    for meaning in entry.meanings if is_whole else entry.studied:
        yield " — ".join(filter(None, (f"{meaning.pos} {meaning.text}".strip(), meaning.explained)))
        yield from meaning.examples[:1] if is_whole else ()
    yield from () if is_whole else entry.card_examples


def as_lines(blocks: Iterable[Block]) -> Iterator[str]:
    for block in blocks:
        match block:
            case Text(text, _tone, label):
                yield f"{label}: {text}" if label else text
            case Title(text) | Markdown(text):
                yield text
            case Difference(parts, between):
                yield _("Difference: ") + between.join(MARKS[mark].format(text) for mark, text in parts)
            case Underlined(parts):
                yield "".join(f"[{part}]" if index % 2 else part for index, part in enumerate(parts))
            case Chart(_kind, title, labels, series):
                table = [("", *labels), ("---",) * (len(labels) + 1), *((name, *map(str, row)) for name, row in series)]
                yield from (title, *(f"| {' | '.join(row)} |" for row in table))
            case SideBySide(headings, rows):
                yield from (f"{heading}: {text}" for row in rows for heading, text in zip(headings, row, strict=True))
            case Feedback(inner):
                yield from as_lines(inner)
            case Front(card):
                yield from filter(None, (card.details.get("context"), card.front))
            case Back(card):
                yield from filter(None, (card.back, card.details.get("extra")))
            case Word(item, is_revealed, is_whole):
                yield item.entry.headword
                yield from _senses_as_lines(item.entry, is_whole) if is_revealed else [_("What does it mean?")]
            case Figures(figures, lines):
                yield from lines or (f"{figure.label}: {figure.value}" for figure in figures)
            case Listen() | Quote() | CardLinks():
                pass
            case _:
                assert_never(block)
