"""The text of a note that is on its way into a deck or out of one, and the cards that it gives."""

import re
from collections.abc import Iterable, Sequence
from functools import lru_cache
from hashlib import blake2b

from msgspec import Struct

from plainlearn.collection.card import Card
from plainlearn.collection.identity import normalise, normalised_id, version_id, version_of
from plainlearn.decks.cloze import written_forms
from plainlearn.decks.header import default_header
from plainlearn.decks.notes import NoteReader
from plainlearn.decks.source import read_deck
from plainlearn.decks.writer import NewCard, as_markdown, cards_of
from plainlearn.workspace import limits, values
from plainlearn.workspace.content import Content, Reading
from plainlearn.workspace.errors import LearnError, Problem
from plainlearn.workspace.messages import _
from plainlearn.workspace.paths import is_portable
from plainlearn.workspace.settings import Settings
from plainlearn.workspace.verbatim import opener, verbatim_spans

_SETTINGS = Settings()
_HEADER = default_header("note")
_REVERSED = _HEADER._replace(reverse=True)
_FENCE = re.compile(r"```|~~~")
_BRACKETS = re.compile(r"(?<![\\!\[])\[(?!sound:)([^\[\]]+)(?<!\\)\](?![(\]])")
_LONGEST_NAME, _LONGEST_NAME_BYTES = 60, 180


class NoteText(Struct, frozen=True):
    card: NewCard
    # For an open question: "explain" or "argue".
    kind: str = ""

    def markdown(self) -> str:
        return self.kind.title() + as_markdown(self.card)[1:] if self.kind else as_markdown(self.card)

    def changed(self, **changes: object) -> "NoteText":
        return NoteText(self.card._replace(**changes), self.kind)  # type: ignore[arg-type]

    @property
    def has_fence(self) -> bool:
        whole = f"{self.card.front}{self.card.back}{self.card.extra}"
        return "```" in whole or "~~~" in whole

    def plain_identity(self) -> tuple[list[str], str] | None:
        """Its cards' versions and their `cards_digest`, if it is a question that surely reads back as it is.

        Most notes are, and need no parser.
        """
        front, back, _remark, extra, _tags, reverse = self.card
        whole = f"{front}{back}{extra}"
        if self.kind or not (front and back) or "```" in whole or "~~~" in whole or len(whole) * 4 > limits.CARD_BYTES:
            return None
        if front.strip() != front or back.strip() != back or extra.strip() != extra:
            return None
        front, back, extra = normalise(front), normalise(back), extra and normalise(extra)
        versions, text = [normalised_id("basic", front, back)], f"basic\0{front}\0{back}\0{extra}"
        if reverse:
            versions.append(normalised_id("reverse", back, front))
            text += f"\0reverse\0{back}\0{front}\0{extra}"
        return versions, digest(text)

    def read(self) -> Reading:
        """Only a fence or an open question needs a search for where the text ends."""
        card = self.card
        if self.kind or self.has_fence:
            return read_note(self.markdown())
        problems: list[Problem] = []
        reader = NoteReader("", problems)
        if card.back is None:
            reader.cloze(card.front, 1, _HEADER)
        else:
            reader.question(card.front, card.back, 1, _REVERSED if card.reverse else _HEADER)
        if card.extra:
            reader.add_extra(0, card.extra, 1)
        return Reading(reader.cards, problems)

    def checked_markdown(self) -> str:
        """Raises LearnError unless this reads back as cards, and leaves the cards after it alone."""
        card = self.card
        if card.back == "":
            raise LearnError(_("this row has no answer, and is skipped; fill that in"))
        text = self.markdown()
        is_simple = card.back and len(text) * 4 < limits.CARD_BYTES and "```" not in text and "~~~" not in text
        if is_simple or not (complaint := self._complaint(text)):
            return text
        front, back, extra = (_without_fences(side or "") for side in (card.front, card.back, card.extra))
        plain = self.changed(front=front, back=back or None, extra=extra)
        if plain._complaint(text := plain.markdown()):
            raise LearnError(complaint)
        return text

    def versions_as(self, markdown: str) -> list[str]:
        """Of the cards that its `checked_markdown` gives."""
        plain = self.plain_identity()
        return plain[0] if plain else list(map(version_of, read_note(markdown).cards))

    def _complaint(self, text: str) -> str:
        cards, problems, *_rest = read_note(text)
        grave = (p for p in problems if p.level == "error" or (p.level != "note" and _FENCE.search(p.message)))
        if problem := next(grave, None):
            return problem.message
        is_whole = cards and cards[0].line == cards[-1].line
        if is_whole and self.card.back and not self.kind:
            is_whole = version_of(cards[0]) == version_id("basic", self.card.front, self.card.back)
        return "" if is_whole else _("this row would not read back as one card, and is skipped; simplify it")


