"""Which of a note's cards share one text in a deck, and what that text leaves out."""

import re
from collections.abc import Iterator, Sequence

from plainlearn.decks.writer import NewCard
from plainlearn.exchange.anki.deletions import OPENING
from plainlearn.exchange.anki.entries import Text
from plainlearn.exchange.anki.package import AnkiCard
from plainlearn.exchange.anki.templates import Faces

Piece = tuple[Text, Sequence[AnkiCard]]


def only_hiding(field: str, numbers: set[int]) -> str:
    """A deletion numbered 0 hides nothing."""

    def renumbered(opening: re.Match[str]) -> str:
        return "{{c" + (",".join(n for n in opening[1].split(",") if int(n) in numbers) or "0") + "::"

    return OPENING.sub(renumbered, field)


def without_repeats(back: str, front: str) -> str:
    asked = {line.strip(" *") for line in front.split("\n")} | {""}
    lines = back.split("\n")
    start = next((index for index, line in enumerate(lines) if line.strip(" *") not in asked or "```" in line), None)
    return "" if start is None else "\n".join(lines[start:])


def paired(questions: list[tuple[AnkiCard, Faces]]) -> Iterator[Piece]:
    """Two cards that ask each other's question are one entry, asked both ways."""
    while questions:
        card, sides = questions.pop(0)
        for index, (other, mirrored) in enumerate(questions):
            extra = _after(sides.back, mirrored.front)
            if extra is not None and extra == _after(mirrored.back, sides.front) and other.deck == card.deck:
                del questions[index]
                yield Text(NewCard(sides.front, mirrored.front, extra=extra, reverse=True)), [card, other]
                break
        else:
            yield Text(NewCard(sides.front, sides.back)), [card]


def _after(text: str, start: str) -> str | None:
    rest = text[len(start) :]
    return rest.strip() if text.startswith(start) and rest.lstrip(" ")[:1] in "\n" else None
