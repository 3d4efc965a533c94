"""One card that both sides changed: merging its fields, and noting which versions are that card."""

import re
from bisect import bisect_left
from collections import Counter
from collections.abc import Callable, Iterator, Sequence
from contextlib import suppress
from itertools import pairwise
from typing import NamedTuple

from plainlearn.collection.identity import family_of, version_of
from plainlearn.decks.source import read_deck
from plainlearn.decks.vault import Vault, vault_of
from plainlearn.sync.conflicts import BOTH_CHANGED, ONE_DELETED, UnmergeableError
from plainlearn.sync.rules.chunks import Chunk, ThreeWay, text_of
from plainlearn.sync.rules.text import merge_cleanly
from plainlearn.workspace.content import Content, Reading, Span
from plainlearn.workspace.errors import LearnError
from plainlearn.workspace.settings import Settings

# Each of these matches where a field starts. The group that matched names the field.
MARKDOWN_FIELD = re.compile(r"\n[ \t]*(?:(?P<extra>Extra)|(?P<tags>Tags)|(?P<reverse>Reverse))[:：]")
NOTE_FIELD = re.compile(r"(?:\n> \[!sr.*\n>)?\s{0,40}(?P<schedule><!--SR:)|(?P<progress>(?:\n[ \t]*card-[a-z-]+::.*)+)")
YAML_FIELD = re.compile(r"""(?:\n  |, *)["']?(\w+)["']? *:(?=\s|$)""")
ROW_FIELD = re.compile(r"(?P<cell>(?<!\\)\|)")
_LAST_FIELDS = ("tags", "reverse", "schedule")
_SCHEDULE = re.compile(r"<!--SR:([^<>\n]*?)-->")
_LAST_REVIEW = re.compile(r"card-last-reviewed::\s*(\S+)")
_DELETION = re.compile(r"(\{\{.{0,500}?\}\}|\[[^\[\]]*\]|==.+?==|\*\*.+?\*\*)")


class MergedCard(NamedTuple):
    """The versions of a card before the sides parted and on each of them, and the one that has both changes."""

    parents: ThreeWay[str]
    version: str
    front: str


class DeckFile:
    """A file that is being merged, with what decides how it is read. It collects the cards that were merged."""

    def __init__(self, name: str, settings: Settings | None = None, vaults: Sequence[Vault] = ()) -> None:
        self.name, self.vault = name, vault_of(name, vaults)
        self._settings, self._vaults = settings or Settings(), vaults
        self.merged_cards: list[MergedCard] = []

    def read(self, text: str) -> Reading:
        """Its cards are in the order of their lines."""
        try:
            reading = read_deck(self.name, text, self._settings, self._vaults)
        except LearnError:
            return Reading([], [])
        return reading._replace(cards=sorted(reading.cards, key=lambda card: card.line))


def as_card(chunk: Chunk, card: Content, span: Span) -> Chunk:
    question = chunk.text.split("\n")[: max(span.answer - span.first, 0)]
    return chunk._replace(
        key=" ".join((chunk.text if card.kind == "cloze" else card.front).split()),
        is_card=True,
        answer=None if card.kind == "cloze" else card.back,
        answer_at=len("\n".join(question)),
        line=span.first,
    )


def one_line_field(vault: Vault) -> re.Pattern[str]:
    marks = (re.escape(mark) for mark in (vault.one_line, vault.one_line_both_ways) if mark.strip())
    return re.compile(f"{NOTE_FIELD.pattern}|(?P<answer>{'|'.join(marks) or '(?!)'})")


def fields_of(card: Chunk, start: re.Pattern[str]) -> dict[tuple[str, int], str]:
    """Its text in pieces, each by its field's name and by how many of that name there have been."""
    starts = {found.start(): found.lastgroup or found[1] for found in start.finditer(card.text)}
    starts |= {card.answer_at: "answer"} | {0: ""}
    seen: Counter[str] = Counter()
    fields = {}
    for first, end in pairwise([*sorted(starts), len(card.text)]):
        seen[name := starts[first]] += 1
        fields[name, seen[name]] = card.text[first:end]
    return fields