def read_note(markdown: str) -> Reading:
    # A tag in the text could make it pass for a note of Obsidian's.
    opening = "---\nsyntax: default\n---\n" if "#" in markdown else ""
    return read_deck("note.md", opening + markdown, _SETTINGS)


def _without_fences(text: str) -> str:
    lines = re.split(r"\r\n?|\n", text)
    return "\n".join(_FENCE.sub(r"\\\g<0>", line, 1) if opener(line) else line for line in lines)


def digest(text: str) -> str:
    return blake2b(text.encode("utf-8", "replace"), digest_size=6).hexdigest()


def cards_digest(cards: Iterable[Content] | Iterable[Card]) -> str:
    """It changes with any edit of a note's text, apart from its spacing and its tags."""
    texts = sorted(f"{card.kind}\0{card.front}\0{card.back}\0{(card.details or {}).get('extra', '')}" for card in cards)
    return digest(normalise("\0".join(texts)))


def cloze_source(siblings: Sequence[Card]) -> str:
    """With numbered deletions; with brackets where only those give the same cards, as for `[std::vector]`."""
    numbered, _bracketed = forms = written_forms([card.details for card in siblings])
    wanted = sorted(card.version for card in siblings)
    same = (form for form in forms if sorted(map(version_of, cards_of(NewCard(form)))) == wanted)
    return next(same, None) or with_plain_brackets(numbered)


def with_plain_brackets(text: str) -> str:
    """The text, with no brackets that a deck would take for deletions."""
    if "[" not in text:
        return text
    verbatim = bytearray(len(text))
    for start, end, _kind in verbatim_spans(text):
        verbatim[start:end] = b"\1" * (end - start)
    return _BRACKETS.sub(lambda pair: pair[0] if verbatim[pair.start()] else f"\\[{pair[1]}\\]", text)


def quoted(address: str) -> str:
    """As the target of a link."""
    return re.sub(r"""[\x00-\x20()<>\[\]{}\\"`$|]""", lambda character: f"%{ord(character[0]):02X}", address)


def deck_path(deck: str) -> str:
    """A deck's name from elsewhere, as a path that stays below the decks and is valid on every system."""
    parts = (re.sub(r'[<>:"\\|?*\x00-\x1f]+', "_", part)[:_LONGEST_NAME].strip(" .") for part in deck.split("/")[:10])
    return "/".join(part if is_portable(part) else f"_{part}" for part in parts if part) or "imported"


def portable(name: str) -> str:
    """The nearest name that a medium can have on every system."""
    name = re.sub(r"[<>:\"/\\|*\x00-\x1f\x7f-\x9f]", "-", name.replace(": ", " - ").replace("?", ""))
    name = name.encode(errors="replace")[:_LONGEST_NAME_BYTES].decode(errors="ignore").strip(" .")
    return name if is_portable(name) else f"_{name}"


def content_name(stem: str, data: bytes, suffix: str) -> str:
    """A name for a medium that no other content gets."""
    return f"{stem[:60]}-{blake2b(data, digest_size=5).hexdigest()}{suffix}"


@lru_cache(maxsize=4096)
def tags_of(stored: str) -> tuple[str, ...]:
    """Anki's tags. They nest with `/` here, and a comma would part one in two."""
    return tuple(sorted(filter(None, values.tags(re.sub(r"[,，、\[\]]", "_", stored.replace("::", "/"))))))