class CardMerge:
    """Resolves the cards of one deck that both sides changed."""

    def __init__(self, comment: Callable[[str], str], field_of: Callable[[Chunk], re.Pattern[str]]) -> None:
        self._comment, self._field_of = comment, field_of
        # By the text that has both sides' changes.
        self.merged: dict[str, ThreeWay[str]] = {}

    def resolve(self, sides: ThreeWay[Chunk | None]) -> list[Chunk]:
        """One card if the sides changed different fields. Otherwise both stand under a marker."""
        base, ours, theirs = sides
        only_wrapped = sides.map(lambda chunk: text_of(chunk).split()).is_trivial
        if base and ours and theirs and base.is_card and ours.is_card and theirs.is_card and not only_wrapped:
            chunks = ThreeWay(base, ours, theirs)
            fields = chunks.map(lambda chunk: fields_of(chunk, self._field_of(chunk)))
            with suppress(UnmergeableError):
                text = _merge_fields(fields, is_cloze=base.answer is None)
                self.merged[text] = chunks.map(lambda chunk: chunk.text)
                return [ours._replace(text=text)]
        # A side that only wrapped the card anew, or only reviewed it in Obsidian, gives way.
        words = sides.map(lambda chunk: _SCHEDULE.sub("", chunk.text).split() if chunk else None)
        if words.is_trivial:
            kept = theirs if words.ours == words.base else ours
            return [kept] if kept else []
        marker = Chunk(self._comment(BOTH_CHANGED if ours and theirs else ONE_DELETED), gap=0)
        return [marker, *filter(None, (ours, theirs))]

    def tell(self, file: DeckFile, sides: ThreeWay[str], result: str, chunks: Callable[[str], list[Chunk]]) -> None:
        """Add the merged cards to the file's, given the whole deck on each side and after the merge."""
        if not self.merged:
            return
        *before, after = (_cards_by_text(file.read(text).cards, chunks(text)) for text in (*sides, result))
        for text, parents in self.merged.items():
            notes = [cards.get(parent, []) for cards, parent in zip(before, parents, strict=True)]
            for card in after.get(text, []):
                # A sibling that one side lacks takes the merged version for that side's.
                versions = (version_of(_counterpart(card, after[text], note) or card) for note in notes)
                file.merged_cards.append(MergedCard(ThreeWay(*versions), version_of(card), card.front))


def _cards_by_text(cards: list[Content], chunks: list[Chunk]) -> dict[str, list[Content]]:
    lines = [card.line for card in cards]
    return {
        chunk.text: cards[bisect_left(lines, chunk.line) : bisect_left(lines, chunk.line + chunk.text.count("\n") + 1)]
        for chunk in chunks
    }


def _counterpart(card: Content, siblings: list[Content], note: list[Content]) -> Content | None:
    """The card of another text of the note: by what it hides, or else by its place among as many siblings."""
    mine, others = ([c for c in cards if family_of(c.kind) == family_of(card.kind)] for cards in (siblings, note))
    if len(same := [other for other in others if other.back == card.back]) == 1:
        return same[0]
    if len(mine) != len(others):
        return None
    other = others[mine.index(card)]
    return other if same or all(other.back != sibling.back for sibling in mine) else None


def _merge_fields(sides: ThreeWay[dict[tuple[str, int], str]], is_cloze: bool) -> str:
    order = list(sides.ours)
    for position, key in enumerate(sides.theirs):
        if key not in order:
            order.insert(len(order) if key[0] in _LAST_FIELDS else position, key)
    pieces = []
    for key in order:
        texts = ThreeWay(*(fields.get(key, "") for fields in sides))
        if key[0] == "schedule":
            pieces.append(_merge_schedules(texts))
        elif key[0] == "progress" and not texts.is_trivial:
            pieces.append(_merge_progress(texts))
        else:
            pieces.append(_merge_field(texts, is_cloze))
    return "".join(pieces)


def _merge_field(sides: ThreeWay[str], is_cloze: bool) -> str:
    """By line. In a cloze text, what is hidden and what asks for it are fields too."""
    if sides.is_trivial:
        return sides.changed
    if (words := sides.map(str.split)).is_trivial:
        return sides.theirs if words.ours == words.base else sides.ours
    lines = sides.map(lambda text: text.split("\n"))
    if len(set(map(len, lines))) > 1:
        return merge_cleanly(sides.map(lambda text: f"{text}\n".encode())).decode().removesuffix("\n")
    if len(lines.base) > 1:
        return "\n".join(_merge_field(line, is_cloze) for line in _side_by_side(lines))
    parts = sides.map(_DELETION.split)
    if is_cloze and len(set(map(len, parts))) == 1 and all(part.is_trivial for part in _side_by_side(parts)):
        return "".join(part.changed for part in _side_by_side(parts))
    raise UnmergeableError


def _side_by_side(sides: ThreeWay[list[str]]) -> Iterator[ThreeWay[str]]:
    return (ThreeWay(*texts) for texts in zip(*sides, strict=True))


def _merge_schedules(sides: ThreeWay[str]) -> str:
    """Obsidian's plugin has an entry for each sibling, which starts with its due day. The later day holds."""
    entries = sides.map(lambda text: found[1].split("!") if (found := _SCHEDULE.search(text)) else [])
    if sides.is_trivial:
        return sides.changed
    if len(entries.ours) != len(entries.theirs):
        return max(sides.ours, sides.theirs, key=lambda text: text.count("!"))
    if len(entries.base) != len(entries.ours):
        entries = entries._replace(base=[""] * len(entries.ours))
    merged = (entry.changed if entry.is_trivial else max(entry[1:]) for entry in _side_by_side(entries))
    around = sides.map(lambda text: _SCHEDULE.sub("<!--SR:-->", text, count=1))
    frame = _merge_field(around, is_cloze=False) if sides.base else around.ours
    return frame.replace("<!--SR:", f"<!--SR:{'!'.join(merged)}", 1)


def _merge_progress(sides: ThreeWay[str]) -> str:
    """Logseq's properties of a card belong together, and those of the later review hold."""
    found = sides.map(NOTE_FIELD.match)
    properties = found.map(lambda match: match[0] if match else "")
    rest = ThreeWay(*(text.removeprefix(start) for text, start in zip(sides, properties, strict=True)))
    return max(properties[1:], key=_LAST_REVIEW.findall) + _merge_field(rest, is_cloze=False)
